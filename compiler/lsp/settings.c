/* Reads the editor's settings. */
#include "lsp/settings.h"

#include "lsp/protocol.h"

editor_settings read_settings(const cJSON *given)
{
    static const char *const names[SETTING_COUNT] = {"engine", "dialect", "platform", "profile", "bucket"};
    const cJSON *own = field_at(given, "cvarc");
    editor_settings read = {0};
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        const cJSON *value = field_at(own ? own : given, names[i]);
        if (value)
            read.values[i] = copy_text(&read.memory, cJSON_IsString(value) ? value->valuestring : "");
    }
    return read;
}

const char *setting_value(const editor_settings *stronger, const editor_settings *weaker, editor_setting which,
                          const char *otherwise)
{
    const char *value = stronger->values[which] ? stronger->values[which] : weaker->values[which];
    return value && *value ? value : otherwise;
}
