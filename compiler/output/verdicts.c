/* Differences, agreements and what cannot be proved, as text or as JSON. */

#include "output/answers.h"
#include "output/terminal.h"

enum { DIFFERENCES_SHOWN = 20, NAMES_SHOWN = 3, LONGEST_VALUE = 60 };

static void add_json_verdicts(cJSON *root, const char *key, const verdict_list *verdicts)
{
    cJSON *array = json_array(root, key);
    EACH(const verdict, item, *verdicts) {
        cJSON *entry = json_object(array, NULL);
        json_text(entry, "name", item->name);
        json_text(entry, "reason", item->reason);
        cJSON *theirs = json_object(entry, "engine");
        json_text(theirs, "value", item->theirs);
        json_place(theirs, item->their_at);
        cJSON *ours = json_object(entry, "config");
        json_text(ours, "value", item->ours);
        json_text(ours, "set_by", item->set_by);
        json_text(ours, "route", item->route);
        json_place(ours, item->our_at);
    }
}

void print_verdicts_as_json(arena *memory, const boot_label *label, const verification *result)
{
    cJSON *root = label_json(label);
    json_count(root, "lines_compared", result->compared);
    add_json_verdicts(root, "differences", &result->verdicts[VERDICT_DIFFERS]);
    add_json_verdicts(root, "agreements", &result->verdicts[VERDICT_AGREES]);
    add_json_verdicts(root, "unproven", &result->verdicts[VERDICT_UNPROVEN]);
    json_print(memory, root);
}

static void print_difference(arena *memory, const boot_label *label, const verdict *item)
{
    table rows = {0};
    print_line(memory, stdout, RED, "%s: %s", item->name, item->reason);
    if (item->their_at.file)
        PUSH(memory, rows,
             (table_row){.cells = {"engine", clipped(memory, item->theirs ? item->theirs : "", LONGEST_VALUE),
                                   short_place_text(memory, item->their_at)},
                         .looks = {PLAIN, BOLD, DIM}});
    if (item->ours)
        PUSH(memory, rows,
             (table_row){.cells = {"config", clipped(memory, item->ours, LONGEST_VALUE),
                                   short_place_text(memory, item->our_at), item->set_by,
                                   with_short_places(memory, label, item->route)},
                         .looks = {PLAIN, BOLD, DIM, CYAN, PLAIN}});
    print_table(stdout, &rows, 2);
    putchar('\n');
}

static void print_agreements(arena *memory, const verdict_list *verdicts)
{
    table rows = {0};
    EACH(const verdict, item, *verdicts)
        PUSH(memory, rows,
             (table_row){.cells = {item->name, item->ours, short_place_text(memory, item->our_at)},
                         .looks = {PLAIN, BOLD, DIM}});
    print_line(memory, stdout, BOLD, "Agrees:");
    print_table(stdout, &rows, 2);
    putchar('\n');
}

static void print_unproven(arena *memory, const verdict_list *verdicts, bool shows_all)
{
    map names_by_reason = {0};
    name_list reasons = {0};
    EACH(const verdict, item, *verdicts) {
        name_list *names = map_get(&names_by_reason, item->reason);
        if (!names) {
            map_put(memory, &names_by_reason, item->reason, names = NEW(memory, name_list));
            PUSH(memory, reasons, item->reason);
        }
        PUSH(memory, *names, item->name);
    }
    print_line(memory, stdout, BOLD, "Cannot prove:");
    EACH(const char *, reason, reasons) {
        const name_list *names = map_get(&names_by_reason, *reason);
        print_line(memory, stdout, PLAIN, "  %4zu  %s", names->count, *reason);
        print_line(memory, stdout, DIM, "        %s",
                   join_names(memory, names, shows_all ? names->count : NAMES_SHOWN));
    }
    putchar('\n');
}

void print_verdicts(arena *memory, const boot_label *label, const verification *result, bool shows_all)
{
    const verdict_list *differences = &result->verdicts[VERDICT_DIFFERS];
    const verdict_list *agreements = &result->verdicts[VERDICT_AGREES];
    const verdict_list *unproven = &result->verdicts[VERDICT_UNPROVEN];
    for (size_t i = 0; i < differences->count && (shows_all || i < DIFFERENCES_SHOWN); i++)
        print_difference(memory, label, &differences->items[i]);
    if (!shows_all && differences->count > DIFFERENCES_SHOWN)
        print_line(memory, stdout, DIM, "... and %zu more; --all shows them", differences->count - DIFFERENCES_SHOWN);
    if (shows_all && agreements->count > 0)
        print_agreements(memory, agreements);
    if (unproven->count > 0)
        print_unproven(memory, unproven, shows_all);
    print_line(memory, stdout, differences->count > 0 ? RED : GREEN, "%zu difference%s; %zu agree, %zu unproven",
               differences->count, plural(differences->count), agreements->count, unproven->count);
    print_line(memory, stdout, DIM, "%zu line%s compared with %s", result->compared, plural(result->compared),
               label_text(memory, label));
}
