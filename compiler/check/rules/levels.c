/* Faults in how the levels of groups are laid out. */
#include "check/deserving.h"
#include "check/rules/cures.h"
#include "project/sections.h"

/* ---- Cvars that several groups list ---- */

typedef struct membership {
    const setting *line; /* The group's first checked one, or else its first. */
    bool is_engines;
} membership;

typedef VECTOR(membership) memberships;

static void note_membership(const checker *check, memberships *known, const setting *item)
{
    if (known->count == 0 || LAST(*known).line->list->group != item->list->group)
        PUSH(check->memory, *known, (membership){.line = item});
    membership *latest = &LAST(*known);
    latest->is_engines |= !is_in_project(item->at);
    if (!is_checked(check->diags, latest->line->at) && is_checked(check->diags, item->at))
        latest->line = item;
}

static memberships *gather_memberships(const checker *check)
{
    memberships *by_cvar = NEW_ARRAY(check->memory, memberships, check->model->cvars.count);
    EACH(group *const, option, check->model->groups) {
        int32_t count = (*option)->is_resolution ? 0 : level_count_of(check->trace, *option);
        for (int32_t level = 0; level < count; level++) {
            const setting_list *list = level_list(*option, level, count);
            for (size_t i = 0; list && i < list->count; i++) {
                const cvar *member = list->items[i].cvar;
                if (member->listing_groups > 1 && !is_mangled(member->name) && !check->is_outranked[member->id])
                    note_membership(check, &by_cvar[member->id], &list->items[i]);
            }
        }
    }
    return by_cvar;
}

/* The engine's group, or else the one that was written first. */
static const membership *home_among(const memberships *all)
{
    const membership *home = all->items;
    EACH(const membership, item, *all)
        if (item->is_engines == home->is_engines ? item->line->id < home->line->id : item->is_engines)
            home = item;
    return home;
}

/* `other` is NULL for the resolution. */
static void report_shared_member(checker *check, const membership *blamed, const membership *other)
{
    const setting *line = blamed->line;
    const group *rival = other ? other->line->list->group : check->model->resolution;
    finding *found = report(check->diags, CODE_SHARED_MEMBER, line->at,
                            "%s is set by both %s and %s, so whichever was applied last wins", line->cvar->name,
                            line->list->group->name, rival->name);
    with_other(found, other ? other->line->at : NOWHERE, "also set");
    if (blamed->is_engines && (!other || other->is_engines))
        as_engines(found);
    if (other && other->is_engines && !blamed->is_engines)
        with_cure(check->diags, found, "move its lines from the levels of %s to those of %s, where the engine has it",
                  line->list->group->name, rival->name);
    else
        with_cure(check->diags, found, "keep it in one group%s",
                  !other || is_in_project(other->line->at)
                      ? ""
                      : "; a '-' line with the very same text takes the engine's entry off a level");
}

/* The lines to blame are those that brought a cvar into further groups. */
static void report_shared_members(checker *check)
{
    const model *built = check->model;
    const memberships *by_cvar = gather_memberships(check);
    check->engines_homes = NEW_ARRAY(check->memory, const group *, built->cvars.count);
    EACH(cvar *const, member, built->cvars) {
        const memberships *all = &by_cvar[(*member)->id];
        EACH(membership, item, *all)
            item->is_engines = item->is_engines || engines_levels(check, item->line->list->group, *member) != 0;
        bool is_resolution = *member == built->resolution_target && built->uses_resolution;
        const membership *home = is_resolution ? NULL : home_among(all);
        if (home && home->is_engines)
            check->engines_homes[(*member)->id] = home->line->list->group;
        EACH(const membership, item, *all) {
            if (item != home && is_checked(check->diags, item->line->at))
                report_shared_member(check, item, home);
            else if (item != home && home && is_checked(check->diags, home->line->at))
                report_shared_member(check, home, item);
        }
    }
}

/* ---- Sections that no level selects ---- */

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
    if (levels->count == 1 && cvc_value_parse_int(cvc_slice_of(levels->items[0] + 1)) == count - 1) {
        with_cure(check->diags, with_cause(found, "numbered Cine"),
                  "if this is the highest level, write [%s@Cine]\nif Cine is to lie above it, raise %s in "
                  "[SystemSettings], and list every member here",
                  quality_group->name, quality_group->count_cvar->name);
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
    if (!check->model->dialect->groups_come_from_sections)
        find_unread_levels(check);
}

const check_row LEVELS_CHECK = {.per_platform = check_levels};
