/* Console lines, completion and history. */
#include "console/commands.h"

enum { DEFAULT_HISTORY_SIZE = 50 };

cvc_status cvc_console_create(cvc_registry *registry, const cvc_console_desc *desc, cvc_console **out)
{
    uint32_t history_size = desc && desc->history_size ? desc->history_size : (uint32_t)DEFAULT_HISTORY_SIZE;
    uint64_t size = sizeof(cvc_console) + (uint64_t)history_size * sizeof(char *);
    cvc_transaction transaction = cvc_begin(registry, 0);
    if (size > SIZE_MAX / 2)
        cvc_fail(&transaction, CVC_ERR_NO_MEMORY);
    cvc_console *console = (cvc_console *)cvc_allocate_in(&transaction, (size_t)size);
    if (console) {
        if (desc)
            console->desc = *desc;
        console->desc.history_size = history_size;
        console->registry = registry;
        console->history = (char **)(void *)(console + 1);
        cvc_declare_builtins(&transaction, console);
    }
    cvc_status status = cvc_commit(&transaction, CVC_OK);
    *out = status == CVC_OK ? console : NULL;
    return status;
}

void cvc_console_destroy(cvc_console *console)
{
    if (!console)
        return;
    cvc_remove_builtins(console);
    for (size_t i = 0; i < console->history_count; i++)
        cvc_release(console->registry, console->history[i]);
    cvc_release(console->registry, console);
}

/* ---- Lines ---- */

/* Takes the text up to the first white space from *rest. */
static cvc_slice take_name(cvc_slice *rest)
{
    size_t length = 0;
    while (length < rest->length && !cvc_text_is_space(rest->start[length]))
        length++;
    cvc_slice name = cvc_slice_at(rest->start, length);
    *rest = cvc_slice_from(*rest, length);
    return name;
}

static cvc_status run_in_registry(cvc_call *call, cvc_slice line)
{
    cvc_slice name = take_name(&line);
    cvc_slice rest = cvc_text_trim(line);
    bool wants_help = name.length > 0 && name.start[name.length - 1] == '?';
    name.length -= wants_help;
    if (cvc_text_equals(rest, "?")) {
        wants_help = true;
        rest.length = 0;
    }

    cvc_variable *variable = cvc_lookup(call->registry, name);
    if (!cvc_is_visible(call->registry, variable))
        return CVC_ERR_UNHANDLED;
    if (variable->type != CVC_TYPE_COMMAND)
        return cvc_run_variable(call, variable, rest, wants_help);
    if (!wants_help)
        return variable->as.command.handler ? cvc_run_command(call, variable, rest) : CVC_ERR_UNHANDLED;
    cvc_say_help(call, variable);
    return CVC_OK;
}

static cvc_call call_for(const cvc_console *console, void *context, const cvc_output *output)
{
    cvc_call call;
    memset(&call, 0, sizeof call);
    call.registry = console->registry;
    call.context = context;
    call.output = output;
    return call;
}

cvc_status cvc_console_execute(cvc_console *console, const char *line, void *context, const cvc_output *output)
{
    cvc_call call = call_for(console, context, output);
    cvc_slice trimmed = cvc_text_trim(cvc_slice_of(line));
    cvc_status status = cvc_may_write(console->registry);
    if (status == CVC_OK)
        status = run_in_registry(&call, trimmed);
    if (status != CVC_ERR_UNHANDLED || !console->desc.host_command)
        return status;

    console->registry->callback_depth++;
    bool handled = console->desc.host_command(console->desc.user, trimmed.start, context, output);
    console->registry->callback_depth--;
    return handled ? CVC_OK : CVC_ERR_UNHANDLED;
}

/* Returns the next piece, trimmed and without its comment, and moves *rest past it or to NULL. */
static char *take_piece(char **rest)
{
    char *start = *rest;
    char *at = start;
    bool quoted = false;
    for (; *at && *at != '\n' && *at != '\r' && (quoted || (*at != '|' && !(at[0] == '/' && at[1] == '/'))); at++)
        quoted = quoted != (*at == '"');
    cvc_slice piece = cvc_text_trim(cvc_slice_at(start, (size_t)(at - start)));
    at += strcspn(at, "|\r\n");
    *rest = *at ? at + 1 : NULL;

    start += piece.start - start;
    start[piece.length] = '\0';
    return start;
}

static cvc_status run_piece(cvc_console *console, const cvc_call *call, const char *piece)
{
    if (console->desc.echo)
        cvc_say(call, ">>> %s <<<", piece);
    cvc_status status = cvc_console_execute(console, piece, call->context, call->output);
    if (status == CVC_ERR_UNHANDLED)
        cvc_say(call, "Command not recognized: %s", piece);
    return status;
}

cvc_status cvc_console_input(cvc_console *console, const char *text, void *context, const cvc_output *output)
{
    char *copy = cvc_copy_text(console->registry, cvc_slice_of(text));
    cvc_status result = copy ? cvc_console_add_history(console, copy) : CVC_ERR_NO_MEMORY;
    cvc_call call = call_for(console, context, output);
    for (char *rest = result == CVC_OK ? copy : NULL; rest;) {
        const char *piece = take_piece(&rest);
        cvc_status status = *piece ? run_piece(console, &call, piece) : CVC_OK;
        if (result >= 0 && status != CVC_OK)
            result = status;
    }
    cvc_release(console->registry, copy);
    return result;
}

/* ---- Completion ---- */

static bool completes(cvc_slice name, cvc_slice typed, cvc_search search)
{
    if (search != CVC_SEARCH_SUBSTRING || typed.length == 1)
        return name.length >= typed.length && cvc_text_compare(cvc_slice_at(name.start, typed.length), typed) == 0;
    bool has_words = false;
    for (cvc_slice word; cvc_text_next_word(&typed, &word); has_words = true)
        if (!cvc_text_contains(name, word))
            return false;
    return has_words;
}

/* `found` is sorted and has `count` entries. When it is full, the last drops out. */
static void insert_sorted(cvc_var **found, size_t count, size_t capacity, cvc_variable *variable)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (cvc_text_compare(cvc_name_of(cvc_variable_of(found[middle])), cvc_name_of(variable)) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == capacity)
        return;
    memmove(found + low + 1, found + low, ((count < capacity ? count : capacity - 1) - low) * sizeof *found);
    found[low] = &variable->handle;
}

size_t cvc_console_complete(const cvc_console *console, const char *typed, cvc_search search, cvc_var **found,
                            size_t capacity)
{
    const cvc_registry *registry = console->registry;
    cvc_slice query = cvc_slice_of(typed + strspn(typed, " \t"));
    cvc_slice after_name = query;
    cvc_variable *named = cvc_lookup(registry, take_name(&after_name));
    if (after_name.length > 0 && cvc_is_visible(registry, named)) {
        insert_sorted(found, 0, capacity, named);
        return 1;
    }
    size_t count = 0;
    for (size_t i = 0; i < registry->bucket_count; i++) {
        cvc_variable *variable = registry->buckets[i];
        if (cvc_is_listed(registry, variable) && completes(cvc_name_of(variable), query, search)) {
            insert_sorted(found, count < capacity ? count : capacity, capacity, variable);
            count++;
        }
    }
    return count;
}

/* ---- History ---- */

const char *cvc_console_history(const cvc_console *console, size_t index)
{
    return index < console->history_count ? console->history[index] : NULL;
}

static void forget_line(cvc_console *console, size_t index)
{
    cvc_release(console->registry, console->history[index]);
    console->history_count--;
    memmove(console->history + index, console->history + index + 1, (console->history_count - index) * sizeof(char *));
}

cvc_status cvc_console_add_history(cvc_console *console, const char *line)
{
    cvc_slice trimmed = cvc_text_trim(cvc_slice_of(line));
    cvc_status status = cvc_may_write(console->registry);
    if (status != CVC_OK || trimmed.length == 0)
        return status != CVC_OK ? status : CVC_UNCHANGED;
    char *copy = cvc_copy_text(console->registry, trimmed);
    if (!copy)
        return CVC_ERR_NO_MEMORY;

    for (size_t i = console->history_count; i-- > 0;)
        if (cvc_text_equals(cvc_slice_at(copy, trimmed.length), console->history[i]))
            forget_line(console, i);
    if (console->history_count == console->desc.history_size)
        forget_line(console, 0);
    console->history[console->history_count++] = copy;
    return CVC_OK;
}
