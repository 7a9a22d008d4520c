/* Warnings for lines that a dialect reads differently from how they were plainly meant. */
#ifndef CVARC_SYNTAX_TRAPS_H
#define CVARC_SYNTAX_TRAPS_H

#include "base/findings/diagnostics.h"
#include "syntax/ini_file.h"

/* How much of a section bears on cvars. Traps are reported only where they do. */
typedef enum relevance { IRRELEVANT, LISTS_MATTER, KEYS_ARE_CVARS, ALL_KEYS_MATTER } relevance;

typedef struct ini_options {
    const dialect *dialect;
    bool is_raw;
    relevance (*relevance_of)(const void *user, const char *section); /* NULL: report no traps. */
    const void *user;
} ini_options;

void warn_of_traps(diagnostics *diags, const ini_file *file, const ini_options *options);

#endif
