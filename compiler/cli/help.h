/* What --help prints. */
#ifndef CVARC_HELP_H
#define CVARC_HELP_H

#include "cli/options.h"

/* Lists the commands whose names start with `prefix`. */
void print_overview(FILE *out, arena *memory, const command_list *commands, const char *prefix);

void print_command_help(arena *memory, const command *cmd);

/* With the choices, for --format. */
const char *option_help(arena *memory, const command *cmd, option_id id);

#endif
