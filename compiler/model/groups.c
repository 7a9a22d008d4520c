/* Groups, their levels and their auto-detect thresholds. */
#include "base/findings/edits.h"
#include "base/near.h"
#include "model/building.h"
#include "project/load.h"
#include "project/sections.h"

enum { STOCK_LEVEL_COUNT = 5, NOT_A_LEVEL = -1, CINE = -2 };

/* In the order in which the engine applies them. */
static const struct {
    const char *name;
    enum { ALWAYS, LIGHTING, LANDSCAPE } exists;
} STOCK_GROUPS[] = {
    {"ViewDistanceQuality", ALWAYS}, {"AntiAliasingQuality", ALWAYS},
    {"ShadowQuality", ALWAYS},       {"GlobalIlluminationQuality", LIGHTING},
    {"ReflectionQuality", LIGHTING}, {"PostProcessQuality", ALWAYS},
    {"TextureQuality", ALWAYS},      {"EffectsQuality", ALWAYS},
    {"FoliageQuality", ALWAYS},      {"ShadingQuality", ALWAYS},
    {"LandscapeQuality", LANDSCAPE},
};

/* The level sections of one name, before it is known to be a group's. */
typedef struct family {
    const char *name;
    place at;
    int32_t highest;
    const ini_section *highest_section;
    bool has_cine;
    VECTOR(ini_section *) sections;
} family;

typedef VECTOR(family *) family_list;

const setting_list *level_list(const group *the_group, int32_t level, int32_t level_count)
{
    level = cvc_value_clamp(level, 0, level_count - 1);
    return level == level_count - 1 ? the_group->top : the_group->numbered[level];
}

static int32_t level_number(const char *text)
{
    if (same_name(text, "Cine"))
        return CINE;
    return is_all_digits(text) && (text[0] != '0' || !text[1]) ? cvc_value_parse_int(cvc_slice_of(text)) : NOT_A_LEVEL;
}

group *find_group(const model *self, cvc_slice name)
{
    const cvar *known = find_cvar(self, arena_format(self->memory, "sg.%.*s", (int)name.length, name.start));
    return known ? known->group : NULL;
}

static cvar *built_in(model *self, const char *name)
{
    cvar *made = intern_cvar(self, cvc_slice_of(name));
    made->is_built_in = true;
    return made;
}

static group *add_group(model *self, const char *name, int32_t level_count, place at)
{
    group *the_group = NEW(self->memory, group);
    *the_group = (group){.name = name, .index = self->groups.count, .level_count = level_count, .at = at};
    const group_entry *entry = manifest_group(&self->project->manifest, name);
    if (entry && entry->level_names.count > 0 && self->project->dialect->groups_come_from_sections)
        the_group->naming = entry;
    the_group->cvar = built_in(self, arena_format(self->memory, "sg.%s", name));
    the_group->cvar->group = the_group;
    the_group->cvar->is_cheat = the_group->cvar->is_late = the_group->cvar->refuses_levels = false;
    PUSH(self->memory, self->groups, the_group);
    return the_group;
}

/* An engine's group has a fixed number of levels, which a cvar can change. */
static group *add_engine_group(model *self, const char *name, place at)
{
    group *the_group = add_group(self, name, STOCK_LEVEL_COUNT, at);
    the_group->count_cvar = built_in(self, arena_format(self->memory, "sg.%s.NumLevels", name));
    the_group->count_cvar->refuses_levels = true;
    return the_group;
}

static family_list gather_families(model *self)
{
    family_list families = {0};
    map by_name = {0};
    EACH(ini_section *, item, self->scalability->sections) {
        cvc_slice name;
        const char *level;
        if (!split_level_name((*item)->name, &name, &level) || level_number(level) == NOT_A_LEVEL ||
            cvc_text_equals(name, self->resolution->name))
            continue;
        map_slot *slot = map_insert(self->memory, &by_name, name);
        family *found = slot->pointer;
        if (!found) {
            found = slot->pointer = NEW(self->memory, family);
            *found = (family){.name = arena_copy(self->memory, name), .at = section_place(*item), .highest = -1};
            PUSH(self->memory, families, found);
        }
        found->has_cine |= level_number(level) == CINE;
        PUSH(self->memory, found->sections, *item);
        if (level_number(level) > found->highest) {
            found->highest = level_number(level);
            found->highest_section = *item;
        }
    }
    return families;
}

static void add_counted_group(model *self, const family *found)
{
    place at = found->highest_section ? section_place(found->highest_section) : found->at;
    for (int32_t level = 0; level <= found->highest || level == 0; level++) {
        if (level + found->has_cine >= CVB_MAX_LEVELS) {
            report(self->diags, CODE_LIMIT, at, "%s has more than the limit of %d levels", found->name, CVB_MAX_LEVELS);
            return;
        }
        if (!map_get(&self->scalability->by_name, arena_format(self->memory, "%s@%d", found->name, (int)level))) {
            with_cure(self->diags,
                      report(self->diags, CODE_LEVEL_GAP, at, "%s has this level, but no [%s@%d]", found->name,
                             found->name, (int)level),
                      "number the levels from 0 without gaps; a level may be empty");
            return;
        }
    }
    const char *name = found->name;
    for (size_t i = 0; i < COUNT_OF(STOCK_GROUPS); i++)
        name = same_name(name, STOCK_GROUPS[i].name) ? STOCK_GROUPS[i].name : name;
    add_group(self, name, found->highest + 1 + found->has_cine, found->at);
}

static void add_stock_groups(model *self)
{
    const bool exists[] = {[LIGHTING] = self->dialect->has_lighting_groups,
                           [LANDSCAPE] = self->dialect->has_landscape_group,
                           [ALWAYS] = true};
    for (size_t i = 0; i < COUNT_OF(STOCK_GROUPS); i++)
        if (exists[STOCK_GROUPS[i].exists])
            add_engine_group(self, STOCK_GROUPS[i].name, NOWHERE);
    EACH(const group_entry, entry, self->project->manifest.groups) {
        group *the_group = find_group(self, cvc_slice_of(entry->name));
        the_group = the_group ? the_group : add_engine_group(self, entry->name, entry->at);
        the_group->level_count = entry->level_count > 0 ? entry->level_count : the_group->level_count;
        if (entry->level_names.count + entry->former_names.count > 0)
            report(self->diags, CODE_IGNORED_OPTION, entry->at, "`names` and `was` are ignored: only native has them");
    }
    /* The stock [SystemSettings] sets this one to test that cheats are refused. */
    built_in(self, "con.DebugEarlyCheat")->is_cheat = true;
}

static const char *manifest_line(const model *self, const family *found)
{
    return arena_format(self->memory, "\n  %s: {levels: %d}", found->name,
                        (int)cvc_value_clamp(found->highest, 0, CVB_MAX_LEVELS - 2) + 2);
}

static answer_doubt report_unapplied_groups(model *self, place at, const name_list *names, const char *manifest_lines)
{
    answer_doubt raised = {.code = CODE_UNKNOWN_GROUP,
                           .at = at,
                           .message = arena_format(self->memory, "the stock %s engine never applies the sections of %s",
                                                   self->dialect->name, join_names(self->memory, names, 6))};
    with_cure(self->diags, report_doubt(self->diags, raised),
              "if your engine adds %s, say so in cvarc.yaml:\ngroups:%s",
              names->count == 1 ? "this group" : "these groups", manifest_lines);
    return raised;
}

static answer_doubt report_misspelt_group(model *self, const family *found, guess meant)
{
    answer_doubt raised = {.code = CODE_UNKNOWN_GROUP,
                           .at = found->at,
                           .message =
                               arena_format(self->memory, "there is no group '%s', so its sections are never applied%s",
                                            found->name, did_you_mean(self->memory, meant.name))};
    finding *misspelt = report_doubt(self->diags, raised);
    with_replacement(self->diags, misspelt, found->name, meant.is_sure ? meant.name : NULL);
    with_cure(self->diags, misspelt, "rename them, or if your engine adds this group, say so in cvarc.yaml:\ngroups:%s",
              manifest_line(self, found));
    return raised;
}

/* One with a dot, as nearly all of Unreal's have. */
static bool has_cvar_key(const model *self, const family *found)
{
    EACH(ini_section *const, section, found->sections) {
        const ini_section *merged = config_merge(self->scalability, *section);
        EACH(const ini_record *const, entry, merged->entries)
            if (strchr((*entry)->key, '.') || is_cvars_key((*entry)->key))
                return true;
    }
    return false;
}

static void note_games_own_group(model *self, const family *found)
{
    finding *note = report(self->diags, CODE_UNKNOWN_GROUP, found->at,
                           "the sections of %s are left to the game's code: it is no group of the stock %s engine, and "
                           "no key has a dot as a cvar's would",
                           found->name, self->dialect->name);
    with_cure(self->diags, as_meant(note), "if your engine adds this group, say so in cvarc.yaml:\ngroups:%s",
              manifest_line(self, found));
}

static void warn_of_unknown_groups(model *self, const family_list *families)
{
    family_list unapplied = {0};
    name_list names = {0};
    name_list known = {0};
    buffer lines = {.memory = self->memory};
    place at = NOWHERE;
    EACH(group *, the_group, self->groups)
        PUSH(self->memory, known, (*the_group)->name);
    EACH(family *const, item, *families) {
        const family *found = *item;
        if (find_group(self, cvc_slice_of(found->name)))
            continue;
        guess meant = guess_name(found->name, known.items, known.count, AMONG_USUAL);
        if (meant.name) {
            PUSH(self->memory, self->group_doubts, report_misspelt_group(self, found, meant));
            continue;
        }
        if (self->diags->is_checking && !has_cvar_key(self, found)) {
            note_games_own_group(self, found);
            continue;
        }
        at = is_in_project(at) || (at.file && !is_in_project(found->at)) ? at : found->at;
        PUSH(self->memory, unapplied, *item);
        PUSH(self->memory, names, found->name);
        buffer_add_text(&lines, manifest_line(self, found));
    }
    if (names.count > 0)
        PUSH(self->memory, self->group_doubts, report_unapplied_groups(self, at, &names, buffer_text(&lines)));
    begin_parts(self->diags);
    EACH(family *const, item, unapplied)
        report_unapplied_groups(self, (*item)->at, &(name_list){&(*item)->name, 1, 1}, manifest_line(self, *item));
    end_parts(self->diags);
}

/* An overlay adds members to these, and need not have all their levels. */
static void add_games_groups(model *self)
{
    EACH(group *const, item, self->game->groups)
        if (!(*item)->is_resolution)
            add_group(self, (*item)->name, (*item)->level_count, NOWHERE)->has_cine = has_cine_level(self->game, *item);
}

/* Names that no longer line up with the levels would change what players chose. */
static void check_group_entry(model *self, const group_entry *entry)
{
    const group *named = find_group(self, cvc_slice_of(entry->name));
    size_t name_count = entry->level_names.count;
    if (named && name_count > 0 && name_count != (size_t)named->level_count)
        with_cure(self->diags,
                  report(self->diags, CODE_BAD_YAML, entry->at, "`names` has %zu, but the levels of %s on %s number %d",
                         name_count, named->name, self->platform->name, (int)named->level_count),
                  "give each level one name, from the lowest");
    if (self->game)
        return;
    name_list known = {0};
    for (size_t i = 0; !named && i < self->groups.count; i++)
        PUSH(self->memory, known, self->groups.items[i]->name);
    if (entry->level_count > 0 || name_count + entry->former_names.count == 0)
        report(self->diags, CODE_IGNORED_OPTION, entry->at,
               "the count of %s is ignored: in native, the sections define the groups", entry->name);
    else if (!named)
        report(self->diags, CODE_IGNORED_OPTION, entry->at,
               "%s has no group '%s', so this entry counts only if an overlay brings it%s", self->platform->name,
               entry->name, did_you_mean(self->memory, nearest_name(entry->name, known.items, known.count)));
}

static void check_former_names(model *self)
{
    EACH(const successor, item, successors_of(self->project)->list) {
        const cvar *named = find_cvar(self, item->former);
        bool is_in_use = named && named->group;
        if (!item->is_redirect && (is_in_use || map_get(&self->project->schema.by_name, item->former)))
            with_cure(self->diags,
                      report(self->diags, CODE_BAD_YAML, item->at,
                             "'%s' is still in use, so it cannot be a former name of %s", item->former, item->present),
                      "remove it from `was`, or the player's choice for it would go to %s", item->present);
    }
}

void read_groups(model *self)
{
    self->resolution = add_group(self, "ResolutionQuality", 0, NOWHERE);
    self->resolution->is_resolution = true;
    self->resolution_target = built_in(self, "r.ScreenPercentage");
    PUSH(self->memory, self->resolution->members, self->resolution_target);
    self->uses_resolution = !self->dialect->groups_come_from_sections;

    family_list families = gather_families(self);
    if (!self->dialect->groups_come_from_sections) {
        add_stock_groups(self);
        warn_of_unknown_groups(self, &families);
        return;
    }
    if (self->game)
        add_games_groups(self);
    EACH(family *const, found, families)
        if (!find_group(self, cvc_slice_of((*found)->name)))
            add_counted_group(self, *found);
    EACH(const group_entry, entry, self->project->manifest.groups)
        check_group_entry(self, entry);
    check_former_names(self);
}

/* Where sections define the groups, any that is named like a level was meant as one. */
static void warn_of_unread_level(model *self, ini_section *section, const group *the_group)
{
    const char *home;
    if (classify_section(section->name, &home) != SECTION_LEVEL ||
        config_merge(self->scalability, section)->entries.count == 0)
        return;
    bool is_resolution = the_group && the_group->is_resolution;
    finding *found = report(
        self->diags, CODE_UNREAD_LEVEL, section_place(section), "[%s] is never read: %s", section->name,
        is_resolution ? "the resolution is a percentage, and has no levels" : "a level is a plain number, or Cine");
    with_cure(self->diags, found,
              is_resolution ? "give the percentages in PerfIndexValues_ResolutionQuality"
                            : "number the levels 0, 1, 2 and so on");
}

static void read_level(model *self, ini_section *section)
{
    cvc_slice name;
    const char *level_text;
    bool is_named_as_level = split_level_name(section->name, &name, &level_text);
    group *the_group = is_named_as_level ? find_group(self, name) : NULL;
    int32_t level = the_group && !the_group->is_resolution ? level_number(level_text) : NOT_A_LEVEL;
    if (level == NOT_A_LEVEL && is_named_as_level && self->dialect->groups_come_from_sections &&
        (the_group || level_number(level_text) == NOT_A_LEVEL))
        warn_of_unread_level(self, section, the_group);
    if (level == NOT_A_LEVEL || level >= CVB_MAX_LEVELS)
        return;
    setting_list *list = list_of_section(self, ROUTE_LEVEL, NULL, config_merge(self->scalability, section), false);
    list->group = the_group;
    the_group->has_cine |= level == CINE;
    the_group->at = the_group->at.file ? the_group->at : section_place(section);
    if (level == CINE || (self->dialect->groups_come_from_sections && level == the_group->level_count - 1))
        the_group->top = list;
    else
        the_group->numbered[level] = list;
    EACH(const setting, item, *list)
        if (item->cvar->group && self->dialect->groups_come_from_sections)
            with_cure(self->diags,
                      report(self->diags, CODE_LEVEL_SETS_GROUP, item->at, "a level of %s may not set %s",
                             the_group->name, item->cvar->name),
                      "set both groups from a profile or from the menu");
}

static void gather_members(model *self)
{
    const group **last_group = NEW_ARRAY(self->memory, const group *, self->cvars.count);
    EACH(group *, item, self->groups) {
        group *the_group = *item;
        for (size_t level = 0; level <= CVB_MAX_LEVELS; level++) {
            const setting_list *list = level < CVB_MAX_LEVELS ? the_group->numbered[level] : the_group->top;
            for (size_t i = 0; list && i < list->count; i++) {
                if (last_group[list->items[i].cvar->id] != the_group)
                    PUSH(self->memory, the_group->members, list->items[i].cvar);
                last_group[list->items[i].cvar->id] = the_group;
            }
        }
        EACH(cvar *, member, the_group->members)
            (*member)->listing_groups++;
    }
}

static void find_released_members(group *the_group, int32_t *levels_listing)
{
    EACH(cvar *, member, the_group->members)
        levels_listing[(*member)->id] = 0;
    for (int32_t level = 0; level < the_group->level_count; level++) {
        const setting_list *list = level_list(the_group, level, the_group->level_count);
        for (size_t i = 0; list && i < list->count; i++)
            levels_listing[list->items[i].cvar->id] += levels_listing[list->items[i].cvar->id] == level;
    }
    EACH(cvar *, member, the_group->members) {
        bool is_released = the_group->is_resolution || levels_listing[(*member)->id] < the_group->level_count;
        (*member)->can_be_released |= is_released;
        the_group->releases_members |= is_released;
    }
}

typedef enum visit_state { UNVISITED, ON_PATH, FINISHED } visit_state;

static void find_level_cycle(model *self, const setting_list *list, map *states, int depth)
{
    map_insert(self->memory, states, cvc_slice_of(list->name))->number = ON_PATH;
    EACH(const setting, item, *list) {
        const group *other = item->cvar->group;
        const setting_list *next =
            other && !other->is_resolution ? level_list(other, item->value->number.as_int, other->level_count) : NULL;
        const map_slot *state = next ? map_find(states, cvc_slice_of(next->name)) : NULL;
        if (state && state->number == ON_PATH)
            report(self->diags, CODE_CYCLE, item->at,
                   "this applies [%s], which leads back here, so the engine would never finish", next->name);
        else if (next && !state && depth < CVB_MAX_LEVELS)
            find_level_cycle(self, next, states, depth + 1);
    }
    map_insert(self->memory, states, cvc_slice_of(list->name))->number = FINISHED;
}

/* Returns whether the text is sound. If not, the group gets the usual thresholds. */
static bool read_thresholds(model *self, const char *text, thresholds *out)
{
    static const char *const scores[CVB_SCORE_COUNT] = {"Min", "CPU", "GPU"};
    cvc_slice rest = cvc_slice_of(text);
    cvc_slice word;
    cvc_text_next_word(&rest, &word);
    while (out->score < CVB_SCORE_COUNT && !cvc_text_equals(word, scores[out->score]))
        out->score++;
    while (out->score < CVB_SCORE_COUNT && out->steps.count < CVB_MAX_LEVELS && cvc_text_next_word(&rest, &word))
        PUSH(self->memory, out->steps, cvc_value_parse_float(word));
    if (out->steps.count > 0)
        return true;
    out->score = CVB_SCORE_MIN;
    read_thresholds(self, "Min 20 50 70", out);
    return false;
}

static void read_scalability_settings(model *self)
{
    const ini_section *settings = config_section(self->scalability, "ScalabilitySettings");
    EACH(group *, the_group, self->groups) {
        const ini_record *found =
            section_last(settings, arena_format(self->memory, "PerfIndexThresholds_%s", (*the_group)->name));
        bool is_sound = read_thresholds(self, found ? found->value : "", &(*the_group)->thresholds);
        if (!is_sound && found && *found->value)
            with_cure(self->diags,
                      report(self->diags, CODE_IGNORED_LINE, found->at,
                             "thresholds are the word CPU, GPU or Min and then numbers, so auto-detect ignores these"),
                      "write %s=\"Min 20 50 70\", with your own score and numbers", found->key);
    }
    const ini_record *percentages = section_last(settings, "PerfIndexValues_ResolutionQuality");
    for (cvc_slice rest = cvc_slice_of(percentages ? percentages->value : ""), word; cvc_text_next_word(&rest, &word);)
        PUSH(self->memory, self->percentages, cvc_value_parse_float(word));
    self->uses_resolution |= self->percentages.count > 0;
}

void read_levels(model *self)
{
    EACH(ini_section *, section, self->scalability->sections)
        read_level(self, *section);
    gather_members(self);
    read_scalability_settings(self);
    int32_t *levels_listing = NEW_ARRAY(self->memory, int32_t, self->cvars.count);
    for (size_t i = 0; self->dialect->groups_come_from_sections && i < self->groups.count; i++)
        find_released_members(self->groups.items[i], levels_listing);

    map states = {0};
    for (size_t i = 0; !self->dialect->groups_come_from_sections && i < self->lists.count; i++) {
        const setting_list *list = self->lists.items[i];
        bool is_read = false;
        for (int32_t level = 0; list->has_sg_names && level < list->group->level_count; level++)
            is_read |= level_list(list->group, level, list->group->level_count) == list;
        if (is_read && !map_find(&states, cvc_slice_of(list->name)))
            find_level_cycle(self, list, &states, 0);
    }
}
