#include "cli/blob_boot.h"
#include "cli/commands.h"
#include "output/terminal.h"

typedef struct shown {
    const char *name, *value;
    cvc_set_by set_by;
    place at;
} shown;

typedef VECTOR(shown) shown_list;

static void print_json(invocation *call, const boot_label *label, const shown_list *cvars)
{
    cJSON *root = label_json(label);
    cJSON *array = json_array(root, "cvars");
    EACH(const shown, item, *cvars)
        json_cvar(array, item->name, item->value, item->set_by, item->at);
    json_print(call->memory, root);
}

static void print_cvars(invocation *call, boot_label label, shown_list *cvars)
{
    SORT(*cvars, compare_name_items);
    if (call->format == FORMAT_JSON) {
        print_json(call, &label, cvars);
        return;
    }
    table rows = {0};
    EACH(const shown, item, *cvars) {
        const char *where = item->at.file ? place_text(call->memory, item->at) : "";
        table_row row = {.cells = {item->name, item->value, cvc_set_by_name(item->set_by), where},
                         .looks = {PLAIN, BOLD, CYAN, DIM}};
        if (call->format == FORMAT_TSV)
            print_tsv_row(stdout, row.cells, 3);
        else
            PUSH(call->memory, rows, row);
    }
    if (call->format == FORMAT_TEXT) {
        print_table(stdout, &rows, 0);
        print_line(call->memory, stdout, DIM, "%zu cvar%s on %s", cvars->count, plural(cvars->count),
                   label_text(call->memory, &label));
    }
}

static void show_blob(invocation *call, const char *path)
{
    const cvc_blob *blob = open_blob(call, path);
    cvc_registry *registry = blob ? boot_blob(call, blob) : NULL;
    if (!registry)
        return;
    shown_list cvars = {0};
    size_t cursor = 0;
    for (const cvc_var *var; (var = cvc_next(registry, &cursor)) != NULL;) {
        cvc_var_info info;
        cvc_layer layer;
        cvc_describe(var, &info);
        if (winning_layer(registry, var, &layer))
            PUSH(call->memory, cvars,
                 (shown){info.name, arena_copy(call->memory, cvc_slice_of(layer.text)), layer.set_by,
                         place_of_layer(call->memory, &layer)});
    }
    print_cvars(call, label_of_registry(registry), &cvars);
    cvc_destroy(registry);
}

static void show_tree(invocation *call, const char *path)
{
    project *p = open_tree(call, path);
    const trace *t = p ? chosen_boot(call, p) : NULL;
    if (!t)
        return;
    shown_list cvars = {0};
    EACH(cvar *const, item, t->model->cvars) {
        const event *winner = winner_of(t, *item);
        if (winner)
            PUSH(call->memory, cvars,
                 (shown){(*item)->name, winner->setting->value->text, winner->set_by, winner->setting->at});
    }
    print_cvars(call, label_of_trace(t), &cvars);
}

exit_code run_show(invocation *call)
{
    if (is_blob(operand(call, 0)))
        show_blob(call, operand(call, 0));
    else
        show_tree(call, operand(call, 0));
    return EXIT_FINE;
}
