/* The sections and switches that boot applies around the groups and the profile. */
#include "base/caps.h"
#include "model/building.h"
#include "project/sections.h"

#define PROFILE_LEVELS_SWITCH "dp.AllowScalabilityGroupsToChangeAtRuntime"

static void stage_list(model *self, stage *into, const setting_list *list, cvc_set_by set_by, step when)
{
    PUSH(self->memory, *into, (staged_list){list, set_by, when});
}

static void stage_section(model *self, stage *into, config *from, const char *name, cvc_set_by set_by, step when)
{
    setting_list *list = list_of_section(self, ROUTE_SECTION, name, config_section(from, name), false);
    list->is_startup = when == STEP_STARTUP;
    list->has_level_tag = set_by == CVC_BY_SCALABILITY;
    stage_list(self, into, list, set_by, when);
}

/* A section runs after the one that it is based on. */
static void stage_system_settings(model *self, const char *name)
{
    const ini_section *chain[MAX_INHERITANCE + 1];
    size_t depth = 0;
    for (const ini_section *section = config_section(self->engine, name); section;) {
        chain[depth++] = section;
        const ini_record *base = section_last(section, "BasedOn");
        section = base ? config_section(self->engine, base->value) : NULL;
        for (size_t i = 0; section && i < depth; i++) {
            if (chain[i] == section) {
                report(self->diags, CODE_CYCLE, base->at, "[%s] is based on itself", section->name);
                section = NULL;
            }
        }
        if (section && depth > MAX_INHERITANCE) {
            report(self->diags, CODE_LIMIT, base->at, "[%s] inherits through more than the limit of %d levels", name,
                   MAX_INHERITANCE);
            section = NULL;
        }
    }
    while (depth > 0)
        stage_list(self, &self->early, list_of_section(self, ROUTE_SECTION, NULL, chain[--depth], true),
                   CVC_BY_SYSTEM_SETTINGS_INI, STEP_SYSTEM_SETTINGS);
}

static void stage_early_sections(model *self)
{
    project *opened = self->project;
    bool is_editor = opened->build == BUILD_EDITOR;
    const char *chosen = launch_value(opened, "SystemSettings=");
    const char *name = "SystemSettings";
    if (chosen)
        name = has_prefix(chosen, name) ? chosen : arena_format(self->memory, "%s%s", name, chosen);
    stage_system_settings(self, name);
    if (!is_editor_session(opened) || chosen) {
        /* The second run changes nothing, unless a group's level or a late cvar makes the order matter. */
        for (size_t i = 0, count = self->early.count; i < count; i++)
            stage_list(self, &self->early, self->early.items[i].list, CVC_BY_SYSTEM_SETTINGS_INI, STEP_SYSTEM_SETTINGS);
    } else {
        stage_system_settings(self, "SystemSettingsEditor");
    }

    for (size_t i = 0; i < PROJECT_SETTING_SECTION_COUNT; i++)
        stage_section(self, &self->early, self->engine, PROJECT_SETTING_SECTIONS[i], CVC_BY_PROJECT_SETTING,
                      STEP_PROJECT_SETTINGS);
    if (is_editor)
        stage_section(self, &self->early, self->engine, COOKER_SETTINGS, CVC_BY_PROJECT_SETTING, STEP_PROJECT_SETTINGS);
    EACH(const section_entry, entry, opened->manifest.sections)
        stage_section(self, &self->early, load_config(opened, self->platform, entry->type), entry->name, entry->set_by,
                      STEP_PROJECT_SETTINGS);
}

static void add_assignment(model *self, setting_list *list, cvc_slice item, place at)
{
    cvc_slice text = item;
    cvc_slice name;
    if (cvc_text_cut(&text, '=', &name) && name.length > 0)
        add_setting(self, list, name, text, NULL, at);
    else if (item.length > 0)
        report(self->diags, CODE_IGNORED_OPTION, at, "'%.*s' is ignored: it is not of the form name=value",
               (int)item.length, item.start);
}

/* `names` are synonyms, in the order in which they are read. */
static const setting_list *read_launch_cvars(model *self, const char *const *names, size_t count, bool exists)
{
    setting_list *list = new_list(self, ROUTE_LAUNCH, arena_format(self->memory, "-%s", names[0]));
    place at = option_place(self->memory, list->name);
    size_t seen = 0;
    for (size_t i = 0; i < count; i++) {
        for (cvc_slice rest = self->project->launch, items, item; cvc_text_next_switch(&rest, names[i], &items);
             seen++) {
            if (self->project->build == BUILD_SHIPPING || !exists)
                report(self->diags, CODE_IGNORED_OPTION, NOWHERE, "%s ignores -%s",
                       exists ? "a shipping build" : self->dialect->name, names[i]);
            else if (seen > 0 && !self->dialect->launch_switches_repeat)
                report(self->diags, CODE_IGNORED_OPTION, NOWHERE, "%s reads only the first -%s", self->dialect->name,
                       names[0]);
            else
                for (; items.length > 0; add_assignment(self, list, item, at))
                    cvc_text_cut(&items, ',', &item);
        }
    }
    return list;
}

static void stage_profile_surroundings(model *self)
{
    static const char *const plain[] = {"dpcvars=", "dpcvar="};
    static const char *const forced[] = {"forcedpcvars="};
    const setting_list *launched = read_launch_cvars(self, plain, COUNT_OF(plain), true);
    bool come_first = self->dialect->launch_cvars_precede_profile;
    self->launch_names = come_first ? launched : NULL;
    stage_list(self, come_first ? &self->before_profile : &self->after_profile, launched, CVC_BY_DEVICE_PROFILE,
               STEP_PROFILE);
    stage_list(self, &self->after_profile,
               read_launch_cvars(self, forced, COUNT_OF(forced), self->dialect->has_forced_launch_cvars),
               CVC_BY_COMMANDLINE, STEP_PROFILE);

    const ini_record *early = section_last(config_section(self->engine, "ConsoleVariables"), PROFILE_LEVELS_SWITCH);
    setting_list *list = new_list(self, ROUTE_SECTION, "ConsoleVariables");
    if (early)
        add_setting(self, list, cvc_slice_of(early->key), cvc_slice_of(early->value), early, early->at);
    stage_list(self, &self->before_profile, list, CVC_BY_SYSTEM_SETTINGS_INI, STEP_PROFILE);
    self->profile_levels_switch = intern_cvar(self, cvc_slice_of(PROFILE_LEVELS_SWITCH));
    self->profile_levels_switch->is_built_in = true;
}

static bool is_players_line(const model *self, const ini_record *record)
{
    return record->at.file && is_read_by_runtime(self->project, record->at.file->path);
}

/* The runtime ignores a saved value that the cvar cannot read or does not allow, and so leaves the cvar alone. */
static bool takes_saved_value(model *self, const cvar *target, const ini_record *record)
{
    cvc_slice text = cvc_slice_of(record->value);
    cvc_type type = target->schema ? target->schema->type : CVC_TYPE_UNKNOWN;
    bool is_number = target->group || (type != CVC_TYPE_UNKNOWN && type != CVC_TYPE_STRING);
    bool is_unreadable = is_number && !cvc_value_fits(text, CVC_TYPE_FLOAT) && level_named(target, text) < 0;
    if (!is_unreadable && (!target->schema || allows_value(target->schema, text)))
        return true;
    with_cure(self->diags,
              report(self->diags, is_unreadable ? CODE_WRONG_TYPE : CODE_OUT_OF_RANGE, record->at,
                     "'%s' is no value of %s, so this line is ignored", clipped(self->memory, record->value, 100),
                     target->name),
              "correct the value, or remove the line");
    return false;
}

static bool has_players_line(const model *self, config *saved, const char *key)
{
    const ini_record *lines[] = {section_last(config_section(saved, "ScalabilityGroups"), key),
                                 section_last(config_section(saved, "CVars"), key)};
    return (lines[0] && is_players_line(self, lines[0])) || (lines[1] && is_players_line(self, lines[1]));
}

/* A former name stands for the present one, unless the file has that too. */
static void add_players_setting(model *self, config *saved, const ini_record *record, setting_list *levels,
                                setting_list *others)
{
    const successor *renamed = find_successor(self->project, record->key);
    if (renamed && has_players_line(self, saved, renamed->present))
        return;
    const cvar *target = intern_cvar(self, cvc_slice_of(renamed ? renamed->present : record->key));
    if (takes_saved_value(self, target, record))
        add_setting(self, target->group ? levels : others, cvc_slice_of(target->name), cvc_slice_of(record->value),
                    record, record->at);
}

/* The runtime takes any cvar from either section of the player's file, and applies the levels in the groups' order. */
static void read_game_settings(model *self, config *saved, setting_list *levels)
{
    setting_list *shipped = new_list(self, ROUTE_SECTION, "CVars");
    setting_list *players = new_list(self, ROUTE_SECTION, "CVars");
    shipped->section = players->section = config_section(saved, "CVars");
    players->is_players = true;
    const ini_section *const sections[] = {levels->section, shipped->section};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        bool is_group_section = i == 0;
        for (size_t entry = 0; sections[i] && entry < sections[i]->entries.count; entry++) {
            const ini_record *record = sections[i]->entries.items[entry];
            if (*record->key && is_players_line(self, record))
                add_players_setting(self, saved, record, levels, players);
            else if (*record->key && !is_group_section)
                add_setting(self, shipped, cvc_slice_of(record->key), cvc_slice_of(record->value), record, record->at);
        }
    }
    stage_list(self, &self->late, shipped, CVC_BY_GAME_SETTING, STEP_SAVED_SETTINGS);
    stage_list(self, &self->late, players, CVC_BY_GAME_SETTING, STEP_SAVED_SETTINGS);
}

static void read_saved_settings(model *self)
{
    project *opened = self->project;
    config *saved =
        load_config(opened, self->platform, is_editor_session(opened) ? "EditorSettings" : "GameUserSettings");
    setting_list *levels = new_list(self, ROUTE_SAVED_LEVEL, "ScalabilityGroups");
    levels->section = config_section(saved, "ScalabilityGroups");
    for (size_t i = 0; levels->section && i < levels->section->entries.count; i++) {
        const ini_record *record = levels->section->entries.items[i];
        const cvar *named = find_cvar(self, record->key);
        bool reads_as_zero = !self->dialect->reads_as_meant && cvc_value_of_word(cvc_slice_of(record->value));
        if (named && named->group && !is_players_line(self, record))
            add_setting(self, levels, cvc_slice_of(record->key), cvc_slice_of(reads_as_zero ? "0" : record->value),
                        record, record->at);
    }
    self->saved_levels = levels;
    if (self->dialect->saved_levels_are_game_settings)
        read_game_settings(self, saved, levels);
}

static void stage_late_sections(model *self)
{
    project *opened = self->project;
    if (opened->build != BUILD_SHIPPING)
        self->startup_files = load_startup_files(opened);
    EACH(config *, file, self->startup_files) {
        stage_section(self, &self->late, *file, "Startup", CVC_BY_CONSOLE_VARIABLES_INI, STEP_STARTUP);
        if (self->dialect->has_platform_startup)
            stage_section(self, &self->late, *file, arena_format(self->memory, "Startup_%s", self->platform->name),
                          CVC_BY_CONSOLE_VARIABLES_INI, STEP_STARTUP);
    }
    stage_section(self, &self->late, self->engine, "ConsoleVariables", CVC_BY_SYSTEM_SETTINGS_INI,
                  STEP_CONSOLE_VARIABLES);
    if (opened->build == BUILD_EDITOR)
        stage_section(self, &self->late, load_config(opened, self->platform, "Editor"), "ConsoleVariables",
                      CVC_BY_SYSTEM_SETTINGS_INI, STEP_CONSOLE_VARIABLES);
}

static void read_bucket_thresholds(model *self)
{
    const ini_section *section = config_section(self->engine, "PlatformMemoryBuckets");
    for (size_t bucket = 0; bucket < COUNT_OF(self->bucket_min_gb); bucket++) {
        const ini_record *found = section_last(
            section, arena_format(self->memory, "%sMemoryBucket_MinGB", cvc_bucket_name((cvc_bucket)bucket)));
        self->bucket_min_gb[bucket] =
            found ? (uint32_t)cvc_value_clamp(cvc_value_parse_int(cvc_slice_of(found->value)), 0, INT32_MAX) : 0;
    }
}

static void read_console_sets(model *self)
{
    setting_list *console = new_list(self, ROUTE_CONSOLE, "--set");
    place at = option_place(self->memory, "--set");
    EACH(const char *const, item, self->project->setup.sets) {
        cvc_slice text = cvc_slice_of(*item);
        cvc_slice name;
        cvc_text_cut(&text, '=', &name);
        const cvar *target = intern_cvar(self, name);
        schema_entry declared = target->schema ? *target->schema : (schema_entry){0};
        if (target->group)
            declared = (schema_entry){.name = target->name,
                                      .type = !target->group->is_resolution ? CVC_TYPE_INT : CVC_TYPE_FLOAT};
        if (level_named(target, text) >= 0 ||
            console_accepts(self->diags, &declared, text.start, self->dialect->reads_as_meant))
            add_assignment(self, console, cvc_slice_of(*item), at);
    }
    self->console = console;
}

void read_boot_sections(model *self)
{
    stage_early_sections(self);
    stage_profile_surroundings(self);
    read_saved_settings(self);
    stage_late_sections(self);
    read_bucket_thresholds(self);
    read_console_sets(self);
}
