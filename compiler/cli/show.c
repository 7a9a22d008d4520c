/* `show`: every cvar that a device has set. */
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/answers.h"
#include "query/bearing.h"
#include "query/name_pattern.h"

static exit_code run_show(invocation *call)
{
    const device_view *view = boot_given_device(call, operand(call, 0));
    if (!view)
        return EXIT_FOUND_FAULT;
    drop_unrelated_warnings(view, NULL);
    value_list values = device_values(view);
    const char *pattern = option_value(call, OPT_ONLY);
    if (pattern)
        values = values_that_fit(call->diags, &values, pattern);
    if (call->format == FORMAT_JSON)
        print_values_as_json(call->memory, &view->label, &values);
    else if (call->format == FORMAT_TSV)
        print_values_as_tsv(&values);
    else
        print_values(call->memory, &view->label, &values);
    return EXIT_FINE;
}

const command SHOW_COMMAND = {
    .name = "show",
    .operands = "[SOURCE]",
    .summary = "list every cvar that is set, with its value and who set it",
    .details = "SOURCE may be a blob, which is then answered by the runtime.",
    .example = "cvarc show MyGame --profile Android_Low",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS, TAKES_BOOT_OPTIONS, TAKES(ONLY)},
    .formats = {PRINTS(TSV), PRINTS(JSON)},
    .run = run_show,
};
