/* `list profiles` and `list platforms`. */
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/answers.h"

static exit_code run_list_profiles(invocation *call)
{
    platform_list platforms;
    const query_source *from = open_given_platforms(call, operand(call, 0), &platforms);
    if (!from)
        return EXIT_FOUND_FAULT;
    listed_profiles profiles = profiles_of_platforms(from, &platforms);
    if (call->diags->fatal_count > 0)
        return EXIT_FOUND_FAULT;
    if (call->format == FORMAT_JSON)
        print_profiles_as_json(call->memory, &profiles);
    else if (call->format == FORMAT_TSV)
        print_profiles_as_tsv(&profiles);
    else
        print_profiles(call->memory, &profiles);
    return EXIT_FINE;
}

static exit_code run_list_platforms(invocation *call)
{
    platform_list platforms;
    if (!open_given_platforms(call, operand(call, 0), &platforms) || call->diags->fatal_count > 0)
        return EXIT_FOUND_FAULT;
    if (call->format == FORMAT_JSON)
        print_platforms_as_json(call->memory, &platforms);
    else if (call->format == FORMAT_TSV)
        print_platforms_as_tsv(&platforms);
    else
        print_platforms(call->memory, &platforms);
    return EXIT_FINE;
}

const command LIST_PROFILES_COMMAND = {
    .name = "list profiles",
    .operands = "[SOURCE]",
    .summary = "list the device profiles, as a tree",
    .details = "Covers all platforms unless --platform names some.",
    .example = "cvarc list profiles MyGame --platform Android",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS},
    .formats = {PRINTS(TSV), PRINTS(JSON)},
    .run = run_list_profiles,
    .repeating = {TAKES(PLATFORM)},
};

const command LIST_PLATFORMS_COMMAND = {
    .name = "list platforms",
    .operands = "[SOURCE]",
    .summary = "list the platforms",
    .details = "They are the manifest's, or else every DeviceType and every folder with a platform layer.",
    .example = "cvarc list platforms MyGame",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS},
    .formats = {PRINTS(TSV), PRINTS(JSON)},
    .run = run_list_platforms,
    .repeating = {TAKES(PLATFORM)},
};
