/* How options and commands are described. Parsing, --help, the man page and completion all follow from that. */
#ifndef CVARC_OPTIONS_H
#define CVARC_OPTIONS_H

#include "base/files.h"
#include "project/setup.h"

/* Every option, in the order of --help: X(id, name, letter or 0, what its value is or NULL, ONCE or REPEATS, help).
 * Those that say how a project is read are rows of project/setup.h. */
// clang-format off
#define EVERY_OPTION(X, SETUP_X) \
    X(OUTPUT, "output", 'o', "PATH", ONCE, "where to write") \
    X(PLATFORM, "platform", 0, "NAME", ONCE, "the platform, such as Android") \
    X(PROFILE, "profile", 0, "NAME", ONCE, "the device profile") \
    X(AGAINST, "against", 0, "NAME", ONCE, "the profile to compare --profile with") \
    X(BUCKET, "bucket", 0, "NAME", ONCE, "the memory bucket, from Largest to Tiniest; Default unless given") \
    X(FACT, "fact", 0, "NAME=TEXT", REPEATS, "a fact about the device, such as GpuFamily; facts choose the profile") \
    X(DEVICES, "devices", 0, "FILE", ONCE, "a CSV of devices, with a column for each fact") \
    X(DEVICE, "device", 0, "NAME", ONCE, "one device of that list or of the manifest's, such as \"Pixel 8\"") \
    X(LOG, "log", 0, "FILE", ONCE, "an engine's log, whose device is meant") \
    X(BY, "by", 0, "COLUMN", ONCE, "totals for each gpu, profile, tier, bucket or other column") \
    X(TYPE, "type", 0, "TYPE", ONCE, "the ini type, such as Engine, Scalability or DeviceProfiles") \
    X(SECTION, "section", 0, "NAME", ONCE, "only this section") \
    X(KEY, "key", 0, "NAME", ONCE, "only this key of the section") \
    X(ONLY, "only", 0, "PATTERN", ONCE, "only the cvars whose names match, such as r.Shadow.*") \
    X(WHY, "why", 0, NULL, ONCE, "show every line behind the result, and what became of it") \
    X(SET_BY, "set-by", 0, "TAG", ONCE, "the tag of an overlay's entries; PluginHighPriority unless given") \
    X(DEPFILE, "depfile", 0, "FILE", ONCE, "also write what the output depends on, for Make or Ninja") \
    X(STAMP, "stamp", 0, "FILE", ONCE, "touch this file on success, and make it the depfile's target") \
    X(SYMBOL, "symbol", 0, "NAME", ONCE, "the name of the C array, when PATH ends in .c or .h") \
    X(PREFIX, "prefix", 0, "NAME", ONCE, "what the generated C names start with") \
    X(NOTES, "notes", 0, NULL, ONCE, "list the notes too") \
    X(FIX, "fix", 0, NULL, ONCE, "make each cure that has one right answer; with --notes, those of notes too") \
    X(DRY_RUN, "dry-run", 0, NULL, ONCE, "with --fix: print a patch, and write nothing") \
    X(ALL, "all", 0, NULL, ONCE, "list everything, not only the first few of each kind") \
    X(ENGINE_FINDINGS, "engine-findings", 0, NULL, ONCE, "also list findings that lie wholly in the engine's files") \
    X(WERROR, "werror", 0, NULL, ONCE, "fail on warnings too") \
    X(BASELINE, "baseline", 0, "FILE", ONCE, "leave out the findings that this file holds") \
    X(WRITE_BASELINE, "write-baseline", 0, "FILE", ONCE, "record the present findings in this file") \
    X(BASE, "base", 0, "REF", ONCE, "the project before the change: a git revision, or a folder with a copy") \
    X(STAGED, "staged", 0, NULL, ONCE, "read the files as git's index has them, with the base HEAD") \
    X(AGAINST_ENGINE, "against-engine", 0, "DIR", ONCE, "the engine folder of the second side") \
    X(AGAINST_LAYER, "against-layer", 0, "TYPE=FILE", REPEATS, "one more file to merge on the second side") \
    X(AGAINST_SET, "against-set", 0, "NAME=VALUE", REPEATS, "a console set after boot on the second side") \
    X(AGAINST_HOTFIX, "against-hotfix", 0, "DIR", ONCE, "a hotfix's ini files, applied after boot on the second side") \
    X(AGAINST_OVERLAY, "against-overlay", 0, "FILE", REPEATS, "a baked overlay to lay over the second side only") \
    SETUP_OPTIONS(SETUP_X) \
    X(STDIO, "stdio", 0, NULL, ONCE, "talk on standard input and output, as it does anyway; some editors pass this") \
    X(FORMAT, "format", 0, "FORMAT", ONCE, "how to print") \
    X(HELP, "help", 'h', NULL, ONCE, "show this help")
// clang-format on

#define OPTION_ID(id, ...) OPT_##id,
typedef enum option_id { EVERY_OPTION(OPTION_ID, OPTION_ID) OPTION_COUNT } option_id;

/* An item of a command's `options` or `repeating`. */
#define TAKES(id) [OPT_##id] = true
#define TAKES_ROW(id, ...) TAKES(id),

/* How a tree is read. */
#define TAKES_TREE_OPTIONS PROJECT_OPTIONS(TAKES_ROW) LINE_OPTIONS(TAKES_ROW) TAKES(PLATFORM)

/* What arrives after boot. --help, which every command takes, is there to end the list without a comma. */
#define TAKES_LIVE_OPTIONS LIVE_OPTIONS(TAKES_ROW) TAKES(HELP)

/* What can stand for --profile. */
#define TAKES_DEVICE_NAMES TAKES(DEVICES), TAKES(DEVICE), TAKES(LOG)

/* Which boot is meant, as far as a blob can tell. */
#define TAKES_BLOB_BOOT_OPTIONS DEVICE_OPTIONS(TAKES_ROW) TAKES(PROFILE), TAKES(BUCKET), TAKES(FACT), TAKES_DEVICE_NAMES

/* Which boot of a tree or a blob is meant. */
#define TAKES_BOOT_OPTIONS LIVE_OPTIONS(TAKES_ROW) TAKES_BLOB_BOOT_OPTIONS

/* What a build system that runs the command needs. */
#define TAKES_BUILD_STEP_OPTIONS TAKES(OUTPUT), TAKES(DEPFILE), TAKES(STAMP)

typedef enum repetition { OPTION_ONCE, OPTION_REPEATS } repetition;

typedef struct option {
    const char *name;
    const char *value; /* "DIR", "FILE", ...; NULL if it takes none. */
    const char *help;
    char letter;
    repetition how_often; /* A command can let one that is given once repeat. */
} option;

extern const option OPTIONS[OPTION_COUNT];

typedef enum format {
    FORMAT_TEXT,
    FORMAT_TSV,
    FORMAT_CSV,
    FORMAT_JSON,
    FORMAT_SARIF,
    FORMAT_MARKDOWN,
    FORMAT_GITHUB,
    FORMAT_GITLAB,
    FORMAT_JUNIT,
    FORMAT_MSVC,
    FORMAT_COUNT
} format;

/* An item of a command's `formats`. */
#define PRINTS(name) [FORMAT_##name] = true

extern const char *const FORMAT_NAMES[FORMAT_COUNT];

typedef enum exit_code { EXIT_FINE, EXIT_FOUND_FAULT, EXIT_CANNOT_RUN } exit_code;

typedef struct invocation invocation;

typedef struct command {
    const char *name; /* One word or two. */
    const char *operands;
    const char *summary, *details, *example;
    size_t fewest_operands, most_operands;
    bool options[OPTION_COUNT]; /* Besides --help, and --format if it has formats. */
    bool formats[FORMAT_COUNT]; /* Besides text. */

    /* A reported error raises what this returns: to 1, or to 2 if the command could not run. */
    exit_code (*run)(invocation *call);

    bool repeating[OPTION_COUNT]; /* The options that repeat in this command, besides those that always do. */
} command;

typedef struct command_list {
    const command *const *items;
    size_t count;
} command_list;

struct invocation {
    session *run;
    arena *memory;
    diagnostics *diags;
    const command *command;
    const command_list *all_commands;
    name_list operands;
    name_list values[OPTION_COUNT];
    format format;
};

bool takes_path(const option *known);
bool command_takes(const command *cmd, option_id id);
bool command_takes_several(const command *cmd, option_id id);

/* The values that an option can have for this command. Empty if any text will do. */
name_list option_choices(arena *memory, const command *cmd, option_id id);

/* NULL if it was not given; empty for one that takes no value. */
const char *option_value(const invocation *call, option_id id);

/* Whether any of TAKES_BOOT_OPTIONS was given. */
bool has_boot_option(const invocation *call);

/* For where one value is wanted: keeps the option's last, and says which others it drops. */
void keep_last_value(invocation *call, option_id id);

/* NULL if there are not that many. */
const char *operand(const invocation *call, size_t index);

/* Fills in the operands, values and format from the arguments after the command's name. False after reporting why. */
bool parse_arguments(invocation *call, int argc, char **argv);

#endif
