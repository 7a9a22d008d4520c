/* A number is read up to its end, so a comment harms only words and text. */
#include "syntax/trailing_comments.h"

#include "base/findings/edits.h"
#include "rules/value.h"
#include "syntax/spans.h"

/* In text a hash may be meant, as in "#fff" or "Track #1", unless it stands alone. */
static bool hash_starts_comment(const char *value, const char *hash)
{
    bool stands_alone = hash > value && cvc_text_is_space(hash[-1]) && (!hash[1] || cvc_text_is_space(hash[1]));
    return stands_alone || cvc_value_fits(cvc_text_trim(cvc_slice_at(value, (size_t)(hash - value))), CVC_TYPE_FLOAT);
}

/* The end of the value if it has none. */
static const char *comment_in(const char *value)
{
    const char *mark = value + strcspn(value, ";#");
    bool is_text = *mark == '#' && !hash_starts_comment(value, mark);
    return is_text ? mark + strcspn(mark, ";") : mark;
}

cvc_slice without_trailing_comment(const char *value)
{
    return cvc_text_trim(cvc_slice_at(value, (size_t)(comment_in(value) - value)));
}

/* Moves the comment to a line of its own above the entry, unless the dialect joined or cut the line before it. */
static void add_move(diagnostics *diags, finding *found, const ini_file *file, const ini_line *entry,
                     const char *comment)
{
    arena *memory = diags->memory;
    place at = {file->source, entry->number};
    const char *text = file->source->text.start;
    text_span line = line_span(memory, at);
    entry_spans spans = spans_of_entry(memory, file, entry);
    uint32_t mark = spans.value.start + (uint32_t)(comment - entry->value);
    bool is_one_line = spans.whole.start == line.start && spans.whole.end == line.end;
    if (!is_one_line || mark >= line.end || text[mark] != *comment)
        return;
    uint32_t value_end = mark;
    while (cvc_text_is_space(text[value_end - 1]))
        value_end--;
    cvc_slice kept = span_text(file->source, (text_span){line.start, value_end});
    with_comment_above(diags, with_span(found, (text_span){mark, line.end}), text + mark + 1, kept);
}

void warn_of_trailing_comment(diagnostics *diags, const ini_file *file, const ini_line *entry)
{
    const char *value = entry->value;
    const char *mark = strpbrk(value, ";#");
    if (!mark || entry->was_quoted || *value == '(')
        return;
    const char *equals = strchr(value, '=');
    if (is_list_key(entry->key) && equals && equals < mark)
        value = equals + 1;
    const char *comment = comment_in(value);
    cvc_slice meant = without_trailing_comment(value);
    const char *word = cvc_value_of_word(meant);
    bool reads_the_same = word ? *word == '0' : cvc_value_fits(meant, CVC_TYPE_FLOAT);
    bool stands_apart = comment == value || cvc_text_is_space(comment[-1]);
    bool is_comment = *comment && (word || (stands_apart && !file->dialect->reads_as_meant));
    if (!is_comment || reads_the_same)
        return;
    finding *found = report(diags, CODE_COMMENT_IN_VALUE, (place){file->source, entry->number},
                            word ? "the comment is part of the value, so '%.*s' is not translated and reads as 0"
                                 : "the comment is part of the value, which is therefore not '%.*s'",
                            (int)meant.length, meant.start);
    with_cure(diags, found, "put the comment on its own line");
    add_move(diags, found, file, entry, comment);
}
