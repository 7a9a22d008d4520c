/* What people type in place of a command, an option or an operand, and what they meant. Each gives NULL if unsure. */
#ifndef CVARC_CLI_NEAR_MISSES_H
#define CVARC_CLI_NEAR_MISSES_H

#include "base/str.h"

/* "check" for "lint". */
const char *command_meant_by(const char *word);

/* "--format json" for "--json". */
const char *format_meant_by(arena *memory, const char *option_name, const name_list *formats);

/* For a word that stands where a path should: the option that takes such a name, with the word as its value. */
const char *option_meant_by(arena *memory, const char *word);

#endif
