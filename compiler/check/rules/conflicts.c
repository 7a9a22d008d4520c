/* Merge conflicts in the project's files that boot does not read. Those that it reads are reported as they are. */
#include "syntax/conflicts.h"

#include "check/checks.h"

static void check_conflicts(const file_check *check)
{
    warn_of_conflicts(check->project->diags, check->file, &(map){.exact = true});
}

const check_row CONFLICTS_CHECK = {.per_file = check_conflicts};
