/* A diagnostic explained: what it finds, why that matters, an example and its cure. */
#ifndef CVARC_OUTPUT_CODE_PAGE_H
#define CVARC_OUTPUT_CODE_PAGE_H

#include "base/findings/diagnostics.h"

/* Markdown, from docs/diagnostics/. CMake makes the table. */
extern const char *const CODE_PAGES[CODE_COUNT];

/* The page without its title. */
const char *code_page_body(arena *memory, code which);

/* Its first paragraph, on one line. */
const char *code_description(arena *memory, code which);

/* To standard output, as text for a terminal. */
void print_code_page(arena *memory, code which);

/* Every code with its summary, under a heading for its class. */
void print_code_list(arena *memory);

#endif
