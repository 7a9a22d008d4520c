/* `list plugins`. */
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/plugins.h"

static exit_code run_list_plugins(invocation *call)
{
    platform_list platforms;
    const query_source *from = open_given_platforms(call, operand(call, 0), &platforms);
    if (from && !from->project)
        report(call->diags, CODE_USAGE, NOWHERE, "a blob does not list its plugins; give the project's folder");
    if (!from || !from->project)
        return EXIT_FOUND_FAULT;
    listed_plugins plugins = plugins_of_platforms(from->project, &platforms);
    if (call->diags->fatal_count > 0)
        return EXIT_FOUND_FAULT;
    if (call->format == FORMAT_JSON)
        print_plugins_as_json(call->memory, &plugins);
    else if (call->format == FORMAT_TSV)
        print_plugins_as_tsv(&plugins);
    else
        print_plugins(call->memory, &plugins, platforms.count, option_value(call, OPT_ALL) != NULL);
    return EXIT_FINE;
}

const command LIST_PLUGINS_COMMAND = {
    .name = "list plugins",
    .operands = "[SOURCE]",
    .summary = "list the plugins, and why each is on or off",
    .details = "Covers all platforms unless --platform names some. Boot merges the config of those that are on.",
    .example = "cvarc list plugins MyGame --platform Android --build shipping",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS, TAKES(ALL)},
    .formats = {PRINTS(TSV), PRINTS(JSON)},
    .run = run_list_plugins,
    .repeating = {TAKES(PLATFORM)},
};
