/* The names of statuses, tags, buckets and types. */
#include "text.h"

#define UNKNOWN_NAME "<UNKNOWN>"
#define SET_BY_STEP 10

/* Arrays of characters, because each pointer in a table costs a relocation that is larger than its text. */
static const char SET_BY_NAMES[][sizeof "ConsoleVariablesIni"] = {
    "Constructor",
    "Scalability",
    "GameSetting",
    "ProjectSetting",
    "SystemSettingsIni",
    "PluginLowPriority",
    "DeviceProfile",
    "PluginHighPriority",
    "GameOverride",
    "ConsoleVariablesIni",
    "Hotfix",
    "Preview",
    "Commandline",
    "Code",
    "Temp",
    "Console",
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
        return "clamped to the variable's range";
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
    case CVC_ERR_UNHANDLED:
        return "command not recognized";
    }
    return UNKNOWN_NAME;
}

const char *cvc_set_by_name(cvc_set_by set_by)
{
    unsigned number = (unsigned)set_by;
    return number % SET_BY_STEP == 0 && number <= CVC_BY_CONSOLE ? SET_BY_NAMES[number / SET_BY_STEP] : UNKNOWN_NAME;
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
    for (unsigned i = 0; i < sizeof SET_BY_NAMES / sizeof *SET_BY_NAMES; i++) {
        if (cvc_text_equals(wanted, SET_BY_NAMES[i])) {
            *out = (cvc_set_by)(i * SET_BY_STEP);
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
