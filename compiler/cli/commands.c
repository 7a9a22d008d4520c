/* The table of commands, made from the list in commands.h. */
#include "cli/commands.h"

#define ADDRESS_OF_COMMAND(name) &name##_COMMAND,

static const command *const COMMANDS[] = {EVERY_COMMAND(ADDRESS_OF_COMMAND)};

const command_list ALL_COMMANDS = {COMMANDS, COUNT_OF(COMMANDS)};
