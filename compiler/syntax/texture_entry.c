/* One pass over "(Field=Value,...)". Unlike struct_value.c it never gives up, because the engine keeps the fields that
 * it has read, and it allocates nothing for a field, because a tree that the editor saved has thousands of entries. */
#include "syntax/texture_entry.h"

#include "rules/value.h"

typedef struct entry_parser {
    arena *memory;
    const dialect *rules;
    parsed_texture *entry;
    uint32_t mentioned; /* A bit for each field. */
} entry_parser;

texture_values default_texture_values(const dialect *rules)
{
    texture_values values = {0};
    for (cvb_texture_field field = 0; field < rules->texture_field_count; field++) {
        const char *text = default_of_texture_field(rules, field);
        if (cvb_texture_is_text(field))
            values.texts[field] = text;
        else
            values.numbers[field] = cvc_value_parse_int(cvc_slice_of(text));
    }
    return values;
}

bool same_texture_value(const texture_values *one, const texture_values *other, cvb_texture_field field)
{
    if (one->texts[field] && other->texts[field])
        return same_name(one->texts[field], other->texts[field]);
    return one->numbers[field] == other->numbers[field];
}

const char *texture_value_text(arena *memory, const texture_values *values, cvb_texture_field field)
{
    return values->texts[field] ? values->texts[field] : arena_format(memory, "%d", (int)values->numbers[field]);
}

static void note_slip(entry_parser *parser, texture_slip_kind kind, cvc_slice part, cvb_texture_field field)
{
    PUSH(parser->memory, parser->entry->slips, (texture_slip){kind, part, field});
}

static bool starts_as_number(cvc_slice text)
{
    size_t at = text.length > 1 && (text.start[0] == '-' || text.start[0] == '+');
    at += at + 1 < text.length && text.start[at] == '.';
    return at < text.length && cvc_text_is_digit(text.start[at]);
}

/* With a decimal point, as the engine writes it. */
static const char *fraction_text(arena *memory, float number)
{
    char digits[CVC_NUMBER_TEXT_SIZE];
    cvc_value_format_float(number, digits);
    return arena_format(memory, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

/* These two return whether the field was set. */
static bool read_number(entry_parser *parser, cvb_texture_field field, cvc_slice text)
{
    bool is_fraction = kind_of_texture_field(field) == TEXTURE_FRACTION;
    if (!cvc_value_fits(text, is_fraction ? CVC_TYPE_FLOAT : CVC_TYPE_INT) || !starts_as_number(text))
        note_slip(parser, SLIP_NOT_A_NUMBER, text, field);
    if (!starts_as_number(text))
        return false;
    if (is_fraction)
        parser->entry->values.texts[field] = fraction_text(parser->memory, cvc_value_parse_float(text));
    else
        parser->entry->values.numbers[field] = cvc_value_parse_int(text);
    return true;
}

static bool read_word(entry_parser *parser, cvb_texture_field field, cvc_slice text)
{
    const char **into = &parser->entry->values.texts[field];
    texture_field_kind kind = kind_of_texture_field(field);
    word_list words = words_of_texture_field(parser->rules, field);
    if (kind == TEXTURE_BOOL && cvc_value_fits(text, CVC_TYPE_BOOL)) {
        *into = words.items[cvc_value_parse(text).as_int != 0];
        return true;
    }
    EACH(const char *const, word, words) {
        if (cvc_text_equals(text, *word)) {
            *into = *word;
            return true;
        }
    }
    note_slip(parser, SLIP_UNKNOWN_WORD, text, field);
    if (kind == TEXTURE_FILTER)
        *into = arena_copy(parser->memory, text);
    return kind == TEXTURE_FILTER;
}

static void read_field(entry_parser *parser, cvc_slice name, cvc_slice text)
{
    parsed_texture *entry = parser->entry;
    cvb_texture_field field = 0;
    if (cvc_text_equals(name, TEXTURE_GROUP_FIELD)) {
        if (entry->group.start)
            note_slip(parser, SLIP_REPEATED_FIELD, name, field);
        else
            entry->group = text;
    } else if (!find_texture_field(name, &field) || field >= parser->rules->texture_field_count) {
        note_slip(parser, SLIP_UNKNOWN_FIELD, name, field);
    } else if (parser->mentioned & CVB_TEXTURE_BIT(field)) {
        note_slip(parser, SLIP_REPEATED_FIELD, name, field);
    } else {
        parser->mentioned |= CVB_TEXTURE_BIT(field);
        bool is_number = kind_of_texture_field(field) <= TEXTURE_FRACTION;
        if (is_number ? read_number(parser, field, text) : read_word(parser, field, text))
            entry->values.written |= CVB_TEXTURE_BIT(field);
    }
}

/* The comma or the parenthesis that ends an item, or the end of the text. */
static const char *end_of_item(const char *at)
{
    size_t depth = 0;
    for (; *(at += strcspn(at, ",()\"")); at++) {
        const char *closing_quote = *at == '"' ? strchr(at + 1, '"') : NULL;
        if (closing_quote)
            at = closing_quote;
        else if (*at == '(')
            depth++;
        else if (*at != '"' && depth == 0)
            break;
        else if (*at == ')')
            depth--;
    }
    return at;
}

static cvc_slice bare(cvc_slice text)
{
    return cvc_text_unquote(cvc_text_trim(text));
}

/* entry: '(' [name '=' value] {',' [name '=' value]} ')' */
static void read_items(entry_parser *parser, const char *at)
{
    do {
        const char *start = at + 1;
        at = end_of_item(start);
        cvc_slice text = cvc_slice_at(start, (size_t)(at - start));
        cvc_slice name;
        if (cvc_text_cut(&text, '=', &name))
            read_field(parser, bare(name), bare(text));
        else if (bare(name).length > 0)
            note_slip(parser, SLIP_NO_VALUE, bare(name), 0);
    } while (*at == ',');
    if (!*at) {
        note_slip(parser, SLIP_NO_CLOSING, cvc_slice_of(at), 0);
        return;
    }
    cvc_slice rest = cvc_text_trim(cvc_slice_of(at + 1));
    bool holds_field = rest.length > 0 && !strchr(";#/", rest.start[0]) && memchr(rest.start, '=', rest.length);
    if (holds_field)
        note_slip(parser, SLIP_AFTER_CLOSING, rest, 0);
}

parsed_texture *parse_texture_entry(arena *memory, const dialect *rules, const texture_values *defaults,
                                    const char *text)
{
    parsed_texture *entry = arena_uninitialized(memory, sizeof *entry);
    *entry = (parsed_texture){.text = text, .values = *defaults};
    entry_parser parser = {memory, rules, entry, 0};
    if (*text == '(')
        read_items(&parser, text);
    else
        note_slip(&parser, SLIP_NO_OPENING, cvc_slice_of(text), 0);
    return entry;
}
