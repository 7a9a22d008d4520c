/* The game's own command line: which of its switches can change a value, and what becomes of each. */
#ifndef CVARC_PROJECT_LAUNCH_H
#define CVARC_PROJECT_LAUNCH_H

#include "base/findings/diagnostics.h"

/* Warns of each switch that can change a value and that cvarc does not apply. `launch` may be NULL. */
void warn_of_left_out_switches(diagnostics *diags, const char *launch);

/* Reports each switch that changes how a project is read, which is too late for a blob. */
void report_switches_for_trees(diagnostics *diags, const char *launch);

#endif
