/* The player's settings that the engine's code copies into cvars after boot. */
#ifndef CVARC_QUERY_USER_SETTINGS_H
#define CVARC_QUERY_USER_SETTINGS_H

#include "query/explain.h"

/* The lines of GameUserSettings that end up in this cvar. */
contender_list user_settings_behind(const model *built, const char *cvar_name);

#endif
