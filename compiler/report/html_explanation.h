/* Words the explanations of one platform into the page's tables. */
#ifndef CVARC_OUTPUT_HTML_EXPLANATION_H
#define CVARC_OUTPUT_HTML_EXPLANATION_H

#include "query/merged_away.h"
#include "report/html.h"

/* Only `page` and `scratch` need setting. */
typedef struct explanation_writer {
    page *page;
    arena *scratch;
    map routes_by_identity, sets_by_lost_line;
    number_list numbers; /* Working space. */
} explanation_writer;

/* Every set of a cvar in this boot, and what came of them. */
uint32_t write_explanation(explanation_writer *writer, const trace *boot, const lost_lines *lost, const cvar *target);

#endif
