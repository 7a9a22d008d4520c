/* Splits C++ into tokens, leaving out comments and directives. */
#include "import/scanner.h"

#include "base/encoding.h"

enum { LONGEST_DELIMITER = 16 };

typedef struct lexer {
    arena *memory;
    diagnostics *diags;
    source *file;
    const char *at;
    uint32_t line;
    size_t dead_depth; /* Of conditionals, inside an `#if 0`. */
    VECTOR(token) tokens;
    VECTOR(size_t) open_brackets;
} lexer;

bool token_is(const token *item, const char *text)
{
    return (item->kind == TOKEN_WORD || item->kind == TOKEN_MARK) && item->text.length == strlen(text) &&
           memcmp(item->text.start, text, item->text.length) == 0;
}

const token *qualified_name(const token *at)
{
    while (at->kind == TOKEN_WORD && token_is(at + 1, "::"))
        at += 2;
    return at->kind == TOKEN_WORD ? at : NULL;
}

static size_t line_end_length(const char *at)
{
    return at[0] == '\r' ? 1U + (at[1] == '\n') : at[0] == '\n';
}

/* Of a backslash that joins two lines, with the line end. */
static size_t splice_length(const char *at)
{
    return *at == '\\' && line_end_length(at + 1) ? 1 + line_end_length(at + 1) : 0;
}

static void advance_to(lexer *reader, const char *end)
{
    for (; reader->at < end; reader->at++)
        reader->line += reader->at[0] == '\n' || (reader->at[0] == '\r' && reader->at[1] != '\n');
}

/* Moves past `closer`, and returns where it starts. */
static const char *advance_past(lexer *reader, const char *from, const char *closer, const char *what)
{
    size_t length = strlen(closer);
    while (*from && (*from != *closer || strncmp(from, closer, length) != 0))
        from++;
    if (!*from)
        report(reader->diags, CODE_BAD_INPUT, (place){reader->file, reader->line}, "this %s is never closed", what);
    advance_to(reader, *from ? from + length : from);
    return from;
}

static bool is_no_break_space(const char *at)
{
    return strncmp(at, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0;
}

/* Stops at a line end that no backslash or comment hides. */
static void skip_blanks(lexer *reader)
{
    for (bool is_comment = false; *reader->at && !line_end_length(reader->at);) {
        is_comment |= reader->at[0] == '/' && reader->at[1] == '/';
        if (splice_length(reader->at))
            advance_to(reader, reader->at + splice_length(reader->at));
        else if (is_comment || cvc_text_is_space(*reader->at))
            reader->at++;
        else if (is_no_break_space(reader->at))
            reader->at += 2;
        else if (reader->at[0] == '/' && reader->at[1] == '*')
            advance_past(reader, reader->at + 2, "*/", "comment");
        else
            return;
    }
}

/* A quote that is left open, as in the prose of an #error, ends with its line. */
static void read_quoted(lexer *reader, token *made)
{
    char quote = *reader->at;
    const char *end = reader->at + 1;
    while (*end && *end != quote && !line_end_length(end))
        end += splice_length(end) ? splice_length(end) : 1U + (end[0] == '\\' && end[1]);
    made->kind = quote == '"' && *end == quote ? TOKEN_STRING : TOKEN_CHARACTER;
    made->text = cvc_slice_at(reader->at + 1, (size_t)(end - reader->at) - 1);
    advance_to(reader, end + (*end == quote));
}

static void read_raw_string(lexer *reader, token *made)
{
    const char *delimiter = reader->at + 1;
    size_t length = 0;
    while (length < LONGEST_DELIMITER && delimiter[length] && delimiter[length] != '(')
        length++;
    if (delimiter[length] != '(') {
        read_quoted(reader, made);
        return;
    }
    const char *start = delimiter + length + 1;
    const char *end =
        advance_past(reader, start, arena_format(reader->memory, ")%.*s\"", (int)length, delimiter), "raw string");
    made->kind = TOKEN_RAW_STRING;
    made->text = cvc_slice_at(start, (size_t)(end - start));
}

static bool is_in_word(const char *at)
{
    return cvc_text_is_word(*at) || ((unsigned char)*at >= 0x80 && !is_no_break_space(at));
}

static void read_word(lexer *reader, token *made)
{
    static const char *const prefixes[] = {"L", "u", "U", "u8", "R", "LR", "uR", "UR", "u8R"};
    while (is_in_word(reader->at))
        reader->at++;
    made->kind = TOKEN_WORD;
    made->text.length = (size_t)(reader->at - made->text.start);
    for (size_t i = 0; *reader->at == '"' && i < COUNT_OF(prefixes); i++)
        if (token_is(made, prefixes[i]))
            (reader->at[-1] == 'R' ? read_raw_string : read_quoted)(reader, made);
}

static void read_number(lexer *reader, token *made)
{
    for (reader->at++; *reader->at; reader->at++) {
        bool is_sign = (*reader->at == '+' || *reader->at == '-') && strchr("eEpP", reader->at[-1]);
        if (!is_sign && !cvc_text_is_word(*reader->at) && *reader->at != '.' &&
            (*reader->at != '\'' || !cvc_text_is_word(reader->at[1])))
            break;
    }
    made->kind = TOKEN_NUMBER;
    made->text.length = (size_t)(reader->at - made->text.start);
}

/* TOKEN_END at the end of a line. */
static token read_token(lexer *reader)
{
    skip_blanks(reader);
    const char *at = reader->at;
    token made = {.text = cvc_slice_at(at, 0), .line = reader->line};
    if (cvc_text_is_digit(at[0]) || (at[0] == '.' && cvc_text_is_digit(at[1]))) {
        read_number(reader, &made);
    } else if (is_in_word(at)) {
        read_word(reader, &made);
    } else if (*at == '"' || *at == '\'') {
        read_quoted(reader, &made);
    } else if (*at && !line_end_length(at)) {
        made.kind = TOKEN_MARK;
        made.text.length = at[0] == ':' && at[1] == ':' ? 2 : 1;
        reader->at += made.text.length;
    }
    return made;
}

static void pair_bracket(lexer *reader, const token *item)
{
    static const char closers[] = ")]}";
    const char *closer = strchr(closers, *item->text.start);
    if (strchr("([{", *item->text.start)) {
        PUSH(reader->memory, reader->open_brackets, reader->tokens.count);
    } else if (closer && reader->open_brackets.count > 0) {
        token *opener = &reader->tokens.items[LAST(reader->open_brackets)];
        if (*opener->text.start == "([{"[closer - closers])
            opener->span =
                (uint32_t)(reader->tokens.count - reader->open_brackets.items[--reader->open_brackets.count]);
    }
}

static void add_token(lexer *reader, token item)
{
    if (reader->dead_depth > 0)
        return;
    if (item.kind == TOKEN_MARK)
        pair_bracket(reader, &item);
    PUSH(reader->memory, reader->tokens, item);
}

static token_kind directive_kind(const token *name)
{
    if (token_is(name, "if") || token_is(name, "ifdef") || token_is(name, "ifndef"))
        return TOKEN_IF;
    if (token_is(name, "elif") || token_is(name, "elifdef") || token_is(name, "elifndef"))
        return TOKEN_ELIF;
    if (token_is(name, "else"))
        return TOKEN_ELSE;
    return token_is(name, "endif") ? TOKEN_ENDIF : TOKEN_END;
}

static void read_directive(lexer *reader)
{
    token name = read_token(reader);
    token condition = read_token(reader);
    size_t more = 0;
    while (read_token(reader).kind != TOKEN_END)
        more++;
    name.kind = directive_kind(&name);
    bool is_never = condition.kind == TOKEN_NUMBER && cvc_text_equals(condition.text, "0") && more == 0;
    if (name.kind == TOKEN_IF && (reader->dead_depth > 0 || is_never)) {
        reader->dead_depth++;
    } else if (name.kind == TOKEN_ENDIF && reader->dead_depth > 0) {
        reader->dead_depth--;
    } else if (name.kind != TOKEN_END && reader->dead_depth == 1) {
        /* What follows a dead branch opens the conditional in its place. */
        reader->dead_depth = 0;
        name.kind = name.kind == TOKEN_ELIF ? TOKEN_IF : TOKEN_ELSE;
        add_token(reader, name);
    } else if (name.kind != TOKEN_END) {
        add_token(reader, name);
    }
}

const token *tokenize(arena *memory, diagnostics *diags, source *file)
{
    lexer reader = {.memory = memory, .diags = diags, .file = file, .at = file->text.start, .line = 1};
    PUSH(memory, reader.tokens, (token){.kind = TOKEN_END});
    while (*reader.at) {
        token item = read_token(&reader);
        if (token_is(&item, "#"))
            read_directive(&reader);
        else
            for (; item.kind != TOKEN_END; item = read_token(&reader))
                add_token(&reader, item);
        advance_to(&reader, reader.at + line_end_length(reader.at));
    }
    PUSH(memory, reader.tokens, (token){.kind = TOKEN_END});
    return reader.tokens.items + 1;
}

/* ---- Strings ---- */

static uint32_t take_digits(cvc_slice *rest, uint32_t base, size_t most)
{
    static const char digits[] = "0123456789abcdef";
    uint32_t value = 0;
    for (; most > 0 && rest->length > 0; most--, *rest = cvc_slice_from(*rest, 1)) {
        const char *digit = memchr(digits, cvc_text_lower(*rest->start), base);
        if (!digit)
            break;
        value = value * base + (uint32_t)(digit - digits);
    }
    return value;
}

/* `rest` starts after the backslash, and is not empty. */
static void add_escape(buffer *out, cvc_slice *rest)
{
    static const char letters[] = "abfnrtv";
    char c = *rest->start;
    const char *letter = strchr(letters, c);
    bool is_octal = c >= '0' && c <= '7';
    *rest = cvc_slice_from(*rest, is_octal ? 0 : 1);
    if (!is_octal && c != 'x' && c != 'u' && c != 'U') {
        buffer_add_char(out, (char)(letter ? "\a\b\f\n\r\t\v"[letter - letters] : c));
        return;
    }
    size_t hex_digits = c == 'u' ? 4 : 8;
    uint32_t code_point = is_octal ? take_digits(rest, 8, 3) : take_digits(rest, 16, hex_digits);
    char bytes[4];
    buffer_add(out, cvc_slice_at(bytes, encode_utf8(code_point, bytes)));
}

void add_string_token(buffer *out, const token *item)
{
    for (cvc_slice rest = item->text; rest.length > 0;) {
        char c = *rest.start;
        size_t splice = item->kind == TOKEN_STRING ? splice_length(rest.start) : 0;
        rest = cvc_slice_from(rest, splice ? splice : 1);
        if (splice || (c == '\r' && *rest.start == '\n'))
            continue;
        if (c == '\\' && item->kind == TOKEN_STRING && rest.length > 0)
            add_escape(out, &rest);
        else
            buffer_add_char(out, (char)(c == '\r' ? '\n' : c));
    }
}
