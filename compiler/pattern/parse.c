/* Reads a pattern's text into a tree of terms. */
#include "pattern/parse.h"

#include "base/caps.h"
#include "base/str.h"
#include "format.h"
#include "pattern.h"
#include "value.h"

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

static term *parse_choice(parser *p);

static bool fail(parser *p, const char *problem)
{
    p->problem = p->problem ? p->problem : problem;
    return false;
}

static bool refuse(parser *p, const char *construct, const char *written, int length)
{
    return fail(p, arena_format(p->memory, "%s ('%.*s') is not supported", construct, length, written));
}

static bool accept(parser *p, const char *text)
{
    bool found = strncmp(p->at, text, strlen(text)) == 0;
    p->at += found ? strlen(text) : 0;
    return found;
}

static uint32_t take_char(parser *p)
{
    uint32_t code_point;
    p->at += cvc_pattern_decode(cvc_slice_at(p->at, (size_t)(p->end - p->at)), &code_point);
    return code_point;
}

static term *new_term(parser *p, term_kind kind)
{
    term *made = NEW(p->memory, term);
    made->kind = kind;
    return made;
}

static int compare_ranges(const void *a, const void *b)
{
    uint32_t left = ((const char_range *)a)->low;
    uint32_t right = ((const char_range *)b)->low;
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

static void add_complement(parser *p, char_set *into, const char_range *ranges, size_t count)
{
    uint32_t next = 0;
    for (size_t i = 0; i < count; next = ranges[i++].high + 1)
        if (ranges[i].low > next)
            PUSH(p->memory, *into, (char_range){next, ranges[i].low - 1});
    if (next <= LAST_CODE_POINT)
        PUSH(p->memory, *into, (char_range){next, LAST_CODE_POINT});
}

static void add_range(parser *p, char_set *set, uint32_t low, uint32_t high)
{
    static const char_range cases[] = {{'A', 'Z'}, {'a', 'z'}};
    PUSH(p->memory, *set, (char_range){low, high});
    for (size_t i = 0; p->ignores_case && i < COUNT_OF(cases); i++) {
        uint32_t from = low > cases[i].low ? low : cases[i].low;
        uint32_t to = high < cases[i].high ? high : cases[i].high;
        if (from <= to)
            PUSH(p->memory, *set, (char_range){from ^ 0x20, to ^ 0x20});
    }
}

/* \d, \w, \s and their opposites. */
static bool accept_shorthand(parser *p, char_set *set)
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
    for (size_t i = 0; p->at[0] == '\\' && i < COUNT_OF(shorthands); i++) {
        if (cvc_text_lower(p->at[1]) != shorthands[i].letter)
            continue;
        if (p->at[1] != shorthands[i].letter)
            add_complement(p, set, shorthands[i].ranges, shorthands[i].count);
        for (size_t j = 0; p->at[1] == shorthands[i].letter && j < shorthands[i].count; j++)
            PUSH(p->memory, *set, shorthands[i].ranges[j]);
        p->at += 2;
        return true;
    }
    return false;
}

static bool parse_hex(parser *p, size_t fewest, size_t most, uint32_t *code_point)
{
    static const char digits[] = "0123456789abcdef";
    size_t count = 0;
    for (*code_point = 0; count < most && *p->at && strchr(digits, cvc_text_lower(*p->at)); count++)
        *code_point = *code_point * 16 + (uint32_t)(strchr(digits, cvc_text_lower(*p->at++)) - digits);
    return (count >= fewest && *code_point <= LAST_CODE_POINT) || fail(p, "a hexadecimal escape is malformed");
}

/* One character, plain or escaped. */
static bool parse_literal(parser *p, uint32_t *code_point)
{
    static const char letters[] = "tnrfae";
    static const char meant[] = "\t\n\r\f\a\033";
    const char *start = p->at;
    if (!accept(p, "\\") || (*p->at && (!cvc_text_is_word(*p->at) || *p->at == '_'))) {
        *code_point = take_char(p);
        return true;
    }
    if (!*p->at)
        return fail(p, "it ends in a backslash");
    if (accept(p, "x{"))
        return parse_hex(p, 1, 7, code_point) && (accept(p, "}") || fail(p, "a '}' is missing"));
    char letter = *p->at++;
    if (letter == 'x' || letter == 'u')
        return parse_hex(p, letter == 'x' ? 1 : 4, letter == 'x' ? 2 : 4, code_point);
    if (strchr(letters, letter)) {
        *code_point = (uint32_t)meant[strchr(letters, letter) - letters];
        return true;
    }
    if (letter == 'k' || (letter >= '1' && letter <= '9'))
        return refuse(p, "a back-reference", start, 2);
    return refuse(p, cvc_text_lower(letter) == 'p' ? "a Unicode property" : "this escape", start, 2);
}

static bool parse_class_item(parser *p, char_set *set)
{
    if (p->at[0] == '[')
        return refuse(p, p->at[1] == ':' ? "a POSIX class" : "a nested set", p->at, 2);
    if ((p->at[0] == '&' || p->at[0] == '-') && p->at[1] == p->at[0])
        return refuse(p, "a set operation", p->at, 2);
    if (accept_shorthand(p, set))
        return true;
    uint32_t low = 0;
    if (!parse_literal(p, &low))
        return false;
    uint32_t high = low;
    bool is_range = p->at[0] == '-' && p->at[1] && !strchr("]-[", p->at[1]) &&
                    !(p->at[1] == '\\' && p->at[2] && strchr("dDwWsS", p->at[2]));
    if (is_range && accept(p, "-") && !parse_literal(p, &high))
        return false;
    p->has_backward_range |= high < low;
    add_range(p, set, low, high);
    return true;
}

/* class: '[' ['^'] item {item} ']' */
static void parse_class(parser *p, char_set *into)
{
    char_set set = {0};
    if (*p->at == ':' && strstr(p->at, ":]"))
        refuse(p, "a POSIX class", p->at - 1, 2);
    bool is_negated = accept(p, "^");
    do {
        if (!*p->at)
            fail(p, "a ']' is missing");
    } while (!p->problem && parse_class_item(p, &set) && !accept(p, "]"));
    normalize(&set);
    if (is_negated)
        add_complement(p, into, set.items, set.count);
    else
        *into = set;
}

/* What follows "(?". Returns whether it opens a group, as opposed to only setting flags. */
static bool parse_group_options(parser *p, bool *captures)
{
    static const struct {
        const char *opening, *construct;
    } refused[] = {{"=", "look-ahead"},   {"!", "look-ahead"},      {"<=", "look-behind"},
                   {"<!", "look-behind"}, {">", "an atomic group"}, {"#", "a comment"}};
    const char *start = p->at - 2;
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        if (accept(p, refused[i].opening))
            return refuse(p, refused[i].construct, start, (int)(p->at - start));
    *captures = accept(p, "<");
    if (*captures) {
        while (cvc_text_is_word(*p->at))
            p->at++;
        return accept(p, ">") || fail(p, "a group's name lacks its '>'");
    }
    if (accept(p, "i"))
        p->ignores_case = true;
    else if (accept(p, "-i"))
        p->ignores_case = false;
    if (accept(p, ":"))
        return true;
    if (p->at == start + 2 || !accept(p, ")"))
        refuse(p, "a flag other than 'i'", start, (int)(p->at - start) + (*p->at != '\0'));
    return false;
}

/* NULL for "(?i)", which holds until the enclosing group ends. */
static term *parse_group(parser *p)
{
    bool ignored_case = p->ignores_case;
    bool captures = true;
    if (accept(p, "?") && !parse_group_options(p, &captures))
        return NULL;
    if (++p->depth > MAX_NESTING) {
        fail(p, arena_format(p->memory, "groups nest deeper than the limit of %d levels", MAX_NESTING));
        return NULL;
    }
    term *made = new_term(p, captures ? TERM_CAPTURE : TERM_SEQUENCE);
    made->number = captures ? ++p->groups : 0;
    made->first_child = parse_choice(p);
    if (!accept(p, ")"))
        fail(p, "a ')' is missing");
    p->depth--;
    p->ignores_case = ignored_case;
    return made;
}

static term *accept_assertion(parser *p)
{
    static const struct {
        const char *text;
        uint32_t assertion;
    } assertions[] = {{"^", CVB_AT_START},          {"\\A", CVB_AT_START}, {"$", CVB_AT_LINE_END},
                      {"\\Z", CVB_AT_LINE_END},     {"\\z", CVB_AT_END},   {"\\b", CVB_AT_WORD_EDGE},
                      {"\\B", CVB_NOT_AT_WORD_EDGE}};
    for (size_t i = 0; strchr("^$\\", *p->at) && i < COUNT_OF(assertions); i++) {
        if (accept(p, assertions[i].text)) {
            term *made = new_term(p, TERM_ASSERT);
            made->number = assertions[i].assertion;
            return made;
        }
    }
    return NULL;
}

static term *parse_atom(parser *p)
{
    static const char_range line_ends[] = {{'\n', '\r'}, {0x85, 0x85}, {0x2028, 0x2029}};
    term *made = p->in_quote ? NULL : accept_assertion(p);
    if (made)
        return made;
    if (!p->in_quote && accept(p, "("))
        return parse_group(p);
    made = new_term(p, TERM_SET);
    uint32_t code_point = 0;
    if (p->in_quote) {
        code_point = take_char(p);
        add_range(p, &made->set, code_point, code_point);
        p->in_quote = !accept(p, "\\E");
    } else if (strchr("*+?{}", *p->at)) {
        fail(p, arena_format(p->memory, "'%c' has nothing to repeat; write '\\%c' for the character itself", *p->at,
                             *p->at));
    } else if (accept(p, ".")) {
        add_complement(p, &made->set, line_ends, COUNT_OF(line_ends));
    } else if (accept(p, "[")) {
        parse_class(p, &made->set);
    } else if (!accept_shorthand(p, &made->set) && parse_literal(p, &code_point)) {
        add_range(p, &made->set, code_point, code_point);
    }
    normalize(&made->set);
    return made;
}

static int32_t parse_count(parser *p)
{
    size_t length = strspn(p->at, "0123456789");
    p->at += length;
    return length > 0 ? cvc_value_parse_int(cvc_slice_at(p->at - length, length)) : UNBOUNDED;
}

/* repeat: atom [('*' | '+' | '?' | '{' n [',' [m]] '}') ['?']] */
static term *parse_repeat(parser *p)
{
    term *atom = parse_atom(p);
    const char *start = p->at;
    if (!atom || p->problem || p->in_quote || !*start || !strchr("*+?{", *start))
        return atom;
    term *made = new_term(p, TERM_REPEAT);
    made->first_child = atom;
    made->min = *p->at++ == '+';
    made->max = *start == '?' ? 1 : UNBOUNDED;
    if (*start == '{') {
        made->min = parse_count(p);
        made->max = accept(p, ",") ? parse_count(p) : made->min;
        if (made->min == UNBOUNDED || !accept(p, "}") || (made->max != UNBOUNDED && made->max < made->min))
            fail(p, "a counted repeat is malformed; write {n}, {n,} or {n,m}");
    }
    made->is_lazy = accept(p, "?");
    if (!made->is_lazy && accept(p, "+"))
        refuse(p, "a possessive repeat", start, (int)(p->at - start));
    return made;
}

static term *parse_sequence(parser *p)
{
    term *made = new_term(p, TERM_SEQUENCE);
    for (term **tail = &made->first_child;
         *p->at && !p->problem && (p->in_quote || (*p->at != '|' && *p->at != ')'));) {
        if (!p->in_quote && accept(p, "\\Q"))
            p->in_quote = !accept(p, "\\E");
        else if ((*tail = parse_repeat(p)) != NULL)
            tail = &(*tail)->next;
    }
    return made;
}

/* choice: sequence {'|' sequence} */
static term *parse_choice(parser *p)
{
    term *first = parse_sequence(p);
    if (*p->at != '|')
        return first;
    term *made = new_term(p, TERM_CHOICE);
    made->first_child = first;
    for (term *last = first; !p->problem && accept(p, "|"); last = last->next)
        last->next = parse_sequence(p);
    return made;
}

const term *parse_pattern(arena *memory, const char *text, const char **problem)
{
    parser p = {.memory = memory, .at = text, .end = text + strlen(text)};
    const term *root = parse_choice(&p);
    if (*p.at)
        fail(&p, "a ')' has no '('");
    *problem = p.problem;
    if (p.problem || !p.has_backward_range)
        return p.problem ? NULL : root;
    *problem = "a range in a class runs backwards";
    return new_term(&p, TERM_SET);
}
