/* A line may have been joined, cut or unquoted on its way to a finding. Each edit is left out unless the line still
 * shows the text that the finding is about. */
#include "base/replacements.h"

/* A repeat, which is thrown away, has none. */
static bool has_line(const finding *found)
{
    return found->at.file && found->at.line > 0;
}

static bool is_in_name(char character)
{
    return cvc_text_is_word(character) || character == '.';
}

void with_replacement(diagnostics *diags, finding *found, const char *wrong, const char *right)
{
    if (!has_line(found) || !right)
        return;
    text_span line = line_span(diags->memory, found->at);
    const char *text = found->at.file->text.start;
    uint32_t length = (uint32_t)strlen(wrong);
    size_t count = 0;
    text_span part = {0};
    for (uint32_t at = line.start; at + length <= line.end && text[at] != ';'; at++) {
        bool starts_name = at <= line.start + 1 || !is_in_name(text[at - 1]); /* An operator may be a dot. */
        if (starts_name && has_prefix(text + at, wrong) && !is_in_name(text[at + length])) {
            part = (text_span){at, at + length};
            count++;
        }
    }
    if (count == 1)
        with_edit(diags, with_span(found, part), (text_edit){found->at.file, part, right});
}

void with_plus(diagnostics *diags, finding *found, const char *key)
{
    if (!has_line(found))
        return;
    const char *text = found->at.file->text.start;
    uint32_t start = line_span(diags->memory, found->at).start;
    start += (uint32_t)strspn(text + start, " \t");
    if (has_prefix(text + start, key))
        with_edit(diags, found, (text_edit){found->at.file, {start, start}, "+"});
}

/* The comment stays where it is and the rest moves below it, since a comment may be in any encoding. */
void with_comment_above(diagnostics *diags, finding *found, const char *words, cvc_slice kept)
{
    if (!has_line(found))
        return;
    source *file = found->at.file;
    text_span line = line_span(diags->memory, found->at);
    cvc_slice line_end = span_text(file, (text_span){line.end, line_span_with_end(diags->memory, found->at).end});
    if (line_end.length == 0)
        line_end = cvc_slice_of(line_end_of(file));
    const char *below =
        arena_format(diags->memory, "%.*s%.*s", (int)line_end.length, line_end.start, (int)kept.length, kept.start);
    with_edit(diags, found, (text_edit){file, {line.start, (uint32_t)(words - file->text.start)}, ";"});
    with_edit(diags, found, (text_edit){file, {line.end, line.end}, below});
}
