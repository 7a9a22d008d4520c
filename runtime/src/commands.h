/* The inside of the console. */
#ifndef CVC_COMMANDS_H
#define CVC_COMMANDS_H

#include "registry.h"

#include <limits.h>

/* One allocation: the history follows the struct. */
struct cvc_console {
    cvc_registry *registry;
    cvc_console_desc desc;
    char **history;
    size_t history_count;
};

/* Whether the console knows it. */
static inline bool cvc_is_visible(const cvc_registry *registry, const cvc_variable *v)
{
    if (!v || !(cvc_is_live(v) || v->type == CVC_TYPE_COMMAND))
        return false;
    return registry->cheats_enabled || !(cvc_reported_flags(v) & CVC_FLAG_CHEAT);
}

/* Whether dumps and completion offer it. Any blob lets the resolution be set, but it is listed only once it is used. */
static inline bool cvc_is_listed(const cvc_registry *registry, const cvc_variable *v)
{
    if (!cvc_is_visible(registry, v))
        return false;
    bool is_idle_resolution = v->group == RESOLUTION_GROUP && v->slot_count == 0 && !(v->state & STATE_REGISTERED);
    return !is_idle_resolution || cvb_behaves(&registry->loaded->blob, CVB_USES_RESOLUTION);
}

static inline const char *cvc_help_of(const cvc_variable *v)
{
    return v->help ? v->help : "";
}

/* For "%.*s". */
static inline int cvc_print_length(cvc_slice text)
{
    return text.length < INT_MAX ? (int)text.length : INT_MAX;
}

/* commands.c. A reply that gets no memory is cut short, so that it cannot fail what it reports. */
cvc_status cvc_say(const cvc_call *call, const char *format, ...) CVC_PRINTF(2);
void cvc_print_lines(const cvc_call *call, char *text); /* Overwrites the line ends. */
void cvc_say_value(const cvc_call *call, const cvc_variable *v);
void cvc_declare_command(cvc_transaction *t, const cvc_command_desc *desc);
void cvc_remove_command(cvc_registry *registry, cvc_variable *v);
cvc_status cvc_run_command(cvc_call *call, const cvc_variable *command, cvc_slice rest);
const char *cvc_option_value(const char *argument, const char *option); /* What follows `option`, or NULL. */

/* console.c. A set as the user may make it: it replies only to refuse. */
cvc_status cvc_set_as_user(const cvc_call *call, cvc_variable *v, cvc_slice text, cvc_set_by set_by);
cvc_status cvc_check_writable(const cvc_call *call, const cvc_variable *v);

/* builtins.c */
void cvc_declare_builtins(cvc_transaction *t, cvc_console *console);
void cvc_remove_builtins(cvc_console *console);
cvc_status cvc_say_usage(const cvc_call *call, const char *command);

/* dump.c */
cvc_status cvc_dump_variables(const cvc_call *call);
cvc_status cvc_dump_commands(const cvc_call *call);
cvc_status cvc_dump_names(const cvc_call *call);

#endif
