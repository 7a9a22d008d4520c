/* Merged ini data as ini text or as JSON, with the words for each fate. */
#include "output/answers.h"

#include "output/terminal.h"

static const char *const FATE_NAMES[] = {"kept", "replaced", "removed", "duplicate", "applied", "missed"};

static const char *line_text(arena *memory, const ini_record *record, bool with_operator)
{
    bool shows_operator = with_operator && record->op != '=';
    return arena_format(memory, "%.*s%s=%s", shows_operator, &record->op, record->key, record->value);
}

static void print_fates(arena *memory, const ini_section *section)
{
    table rows = {0};
    EACH(const ini_record, record, section->records) {
        const char *fate_text = FATE_NAMES[record->fate];
        if (record->by)
            fate_text = arena_format(memory, "%s %s %s", fate_text, record->fate == FATE_DUPLICATE ? "of" : "by",
                                     short_place_text(memory, record->by->at));
        else if (record->fate == FATE_MISSED)
            fate_text = "removes nothing";
        bool is_live = record->fate == FATE_LIVE;
        PUSH(memory, rows,
             (table_row){.cells = {line_text(memory, record, true), short_place_text(memory, record->at), fate_text},
                         .looks = {is_live ? PLAIN : DIM, DIM, is_live ? GREEN : YELLOW}});
    }
    print_table(stdout, &rows, 0);
}

void print_sections(arena *memory, const section_list *sections, bool shows_fates)
{
    EACH(const ini_section *const, item, *sections) {
        if (item != sections->items)
            putchar('\n');
        print_line(memory, stdout, BOLD, "[%s]", (*item)->name);
        if (shows_fates) {
            print_fates(memory, *item);
            continue;
        }
        EACH(const ini_record *const, entry, (*item)->entries)
            print_line(memory, stdout, PLAIN, "%s", line_text(memory, *entry, false));
    }
}

static cJSON *values_of(arena *memory, map *arrays, cJSON *section, const char *key)
{
    map_slot *slot = map_insert(memory, arrays, cvc_slice_of(key));
    return slot->pointer = slot->pointer ? slot->pointer : json_array(section, key);
}

static void add_json_lines(arena *memory, const ini_section *section, cJSON *object)
{
    map arrays = {0};
    EACH(const ini_record, record, section->records) {
        cJSON *entry = json_object(values_of(memory, &arrays, object, record->key), NULL);
        json_text(entry, "value", record->value);
        json_text(entry, "operator", (char[]){record->op, '\0'});
        json_place(entry, record->at);
        json_text(entry, "fate", FATE_NAMES[record->fate]);
        if (record->by)
            json_place(json_object(entry, "by"), record->by->at);
    }
}

void print_sections_as_json(arena *memory, const section_list *sections, bool shows_fates)
{
    cJSON *root = json_object(NULL, NULL);
    EACH(const ini_section *const, item, *sections) {
        cJSON *object = json_object(root, (*item)->name);
        map arrays = {0};
        if (shows_fates) {
            add_json_lines(memory, *item, object);
            continue;
        }
        EACH(const ini_record *const, entry, (*item)->entries)
            json_text(values_of(memory, &arrays, object, (*entry)->key), NULL, (*entry)->value);
    }
    json_print(memory, root);
}
