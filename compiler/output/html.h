/* The report: one page, which carries what the trace says and resolves nothing itself.
 * page/data.js describes the data as the page reads it. */
#ifndef CVARC_HTML_H
#define CVARC_HTML_H

#include "base/json.h"
#include "base/triage.h"
#include "query/merged_away.h"

typedef VECTOR(uint32_t) number_list;

/* Texts, sets and explanations are each stored once, and named by their index. */
typedef struct page {
    arena *memory;
    cJSON *root, *platforms, *texts, *sets, *explanations;
    map text_ids, set_ids, explanation_ids;
    number_list explanation; /* Working space. */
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

/* Every set of a cvar in this boot, and what came of them. */
uint32_t page_explanation(page *out, const trace *boot, const merged_away *lost, const cvar *target);

void json_numbers(cJSON *parent, const char *key, const number_list *numbers);

/* The template with its style and scripts in place, ended by a NUL. CMake makes it from the files in page/. */
extern const unsigned char PAGE_TEMPLATE[];

#endif
