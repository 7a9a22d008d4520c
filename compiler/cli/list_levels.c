/* `list levels`: of whole platforms, or as one device has them. */
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/levels.h"

static void print_result(const invocation *call, level_grids grids, size_t platform_count)
{
    if (call->diags->fatal_count > 0)
        return;
    if (call->format == FORMAT_JSON)
        print_levels_as_json(call->memory, &grids);
    else if (call->format == FORMAT_TSV)
        print_levels_as_tsv(call->memory, &grids);
    else
        print_levels(call->memory, &grids, platform_count);
}

static exit_code run_list_levels(invocation *call)
{
    const char *pattern = option_value(call, OPT_ONLY);
    if (has_boot_option(call)) {
        const device_view *view = boot_given_device(call, operand(call, 0));
        if (view)
            print_result(call, levels_of_device(view, pattern), 1);
        return EXIT_FINE;
    }
    platform_list platforms;
    const query_source *from = open_given_platforms(call, operand(call, 0), &platforms);
    if (from)
        print_result(call, levels_of_platforms(from, &platforms, pattern), platforms.count);
    return EXIT_FINE;
}

const command LIST_LEVELS_COMMAND = {
    .name = "list levels",
    .operands = "[SOURCE]",
    .summary = "list each group's members against its levels",
    .details = "--only picks members or whole groups. With --profile or --fact, also each group's level there and the "
               "members that something stronger pins.",
    .example = "cvarc list levels MyGame --platform Android --only ShadowQuality",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS, TAKES(PROFILE), TAKES(BUCKET), TAKES(FACT), TAKES(ONLY)},
    .formats = {PRINTS(TSV), PRINTS(JSON)},
    .run = run_list_levels,
    .repeating = {TAKES(PLATFORM)},
};
