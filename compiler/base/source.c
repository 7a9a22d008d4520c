#include "base/source.h"

source *source_named(arena *memory, const char *name)
{
    source *file = NEW(memory, source);
    file->path = file->origin = name;
    file->text = cvc_slice_of("");
    return file;
}

static void index_lines(arena *memory, source *file)
{
    const char *text = file->text.start;
    for (size_t at = 0;;) {
        PUSH(memory, file->line_starts, (uint32_t)at);
        at += strcspn(text + at, "\r\n");
        if (!text[at])
            return;
        at += text[at] == '\r' && text[at + 1] == '\n' ? 2 : 1;
    }
}

cvc_slice source_line(arena *memory, place at)
{
    if (!at.file || at.line == 0)
        return cvc_slice_of("");
    if (at.file->line_starts.count == 0)
        index_lines(memory, at.file);
    if (at.line > at.file->line_starts.count)
        return cvc_slice_of("");
    const char *start = at.file->text.start + at.file->line_starts.items[at.line - 1];
    return cvc_slice_at(start, strcspn(start, "\r\n"));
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
