/* Groups, their levels and their auto-detect thresholds. */
#include "model/building.h"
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
} family;

typedef VECTOR(family *) family_list;

const setting_list *level_list(const group *g, int32_t level, int32_t level_count)
{
    level = cvc_value_clamp(level, 0, level_count - 1);
    return level == level_count - 1 ? g->top : g->numbered[level];
}

static int32_t level_number(const char *text)
{
    if (same_name(text, "Cine"))
        return CINE;
    return is_all_digits(text) && (text[0] != '0' || !text[1]) ? cvc_value_parse_int(cvc_slice_of(text)) : NOT_A_LEVEL;
}

group *find_group(const model *m, cvc_slice name)
{
    const cvar *known = find_cvar(m, arena_format(m->memory, "sg.%.*s", (int)name.length, name.start));
    return known ? known->group : NULL;
}

static cvar *built_in(model *m, const char *name)
{
    cvar *made = intern_cvar(m, cvc_slice_of(name));
    made->is_built_in = true;
    return made;
}

static group *add_group(model *m, const char *name, int32_t level_count, place at)
{
    group *g = NEW(m->memory, group);
    *g = (group){.name = name, .index = m->groups.count, .level_count = level_count, .at = at};
    g->cvar = built_in(m, arena_format(m->memory, "sg.%s", name));
    g->cvar->group = g;
    g->cvar->is_cheat = g->cvar->is_late = g->cvar->refuses_levels = false;
    PUSH(m->memory, m->groups, g);
    return g;
}

/* An engine's group has a fixed number of levels, which a cvar can change. */
static group *add_engine_group(model *m, const char *name, place at)
{
    group *g = add_group(m, name, STOCK_LEVEL_COUNT, at);
    g->count_cvar = built_in(m, arena_format(m->memory, "sg.%s.NumLevels", name));
    g->count_cvar->refuses_levels = true;
    return g;
}

static family_list gather_families(model *m)
{
    family_list families = {0};
    map by_name = {0};
    EACH(ini_section *, item, m->scalability->sections) {
        cvc_slice name;
        const char *level;
        if (!split_level_name((*item)->name, &name, &level) || level_number(level) == NOT_A_LEVEL ||
            cvc_text_equals(name, m->resolution->name))
            continue;
        map_slot *slot = map_insert(m->memory, &by_name, name);
        family *found = slot->pointer;
        if (!found) {
            found = slot->pointer = NEW(m->memory, family);
            *found = (family){arena_copy(m->memory, name), section_place(*item), -1, NULL, false};
            PUSH(m->memory, families, found);
        }
        found->has_cine |= level_number(level) == CINE;
        if (level_number(level) > found->highest) {
            found->highest = level_number(level);
            found->highest_section = *item;
        }
    }
    return families;
}

static void add_counted_group(model *m, const family *found)
{
    place at = found->highest_section ? section_place(found->highest_section) : found->at;
    for (int32_t level = 0; level <= found->highest || level == 0; level++) {
        if (level + found->has_cine >= CVB_MAX_LEVELS) {
            report(m->diags, CODE_LIMIT, at, "%s has more than the limit of %d levels", found->name, CVB_MAX_LEVELS);
            return;
        }
        if (!map_get(&m->scalability->by_name, arena_format(m->memory, "%s@%d", found->name, (int)level))) {
            with_cure(m->diags,
                      report(m->diags, CODE_LEVEL_GAP, at, "%s has this level, but no [%s@%d]", found->name,
                             found->name, (int)level),
                      "number the levels from 0 without gaps; a level may be empty");
            return;
        }
    }
    const char *name = found->name;
    for (size_t i = 0; i < COUNT_OF(STOCK_GROUPS); i++)
        name = same_name(name, STOCK_GROUPS[i].name) ? STOCK_GROUPS[i].name : name;
    add_group(m, name, found->highest + 1 + found->has_cine, found->at);
}

static void add_stock_groups(model *m)
{
    const bool exists[] = {
        [LIGHTING] = m->dialect->has_lighting_groups, [LANDSCAPE] = m->dialect->has_landscape_group, [ALWAYS] = true};
    for (size_t i = 0; i < COUNT_OF(STOCK_GROUPS); i++)
        if (exists[STOCK_GROUPS[i].exists])
            add_engine_group(m, STOCK_GROUPS[i].name, NOWHERE);
    EACH(const group_entry, entry, m->project->manifest.groups) {
        group *g = find_group(m, cvc_slice_of(entry->name));
        g = g ? g : add_engine_group(m, entry->name, entry->at);
        g->level_count = entry->level_count > 0 ? entry->level_count : g->level_count;
    }
    /* The stock [SystemSettings] sets this one to test that cheats are refused. */
    built_in(m, "con.DebugEarlyCheat")->is_cheat = true;
}

static const char *manifest_line(const model *m, const family *found)
{
    return arena_format(m->memory, "\n  %s: {levels: %d}", found->name,
                        (int)cvc_value_clamp(found->highest, 0, CVB_MAX_LEVELS - 2) + 2);
}

static answer_doubt report_unapplied_groups(model *m, place at, const name_list *names, const char *manifest_lines)
{
    answer_doubt raised = {CODE_UNKNOWN_GROUP, at,
                           arena_format(m->memory, "the stock %s engine never applies the sections of %s",
                                        m->dialect->name, join_names(m->memory, names, 6))};
    with_cure(m->diags, report_doubt(m->diags, raised), "if your engine adds %s, say so in cvarc.yaml:\ngroups:%s",
              names->count == 1 ? "this group" : "these groups", manifest_lines);
    return raised;
}

static answer_doubt report_misspelt_group(model *m, const family *found, const char *nearest)
{
    answer_doubt raised = {CODE_UNKNOWN_GROUP, found->at,
                           arena_format(m->memory, "there is no group '%s', so its sections are never applied%s",
                                        found->name, did_you_mean(m->memory, nearest))};
    with_cure(m->diags, report_doubt(m->diags, raised),
              "rename them, or if your engine adds this group, say so in cvarc.yaml:\ngroups:%s",
              manifest_line(m, found));
    return raised;
}

static void warn_of_unknown_groups(model *m, const family_list *families)
{
    family_list unapplied = {0};
    name_list names = {0};
    name_list known = {0};
    buffer lines = {.memory = m->memory};
    place at = NOWHERE;
    EACH(group *, g, m->groups)
        PUSH(m->memory, known, (*g)->name);
    EACH(family *const, item, *families) {
        const family *found = *item;
        if (find_group(m, cvc_slice_of(found->name)))
            continue;
        const char *nearest = names.count < 100 ? nearest_name(found->name, known.items, known.count) : NULL;
        if (nearest && edit_distance(found->name, nearest, 2) <= 2) {
            PUSH(m->memory, m->group_doubts, report_misspelt_group(m, found, nearest));
            continue;
        }
        at = is_in_project(at) || (at.file && !is_in_project(found->at)) ? at : found->at;
        PUSH(m->memory, unapplied, *item);
        PUSH(m->memory, names, found->name);
        buffer_add_text(&lines, manifest_line(m, found));
    }
    if (names.count > 0)
        PUSH(m->memory, m->group_doubts, report_unapplied_groups(m, at, &names, buffer_text(&lines)));
    begin_parts(m->diags);
    EACH(family *const, item, unapplied)
        report_unapplied_groups(m, (*item)->at, &(name_list){&(*item)->name, 1, 1}, manifest_line(m, *item));
    end_parts(m->diags);
}

void read_groups(model *m)
{
    m->resolution = add_group(m, "ResolutionQuality", 0, NOWHERE);
    m->resolution->is_resolution = true;
    m->resolution_target = built_in(m, "r.ScreenPercentage");
    PUSH(m->memory, m->resolution->members, m->resolution_target);
    m->uses_resolution = !m->dialect->groups_come_from_sections;

    family_list families = gather_families(m);
    if (!m->dialect->groups_come_from_sections) {
        add_stock_groups(m);
        warn_of_unknown_groups(m, &families);
        return;
    }
    EACH(family *const, found, families)
        add_counted_group(m, *found);
    if (m->project->manifest.groups.count > 0)
        report(m->diags, CODE_IGNORED_OPTION, m->project->manifest.groups.items[0].at,
               "`groups:` is ignored: in native, the sections define the groups");
}

/* Where sections define the groups, any that is named like a level was meant as one. */
static void warn_of_unread_level(model *m, ini_section *section, const group *g)
{
    const char *home;
    if (classify_section(section->name, &home) != SECTION_LEVEL ||
        config_merge(m->scalability, section)->entries.count == 0)
        return;
    bool is_resolution = g && g->is_resolution;
    finding *found = report(
        m->diags, CODE_UNREAD_LEVEL, section_place(section), "[%s] is never read: %s", section->name,
        is_resolution ? "the resolution is a percentage, and has no levels" : "a level is a plain number, or Cine");
    with_cure(m->diags, found,
              is_resolution ? "give the percentages in PerfIndexValues_ResolutionQuality"
                            : "number the levels 0, 1, 2 and so on");
}

static void read_level(model *m, ini_section *section)
{
    cvc_slice name;
    const char *level_text;
    bool is_named_as_level = split_level_name(section->name, &name, &level_text);
    group *g = is_named_as_level ? find_group(m, name) : NULL;
    int32_t level = g && !g->is_resolution ? level_number(level_text) : NOT_A_LEVEL;
    if (level == NOT_A_LEVEL && is_named_as_level && m->dialect->groups_come_from_sections &&
        (g || level_number(level_text) == NOT_A_LEVEL))
        warn_of_unread_level(m, section, g);
    if (level == NOT_A_LEVEL || level >= CVB_MAX_LEVELS)
        return;
    setting_list *list = list_of_section(m, ROUTE_LEVEL, NULL, config_merge(m->scalability, section), false);
    list->group = g;
    g->has_cine |= level == CINE;
    g->at = g->at.file ? g->at : section_place(section);
    if (level == CINE || (m->dialect->groups_come_from_sections && level == g->level_count - 1))
        g->top = list;
    else
        g->numbered[level] = list;
    EACH(const setting, item, *list)
        if (item->cvar->group && m->dialect->groups_come_from_sections)
            with_cure(m->diags,
                      report(m->diags, CODE_LEVEL_SETS_GROUP, item->at, "a level of %s may not set %s", g->name,
                             item->cvar->name),
                      "set both groups from a profile or from the menu");
}

static void gather_members(model *m)
{
    const group **last_group = NEW_ARRAY(m->memory, const group *, m->cvars.count);
    EACH(group *, item, m->groups) {
        group *g = *item;
        for (size_t level = 0; level <= CVB_MAX_LEVELS; level++) {
            const setting_list *list = level < CVB_MAX_LEVELS ? g->numbered[level] : g->top;
            for (size_t i = 0; list && i < list->count; i++) {
                if (last_group[list->items[i].cvar->id] != g)
                    PUSH(m->memory, g->members, list->items[i].cvar);
                last_group[list->items[i].cvar->id] = g;
            }
        }
        EACH(cvar *, member, g->members)
            (*member)->listing_groups++;
    }
}

static void find_released_members(group *g, int32_t *levels_listing)
{
    EACH(cvar *, member, g->members)
        levels_listing[(*member)->id] = 0;
    for (int32_t level = 0; level < g->level_count; level++) {
        const setting_list *list = level_list(g, level, g->level_count);
        for (size_t i = 0; list && i < list->count; i++)
            levels_listing[list->items[i].cvar->id] += levels_listing[list->items[i].cvar->id] == level;
    }
    EACH(cvar *, member, g->members) {
        bool is_released = g->is_resolution || levels_listing[(*member)->id] < g->level_count;
        (*member)->can_be_released |= is_released;
        g->releases_members |= is_released;
    }
}

typedef enum visit_state { UNVISITED, ON_PATH, FINISHED } visit_state;

static void find_level_cycle(model *m, const setting_list *list, map *states, int depth)
{
    map_insert(m->memory, states, cvc_slice_of(list->name))->number = ON_PATH;
    EACH(const setting, item, *list) {
        const group *other = item->cvar->group;
        const setting_list *next =
            other && !other->is_resolution ? level_list(other, item->value->number.as_int, other->level_count) : NULL;
        const map_slot *state = next ? map_find(states, cvc_slice_of(next->name)) : NULL;
        if (state && state->number == ON_PATH)
            report(m->diags, CODE_CYCLE, item->at,
                   "this applies [%s], which leads back here, so the engine would never finish", next->name);
        else if (next && !state && depth < CVB_MAX_LEVELS)
            find_level_cycle(m, next, states, depth + 1);
    }
    map_insert(m->memory, states, cvc_slice_of(list->name))->number = FINISHED;
}

static void read_thresholds(model *m, const char *text, thresholds *out)
{
    static const char *const scores[CVB_SCORE_COUNT] = {"Min", "CPU", "GPU"};
    cvc_slice rest = cvc_slice_of(text);
    cvc_slice word;
    cvc_text_next_word(&rest, &word);
    while (out->score < CVB_SCORE_COUNT && !cvc_text_equals(word, scores[out->score]))
        out->score++;
    while (out->score < CVB_SCORE_COUNT && out->steps.count < CVB_MAX_LEVELS && cvc_text_next_word(&rest, &word))
        PUSH(m->memory, out->steps, cvc_value_parse_float(word));
    if (out->steps.count == 0) {
        out->score = CVB_SCORE_MIN;
        read_thresholds(m, "Min 20 50 70", out);
    }
}

static void read_scalability_settings(model *m)
{
    const ini_section *settings = config_section(m->scalability, "ScalabilitySettings");
    EACH(group *, g, m->groups) {
        const ini_record *found = section_last(settings, arena_format(m->memory, "PerfIndexThresholds_%s", (*g)->name));
        read_thresholds(m, found ? found->value : "", &(*g)->thresholds);
    }
    const ini_record *percentages = section_last(settings, "PerfIndexValues_ResolutionQuality");
    for (cvc_slice rest = cvc_slice_of(percentages ? percentages->value : ""), word; cvc_text_next_word(&rest, &word);)
        PUSH(m->memory, m->percentages, cvc_value_parse_float(word));
    m->uses_resolution |= m->percentages.count > 0;
}

void read_levels(model *m)
{
    EACH(ini_section *, section, m->scalability->sections)
        read_level(m, *section);
    gather_members(m);
    read_scalability_settings(m);
    int32_t *levels_listing = NEW_ARRAY(m->memory, int32_t, m->cvars.count);
    for (size_t i = 0; m->dialect->groups_come_from_sections && i < m->groups.count; i++)
        find_released_members(m->groups.items[i], levels_listing);

    map states = {0};
    for (size_t i = 0; !m->dialect->groups_come_from_sections && i < m->lists.count; i++) {
        const setting_list *list = m->lists.items[i];
        bool is_read = false;
        for (int32_t level = 0; list->has_sg_names && level < list->group->level_count; level++)
            is_read |= level_list(list->group, level, list->group->level_count) == list;
        if (is_read && !map_find(&states, cvc_slice_of(list->name)))
            find_level_cycle(m, list, &states, 0);
    }
}
