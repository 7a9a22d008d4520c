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

/* Whether a line was meant as a header, whatever it is read as. */
bool is_like_header(cvc_slice line);

void warn_of_traps(diagnostics *diags, const ini_file *file, const ini_options *options);

/* The markers that git and Perforce leave in a file whose merge was not finished. */

/* Reports each conflict once, in whatever section it lies. Adds the numbers of all its markers' lines to `marked`. */
void warn_of_conflicts(diagnostics *diags, const ini_file *file, map *marked);

/* Comments that follow a value on its line, and that the dialect takes for a part of it. */

/* The value that its author meant: trimmed, and without such a comment. */
cvc_slice without_trailing_comment(const char *value);

/* Characters that come with pasted text: those that cannot be seen, and those that only look like ini syntax. */

bool has_stray_character(const char *text);

/* Reports each line that one of them spoils, and adds its number to `marked`. */
void warn_of_stray_characters(diagnostics *diags, const ini_file *file, const ini_options *options, map *marked);

#endif
