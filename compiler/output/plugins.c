/* Text has one row for the platforms on which a plugin fares alike. The machine formats have one for each. */
#include "output/plugins.h"

#include "output/terminal.h"

#include <assert.h>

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
