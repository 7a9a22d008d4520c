/* Commands: their registration, their arguments and their replies. */
#include "console/commands.h"

#include "registry/publish.h"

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
