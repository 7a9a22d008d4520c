/* Characters that come with pasted text: those that cannot be seen, and those that only look like ini syntax. */
#ifndef CVARC_SYNTAX_STRAY_CHARACTERS_H
#define CVARC_SYNTAX_STRAY_CHARACTERS_H

#include "syntax/traps.h"

bool has_stray_character(const char *text);

/* Reports each line that one of them spoils, and adds its number to `marked`. */
void warn_of_stray_characters(diagnostics *diags, const ini_file *file, const ini_options *options, map *marked);

#endif
