/* The commands that every console has. Each gets the console as its `user`. */
#include "console/commands.h"
#include "registry/levels.h"
#include "registry/publish.h"
#include "registry/resolve.h"

#include <stdio.h>

#define TOP_LEVEL INT32_MAX /* Each group clamps it to its own. */

static const cvc_console_desc *hooks_of(const cvc_call *call)
{
    return &((const cvc_console *)call->user)->desc;
}

static cvc_status say_failure(const cvc_call *call, cvc_status status)
{
    if (status < 0)
        cvc_say(call, "Error: %s", cvc_status_text(status));
    return status;
}

/* ---- Variables ---- */

static cvc_status say_no_variable(const cvc_call *call)
{
    cvc_say(call, "No CVar named %s", call->args[0]);
    return CVC_ERR_NOT_FOUND;
}

/* Reads NAME, `value_count` more arguments and an optional -setby=. */
static cvc_status read_target(const cvc_call *call, const char *command, size_t value_count, cvc_variable **variable,
                              cvc_set_by *set_by)
{
    const char *tag = "Console";
    if (call->arg_count != value_count + 1)
        tag = call->arg_count == value_count + 2 ? cvc_option_value(call->args[value_count + 1], "-setby=") : NULL;
    if (!tag || cvc_set_by_from_name(tag, set_by) != CVC_OK) {
        cvc_say_usage(call, command);
        return CVC_ERR_INVALID;
    }
    *variable = cvc_lookup(call->registry, cvc_slice_of(call->args[0]));
    return cvc_is_visible(call->registry, *variable) && cvc_is_live(*variable) ? CVC_OK : say_no_variable(call);
}

static cvc_status run_set_cvar(const cvc_call *call)
{
    cvc_variable *variable = NULL;
    cvc_set_by set_by = CVC_BY_CONSOLE;
    cvc_status status = read_target(call, "SetCVar", 1, &variable, &set_by);
    if (status == CVC_OK)
        status = cvc_set_as_user(call, variable, cvc_slice_of(call->args[1]), set_by);
    if (status >= 0)
        cvc_say_value(call, variable);
    return status;
}

static cvc_status run_unset_cvar(const cvc_call *call)
{
    cvc_variable *variable = NULL;
    cvc_set_by set_by = CVC_BY_CONSOLE;
    cvc_status status = read_target(call, "UnsetCVar", 0, &variable, &set_by);
    if (status == CVC_OK)
        status = cvc_check_writable(call, variable);
    if (status == CVC_OK)
        status = cvc_unset(call->registry, &variable->handle, set_by, 0);
    if (status >= 0)
        cvc_say_value(call, variable);
    return status;
}

/* ---- explain: a line for each value and limit, saying where it came from ---- */

typedef struct explained_line {
    bool is_marked;
    const char *label, *text;
    const char *place; /* A file, or else words for the source. */
    uint32_t line;     /* 0 without a file. */
    const char *profile, *state, *overlay;
    const char *remark;
} explained_line;

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static void say_explained(const cvc_call *call, const explained_line *said)
{
    char line[CVC_NUMBER_TEXT_SIZE] = "";
    if (said->line > 0)
        snprintf(line, sizeof line, ":%lu", (unsigned long)said->line);
    cvc_say(call, "%c %-19s \"%s\"  %s%s%s%s%s%s%s%s%s", said->is_marked ? '*' : ' ', said->label, said->text,
            said->place, line, said->profile ? ", profile " : "", or_empty(said->profile),
            said->state ? ", state " : "", or_empty(said->state), said->overlay ? ", overlay " : "",
            or_empty(said->overlay), said->remark);
}

static void say_layer(const cvc_call *call, const cvc_variable *variable, const cvc_layer *layer)
{
    char remark[2 * CVC_NUMBER_TEXT_SIZE] = " (refused by the variable's flags)";
    const cvc_slot *choice = cvc_slot_at(variable, cvc_choice_key());
    if (layer->refused && layer->set_by == CVC_BY_GAME_SETTING && choice && (choice->bits & SLOT_SUSPECT))
        snprintf(remark, sizeof remark, " (refused, as it %s)",
                 cvc_reason_for(call->registry, variable, cvc_slot_refusal(variable, choice)));
    static const char *const sources[] = {"the default", "the blob", "set at run time"};
    explained_line said = {layer->wins,
                           cvc_set_by_name(layer->set_by),
                           layer->text,
                           layer->file ? layer->file : sources[layer->source],
                           layer->line,
                           NULL,
                           layer->state,
                           layer->overlay,
                           layer->refused ? remark : ""};
    say_explained(call, &said);
}

static void say_limit(const cvc_call *call, const cvc_variable *variable, cvc_limit_kind kind)
{
    cvc_limit limit;
    if (cvc_get_limit(call->registry, &variable->handle, kind, &limit) != CVC_OK)
        return;
    explained_line said = {limit.decides,
                           kind == CVC_LIMIT_MIN ? "Min" : "Max",
                           limit.text,
                           limit.file ? limit.file : "the blob",
                           limit.line,
                           limit.profile,
                           limit.state,
                           limit.overlay,
                           limit.decides ? " (this limit decides)" : ""};
    say_explained(call, &said);
}

static void say_layers_and_limits(const cvc_call *call, const cvc_variable *variable)
{
    cvc_layer layer;
    bool has_default = variable->type != CVC_TYPE_UNKNOWN;
    for (uint32_t i = has_default ? 0 : 1; cvc_get_layer(call->registry, &variable->handle, i, &layer) == CVC_OK; i++)
        say_layer(call, variable, &layer);
    say_limit(call, variable, CVC_LIMIT_MIN);
    say_limit(call, variable, CVC_LIMIT_MAX);
}

static cvc_status run_explain(const cvc_call *call)
{
    if (call->arg_count != 1)
        return cvc_say_usage(call, "explain");
    const cvc_variable *variable = cvc_lookup(call->registry, cvc_slice_of(call->args[0]));
    bool is_waiting = variable && variable->type == CVC_TYPE_UNKNOWN && !cvc_is_vacant(variable);
    if (!is_waiting && !(cvc_is_visible(call->registry, variable) && cvc_is_live(variable)))
        return say_no_variable(call);

    cvc_say_value(call, variable);
    say_layers_and_limits(call, variable);
    if (is_waiting)
        cvc_reply(call, "It is not registered, so these values wait.");
    return CVC_OK;
}

/* ---- Levels and profiles ---- */

static void say_group(const cvc_call *call, const cvc_group_state *group)
{
    char limits[2 * CVC_NUMBER_TEXT_SIZE] = "";
    if (group->min_level > 0 || group->max_level < group->level_count - 1)
        snprintf(limits, sizeof limits, ", limited to %d to %d", (int)group->min_level, (int)group->max_level);
    const char *name = cvc_level_name(call->registry, cvc_variable_of(group->var), group->level);
    cvc_say(call, "%s: %s%s%ld of 0 to %ld%s%s%s%s", group->name, name ? name : "", name ? ", " : "",
            (long)group->level, (long)group->level_count - 1, limits, group->is_custom ? ", custom" : "",
            group->is_locked ? ", locked by " : "", group->is_locked ? cvc_set_by_name(group->locked_by) : "");
}

static void say_levels(const cvc_call *call)
{
    cvc_group_state group;
    if (cvb_behaves(&call->registry->loaded->blob, CVB_USES_RESOLUTION))
        cvc_say_value(call, cvc_group_variable(call->registry, RESOLUTION_GROUP));
    for (uint32_t i = 0; cvc_get_group(call->registry, i, &group) == CVC_OK; i++)
        say_group(call, &group);
}

/* A name is that of a level of the group in `scalability GROUP LEVEL`, or else of the first group that has it. */
static bool read_level(const cvc_call *call, int32_t *level)
{
    const char *text = call->args[call->arg_count - 1];
    cvc_group_state group;
    for (uint32_t i = 0; cvc_get_group(call->registry, i, &group) == CVC_OK; i++) {
        const cvc_variable *variable = cvc_variable_of(group.var);
        bool is_meant = call->arg_count == 1 || cvc_text_equals(cvc_slice_of(group.name), call->args[0]) ||
                        cvc_text_equals(cvc_name_of(variable), call->args[0]);
        if (is_meant && cvc_find_level(call->registry, variable, cvc_slice_of(text), level))
            return true;
    }
    bool is_top = cvc_text_equals(cvc_slice_of(text), "cine");
    *level = is_top ? TOP_LEVEL : cvc_value_parse_int(cvc_slice_of(text));
    return is_top || (cvc_text_is_digit(text[0]) && cvc_value_fits(cvc_slice_of(text), CVC_TYPE_INT));
}

static cvc_status reapply_levels(cvc_registry *registry)
{
    const cvc_blob *blob = &registry->loaded->blob;
    cvc_transaction transaction = cvc_begin(registry, 0);
    for (uint32_t group = RESOLUTION_GROUP; group < cvc_groups_end(blob); group++)
        if (group != RESOLUTION_GROUP || cvb_behaves(blob, CVB_USES_RESOLUTION))
            cvc_apply_group(&transaction, group);
    return cvc_commit(&transaction, CVC_OK);
}

static cvc_status detect_levels(const cvc_call *call)
{
    const cvc_console_desc *hooks = hooks_of(call);
    float cpu_score = 0;
    float gpu_score = 0;
    if (hooks->benchmark && hooks->benchmark(hooks->user, &cpu_score, &gpu_score))
        return say_failure(call, cvc_auto_detect(call->registry, cpu_score, gpu_score));
    cvc_reply(call, "Error: no benchmark scores are available");
    return CVC_ERR_NOT_FOUND;
}

static cvc_status set_one_level(const cvc_call *call, int32_t level)
{
    cvc_status status = cvc_set_level(call->registry, call->args[0], level);
    if (status == CVC_CLAMPED && level == TOP_LEVEL)
        return CVC_OK;
    if (status != CVC_ERR_NOT_FOUND)
        return say_failure(call, status);
    cvc_say(call, "No group named %s", call->args[0]);
    return status;
}

static cvc_status change_levels(const cvc_call *call)
{
    int32_t level;
    if (call->arg_count == 2 && read_level(call, &level))
        return set_one_level(call, level);
    if (call->arg_count == 1 && read_level(call, &level))
        return say_failure(call, cvc_set_all_levels(call->registry, level));
    if (cvc_text_equals(cvc_slice_of(call->rest), "auto"))
        return detect_levels(call);
    if (cvc_text_equals(cvc_slice_of(call->rest), "reapply"))
        return say_failure(call, reapply_levels(call->registry));
    return cvc_say_usage(call, "scalability");
}

static cvc_status run_scalability(const cvc_call *call)
{
    if (!call->registry->loaded)
        return say_failure(call, CVC_ERR_NO_BLOB);
    cvc_status status = call->arg_count > 0 ? change_levels(call) : CVC_OK;
    if (status >= 0)
        say_levels(call);
    return status;
}

static cvc_status say_profile(const cvc_call *call, cvc_status status)
{
    cvc_active_profile profile;
    if (status < 0 || cvc_get_profile(call->registry, &profile) != CVC_OK)
        return say_failure(call, status < 0 ? status : CVC_ERR_NO_BLOB);
    if (call->registry->selection.overridden)
        cvc_say(call, "Device profile: %s, overriding %s", profile.name, profile.own_name);
    else
        cvc_say(call, "Device profile: %s", profile.name);
    return status;
}

static cvc_status run_override(const cvc_call *call)
{
    if (call->arg_count > 1)
        return cvc_say_usage(call, "dp.Override");
    cvc_status status = call->arg_count > 0 ? cvc_override_profile(call->registry, call->args[0]) : CVC_OK;
    if (status != CVC_ERR_NOT_FOUND)
        return say_profile(call, status);
    cvc_say(call, "No device profile named %s", call->args[0]);
    return status;
}

static cvc_status run_restore(const cvc_call *call)
{
    return say_profile(call, cvc_restore_profile(call->registry));
}

/* ---- States and overlays ---- */

static void say_states(const cvc_call *call)
{
    cvc_state_info state;
    uint32_t count = 0;
    for (; cvc_get_state(call->registry, count, &state) == CVC_OK; count++)
        cvc_say(call, "%s: %s", state.name, state.is_active ? "active" : "not active");
    if (count == 0)
        cvc_reply(call, "There are no states.");
}

static cvc_status change_state(const cvc_call *call, bool enters)
{
    const char *name = call->args[1];
    cvc_status status = enters ? cvc_enter_state(call->registry, name) : cvc_leave_state(call->registry, name);
    if (status == CVC_ERR_NOT_FOUND)
        cvc_say(call, "No state named %s", name);
    else if (say_failure(call, status) >= 0)
        say_states(call);
    return status;
}

static cvc_status run_state(const cvc_call *call)
{
    if (call->arg_count == 0) {
        say_states(call);
        return CVC_OK;
    }
    bool enters = cvc_text_equals(cvc_slice_of(call->args[0]), "enter");
    bool leaves = cvc_text_equals(cvc_slice_of(call->args[0]), "leave");
    return call->arg_count == 2 && (enters || leaves) ? change_state(call, enters) : cvc_say_usage(call, "state");
}

static cvc_status run_overlays(const cvc_call *call)
{
    if (call->arg_count > 0)
        return cvc_say_usage(call, "overlays");
    cvc_overlay overlay;
    uint32_t count = 0;
    for (; cvc_get_overlay(call->registry, count, &overlay) == CVC_OK; count++)
        cvc_say(call, "%s: %lu bytes", overlay.name, (unsigned long)overlay.size);
    if (count == 0)
        cvc_reply(call, "There are no overlays.");
    return CVC_OK;
}

/* ---- The rest ---- */

static cvc_status run_server_exec(const cvc_call *call)
{
    const cvc_console_desc *hooks = hooks_of(call);
    if (call->arg_count == 0)
        return cvc_say_usage(call, "ServerExec");
    if (!hooks->server_exec) {
        cvc_reply(call, "Error: there is no server to send this to");
        return CVC_ERR_NOT_FOUND;
    }
    hooks->server_exec(hooks->user, call->rest, call->context, call->output);
    return CVC_OK;
}

static cvc_status run_help(const cvc_call *call);

static const struct builtin {
    const char *name;
    cvc_command_handler handler;
    const char *help;
} BUILTINS[] = {
    {"Help", run_help, "Tells how to use the console.\nHelp"},
    {"explain", run_explain,
     "Lists every value and limit that a variable holds, and where each came from.\nexplain NAME"},
    {"SetCVar", run_set_cvar, "Sets a variable at a tag, by default Console.\nSetCVar NAME VALUE [-setby=TAG]"},
    {"UnsetCVar", run_unset_cvar,
     "Removes a variable's value at a tag, by default Console.\nUnsetCVar NAME [-setby=TAG]"},
    {"scalability", run_scalability,
     "Shows or sets the quality levels. A level is a number, its name, or cine.\nscalability [[GROUP] LEVEL | auto | "
     "reapply]"},
    {"dp.Override", run_override, "Shows the device profile, or switches to another.\ndp.Override [PROFILE]"},
    {"dp.Override.Restore", run_restore, "Switches back to the device's own profile.\ndp.Override.Restore"},
    {"state", run_state, "Lists the states, or enters or leaves one.\nstate [enter NAME | leave NAME]"},
    {"overlays", run_overlays, "Lists the overlays, in the order added.\noverlays"},
    {"DumpCVars", cvc_dump_variables,
     "Lists variables with their values.\nDumpCVars [PREFIX] [-showhelp] [-showtypes] [-setby=TAG] [-csv[=PATH]]"},
    {"DumpCCmds", cvc_dump_commands, "Lists commands.\nDumpCCmds [PREFIX] [-showhelp] [-csv[=PATH]]"},
    {"DumpConsoleCommands", cvc_dump_names, "Lists the names of variables and commands.\nDumpConsoleCommands [PREFIX]"},
    {"ServerExec", run_server_exec, "Has the server run a line.\nServerExec LINE"},
};

enum { BUILTIN_COUNT = sizeof BUILTINS / sizeof *BUILTINS };

static cvc_status run_help(const cvc_call *call)
{
    cvc_reply(call, "NAME shows a variable, NAME VALUE sets it, and NAME ? describes a variable or a command.\n"
                    "| separates commands, and // starts a comment. These are built in:");
    for (size_t i = 0; i < BUILTIN_COUNT; i++)
        cvc_say(call, "  %s", cvc_usage_in(BUILTINS[i].help));
    return CVC_OK;
}

/* A game from before these commands may use their names for something of its own. */
static bool yields_its_name(cvc_command_handler handler)
{
    return handler == run_state || handler == run_overlays;
}

void cvc_declare_builtins(cvc_transaction *transaction, cvc_console *console)
{
    for (size_t i = 0; i < BUILTIN_COUNT; i++) {
        cvc_command_desc desc = {BUILTINS[i].name, BUILTINS[i].help, BUILTINS[i].handler, console, 0, {NULL}};
        const cvc_variable *taken = cvc_lookup(transaction->registry, cvc_slice_of(desc.name));
        if (taken && !cvc_is_vacant(taken) && yields_its_name(desc.handler))
            continue;
        if (taken && taken->type == CVC_TYPE_COMMAND)
            cvc_fail(transaction, CVC_ERR_CLASH);
        cvc_declare_command(transaction, &desc);
    }
}

/* The host may have replaced some with its own. */
void cvc_remove_builtins(cvc_console *console)
{
    for (size_t i = 0; i < BUILTIN_COUNT; i++) {
        cvc_variable *variable = cvc_lookup(console->registry, cvc_slice_of(BUILTINS[i].name));
        if (variable->type == CVC_TYPE_COMMAND && variable->as.command.handler == BUILTINS[i].handler)
            cvc_remove_command(console->registry, variable);
    }
}
