/* Prints the lists of groups, profiles, platforms and plugins. */
#include "base/caps.h"
#include "output/answers.h"
#include "output/terminal.h"

#include <assert.h>

/* ---- Groups ---- */

static const char *lock_text(const listed_group *item)
{
    if (item->lock != CVC_LOCK_NONE)
        return "locked";
    return item->is_locked_by_limits ? "locked by its limits" : "";
}

static void add_rows(arena *memory, table *rows, const listed_group *item, bool names_platform)
{
    const char *levels = item->level_count > 0 ? arena_format(memory, "levels 0-%d, default %d",
                                                              (int)item->level_count - 1, (int)item->default_level)
                                               : "a percentage";
    const char *members = arena_format(memory, "%zu member%s", item->members.count, plural(item->members.count));
    const char *level = "";
    if (item->level.value)
        level = arena_format(memory, "at %s (%s)", item->level.value, cvc_set_by_name(item->level.set_by));
    const char *name = names_platform ? arena_format(memory, "%s: %s", item->platform, item->name) : item->name;
    PUSH(memory, *rows,
         (table_row){.cells = {name, levels, members, level, lock_text(item)},
                     .looks = {BOLD, PLAIN, PLAIN, CYAN, YELLOW}});
    EACH(const held_value, held, item->pins) {
        const char *where = held->at.file ? arena_format(memory, " at %s", short_place_text(memory, held->at)) : "";
        PUSH(memory, *rows,
             (table_row){.cells = {arena_format(memory, "  %s is pinned to %s by %s%s", held->name, held->value,
                                                cvc_set_by_name(held->set_by), where)},
                         .looks = {DIM}});
    }
}

void print_groups(arena *memory, const listed_groups *groups, bool names_platforms)
{
    table rows = {0};
    EACH(const listed_group, item, *groups)
        add_rows(memory, &rows, item, names_platforms);
    print_table(stdout, &rows, 0);
}

void print_groups_as_tsv(arena *memory, const listed_groups *groups)
{
    EACH(const listed_group, item, *groups) {
        const char *cells[] = {item->name, arena_format(memory, "%d", (int)item->level_count),
                               arena_format(memory, "%d", (int)item->default_level),
                               item->level.value ? item->level.value : "", item->platform};
        print_tsv_row(stdout, cells, COUNT_OF(cells));
    }
}

void print_groups_as_json(arena *memory, const listed_groups *groups)
{
    cJSON *root = json_object(NULL, NULL);
    cJSON *array = json_array(root, "groups");
    EACH(const listed_group, item, *groups) {
        cJSON *entry = json_object(array, NULL);
        json_text(entry, "name", item->name);
        json_text(entry, "platform", item->platform);
        json_number(entry, "levels", item->level_count);
        json_number(entry, "default", item->default_level);
        json_names(entry, "members", &item->members);
        json_text(entry, "level", item->level.value);
        json_text(entry, "set_by", item->level.value ? cvc_set_by_name(item->level.set_by) : NULL);
        cJSON *pins = json_array(entry, "pinned");
        EACH(const held_value, held, item->pins)
            json_cvar(pins, held->name, held->value, held->set_by, held->at);
    }
    json_print(memory, root);
}

/* ---- Profiles and platforms ---- */

typedef struct profile_node {
    const listed_profile *listed;
    struct profile_node *first_child, *next;
} profile_node;

static void add_tree_rows(arena *memory, table *rows, const profile_node *node, int depth)
{
    for (; node; node = node->next) {
        const listed_profile *item = node->listed;
        const char *name = arena_format(memory, "%*s%s", 2 * depth, "", item->name);
        const char *remark = depth == 0 && *item->parent ? arena_format(memory, "based on %s", item->parent) : "";
        PUSH(memory, *rows,
             (table_row){.cells = {name, item->device_type, item->is_default ? "default" : "", remark},
                         .looks = {depth == 0 ? BOLD : PLAIN, DIM, CYAN, DIM}});
        if (depth <= MAX_INHERITANCE)
            add_tree_rows(memory, rows, node->first_child, depth + 1);
    }
}

void print_profiles(arena *memory, const listed_profiles *profiles)
{
    profile_node *nodes = NEW_ARRAY(memory, profile_node, profiles->count);
    map by_name = {0};
    for (size_t i = 0; i < profiles->count; i++) {
        nodes[i].listed = &profiles->items[i];
        map_put(memory, &by_name, profiles->items[i].name, &nodes[i]);
    }
    profile_node *roots = NULL;
    for (size_t i = profiles->count; i-- > 0;) {
        const char *parent_name = profiles->items[i].parent;
        profile_node *parent = *parent_name ? map_get(&by_name, parent_name) : NULL;
        profile_node **siblings = parent ? &parent->first_child : &roots;
        nodes[i].next = *siblings;
        *siblings = &nodes[i];
    }
    table rows = {0};
    add_tree_rows(memory, &rows, roots, 0);
    print_table(stdout, &rows, 0);
}

void print_profiles_as_tsv(const listed_profiles *profiles)
{
    EACH(const listed_profile, item, *profiles)
        print_tsv_row(stdout, (const char *[]){item->name, item->parent, item->device_type}, 3);
}

void print_profiles_as_json(arena *memory, const listed_profiles *profiles)
{
    cJSON *root = json_object(NULL, NULL);
    cJSON *array = json_array(root, "profiles");
    EACH(const listed_profile, item, *profiles) {
        cJSON *entry = json_object(array, NULL);
        json_text(entry, "name", item->name);
        json_text(entry, "parent", *item->parent ? item->parent : NULL);
        json_text(entry, "device_type", *item->device_type ? item->device_type : NULL);
        json_bool(entry, "default", item->is_default);
    }
    json_print(memory, root);
}

/* NULL if it has none. */
static const char *parent_of(const platform *child)
{
    return child->chain.count > 1 ? child->chain.items[child->chain.count - 2] : NULL;
}

void print_platforms(arena *memory, const platform_list *platforms)
{
    table rows = {0};
    EACH(platform *const, item, *platforms) {
        const char *parent = parent_of(*item);
        PUSH(memory, rows,
             (table_row){.cells = {(*item)->name, parent ? arena_format(memory, "based on %s", parent) : ""},
                         .looks = {PLAIN, DIM}});
    }
    print_table(stdout, &rows, 0);
}

void print_platforms_as_tsv(const platform_list *platforms)
{
    EACH(platform *const, item, *platforms) {
        const char *parent = parent_of(*item);
        print_tsv_row(stdout, (const char *[]){(*item)->name, parent ? parent : ""}, 2);
    }
}

void print_platforms_as_json(arena *memory, const platform_list *platforms)
{
    cJSON *root = json_object(NULL, NULL);
    cJSON *array = json_array(root, "platforms");
    EACH(platform *const, item, *platforms) {
        cJSON *entry = json_object(array, NULL);
        json_text(entry, "name", (*item)->name);
        json_text(entry, "parent", parent_of(*item));
    }
    json_print(memory, root);
}

/* ---- Plugins ---- */

typedef struct plugin_row {
    const listed_plugin *first;
    name_list platforms;
} plugin_row;

typedef VECTOR(plugin_row) plugin_rows;

static plugin_rows joined_rows(arena *memory, const listed_plugins *plugins)
{
    plugin_rows rows = {0};
    map numbers = {0};
    EACH(const listed_plugin, item, *plugins) {
        const char *key = arena_format(memory, "%s\n%s\n%s", item->name, item->state, item->reason);
        size_t index = map_index(memory, &numbers, cvc_slice_of(key));
        if (index == rows.count)
            PUSH(memory, rows, (plugin_row){.first = item});
        assert(index < rows.count);
        PUSH(memory, rows.items[index].platforms, item->platform);
    }
    return rows;
}

void print_plugins(arena *memory, const listed_plugins *plugins, size_t platform_count, bool shows_routine)
{
    enum { MOST_PLATFORMS = 12 };
    plugin_rows joined = joined_rows(memory, plugins);
    table rows = {0};
    map left_out = {0};
    EACH(const plugin_row, row, joined) {
        const listed_plugin *item = row->first;
        const char *reason = item->reason;
        if (row->platforms.count < platform_count)
            reason = arena_format(memory, "%s (%s)", reason, join_names(memory, &row->platforms, MOST_PLATFORMS));
        if (item->is_routine && !shows_routine)
            map_insert(memory, &left_out, cvc_slice_of(item->name));
        else
            PUSH(memory, rows,
                 (table_row){.cells = {item->name, item->state, reason},
                             .looks = {BOLD, same_name(item->state, "on") ? GREEN : YELLOW, DIM}});
    }
    print_table(stdout, &rows, 0);
    if (left_out.count > 0)
        print_line(memory, stdout, DIM, "Also off: %zu plugin%s of the engine, which --all lists.", left_out.count,
                   plural(left_out.count));
    else if (rows.count == 0)
        puts("There are no plugins.");
}

void print_plugins_as_tsv(const listed_plugins *plugins)
{
    EACH(const listed_plugin, item, *plugins) {
        const char *cells[] = {item->name, item->platform, item->state, item->reason,
                               item->descriptor ? item->descriptor : ""};
        print_tsv_row(stdout, cells, COUNT_OF(cells));
    }
}

void print_plugins_as_json(arena *memory, const listed_plugins *plugins)
{
    cJSON *root = json_object(NULL, NULL);
    cJSON *array = json_array(root, "plugins");
    EACH(const listed_plugin, item, *plugins) {
        cJSON *entry = json_object(array, NULL);
        json_text(entry, "name", item->name);
        json_text(entry, "platform", item->platform);
        json_text(entry, "state", item->state);
        json_text(entry, "reason", item->reason);
        json_text(entry, "file", item->descriptor);
    }
    json_print(memory, root);
}
