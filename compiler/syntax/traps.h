/* Warnings for lines that a dialect reads differently from how they were plainly meant. */
#ifndef CVARC_SYNTAX_TRAPS_H
#define CVARC_SYNTAX_TRAPS_H

#include "syntax/lines.h"
#include "syntax/parse.h"

typedef struct trap_context {
    diagnostics *diags;
    source *file;
    const ini_options *options;
    const char *section; /* NULL before the first header. */
    relevance relevance;
    bool follows_failed_header; /* Its finding covers the entries that it leaves without a section. */
} trap_context;

/* For every logical line, before it is taken apart. */
void warn_of_line_traps(trap_context *context, const logical_line *line);

/* For an entry. `dropped` is what followed its closing quote. */
void warn_of_entry_traps(const trap_context *context, const ini_line *entry, const char *dropped);

bool is_header(const logical_line *line);

#endif
