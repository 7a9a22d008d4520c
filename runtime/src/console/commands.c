/* What a console line can name: commands, with their registration, arguments and replies, and variables. */
#include "console/commands.h"
#include "registry/choices.h"
#include "registry/levels.h"
#include "registry/publish.h"
#include "registry/resolve.h"

#include <stdarg.h>
#include <stdio.h>

enum { SHORT_REPLY_SIZE = 512 };

/* ---- Replies ---- */

void cvc_print_lines(const cvc_call *call, char *text)
{
    if (!call->output || !call->output->print)
        return;
    call->registry->hook_depth++;
    while (text) {
        char *end = strchr(text, '\n');
        if (end)
            *end++ = '\0';
        call->output->print(call->output->user, text);
        text = end && *end ? end : NULL;
    }
    call->registry->hook_depth--;
}

cvc_status cvc_say(const cvc_call *call, const char *format, ...)
{
    if (!call->output)
        return CVC_OK;
    char short_reply[SHORT_REPLY_SIZE] = "";
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(short_reply, sizeof short_reply, format, arguments) + 1;
    va_end(arguments);

    char *long_reply = size > sizeof short_reply ? (char *)cvc_allocate(call->registry, size) : NULL;
    if (long_reply) {
        va_start(arguments, format);
        vsnprintf(long_reply, size, format, arguments);
        va_end(arguments);
    }
    cvc_status status = long_reply || size <= sizeof short_reply ? CVC_OK : CVC_ERR_NO_MEMORY;
    cvc_print_lines(call, long_reply ? long_reply : short_reply);
    cvc_release(call->registry, long_reply);
    return status;
}

cvc_status cvc_reply(const cvc_call *call, const char *text)
{
    return cvc_say(call, "%s", text);
}

void cvc_say_value(const cvc_call *call, const cvc_variable *variable)
{
    char buffer[CVC_NUMBER_TEXT_SIZE];
    cvc_say(call, "%s = \"%s\"      LastSetBy: %s", cvc_name_of(variable).start,
            cvc_get_text(call->registry, &variable->handle, buffer), cvc_set_by_name(cvc_winning_tag(variable)));
}

cvc_status cvc_say_usage(const cvc_call *call, const char *command)
{
    cvc_say(call, "Usage: %s", cvc_usage_in(cvc_lookup(call->registry, cvc_slice_of(command))->help));
    return CVC_ERR_INVALID;
}

/* ---- Registration ---- */

static bool may_become_command(const cvc_variable *variable)
{
    for (size_t i = 0; i < variable->slot_count; i++)
        if (cvc_slot_is_hosts(&cvc_slots_of(variable)[i]))
            return false;
    return variable->type == CVC_TYPE_UNKNOWN || variable->type == CVC_TYPE_COMMAND;
}

/* The blob's values stay in their slots, unused, in case the command goes again. */
void cvc_declare_command(cvc_transaction *transaction, const cvc_command_desc *desc)
{
    cvc_variable *variable = cvc_intern_in(transaction, cvc_slice_of(desc->name));
    if (!variable)
        return;
    if (!may_become_command(variable))
        cvc_fail(transaction, CVC_ERR_CLASH);
    if (variable->type == CVC_TYPE_COMMAND)
        cvc_note_repeat(transaction, variable);
    else if (variable->slot_count > 0)
        cvc_note_refusal(transaction, variable, cvc_slot_content(cvc_slots_of(variable)));
    if (!cvc_save_traits(transaction, variable) || !cvc_respell(transaction, variable, cvc_slice_of(desc->name)))
        return;
    variable->type = CVC_TYPE_COMMAND;
    variable->flags = (uint8_t)desc->flags;
    variable->as.command.handler = desc->handler;
    variable->as.command.user = desc->user;
    cvc_replace_help(transaction, variable, desc->help);
}

cvc_status cvc_register_command(cvc_registry *registry, const cvc_command_desc *desc)
{
    if (!desc->name || !desc->name[0] || (desc->flags & ~CVC_FLAG_CHEAT))
        return CVC_ERR_INVALID;
    cvc_transaction transaction = cvc_begin(registry, 0);
    cvc_declare_command(&transaction, desc);
    return cvc_commit(&transaction, CVC_OK);
}

void cvc_remove_command(cvc_registry *registry, cvc_variable *variable)
{
    cvc_release(registry, variable->help);
    variable->help = NULL;
    variable->type = CVC_TYPE_UNKNOWN;
    variable->flags = 0;
    variable->as.text.initial = NULL;
    variable->as.text.current = "";
    cvc_publish(registry, variable, 0);
}

cvc_status cvc_unregister_command(cvc_registry *registry, const char *name)
{
    cvc_variable *variable = cvc_lookup(registry, cvc_slice_of(name));
    if (registry->hook_depth > 0)
        return CVC_ERR_BUSY;
    if (!variable || variable->type != CVC_TYPE_COMMAND)
        return CVC_ERR_NOT_FOUND;
    cvc_remove_command(registry, variable);
    return CVC_OK;
}

/* ---- Running ---- */

static size_t count_words(cvc_slice text)
{
    size_t count = 0;
    for (cvc_slice word; cvc_text_next_word(&text, &word);)
        count++;
    return count;
}

/* `out` needs one byte more than `text` has. */
static void split_words(cvc_slice text, const char **words, char *out)
{
    for (cvc_slice word; cvc_text_next_word(&text, &word);) {
        *words++ = out;
        for (size_t i = 0; i < word.length; i++)
            if (word.start[i] != '"')
                *out++ = word.start[i];
        *out++ = '\0';
    }
}

cvc_status cvc_run_command(cvc_call *call, const cvc_variable *command, cvc_slice rest)
{
    size_t count = count_words(rest);
    size_t size = (count + 1) * sizeof(char *) + 2 * (rest.length + 1);
    const char **args = (const char **)cvc_allocate_zeroed(call->registry, size);
    if (!args)
        return CVC_ERR_NO_MEMORY;
    char *text = (char *)(args + count + 1);
    split_words(rest, args, text + rest.length + 1);
    call->rest = (const char *)memcpy(text, rest.start, rest.length);
    call->args = args;
    call->arg_count = count;
    call->user = command->as.command.user;

    call->registry->callback_depth++;
    cvc_status status = command->as.command.handler(call);
    call->registry->callback_depth--;
    cvc_release(call->registry, (void *)args);
    return status;
}

const char *cvc_option_value(const char *argument, const char *option)
{
    return cvc_text_starts_with(cvc_slice_of(argument), option) ? argument + strlen(option) : NULL;
}

/* ---- Variables: checking and setting a typed value, and showing help and history ---- */

cvc_status cvc_check_writable(const cvc_call *call, const cvc_variable *variable)
{
    if (!(cvc_reported_flags(variable) & CVC_FLAG_READ_ONLY))
        return CVC_OK;
    cvc_say(call, "Error: %s is read only!", cvc_name_of(variable).start);
    return CVC_ERR_READ_ONLY;
}

static cvc_status refuse_unlisted(const cvc_call *call, const cvc_variable *variable, cvc_slice text)
{
    const char *name = cvc_name_of(variable).start;
    char listed[SHORT_REPLY_SIZE];
    cvc_writer writer = {listed, sizeof listed - 1, 0};
    const char *choice;
    for (uint32_t i = 0; cvc_blob_choice(&call->registry->loaded->blob, name, i, &choice) == CVC_OK; i++) {
        cvc_write_text(&writer, i > 0 ? ", " : "");
        cvc_write_text(&writer, choice);
    }
    listed[writer.length < writer.size ? writer.length : writer.size] = '\0';
    cvc_say(call, "Error: %s takes one of %s, not \"%.*s\"", name, listed, cvc_print_length(text), text.start);
    return CVC_ERR_BAD_VALUE;
}

static cvc_status check_number(const cvc_call *call, const cvc_variable *variable, cvc_slice text)
{
    cvc_type type = (cvc_type)variable->type;
    int32_t level;
    if (cvc_find_level(call->registry, variable, text, &level))
        return CVC_OK;
    if (!cvc_value_fits(text, type)) {
        if (cvc_level_name(call->registry, variable, 0))
            return refuse_unlisted(call, variable, text);
        cvc_say(call, "Error: %s takes %s %s, not \"%.*s\"", cvc_name_of(variable).start,
                type == CVC_TYPE_INT ? "an" : "a", cvc_type_name(type), cvc_print_length(text), text.start);
        return CVC_ERR_BAD_VALUE;
    }
    if (!cvc_is_ranged(variable) || !cvc_would_clamp(call->registry, variable, cvc_scalar_of_text(text, type)))
        return CVC_OK;
    char min[CVC_NUMBER_TEXT_SIZE];
    char max[CVC_NUMBER_TEXT_SIZE];
    cvc_say(call, "Error: %s takes %s to %s, not \"%.*s\"", cvc_name_of(variable).start,
            cvc_format_scalar(variable, variable->as.number.min, min),
            cvc_format_scalar(variable, variable->as.number.max, max), cvc_print_length(text), text.start);
    return CVC_ERR_BAD_VALUE;
}

cvc_status cvc_set_as_user(const cvc_call *call, cvc_variable *variable, cvc_slice text, cvc_set_by set_by)
{
    cvc_status status = cvc_may_write(call->registry);
    if (status == CVC_OK)
        status = cvc_check_writable(call, variable);
    if (status == CVC_OK && cvc_is_number(variable)) {
        text = cvc_text_trim(text);
        status = check_number(call, variable, text);
    }
    if (status == CVC_OK && !cvc_allows_value(call->registry, variable, text))
        status = refuse_unlisted(call, variable, text);
    return status == CVC_OK ? cvc_set_checked(call->registry, variable, text, set_by, 0) : status;
}

static cvc_status set_typed_value(const cvc_call *call, cvc_variable *variable, cvc_slice typed)
{
    cvc_slice value = cvc_text_unquote(typed);
    if (typed.length >= 2 && value.length > 0 && value.start[0] == '=') {
        cvc_reply(call, "Warning: Processing the console input parameters the leading '=' is ignored "
                        "(only needed for ini files).");
        value = cvc_slice_from(value, 1);
    }
    cvc_status status = cvc_set_as_user(call, variable, value, CVC_BY_CONSOLE);
    char buffer[CVC_NUMBER_TEXT_SIZE];
    if (status >= 0)
        cvc_say(call, "%s = \"%s\"", cvc_name_of(variable).start,
                cvc_get_text(call->registry, &variable->handle, buffer));
    return status;
}

void cvc_say_help(const cvc_call *call, const cvc_variable *variable)
{
    cvc_say(call, "HELP for '%s'%s:\n%s", cvc_name_of(variable).start,
            cvc_reported_flags(variable) & CVC_FLAG_READ_ONLY ? "(ReadOnly)" : "", cvc_help_of(variable));
}

static void say_history(const cvc_call *call, const cvc_variable *variable)
{
    cvc_layer layer;
    cvc_reply(call, "\nHISTORY");
    for (uint32_t i = 0; cvc_get_layer(call->registry, &variable->handle, i, &layer) == CVC_OK; i++)
        if (!layer.refused)
            cvc_say(call, "%s: %s", cvc_set_by_name(layer.set_by), layer.text);
}

static void say_deciding_limit(const cvc_call *call, const cvc_variable *variable, cvc_limit_kind kind)
{
    cvc_limit limit;
    if (cvc_get_limit(call->registry, &variable->handle, kind, &limit) == CVC_OK && limit.decides)
        cvc_say(call, "Limited to %s %s", kind == CVC_LIMIT_MIN ? "at least" : "at most", limit.text);
}

cvc_status cvc_run_variable(const cvc_call *call, cvc_variable *variable, cvc_slice value, bool wants_help)
{
    cvc_status status = value.length > 0 ? set_typed_value(call, variable, value) : CVC_OK;
    if (wants_help)
        cvc_say_help(call, variable);
    if (wants_help || value.length == 0) {
        if (cvc_winner(variable))
            say_history(call, variable);
        say_deciding_limit(call, variable, CVC_LIMIT_MIN);
        say_deciding_limit(call, variable, CVC_LIMIT_MAX);
        cvc_say_value(call, variable);
    }
    return status;
}
