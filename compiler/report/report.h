/* The report: one page, which carries what the trace says and resolves nothing itself.
 * page/data.js describes the data as the page reads it. */
#ifndef CVARC_REPORT_REPORT_H
#define CVARC_REPORT_REPORT_H

#include "base/findings/triage.h"
#include "model/model.h"

typedef struct page page;

page *page_start(const project *opened);

/* Replays all its boots. False after reporting why. */
bool page_add_platform(page *out, const model *built);

/* Each ends the page. */
cvc_slice page_finish(page *out, const triage *findings);
void page_abandon(page *out);

/* The template with its style and scripts in place, ended by a NUL. CMake makes it from the files in page/. */
extern const unsigned char PAGE_TEMPLATE[];

#endif
