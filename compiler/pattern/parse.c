/* Reads a pattern's text into a tree of terms. */
#include "pattern/parse.h"

#include "base/caps.h"
#include "base/str.h"
#include "rules/format.h"
#include "rules/pattern.h"
#include "rules/value.h"

enum { LAST_CODE_POINT = 0x10FFFF };

typedef struct parser {
    arena *memory;
    const char *at, *end;
    const char *problem;
    uint32_t groups;
    int depth;
    bool ignores_case, has_backward_range;
    bool in_quote; /* Between \Q and \E. */
} parser;

static term *parse_choice(parser *reader);

static bool fail(parser *reader, const char *problem)
{
    reader->problem = reader->problem ? reader->problem : problem;
    return false;
}

static bool refuse(parser *reader, const char *construct, const char *written, int length)
{
    return fail(reader, arena_format(reader->memory, "%s ('%.*s') is not supported", construct, length, written));
}

static bool accept(parser *reader, const char *text)
{
    bool found = strncmp(reader->at, text, strlen(text)) == 0;
    reader->at += found ? strlen(text) : 0;
    return found;
}

static uint32_t take_char(parser *reader)
{
    uint32_t code_point;
    reader->at += cvc_pattern_decode(cvc_slice_at(reader->at, (size_t)(reader->end - reader->at)), &code_point);
    return code_point;
}

static term *new_term(parser *reader, term_kind kind)
{
    term *made = NEW(reader->memory, term);
    made->kind = kind;
    return made;
}

static int compare_ranges(const void *one, const void *other)
{
    uint32_t left = ((const char_range *)one)->low;
    uint32_t right = ((const char_range *)other)->low;
    return (left > right) - (left < right);
}

static void normalize(char_set *set)
{
    SORT(*set, compare_ranges);
    size_t kept = 0;
    for (size_t i = 0; i < set->count; i++) {
        char_range *last = kept > 0 ? &set->items[kept - 1] : NULL;
        if (!last || set->items[i].low > last->high + 1)
            set->items[kept++] = set->items[i];
        else if (set->items[i].high > last->high)
            last->high = set->items[i].high;
    }
    set->count = kept;
}

static void add_complement(parser *reader, char_set *into, const char_range *ranges, size_t count)
{
    uint32_t next = 0;
    for (size_t i = 0; i < count; next = ranges[i++].high + 1)
        if (ranges[i].low > next)
            PUSH(reader->memory, *into, (char_range){next, ranges[i].low - 1});
    if (next <= LAST_CODE_POINT)
        PUSH(reader->memory, *into, (char_range){next, LAST_CODE_POINT});
}

static void add_range(parser *reader, char_set *set, uint32_t low, uint32_t high)
{
    static const char_range cases[] = {{'A', 'Z'}, {'a', 'z'}};
    PUSH(reader->memory, *set, (char_range){low, high});
    for (size_t i = 0; reader->ignores_case && i < COUNT_OF(cases); i++) {
        uint32_t from = low > cases[i].low ? low : cases[i].low;
        uint32_t to = high < cases[i].high ? high : cases[i].high;
        if (from <= to)
            PUSH(reader->memory, *set, (char_range){from ^ 0x20, to ^ 0x20});
    }
}

/* \d, \w, \s and their opposites. */
static bool accept_shorthand(parser *reader, char_set *set)
{
    static const struct {
        char letter;
        size_t count;
        char_range ranges[4];
    } shorthands[] = {
        {'d', 1, {{'0', '9'}}},
        {'w', 4, {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}},
        {'s', 2, {{'\t', '\r'}, {' ', ' '}}},
    };
    for (size_t i = 0; reader->at[0] == '\\' && i < COUNT_OF(shorthands); i++) {
        if (cvc_text_lower(reader->at[1]) != shorthands[i].letter)
            continue;
        if (reader->at[1] != shorthands[i].letter)
            add_complement(reader, set, shorthands[i].ranges, shorthands[i].count);
        for (size_t j = 0; reader->at[1] == shorthands[i].letter && j < shorthands[i].count; j++)
            PUSH(reader->memory, *set, shorthands[i].ranges[j]);
        reader->at += 2;
        return true;
    }
    return false;
}

static bool parse_hex(parser *reader, size_t fewest, size_t most, uint32_t *code_point)
{
    static const char digits[] = "0123456789abcdef";
    size_t count = 0;
    for (*code_point = 0; count < most && *reader->at && strchr(digits, cvc_text_lower(*reader->at)); count++)
        *code_point = *code_point * 16 + (uint32_t)(strchr(digits, cvc_text_lower(*reader->at++)) - digits);
    return (count >= fewest && *code_point <= LAST_CODE_POINT) || fail(reader, "a hexadecimal escape is malformed");
}

/* One character, plain or escaped. */
static bool parse_literal(parser *reader, uint32_t *code_point)
{
    static const char letters[] = "tnrfae";
    static const char meant[] = "\t\n\r\f\a\033";
    const char *start = reader->at;
    if (!accept(reader, "\\") || (*reader->at && (!cvc_text_is_word(*reader->at) || *reader->at == '_'))) {
        *code_point = take_char(reader);
        return true;
    }
    if (!*reader->at)
        return fail(reader, "it ends in a backslash");
    if (accept(reader, "x{"))
        return parse_hex(reader, 1, 7, code_point) && (accept(reader, "}") || fail(reader, "a '}' is missing"));
    char letter = *reader->at++;
    if (letter == 'x' || letter == 'u')
        return parse_hex(reader, letter == 'x' ? 1 : 4, letter == 'x' ? 2 : 4, code_point);
    if (strchr(letters, letter)) {
        *code_point = (uint32_t)meant[strchr(letters, letter) - letters];
        return true;
    }
    if (letter == 'k' || (letter >= '1' && letter <= '9'))
        return refuse(reader, "a back-reference", start, 2);
    return refuse(reader, cvc_text_lower(letter) == 'p' ? "a Unicode property" : "this escape", start, 2);
}

static bool parse_class_item(parser *reader, char_set *set)
{
    if (reader->at[0] == '[')
        return refuse(reader, reader->at[1] == ':' ? "a POSIX class" : "a nested set", reader->at, 2);
    if ((reader->at[0] == '&' || reader->at[0] == '-') && reader->at[1] == reader->at[0])
        return refuse(reader, "a set operation", reader->at, 2);
    if (accept_shorthand(reader, set))
        return true;
    uint32_t low = 0;
    if (!parse_literal(reader, &low))
        return false;
    uint32_t high = low;
    bool is_range = reader->at[0] == '-' && reader->at[1] && !strchr("]-[", reader->at[1]) &&
                    !(reader->at[1] == '\\' && reader->at[2] && strchr("dDwWsS", reader->at[2]));
    if (is_range && accept(reader, "-") && !parse_literal(reader, &high))
        return false;
    reader->has_backward_range |= high < low;
    add_range(reader, set, low, high);
    return true;
}

/* class: '[' ['^'] item {item} ']' */
static void parse_class(parser *reader, char_set *into)
{
    char_set set = {0};
    if (*reader->at == ':' && strstr(reader->at, ":]"))
        refuse(reader, "a POSIX class", reader->at - 1, 2);
    bool is_negated = accept(reader, "^");
    do {
        if (!*reader->at)
            fail(reader, "a ']' is missing");
    } while (!reader->problem && parse_class_item(reader, &set) && !accept(reader, "]"));
    normalize(&set);
    if (is_negated)
        add_complement(reader, into, set.items, set.count);
    else
        *into = set;
}

/* What follows "(?". Returns whether it opens a group, as opposed to only setting flags. */
static bool parse_group_options(parser *reader, bool *captures)
{
    static const struct {
        const char *opening, *construct;
    } refused[] = {{"=", "look-ahead"},   {"!", "look-ahead"},      {"<=", "look-behind"},
                   {"<!", "look-behind"}, {">", "an atomic group"}, {"#", "a comment"}};
    const char *start = reader->at - 2;
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        if (accept(reader, refused[i].opening))
            return refuse(reader, refused[i].construct, start, (int)(reader->at - start));
    *captures = accept(reader, "<");
    if (*captures) {
        while (cvc_text_is_word(*reader->at))
            reader->at++;
        return accept(reader, ">") || fail(reader, "a group's name lacks its '>'");
    }
    if (accept(reader, "i"))
        reader->ignores_case = true;
    else if (accept(reader, "-i"))
        reader->ignores_case = false;
    if (accept(reader, ":"))
        return true;
    if (reader->at == start + 2 || !accept(reader, ")"))
        refuse(reader, "a flag other than 'i'", start, (int)(reader->at - start) + (*reader->at != '\0'));
    return false;
}

/* NULL for "(?i)", which holds until the enclosing group ends. */
static term *parse_group(parser *reader)
{
    bool ignored_case = reader->ignores_case;
    bool captures = true;
    if (accept(reader, "?") && !parse_group_options(reader, &captures))
        return NULL;
    if (++reader->depth > MAX_NESTING) {
        fail(reader, arena_format(reader->memory, "groups nest deeper than the limit of %d levels", MAX_NESTING));
        return NULL;
    }
    term *made = new_term(reader, captures ? TERM_CAPTURE : TERM_SEQUENCE);
    made->number = captures ? ++reader->groups : 0;
    made->first_child = parse_choice(reader);
    if (!accept(reader, ")"))
        fail(reader, "a ')' is missing");
    reader->depth--;
    reader->ignores_case = ignored_case;
    return made;
}

static term *accept_assertion(parser *reader)
{
    static const struct {
        const char *text;
        uint32_t assertion;
    } assertions[] = {{"^", CVB_AT_START},          {"\\A", CVB_AT_START}, {"$", CVB_AT_LINE_END},
                      {"\\Z", CVB_AT_LINE_END},     {"\\z", CVB_AT_END},   {"\\b", CVB_AT_WORD_EDGE},
                      {"\\B", CVB_NOT_AT_WORD_EDGE}};
    for (size_t i = 0; strchr("^$\\", *reader->at) && i < COUNT_OF(assertions); i++) {
        if (accept(reader, assertions[i].text)) {
            term *made = new_term(reader, TERM_ASSERT);
            made->number = assertions[i].assertion;
            return made;
        }
    }
    return NULL;
}

static term *parse_atom(parser *reader)
{
    static const char_range line_ends[] = {{'\n', '\r'}, {0x85, 0x85}, {0x2028, 0x2029}};
    term *made = reader->in_quote ? NULL : accept_assertion(reader);
    if (made)
        return made;
    if (!reader->in_quote && accept(reader, "("))
        return parse_group(reader);
    made = new_term(reader, TERM_SET);
    uint32_t code_point = 0;
    if (reader->in_quote) {
        code_point = take_char(reader);
        add_range(reader, &made->set, code_point, code_point);
        reader->in_quote = !accept(reader, "\\E");
    } else if (strchr("*+?{}", *reader->at)) {
        fail(reader, arena_format(reader->memory, "'%c' has nothing to repeat; write '\\%c' for the character itself",
                                  *reader->at, *reader->at));
    } else if (accept(reader, ".")) {
        add_complement(reader, &made->set, line_ends, COUNT_OF(line_ends));
    } else if (accept(reader, "[")) {
        parse_class(reader, &made->set);
    } else if (!accept_shorthand(reader, &made->set) && parse_literal(reader, &code_point)) {
        add_range(reader, &made->set, code_point, code_point);
    }
    normalize(&made->set);
    return made;
}

static int32_t parse_count(parser *reader)
{
    size_t length = strspn(reader->at, "0123456789");
    reader->at += length;
    return length > 0 ? cvc_value_parse_int(cvc_slice_at(reader->at - length, length)) : UNBOUNDED;
}

/* repeat: atom [('*' | '+' | '?' | '{' n [',' [m]] '}') ['?']] */
static term *parse_repeat(parser *reader)
{
    term *atom = parse_atom(reader);
    const char *start = reader->at;
    if (!atom || reader->problem || reader->in_quote || !*start || !strchr("*+?{", *start))
        return atom;
    term *made = new_term(reader, TERM_REPEAT);
    made->first_child = atom;
    made->min = *reader->at++ == '+';
    made->max = *start == '?' ? 1 : UNBOUNDED;
    if (*start == '{') {
        made->min = parse_count(reader);
        made->max = accept(reader, ",") ? parse_count(reader) : made->min;
        if (made->min == UNBOUNDED || !accept(reader, "}") || (made->max != UNBOUNDED && made->max < made->min))
            fail(reader, "a counted repeat is malformed; write {n}, {n,} or {n,m}");
    }
    made->is_lazy = accept(reader, "?");
    if (!made->is_lazy && accept(reader, "+"))
        refuse(reader, "a possessive repeat", start, (int)(reader->at - start));
    return made;
}

static term *parse_sequence(parser *reader)
{
    term *made = new_term(reader, TERM_SEQUENCE);
    for (term **tail = &made->first_child;
         *reader->at && !reader->problem && (reader->in_quote || (*reader->at != '|' && *reader->at != ')'));) {
        if (!reader->in_quote && accept(reader, "\\Q"))
            reader->in_quote = !accept(reader, "\\E");
        else if ((*tail = parse_repeat(reader)) != NULL)
            tail = &(*tail)->next;
    }
    return made;
}

/* choice: sequence {'|' sequence} */
static term *parse_choice(parser *reader)
{
    term *first = parse_sequence(reader);
    if (*reader->at != '|')
        return first;
    term *made = new_term(reader, TERM_CHOICE);
    made->first_child = first;
    for (term *last = first; !reader->problem && accept(reader, "|"); last = last->next)
        last->next = parse_sequence(reader);
    return made;
}

const term *parse_pattern(arena *memory, const char *text, const char **problem)
{
    parser reader = {.memory = memory, .at = text, .end = text + strlen(text)};
    const term *root = parse_choice(&reader);
    if (*reader.at)
        fail(&reader, "a ')' has no '('");
    *problem = reader.problem;
    if (reader.problem || !reader.has_backward_range)
        return reader.problem ? NULL : root;
    *problem = "a range in a class runs backwards";
    return new_term(&reader, TERM_SET);
}
