/* Which boots the checks replay, and which cvars they follow there. */
#ifndef CVARC_CHECK_BOOTS_H
#define CVARC_CHECK_BOOTS_H

#include "boot/trace.h"

/* By profile index: whether a device could get it. */
const bool *find_devices(const model *config_model);

/* A trace that follows every cvar whose sets a check may ask about. */
trace *start_check_trace(const model *config_model);

#endif
