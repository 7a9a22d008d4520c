/* Boot is never repeated, so a file that arrives later sets cvars only in a few ways, which differ by version. This
 * turns each file into those actions, and warns of the sections that lead to none. */
#include "model/live_changes.h"

#include "model/building.h"
#include "project/layers/live_layers.h"
#include "project/sections.h"

#define CVARS_SECTION "ConsoleVariables"

typedef struct layer_reading {
    model *model;
    const live_layer_list *layers;
    config *scalability; /* With every layer. */

    /* Of the layer in hand. */
    const live_layer *layer;
    config *own;
    bool is_dynamic;
    const char *occasion; /* "the hotfix" */
} layer_reading;

static void note_idle_line(model *self, place at, const char *reason)
{
    const uint64_t key[] = {(uintptr_t)at.file, at.line};
    map_insert_copy(self->memory, &self->live->idle_reasons, BYTES_OF(key))->pointer = copy_text(self->memory, reason);
}

const char *why_live_line_is_idle(const model *self, place at)
{
    const uint64_t key[] = {(uintptr_t)at.file, at.line};
    const map_slot *slot = self->live ? map_find(&self->live->idle_reasons, BYTES_OF(key)) : NULL;
    return slot ? slot->pointer : NULL;
}

bool is_live_file(const model *self, const source *file)
{
    for (size_t i = 0; self->live && i < self->live->files.count; i++)
        EACH(const ini_file *const, part, self->live->files.items[i]->files)
            if ((*part)->source == file)
                return true;
    return false;
}

static void warn_of_idle_section(const layer_reading *reading, const ini_section *section, const char *reason,
                                 const char *cure)
{
    model *self = reading->model;
    EACH(const ini_record, record, section->records)
        note_idle_line(self, record->at, reason);
    with_cure(self->diags,
              report(self->diags, CODE_IDLE_AFTER_BOOT, section->records.items[0].at, "[%s] of %s changes no cvar: %s",
                     section->name, reading->occasion, reason),
              "%s", cure);
}

static live_action *add_action(const layer_reading *reading, live_action_kind kind, setting_list *list,
                               cvc_set_by set_by)
{
    model *self = reading->model;
    list->occasion = reading->occasion;
    PUSH(self->memory, self->live->actions, (live_action){.kind = kind, .staged = {list, set_by, STEP_AFTER_BOOT}});
    return &LAST(self->live->actions);
}

static setting_list *list_of(const layer_reading *reading, const ini_section *section)
{
    return list_of_section(reading->model, ROUTE_SECTION, CVARS_SECTION, section, false);
}

/* ---- Sections of cvars ---- */

/* The group's cvar is left alone, and its level's members get the layer's own tag. */
static void add_level_with_tag(const layer_reading *reading, const setting *selector, cvc_set_by set_by)
{
    model *self = reading->model;
    const char *name = arena_format(self->memory, "%s@%s", selector->cvar->group->name, selector->record->value);
    const ini_section *level = config_section(reading->scalability, name);
    if (level) {
        add_action(reading, LIVE_SETS, list_of(reading, level), set_by);
        note_idle_line(self, selector->at,
                       arena_format(self->memory, "this applies [%s], and leaves the group's cvar alone", name));
        return;
    }
    const char *reason = arena_format(self->memory, "it leaves the group's cvar alone, and there is no [%s]", name);
    note_idle_line(self, selector->at, reason);
    with_cure(self->diags,
              report(self->diags, CODE_IDLE_AFTER_BOOT, selector->at, "this line does nothing: %s", reason),
              "name a level as its section does, or set the members themselves");
}

static void add_own_entries(const layer_reading *reading, const ini_section *section, cvc_set_by set_by)
{
    model *self = reading->model;
    setting_list *list = list_of(reading, section);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].cvar->group && self->dialect->layers_are_dynamic)
            add_level_with_tag(reading, &list->items[i], set_by);
        else
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
    add_action(reading, LIVE_SETS, list, set_by);
}

/* Engines without dynamic layers apply the whole merged section again, shipped entries included. */
static void add_merged_section(const layer_reading *reading)
{
    model *self = reading->model;
    size_t count = (size_t)(reading->layer - reading->layers->items) + 1;
    config *engine = config_after_boot(self->project, self->platform, "Engine", reading->layers->items, count);
    bool has_own_tag = self->dialect->hotfix_has_own_tag;
    EACH(const staged_list, staged, self->late)
        if (staged->step == STEP_STARTUP && !has_own_tag)
            PUSH(self->memory, self->live->actions, (live_action){.kind = LIVE_SETS, .staged = *staged});
    add_action(reading, LIVE_SETS, list_of(reading, config_section(engine, CVARS_SECTION)),
               has_own_tag ? CVC_BY_HOTFIX : CVC_BY_SYSTEM_SETTINGS_INI);
}

static const char *low_priority_section(const layer_reading *reading)
{
    bool is_renamed = reading->layer->feature && reading->model->dialect->has_plugin_cvars_sections;
    return is_renamed ? "PluginCVars_LowPriority" : CVARS_SECTION;
}

static const char *high_priority_section(const layer_reading *reading)
{
    bool is_renamed = reading->model->dialect->has_plugin_cvars_sections;
    return is_renamed ? "PluginCVars_HighPriority" : CVARS_SECTION "_HighPriority";
}

/* The tag with which the layer applies a section of cvars. Constructor if it does not apply it. */
static cvc_set_by tag_of_section(const layer_reading *reading, const char *name)
{
    bool is_plain = same_name(name, low_priority_section(reading));
    if (!reading->layer->feature) {
        bool is_applied = is_plain && (reading->is_dynamic || same_name(reading->own->type, "Engine"));
        return is_applied ? CVC_BY_HOTFIX : CVC_BY_CONSTRUCTOR;
    }
    if (reading->is_dynamic && same_name(name, high_priority_section(reading)))
        return CVC_BY_PLUGIN_HIGH_PRIORITY;
    return reading->is_dynamic && is_plain ? CVC_BY_PLUGIN_LOW_PRIORITY : CVC_BY_CONSTRUCTOR;
}

static void warn_of_unapplied_cvars(const layer_reading *reading, const ini_section *section)
{
    const model *self = reading->model;
    bool wants_high_priority = reading->layer->feature && has_suffix(section->name, "_HighPriority");
    const char *applied = wants_high_priority ? high_priority_section(reading) : low_priority_section(reading);
    if (reading->layer->feature && !reading->is_dynamic)
        warn_of_idle_section(reading, section, "without dynamic layers, a game feature's files are only merged",
                             "set the cvars from the feature's code");
    else if (same_name(section->name, applied))
        warn_of_idle_section(
            reading, section,
            arena_format(self->memory, "%s applies it only from a hotfix of the Engine ini", self->dialect->name),
            "move it to DefaultEngine.ini");
    else
        warn_of_idle_section(reading, section, "this section is not applied after boot",
                             arena_format(self->memory, "set the cvars in [%s]%s", applied,
                                          reading->is_dynamic ? "" : " of the hotfix's DefaultEngine.ini"));
}

static bool is_removal(const ini_record *record)
{
    return strchr("-!^", record->op) != NULL;
}

/* The section as a layer walks it: every line is a set, whatever its operator. */
static const ini_section *without_operators(model *self, const ini_section *section)
{
    ini_section *walked = NEW(self->memory, ini_section);
    *walked =
        (ini_section){.name = section->name, .parts = section->parts, .is_merged = true, .records = section->records};
    EACH(const ini_record, record, section->records) {
        if (record->fate != FATE_REPLACED)
            PUSH(self->memory, walked->entries, record);
        if (is_removal(record))
            with_cure(self->diags,
                      report(self->diags, CODE_IDLE_AFTER_BOOT, record->at,
                             "this removal undoes nothing: %s takes no notice of the '%c' here, and sets %s to '%s'",
                             self->dialect->name, record->op, record->key, record->value),
                      "delete the line, or set %s to the value that it should have", record->key);
    }
    return walked;
}

static void warn_of_removals(model *self, const ini_section *section)
{
    static const char reason[] = "the cvar keeps the value that boot gave it";
    EACH(const ini_record, record, section->records) {
        if (!is_removal(record) || section_last(section, record->key))
            continue;
        note_idle_line(self, record->at, reason);
        with_cure(self->diags,
                  report(self->diags, CODE_IDLE_AFTER_BOOT, record->at, "this removal undoes nothing: %s", reason),
                  "set %s to the value that it should have", record->key);
    }
}

static void read_cvars_section(const layer_reading *reading, const ini_section *section)
{
    cvc_set_by set_by = tag_of_section(reading, section->name);
    if (set_by == CVC_BY_CONSTRUCTOR) {
        warn_of_unapplied_cvars(reading, section);
        return;
    }
    if (reading->is_dynamic && reading->model->dialect->layers_ignore_operators)
        section = without_operators(reading->model, section);
    else
        warn_of_removals(reading->model, section);
    if (reading->is_dynamic)
        add_own_entries(reading, section, set_by);
    else
        add_merged_section(reading);
}

/* ---- Levels and profiles ---- */

static void read_level_section(const layer_reading *reading, const ini_section *section)
{
    model *self = reading->model;
    cvc_slice name;
    const char *level;
    split_level_name(section->name, &name, &level);
    const group *the_group = find_group(self, name);
    if (!the_group || the_group->is_resolution) {
        warn_of_idle_section(reading, section, "there is no group with such levels", "correct the group's name");
    } else if (reading->is_dynamic && self->dialect->layers_are_dynamic && is_all_digits(level)) {
        setting_list *list = list_of(reading, section);
        list->has_level_tag = true;
        live_action *action = add_action(reading, LIVE_LEVEL, list, CVC_BY_SCALABILITY);
        action->group = the_group;
        action->name = level;
    } else {
        warn_of_idle_section(reading, section, "it waits until the group's level is next set",
                             "to change the cvars at once, and at every level, set them in [" CVARS_SECTION "]");
    }
}

static name_list profiles_in(const layer_reading *reading)
{
    arena *memory = reading->model->memory;
    name_list names = {0};
    EACH(ini_section *const, section, reading->own->sections)
        if (has_suffix((*section)->name, PROFILE_SUFFIX) && same_name(reading->own->type, "DeviceProfiles"))
            PUSH(memory, names, without_suffix(memory, (*section)->name, PROFILE_SUFFIX));
    return names;
}

static bool holds_cvars(const char *name, section_kind kind)
{
    return kind == SECTION_CVARS || has_prefix(name, CVARS_SECTION "_") || has_prefix(name, "PluginCVars_");
}

static void read_section(const layer_reading *reading, const ini_section *section, bool names_profiles)
{
    const model *self = reading->model;
    const char *home;
    section_kind kind = classify_section(section->name, &home);
    if (kind == SECTION_OTHER && type_that_boot_reads(self->project, section->name))
        kind = SECTION_CVARS; /* One of the manifest's. */
    if (holds_cvars(section->name, kind))
        read_cvars_section(reading, section);
    else if (kind != SECTION_OTHER && !same_name(home, reading->own->type))
        warn_of_idle_section(reading, section, arena_format(self->memory, "it is read only from the %s ini", home),
                             arena_format(self->memory, "move it to the file whose name ends in %s.ini", home));
    else if (kind == SECTION_LEVEL)
        read_level_section(reading, section);
    else if (kind == SECTION_PROFILE && !reading->is_dynamic)
        warn_of_idle_section(reading, section, "the profile is applied again only if the game's code asks for that",
                             "if it does, waive this; otherwise the change needs a new build");
    else if (kind == SECTION_PROFILE && !names_profiles)
        warn_of_idle_section(reading, section, "a fragment does not make the game apply its profile again",
                             "add a section of the profile that includes it");
    else if (kind == SECTION_RULES || (kind == SECTION_DATA && !same_name(home, "Scalability")))
        warn_of_idle_section(reading, section, "the device's profile and bucket were chosen at boot",
                             "this change needs a new build");
}

static void read_layer(layer_reading *reading, const live_layer *layer)
{
    model *self = reading->model;
    reading->layer = layer;
    reading->own = load_layers(self->project, layer->file.type, &layer->file, 1);
    reading->is_dynamic = is_dynamic_layer(self->project, self->platform, layer);
    reading->occasion = "the hotfix";
    if (layer->feature)
        reading->occasion = arena_format(self->memory, "the game feature %s", layer->feature);
    PUSH(self->memory, self->live->files, reading->own);

    name_list profiles = profiles_in(reading);
    if (reading->is_dynamic && profiles.count > 0)
        PUSH(self->memory, self->live->actions, (live_action){.kind = LIVE_PROFILE, .profiles = profiles});
    EACH(ini_section *, item, reading->own->sections) {
        const ini_section *section = config_merge(reading->own, *item);
        if (section->records.count > 0)
            read_section(reading, section, profiles.count > 0);
    }
}

/* ---- The groups and profiles that a later set meets ---- */

static void replace_level(const layer_reading *reading, const group *the_group, const setting_list **level,
                          const char *name)
{
    model *self = reading->model;
    const ini_section *section = config_section(reading->scalability, name);
    if (!section || (*level && (*level)->section->parts.count == section->parts.count))
        return;
    setting_list *list = list_of_section(self, ROUTE_LEVEL, NULL, section, false);
    list->group = the_group;
    *level = list;
    self->lists.count--; /* Checks of levels would take it for a rival of the shipped one. */
}

static void copy_groups(const layer_reading *reading)
{
    model *self = reading->model;
    self->live->groups = NEW_ARRAY(self->memory, group, self->groups.count);
    EACH(group *const, shipped, self->groups) {
        group *copy = &self->live->groups[(*shipped)->index];
        *copy = **shipped;
        if (reading->scalability == self->scalability || copy->is_resolution)
            continue;
        for (int level = 0; level < CVB_MAX_LEVELS; level++)
            replace_level(reading, *shipped, &copy->numbered[level],
                          arena_format(self->memory, "%s@%d", copy->name, level));
        replace_level(reading, *shipped, &copy->top,
                      copy->top ? copy->top->name : arena_format(self->memory, "%s@Cine", copy->name));
    }
}

static void note_removal(model *self, const ini_section *section, const ini_record *record)
{
    if (record->fate == FATE_REMOVED && is_live_file(self, record->by->at.file))
        note_idle_line(self, record->at,
                       arena_format(self->memory, "removed by %s", place_text(self->memory, record->by->at)));
    if (record->fate == FATE_MISSED && is_live_file(self, record->at.file))
        with_cure(self->diags,
                  report(self->diags, CODE_IDLE_AFTER_BOOT, record->at,
                         "this removal does nothing: no entry of [%s] is the same letter for letter", section->name),
                  "copy the entry from `cvarc ini --type DeviceProfiles`");
}

static void note_removals(model *self, config *merged)
{
    EACH(ini_section *, item, merged->sections)
        if (is_live_file(self, LAST((*item)->parts).file->source))
            EACH(const ini_record, record, config_merge(merged, *item)->records)
                note_removal(self, *item, record);
}

/* They are read by a scratch copy of the model, which hands back only the cvars that it met. */
static void copy_profiles(model *self, const live_layer_list *layers)
{
    config *merged = config_after_boot(self->project, self->platform, "DeviceProfiles", layers->items, layers->count);
    if (merged == self->device_profiles)
        return;
    note_removals(self, merged);
    model *later = NEW(self->memory, model);
    *later = *self;
    later->device_profiles = merged;
    later->profiles_by_name = later->fragments_by_name = (map){0};
    memset(&later->profiles, 0, sizeof later->profiles);
    memset(&later->lists, 0, sizeof later->lists);
    read_profiles(later);
    EACH(profile *const, shipped, self->profiles)
        if ((*shipped)->is_prepared || !(*shipped)->section)
            prepare_profile(later, add_profile(later, (*shipped)->name));
    self->cvars = later->cvars;
    self->cvars_by_name = later->cvars_by_name;
    self->values = later->values;
    self->setting_count = later->setting_count;
    self->live->profiles_by_name = later->profiles_by_name;
}

void read_live_changes(model *self)
{
    live_layer_list layers = list_live_layers(self->project, self->platform);
    if (layers.count == 0)
        return;
    self->live = NEW(self->memory, live_changes);
    self->live->idle_reasons.exact = true;
    layer_reading reading = {
        .model = self,
        .layers = &layers,
        .scalability = config_after_boot(self->project, self->platform, "Scalability", layers.items, layers.count)};
    EACH(const live_layer, layer, layers)
        read_layer(&reading, layer);
    copy_groups(&reading);
    copy_profiles(self, &layers);
}
