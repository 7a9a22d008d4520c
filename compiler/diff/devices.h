/* Which devices of a list get another profile on the second side. */
#ifndef CVARC_DIFF_DEVICES_H
#define CVARC_DIFF_DEVICES_H

#include "diff/sources.h"

/* After the platforms have been compared. Reports why it fails. */
void compare_devices(diff_job *job);

#endif
