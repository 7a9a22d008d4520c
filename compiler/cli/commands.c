/* The table of commands, made from the list in commands.h. */
#include "cli/commands.h"

const command SHOW_COMMAND = {
    .name = "show",
    .operands = "[SOURCE]",
    .summary = "list every cvar that is set, with its value and who set it",
    .details = "SOURCE may be a blob, which is then answered by the runtime.",
    .example = "cvarc show MyGame --profile Android_Low",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS, TAKES_BOOT_OPTIONS},
    .formats = {PRINTS(TSV), PRINTS(JSON)},
    .run = run_show,
};

const command EXPLAIN_COMMAND = {
    .name = "explain",
    .operands = "CVAR [SOURCE]",
    .summary = "say which line gives a cvar its value, and why the others lose",
    .details = "Lists the winner and every loser with its file, line, tag and route, and then the lines that name the "
               "cvar where this boot never looks.",
    .example = "cvarc explain r.ShadowQuality MyGame --profile Android_Low",
    .fewest_operands = 1,
    .most_operands = 2,
    .options = {TAKES_TREE_OPTIONS, TAKES_BOOT_OPTIONS},
    .formats = {PRINTS(JSON)},
    .run = run_explain,
};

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

const command CONSOLE_COMMAND = {
    .name = "console",
    .operands = "BLOB",
    .summary = "open the runtime's console on a blob",
    .details = "On a terminal it has line editing, completion and history; from a pipe it prints plain replies. Type "
               "Help for the commands, and exit to leave.",
    .example = "cvarc console Android.cvb --profile Android_Low",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {TAKES_BOOT_OPTIONS, TAKES(PLATFORM), TAKES(BUILD), TAKES(DIALECT), TAKES(LAUNCH)},
    .run = run_console,
};

const command MATCH_COMMAND = {
    .name = "match",
    .operands = "[SOURCE] --fact NAME=TEXT... | --devices CSV",
    .summary = "say which profile a device gets, and why",
    .details = "With --devices, a line for each device and then a summary. An ExpectedProfile column makes any other "
               "result fail.",
    .example = "cvarc match MyGame --platform Android --fact 'GpuFamily=Zeta 650' --fact TotalPhysicalGB=6",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS, TAKES(FACT), TAKES(DEVICES)},
    .formats = {PRINTS(TSV), PRINTS(CSV), PRINTS(JSON)},
    .run = run_match,
};

#define ADDRESS_OF_COMMAND(name) &name##_COMMAND,

static const command *const COMMANDS[] = {EVERY_COMMAND(ADDRESS_OF_COMMAND)};

const command_list ALL_COMMANDS = {COMMANDS, COUNT_OF(COMMANDS)};
