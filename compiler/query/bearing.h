/* Which of the warnings that came up while reading a tree bear on one answer. */
#ifndef CVARC_QUERY_BEARING_H
#define CVARC_QUERY_BEARING_H

#include "query/answers.h"

/* Takes the warnings that cannot change what a started device gets out of the session. With a `cvar_name`, which may
 * be NULL, also those that cannot change that cvar. */
void drop_unrelated_warnings(const device_view *view, const char *cvar_name);

#endif
