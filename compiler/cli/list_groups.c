/* `list groups`: of whole platforms, or as one device has them. */
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/answers.h"

static void print_result(const invocation *call, listed_groups groups, bool names_platforms)
{
    if (call->diags->fatal_count > 0)
        return;
    if (call->format == FORMAT_JSON)
        print_groups_as_json(call->memory, &groups);
    else if (call->format == FORMAT_TSV)
        print_groups_as_tsv(call->memory, &groups);
    else
        print_groups(call->memory, &groups, names_platforms);
}

static exit_code run_list_groups(invocation *call)
{
    if (has_boot_option(call)) {
        const device_view *view = boot_given_device(call, operand(call, 0));
        if (view)
            print_result(call, device_groups(view), false);
        return EXIT_FINE;
    }
    platform_list platforms;
    const query_source *from = open_given_platforms(call, operand(call, 0), &platforms);
    if (from)
        print_result(call, groups_of_platforms(from, &platforms), platforms.count > 1);
    return EXIT_FINE;
}

const command LIST_GROUPS_COMMAND = {
    .name = "list groups",
    .operands = "[SOURCE]",
    .summary = "list the scalability groups and their levels",
    .details = "With --profile or --fact, also each group's level there and the members that something stronger pins.",
    .example = "cvarc list groups MyGame --profile Android_Low",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS, TAKES_BOOT_OPTIONS},
    .formats = {PRINTS(TSV), PRINTS(JSON)},
    .run = run_list_groups,
    .repeating = {TAKES(PLATFORM)},
};
