/* Reads the lines of `cvarc console`: through libedit on a terminal, where it was found, and plainly otherwise. */
#ifndef CVARC_PROMPT_H
#define CVARC_PROMPT_H

#include "cvarc/console.h"

/* Calls `on_line` for each line until it returns false or the input ends. */
void read_console_lines(cvc_console *console, bool (*on_line)(void *user, const char *line), void *user);

#endif
