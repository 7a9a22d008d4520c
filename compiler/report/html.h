/* The report: one page, which carries what the trace says and resolves nothing itself.
 * page/data.js describes the data as the page reads it. */
#ifndef CVARC_HTML_H
#define CVARC_HTML_H

#include "base/findings/triage.h"
#include "model/model.h"
#include "report/html_numbers.h"

/* Texts, sets, explanations and other lists are each stored once, and named by their index. */
typedef struct page {
    arena *memory;
    cJSON *root, *platforms, *texts;
    map text_ids;
    number_table sets, explanations, lists;
    VECTOR(const ini_file *) parsed_files; /* Those that can have profiles. */
    map profile_files;                     /* Their indices, by source. */
} page;

void page_start(page *out, const project *opened);

/* False after reporting why. */
bool page_add_platform(page *out, const model *built);
void page_add_findings(page *out, const triage *findings);

/* Each ends the page. */
cvc_slice page_finish(page *out);
void page_abandon(page *out);

/* ---- Between the files of the page ---- */

/* 0 for NULL. */
uint32_t page_text(page *out, const char *text);

/* Appends its file and its line. */
void page_place(page *out, arena *memory, number_list *numbers, place at);

/* Lets the findings that lie in this platform's profiles say in which. */
void page_note_profile_files(page *out, const model *built);

/* The template with its style and scripts in place, ended by a NUL. CMake makes it from the files in page/. */
extern const unsigned char PAGE_TEMPLATE[];

#endif
