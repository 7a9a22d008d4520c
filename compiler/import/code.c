/* Finds the cvars that C++ code registers. Each of Unreal's forms takes a name, a default or a variable, a help text,
 * and then perhaps a callback and flags. The ranged form has its two bounds before the help. */
#include "import/scanner.h"

enum { NAME_ARGUMENT, VALUE_ARGUMENT, HELP_ARGUMENT, FIXED_ARGUMENTS };
enum { MIN_ARGUMENT = VALUE_ARGUMENT + 1, MAX_ARGUMENT, BOUND_ARGUMENTS = 2 };

typedef struct registration {
    const token *arguments; /* The opening bracket. */
    cvc_type type;          /* Of a template. */
    bool is_template, is_reference, is_ranged;
} registration;

static bool is_callback(const expression *tokens)
{
    return tokens->count > 0 &&
           (token_is(tokens->items[0], "FConsoleVariableDelegate") || token_is(tokens->items[0], "["));
}

/* `rest` is the arguments after the help. */
static bool read_flags(scanner *scan, const registration *found, const expression *rest, size_t count, uint32_t *flags)
{
    count -= count > 0 && rest[count - 1].count == 0;
    /* The ranged form has no callback, and may have a parent cvar after its flags. */
    if (found->is_ranged)
        return count == 0 || flags_of(scan->memory, rest, flags);
    /* Of two, the first can only be the callback, whatever it looks like. */
    if (count == 2)
        return flags_of(scan->memory, &rest[is_callback(&rest[1]) ? 0 : 1], flags);
    return count == 0 || (count == 1 && (is_callback(rest) || flags_of(scan->memory, rest, flags)));
}

/* The engine keeps each bound in a cvar of its own, which config may set. */
static void declare_bound(scanner *scan, const schema_entry *ranged, const char *suffix, const char *bound)
{
    declare(scan->into, WITNESS_CODE,
            (schema_entry){.name = arena_format(scan->memory, "%s.%s", ranged->name, suffix),
                           .at = ranged->at,
                           .type = ranged->type,
                           .default_text = bound,
                           .flags = ranged->flags,
                           .flags_known = ranged->flags_known});
}

static void declare_arguments(scanner *scan, const registration *found, const argument_list *arguments)
{
    place at = {scan->file, found->arguments->line};
    const expression *name = &arguments->items[NAME_ARGUMENT];
    constant known_name = value_of(scan->memory, &scan->texts, name);
    if (known_name.type != CVC_TYPE_STRING) {
        /* A declaration of the function itself starts with `const TCHAR*`. */
        if (arguments->count >= FIXED_ARGUMENTS && name->count > 0 && !token_is(name->items[0], "const"))
            report_unread_name(scan, at);
        return;
    }
    schema_entry entry = {.name = known_name.text, .at = at, .type = found->type};
    size_t bounds = found->is_ranged ? BOUND_ARGUMENTS : 0;
    size_t fixed = FIXED_ARGUMENTS + bounds;
    if (arguments->count >= fixed) {
        const expression *given = &arguments->items[VALUE_ARGUMENT];
        constant value =
            found->is_reference ? referenced_value(scan, given) : value_of(scan->memory, &scan->texts, given);
        constant help = value_of(scan->memory, &scan->texts, &arguments->items[HELP_ARGUMENT + bounds]);
        entry.type = found->is_template ? found->type : value.type;
        entry.default_text = converted(scan->memory, value, entry.type);
        entry.help = help.type == CVC_TYPE_STRING ? help.text : NULL;
        entry.flags_known = read_flags(scan, found, arguments->items + fixed, arguments->count - fixed, &entry.flags);
    }
    bool is_number = entry.type == CVC_TYPE_INT || entry.type == CVC_TYPE_FLOAT;
    if (found->is_ranged && is_number && arguments->count >= fixed) {
        entry.min = converted(scan->memory, constant_of(scan->memory, &arguments->items[MIN_ARGUMENT]), entry.type);
        entry.max = converted(scan->memory, constant_of(scan->memory, &arguments->items[MAX_ARGUMENT]), entry.type);
    }
    declare(scan->into, WITNESS_CODE, entry);
    if (found->is_ranged) {
        declare_bound(scan, &entry, "min", entry.min);
        declare_bound(scan, &entry, "max", entry.max);
    }
}

/* Each branch is declared on its own, and merging keeps what they agree on. */
static void declare_branches(scanner *scan, const registration *found)
{
    bool is_cut = false;
    branch_list branches = arguments_by_branch(scan->memory, found->arguments, &is_cut);
    EACH(const argument_list, arguments, branches)
        declare_arguments(scan, found, arguments);
}

/* form ['<' type '>'] [qualified name] ['='] ('(' | '{') */
static void read_registration(scanner *scan, const token *form)
{
    bool is_call = token_is(form, "RegisterConsoleVariable") || token_is(form, "RegisterConsoleVariableRef");
    registration found = {.is_reference =
                              token_is(form, "FAutoConsoleVariableRef") || token_is(form, "RegisterConsoleVariableRef"),
                          .is_ranged = token_is(form, "TAutoRangedConsoleVariable")};
    if (!is_call && !found.is_reference && !found.is_ranged && !token_is(form, "TAutoConsoleVariable") &&
        !token_is(form, "FAutoConsoleVariable"))
        return;
    const token *at = form + 1;
    found.is_template = token_is(at, "<") && at[1].kind == TOKEN_WORD && token_is(at + 2, ">");
    if (found.is_template) {
        found.type = type_named(at + 1);
        at += 3;
    }
    at += token_is(at, ">");
    const token *name = is_call ? NULL : qualified_name(at);
    at = name ? name + 1 : at;
    at += name && token_is(at, "=");
    found.arguments = at;
    if (at->span > 0 && !token_is(at, "["))
        declare_branches(scan, &found);
    else if (token_is(at, "("))
        report(scan->into->diags, CODE_ASSUMED, (place){scan->file, at->line},
               "this cvar is left out: its parenthesis is never closed");
}

/* FAutoConsoleVariableDeprecated [qualified name] '(' old name, new name, version ... ')' */
static void read_retirement(scanner *scan, const token *form)
{
    enum { OLD_NAME, NEW_NAME, NAME_COUNT };
    const token *variable = token_is(form, "FAutoConsoleVariableDeprecated") ? qualified_name(form + 1) : NULL;
    if (!variable || variable[1].span == 0)
        return;
    bool is_cut = false;
    branch_list branches = arguments_by_branch(scan->memory, variable + 1, &is_cut);
    EACH(const argument_list, arguments, branches) {
        if (arguments->count < NAME_COUNT)
            continue;
        constant old_name = value_of(scan->memory, &scan->texts, &arguments->items[OLD_NAME]);
        constant new_name = value_of(scan->memory, &scan->texts, &arguments->items[NEW_NAME]);
        if (old_name.type == CVC_TYPE_STRING && new_name.type == CVC_TYPE_STRING && *new_name.text)
            declare_former_name(scan->into, old_name.text, new_name.text, (place){scan->file, form->line});
    }
}

void import_code(catalog *into, source *file)
{
    arena scratch = {0};
    scanner scan = start_scan(&scratch, into, file);
    for (const token *at = scan.tokens; at->kind != TOKEN_END; at++) {
        read_registration(&scan, at);
        read_retirement(&scan, at);
    }
    read_own_forms(&scan);
    arena_free(&scratch);
}
