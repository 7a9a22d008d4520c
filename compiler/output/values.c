/* Prints the cvars that a device has set. */
#include "output/answers.h"
#include "output/boot_label.h"
#include "output/terminal.h"

void print_values(arena *memory, const boot_label *label, const value_list *values)
{
    table rows = {0};
    EACH(const held_value, item, *values) {
        const char *where = item->at.file ? place_text(memory, item->at) : "";
        if (item->limit)
            where = arena_format(memory, "%s%s(%s)", where, *where ? " " : "", item->limit);
        PUSH(memory, rows,
             (table_row){.cells = {item->name, item->value, cvc_set_by_name(item->set_by), where},
                         .looks = {PLAIN, BOLD, CYAN, DIM}});
    }
    print_table(stdout, &rows, 0);
    print_line(memory, stdout, DIM, "%zu cvar%s on %s", values->count, plural(values->count),
               label_text(memory, label));
}

void print_values_as_tsv(const value_list *values)
{
    EACH(const held_value, item, *values)
        print_tsv_row(stdout, (const char *[]){item->name, item->value, cvc_set_by_name(item->set_by)}, 3);
}

void print_values_as_json(arena *memory, const boot_label *label, const value_list *values)
{
    cJSON *root = label_json(label);
    cJSON *array = json_array(root, "cvars");
    EACH(const held_value, item, *values) {
        cJSON *entry = json_cvar(array, item->name, item->value, item->set_by, item->at);
        if (item->limit)
            json_text(entry, "limited_by", item->limit);
    }
    json_print(memory, root);
}
