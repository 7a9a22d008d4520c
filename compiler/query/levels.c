/* Turns the lists of a group's levels into a row for each member. */
#include "query/levels.h"

#include "query/back_end.h"
#include "query/name_pattern.h"
#include "query/query.h"

typedef struct grid_maker {
    const char *pattern;
    level_grids grids;
    name_list all_names; /* For a suggestion. */
} grid_maker;

static level_grid empty_grid(arena *memory, const listed_group *listed, const char *pattern)
{
    level_grid grid = {.group = *listed};
    bool wants_all =
        !pattern || name_fits(pattern, listed->name) || name_fits(pattern, arena_format(memory, "sg.%s", listed->name));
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
