/* Finds each part in the logical line, and follows its characters back through any joins and cuts. */
#include "syntax/spans.h"

#include "base/findings/edits.h"

#include <assert.h>

typedef struct traced_line {
    const char *file_text;
    logical_line line;
    const char **origins;
} traced_line;

/* The line ends before the next header or entry starts, which bounds the room that it needs. */
static size_t next_offset(const ini_file *file, uint32_t offset)
{
    size_t low = 0;
    for (size_t high = file->lines.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (file->lines.items[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    size_t next = low < file->lines.count ? file->lines.items[low].offset : file->source->text.length;

    /* Every header is among the unusual lines. */
    const char *text = file->source->text.start;
    low = 0;
    for (size_t high = file->unusual_lines.count; low < high;) {
        size_t middle = (low + high) / 2;
        size_t start = (size_t)(file->unusual_lines.items[middle].raw.start - text);
        if (start <= offset) {
            low = middle + 1;
        } else {
            high = middle;
            next = start < next ? start : next;
        }
    }
    return next;
}

static traced_line trace_line(arena *memory, const ini_file *file, uint32_t offset)
{
    assert(file->dialect && offset < file->source->text.length);
    size_t room = next_offset(file, offset) - offset + 1;
    traced_line traced = {.file_text = file->source->text.start, .origins = NEW_ARRAY(memory, const char *, room)};
    line_scanner scanner = {.dialect = file->dialect,
                            .next = traced.file_text + offset,
                            .out = arena_uninitialized(memory, room),
                            .origins = traced.origins};
    next_logical_line(&scanner, &traced.line);
    assert(traced.line.length > 0);
    return traced;
}

static text_span whole_span(const traced_line *traced)
{
    uint32_t start = (uint32_t)(traced->line.raw.start - traced->file_text);
    return (text_span){start, start + (uint32_t)traced->line.raw.length};
}

/* Of the text from `start` up to `end` in the logical line. */
static text_span written_span(const traced_line *traced, const char *start, const char *end)
{
    size_t first = (size_t)(start - traced->line.text);
    size_t beyond = (size_t)(end - traced->line.text);
    const char *from = first < traced->line.length ? traced->origins[first] : traced->origins[first - 1] + 1;
    const char *to = beyond > first ? traced->origins[beyond - 1] + 1 : from;
    return (text_span){(uint32_t)(from - traced->file_text), (uint32_t)(to - traced->file_text)};
}

header_spans spans_of_header(arena *memory, const ini_file *file, const ini_block *block)
{
    traced_line traced = trace_line(memory, file, block->offset);
    const char *text = traced.line.text;
    return (header_spans){whole_span(&traced), written_span(&traced, text + 1, text + traced.line.length - 1)};
}

entry_spans spans_of_entry(arena *memory, const ini_file *file, const ini_line *entry)
{
    traced_line traced = trace_line(memory, file, entry->offset);
    const char *text = traced.line.text;
    const char *op = skip_blanks(text);
    const char *key = op;
    take_operator(file, &key);
    const char *equals = key + strcspn(key, "=");
    const char *key_end = equals;
    while (key_end > key && cvc_text_is_space(key_end[-1]))
        key_end--;
    bool is_all_value = *text == '=' && file->dialect->equals_extends_last_key;
    const char *value = *equals && !is_all_value ? skip_blanks(equals + 1) : equals;
    return (entry_spans){whole_span(&traced), written_span(&traced, op, key), written_span(&traced, key, key_end),
                         written_span(&traced, value, text + traced.line.length)};
}

/* Adds what lies before the part, such as comments, line ends and signs, and then the part. */
static void print_through(buffer *out, const source *file, text_span part)
{
    buffer_add(out, span_text(file, (text_span){(uint32_t)out->count, part.start}));
    buffer_add(out, span_text(file, part));
}

cvc_slice print_ini(arena *memory, const ini_file *file)
{
    buffer text = {.memory = memory};
    EACH(const ini_block, block, file->blocks) {
        print_through(&text, file->source, spans_of_header(memory, file, block).name);
        for (uint32_t i = 0; i < block->count; i++) {
            entry_spans parts = spans_of_entry(memory, file, &file->lines.items[block->first + i]);
            print_through(&text, file->source, parts.op);
            print_through(&text, file->source, parts.key);
            print_through(&text, file->source, parts.value);
        }
    }
    uint32_t end = (uint32_t)file->source->text.length;
    print_through(&text, file->source, (text_span){end, end});
    return encode_source(memory, file->source, buffer_slice(&text));
}
