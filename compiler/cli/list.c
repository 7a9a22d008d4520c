/* The `list` commands. Groups and levels are of whole platforms, or as one device has them. */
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

static void print_group_result(const invocation *call, listed_groups groups, bool names_platforms)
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
            print_group_result(call, device_groups(view), false);
        return EXIT_FINE;
    }
    platform_list platforms;
    const query_source *from = open_given_platforms(call, operand(call, 0), &platforms);
    if (from)
        print_group_result(call, groups_of_platforms(from, &platforms), platforms.count > 1);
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

static void print_level_result(const invocation *call, level_grids grids, size_t platform_count)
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
            print_level_result(call, levels_of_device(view, pattern), 1);
        return EXIT_FINE;
    }
    platform_list platforms;
    const query_source *from = open_given_platforms(call, operand(call, 0), &platforms);
    if (from)
        print_level_result(call, levels_of_platforms(from, &platforms, pattern), platforms.count);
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
    .options = {TAKES_TREE_OPTIONS, TAKES(PROFILE), TAKES(BUCKET), TAKES(FACT), TAKES_DEVICE_NAMES, TAKES(ONLY)},
    .formats = {PRINTS(TSV), PRINTS(JSON)},
    .run = run_list_levels,
    .repeating = {TAKES(PLATFORM)},
};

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

static exit_code run_list_textures(invocation *call)
{
    const device_view *view = boot_given_device(call, operand(call, 0));
    if (!view)
        return EXIT_FOUND_FAULT;
    device_textures all = textures_of_device(view);
    if (call->diags->fatal_count > 0)
        return EXIT_FOUND_FAULT;
    if (call->format == FORMAT_JSON)
        print_textures_as_json(call->memory, &view->label, &all);
    else if (call->format == FORMAT_TSV)
        print_textures_as_tsv(call->memory, &all);
    else
        print_textures(call->memory, &view->label, &all);
    return EXIT_FINE;
}

const command LIST_TEXTURES_COMMAND = {
    .name = "list textures",
    .operands = "[SOURCE]",
    .summary = "list a profile's texture groups as the game has them",
    .details = "Text shows the fields that differ from their defaults. TSV has a row of group, field and value for "
               "every field. Both are for the device's memory bucket.",
    .example = "cvarc list textures MyGame --profile Android_Low --bucket Smallest",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS, TAKES_BOOT_OPTIONS},
    .formats = {PRINTS(TSV), PRINTS(JSON)},
    .run = run_list_textures,
};
