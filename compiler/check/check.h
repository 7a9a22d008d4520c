/* Finds lines that fail to do what they say. Findings go to the project's diagnostics. */
#ifndef CVARC_CHECK_CHECK_H
#define CVARC_CHECK_CHECK_H

#include "boot/trace.h"

/* For each platform. */
void check_model(model *m);

/* Once, after the platforms: the files themselves, and the manifest. */
void check_project(project *p);

/* Whether the project shows any sign of being made for a platform. If it shows none for any, all count. Where only the
 * engine's files are to blame on a platform that does not count, the finding is a note. */
bool is_targeted(project *p, const platform *target);

#endif
