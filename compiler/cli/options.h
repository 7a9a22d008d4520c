/* Every option and every command. Parsing, --help, the man page and completion are all made from these tables. */
#ifndef CVARC_OPTIONS_H
#define CVARC_OPTIONS_H

#include "base/files.h"

typedef enum option_id {
    OPT_OUTPUT,
    OPT_PLATFORM,
    OPT_PROFILE,
    OPT_AGAINST,
    OPT_BUCKET,
    OPT_FACT,
    OPT_DEVICES,
    OPT_TYPE,
    OPT_SECTION,
    OPT_KEY,
    OPT_WHY,
    OPT_SET,
    OPT_USER_SETTINGS,
    OPT_DEPFILE,
    OPT_STAMP,
    OPT_SYMBOL,
    OPT_PREFIX,
    OPT_NOTES,
    OPT_ALL,
    OPT_ENGINE_FINDINGS,
    OPT_WERROR,
    OPT_BASELINE,
    OPT_WRITE_BASELINE,
    OPT_AGAINST_ENGINE,
    OPT_ENGINE,
    OPT_DIALECT,
    OPT_SCHEMA,
    OPT_BUILD,
    OPT_TARGET,
    OPT_LAYER,
    OPT_SAVED,
    OPT_LAUNCH,
    OPT_FORMAT,
    OPT_HELP,
    OPTION_COUNT
} option_id;

#define OPT(name) (UINT64_C(1) << OPT_##name)

/* How a tree is read. */
#define TREE_OPTIONS                                                                                                   \
    (OPT(ENGINE) | OPT(DIALECT) | OPT(SCHEMA) | OPT(BUILD) | OPT(TARGET) | OPT(LAYER) | OPT(SAVED) | OPT(LAUNCH) |     \
     OPT(PLATFORM))

/* Which boot of it is meant. */
#define BOOT_OPTIONS (OPT(PROFILE) | OPT(BUCKET) | OPT(FACT) | OPT(SET) | OPT(USER_SETTINGS))

typedef struct option {
    const char *name;
    const char *value; /* "DIR", "FILE", ...; NULL if it takes none. */
    const char *help;
    char letter;
    bool repeats; /* In every command that takes it. */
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

#define FORMAT(name) (1U << FORMAT_##name)

extern const char *const FORMAT_NAMES[FORMAT_COUNT];

typedef enum exit_code { EXIT_FINE, EXIT_FOUND_FAULT, EXIT_CANNOT_RUN } exit_code;

typedef struct invocation invocation;

typedef struct command {
    const char *name; /* One word or two. */
    const char *operands;
    const char *summary, *details, *example;
    size_t fewest_operands, most_operands;
    uint64_t options; /* Besides --help, and --format if it has formats. */
    unsigned formats; /* Besides text. */

    /* A reported error raises what this returns: to 1, or to 2 if the command could not run. */
    exit_code (*run)(invocation *call);

    uint64_t repeating; /* The options that repeat in this command, besides those that always do. */
} command;

extern const command COMMANDS[];
extern const size_t COMMAND_COUNT;

struct invocation {
    session *run;
    arena *memory;
    diagnostics *diags;
    const command *command;
    name_list operands;
    name_list values[OPTION_COUNT];
    format format;
};

bool command_takes(const command *cmd, option_id id);
bool command_takes_several(const command *cmd, option_id id);

/* The values that an option can have for this command. Empty if any text will do. */
name_list option_choices(arena *memory, const command *cmd, option_id id);

/* NULL if it was not given; empty for one that takes no value. */
const char *option_value(const invocation *call, option_id id);

/* For where one value is wanted: keeps the option's last, and says which others it drops. */
void keep_last_value(invocation *call, option_id id);
void note_dropped_value(invocation *call, option_id id, const char *dropped, const char *kept);

/* NULL if there are not that many. */
const char *operand(const invocation *call, size_t index);

/* Fills in the operands, values and format from the arguments after the command's name. False after reporting why. */
bool parse_arguments(invocation *call, int argc, char **argv);

#endif
