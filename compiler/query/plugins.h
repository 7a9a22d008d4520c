/* Which plugins are on, and why. */
#ifndef CVARC_QUERY_PLUGINS_H
#define CVARC_QUERY_PLUGINS_H

#include "project/platforms.h"

typedef struct listed_plugin {
    const char *name, *platform;
    const char *state; /* "on", "off", "on-request" or "missing". */
    const char *reason;
    const char *descriptor; /* Its path. NULL if it was not found. */
    bool is_routine;        /* One of the engine's that is off, and that nothing names. */
} listed_plugin;

typedef VECTOR(listed_plugin) listed_plugins;

/* An item for each plugin and platform, sorted by both. */
listed_plugins plugins_of_platforms(project *opened, const platform_list *platforms);

#endif
