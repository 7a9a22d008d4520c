#include "cli/commands.h"

#include "cli/build_step.h"

const command COMMANDS[] = {
    {"bake", "[SOURCE] -o PATH", "compile a config tree into a blob for each platform",
     "Writes PATH/<Platform>.cvb for each platform, or the one file when PATH ends in .cvb, or a C array when it ends "
     "in .c or .h. Nothing is written unless every platform compiles. Each --profile keeps one profile, besides the "
     "default, and drops the rest.",
     "cvarc bake MyGame --platform Android --build shipping -o Android.cvb", 0, 1,
     TREE_OPTIONS | BUILD_STEP_OPTIONS | OPT(PROFILE) | OPT(SYMBOL), FORMAT(JSON), run_bake,
     OPT(PLATFORM) | OPT(PROFILE)},
    {"show", "[SOURCE]", "list every cvar that is set, with its value and who set it",
     "SOURCE may be a blob, which is then answered by the runtime.", "cvarc show MyGame --profile Android_Low", 0, 1,
     TREE_OPTIONS | BOOT_OPTIONS, FORMAT(TSV) | FORMAT(JSON), run_show, 0},
    {"explain", "CVAR [SOURCE]", "say which line gives a cvar its value, and why the others lose",
     "Lists the winner and every loser with its file, line, tag and route, and then the lines that name the cvar where "
     "this boot never looks.",
     "cvarc explain r.ShadowQuality MyGame --profile Android_Low", 1, 2, TREE_OPTIONS | BOOT_OPTIONS, FORMAT(JSON),
     run_explain, 0},
    {"diff", "[SOURCE [SOURCE]]", "list what differs between two trees, blobs, engines or profiles",
     "Compares effective values on every platform, profile and bucket, and also levels and device rules. A SOURCE may "
     "be a tree, a blob or a folder of blobs. One is enough with --against or --against-engine. Exits with 0 if they "
     "are the same, 1 if they differ, and 2 for any error.",
     "cvarc diff Before After --format markdown", 0, 2,
     TREE_OPTIONS | OPT(PROFILE) | OPT(AGAINST) | OPT(AGAINST_ENGINE) | OPT(BUCKET) | OPT(ALL),
     FORMAT(JSON) | FORMAT(MARKDOWN), run_diff, OPT(PLATFORM) | OPT(PROFILE)},
    {"report", "[SOURCE] -o FILE", "write one HTML page to browse every profile, level and finding",
     "The page needs no network. It covers all platforms unless --platform names some. Findings do not fail this "
     "command.",
     "cvarc report MyGame -o report.html", 0, 1, TREE_OPTIONS | OPT(OUTPUT) | OPT(ENGINE_FINDINGS), 0, run_report,
     OPT(PLATFORM)},
    {"list profiles", "[SOURCE]", "list the device profiles, as a tree",
     "Covers all platforms unless --platform names some.", "cvarc list profiles MyGame --platform Android", 0, 1,
     TREE_OPTIONS, FORMAT(TSV) | FORMAT(JSON), run_list_profiles, OPT(PLATFORM)},
    {"list groups", "[SOURCE]", "list the scalability groups and their levels",
     "With --profile or --fact, also each group's level there and the members that something stronger pins.",
     "cvarc list groups MyGame --profile Android_Low", 0, 1, TREE_OPTIONS | BOOT_OPTIONS, FORMAT(TSV) | FORMAT(JSON),
     run_list_groups, OPT(PLATFORM)},
    {"list platforms", "[SOURCE]", "list the platforms",
     "They are the manifest's, or else every DeviceType and every folder with a platform layer.",
     "cvarc list platforms MyGame", 0, 1, TREE_OPTIONS, FORMAT(TSV) | FORMAT(JSON), run_list_platforms, OPT(PLATFORM)},
    {"ini", "[SOURCE] --type TYPE", "print merged ini data",
     "Merges the layers of one ini type for one platform, as the engine does.",
     "cvarc ini MyGame --platform Android --type Scalability --section ShadowQuality@0 --why", 0, 1,
     TREE_OPTIONS | OPT(TYPE) | OPT(SECTION) | OPT(KEY) | OPT(WHY) | OPT(USER_SETTINGS), FORMAT(JSON), run_ini, 0},
    {"verify", "LOG [SOURCE]", "compare the prediction with a real engine's log or cvar dump",
     "LOG is a boot log, logcat output or the CSV of DumpCVars. A log supplies the version, platform, build, profile, "
     "bucket and launch switches, unless options name them. Exits with 1 if anything differs.",
     "cvarc verify Saved/Logs/MyGame.log MyGame --engine UE_5.4/Engine", 1, 2,
     TREE_OPTIONS | OPT(PROFILE) | OPT(BUCKET) | OPT(USER_SETTINGS) | OPT(ALL), FORMAT(JSON), run_verify, 0},
    {"inspect", "BLOB", "validate a blob and say what is in it",
     "Prints the header, the counts and the size of each section.", "cvarc inspect Android.cvb", 1, 1, 0, FORMAT(JSON),
     run_inspect, 0},
    {"console", "BLOB", "open the runtime's console on a blob",
     "On a terminal it has line editing, completion and history; from a pipe it prints plain replies. Type Help for "
     "the commands, and exit to leave.",
     "cvarc console Android.cvb --profile Android_Low", 1, 1,
     BOOT_OPTIONS | OPT(PLATFORM) | OPT(BUILD) | OPT(DIALECT) | OPT(LAUNCH), 0, run_console, 0},
    {"match", "[SOURCE] --fact NAME=TEXT... | --devices CSV", "say which profile a device gets, and why",
     "With --devices, a line for each device and then a summary. An ExpectedProfile column makes any other result "
     "fail.",
     "cvarc match MyGame --platform Android --fact 'GpuFamily=Zeta 650' --fact TotalPhysicalGB=6", 0, 1,
     TREE_OPTIONS | OPT(FACT) | OPT(DEVICES), FORMAT(TSV) | FORMAT(CSV) | FORMAT(JSON), run_match, 0},
    {"check", "[SOURCE]", "find lines that fail to do what they say",
     "Looks at every platform, profile, bucket and level. Errors fail the gate, and with --werror so do warnings. A "
     "comment `; cvarc: allow CODE` above a line waives a finding.",
     "cvarc check MyGame --werror --baseline cvarc-baseline.json", 0, 1,
     TREE_OPTIONS | OPT(NOTES) | OPT(ALL) | OPT(ENGINE_FINDINGS) | OPT(WERROR) | OPT(BASELINE) | OPT(WRITE_BASELINE),
     FORMAT(JSON) | FORMAT(SARIF), run_check, OPT(PLATFORM)},
    {"schema import", "FILE... [-o FILE]", "make a schema from cvar dumps, logs, ConsoleHelp.html or C++ sources",
     "Folders are searched. Where several sources name a cvar, the best one gives each field, and what none says stays "
     "unknown. Writes YAML, to standard output unless -o is given.",
     "cvarc schema import MyGame/Source ConsoleVars.csv -o cvars.yaml", 1, SIZE_MAX, OPT(OUTPUT), FORMAT(JSON),
     run_schema_import, 0},
    {"schema header", "[SOURCE]", "write typed C handles for a schema's cvars",
     "SOURCE may be the schema itself. With these handles, a misspelt cvar or a wrong type is a compile error. Names "
     "start with game_ unless --prefix is given. Without -o, the header goes to standard output.",
     "cvarc schema header MyGame -o game_cvars.h", 0, 1,
     BUILD_STEP_OPTIONS | OPT(PREFIX) | OPT(SCHEMA) | OPT(ENGINE) | OPT(DIALECT), 0, run_schema_header, 0},
    {"init", "[DIR]", "start a project",
     "Writes a small project that bakes and checks clean. In an Unreal project, or where Config/ has ini files, it "
     "writes only cvarc.yaml. It never overwrites a file.",
     "cvarc init MyGame", 0, 1, OPT(ENGINE) | OPT(DIALECT), 0, run_init, 0},
    {"completion", "SHELL", "print the completion script for bash, zsh or fish",
     "Installing cvarc puts all three in place.", "cvarc completion bash", 1, 1, 0, 0, run_completion, 0},
    {"man", "", "print the manual page", "It is in roff. Installing cvarc puts it in place.", "cvarc man", 0, 0, 0, 0,
     run_man, 0},
};

const size_t COMMAND_COUNT = COUNT_OF(COMMANDS);
