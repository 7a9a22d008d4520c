/* The commands that list variables and commands, as text or as CSV. */
#include "console/commands.h"
#include "registry/resolve.h"

typedef struct dump_request {
    const cvc_registry *registry;
    const char *prefix;
    bool of_variables, of_commands;
    bool with_help, with_types, as_csv;
    const char *csv_path; /* NULL: to the output device. */
    bool has_tag;
    cvc_set_by tag;
    cvc_variable **rows;
    size_t row_count;
} dump_request;

static bool read_dump_argument(dump_request *dump, const char *argument)
{
    cvc_slice word = cvc_slice_of(argument);
    const char *tag = dump->of_variables ? cvc_option_value(argument, "-setby=") : NULL;
    const char *path = cvc_option_value(argument, "-csv=");
    if (argument[0] != '-' && !dump->prefix)
        dump->prefix = argument;
    else if (cvc_text_equals(word, "-showhelp"))
        dump->with_help = true;
    else if (cvc_text_equals(word, "-showtypes") && dump->of_variables)
        dump->with_types = true;
    else if (cvc_text_equals(word, "-csv") || (path && *path))
        dump->as_csv = true;
    else if (tag && cvc_set_by_from_name(tag, &dump->tag) == CVC_OK)
        dump->has_tag = true;
    else
        return false;
    dump->csv_path = path ? path : dump->csv_path;
    return true;
}

static bool is_in_dump(const cvc_variable *variable, const void *context)
{
    const dump_request *dump = (const dump_request *)context;
    return cvc_is_listed(dump->registry, variable) &&
           (variable->type == CVC_TYPE_COMMAND ? dump->of_commands : dump->of_variables) &&
           (!dump->prefix || cvc_text_starts_with(cvc_name_of(variable), dump->prefix)) &&
           (!dump->has_tag || cvc_winning_tag(variable) == dump->tag);
}

/* ---- Types ---- */

enum { TYPE_COLUMN_COUNT = 5, FLAG_WORDS_SIZE = 96 };

/* The type, default, minimum, maximum and flags, as text. */
typedef struct type_columns {
    const char *text[TYPE_COLUMN_COUNT];
    char initial[CVC_NUMBER_TEXT_SIZE], min[CVC_NUMBER_TEXT_SIZE], max[CVC_NUMBER_TEXT_SIZE], flags[FLAG_WORDS_SIZE];
} type_columns;

static const char *format_flags(uint32_t flags, char buffer[FLAG_WORDS_SIZE])
{
    /* One for each bit, from the lowest. */
    static const char *const words[] = {
        "cheat",         NULL,    "read_only", NULL, NULL, "render_thread_safe", "scalability", "scalability_group",
        "needs_restart", "player"};
    cvc_writer writer = {buffer, FLAG_WORDS_SIZE, 0};
    for (size_t bit = 0; bit < sizeof words / sizeof *words; bit++) {
        if (words[bit] && (flags >> bit & 1)) {
            cvc_write_text(&writer, writer.length > 0 ? " " : "");
            cvc_write_text(&writer, words[bit]);
        }
    }
    buffer[writer.length] = '\0';
    return buffer;
}

static void describe_type(const cvc_registry *registry, const cvc_variable *variable, type_columns *out)
{
    cvc_type type = (cvc_type)variable->type;
    bool ranged = cvc_is_ranged(variable);
    out->text[0] = cvc_type_name(type);
    out->text[1] = cvc_raw_text(registry, variable, NULL, out->initial);
    out->text[2] = ranged ? cvc_format_scalar(variable, variable->as.number.min, out->min) : "";
    out->text[3] = ranged ? cvc_format_scalar(variable, variable->as.number.max, out->max) : "";
    out->text[4] = format_flags(cvc_reported_flags(variable), out->flags);
}

/* ---- CSV ---- */

/* A spreadsheet would run such a cell as a formula, or eat its apostrophe. */
static bool needs_apostrophe(const char *text)
{
    cvc_slice cell = cvc_slice_of(text);
    if (cell.length == 0 || !strchr("=+-@\t'", text[0]))
        return false;
    return cell.length != strspn(text, "0123456789+-.eE") || !cvc_value_fits(cell, CVC_TYPE_FLOAT);
}

static void write_cell(cvc_writer *writer, const char *before, const char *text)
{
    const char *quote = strpbrk(text, ",\"\r\n") ? "\"" : "";
    cvc_write_text(writer, before);
    cvc_write_text(writer, quote);
    if (needs_apostrophe(text))
        cvc_write_char(writer, '\'');
    for (; *text; text++) {
        if (*text == '"')
            cvc_write_char(writer, '"');
        cvc_write_char(writer, *text);
    }
    cvc_write_text(writer, quote);
}

static void write_row(cvc_writer *writer, const dump_request *dump, const cvc_variable *variable)
{
    char buffer[CVC_NUMBER_TEXT_SIZE];
    write_cell(writer, "", cvc_name_of(variable).start);
    if (dump->of_variables) {
        write_cell(writer, ",", cvc_get_text(dump->registry, &variable->handle, buffer));
        write_cell(writer, ",", cvc_set_by_name(cvc_winning_tag(variable)));
    }
    if (dump->with_types) {
        type_columns columns;
        describe_type(dump->registry, variable, &columns);
        for (size_t i = 0; i < TYPE_COLUMN_COUNT; i++)
            write_cell(writer, ",", columns.text[i]);
    }
    if (dump->with_help)
        write_cell(writer, ",", cvc_help_of(variable));
    cvc_write_char(writer, '\n');
}

/* Returns the length, as snprintf does. */
static size_t format_csv(const dump_request *dump, cvc_writer writer)
{
    cvc_write_text(&writer, dump->of_variables ? "NAME,VALUE,SETBY" : "NAME");
    cvc_write_text(&writer, dump->with_types ? ",TYPE,DEFAULT,MIN,MAX,FLAGS" : "");
    cvc_write_text(&writer, dump->with_help ? ",HELP\n" : "\n");
    for (size_t i = 0; i < dump->row_count; i++)
        write_row(&writer, dump, dump->rows[i]);
    cvc_write_char(&writer, '\0');
    return writer.length - 1;
}

static cvc_status save_csv(const cvc_call *call, const char *path, const char *text, size_t length)
{
    const cvc_console_desc *hooks = &((const cvc_console *)call->user)->desc;
    if (hooks->write_file && hooks->write_file(hooks->user, path, text, length)) {
        cvc_say(call, "Dumping to CSV file: '%s'", path);
        return CVC_OK;
    }
    cvc_say(call, "Error: could not write '%s'", path);
    return CVC_ERR_INVALID;
}

static cvc_status dump_as_csv(const cvc_call *call, const dump_request *dump)
{
    cvc_writer writer = {NULL, 0, 0};
    writer.size = format_csv(dump, writer) + 1;
    writer.buffer = (char *)cvc_allocate(call->registry, writer.size);
    if (!writer.buffer)
        return CVC_ERR_NO_MEMORY;
    size_t length = format_csv(dump, writer);
    cvc_status status = CVC_OK;
    if (dump->csv_path)
        status = save_csv(call, dump->csv_path, writer.buffer, length);
    else
        cvc_print_lines(call, writer.buffer);
    cvc_release(call->registry, writer.buffer);
    return status;
}

/* ---- Text ---- */

static void say_row(const cvc_call *call, const dump_request *dump, const cvc_variable *variable)
{
    if (dump->of_commands)
        cvc_reply(call, cvc_name_of(variable).start);
    else
        cvc_say_value(call, variable);
    if (dump->with_types) {
        type_columns columns;
        const char *const *text = columns.text;
        describe_type(dump->registry, variable, &columns);
        cvc_say(call, "  %s, default \"%s\"%s%s%s%s%s%s", text[0], text[1], *text[2] ? ", " : "", text[2],
                *text[2] ? " to " : "", text[3], *text[4] ? ", " : "", text[4]);
    }
    cvc_slice help = cvc_text_trim(cvc_slice_of(cvc_help_of(variable)));
    if (dump->with_help)
        cvc_say(call, "%.*s\n ", cvc_print_length(help), help.start);
}

static cvc_status run_dump(const cvc_call *call, const char *command, bool of_variables, bool of_commands)
{
    dump_request dump;
    memset(&dump, 0, sizeof dump);
    dump.registry = call->registry;
    dump.of_variables = of_variables;
    dump.of_commands = of_commands;
    for (size_t i = 0; i < call->arg_count; i++)
        if (!read_dump_argument(&dump, call->args[i]))
            return cvc_say_usage(call, command);

    dump.rows = cvc_collect(call->registry, is_in_dump, &dump, &dump.row_count);
    if (!dump.rows)
        return CVC_ERR_NO_MEMORY;
    cvc_status status = dump.as_csv ? dump_as_csv(call, &dump) : CVC_OK;
    for (size_t i = 0; !dump.as_csv && i < dump.row_count; i++)
        say_row(call, &dump, dump.rows[i]);
    cvc_release(call->registry, dump.rows);
    return status;
}

cvc_status cvc_dump_variables(const cvc_call *call)
{
    return run_dump(call, "DumpCVars", true, false);
}

cvc_status cvc_dump_commands(const cvc_call *call)
{
    return run_dump(call, "DumpCCmds", false, true);
}

cvc_status cvc_dump_names(const cvc_call *call)
{
    const char *prefix = call->arg_count > 0 ? call->args[0] : "";
    if (call->arg_count > 1 || prefix[0] == '-')
        return cvc_say_usage(call, "DumpConsoleCommands");
    cvc_say(call, "DumpConsoleCommands: %s*\n\n", prefix);
    cvc_status status = run_dump(call, "DumpConsoleCommands", true, true);
    cvc_reply(call, "");
    return status;
}
