/* Prints the lists of profiles and of platforms, which both show who is based on whom. */
#include "base/caps.h"
#include "output/answers.h"
#include "output/terminal.h"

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
