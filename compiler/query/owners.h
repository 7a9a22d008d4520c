/* Which platform a profile belongs to, so that naming the profile is enough. */
#ifndef CVARC_QUERY_OWNERS_H
#define CVARC_QUERY_OWNERS_H

#include "project/platforms.h"

/* Narrows the platforms to those with the best claim. False after reporting that no platform knows the profile. */
bool keep_owners(project *opened, platform_list *platforms, const char *profile_name);

#endif
