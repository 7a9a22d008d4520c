/* Lines are indexed only when a place in the file is first shown, which for most files is never. */
#include "base/source.h"

#include "base/str.h"

#include <assert.h>

source *source_named(arena *memory, const char *name)
{
    source *file = NEW(memory, source);
    file->path = file->origin = name;
    file->text = cvc_slice_of("");
    return file;
}

source *decoded_source(arena *memory, const char *name, cvc_slice bytes, const decoded *result)
{
    source *file = source_named(memory, name);
    file->text = result->text;
    file->bytes = bytes;
    file->encoding = result->encoding;
    return file;
}

static void index_lines(arena *memory, source *file)
{
    if (file->line_starts.count > 0)
        return;
    const char *text = file->text.start;
    for (size_t at = 0;;) {
        PUSH(memory, file->line_starts, (uint32_t)at);
        at += strcspn(text + at, "\r\n");
        if (!text[at])
            return;
        at += text[at] == '\r' && text[at + 1] == '\n' ? 2 : 1;
    }
}

text_span line_span_with_end(arena *memory, place at)
{
    if (!at.file || at.line == 0)
        return (text_span){0, 0};
    index_lines(memory, at.file);
    text_span line = {(uint32_t)at.file->text.length, (uint32_t)at.file->text.length};
    if (at.line <= at.file->line_starts.count)
        line.start = at.file->line_starts.items[at.line - 1];
    if (at.line < at.file->line_starts.count)
        line.end = at.file->line_starts.items[at.line];
    return line;
}

text_span line_span(arena *memory, place at)
{
    text_span line = line_span_with_end(memory, at);
    if (line.end > line.start)
        line.end = line.start + (uint32_t)strcspn(at.file->text.start + line.start, "\r\n");
    return line;
}

cvc_slice source_line(arena *memory, place at)
{
    return at.file ? span_text(at.file, line_span(memory, at)) : cvc_slice_of("");
}

const char *line_end_of(const source *file)
{
    const char *end = file->text.start + strcspn(file->text.start, "\r\n");
    if (*end != '\r')
        return "\n";
    return end[1] == '\n' ? "\r\n" : "\r";
}

cvc_slice span_text(const source *file, text_span part)
{
    assert(part.start <= part.end && part.end <= file->text.length);
    return cvc_slice_at(file->text.start + part.start, part.end - part.start);
}

text_position position_of(arena *memory, source *file, uint32_t offset)
{
    assert(offset <= file->text.length);
    index_lines(memory, file);
    size_t line = 0;
    for (size_t beyond = file->line_starts.count; beyond - line > 1;) {
        size_t middle = (line + beyond) / 2;
        if (file->line_starts.items[middle] <= offset)
            line = middle;
        else
            beyond = middle;
    }
    return (text_position){(uint32_t)line + 1, offset - file->line_starts.items[line] + 1};
}

const char *place_text(arena *memory, place at)
{
    if (!at.file)
        return "built in";
    return at.line > 0 ? arena_format(memory, "%s:%u", at.file->path, (unsigned)at.line) : at.file->path;
}

place option_place(arena *memory, const char *option)
{
    return (place){source_named(memory, option), 0};
}

const char *source_excerpt(arena *memory, place at, size_t longest)
{
    cvc_slice line = source_line(memory, at);
    line.length = line.length > 2 * longest ? 2 * longest : line.length;
    return clipped(memory, arena_copy(memory, line), longest);
}
