/* One table of the sections that boot reads, for telling both what a section is and what it is a slip for. */
#include "project/sections.h"

#include "project/project.h"

const char *const STOCK_TYPES[STOCK_TYPE_COUNT] = {"Engine",           "Scalability",  "DeviceProfiles",
                                                   "GameUserSettings", "Game",         "Input",
                                                   "Hardware",         "GameplayTags", "Crypto"};

const char *const PROJECT_SETTING_SECTIONS[PROJECT_SETTING_SECTION_COUNT] = {
    RENDERER_SETTINGS,
    "/Script/Engine.RendererOverrideSettings",
    "/Script/Engine.StreamingSettings",
    "/Script/Engine.GarbageCollectionSettings",
    "/Script/Engine.NetworkSettings",
};

bool is_state_header(const char *name)
{
    return has_suffix(name, STATE_SUFFIX) && strlen(name) > strlen(STATE_SUFFIX);
}

bool split_level_name(const char *name, cvc_slice *group, const char **level)
{
    const char *at = strchr(name, '@');
    if (!at || at == name)
        return false;
    *group = cvc_slice_at(name, (size_t)(at - name));
    *level = at + 1;
    return true;
}

static const struct {
    const char *name;
    bool (*fits)(const char *name, const char *pattern);
    section_kind kind;
    const char *type;
} KNOWN[] = {
    {PROFILE_SUFFIX, has_suffix, SECTION_PROFILE, "DeviceProfiles"},
    {FRAGMENT_SUFFIX, has_suffix, SECTION_PROFILE, "DeviceProfiles"},
    {RULES_SUFFIX, has_suffix, SECTION_RULES, "DeviceProfiles"},
    {ANDROID_RULES, same_name, SECTION_RULES, "DeviceProfiles"},
    {IOS_MAPPINGS, same_name, SECTION_DATA, "DeviceProfiles"},
    {IOS_FALLBACK_MAPPINGS, same_name, SECTION_DATA, "DeviceProfiles"},
    {"SystemSettings", has_prefix, SECTION_CVARS, "Engine"},
    {"ConsoleVariables", same_name, SECTION_CVARS, "Engine"},
    {COOKER_SETTINGS, same_name, SECTION_CVARS, "Engine"},
    {"PlatformMemoryBuckets", same_name, SECTION_DATA, "Engine"},
    {"ScalabilitySettings", same_name, SECTION_DATA, "Scalability"},
    {"ScalabilityGroups", same_name, SECTION_CVARS, "GameUserSettings"},
    {"Startup", same_name, SECTION_CVARS, STARTUP_TYPE},
    {"Startup_", has_prefix, SECTION_CVARS, STARTUP_TYPE},
};

section_kind classify_section(const char *name, const char **home_type)
{
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        *home_type = KNOWN[i].type;
        if (KNOWN[i].fits(name, KNOWN[i].name))
            return KNOWN[i].kind;
    }
    *home_type = "Engine";
    for (size_t i = 0; i < PROJECT_SETTING_SECTION_COUNT; i++)
        if (same_name(name, PROJECT_SETTING_SECTIONS[i]))
            return SECTION_CVARS;

    cvc_slice group;
    const char *level;
    bool is_level = split_level_name(name, &group, &level) && !name[strcspn(name, "/.")];
    *home_type = is_level ? "Scalability" : "";
    return is_level ? SECTION_LEVEL : SECTION_OTHER;
}

section_role role_of_section(const project *opened, const char *type, const char *name)
{
    section_role role = {SECTION_STATE, "DeviceProfiles", false};
    bool has_states = !opened || opened->dialect->has_limits_and_states;
    if (!has_states || !is_state_header(name))
        role.kind = classify_section(name, &role.home);
    bool is_editors_twin =
        has_prefix(type, "Editor") && (same_name(name, "ConsoleVariables") || same_name(name, "ScalabilityGroups"));
    role.is_at_home = *role.home && (same_name(role.home, type) || same_name(type, OVERLAY_TYPE) || is_editors_twin);
    for (size_t i = 0; opened && i < opened->manifest.sections.count; i++) {
        const section_entry *entry = &opened->manifest.sections.items[i];
        bool is_for_type = same_name(entry->type, type);
        if (same_name(entry->name, name) && (is_for_type || !role.is_at_home))
            role = (section_role){SECTION_CVARS, entry->type, is_for_type};
    }
    return role;
}

static bool is_slip_for(const char *name, const char *known)
{
    enum { SHORTEST_JUDGED = 12 };
    return strlen(known) >= SHORTEST_JUDGED && !same_name(name, known) && guess_word(name, known, AMONG_KEYWORDS).name;
}

const char *misspelt_section(const char *name, const char *type)
{
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++)
        if (KNOWN[i].fits != has_suffix && same_name(KNOWN[i].type, type) && is_slip_for(name, KNOWN[i].name))
            return KNOWN[i].name;
    for (size_t i = 0; same_name(type, "Engine") && i < PROJECT_SETTING_SECTION_COUNT; i++)
        if (is_slip_for(name, PROJECT_SETTING_SECTIONS[i]))
            return PROJECT_SETTING_SECTIONS[i];
    return NULL;
}
