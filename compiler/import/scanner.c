/* Gathers what a C or C++ file says of its variables, and splits lists of arguments that may hold conditionals. */
#include "import/scanner.h"

enum { MOST_BRANCHES = 8 };

/* What all of a file's declarations of one identifier agree on. */
typedef struct variable {
    constant value;
    bool is_initialized;
} variable;

static void note_variable(scanner *scan, const token *type_name)
{
    const token *before = type_name - 1;
    const token *name = qualified_name(type_name + 1);
    if (!name || token_is(before, "(") || token_is(before, ",") || token_is(before, "const"))
        return;
    const token *after = name + 1;
    bool is_initialized = token_is(after, "=") || token_is(after, "{") ||
                          (token_is(after, "(") && after->span > 1 && token_is(after + after->span + 1, ";"));
    if (!is_initialized && !token_is(after, ";") && !token_is(after, ","))
        return;
    constant value = {type_named(type_name), NULL};
    if (is_initialized) {
        expression tokens = initializer_at(scan->memory, after);
        value.text = converted(scan->memory, constant_of(scan->memory, &tokens), value.type);
    }
    map_slot *slot = map_insert(scan->memory, &scan->variables, name->text);
    variable *known = slot->pointer;
    if (!known)
        *(variable *)(slot->pointer = NEW(scan->memory, variable)) = (variable){value, is_initialized};
    else if (known->value.type != value.type)
        known->value = (constant){CVC_TYPE_UNKNOWN, NULL};
    else if (is_initialized && !known->is_initialized)
        *known = (variable){value, true};
    else if (is_initialized && (!value.text || !known->value.text || strcmp(value.text, known->value.text) != 0))
        known->value.text = NULL;
}

constant referenced_value(const scanner *scan, const expression *tokens)
{
    const token *name = plain_name_of(tokens->items, tokens->count);
    const map_slot *slot = name ? map_find(&scan->variables, name->text) : NULL;
    return slot ? ((const variable *)slot->pointer)->value : (constant){CVC_TYPE_UNKNOWN, NULL};
}

scanner start_scan(arena *memory, catalog *into, source *file)
{
    scanner scan = {.memory = memory, .into = into, .file = file, .variables.exact = true};
    scan.tokens = tokenize(memory, into->diags, file);
    scan.texts = find_named_texts(memory, scan.tokens);
    for (const token *at = scan.tokens; at->kind != TOKEN_END; at++)
        if (type_named(at) != CVC_TYPE_UNKNOWN && !token_is(at - 1, "::"))
            note_variable(&scan, at);
    return scan;
}

/* The arguments when each conditional among them takes the branch of that number, or its #else.
 * Returns whether some conditional has a later one. */
static bool split_arguments(arena *memory, const expression *tokens, int wanted, argument_list *arguments, bool *is_cut)
{
    int branch = 0;
    bool is_open = false;
    bool is_active = true;
    bool has_more = false;
    PUSH(memory, *arguments, (expression){0});
    EACH(const token *const, at, *tokens) {
        token_kind kind = (*at)->kind;
        if (kind == TOKEN_IF && is_open) {
            /* Nested conditionals leave all but the name unknown. */
            arguments->count = 1;
            *is_cut = true;
            break;
        }
        if (kind == TOKEN_IF || kind == TOKEN_ELIF) {
            branch = kind == TOKEN_IF ? 0 : branch + 1;
            is_open = true;
            is_active = branch == wanted;
            has_more |= branch >= wanted;
        } else if (kind == TOKEN_ELSE || kind == TOKEN_ENDIF) {
            is_active = kind == TOKEN_ENDIF || !is_open || branch < wanted;
            is_open &= kind == TOKEN_ELSE;
        } else if (is_active && token_is(*at, ",")) {
            PUSH(memory, *arguments, (expression){0});
        } else if (is_active) {
            PUSH(memory, LAST(*arguments), *at);
        }
    }
    return has_more;
}

branch_list arguments_by_branch(arena *memory, const token *bracket, bool *is_cut)
{
    expression tokens = enclosed_by(memory, bracket);
    branch_list branches = {0};
    bool has_more = true;
    for (int branch = 0; has_more && branch < MOST_BRANCHES; branch++) {
        PUSH(memory, branches, (argument_list){0});
        has_more = split_arguments(memory, &tokens, branch, &LAST(branches), is_cut);
    }
    if (has_more) {
        LAST(branches).count = 1;
        *is_cut = true;
    }
    return branches;
}

void report_unread_name(const scanner *scan, place at)
{
    report(scan->into->diags, CODE_ASSUMED, at,
           "this cvar is left out: its name is not a string literal, or a constant that this file gives one");
}
