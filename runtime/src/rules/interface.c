/* What the public headers fix for good: the sizes of their structs, and the names of their constants. */
#include "cvarc/console.h"
#include "rules/value.h"

#include <assert.h>

/* Programs built against any release rely on these, so a new field takes the place of a reserved one. The numbers are
 * for 64-bit and 32-bit pointers. A target with short enums has sizes of its own. */
#define KEEPS_SIZE(type, wide, narrow)                                                                                 \
    static_assert(sizeof(cvc_status) != 4 || sizeof(void *) != 8 || sizeof(type) == (wide), #type);                    \
    static_assert(sizeof(cvc_status) != 4 || sizeof(void *) != 4 || sizeof(type) == (narrow), #type)

/* 32-bit x86 Linux pads less around a double than other targets do. */
typedef struct padded_double {
    uint32_t first;
    double second;
} padded_double;
enum { DOUBLE_PADDING = sizeof(padded_double) - sizeof(uint32_t) - sizeof(double) };

KEEPS_SIZE(cvc_blob, 568, 412);
KEEPS_SIZE(cvc_blob_info, 96, 64);
KEEPS_SIZE(cvc_profile_info, 56, 28);
KEEPS_SIZE(cvc_group_info, 56, 32);
KEEPS_SIZE(cvc_schema_entry, 88, 48);
KEEPS_SIZE(cvc_entry, 64, 40);
KEEPS_SIZE(cvc_walk, 72, 44);
KEEPS_SIZE(cvc_patch_info, 56, 28);
KEEPS_SIZE(cvc_texture_group, 112, 76);
KEEPS_SIZE(cvc_texture_field, 48, 28);
KEEPS_SIZE(cvc_fact, 16, 8);
KEEPS_SIZE(cvc_match, 64, 36);
KEEPS_SIZE(cvc_rule_info, 56, 32);
KEEPS_SIZE(cvc_condition_info, 56, 28);
KEEPS_SIZE(cvc_overlay, 72, 36);
KEEPS_SIZE(cvc_allocator, 24, 12);
KEEPS_SIZE(cvc_desc, 112, 56);
KEEPS_SIZE(cvc_number, 12, 12);
KEEPS_SIZE(cvc_var, 24, 24);
KEEPS_SIZE(cvc_var_info, 80, 56);
KEEPS_SIZE(cvc_layer, 104, 72);
KEEPS_SIZE(cvc_limit, 96, 52 + DOUBLE_PADDING);
KEEPS_SIZE(cvc_var_desc, 128, 80 + 2 * DOUBLE_PADDING);
KEEPS_SIZE(cvc_family_desc, 88, 44);
KEEPS_SIZE(cvc_mirror, 48, 28);
KEEPS_SIZE(cvc_render_update, 56, 32);
KEEPS_SIZE(cvc_active_profile, 64, 32);
KEEPS_SIZE(cvc_state_info, 48, 24);
KEEPS_SIZE(cvc_group_state, 80, 48);
KEEPS_SIZE(cvc_preset_state, 56, 36);
KEEPS_SIZE(cvc_output, 16, 8);
KEEPS_SIZE(cvc_call, 88, 44);
KEEPS_SIZE(cvc_command_desc, 72, 36);
KEEPS_SIZE(cvc_console_desc, 112, 60);

#define UNKNOWN_NAME "<UNKNOWN>"

/* Arrays of characters, because each pointer in a table costs a relocation that is larger than its text. */
static const struct {
    unsigned char set_by;
    char name[sizeof "ConsoleVariablesIni"];
} TAGS[CVC_SET_BY_COUNT] = {
    {CVC_BY_CONSTRUCTOR, "Constructor"},
    {CVC_BY_DEVICE_DEFAULT, "DeviceDefault"},
    {CVC_BY_SCALABILITY, "Scalability"},
    {CVC_BY_GAME_SETTING, "GameSetting"},
    {CVC_BY_PROJECT_SETTING, "ProjectSetting"},
    {CVC_BY_SYSTEM_SETTINGS_INI, "SystemSettingsIni"},
    {CVC_BY_PLUGIN_LOW_PRIORITY, "PluginLowPriority"},
    {CVC_BY_DEVICE_PROFILE, "DeviceProfile"},
    {CVC_BY_PLUGIN_HIGH_PRIORITY, "PluginHighPriority"},
    {CVC_BY_GAME_OVERRIDE, "GameOverride"},
    {CVC_BY_CONSOLE_VARIABLES_INI, "ConsoleVariablesIni"},
    {CVC_BY_HOTFIX, "Hotfix"},
    {CVC_BY_PREVIEW, "Preview"},
    {CVC_BY_COMMANDLINE, "Commandline"},
    {CVC_BY_CODE, "Code"},
    {CVC_BY_TEMP, "Temp"},
    {CVC_BY_CONSOLE, "Console"},
};

static const char BUCKET_NAMES[CVC_BUCKET_COUNT][sizeof "Smallest"] = {"Largest", "Larger",   "Default",
                                                                       "Smaller", "Smallest", "Tiniest"};

const char *cvc_status_text(cvc_status status)
{
    switch (status) {
    case CVC_OK:
        return "done";
    case CVC_OUTRANKED:
        return "stored, but a stronger value wins";
    case CVC_CLAMPED:
        return "clamped to the variable's range or limit";
    case CVC_UNCHANGED:
        return "nothing to do";
    case CVC_DEFERRED:
        return "kept until the variable is registered";
    case CVC_SKIPPED:
        return "part of the input was skipped";
    case CVC_ERR_INVALID:
        return "invalid argument";
    case CVC_ERR_NO_MEMORY:
        return "out of memory";
    case CVC_ERR_NOT_FOUND:
        return "not found";
    case CVC_ERR_TOO_SMALL:
        return "the buffer is too small";
    case CVC_ERR_NOT_A_BLOB:
        return "not a cvarc blob";
    case CVC_ERR_TRUNCATED:
        return "the blob is truncated, or has bytes added";
    case CVC_ERR_CHECKSUM:
        return "the blob is damaged: its checksum does not match";
    case CVC_ERR_NEWER:
        return "the blob has a newer format than this reader knows";
    case CVC_ERR_CORRUPT:
        return "the blob is damaged: its contents are inconsistent";
    case CVC_ERR_CLASH:
        return "the name is taken by another type or kind";
    case CVC_ERR_LOOP:
        return "callbacks or levels nest too deeply";
    case CVC_ERR_BUSY:
        return "not allowed inside this hook or sink";
    case CVC_ERR_NO_BLOB:
        return "no blob is loaded";
    case CVC_ERR_READ_ONLY:
        return "the variable is read only";
    case CVC_ERR_BAD_VALUE:
        return "not a value of this variable";
    case CVC_ERR_CONFIG:
        return "the config has errors";
    case CVC_ERR_WRONG_KIND:
        return "an overlay was given as a game's blob, or the reverse";
    case CVC_ERR_WRONG_PLATFORM:
        return "the overlay is for another platform";
    case CVC_ERR_UNHANDLED:
        return "command not recognized";
    }
    return UNKNOWN_NAME;
}

const char *cvc_set_by_name(cvc_set_by set_by)
{
    for (size_t i = 0; i < CVC_SET_BY_COUNT; i++)
        if (TAGS[i].set_by == (unsigned)set_by)
            return TAGS[i].name;
    return UNKNOWN_NAME;
}

const char *cvc_bucket_name(cvc_bucket bucket)
{
    return (unsigned)bucket < CVC_BUCKET_COUNT ? BUCKET_NAMES[bucket] : UNKNOWN_NAME;
}

const char *cvc_type_name(cvc_type type)
{
    static const char names[][sizeof "command"] = {"unknown", "bool", "int", "float", "string", "command"};
    return (unsigned)type <= CVC_TYPE_COMMAND ? names[type] : UNKNOWN_NAME;
}

cvc_status cvc_set_by_from_name(const char *name, cvc_set_by *out)
{
    cvc_slice wanted = cvc_slice_of(name);
    if (cvc_text_starts_with(wanted, "SetBy"))
        wanted = cvc_slice_from(wanted, strlen("SetBy"));
    for (size_t i = 0; i < CVC_SET_BY_COUNT; i++) {
        if (cvc_text_equals(wanted, TAGS[i].name)) {
            *out = (cvc_set_by)TAGS[i].set_by;
            return CVC_OK;
        }
    }
    return CVC_ERR_NOT_FOUND;
}

cvc_status cvc_bucket_from_name(const char *name, cvc_bucket *out)
{
    for (unsigned i = 0; i < CVC_BUCKET_COUNT; i++) {
        if (cvc_text_equals(cvc_slice_of(name), BUCKET_NAMES[i])) {
            *out = (cvc_bucket)i;
            return CVC_OK;
        }
    }
    return CVC_ERR_NOT_FOUND;
}
