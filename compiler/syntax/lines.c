/* What is Unreal's own in reading an ini file: where lines end, how they are joined, and what is cut from them. */
#include "syntax/lines.h"

#include "base/encoding.h"

typedef struct unreal_state {
    bool quoted, discarding;
    size_t depth;
} unreal_state;

static bool is_line_end(char character)
{
    return character == '\r' || character == '\n';
}

static void pass_char(line_scanner *scanner)
{
    scanner->number += scanner->next[0] == '\n' || (scanner->next[0] == '\r' && scanner->next[1] != '\n');
    scanner->next++;
}

static void keep(line_scanner *scanner, logical_line *line, size_t length, bool discarding)
{
    if (!discarding) {
        memcpy(line->text + line->length, scanner->next, length);
        for (size_t i = 0; scanner->origins && i < length; i++)
            scanner->origins[line->length + i] = scanner->next + i;
        line->length += length;
    }
    scanner->next += length;
}

static void join_next_line(line_scanner *scanner, logical_line *line, bool discarding)
{
    char first = *scanner->next;
    if (scanner->origins)
        scanner->origins[line->length] = scanner->next;
    pass_char(scanner);
    if (is_line_end(*scanner->next) && (scanner->dialect->join_skips_blank_line || *scanner->next != first))
        pass_char(scanner);
    if (!discarding)
        line->text[line->length++] = ' ';
}

static bool ends_in_space(const logical_line *line)
{
    return line->length == 0 || cvc_text_is_space(line->text[line->length - 1]);
}

/* Handles the character that stopped a plain run. False at the end of the logical line. */
static bool scan_unreal_special(line_scanner *scanner, logical_line *line, unreal_state *state)
{
    const char *at = scanner->next;
    bool bare = !state->quoted;
    if (!*at || (is_line_end(*at) && state->depth == 0))
        return false;
    if (bare && *at == '|' && scanner->dialect->bar_ends_line) {
        line->cut_by_bar = true;
        return false;
    }
    if (is_line_end(*at)) {
        line->joined_by_brace = true;
        join_next_line(scanner, line, state->discarding);
    } else if (*at == '\\' && is_line_end(at[1]) && (bare || scanner->dialect->joins_inside_quotes)) {
        line->joined_by_backslash = true;
        scanner->next++;
        join_next_line(scanner, line, state->discarding);
    } else if (bare && (*at == '{' || (*at == '}' && state->depth > 0))) {
        state->depth = *at == '{' ? state->depth + 1 : state->depth - 1;
        line->lost_braces |= !state->discarding;
        scanner->next++;
    } else if (!bare && !state->discarding && *at == '\\' && (at[1] == '"' || at[1] == '\\')) {
        keep(scanner, line, 2, false);
    } else {
        if (bare && !state->discarding && at[0] == '/' && at[1] == '/') {
            line->cut_by_slashes = !ends_in_space(line) && at[2] && !cvc_text_is_space(at[2]);
            state->discarding = true;
        }
        state->quoted ^= *at == '"';
        keep(scanner, line, 1, state->discarding);
    }
    return true;
}

/* Most lines hold nothing that joins or cuts, and then their quotes need not be followed. */
static bool scan_plain_line(line_scanner *scanner, logical_line *line)
{
    const char *start = scanner->next;
    const char *end = start + strcspn(start, "\r\n\\/{}|");
    while (end[0] == '/' && end[1] != '/')
        end += 1 + strcspn(end + 1, "\r\n\\/{}|");
    if (*end && !is_line_end(*end))
        return false;
    keep(scanner, line, (size_t)(end - start), false);
    return true;
}

static void scan_unreal_line(line_scanner *scanner, logical_line *line)
{
    if (scan_plain_line(scanner, line))
        return;
    unreal_state state = {0};
    do
        keep(scanner, line, strcspn(scanner->next, "\r\n\"\\/{}|"), state.discarding);
    while (scan_unreal_special(scanner, line, &state));
    line->brace_left_open = state.depth > 0 && !*scanner->next;
}

static bool starts_native_comment(const char *at, const logical_line *line)
{
    if (line->length > 0 && line->text[0] == '[' && line->text[line->length - 1] == ']')
        return *at == ';' || *at == '#' || (at[0] == '/' && at[1] == '/');
    if (!ends_in_space(line))
        return false;
    /* A hash in mid-line must stand alone, so that a colour such as #fff stays a value. */
    if (*at == '#')
        return line->length == 0 || !at[1] || cvc_text_is_space(at[1]);
    return *at == ';' || (at[0] == '/' && at[1] == '/');
}

static void trim_end(logical_line *line)
{
    while (line->length > 0 && ends_in_space(line))
        line->length--;
}

/* The length of a short rule's text in single quotes that starts at `at`, or 0. Elsewhere a quote is an apostrophe. */
static size_t single_quoted_length(const char *at, const logical_line *line)
{
    if (*at != '\'' || line->length == 0)
        return 0;
    cvc_slice entry = cvc_slice_from(cvc_slice_at(line->text, line->length), strchr("+-.", *line->text) ? 1 : 0);
    entry = cvc_text_trim(entry);
    bool is_rule = cvc_text_starts_with(entry, "MatchProfile") && !cvc_text_starts_with(entry, "MatchProfile=(");
    if (!is_rule || !strchr("~=<>", entry.start[entry.length - 1]))
        return 0;
    size_t length = 1 + strcspn(at + 1, "'\r\n");
    return at[length] == '\'' ? length + 1 : 0;
}

static void scan_native_physical_line(line_scanner *scanner, logical_line *line, bool *quoted)
{
    scanner->next += strspn(scanner->next, " \t\v\f");
    for (;;) {
        keep(scanner, line, strcspn(scanner->next, "\r\n\"'\\;#/"), false);
        const char *at = scanner->next;
        if (!*at || is_line_end(*at))
            return;
        if (!*quoted && starts_native_comment(at, line)) {
            scanner->next += strcspn(at, "\r\n");
            return;
        }
        size_t literal = *quoted ? 0 : single_quoted_length(at, line);
        if (literal > 0) {
            keep(scanner, line, literal, false);
            continue;
        }
        *quoted ^= *at == '"';
        keep(scanner, line, *quoted && *at == '\\' && (at[1] == '"' || at[1] == '\\') ? 2 : 1, false);
    }
}

static void scan_native_line(line_scanner *scanner, logical_line *line)
{
    for (bool quoted = false;;) {
        scan_native_physical_line(scanner, line, &quoted);
        trim_end(line);
        if (line->length < 2 || line->text[line->length - 1] != '\\' ||
            !cvc_text_is_space(line->text[line->length - 2]))
            return;
        line->length--;
        trim_end(line);
        if (!*scanner->next)
            return;
        join_next_line(scanner, line, false);
    }
}

bool next_logical_line(line_scanner *scanner, logical_line *line)
{
    do {
        while (is_line_end(*scanner->next) || (*scanner->next == '|' && scanner->dialect->bar_ends_line)) {
            scanner->after_bar &= *scanner->next == '|';
            pass_char(scanner);
        }
        if (!*scanner->next)
            return false;
        *line = (logical_line){.text = scanner->out,
                               .number = scanner->number,
                               .raw.start = scanner->next,
                               .follows_bar = scanner->after_bar};
        if (scanner->dialect->reads_as_meant)
            scan_native_line(scanner, line);
        else
            scan_unreal_line(scanner, line);
        line->raw.length = (size_t)(scanner->next - line->raw.start);
        scanner->after_bar = line->cut_by_bar;
        trim_end(line);
    } while (line->length == 0 && !line->joined_by_brace && !line->joined_by_backslash && !line->cut_by_bar);
    line->text[line->length] = '\0';
    return true;
}

bool is_header(const logical_line *line)
{
    return line->length >= 2 && line->text[0] == '[' && line->text[line->length - 1] == ']';
}

bool is_disabled_header(const logical_line *line)
{
    return line->text[0] == ';' && *skip_blanks(line->text + 1) == '[' && line->text[line->length - 1] == ']';
}

bool was_reshaped(const logical_line *line)
{
    return line->joined_by_backslash || line->joined_by_brace || line->cut_by_bar || line->cut_by_slashes ||
           line->lost_braces;
}

const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t\v\f");
}

bool is_comment_like(const char *text)
{
    text = skip_blanks(text);
    return *text == ';' || *text == '#' || (text[0] == '/' && text[1] == '/');
}

static int digit_value(char character)
{
    if (cvc_text_is_digit(character))
        return character - '0';
    return cvc_text_lower(character) >= 'a' && cvc_text_lower(character) <= 'f' ? cvc_text_lower(character) - 'a' + 10
                                                                                : 16;
}

/* Reads the number of the escape whose backslash is at `at`, and returns the escape's length; 0 if it has none. */
static size_t read_numeric_escape(const char *at, uint32_t *code_point)
{
    static const struct {
        char letter;
        size_t most_digits;
        uint32_t mask;
    } hex_forms[] = {{'x', SIZE_MAX, 0xFFFF}, {'u', 4, 0xFFFF}, {'U', 8, UINT32_MAX}};
    int base = 8;
    size_t most_digits = 3;
    uint32_t mask = UINT32_MAX;
    for (size_t i = 0; i < COUNT_OF(hex_forms); i++) {
        if (at[1] == hex_forms[i].letter) {
            base = 16;
            most_digits = hex_forms[i].most_digits;
            mask = hex_forms[i].mask;
        }
    }
    const char *digits = at + (base == 16 ? 2 : 1);
    size_t count = 0;
    for (*code_point = 0; count < most_digits && digit_value(digits[count]) < base; count++)
        *code_point = (*code_point * (uint32_t)base + (uint32_t)digit_value(digits[count])) & mask;
    return count > 0 ? (size_t)(digits - at) + count : 0;
}

char *unescape_quoted(char *text)
{
    static const char escaped[] = "\\\"'nrt";
    static const char meant[] = "\\\"'\n\r\t";
    char *out = text;
    char *at = text;
    while (*at && *at != '"') {
        uint32_t code_point;
        const char *simple = *at == '\\' && at[1] ? strchr(escaped, at[1]) : NULL;
        size_t numeric = *at == '\\' && at[1] && !simple ? read_numeric_escape(at, &code_point) : 0;
        if (simple) {
            *out++ = meant[simple - escaped];
            at += 2;
        } else if (numeric > 0) {
            out += encode_utf8(code_point, out);
            at += numeric;
        } else {
            *out++ = *at++;
        }
    }
    char *rest = *at ? at + 1 : at;
    *out = '\0';
    return rest;
}
