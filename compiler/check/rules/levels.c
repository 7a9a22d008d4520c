/* Faults in how the levels of groups are laid out. */
#include "check/checks.h"
#include "project/sections.h"

static const char *level_name(const checker *check, const group *quality_group, int32_t level)
{
    return level == level_count_of(check->trace, quality_group) - 1 ? "@Cine"
                                                                    : arena_format(check->memory, "@%d", (int)level);
}

/* For each cvar, a bit for every level that lists it, and the first checked line that lists it or takes it off a list.
 */
typedef struct listing {
    uint64_t levels;
    place at;
} listing;

static void note_removals(const checker *check, const setting_list *list, listing *by_cvar)
{
    EACH(const ini_record, record, list->section->records) {
        const cvar *member = record->fate == FATE_REMOVED && is_checked(check->diags, record->by->at)
                                 ? find_cvar(check->model, record->key)
                                 : NULL;
        if (member && !by_cvar[member->id].at.file)
            by_cvar[member->id].at = record->by->at;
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
static void report_sticky_member(checker *check, const group *quality_group, const cvar *member, place at,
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
    with_cure(check->diags, found, "list %s at every level of the group", others->count > 0 ? "each" : "it");
    if (!check->model->project->engine.config && !has_numbered_levels(check, quality_group))
        found->severity = SEVERITY_NOTE;
}

static void report_sticky_members(checker *check, const group *quality_group, listing *by_cvar)
{
    uint64_t expected = gather_listings(check, quality_group, by_cvar);
    VECTOR(const cvar *) sticky = {0};
    name_list others = {0};
    EACH(cvar *const, member, quality_group->members) {
        const listing *seen = &by_cvar[(*member)->id];
        if (!seen->at.file || seen->levels == expected || check->is_outranked[(*member)->id] ||
            (*member)->refuses_levels || (*member)->is_cheat || is_mangled((*member)->name))
            continue;
        if (sticky.count > 0)
            PUSH(check->memory, others, (*member)->name);
        PUSH(check->memory, sticky, *member);
    }
    EACH(const cvar *const, member, sticky) {
        const listing *seen = &by_cvar[(*member)->id];
        report_sticky_member(check, quality_group, *member, seen->at, expected & ~seen->levels, &others);
        others.count = 0;
        begin_parts(check->diags);
    }
    end_parts(check->diags);
}

static void report_shared_members(checker *check)
{
    const setting **first = NEW_ARRAY(check->memory, const setting *, check->model->cvars.count);
    bool *is_done = NEW_ARRAY(check->memory, bool, check->model->cvars.count);
    EACH(setting_list *const, list, check->model->lists) {
        for (size_t i = 0; (*list)->route == ROUTE_LEVEL && i < (*list)->count; i++) {
            const setting *item = &(*list)->items[i];
            uint32_t id = item->cvar->id;
            if (item->cvar->listing_groups < 2 || is_mangled(item->cvar->name) || is_done[id] ||
                check->is_outranked[id] || !is_level_read(check->trace, *list))
                continue;
            first[id] = first[id] ? first[id] : item;
            bool is_resolution = item->cvar == check->model->resolution_target && check->model->uses_resolution;
            const setting *mine = is_checked(check->diags, item->at) ? item : first[id];
            const setting *theirs = mine == item ? first[id] : item;
            if ((!is_resolution && theirs->list->group == mine->list->group) || !is_checked(check->diags, mine->at))
                continue;
            is_done[id] = true;
            const group *rival = is_resolution ? check->model->resolution : theirs->list->group;
            finding *found = report(check->diags, CODE_SHARED_MEMBER, mine->at,
                                    "%s is set by both %s and %s, so whichever was applied last wins", item->cvar->name,
                                    mine->list->group->name, rival->name);
            with_other(found, is_resolution ? NOWHERE : theirs->at, "also set");
            with_cure(check->diags, found, "keep it in one group%s",
                      is_resolution || is_in_project(theirs->at)
                          ? ""
                          : "; a '-' line with the very same text takes the engine's entry off a level");
        }
    }
}

typedef struct unread_levels {
    name_list names;
    VECTOR(place) places;
} unread_levels;

static bool is_section_read(const checker *check, const group *quality_group, const ini_section *section)
{
    int32_t count = quality_group->is_resolution ? 0 : level_count_of(check->trace, quality_group);
    for (int32_t level = 0; level < count; level++) {
        const setting_list *list = level_list(quality_group, level, count);
        if (list && list->section == section)
            return true;
    }
    return false;
}

static void report_unread_levels(checker *check, const group *quality_group, const name_list *levels, place at)
{
    int32_t count = level_count_of(check->trace, quality_group);
    const char *names = join_names(check->memory, levels, 5);
    const char *verb = levels->count == 1 ? "is" : "are";
    if (quality_group->is_resolution) {
        with_cure(check->diags,
                  report(check->diags, CODE_UNREAD_LEVEL, at,
                         "%s %s %s never read: the resolution is a percentage, and has no levels", quality_group->name,
                         names, verb),
                  "give the percentages in PerfIndexValues_ResolutionQuality");
        return;
    }
    finding *found = report(check->diags, CODE_UNREAD_LEVEL, at,
                            "%s %s %s never read: the group has %d level%s, and the last is [%s%s]",
                            quality_group->name, names, verb, (int)count, plural((size_t)count), quality_group->name,
                            level_name(check, quality_group, count - 1));
    if (!is_all_digits(levels->items[0] + 1)) {
        with_cure(check->diags, found, "name the level by its number, or Cine for the last");
        return;
    }
    with_cure(check->diags, with_cause(found, "too few levels"),
              "for more levels, raise %s in [SystemSettings]; the last level is always the one called Cine",
              quality_group->count_cvar->name);
}

static void find_unread_levels(checker *check)
{
    const model *config_model = check->model;
    unread_levels *by_group = NEW_ARRAY(check->memory, unread_levels, config_model->groups.count);
    EACH(ini_section *, item, config_model->scalability->sections) {
        cvc_slice name;
        const char *level;
        place at = section_place(*item);
        const group *quality_group =
            split_level_name((*item)->name, &name, &level) ? find_group(config_model, name) : NULL;
        if (!quality_group || strchr(level, ']') || !is_checked(check->diags, at) ||
            config_merge(config_model->scalability, *item)->entries.count == 0 ||
            is_section_read(check, quality_group, *item))
            continue;
        unread_levels *unread = &by_group[quality_group->index];
        PUSH(check->memory, unread->places, at);
        PUSH(check->memory, unread->names, level - 1);
    }
    EACH(group *const, quality_group, config_model->groups) {
        const unread_levels *unread = &by_group[(*quality_group)->index];
        if (unread->names.count > 0)
            report_unread_levels(check, *quality_group, &unread->names, unread->places.items[0]);
        begin_parts(check->diags);
        for (size_t i = 1; i < unread->names.count; i++)
            report_unread_levels(check, *quality_group, &(name_list){&unread->names.items[i], 1, 1},
                                 unread->places.items[i]);
        end_parts(check->diags);
    }
}

static void check_levels(checker *check)
{
    report_shared_members(check);
    if (check->model->dialect->groups_come_from_sections)
        return;
    listing *by_cvar = NEW_ARRAY(check->memory, listing, check->model->cvars.count);
    EACH(group *const, quality_group, check->model->groups)
        if (!(*quality_group)->is_resolution)
            report_sticky_members(check, *quality_group, by_cvar);
    find_unread_levels(check);
}

const check_row LEVELS_CHECK = {.per_platform = check_levels};
