/* How options and commands are described. Parsing, --help, the man page and completion all follow from that. */
#ifndef CVARC_OPTIONS_H
#define CVARC_OPTIONS_H

#include "base/files.h"
#include "cli/option_list.h"

#define OPTION_ID(id, ...) OPT_##id,
typedef enum option_id { EVERY_OPTION(OPTION_ID) OPTION_COUNT } option_id;

/* An item of a command's `options` or `repeating`. */
#define TAKES(id) [OPT_##id] = true

/* How a tree is read. */
#define TAKES_TREE_OPTIONS                                                                                             \
    TAKES(ENGINE), TAKES(DIALECT), TAKES(SCHEMA), TAKES(BUILD), TAKES(TARGET), TAKES(LAYER), TAKES(SAVED),             \
        TAKES(LAUNCH), TAKES(PLATFORM)

/* What arrives after boot. */
#define TAKES_LIVE_OPTIONS TAKES(HOTFIX), TAKES(FEATURE)

/* Which boot is meant, as far as a blob can tell. */
#define TAKES_BLOB_BOOT_OPTIONS                                                                                        \
    TAKES(PROFILE), TAKES(BUCKET), TAKES(FACT), TAKES(SET), TAKES(USER_SETTINGS), TAKES(STATE), TAKES(OVERLAY)

/* Which boot of a tree or a blob is meant. */
#define TAKES_BOOT_OPTIONS TAKES_BLOB_BOOT_OPTIONS, TAKES_LIVE_OPTIONS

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
