/* The player's settings that the engine's code copies into cvars after boot. */
#ifndef CVARC_QUERY_USER_SETTINGS_H
#define CVARC_QUERY_USER_SETTINGS_H

#include "query/explain.h"

#define FRAME_CAP_CVAR "t.MaxFPS"
#define FRAME_CAP_KEY "FrameRateLimit"
#define ENGINES_SETTINGS_CLASS "/Script/Engine.GameUserSettings"

/* The lines of GameUserSettings that end up in this cvar. */
contender_list user_settings_behind(const model *built, const char *cvar_name);

/* What a game copies into FRAME_CAP_CVAR as it starts. It keeps the cvar's tag, so no line of boot can resist it. */
typedef struct frame_cap {
    const cvar_value *value; /* NULL if nothing is copied, as on a server. */
    place at;                /* Nowhere for the default. */
    const char *section;     /* That of the game's settings class. */
} frame_cap;

frame_cap frame_cap_at_start(const model *built);

/* A set from the console, a hotfix or a game feature comes after the copy, and stays. */
static inline bool is_set_by_boot(const event *set)
{
    return set->step != STEP_AFTER_BOOT && !set->setting->list->occasion;
}

/* "FrameRateLimit=0, the default". */
const char *frame_cap_text(arena *memory, frame_cap cap);

/* What becomes of boot's value of this cvar as the game starts, in a sentence. NULL if it stays. */
const char *fate_at_start(const trace *boot, const char *cvar_name);

#endif
