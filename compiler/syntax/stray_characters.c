/* Few files have any such character, so the text is searched for them, and only their lines are looked at. */
#include "syntax/traps.h"

#include "rules/value.h"

typedef struct stray {
    const char *bytes, *name;
    const char *meant; /* A space, nothing, or the character that it looks like. */
} stray;

static const stray STRAYS[] = {
    {NO_BREAK_SPACE, "no-break space (U+00A0)", " "},
    {"\302\255", "soft hyphen (U+00AD)", ""},
    {"\342\200\202", "en space (U+2002)", " "},
    {"\342\200\203", "em space (U+2003)", " "},
    {"\342\200\207", "figure space (U+2007)", " "},
    {"\342\200\211", "thin space (U+2009)", " "},
    {"\342\200\212", "hair space (U+200A)", " "},
    {"\342\200\213", "zero-width space (U+200B)", ""},
    {"\342\200\214", "zero-width non-joiner (U+200C)", ""},
    {"\342\200\215", "zero-width joiner (U+200D)", ""},
    {"\342\200\216", "left-to-right mark (U+200E)", ""},
    {"\342\200\217", "right-to-left mark (U+200F)", ""},
    {"\342\200\221", "no-break hyphen (U+2011)", "-"},
    {"\342\200\223", "en dash (U+2013)", "-"},
    {"\342\200\234", "curly quote (U+201C)", "\""},
    {"\342\200\235", "curly quote (U+201D)", "\""},
    {"\342\200\257", "narrow no-break space (U+202F)", " "},
    {"\342\201\240", "word joiner (U+2060)", ""},
    {"\342\210\222", "minus sign (U+2212)", "-"},
    {"\343\200\200", "ideographic space (U+3000)", " "},
    {"\357\273\277", "byte-order mark (U+FEFF)", ""},
    {"\357\274\213", "full-width plus (U+FF0B)", "+"},
    {"\357\274\235", "full-width equals sign (U+FF1D)", "="},
};

#define FIRST_BYTES "\302\342\343\357"

/* A line without its strays. */
typedef struct cleaned_line {
    cvc_slice code;     /* Up to any comment. */
    const char *whole;  /* With the comment. */
    const stray *first; /* NULL if nothing was changed. */
} cleaned_line;

static const stray *stray_at(const char *at)
{
    for (size_t i = 0; (unsigned char)*at > 127 && i < COUNT_OF(STRAYS); i++)
        if (has_prefix(at, STRAYS[i].bytes))
            return &STRAYS[i];
    return NULL;
}

static const char *find_stray(const char *text)
{
    while ((text = strpbrk(text, FIRST_BYTES)) != NULL && !stray_at(text))
        text++;
    return text;
}

bool has_stray_character(const char *text)
{
    return find_stray(text) != NULL;
}

static bool is_invisible(const stray *odd)
{
    return !*odd->meant || *odd->meant == ' ';
}

/* A space is wanted between two words and before a comment. Anywhere else it would be a slip of its own. */
static bool wants_space(const buffer *before, const char *after)
{
    bool follows_word = before->count > 0 && (cvc_text_is_word(LAST(*before)) || LAST(*before) == ')');
    return follows_word && (cvc_text_is_word(*after) || *after == '(' || is_comment_like(after));
}

static size_t length_before_comment(const char *line)
{
    size_t length = strcspn(line, ";#");
    const char *slashes = strstr(line, "//");
    return slashes && slashes < line + length ? (size_t)(slashes - line) : length;
}

/* `prose` is a part of the line in which any character may be meant, except an invisible one at either end. */
static cleaned_line clean_line(arena *memory, const char *line, cvc_slice prose)
{
    cleaned_line cleaned = {0};
    buffer out = {.memory = memory};
    const char *comment = line + length_before_comment(line);
    const char *prose_end = prose.start + prose.length;
    for (const char *at = line; at < comment;) {
        const stray *odd = stray_at(at);
        const char *next = at + (odd ? strlen(odd->bytes) : 1);
        bool is_in_prose = at >= prose.start && next <= prose_end;
        bool is_at_its_end = at == prose.start || next == prose_end;
        if (!odd || (is_in_prose && !(is_invisible(odd) && is_at_its_end))) {
            buffer_add(&out, cvc_slice_at(at, (size_t)(next - at)));
        } else {
            cleaned.first = cleaned.first ? cleaned.first : odd;
            if (*odd->meant != ' ' || wants_space(&out, next))
                buffer_add_text(&out, odd->meant);
        }
        at = next;
    }
    size_t code_length = out.count;
    buffer_add_text(&out, comment);
    cleaned.whole = skip_blanks(buffer_text(&out));
    cleaned.code = cvc_text_trim(cvc_slice_at(buffer_text(&out), code_length));
    return cleaned;
}

/* What follows so many equals signs, up to any comment. */
static cvc_slice value_after(const char *line, int equals_signs)
{
    cvc_slice rest = cvc_slice_at(line, length_before_comment(line));
    for (cvc_slice head; equals_signs > 0; equals_signs--)
        cvc_text_cut(&rest, '=', &head);
    return cvc_text_trim(rest);
}

/* A cvar's value that is no number is text for people. Empty if the line has none. */
static cvc_slice prose_in(const char *line, const cleaned_line *plain, relevance section)
{
    cvc_slice key;
    cvc_text_cut(&(cvc_slice){plain->code.start, plain->code.length}, '=', &key);
    bool is_list = cvc_text_contains(key, cvc_slice_of("CVars"));
    int equals_signs = is_list ? 2 : 1;
    bool is_number = cvc_value_fits(cvc_text_unquote(value_after(plain->whole, equals_signs)), CVC_TYPE_FLOAT);
    cvc_slice value = value_after(line, equals_signs);
    bool is_prose = (is_list || section == KEYS_ARE_CVARS) && !is_number && value.length > 0;
    return is_prose ? value : cvc_slice_at(line, 0);
}

static bool line_matters(arena *memory, const cleaned_line *plain, relevance section, const ini_options *options)
{
    cvc_slice code_part = plain->code;
    bool is_a_header =
        code_part.length >= 2 && code_part.start[0] == '[' && code_part.start[code_part.length - 1] == ']';
    if (is_a_header) {
        const char *name = arena_copy(memory, cvc_slice_at(code_part.start + 1, code_part.length - 2));
        return section != IRRELEVANT || options->relevance_of(options->user, name) != IRRELEVANT;
    }
    /* Unreal passes over a line without '=', with or without the character. */
    return section != IRRELEVANT && (options->dialect->reads_as_meant || strchr(plain->whole, '='));
}

static bool warn_of_line(diagnostics *diags, place at, relevance section, const ini_options *options)
{
    arena *memory = diags->memory;
    const char *line = arena_copy(memory, source_line(memory, at));
    cleaned_line plain = clean_line(memory, line, cvc_slice_at(line, 0));
    if (!plain.first || !line_matters(memory, &plain, section, options))
        return false;
    cleaned_line cured = clean_line(memory, line, prose_in(line, &plain, section));
    const stray *odd = cured.first;
    if (!odd)
        return false;
    finding *found;
    if (is_invisible(odd))
        found = report_about(diags, CODE_STRAY_CHARACTER, at, cured.whole,
                             "this line has an invisible %s, which is read as part of its text", odd->name);
    else
        found = report_about(diags, CODE_STRAY_CHARACTER, at, cured.whole, "the %s in this line is not read as '%s'",
                             odd->name, odd->meant);
    if (*cured.whole)
        with_cure(diags, found, "type the line again: %s", clipped(memory, cured.whole, 200));
    else
        with_cure(diags, found, "empty the line");
    size_t comment_length = strlen(line) - length_before_comment(line);
    text_span before_comment = line_span(memory, at);
    before_comment.end -= (uint32_t)comment_length;
    const char *typed_again = arena_copy(memory, cvc_slice_at(cured.whole, strlen(cured.whole) - comment_length));
    with_edit(diags, found, (text_edit){at.file, before_comment, typed_again});
    return true;
}

void warn_of_stray_characters(diagnostics *diags, const ini_file *file, const ini_options *options, map *marked)
{
    const char *text = file->source->text.start;
    size_t next_block = 0;
    relevance section = IRRELEVANT;
    for (const char *at = text; (at = find_stray(at)) != NULL; at += strcspn(at, "\r\n")) {
        uint32_t number = position_of(diags->memory, file->source, (uint32_t)(at - text)).line;
        for (; next_block < file->blocks.count && file->blocks.items[next_block].number < number; next_block++)
            section = options->relevance_of(options->user, file->blocks.items[next_block].section);
        if (warn_of_line(diags, (place){file->source, number}, section, options))
            map_insert_copy(diags->memory, marked, BYTES_OF(number));
    }
}
