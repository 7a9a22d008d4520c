/* Whether and when the game applies these settings is up to its code, so they are named and not emulated. */
#include "query/user_settings.h"

static const struct {
    const char *cvar_name, *key;
} COPIED[] = {{"t.MaxFPS", "FrameRateLimit"}, {"r.VSync", "bUseVSync"}};

/* A game's own settings class has a section of its own, so every section counts. */
static void add_lines(const model *built, const char *key, contender_list *lines)
{
    config *saved = load_config(built->project, built->platform, "GameUserSettings");
    EACH(ini_section *, item, saved->sections) {
        const ini_record *record = section_last(config_merge(saved, *item), key);
        if (record)
            PUSH(
                built->memory, *lines,
                (contender){.value = record->value,
                            .at = record->at,
                            .route = record->key,
                            .reason = "the game's code copies this into the cvar after boot, so the value may change"});
    }
}

contender_list user_settings_behind(const model *built, const char *cvar_name)
{
    contender_list lines = {0};
    for (size_t i = 0; built->dialect->needs_engine && i < COUNT_OF(COPIED); i++)
        if (same_name(cvar_name, COPIED[i].cvar_name))
            add_lines(built, COPIED[i].key, &lines);
    return lines;
}
