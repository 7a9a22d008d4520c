/* Works out what C++ literals and variables are certain to hold, without compiling them. */
#include "base/caps.h"
#include "import/scanner.h"
#include "project/schema.h"
#include "rules/value.h"

#include <errno.h>
#include <stdlib.h>

static const char OWN_FLAG_PREFIX[] = "CVC_FLAG_";
static const constant UNKNOWN = {CVC_TYPE_UNKNOWN, NULL};

expression enclosed_by(arena *memory, const token *bracket)
{
    expression inner = {0};
    for (const token *at = bracket + 1; at < bracket + bracket->span; at += at->span + 1)
        PUSH(memory, inner, at);
    return inner;
}

expression initializer_at(arena *memory, const token *at)
{
    /* Anything longer is no constant, and stopping keeps the scan linear. */
    enum { LONGEST = 64 };
    expression tokens = {0};
    at += token_is(at, "=");
    if (token_is(at, "{") && at->span > 0)
        return enclosed_by(memory, at);
    for (; at->kind != TOKEN_END && !token_is(at, ";") && !token_is(at, ","); at += at->span + 1) {
        if (tokens.count == LONGEST)
            return (expression){0};
        PUSH(memory, tokens, at);
    }
    return tokens;
}

const token *plain_name_of(const token *const *tokens, size_t count)
{
    if (count == 0)
        return NULL;
    const token *name = qualified_name(tokens[0] + token_is(tokens[0], "::"));
    return name == tokens[count - 1] ? name : NULL;
}

cvc_type type_named(const token *name)
{
    if (token_is(name, "int32") || token_is(name, "int") || token_is(name, "int32_t"))
        return CVC_TYPE_INT;
    if (token_is(name, "float"))
        return CVC_TYPE_FLOAT;
    if (token_is(name, "bool"))
        return CVC_TYPE_BOOL;
    return token_is(name, "FString") ? CVC_TYPE_STRING : CVC_TYPE_UNKNOWN;
}

static bool is_parenthesis(const token *item)
{
    return token_is(item, "(") && item->span > 0;
}

static bool add_strings(buffer *out, const expression *tokens, int depth)
{
    for (size_t i = 0; i < tokens->count; i++) {
        const token *item = tokens->items[i];
        bool is_wrapper = token_is(item, "TEXT") || token_is(item, "_T") || token_is(item, "FString");
        if (item->kind == TOKEN_STRING || item->kind == TOKEN_RAW_STRING) {
            add_string_token(out, item);
        } else if (is_wrapper && i + 1 < tokens->count && is_parenthesis(tokens->items[i + 1]) && depth < MAX_NESTING) {
            expression inner = enclosed_by(out->memory, tokens->items[++i]);
            if (!add_strings(out, &inner, depth + 1))
                return false;
        } else {
            return false;
        }
    }
    return true;
}

static constant integer_of(arena *memory, const char *digits, bool is_negative)
{
    char *end;
    bool is_binary = has_prefix(digits, "0b");
    errno = 0;
    long long value = strtoll(digits + (is_binary ? 2 : 0), &end, is_binary ? 2 : 0);
    if (end[strspn(end, "uUlL")])
        return UNKNOWN;
    value = is_negative ? -value : value;
    bool fits = errno == 0 && value >= INT32_MIN && value <= INT32_MAX;
    return (constant){CVC_TYPE_INT, fits ? arena_format(memory, "%ld", (long)value) : NULL};
}

static constant number_of(arena *memory, cvc_slice written, bool is_negative)
{
    buffer plain = {.memory = memory};
    for (size_t i = 0; i < written.length; i++)
        if (written.start[i] != '\'')
            buffer_add_char(&plain, written.start[i]);
    const char *digits = buffer_text(&plain);
    if (has_prefix(digits, "0x") || !strpbrk(digits, ".eE"))
        return integer_of(memory, digits, is_negative);
    if (!cvc_value_fits(cvc_slice_of(digits), CVC_TYPE_FLOAT))
        return UNKNOWN;
    char text[CVC_NUMBER_TEXT_SIZE];
    float value = cvc_value_parse_float(cvc_slice_of(digits));
    cvc_value_format_float(is_negative ? -value : value, text);
    return (constant){CVC_TYPE_FLOAT, copy_text(memory, text)};
}

constant constant_of(arena *memory, const expression *tokens)
{
    expression bare = *tokens;
    for (int depth = 0; depth < MAX_NESTING && bare.count == 1 && is_parenthesis(bare.items[0]); depth++)
        bare = enclosed_by(memory, bare.items[0]);
    if (bare.count == 0)
        return UNKNOWN;
    const token *last = LAST(bare);
    bool is_negative = bare.count == 2 && token_is(bare.items[0], "-");
    bool is_signed = is_negative || (bare.count == 2 && token_is(bare.items[0], "+"));
    if (last->kind == TOKEN_NUMBER && (bare.count == 1 || is_signed))
        return number_of(memory, last->text, is_negative);
    if (bare.count == 1 && (token_is(last, "true") || token_is(last, "false")))
        return (constant){CVC_TYPE_BOOL, arena_copy(memory, last->text)};
    buffer text = {.memory = memory};
    return add_strings(&text, &bare, 0) ? (constant){CVC_TYPE_STRING, buffer_text(&text)} : UNKNOWN;
}

const char *converted(arena *memory, constant value, cvc_type type)
{
    if (!value.text || value.type == type)
        return value.text;
    if (type == CVC_TYPE_UNKNOWN || type == CVC_TYPE_STRING || value.type == CVC_TYPE_STRING)
        return NULL;
    char text[CVC_NUMBER_TEXT_SIZE];
    cvc_number number = cvc_value_parse(cvc_slice_of(value.text));
    if (type == CVC_TYPE_BOOL)
        return number.as_bool ? "true" : "false";
    number = value.type == CVC_TYPE_FLOAT ? cvc_value_of_float(number.as_float) : number;
    return copy_text(memory, cvc_value_format(number, type, text));
}

static bool add_own_flag(cvc_slice word, uint32_t *flags)
{
    for (size_t i = 0; i < FLAG_NAME_COUNT; i++) {
        if (cvc_text_equals(word, FLAG_NAMES[i].name)) {
            *flags |= FLAG_NAMES[i].flag;
            return true;
        }
    }
    return false;
}

static bool add_flag(const token *name, uint32_t *flags)
{
    static const struct {
        const char *name;
        uint32_t flag; /* 0 for those that a schema does not record. */
    } known[] = {
        {"ECVF_Default", 0},
        {"ECVF_Cheat", CVC_FLAG_CHEAT},
        {"ECVF_ReadOnly", CVC_FLAG_READ_ONLY},
        {"ECVF_RenderThreadSafe", CVC_FLAG_RENDER_THREAD_SAFE},
        {"ECVF_Scalability", CVC_FLAG_SCALABILITY},
        {"ECVF_ScalabilityGroup", CVC_FLAG_SCALABILITY_GROUP},
        {"ECVF_Preview", 0},
        {"ECVF_ExcludeFromPreview", 0},
        {"ECVF_GeneralShaderChange", 0},
        {"ECVF_MobileShaderChange", 0},
        {"ECVF_DesktopShaderChange", 0},
        {"ECVF_SaveForNextBoot", 0},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (token_is(name, known[i].name)) {
            *flags |= known[i].flag;
            return true;
        }
    }
    if (name->kind == TOKEN_WORD && cvc_text_starts_with(name->text, OWN_FLAG_PREFIX))
        return add_own_flag(cvc_slice_from(name->text, strlen(OWN_FLAG_PREFIX)), flags);
    return name->kind == TOKEN_NUMBER ? cvc_text_equals(name->text, "0")
                                      : name->kind == TOKEN_WORD && cvc_text_starts_with(name->text, "ECVF_SetBy");
}

static bool add_flags(arena *memory, const expression *tokens, uint32_t *flags, int depth)
{
    EACH(const token *const, at, *tokens) {
        const token *item = *at;
        if (token_is(item, "|") || token_is(item, "::") || token_is(item, "EConsoleVariableFlags") ||
            token_is(item, "uint32"))
            continue;
        expression inner = is_parenthesis(item) && depth < MAX_NESTING ? enclosed_by(memory, item) : (expression){0};
        if (inner.count > 0 ? !add_flags(memory, &inner, flags, depth + 1) : !add_flag(item, flags))
            return false;
    }
    return true;
}

bool flags_of(arena *memory, const expression *tokens, uint32_t *flags)
{
    return add_flags(memory, tokens, flags, 0);
}

/* ---- String constants. An identifier that is also assigned or passed in is given up ---- */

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
