/* Members that some level of their group leaves out, in dialects where the value then stays as it was. */
#include "base/findings/waivers.h"
#include "check/deserving.h"
#include "check/rules/cures.h"

enum { MOST_LISTED = 8 };

/* For each cvar, a bit for every level that lists it, and the first checked line that lists it or takes it off a list.
 */
typedef struct listing {
    uint64_t levels;
    place at, removed_at;
    bool is_removed; /* From some level for good, and not only to get another value there. */
} listing;

static void note_removals(const checker *check, const setting_list *list, listing *by_cvar)
{
    EACH(const ini_record, record, list->section->records) {
        const cvar *member = record->fate == FATE_REMOVED && is_checked(check->diags, record->by->at)
                                 ? find_cvar(check->model, record->key)
                                 : NULL;
        if (member && !by_cvar[member->id].at.file)
            by_cvar[member->id].at = record->by->at;
        if (member && !by_cvar[member->id].removed_at.file)
            by_cvar[member->id].removed_at = record->by->at;
        if (member && !section_last(list->section, record->key))
            by_cvar[member->id].is_removed = true;
    }
}

static uint64_t gather_listings(const checker *check, const group *quality_group, listing *by_cvar)
{
    int32_t count = level_count_of(check->trace, quality_group);
    uint64_t expected = 0;
    EACH(cvar *const, member, quality_group->members)
        by_cvar[(*member)->id] = (listing){0};
    for (int32_t level = 0; level < count; level++) {
        const setting_list *list = level_list(quality_group, level, count);
        /* A game that has no Cine section does not offer that level. */
        expected |= list || level < count - 1 ? UINT64_C(1) << level : 0;
        for (size_t i = 0; list && i < list->count; i++) {
            listing *seen = &by_cvar[list->items[i].cvar->id];
            seen->levels |= UINT64_C(1) << level;
            seen->at = !seen->at.file && is_checked(check->diags, list->items[i].at) ? list->items[i].at : seen->at;
        }
        if (list)
            note_removals(check, list, by_cvar);
    }
    return expected;
}

/* A project that leaves out a level is only adding to the engine's, which may well list the member. */
static bool has_numbered_levels(const checker *check, const group *quality_group)
{
    for (int32_t level = 0; level < level_count_of(check->trace, quality_group) - 1; level++)
        if (!quality_group->numbered[level])
            return false;
    return true;
}

/* `others` are the further members that the finding speaks for. */
static finding *report_sticky_member(checker *check, const group *quality_group, const cvar *member, place at,
                                     uint64_t lacking_levels, const name_list *others)
{
    name_list lacking = {0};
    for (int32_t level = 0; level < CVB_MAX_LEVELS; level++)
        if (lacking_levels >> level & 1)
            PUSH(check->memory, lacking, level_name(check, quality_group, level));
    const char *more = others->count > 0
                           ? arena_format(check->memory, "; the same goes for %s", join_names(check->memory, others, 2))
                           : "";
    finding *found = report(check->diags, CODE_STICKY_MEMBER, at,
                            "%s %s do%s not list %s, so its value there depends on the level that came before%s",
                            quality_group->name, join_names(check->memory, &lacking, 6), lacking.count == 1 ? "es" : "",
                            member->name, more);
    if (!check->model->project->engine.config && !has_numbered_levels(check, quality_group))
        found->severity = SEVERITY_NOTE;
    return found;
}

static bool chooses_cine(const checker *check, const setting_list *list)
{
    for (size_t i = 0; list->has_sg_names && i < list->count; i++) {
        const setting *item = &list->items[i];
        const group *chosen = item->cvar->group;
        if (chosen && !chosen->is_resolution &&
            item->value->number.as_int >= level_count_of(check->trace, chosen) - 1 &&
            is_authored(check->run, check->model->platform, item->at))
            return true;
    }
    return false;
}

/* Whether the author has chosen Cine or tuned any section of it, and so seems to offer that level. A member that is
 * added to the engine's is no sign, since the cure of a gap puts it there. */
static bool offers_cine(const checker *check)
{
    EACH(setting_list *const, list, check->model->lists)
        if (chooses_cine(check, *list))
            return true;
    EACH(group *const, item, check->model->groups) {
        const setting_list *top = (*item)->top;
        for (size_t i = 0; top && i < top->count; i++)
            if ((!check->model->project->engine.config || retunes_engines_line(&top->items[i])) &&
                is_authored(check->run, check->model->platform, top->items[i].at))
                return true;
    }
    return false;
}

/* "r.Fog" for r.Fog=0 or r.Fog.Allow=0. Empty for a line that turns nothing off. */
static cvc_slice feature_turned_off(const setting *item)
{
    static const char *const switches[] = {".Allow", ".Enable", ".Enabled"};
    const char *name = item->cvar->name;
    if (item->value->number.as_bool || !cvc_value_fits(cvc_slice_of(item->value->text), CVC_TYPE_INT))
        return cvc_slice_of("");
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (has_suffix(name, switches[i]))
            return cvc_slice_at(name, strlen(name) - strlen(switches[i]));
    return cvc_slice_of(name);
}

/* Where in a group it makes no difference what a member's value is. */
typedef struct idle_levels {
    const group *group;
    uint64_t unoffered; /* A bit for Cine, if no menu seems to have it. */
    map *by_feature;    /* A bit for each level that turns it off. NULL until a gap needs it. */
} idle_levels;

static idle_levels find_idle_levels(const checker *check, const group *quality_group, bool is_cine_offered)
{
    enum { MENU_LEVELS = 4 };
    int32_t count = level_count_of(check->trace, quality_group);
    bool has_unoffered = count > MENU_LEVELS && !is_cine_offered;
    return (idle_levels){.group = quality_group, .unoffered = has_unoffered ? UINT64_C(1) << (count - 1) : 0};
}

static map *index_features(const checker *check, const group *quality_group)
{
    map *by_feature = NEW(check->memory, map);
    int32_t count = level_count_of(check->trace, quality_group);
    for (int32_t level = 0; level < count; level++) {
        const setting_list *list = level_list(quality_group, level, count);
        for (size_t i = 0; list && i < list->count; i++) {
            cvc_slice feature = feature_turned_off(&list->items[i]);
            if (feature.length > 0)
                *MAP_OBJECT(check->memory, by_feature, feature, uint64_t) |= UINT64_C(1) << level;
        }
    }
    return by_feature;
}

static uint64_t levels_that_turn_off(const checker *check, idle_levels *idle, const char *member)
{
    if (!idle->by_feature)
        idle->by_feature = index_features(check, idle->group);
    uint64_t levels = 0;
    for (const char *dot = strchr(member, '.'); dot; dot = strchr(dot + 1, '.')) {
        const map_slot *slot = map_find(idle->by_feature, cvc_slice_at(member, (size_t)(dot - member)));
        if (slot)
            levels |= *(const uint64_t *)slot->pointer;
    }
    return levels;
}

/* Each kind of gap gets its own finding, so that a lesser one never speaks for a warning. */
typedef enum gap_kind { GAP_OF_AUTHOR, GAP_WITHOUT_EFFECT, GAP_OF_ENGINE, GAP_KIND_COUNT } gap_kind;

typedef struct gap {
    const cvar *member;
    place at;
    uint64_t listing, lacking;
    bool is_removed;
} gap;

typedef VECTOR(gap) gap_list;

static gap_kind kind_of_gap(const checker *check, idle_levels *idle, const gap *found)
{
    uint64_t engines = engines_levels(check, idle->group, found->member);
    bool is_taken_off = (engines & found->lacking) != 0;
    if (!is_taken_off && (engines != 0 || !is_authored(check->run, check->model->platform, found->at)))
        return GAP_OF_ENGINE;
    if (is_taken_off)
        return found->listing == idle->unoffered ? GAP_WITHOUT_EFFECT : GAP_OF_AUTHOR;
    uint64_t harmless = idle->unoffered | levels_that_turn_off(check, idle, found->member->name);
    return (found->lacking & ~harmless) == 0 ? GAP_WITHOUT_EFFECT : GAP_OF_AUTHOR;
}

/* Where the project takes a member off some levels, it means to be rid of it. */
static const char *removal_from_levels(const checker *check, const group *quality_group, const cvar *member)
{
    name_list steps = {0};
    int32_t count = level_count_of(check->trace, quality_group);
    for (int32_t level = 0; level < count; level++) {
        const setting_list *list = level_list(quality_group, level, count);
        for (size_t i = 0; list && i < list->count; i++)
            if (list->items[i].cvar == member)
                PUSH(check->memory, steps, removal_of(check, "Scalability", list->section, list->items[i].record));
    }
    return arena_format(check->memory, "to be rid of %s, also %s", member->name,
                        join_names(check->memory, &steps, MOST_LISTED));
}

static bool is_cured_alike(const gap *one, const gap *other)
{
    return !one->is_removed && !other->is_removed && one->lacking == other->lacking && one->at.file == other->at.file;
}

/* One step for the member of `first`, and for all later ones that the same levels lack. */
static const char *addition_to_levels(const checker *check, const group *quality_group, const gap *first,
                                      const gap *end)
{
    name_list members = {0};
    for (const gap *item = first; item < end; item++)
        if (is_cured_alike(item, first))
            PUSH(check->memory, members, item->member->name);
    return arena_format(check->memory, "add %s to %s in %s", join_names(check->memory, &members, members.count),
                        level_headers(check, quality_group, first->lacking), first->at.file->path);
}

/* The first is the finding's own. */
static const char *cure_for_sticky(const checker *check, const group *quality_group, const gap *items, size_t count)
{
    enum { MOST_CURED = 24 };
    const gap *end = items + (count < MOST_CURED ? count : MOST_CURED);
    buffer cure = {.memory = check->memory};
    bool has_removal = false;
    for (const gap *item = items; item < end; item++) {
        const gap *first_alike = items;
        while (first_alike < item && !is_cured_alike(first_alike, item))
            first_alike++;
        has_removal |= item->is_removed;
        if (item->is_removed)
            buffer_add_format(&cure, "%s\n", removal_from_levels(check, quality_group, item->member));
        else if (first_alike == item)
            buffer_add_format(&cure, "%s\n", addition_to_levels(check, quality_group, item, end));
    }
    if (count > MOST_CURED)
        buffer_add_format(&cure, "do the same for the %zu others\n", count - MOST_CURED);
    if (has_removal)
        buffer_add_text(&cure, "to keep a member, give it a value where it is now removed");
    else
        buffer_add_text(&cure, "if it is not meant to follow the level, move it to [SystemSettings] or a profile");
    return buffer_text(&cure);
}

static void report_gaps(checker *check, const group *quality_group, const gap_list *gaps, gap_kind kind)
{
    name_list others = {0};
    for (size_t i = 1; i < gaps->count; i++)
        PUSH(check->memory, others, gaps->items[i].member->name);
    EACH(const gap, item, *gaps) {
        finding *found = report_sticky_member(check, quality_group, item->member, item->at, item->lacking, &others);
        with_cure(check->diags, found, "%s", cure_for_sticky(check, quality_group, item, others.count + 1));
        if (kind == GAP_OF_ENGINE)
            as_engines(found);
        else if (kind == GAP_WITHOUT_EFFECT)
            as_meant(found);
        others.count = 0;
        begin_parts(check->diags);
    }
    end_parts(check->diags);
}

/* Whether the engine has the member in another group alone. Its cure is to go there, and not to more levels. */
static bool is_borrowed(const checker *check, const group *quality_group, const cvar *member)
{
    const group *home = check->engines_homes[member->id];
    return home && home != quality_group && engines_levels(check, quality_group, member) == 0;
}

/* `doubted` has the lines whose names are misspelt or retired. Adding those to more levels would only spread them. */
static void report_sticky_members(checker *check, const group *quality_group, listing *by_cvar, const map *doubted,
                                  bool is_cine_offered)
{
    idle_levels idle = find_idle_levels(check, quality_group, is_cine_offered);
    uint64_t expected = gather_listings(check, quality_group, by_cvar);
    gap_list gaps[GAP_KIND_COUNT] = {{0}};
    EACH(cvar *const, member, quality_group->members) {
        const listing *seen = &by_cvar[(*member)->id];
        if (!seen->at.file || seen->levels == expected || check->is_outranked[(*member)->id] ||
            check->is_held[(*member)->id] || is_borrowed(check, quality_group, *member) || (*member)->refuses_levels ||
            (*member)->is_cheat || is_mangled((*member)->name) || map_get(doubted, place_text(check->memory, seen->at)))
            continue;
        gap found = {*member, seen->removed_at.file ? seen->removed_at : seen->at, seen->levels,
                     expected & ~seen->levels, seen->is_removed};
        gap_list *of_kind = &gaps[kind_of_gap(check, &idle, &found)];
        PUSH(check->memory, *of_kind, found);
    }
    for (gap_kind kind = 0; kind < GAP_KIND_COUNT; kind++)
        report_gaps(check, quality_group, &gaps[kind], kind);
}

typedef VECTOR(checker) checker_list;

/* This waits for the whole run, since only then are all names judged. */
static void find_sticky_members(check_run *run)
{
    diagnostics *diags = run->project->diags;
    map doubted = {.exact = true};
    EACH(finding *const, item, diags->findings)
        if ((*item)->code == CODE_UNKNOWN_CVAR && !is_waived(diags->memory, *item))
            map_put(diags->memory, &doubted, place_text(diags->memory, (*item)->at), *item);
    const checker_list *platforms = run->state;
    /* Platforms share a line's finding, so a note on one must not stand in for a warning on another. */
    bool is_cine_offered = false;
    EACH(const checker, check, *platforms)
        is_cine_offered = is_cine_offered || offers_cine(check);
    EACH(checker, check, *platforms) {
        diags->platform = check->model->platform->name;
        listing *by_cvar = NEW_ARRAY(check->memory, listing, check->model->cvars.count);
        EACH(group *const, quality_group, check->model->groups)
            if (!(*quality_group)->is_resolution)
                report_sticky_members(check, *quality_group, by_cvar, &doubted, is_cine_offered);
    }
    diags->platform = NULL;
}

static void note_platform(checker *check)
{
    if (!check->model->dialect->groups_come_from_sections)
        PUSH(check->memory, *(checker_list *)check->run->state, *check);
}

const check_row STICKY_MEMBERS_CHECK = {
    .per_platform = note_platform, .once = find_sticky_members, .run_state_size = sizeof(checker_list)};
