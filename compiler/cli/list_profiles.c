/* `list profiles` and `list platforms`. */
#include "base/caps.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/terminal.h"

typedef struct listed {
    const char *name, *parent, *device_type; /* Empty for none. */
    bool is_default;
    struct listed *first_child, *next;
} listed;

typedef struct listing {
    arena *memory;
    VECTOR(listed) profiles;
    map numbers;
} listing;

static void add(listing *all, listed item)
{
    map_slot *slot = map_insert(all->memory, &all->numbers, cvc_slice_of(item.name));
    if (slot->number == 0) {
        PUSH(all->memory, all->profiles, item);
        slot->number = all->profiles.count;
    }
    all->profiles.items[slot->number - 1].is_default |= item.is_default;
}

static void gather_from_blob(const cvc_blob *blob, listing *all)
{
    cvc_blob_info info;
    cvc_profile_info item;
    cvc_blob_describe(blob, &info);
    for (uint32_t i = 0; cvc_blob_profile(blob, i, &item) == CVC_OK; i++)
        add(all, (listed){.name = item.name,
                          .parent = item.parent,
                          .device_type = item.device_type,
                          .is_default = i == info.default_profile});
}

static void gather_from_model(const model *m, bool with_sectionless, listing *all)
{
    EACH(profile *const, item, m->platform_profiles) {
        const profile *p = *item;
        const char *parent = p->parent ? p->parent->name : p->parent_name;
        if (p->section || with_sectionless)
            add(all, (listed){.name = p->name,
                              .parent = parent ? parent : "",
                              .device_type = p->device_type ? p->device_type : "",
                              .is_default = p == m->default_profile});
    }
}

static void add_tree_rows(arena *memory, table *rows, const listed *item, int depth)
{
    for (; item; item = item->next) {
        const char *name = arena_format(memory, "%*s%s", 2 * depth, "", item->name);
        const char *remark = depth == 0 && *item->parent ? arena_format(memory, "based on %s", item->parent) : "";
        PUSH(memory, *rows,
             (table_row){.cells = {name, item->device_type, item->is_default ? "default" : "", remark},
                         .looks = {depth == 0 ? BOLD : PLAIN, DIM, CYAN, DIM}});
        if (depth <= MAX_INHERITANCE)
            add_tree_rows(memory, rows, item->first_child, depth + 1);
    }
}

static void print_tree(listing *all)
{
    map by_name = {0};
    listed *roots = NULL;
    EACH(listed, item, all->profiles)
        map_put(all->memory, &by_name, item->name, item);
    for (size_t i = all->profiles.count; i-- > 0;) {
        listed *item = &all->profiles.items[i];
        listed *parent = *item->parent ? map_get(&by_name, item->parent) : NULL;
        listed **siblings = parent ? &parent->first_child : &roots;
        item->next = *siblings;
        *siblings = item;
    }
    table rows = {0};
    add_tree_rows(all->memory, &rows, roots, 0);
    print_table(stdout, &rows, 0);
}

static void print_profiles(invocation *call, listing *all)
{
    SORT(all->profiles, compare_name_items);
    if (call->format == FORMAT_TEXT) {
        print_tree(all);
    } else if (call->format == FORMAT_TSV) {
        EACH(const listed, item, all->profiles)
            print_tsv_row(stdout, (const char *[]){item->name, item->parent, item->device_type}, 3);
    } else {
        cJSON *root = json_object(NULL, NULL);
        cJSON *array = json_array(root, "profiles");
        EACH(const listed, item, all->profiles) {
            cJSON *entry = json_object(array, NULL);
            json_text(entry, "name", item->name);
            json_text(entry, "parent", *item->parent ? item->parent : NULL);
            json_text(entry, "device_type", *item->device_type ? item->device_type : NULL);
            json_bool(entry, "default", item->is_default);
        }
        json_print(call->memory, root);
    }
}

exit_code run_list_profiles(invocation *call)
{
    const char *path = operand(call, 0);
    listing all = {.memory = call->memory};
    const cvc_blob *blob = is_blob(path) ? open_blob(call, path) : NULL;
    project *p = is_blob(path) ? NULL : open_tree(call, path);
    platform_list platforms = p ? chosen_platforms(call, p) : (platform_list){0};
    if (blob)
        gather_from_blob(blob, &all);
    EACH(platform *, target, platforms) {
        const model *m = build_model(p, *target);
        if (m)
            gather_from_model(m, platforms.count == 1, &all);
    }
    if (call->diags->fatal_count == 0)
        print_profiles(call, &all);
    return EXIT_FINE;
}

static void print_platforms(invocation *call, const platform_list *platforms)
{
    cJSON *root = json_object(NULL, NULL);
    cJSON *array = json_array(root, "platforms");
    table rows = {0};
    EACH(platform *const, item, *platforms) {
        const name_list *chain = &(*item)->chain;
        const char *parent = chain->count > 1 ? chain->items[chain->count - 2] : NULL;
        cJSON *entry = json_object(array, NULL);
        json_text(entry, "name", (*item)->name);
        json_text(entry, "parent", parent);
        PUSH(call->memory, rows,
             (table_row){.cells = {(*item)->name, parent ? arena_format(call->memory, "based on %s", parent) : ""},
                         .looks = {PLAIN, DIM}});
        if (call->format == FORMAT_TSV)
            print_tsv_row(stdout, (const char *[]){(*item)->name, parent ? parent : ""}, 2);
    }
    const char *json = json_finish(call->memory, root, true);
    if (call->format == FORMAT_JSON)
        fputs(json, stdout);
    else if (call->format == FORMAT_TEXT)
        print_table(stdout, &rows, 0);
}

exit_code run_list_platforms(invocation *call)
{
    const char *path = operand(call, 0);
    const cvc_blob *blob = is_blob(path) ? open_blob(call, path) : NULL;
    project *p = is_blob(path) ? NULL : open_tree(call, path);
    platform_list platforms = p ? chosen_platforms(call, p) : (platform_list){0};
    platform baked = {0};
    if (blob) {
        cvc_blob_info info;
        cvc_blob_describe(blob, &info);
        baked.name = info.platform;
        PUSH(call->memory, platforms, &baked);
    }
    if (call->diags->fatal_count == 0)
        print_platforms(call, &platforms);
    return EXIT_FINE;
}
