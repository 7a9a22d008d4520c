/* Every command, in the order of --help. Each is described by a `command` called NAME_COMMAND, after its code. */
#ifndef CVARC_COMMANDS_H
#define CVARC_COMMANDS_H

#include "cli/options.h"

// clang-format off
#define EVERY_COMMAND(X) \
    X(SHOW) \
    X(EXPLAIN) \
    X(WHERE) \
    X(MATCH) \
    X(LIST_PROFILES) \
    X(LIST_GROUPS) \
    X(LIST_LEVELS) \
    X(LIST_TEXTURES) \
    X(LIST_PLATFORMS) \
    X(LIST_PLUGINS) \
    X(INI) \
    X(REPORT) \
    X(CHECK) \
    X(DIFF) \
    X(VERIFY) \
    X(BAKE) \
    X(INSPECT) \
    X(CONSOLE) \
    X(SCHEMA_IMPORT) \
    X(SCHEMA_HEADER) \
    X(INIT) \
    X(LSP) \
    X(COMPLETION) \
    X(MAN)
// clang-format on

#define DECLARE_COMMAND(name) extern const command name##_COMMAND;
EVERY_COMMAND(DECLARE_COMMAND)

extern const command_list ALL_COMMANDS;

/* The whole program. */
exit_code run_command_line(int argc, char **argv);

#endif
