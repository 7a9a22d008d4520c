/* The sections and switches that boot applies around the groups and the profile. */
#include "base/caps.h"
#include "model/building.h"
#include "project/sections.h"

#define PROFILE_LEVELS_SWITCH "dp.AllowScalabilityGroupsToChangeAtRuntime"

static void stage_list(model *m, stage *into, const setting_list *list, cvc_set_by set_by, step when)
{
    PUSH(m->memory, *into, (staged_list){list, set_by, when});
}

static void stage_section(model *m, stage *into, config *from, const char *name, cvc_set_by set_by, step when)
{
    setting_list *list = list_of_section(m, ROUTE_SECTION, name, config_section(from, name), false);
    list->is_startup = when == STEP_STARTUP;
    list->has_level_tag = set_by == CVC_BY_SCALABILITY;
    stage_list(m, into, list, set_by, when);
}

/* A section runs after the one that it is based on. */
static void stage_system_settings(model *m, const char *name)
{
    const ini_section *chain[MAX_INHERITANCE + 1];
    size_t depth = 0;
    for (const ini_section *section = config_section(m->engine, name); section;) {
        chain[depth++] = section;
        const ini_record *base = section_last(section, "BasedOn");
        section = base ? config_section(m->engine, base->value) : NULL;
        for (size_t i = 0; section && i < depth; i++) {
            if (chain[i] == section) {
                report(m->diags, CODE_CYCLE, base->at, "[%s] is based on itself", section->name);
                section = NULL;
            }
        }
        if (section && depth > MAX_INHERITANCE) {
            report(m->diags, CODE_LIMIT, base->at, "[%s] inherits through more than the limit of %d levels", name,
                   MAX_INHERITANCE);
            section = NULL;
        }
    }
    while (depth > 0)
        stage_list(m, &m->early, list_of_section(m, ROUTE_SECTION, NULL, chain[--depth], true),
                   CVC_BY_SYSTEM_SETTINGS_INI, STEP_SYSTEM_SETTINGS);
}

static void stage_early_sections(model *m)
{
    project *p = m->project;
    bool is_editor = p->build == BUILD_EDITOR;
    const char *chosen = launch_value(p, "SystemSettings=");
    const char *name = "SystemSettings";
    if (chosen)
        name = has_prefix(chosen, name) ? chosen : arena_format(m->memory, "%s%s", name, chosen);
    stage_system_settings(m, name);
    if (!is_editor_session(p) || chosen) {
        /* The second run changes nothing, unless a group's level or a late cvar makes the order matter. */
        for (size_t i = 0, count = m->early.count; i < count; i++)
            stage_list(m, &m->early, m->early.items[i].list, CVC_BY_SYSTEM_SETTINGS_INI, STEP_SYSTEM_SETTINGS);
    } else {
        stage_system_settings(m, "SystemSettingsEditor");
    }

    for (size_t i = 0; i < PROJECT_SETTING_SECTION_COUNT; i++)
        stage_section(m, &m->early, m->engine, PROJECT_SETTING_SECTIONS[i], CVC_BY_PROJECT_SETTING,
                      STEP_PROJECT_SETTINGS);
    if (is_editor)
        stage_section(m, &m->early, m->engine, COOKER_SETTINGS, CVC_BY_PROJECT_SETTING, STEP_PROJECT_SETTINGS);
    EACH(const section_entry, entry, p->manifest.sections)
        stage_section(m, &m->early, load_config(p, m->platform, entry->type), entry->name, entry->set_by,
                      STEP_PROJECT_SETTINGS);
}

static void add_assignment(model *m, setting_list *list, cvc_slice item, place at)
{
    cvc_slice text = item;
    cvc_slice name;
    if (cvc_text_cut(&text, '=', &name) && name.length > 0)
        add_setting(m, list, name, text, NULL, at);
    else if (item.length > 0)
        report(m->diags, CODE_IGNORED_OPTION, at, "'%.*s' is ignored: it is not of the form name=value",
               (int)item.length, item.start);
}

/* `names` are synonyms, in the order in which they are read. */
static const setting_list *read_launch_cvars(model *m, const char *const *names, size_t count, bool exists)
{
    setting_list *list = new_list(m, ROUTE_LAUNCH, arena_format(m->memory, "-%s", names[0]));
    place at = option_place(m->memory, list->name);
    size_t seen = 0;
    for (size_t i = 0; i < count; i++) {
        for (cvc_slice rest = m->project->launch, items, item; cvc_text_next_switch(&rest, names[i], &items); seen++) {
            if (m->project->build == BUILD_SHIPPING || !exists)
                report(m->diags, CODE_IGNORED_OPTION, NOWHERE, "%s ignores -%s",
                       exists ? "a shipping build" : m->dialect->name, names[i]);
            else if (seen > 0 && !m->dialect->launch_switches_repeat)
                report(m->diags, CODE_IGNORED_OPTION, NOWHERE, "%s reads only the first -%s", m->dialect->name,
                       names[0]);
            else
                for (; items.length > 0; add_assignment(m, list, item, at))
                    cvc_text_cut(&items, ',', &item);
        }
    }
    return list;
}

static void stage_profile_surroundings(model *m)
{
    static const char *const plain[] = {"dpcvars=", "dpcvar="};
    static const char *const forced[] = {"forcedpcvars="};
    const setting_list *launched = read_launch_cvars(m, plain, COUNT_OF(plain), true);
    bool come_first = m->dialect->launch_cvars_precede_profile;
    m->launch_names = come_first ? launched : NULL;
    stage_list(m, come_first ? &m->before_profile : &m->after_profile, launched, CVC_BY_DEVICE_PROFILE, STEP_PROFILE);
    stage_list(m, &m->after_profile,
               read_launch_cvars(m, forced, COUNT_OF(forced), m->dialect->has_forced_launch_cvars), CVC_BY_COMMANDLINE,
               STEP_PROFILE);

    const ini_record *early = section_last(config_section(m->engine, "ConsoleVariables"), PROFILE_LEVELS_SWITCH);
    setting_list *list = new_list(m, ROUTE_SECTION, "ConsoleVariables");
    if (early)
        add_setting(m, list, cvc_slice_of(early->key), cvc_slice_of(early->value), early, early->at);
    stage_list(m, &m->before_profile, list, CVC_BY_SYSTEM_SETTINGS_INI, STEP_PROFILE);
    m->profile_levels_switch = intern_cvar(m, cvc_slice_of(PROFILE_LEVELS_SWITCH));
    m->profile_levels_switch->is_built_in = true;
}

static bool is_players_line(const model *m, const ini_record *record)
{
    const char *path = m->project->setup.user_settings;
    return path && record->at.file && strcmp(record->at.file->path, path) == 0;
}

/* The runtime takes any cvar from either section of the player's file, and applies the levels in the groups' order. */
static void read_game_settings(model *m, config *saved, setting_list *levels)
{
    setting_list *shipped = new_list(m, ROUTE_SECTION, "CVars");
    setting_list *players = new_list(m, ROUTE_SECTION, "CVars");
    shipped->section = players->section = config_section(saved, "CVars");
    players->is_players = true;
    const ini_section *const sections[] = {levels->section, shipped->section};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        bool is_group_section = i == 0;
        for (size_t entry = 0; sections[i] && entry < sections[i]->entries.count; entry++) {
            const ini_record *record = sections[i]->entries.items[entry];
            const cvar *named = find_cvar(m, record->key);
            bool is_level = named && named->group;
            bool is_players = is_players_line(m, record);
            if (!*record->key || (is_group_section && (is_level || !is_players)))
                continue;
            setting_list *into = shipped;
            if (is_players)
                into = is_level ? levels : players;
            add_setting(m, into, cvc_slice_of(record->key), cvc_slice_of(record->value), record, record->at);
        }
    }
    stage_list(m, &m->late, shipped, CVC_BY_GAME_SETTING, STEP_SAVED_SETTINGS);
    stage_list(m, &m->late, players, CVC_BY_GAME_SETTING, STEP_SAVED_SETTINGS);
}

static void read_saved_settings(model *m)
{
    project *p = m->project;
    config *saved = load_config(p, m->platform, is_editor_session(p) ? "EditorSettings" : "GameUserSettings");
    setting_list *levels = new_list(m, ROUTE_SAVED_LEVEL, "ScalabilityGroups");
    levels->section = config_section(saved, "ScalabilityGroups");
    for (size_t i = 0; levels->section && i < levels->section->entries.count; i++) {
        const ini_record *record = levels->section->entries.items[i];
        const cvar *named = find_cvar(m, record->key);
        bool reads_as_zero = !m->dialect->reads_as_meant && cvc_value_of_word(cvc_slice_of(record->value));
        if (named && named->group)
            add_setting(m, levels, cvc_slice_of(record->key), cvc_slice_of(reads_as_zero ? "0" : record->value), record,
                        record->at);
    }
    m->saved_levels = levels;
    if (m->dialect->saved_levels_are_game_settings)
        read_game_settings(m, saved, levels);
}

static void stage_late_sections(model *m)
{
    project *p = m->project;
    if (p->build != BUILD_SHIPPING)
        m->startup_files = load_startup_files(p);
    EACH(config *, file, m->startup_files) {
        stage_section(m, &m->late, *file, "Startup", CVC_BY_CONSOLE_VARIABLES_INI, STEP_STARTUP);
        if (m->dialect->has_platform_startup)
            stage_section(m, &m->late, *file, arena_format(m->memory, "Startup_%s", m->platform->name),
                          CVC_BY_CONSOLE_VARIABLES_INI, STEP_STARTUP);
    }
    stage_section(m, &m->late, m->engine, "ConsoleVariables", CVC_BY_SYSTEM_SETTINGS_INI, STEP_CONSOLE_VARIABLES);
    if (p->build == BUILD_EDITOR)
        stage_section(m, &m->late, load_config(p, m->platform, "Editor"), "ConsoleVariables",
                      CVC_BY_SYSTEM_SETTINGS_INI, STEP_CONSOLE_VARIABLES);
}

static void read_bucket_thresholds(model *m)
{
    const ini_section *section = config_section(m->engine, "PlatformMemoryBuckets");
    for (size_t bucket = 0; bucket < COUNT_OF(m->bucket_min_gb); bucket++) {
        const ini_record *found =
            section_last(section, arena_format(m->memory, "%sMemoryBucket_MinGB", cvc_bucket_name((cvc_bucket)bucket)));
        m->bucket_min_gb[bucket] =
            found ? (uint32_t)cvc_value_clamp(cvc_value_parse_int(cvc_slice_of(found->value)), 0, INT32_MAX) : 0;
    }
}

static void read_console_sets(model *m)
{
    setting_list *console = new_list(m, ROUTE_CONSOLE, "--set");
    place at = option_place(m->memory, "--set");
    EACH(const char *const, item, m->project->setup.sets) {
        cvc_slice text = cvc_slice_of(*item);
        cvc_slice name;
        cvc_text_cut(&text, '=', &name);
        const cvar *target = intern_cvar(m, name);
        schema_entry declared = target->schema ? *target->schema : (schema_entry){0};
        if (target->group)
            declared = (schema_entry){.name = target->name,
                                      .type = !target->group->is_resolution ? CVC_TYPE_INT : CVC_TYPE_FLOAT};
        if (console_accepts(m->diags, &declared, text.start, m->dialect->reads_as_meant))
            add_assignment(m, console, cvc_slice_of(*item), at);
    }
    m->console = console;
}

void read_boot_sections(model *m)
{
    stage_early_sections(m);
    stage_profile_surroundings(m);
    read_saved_settings(m);
    stage_late_sections(m);
    read_bucket_thresholds(m);
    read_console_sets(m);
}
