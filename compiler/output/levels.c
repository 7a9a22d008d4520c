/* A table for each group, with a row for each member and a column for each level. */
#include "output/answers.h"

#include "output/terminal.h"

enum { LEVELS_PER_TABLE = MOST_COLUMNS - 2, LONGEST_VALUE = 24, MOST_PLATFORMS = 6 };

/* One group, as several platforms have it. */
typedef struct shared_grid {
    const level_grid *grid;
    name_list platforms;
    size_t group_order, order;
} shared_grid;

typedef VECTOR(shared_grid) shared_grids;

static cvc_slice content_of(arena *memory, const level_grid *grid)
{
    buffer key = {.memory = memory};
    buffer_add_format(&key, "%s %d", grid->group.name, (int)grid->group.level_count);
    EACH(const member_row, row, grid->members) {
        buffer_add_format(&key, "\n%s", row->name);
        for (int32_t level = 0; level < grid->group.level_count; level++)
            if (row->by_level[level].value)
                buffer_add_format(&key, "\n%d=%s", (int)level, row->by_level[level].value);
    }
    return buffer_slice(&key);
}

static int compare_shared(const void *one, const void *other)
{
    const shared_grid *left = one;
    const shared_grid *right = other;
    if (left->group_order != right->group_order)
        return left->group_order < right->group_order ? -1 : 1;
    return (left->order > right->order) - (left->order < right->order);
}

/* A group's variants come together. */
static shared_grids merge_platforms(arena *memory, const level_grids *grids)
{
    shared_grids merged = {.items = NEW_ARRAY(memory, shared_grid, grids->count), .capacity = grids->count};
    map numbers = {.exact = true};
    map group_orders = {0};
    EACH(const level_grid, grid, *grids) {
        map_slot *group_order = map_insert(memory, &group_orders, cvc_slice_of(grid->group.name));
        if (group_order->number == 0)
            group_order->number = group_orders.count;
        size_t index = map_index(memory, &numbers, content_of(memory, grid));
        if (index == merged.count)
            PUSH(memory, merged,
                 (shared_grid){.grid = grid, .group_order = group_order->number, .order = numbers.count});
        PUSH(memory, merged.items[index].platforms, grid->group.platform);
    }
    SORT(merged, compare_shared);
    return merged;
}

static const char *cell_text(arena *memory, const char *value)
{
    if (!value)
        return "-";
    return *value ? clipped(memory, value, LONGEST_VALUE) : "\"\"";
}

static void print_columns(arena *memory, const level_grid *grid, int32_t first, int32_t count)
{
    table rows = {0};
    table_row heading = {.cells = {"level"}, .looks = {CYAN}};
    for (int32_t i = 0; i < count; i++) {
        heading.cells[i + 1] = arena_format(memory, "%d", (int)(first + i));
        heading.looks[i + 1] = CYAN;
    }
    PUSH(memory, rows, heading);
    EACH(const member_row, member, grid->members) {
        table_row row = {.cells = {member->name}};
        for (int32_t i = 0; i < count; i++)
            row.cells[i + 1] = cell_text(memory, member->by_level[first + i].value);
        if (member->pin) {
            row.cells[count + 1] = arena_format(memory, "pinned to %s by %s", cell_text(memory, member->pin->value),
                                                cvc_set_by_name(member->pin->set_by));
            row.looks[count + 1] = YELLOW;
        }
        PUSH(memory, rows, row);
    }
    print_fitted_table(memory, &rows, 2);
}

static void print_grid(arena *memory, const shared_grid *shared, size_t platform_count)
{
    const listed_group *listed = &shared->grid->group;
    buffer title = {.memory = memory};
    buffer_add_text(&title, listed->name);
    if (shared->platforms.count < platform_count)
        buffer_add_format(&title, " on %s", join_names(memory, &shared->platforms, MOST_PLATFORMS));
    if (listed->level.value)
        buffer_add_format(&title, ", at %s (%s)", listed->level.value, cvc_set_by_name(listed->level.set_by));
    else
        buffer_add_format(&title, ", default %d", (int)listed->default_level);
    print_wrapped(memory, 0, BOLD, buffer_text(&title));
    for (int32_t first = 0; first < listed->level_count; first += LEVELS_PER_TABLE)
        print_columns(memory, shared->grid, first, cvc_value_clamp(listed->level_count - first, 1, LEVELS_PER_TABLE));
}

void print_levels(arena *memory, const level_grids *grids, size_t platform_count)
{
    shared_grids merged = merge_platforms(memory, grids);
    EACH(const shared_grid, shared, merged) {
        if (shared > merged.items)
            putchar('\n');
        print_grid(memory, shared, platform_count);
    }
    if (merged.count == 0)
        puts("No levels");
}

static void print_member_as_tsv(arena *memory, const listed_group *listed, const member_row *member)
{
    for (int32_t level = 0; level < listed->level_count; level++) {
        const char *value = member->by_level[level].value;
        const char *cells[] = {listed->name, member->name, arena_format(memory, "%d", (int)level), value,
                               listed->platform};
        if (value)
            print_tsv_row(stdout, cells, COUNT_OF(cells));
    }
}

void print_levels_as_tsv(arena *memory, const level_grids *grids)
{
    EACH(const level_grid, grid, *grids)
        EACH(const member_row, member, grid->members)
            print_member_as_tsv(memory, &grid->group, member);
}

static void add_member(cJSON *entry, const listed_group *listed, const member_row *member)
{
    json_text(entry, "name", member->name);
    cJSON *levels = json_array(entry, "levels");
    for (int32_t level = 0; level < listed->level_count; level++) {
        cJSON *cell = json_object(levels, NULL);
        json_text(cell, "value", member->by_level[level].value);
        json_place(cell, member->by_level[level].at);
    }
    json_text(entry, "pinned_to", member->pin ? member->pin->value : NULL);
}

void print_levels_as_json(arena *memory, const level_grids *grids)
{
    cJSON *root = json_object(NULL, NULL);
    cJSON *groups = json_array(root, "groups");
    EACH(const level_grid, grid, *grids) {
        cJSON *entry = json_object(groups, NULL);
        json_text(entry, "name", grid->group.name);
        json_text(entry, "platform", grid->group.platform);
        json_number(entry, "levels", grid->group.level_count);
        json_number(entry, "default", grid->group.default_level);
        json_text(entry, "level", grid->group.level.value);
        cJSON *members = json_array(entry, "members");
        EACH(const member_row, member, grid->members)
            add_member(json_object(members, NULL), &grid->group, member);
    }
    json_print(memory, root);
}
