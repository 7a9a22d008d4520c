/* What every part of the console stands on: its data, what it shows, replies, and commands. */
#ifndef CVC_COMMANDS_H
#define CVC_COMMANDS_H

#include "registry/transaction.h"

#include <limits.h>

/* One allocation: the history follows the struct. */
struct cvc_console {
    cvc_registry *registry;
    cvc_console_desc desc;
    char **history;
    size_t history_count;
};

/* Whether the console knows it. */
static inline bool cvc_is_visible(const cvc_registry *registry, const cvc_variable *variable)
{
    if (!variable || !(cvc_is_live(variable) || variable->type == CVC_TYPE_COMMAND))
        return false;
    return registry->cheats_enabled || !(cvc_reported_flags(variable) & CVC_FLAG_CHEAT);
}

/* Whether dumps and completion offer it. Any blob lets the resolution be set, but it is listed only once it is used. */
static inline bool cvc_is_listed(const cvc_registry *registry, const cvc_variable *variable)
{
    if (!cvc_is_visible(registry, variable))
        return false;
    bool is_idle_resolution =
        variable->group == RESOLUTION_GROUP && variable->slot_count == 0 && !(variable->traits & TRAIT_REGISTERED);
    return !is_idle_resolution || cvb_behaves(&registry->loaded->blob, CVB_USES_RESOLUTION);
}

static inline const char *cvc_help_of(const cvc_variable *variable)
{
    return variable->help ? variable->help : "";
}

/* For "%.*s". */
static inline int cvc_print_length(cvc_slice text)
{
    return text.length < INT_MAX ? (int)text.length : INT_MAX;
}

/* The help of a built-in command is what it does, and on a second line how it is used. */
static inline const char *cvc_usage_in(const char *help)
{
    return help + strcspn(help, "\n") + 1;
}

/* A reply that gets no memory is cut short, so that it cannot fail what it reports. */
cvc_status cvc_say(const cvc_call *call, const char *format, ...) CVC_PRINTF(2);
void cvc_print_lines(const cvc_call *call, char *text); /* Overwrites the line ends. */
void cvc_say_value(const cvc_call *call, const cvc_variable *variable);

/* For the handler of a built-in command, which passes its own name. Returns CVC_ERR_INVALID. */
cvc_status cvc_say_usage(const cvc_call *call, const char *command);

void cvc_declare_command(cvc_transaction *transaction, const cvc_command_desc *desc);
void cvc_remove_command(cvc_registry *registry, cvc_variable *variable);
cvc_status cvc_run_command(cvc_call *call, const cvc_variable *command, cvc_slice rest);
const char *cvc_option_value(const char *argument, const char *option); /* What follows `option`, or NULL. */

/* A set as the user may make it. These two reply only to refuse. */
cvc_status cvc_set_as_user(const cvc_call *call, cvc_variable *variable, cvc_slice text, cvc_set_by set_by);
cvc_status cvc_check_writable(const cvc_call *call, const cvc_variable *variable);

/* A line that starts with the variable's name. An empty `value` only shows it. */
cvc_status cvc_run_variable(const cvc_call *call, cvc_variable *variable, cvc_slice value, bool wants_help);

void cvc_say_help(const cvc_call *call, const cvc_variable *variable); /* Of a command too. */

/* The commands that come and go with a console, and the handlers of those that list names. */
void cvc_declare_builtins(cvc_transaction *transaction, cvc_console *console);
void cvc_remove_builtins(cvc_console *console);
cvc_status cvc_dump_variables(const cvc_call *call);
cvc_status cvc_dump_commands(const cvc_call *call);
cvc_status cvc_dump_names(const cvc_call *call);

#endif
