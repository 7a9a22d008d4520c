/* Which changes touch the project's own lines, as opposed to the engine's alone. */
#ifndef CVARC_DIFF_OWN_LINES_H
#define CVARC_DIFF_OWN_LINES_H

#include "diff/diff.h"

/* Once a platform is compared: gives `own_line` to each of its changes whose cvar the project sets there. */
void find_own_lines(const platform_pair *pair);

/* Whether it has such a line, or one of the project's is behind it. */
bool touches_project(const change *changed);

#endif
