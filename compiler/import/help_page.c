/* Unreal's ConsoleHelp.html, whose script has a line for each variable and command:
 * {name: "NAME", help:"HELP", type:"Var"}, */
#include "import/catalog.h"

static bool take(cvc_slice *rest, const char *token)
{
    *rest = cvc_text_trim(*rest);
    bool found = cvc_text_starts_with(*rest, token);
    *rest = cvc_slice_from(*rest, found ? strlen(token) : 0);
    return found;
}

static char unescaped(char c)
{
    static const char letters[] = "nrt";
    const char *found = strchr(letters, c);
    return (char)(found ? "\n\r\t"[found - letters] : c);
}

/* NULL unless `key: "text"` comes next. */
static const char *take_field(arena *memory, cvc_slice *rest, const char *key)
{
    buffer text = {.memory = memory};
    if (!take(rest, key) || !take(rest, ":") || !take(rest, "\""))
        return NULL;
    size_t at = 0;
    for (; at < rest->length && rest->start[at] != '"'; at++) {
        bool is_escape = rest->start[at] == '\\' && at + 1 < rest->length;
        buffer_add_char(&text, (char)(is_escape ? unescaped(rest->start[++at]) : rest->start[at]));
    }
    *rest = cvc_slice_from(*rest, at);
    if (!take(rest, "\""))
        return NULL;
    take(rest, ",");
    return buffer_text(&text);
}

static bool opens_record(cvc_slice line)
{
    return take(&line, "{") && take(&line, "name") && take(&line, ":") && take(&line, "\"");
}

static void read_record(catalog *into, cvc_slice rest, place at)
{
    arena *memory = into->diags->memory;
    take(&rest, "{");
    const char *name = take_field(memory, &rest, "name");
    const char *help = name ? take_field(memory, &rest, "help") : NULL;
    const char *type = help ? take_field(memory, &rest, "type") : NULL;
    if (!type)
        report(into->diags, CODE_BAD_INPUT, at, "this record is not a name, a help text and a type");
    else if (same_name(type, "Var"))
        declare(into, WITNESS_HELP_PAGE, (schema_entry){.name = name, .help = help, .at = at});
}

bool is_help_page(const source *file)
{
    return strstr(file->text.start, "{name: \"") != NULL;
}

void import_help_page(catalog *into, source *file)
{
    size_t known = into->declarations.count;
    size_t failures = into->diags->fatal_count;
    bool is_in_comment = false;
    uint32_t number = 0;
    for (const char *at = file->text.start; *at;) {
        cvc_slice line = take_line(&at);
        number++;
        is_in_comment |= cvc_text_starts_with(cvc_text_trim(line), "/*");
        if (is_in_comment)
            is_in_comment = !cvc_text_contains(line, cvc_slice_of("*/"));
        else if (opens_record(line))
            read_record(into, line, (place){file, number});
    }
    if (into->declarations.count == known && into->diags->fatal_count == failures)
        with_cure(
            into->diags,
            report(into->diags, CODE_ASSUMED, (place){file, 0},
                   "this page lists no variables: recent engines write only commands to it"),
            "run `DumpCVars -csv -showhelp` in the game's console, and import the ConsoleVars.csv that it writes");
}
