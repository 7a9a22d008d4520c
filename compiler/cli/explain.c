#include "query/explain.h"

#include "cli/blob_boot.h"
#include "cli/commands.h"
#include "output/terminal.h"

enum { LONGEST_VALUE = 48, MOST_ELSEWHERE = 12 };

typedef struct explanation {
    const char *name;
    const char *default_text, *help; /* May be NULL. */
    boot_label label;
    contender_list sets; /* The winner, if there is one, comes first. */
    mentions mentions;
} explanation;

static const contender *winner_in(const explanation *answer)
{
    return answer->sets.count > 0 && !answer->sets.items[0].reason ? answer->sets.items : NULL;
}

static void add_json_contender(cJSON *entry, const contender *item)
{
    json_text(entry, "value", item->value);
    json_text(entry, "set_by", item->set_by);
    json_place(entry, item->at);
    json_text(entry, "route", item->route);
    json_text(entry, "reason", item->reason);
}

static void print_json(invocation *call, const explanation *answer)
{
    const contender *winner = winner_in(answer);
    cJSON *root = label_json(&answer->label);
    json_text(root, "name", answer->name);
    json_text(root, "value", winner ? winner->value : NULL);
    json_text(root, "set_by", winner ? winner->set_by : NULL);
    json_text(root, "default", answer->default_text);
    if (winner)
        add_json_contender(json_object(root, "winner"), winner);
    else
        json_text(root, "winner", NULL);
    cJSON *losers = json_array(root, "losers");
    EACH(const contender, item, answer->sets)
        if (item != winner)
            add_json_contender(json_object(losers, NULL), item);
    cJSON *elsewhere = json_array(root, "elsewhere");
    EACH(const contender, item, answer->mentions.elsewhere)
        add_json_contender(json_object(elsewhere, NULL), item);
    json_count(root, "lines_in_other_profiles", answer->mentions.in_other_profiles);
    json_print(call->memory, root);
}

static void print_sets(arena *memory, const explanation *answer)
{
    table rows = {0};
    EACH(const contender, item, answer->sets) {
        const char *where = item->at.file ? place_text(memory, item->at) : "";
        const char *why = item->reason
                              ? arena_format(memory, "%s%s%s", item->route, *item->route ? ": " : "", item->reason)
                              : item->route;
        PUSH(memory, rows,
             (table_row){{item->reason ? "loses" : "wins", clipped(memory, item->value, LONGEST_VALUE),
                          item->set_by ? item->set_by : "", where},
                         {item->reason ? YELLOW : GREEN, BOLD, CYAN},
                         *why ? why : NULL});
    }
    if (rows.count > 0)
        putchar('\n');
    print_table(stdout, &rows, 2);
}

static void print_mentions(arena *memory, const mentions *found)
{
    table rows = {0};
    for (size_t i = 0; i < found->elsewhere.count && i < MOST_ELSEWHERE; i++) {
        const contender *item = &found->elsewhere.items[i];
        const char *why = item->route ? arena_format(memory, "%s: %s", item->route, item->reason) : item->reason;
        PUSH(memory, rows,
             (table_row){.cells = {clipped(memory, item->value, LONGEST_VALUE), place_text(memory, item->at), why},
                         .looks = {BOLD, PLAIN, DIM}});
    }
    if (rows.count + found->in_other_profiles > 0)
        puts("\nNamed where this boot never looks:");
    print_table(stdout, &rows, 2);
    if (found->elsewhere.count > rows.count)
        printf("  %zu more, which --format json lists\n", found->elsewhere.count - rows.count);
    if (found->in_other_profiles > 0)
        printf("  %zu line%s of other profiles\n", found->in_other_profiles, plural(found->in_other_profiles));
}

static void print_explanation(invocation *call, const explanation *answer)
{
    arena *memory = call->memory;
    const contender *winner = winner_in(answer);
    if (call->format == FORMAT_JSON) {
        print_json(call, answer);
        return;
    }
    if (winner)
        print_line(memory, stdout, BOLD, "%s = %s, set by %s", answer->name, winner->value, winner->set_by);
    else
        print_line(memory, stdout, BOLD, "%s is not set, so it keeps its default%s%s", answer->name,
                   answer->default_text ? " of " : "", answer->default_text ? answer->default_text : "");
    print_line(memory, stdout, DIM, "on %s", label_text(memory, &answer->label));
    if (answer->help && *answer->help)
        print_line(memory, stdout, DIM, "%.*s", (int)strcspn(answer->help, "\n"), answer->help);
    print_sets(memory, answer);
    print_mentions(memory, &answer->mentions);
}

static void refuse_name(invocation *call, const char *name, const name_list *known)
{
    report(call->diags, CODE_UNKNOWN_NAME, NOWHERE, "nothing here names a cvar '%s'%s", name,
           did_you_mean(call->memory, nearest_name(name, known->items, known->count)));
}

static void explain_in_tree(invocation *call, const char *name, const char *path)
{
    project *p = open_tree(call, path);
    const trace *t = p ? chosen_boot(call, p) : NULL;
    if (!t)
        return;
    const cvar *target = find_cvar(t->model, name);
    const schema_entry *entry = map_get(&p->schema.by_name, name);
    name = entry ? entry->name : name;
    explanation answer = {
        .name = target ? target->name : name, .label = label_of_trace(t), .mentions = find_mentions(t, name)};
    answer.default_text = entry ? entry->default_text : NULL;
    answer.help = entry ? entry->help : NULL;
    if (target)
        answer.sets = list_contenders(t, target);
    EACH(const contender, item, answer.mentions.merged_away)
        PUSH(call->memory, answer.sets, *item);
    if (target || entry ||
        answer.sets.count + answer.mentions.elsewhere.count + answer.mentions.in_other_profiles > 0) {
        print_explanation(call, &answer);
        return;
    }
    name_list known = {0};
    EACH(cvar *const, item, t->model->cvars)
        PUSH(call->memory, known, (*item)->name);
    EACH(schema_entry *const, item, p->schema.entries)
        PUSH(call->memory, known, (*item)->name);
    refuse_name(call, name, &known);
}

static void explain_variable(invocation *call, const cvc_registry *registry, const cvc_var *var, explanation *answer)
{
    arena *memory = call->memory;
    cvc_layer winner;
    cvc_layer layer;
    uint32_t count = 1;
    while (cvc_get_layer(registry, var, count, &layer) == CVC_OK)
        count++;
    if (!winning_layer(registry, var, &winner))
        return;
    while (--count > 0 && cvc_get_layer(registry, var, count, &layer) == CVC_OK) {
        const char *reason =
            layer.set_by == winner.set_by
                ? "a value given at run time beats a baked one"
                : arena_format(memory, "%s outranks %s", cvc_set_by_name(winner.set_by), cvc_set_by_name(layer.set_by));
        const char *text = arena_copy(memory, cvc_slice_of(layer.wins ? winner.text : layer.text));
        PUSH(memory, answer->sets,
             (contender){text, cvc_set_by_name(layer.set_by), place_of_layer(memory, &layer),
                         layer.source == CVC_FROM_BLOB ? "baked" : "given at run time", layer.wins ? NULL : reason});
    }
}

static void explain_in_blob(invocation *call, const char *name, const char *path)
{
    const cvc_blob *blob = open_blob(call, path);
    cvc_registry *registry = blob ? boot_blob(call, blob) : NULL;
    if (!registry)
        return;
    explanation answer = {.label = label_of_registry(registry)};
    name_list known = {0};
    size_t cursor = 0;
    for (const cvc_var *var; (var = cvc_next(registry, &cursor)) != NULL;) {
        cvc_var_info info;
        cvc_describe(var, &info);
        PUSH(call->memory, known, info.name);
        if (same_name(info.name, name)) {
            answer.name = info.name;
            explain_variable(call, registry, var, &answer);
        }
    }
    cvc_schema_entry entry;
    for (uint32_t i = 0; cvc_blob_schema(blob, i, &entry) == CVC_OK; i++) {
        answer.default_text = same_name(entry.name, name) ? entry.default_text : answer.default_text;
        answer.help = same_name(entry.name, name) ? entry.help : answer.help;
    }
    SORT(known, compare_name_items);
    if (answer.name)
        print_explanation(call, &answer);
    else
        refuse_name(call, name, &known);
    cvc_destroy(registry);
}

exit_code run_explain(invocation *call)
{
    const char *name = operand(call, 0);
    if (!*name)
        report(call->diags, CODE_USAGE, NOWHERE, "the cvar's name is empty");
    else if (is_blob(operand(call, 1)))
        explain_in_blob(call, name, operand(call, 1));
    else
        explain_in_tree(call, name, operand(call, 1));
    return EXIT_FINE;
}
