/* The markers that git and Perforce leave in a file whose merge was not finished. */
#ifndef CVARC_SYNTAX_CONFLICTS_H
#define CVARC_SYNTAX_CONFLICTS_H

#include "base/findings/diagnostics.h"
#include "syntax/ini_file.h"

/* Reports each conflict once, in whatever section it lies. Adds the numbers of all its markers' lines to `marked`. */
void warn_of_conflicts(diagnostics *diags, const ini_file *file, map *marked);

#endif
