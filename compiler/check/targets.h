/* Which platforms a project is made for. */
#ifndef CVARC_CHECK_TARGETS_H
#define CVARC_CHECK_TARGETS_H

#include "check/editor_copies.h"
#include "project/platforms.h"

/* Whether the project shows any sign of being made for a platform. If it shows none for any, all count. Where only the
 * engine's files are to blame on a platform that does not count, the finding is a note. */
bool is_targeted(project *opened, editor_copies *copies, const platform *target);

#endif
