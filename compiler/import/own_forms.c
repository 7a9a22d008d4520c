/* Reads CVC_VAR and cvc_var_desc. Both come down to the fields of a descriptor, where one that is left out is zero. */
#include "import/scanner.h"

#include "base/caps.h"

/* In the order of cvc_var_desc, as far as a schema has use for it. */
typedef enum field { NAME, TYPE, FLAGS, DEFAULT_NUMBER, DEFAULT_TEXT, HELP, MIN, MAX, STORAGE, FIELD_COUNT } field;

static const char *const FIELD_NAMES[FIELD_COUNT] = {"name", "type", "flags", "default_number", "default_text",
                                                     "help", "min",  "max",   "storage"};

typedef struct descriptor {
    expression fields[FIELD_COUNT];
    cvc_type type;
    uint32_t line;
    bool is_cut; /* Conditionals hide some fields, so one that is missing may not be zero. */
} descriptor;

static expression tokens_after(const expression *tokens, size_t skipped)
{
    return (expression){.items = tokens->items + skipped, .count = tokens->count - skipped};
}

/* ---- From fields to a schema's entry ---- */

static bool is_zero(const expression *tokens)
{
    if (tokens->count != 1)
        return tokens->count == 0;
    const token *only = tokens->items[0];
    return token_is(only, "NULL") || token_is(only, "nullptr") ||
           (only->kind == TOKEN_NUMBER && cvc_text_equals(only->text, "0"));
}

static constant number_in(const scanner *scan, const expression *tokens)
{
    return tokens->count == 0 ? (constant){CVC_TYPE_INT, "0"} : constant_of(scan->memory, tokens);
}

static const char *text_in(const scanner *scan, const expression *tokens)
{
    return converted(scan->memory, value_of(scan->memory, &scan->texts, tokens), CVC_TYPE_STRING);
}

static const char *default_of(const scanner *scan, const descriptor *desc)
{
    const expression *storage = &desc->fields[STORAGE];
    if (!is_zero(storage)) {
        expression variable = tokens_after(storage, token_is(storage->items[0], "&"));
        return converted(scan->memory, referenced_value(scan, &variable), desc->type);
    }
    if (!is_zero(&desc->fields[DEFAULT_TEXT]))
        return text_in(scan, &desc->fields[DEFAULT_TEXT]);
    if (desc->type == CVC_TYPE_STRING)
        return "";
    return converted(scan->memory, number_in(scan, &desc->fields[DEFAULT_NUMBER]), desc->type);
}

/* NULL if it is unknown, or is a fraction that bounds an int. */
static const char *bound_of(const scanner *scan, const descriptor *desc, field which)
{
    constant bound = number_in(scan, &desc->fields[which]);
    const char *text = converted(scan->memory, bound, desc->type);
    bool was_rounded = text && desc->type == CVC_TYPE_INT && strcmp(text, bound.text) != 0;
    return was_rounded ? NULL : text;
}

static bool may_be_zero(const char *bound)
{
    return !bound || strcmp(bound, "0") == 0;
}

static void read_range(const scanner *scan, const descriptor *desc, schema_entry *entry)
{
    const char *min = bound_of(scan, desc, MIN);
    const char *max = bound_of(scan, desc, MAX);
    bool may_have_no_range = may_be_zero(min) && may_be_zero(max);
    if (!may_have_no_range) {
        entry->min = min;
        entry->max = max;
    }
}

static void declare_descriptor(scanner *scan, const descriptor *desc)
{
    schema_entry entry = {.name = text_in(scan, &desc->fields[NAME]), .at = {scan->file, desc->line}};
    if (!entry.name) {
        report_unread_name(scan, entry.at);
        return;
    }
    if (!desc->is_cut) {
        entry.type = desc->type;
        entry.default_text = default_of(scan, desc);
        entry.help = text_in(scan, &desc->fields[HELP]);
        entry.flags_known = flags_of(scan->memory, &desc->fields[FLAGS], &entry.flags);
    }
    if (entry.type == CVC_TYPE_INT || entry.type == CVC_TYPE_FLOAT)
        read_range(scan, desc, &entry);
    declare(scan->into, WITNESS_CODE, entry);
}

/* ---- CVC_VAR ---- */

static cvc_type type_of_macro(const expression *tokens)
{
    const token *name = plain_name_of(tokens->items, tokens->count);
    if (name)
        return type_named(name);
    bool is_text = tokens->count == 3 && token_is(LAST(*tokens), "*") &&
                   (token_is(tokens->items[0], "char") || token_is(tokens->items[1], "char"));
    return is_text ? CVC_TYPE_STRING : CVC_TYPE_UNKNOWN;
}

/* '(' type ',' identifier ',' name ',' default [',' help [',' flags [',' min ',' max]]] ')' */
static void read_macro(scanner *scan, const token *parenthesis)
{
    enum { FIRST_FIELD = 2 };
    bool is_cut = false;
    branch_list branches = arguments_by_branch(scan->memory, parenthesis, &is_cut);
    EACH(const argument_list, arguments, branches) {
        descriptor desc = {.type = type_of_macro(&arguments->items[0]), .line = parenthesis->line, .is_cut = is_cut};
        const field order[] = {NAME, desc.type == CVC_TYPE_STRING ? DEFAULT_TEXT : DEFAULT_NUMBER, HELP, FLAGS, MIN,
                               MAX};
        for (size_t i = 0; i < COUNT_OF(order) && FIRST_FIELD + i < arguments->count; i++)
            desc.fields[order[i]] = arguments->items[FIRST_FIELD + i];
        declare_descriptor(scan, &desc);
    }
}

/* ---- cvc_var_desc ---- */

static cvc_type type_of_field(const expression *tokens)
{
    static const char *const names[] = {[CVC_TYPE_BOOL] = "CVC_TYPE_BOOL",
                                        [CVC_TYPE_INT] = "CVC_TYPE_INT",
                                        [CVC_TYPE_FLOAT] = "CVC_TYPE_FLOAT",
                                        [CVC_TYPE_STRING] = "CVC_TYPE_STRING"};
    const token *name = plain_name_of(tokens->items, tokens->count);
    for (int type = CVC_TYPE_BOOL; name && type <= CVC_TYPE_STRING; type++)
        if (token_is(name, names[type]))
            return (cvc_type)type;
    return CVC_TYPE_UNKNOWN;
}

/* FIELD_COUNT for any that follows those in the list. */
static size_t field_named(const token *name)
{
    size_t index = 0;
    while (index < FIELD_COUNT && !token_is(name, FIELD_NAMES[index]))
        index++;
    return index;
}

/* Each argument is ['.' field '='] value, and one without a field is for the next. */
static void fill_fields(descriptor *desc, const argument_list *arguments)
{
    enum { DESIGNATOR_TOKENS = 3 };
    size_t next = NAME;
    EACH(const expression, argument, *arguments) {
        bool is_designated = argument->count > DESIGNATOR_TOKENS && token_is(argument->items[0], ".");
        if (is_designated)
            next = field_named(argument->items[1]);
        if (next < FIELD_COUNT && argument->count > 0)
            desc->fields[next++] = tokens_after(argument, is_designated ? DESIGNATOR_TOKENS : 0);
    }
    desc->type = type_of_field(&desc->fields[TYPE]);
}

static void read_row(scanner *scan, const token *brace)
{
    bool is_cut = false;
    branch_list branches = arguments_by_branch(scan->memory, brace, &is_cut);
    EACH(const argument_list, arguments, branches) {
        descriptor desc = {.line = brace->line, .is_cut = is_cut};
        fill_fields(&desc, arguments);
        if (is_cut || !is_zero(&desc.fields[NAME]))
            declare_descriptor(scan, &desc);
    }
}

static bool opens(const token *item, const char *bracket)
{
    return item->span > 0 && token_is(item, bracket);
}

/* A std::array has one more pair of braces than a table of C's, and a table of one row may have one less. */
static void read_table(scanner *scan, const token *brace, int depth)
{
    bool starts_row = token_is(brace + 1, ".") || brace[1].kind == TOKEN_STRING ||
                      (brace[1].kind == TOKEN_WORD && token_is(brace + 2, ",") && depth > 0);
    if (starts_row) {
        read_row(scan, brace);
        return;
    }
    for (const token *at = brace + 1; at < brace + brace->span; at += at->span + 1) {
        bool is_call = at->kind == TOKEN_WORD && opens(at + 1, "(");
        if (is_call)
            report_unread_name(scan, (place){scan->file, at->line});
        else if (opens(at, "{") && depth < MAX_NESTING)
            read_table(scan, at, depth + 1);
    }
}

/* 'cvc_var_desc' [',' size] ['>'] ['const'] [qualified name] ['[' ... ']'] ['=' | ')'] '{'
 * Returns the last token that it has dealt with. */
static const token *read_initializer(scanner *scan, const token *type)
{
    const token *at = type + 1;
    bool is_definition = token_is(type - 1, "struct") && token_is(at, "{");
    bool is_sized = token_is(at, ",") && at[1].kind != TOKEN_END && token_is(at + 2, ">");
    at += is_sized ? 2 : 0;
    bool is_table = token_is(at, ">");
    at += is_table;
    at += token_is(at, "const");
    const token *name = qualified_name(at);
    at = name ? name + 1 : at;
    if (opens(at, "[")) {
        is_table = true;
        at += at->span + 1;
    }
    at += token_is(at, name ? "=" : ")");
    if (is_definition || !opens(at, "{"))
        return type;
    if (is_table)
        read_table(scan, at, 0);
    else
        read_row(scan, at);
    return at + at->span;
}

void read_own_forms(scanner *scan)
{
    for (const token *at = scan->tokens; at->kind != TOKEN_END; at++) {
        if (token_is(at, "CVC_VAR") && opens(at + 1, "("))
            read_macro(scan, at + 1);
        else if (token_is(at, "cvc_var_desc"))
            at = read_initializer(scan, at);
    }
}
