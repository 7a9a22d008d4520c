/* Prints scalability groups, with their levels and what pins their members. */
#include "output/answers.h"
#include "output/terminal.h"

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
         (table_row){.cells = {name, levels, members, level, item->lock == CVC_LOCK_NONE ? "" : "locked"},
                     .looks = {BOLD, PLAIN, PLAIN, CYAN, YELLOW}});
    EACH(const held_value, held, item->pins) {
        const char *where = held->at.file ? arena_format(memory, " at %s", place_text(memory, held->at)) : "";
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
