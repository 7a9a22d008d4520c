/* A draft knows where each line came from, so one walk over both sides gives the diff. */
#include "output/patch.h"

enum { CONTEXT_LINES = 3 };

typedef VECTOR(cvc_slice) line_list;

typedef struct patch_line {
    char mark; /* ' ', '-' or '+' */
    cvc_slice text;
    size_t old_before, new_before; /* How many lines of each side precede it. */
} patch_line;

typedef struct patch_lines {
    patch_line *items;
    size_t count, capacity;
    size_t old_count, new_count;
} patch_lines;

/* With their line ends. */
static line_list lines_of(arena *memory, cvc_slice bytes)
{
    decoded read = decode_text(memory, bytes, DECODE_AS_MEANT);
    bool is_wide = read.encoding.charset == CHARSET_UTF16LE || read.encoding.charset == CHARSET_UTF16BE;
    line_list lines = {0};
    for (const char *at = is_wide ? read.text.start : bytes.start; *at;) {
        const char *start = at;
        take_line(&at);
        PUSH(memory, lines, cvc_slice_at(start, (size_t)(at - start)));
    }
    return lines;
}

static void add_lines(arena *memory, patch_lines *all, char mark, const line_list *side, size_t end)
{
    for (const size_t *next = mark == '-' ? &all->old_count : &all->new_count; *next < end;) {
        PUSH(memory, *all, (patch_line){mark, side->items[*next], all->old_count, all->new_count});
        all->old_count += mark != '+';
        all->new_count += mark != '-';
    }
}

static bool is_same_line(cvc_slice one, cvc_slice other)
{
    return one.length == other.length && memcmp(one.start, other.start, one.length) == 0;
}

static patch_lines align_lines(arena *memory, const draft_file *file)
{
    line_list old_lines = lines_of(memory, file->before);
    line_list new_lines = lines_of(memory, file->after);
    patch_lines all = {0};
    for (size_t i = 0; i < new_lines.count && i < file->origins.count; i++) {
        size_t origin = file->origins.items[i] - 1;
        bool is_ahead = origin >= all.old_count && origin < old_lines.count;
        if (!is_ahead || !is_same_line(old_lines.items[origin], new_lines.items[i]))
            continue;
        add_lines(memory, &all, '-', &old_lines, origin);
        add_lines(memory, &all, '+', &new_lines, i);
        add_lines(memory, &all, ' ', &new_lines, i + 1);
    }
    add_lines(memory, &all, '-', &old_lines, old_lines.count);
    add_lines(memory, &all, '+', &new_lines, new_lines.count);
    return all;
}

static void add_hunk(buffer *out, const patch_line *first, const patch_line *last)
{
    size_t old_count = last->old_before + (last->mark != '+') - first->old_before;
    size_t new_count = last->new_before + (last->mark != '-') - first->new_before;
    buffer_add_format(out, "@@ -%zu,%zu +%zu,%zu @@\n", first->old_before + (old_count > 0), old_count,
                      first->new_before + (new_count > 0), new_count);
    for (const patch_line *line = first; line <= last; line++) {
        buffer_add_char(out, line->mark);
        buffer_add(out, line->text);
        char end = line->text.start[line->text.length - 1];
        if (end != '\n')
            buffer_add_text(out, end == '\r' ? "\n" : "\n\\ No newline at end of file\n");
    }
}

cvc_slice patch_of(arena *memory, const draft_file *file)
{
    patch_lines all = align_lines(memory, file);
    buffer out = {.memory = memory};
    const char *path = relative_path(memory, os_absolute(memory, "."), file->target);
    const char *name_end = strchr(path, ' ') ? "\t" : "";
    buffer_add_format(&out, "--- a/%s%s\n+++ b/%s%s\n", path, name_end, path, name_end);
    for (size_t first = 0; first < all.count; first++) {
        if (all.items[first].mark == ' ')
            continue;
        size_t last = first;
        for (size_t i = first; i < all.count && i <= last + 1 + (size_t)2 * CONTEXT_LINES; i++)
            if (all.items[i].mark != ' ')
                last = i;
        size_t end = last + CONTEXT_LINES < all.count ? last + CONTEXT_LINES : all.count - 1;
        add_hunk(&out, &all.items[first > CONTEXT_LINES ? first - CONTEXT_LINES : 0], &all.items[end]);
        first = last;
    }
    return buffer_slice(&out);
}
