/* A game's own settings class can change what is copied, so these settings are named and not emulated. */
#include "query/user_settings.h"

static const struct {
    const char *cvar_name, *key;
} COPIED[] = {{FRAME_CAP_CVAR, FRAME_CAP_KEY}, {"r.VSync", "bUseVSync"}};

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

frame_cap frame_cap_at_start(const model *built)
{
    project *opened = built->project;
    if (!built->dialect->needs_engine || opened->target == TARGET_SERVER || is_editor_session(opened))
        return (frame_cap){0};
    const ini_record *class_name =
        section_last(config_section(built->engine, "/Script/Engine.Engine"), "GameUserSettingsClassName");
    const char *section = class_name ? class_name->value : ENGINES_SETTINGS_CLASS;
    config *saved = load_config(opened, built->platform, "GameUserSettings");
    const ini_record *record = section_last(config_section(saved, section), FRAME_CAP_KEY);
    if (!record)
        record = section_last(config_section(saved, ENGINES_SETTINGS_CLASS), FRAME_CAP_KEY);
    if (!record)
        return (frame_cap){new_value(built->memory, cvc_slice_of("0")), NOWHERE, section};
    return (frame_cap){new_value(built->memory, cvc_slice_of(record->value)), record->at, section};
}

const char *frame_cap_text(arena *memory, frame_cap cap)
{
    if (!cap.at.file)
        return FRAME_CAP_KEY "=0, the default";
    return arena_format(memory, FRAME_CAP_KEY "=%s from %s", cap.value->text, place_text(memory, cap.at));
}

const char *fate_at_start(const trace *boot, const char *cvar_name)
{
    if (!same_name(cvar_name, FRAME_CAP_CVAR))
        return NULL;
    const model *built = boot->model;
    const cvar *target = find_cvar(built, cvar_name);
    const event *winner = target ? winner_of(boot, target) : NULL;
    frame_cap cap = frame_cap_at_start(built);
    if (!cap.value || (winner && !is_set_by_boot(winner)))
        return NULL;
    return arena_format(built->memory, "As the game starts, its user settings overwrite this with %s.",
                        frame_cap_text(built->memory, cap));
}
