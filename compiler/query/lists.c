/* What `list` asks for: groups, profiles, levels and plugins. */
#include "query/query.h"

#include "project/plugins/choice.h"
#include "query/back_end.h"

/* ---- Groups and profiles ---- */

/* The back end's groups, each with its platform and with every member once. */
static listed_groups groups_of_view(const device_view *view)
{
    listed_groups groups = view->source->back_end->groups(view);
    EACH(listed_group, item, groups) {
        name_list members = {0};
        map seen = {0};
        EACH(const char *, name, item->members)
            if (map_add(view->memory, &seen, *name))
                PUSH(view->memory, members, *name);
        item->members = members;
        item->platform = view->label.platform;
    }
    return groups;
}

listed_groups device_groups(const device_view *view)
{
    const back_end *answering = view->source->back_end;
    listed_groups groups = groups_of_view(view);
    answering->report_value_doubts(view, NULL);
    EACH(listed_group, item, groups) {
        answering->find_value(view, arena_format(view->memory, "sg.%s", item->name), &item->level);
        EACH(const char *, name, item->members) {
            held_value member;
            if (answering->find_value(view, *name, &member) && cvc_pins_member(member.set_by))
                PUSH(view->memory, item->pins, member);
        }
        item->lock = cvc_option_lock(item->level.set_by, item->members.count, item->pins.count);
    }
    return groups;
}

listed_groups groups_of_platforms(const query_source *from, const platform_list *platforms)
{
    listed_groups all = {0};
    EACH(platform *const, target, *platforms) {
        const device_view *view = view_platform(from, *target, &(question){0});
        if (!view)
            continue;
        listed_groups groups = groups_of_view(view);
        EACH(const listed_group, item, groups)
            PUSH(view->memory, all, *item);
    }
    return all;
}

listed_profiles profiles_of_platforms(const query_source *from, const platform_list *platforms)
{
    listed_profiles all = {0};
    map numbers = {0};
    EACH(platform *const, target, *platforms) {
        const device_view *view = view_platform(from, *target, &(question){0});
        if (!view)
            continue;
        listed_profiles profiles = from->back_end->profiles(view);
        EACH(const listed_profile, item, profiles) {
            if (item->is_only_named && platforms->count > 1)
                continue;
            size_t index = map_index(view->memory, &numbers, cvc_slice_of(item->name));
            if (index < all.count)
                all.items[index].is_default |= item->is_default;
            else
                PUSH(view->memory, all, *item);
        }
    }
    SORT(all, compare_name_items);
    return all;
}

/* ---- Levels, as a row for each member ---- */

typedef struct grid_maker {
    const char *pattern;
    level_grids grids;
    name_list all_names; /* For a suggestion. */
} grid_maker;

static level_grid empty_grid(arena *memory, const listed_group *listed, const char *pattern)
{
    level_grid grid = {.group = *listed};
    bool wants_all = !pattern || group_fits(memory, pattern, listed->name);
    EACH(const char *const, name, listed->members)
        if (wants_all || name_fits(pattern, *name))
            PUSH(memory, grid.members,
                 (member_row){*name, NEW_ARRAY(memory, held_value, (size_t)listed->level_count), NULL});
    SORT(grid.members, compare_name_items);
    return grid;
}

static void fill_grid(const device_view *view, level_grid *grid)
{
    map rows = {0};
    EACH(member_row, row, grid->members)
        map_put(view->memory, &rows, row->name, row);
    for (int32_t level = 0; level < grid->group.level_count; level++) {
        value_list values = view->source->back_end->level_values(view, &grid->group, level);
        EACH(const held_value, item, values) {
            member_row *row = map_get(&rows, item->name);
            if (row)
                row->by_level[level] = *item;
        }
    }
    EACH(const held_value, pin, grid->group.pins) {
        member_row *row = map_get(&rows, pin->name);
        if (row)
            row->pin = pin;
    }
}

static void add_grids(grid_maker *job, const device_view *view, const listed_groups *groups)
{
    EACH(const listed_group, listed, *groups) {
        if (listed->level_count == 0)
            continue;
        PUSH(view->memory, job->all_names, listed->name);
        EACH(const char *const, name, listed->members)
            PUSH(view->memory, job->all_names, *name);
        level_grid grid = empty_grid(view->memory, listed, job->pattern);
        if (grid.members.count == 0)
            continue;
        fill_grid(view, &grid);
        PUSH(view->memory, job->grids, grid);
    }
}

static level_grids finish_grids(const grid_maker *job, diagnostics *diags)
{
    if (job->pattern && job->grids.count == 0 && diags->fatal_count == 0)
        report(diags, CODE_ASSUMED, NOWHERE, "no level lists a cvar that matches '%s'%s", job->pattern,
               suggest_pattern(diags->memory, job->pattern, &job->all_names));
    return job->grids;
}

level_grids levels_of_device(const device_view *view, const char *pattern)
{
    grid_maker job = {.pattern = pattern};
    listed_groups groups = device_groups(view);
    add_grids(&job, view, &groups);
    return finish_grids(&job, view->diags);
}

level_grids levels_of_platforms(const query_source *from, const platform_list *platforms, const char *pattern)
{
    grid_maker job = {.pattern = pattern};
    EACH(platform *const, target, *platforms) {
        const device_view *view = view_platform(from, *target, &(question){0});
        if (!view)
            continue;
        listed_groups groups = groups_of_view(view);
        add_grids(&job, view, &groups);
    }
    return finish_grids(&job, &from->run->diags);
}

/* ---- Plugins ---- */

static const char *state_of(const plugin_choice *choice)
{
    if (!choice->is_on)
        return "off";
    return is_merged_at_boot(choice) ? "on" : "on-request";
}

static int compare_listed(const void *first, const void *second)
{
    const listed_plugin *left = first;
    const listed_plugin *right = second;
    int order = compare_names(left->name, right->name);
    return order != 0 ? order : compare_names(left->platform, right->platform);
}

listed_plugins plugins_of_platforms(project *opened, const platform_list *platforms)
{
    listed_plugins all = {0};
    EACH(platform *const, target, *platforms) {
        const plugin_choices *choices = choose_plugins(opened, &(*target)->chain);
        EACH(const plugin_choice, choice, *choices)
            PUSH(
                opened->memory, all,
                (listed_plugin){.name = choice->plugin->name,
                                .platform = (*target)->name,
                                .state = state_of(choice),
                                .reason = choice->reason,
                                .descriptor = choice->plugin->descriptor_path,
                                .is_routine = choice->plugin->owner->is_engine && !choice->is_on && !choice->is_named});
        EACH(const char *const, name, choices->missing)
            PUSH(opened->memory, all,
                 (listed_plugin){.name = *name,
                                 .platform = (*target)->name,
                                 .state = "missing",
                                 .reason = "it is turned on, but is in none of the given folders"});
        EACH(const char *const, name, choices->missing_optional)
            if (!has_name(&choices->missing, *name))
                PUSH(opened->memory, all,
                     (listed_plugin){.name = *name,
                                     .platform = (*target)->name,
                                     .state = "off",
                                     .reason = "it is optional, and is in none of the given folders"});
    }
    SORT(all, compare_listed);
    return all;
}
