/* What the editor may set. A configuration lies over the initialization options, and those over the command line. */
#ifndef CVARC_LSP_SETTINGS_H
#define CVARC_LSP_SETTINGS_H

#include "base/json.h"

typedef enum editor_setting {
    SETTING_ENGINE, /* These two change how a tree is read. */
    SETTING_DIALECT,
    SETTING_PLATFORM, /* These choose the device that hints follow. */
    SETTING_PROFILE,
    SETTING_BUCKET,
    SETTING_COUNT
} editor_setting;

/* All zero sets nothing. */
typedef struct editor_settings {
    arena memory;
    const char *values[SETTING_COUNT]; /* NULL: not given. Empty: as on the command line. */
} editor_settings;

/* From an object of settings, or from one that holds them under "cvarc". */
editor_settings read_settings(const cJSON *given);

/* The first of the two that gives it, or else `otherwise`. */
const char *setting_value(const editor_settings *stronger, const editor_settings *weaker, editor_setting which,
                          const char *otherwise);

#endif
