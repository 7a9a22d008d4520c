/* The sections that boot reads, by name. */
#ifndef CVARC_PROJECT_SECTIONS_H
#define CVARC_PROJECT_SECTIONS_H

#include "base/str.h"

#define PROFILE_SUFFIX " DeviceProfile"
#define FRAGMENT_SUFFIX " DeviceProfileFragment"
#define STATE_SUFFIX " State"
#define RULES_SUFFIX " DeviceRules"
#define ANDROID_RULES "/Script/AndroidDeviceProfileSelector.AndroidDeviceProfileMatchingRules"
#define IOS_MAPPINGS "IOSDeviceMappings"
#define IOS_FALLBACK_MAPPINGS "IOSFallbackDeviceMappings"
#define RENDERER_SETTINGS "/Script/Engine.RendererSettings"
#define COOKER_SETTINGS "/Script/UnrealEd.CookerSettings"

/* The type under which ConsoleVariables.ini is known. */
#define STARTUP_TYPE "ConsoleVariables"

/* That of an overlay's files, in which every section is at home. */
#define OVERLAY_TYPE "Overlay"

enum { BOOT_TYPE_COUNT = 4, STOCK_TYPE_COUNT = 9, PROJECT_SETTING_SECTION_COUNT = 5 };
extern const char *const STOCK_TYPES[STOCK_TYPE_COUNT]; /* Those that boot reads come first. */
extern const char *const PROJECT_SETTING_SECTIONS[PROJECT_SETTING_SECTION_COUNT];

typedef enum section_kind {
    SECTION_OTHER,
    SECTION_CVARS, /* Each key is a cvar. */
    SECTION_LEVEL,
    SECTION_PROFILE, /* Or a fragment. */
    SECTION_STATE,   /* Only role_of_section gives it. */
    SECTION_RULES,
    SECTION_DATA /* Thresholds and mappings. */
} section_kind;

/* What a section is by its name, and the ini type in which boot looks for it. */
section_kind classify_section(const char *name, const char **home_type);

typedef struct section_role {
    section_kind kind;
    const char *home; /* The ini type in which boot looks for it. Empty for none. */
    bool is_at_home;  /* Boot reads it from the type that was asked about. */
} section_role;

struct project;

/* The same in one project, with its dialect's states and its manifest's sections. `type` may be empty. Without a
 * project, it is as in native. */
section_role role_of_section(const struct project *opened, const char *type, const char *name);

static inline bool has_cvar_keys(section_kind kind)
{
    return kind == SECTION_CVARS || kind == SECTION_LEVEL;
}

static inline bool has_cvar_lists(section_kind kind)
{
    return kind == SECTION_PROFILE || kind == SECTION_STATE;
}

/* The section that boot reads from this type, and that `name` is a slip for. May be NULL. */
const char *misspelt_section(const char *name, const char *type);

bool is_state_header(const char *name);

/* Splits "ShadowQuality@2". False if the name is not of that form. */
bool split_level_name(const char *name, cvc_slice *group, const char **level);

#endif
