/* Cvars that are written in a section which boot never applies as cvars. */
#include "check/checks.h"
#include "project/layers/layer_names.h"
#include "project/sections.h"

/* Sections that the engine is known to read for keys of their own, and for nothing else. */
static bool is_plain_section(const char *section)
{
    static const char *const names[] = {"TextureStreaming",
                                        "Core.System",
                                        "/Script/Engine.Engine",
                                        "/Script/Engine.GameEngine",
                                        "/Script/Engine.GameUserSettings",
                                        "/Script/Engine.LocalPlayer",
                                        "/Script/Engine.InputSettings",
                                        "/Script/EngineSettings.GameMapsSettings"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (same_name(section, names[i]))
            return true;
    return false;
}

/* A settings class may pass its keys on to cvars of the same names. */
static bool may_apply_own_keys(const char *section)
{
    return *section == '/' && !is_plain_section(section);
}

/* A game's code may well apply a section that the project made up, but hardly one of the engine's. */
static bool is_engines_section(const model_list *models, const char *name)
{
    const ini_section *section = models->count > 0 ? config_section(models->items[0]->engine, name) : NULL;
    return is_plain_section(name) || (section && section->parts.items[0].file->source->is_engine);
}

/* A header that is nearly right has a finding of its own. */
static bool is_idle_section(const file_check *check, const char *section)
{
    return !may_apply_own_keys(section) && role_of_section(check->project, "", section).kind == SECTION_OTHER &&
           !misspelt_section(section, check->type) && !strchr(section, ']') &&
           cvc_text_trim(cvc_slice_of(section)).length == strlen(section);
}

/* Another section's BasedOn can lead to it. */
static bool is_applied(const model_list *models, const char *section)
{
    EACH(const model *const, built, *models)
        EACH(setting_list *const, list, (*built)->lists)
            if ((*list)->route == ROUTE_SECTION && (*list)->section && same_name((*list)->section->name, section))
                return true;
    return false;
}

static bool is_cvar_name(const model_list *models, const char *key)
{
    if (!strchr(key, '.') || is_mangled(key))
        return false;
    EACH(const model *const, built, *models)
        if (find_cvar(*built, key))
            return true;
    return has_prefix(key, "r.");
}

/* Then the engine's code reads the key from there. */
static bool is_engines_key(const model_list *models, const char *section_name, const char *key)
{
    EACH(const model *const, built, *models) {
        const ini_section *section = config_section((*built)->engine, section_name);
        for (size_t i = 0; section && i < section->records.count && !is_in_project(section->records.items[i].at); i++)
            if (same_name(section->records.items[i].key, key))
                return true;
    }
    return false;
}

static const char *where_it_applies(const file_check *check, const char *key)
{
    arena *memory = check->project->memory;
    bool is_level = has_prefix(key, "sg.");
    const char *type = is_level ? "GameUserSettings" : "Engine";
    const char *file = check->is_saved_copy ? arena_format(memory, "the saved %s.ini", type)
                                            : usual_layer_path(memory, check->platform, type);
    return arena_format(memory, "[%s] in %s", is_level ? "ScalabilityGroups" : "SystemSettings", file);
}

static void check_block(const file_check *check, const ini_block *block)
{
    const model_list *models = &check->run->models;
    diagnostics *diags = check->project->diags;
    const ini_line *lines = lines_of_block(check->file, block);
    const char *cause = NULL;
    for (const ini_line *line = lines; line < lines + block->count; line++) {
        bool is_removal = line->op == '-' || line->op == '!';
        if (is_removal || !is_cvar_name(models, line->key) || is_engines_key(models, block->section, line->key))
            continue;
        if (!cause && is_applied(models, block->section))
            return;
        cause = block->section;
        finding *found = report(diags, CODE_UNAPPLIED_CVAR, (place){check->file->source, line->number},
                                "boot does not apply [%s] as cvars, so this line does not set %s", cause, line->key);
        with_cure(diags, with_cause(found, cause),
                  "move it to %s; if your code applies this section, list it under `sections:` in cvarc.yaml",
                  where_it_applies(check, line->key));
        bool is_players_tweak = check->is_saved_copy && same_name(check->type, "Engine");
        if (!is_players_tweak && !is_engines_section(models, cause))
            found->severity = SEVERITY_NOTE;
    }
}

static void check_file(const file_check *check)
{
    static const char *const types[] = {"Engine", "Game", "GameUserSettings", "Input"};
    bool is_judged = false;
    for (size_t i = 0; check->type && i < COUNT_OF(types); i++)
        is_judged |= same_name(check->type, types[i]);
    EACH(const ini_block, block, check->file->blocks)
        if (is_judged && block->count > 0 && is_idle_section(check, block->section))
            check_block(check, block);
}

const check_row UNAPPLIED_CHECK = {.per_file = check_file};
