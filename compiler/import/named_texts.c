/* Finds string constants by their declarations, and gives up on any identifier that is also assigned or passed in. */
#include "import/named_texts.h"

static bool is_const(const token *item)
{
    return token_is(item, "const") || token_is(item, "constexpr");
}

static bool is_text_type(const token *item)
{
    return token_is(item, "TCHAR") || token_is(item, "char") || token_is(item, "wchar_t") ||
           token_is(item, "FString") || token_is(item, "auto");
}

/* NULL says that the identifier's text cannot be known. */
static void note_text(arena *memory, named_texts *texts, const token *name, const char *text)
{
    map_slot *slot = map_insert(memory, &texts->by_identifier, name->text);
    const char **known = slot->pointer;
    if (!known) {
        known = NEW(memory, const char *);
        *known = text;
        slot->pointer = known;
    } else if (!text || (*known && strcmp(*known, text) != 0)) {
        *known = NULL;
    }
}

/* type ('*' | '&' | 'const')* qualified name ['[' ... ']'] [initializer]
 * Returns the last token that it has dealt with. */
static const token *read_declaration(arena *memory, named_texts *texts, const token *type)
{
    bool is_constant = is_const(type - 1);
    const token *before = type - 1 - is_constant;
    const token *at = type + 1;
    for (; token_is(at, "*") || token_is(at, "&") || is_const(at); at++)
        is_constant |= is_const(at);
    const token *name = qualified_name(at);
    if (!name)
        return type;
    const token *after = name + 1;
    if (token_is(after, "["))
        after += after->span + 1;
    bool is_parameter = token_is(before, "(") || token_is(before, ",");
    bool is_defined_elsewhere = is_constant && token_is(after, ";");
    if (is_parameter || !is_constant) {
        note_text(memory, texts, name, NULL);
    } else if (!is_defined_elsewhere) {
        expression tokens = initializer_at(memory, after);
        note_text(memory, texts, name, converted(memory, constant_of(memory, &tokens), CVC_TYPE_STRING));
    }
    return name;
}

static bool is_assigned(const token *name)
{
    if (name->kind != TOKEN_WORD)
        return false;
    const token *sign = name + 1 + token_is(name + 1, "+");
    return token_is(sign, "=") && !token_is(sign + 1, "=");
}

named_texts find_named_texts(arena *memory, const token *tokens)
{
    named_texts texts = {.by_identifier.exact = true};
    for (const token *at = tokens; at->kind != TOKEN_END; at++) {
        if (is_text_type(at))
            at = read_declaration(memory, &texts, at);
        else if (is_assigned(at))
            note_text(memory, &texts, at, NULL);
    }
    return texts;
}

constant value_of(arena *memory, const named_texts *texts, const expression *tokens)
{
    if (tokens->count == 0)
        return constant_of(memory, tokens);
    /* A star gives the characters of an FString. */
    size_t stars = token_is(tokens->items[0], "*");
    const token *name = plain_name_of(tokens->items + stars, tokens->count - stars);
    const map_slot *slot = name ? map_find(&texts->by_identifier, name->text) : NULL;
    const char *text = slot ? *(const char **)slot->pointer : NULL;
    return text ? (constant){CVC_TYPE_STRING, text} : constant_of(memory, tokens);
}
