/* A draft knows where each line came from, so one walk over both sides gives the diff. */
#include "output/patch.h"

enum { CONTEXT_LINES = 3 };

/* To `git apply` and `patch` only LF ends a line, while a draft's origins also count a lone CR. */
typedef struct line_list {
    cvc_slice *items; /* With their line ends. */
    size_t count, capacity;
    VECTOR(size_t) holders; /* For each line as the draft counts them, the index of the item that it lies in. */
} line_list;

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

static bool is_wide(text_encoding encoding)
{
    return encoding.charset == CHARSET_UTF16LE || encoding.charset == CHARSET_UTF16BE;
}

bool is_only_shown(arena *memory, const draft_file *file)
{
    return is_wide(decode_text(memory, file->before, DECODE_AS_MEANT).encoding);
}

static line_list lines_of(arena *memory, cvc_slice bytes)
{
    decoded read = decode_text(memory, bytes, DECODE_AS_MEANT);
    cvc_slice text = is_wide(read.encoding) ? read.text : bytes;
    line_list lines = {0};
    for (size_t start = 0, at = 0; at < text.length; at++) {
        bool ends_item = text.start[at] == '\n' || at + 1 == text.length;
        if (ends_item || (text.start[at] == '\r' && text.start[at + 1] != '\n'))
            PUSH(memory, lines.holders, lines.count);
        if (ends_item) {
            PUSH(memory, lines, cvc_slice_at(text.start + start, at + 1 - start));
            start = at + 1;
        }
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
    for (size_t line = 0; line < new_lines.holders.count && line < file->origins.count; line++) {
        if (file->origins.items[line] > old_lines.holders.count)
            break;
        size_t i = new_lines.holders.items[line];
        size_t origin = old_lines.holders.items[file->origins.items[line] - 1];
        bool is_ahead = origin >= all.old_count && i >= all.new_count;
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
        if (line->text.start[line->text.length - 1] != '\n')
            buffer_add_text(out, "\n\\ No newline at end of file\n");
    }
}

static void add_file(buffer *out, const draft_file *file, const char *folder)
{
    arena *memory = out->memory;
    patch_lines all = align_lines(memory, file);
    const char *path = relative_path(memory, folder, file->target);
    const char *name_end = strchr(path, ' ') ? "\t" : "";
    buffer_add_format(out, "--- a/%s%s\n+++ b/%s%s\n", path, name_end, path, name_end);
    for (size_t first = 0; first < all.count; first++) {
        if (all.items[first].mark == ' ')
            continue;
        size_t last = first;
        for (size_t i = first; i < all.count && i <= last + 1 + (size_t)2 * CONTEXT_LINES; i++)
            if (all.items[i].mark != ' ')
                last = i;
        size_t end = last + CONTEXT_LINES < all.count ? last + CONTEXT_LINES : all.count - 1;
        add_hunk(out, &all.items[first > CONTEXT_LINES ? first - CONTEXT_LINES : 0], &all.items[end]);
        first = last;
    }
}

static bool holds_all(arena *memory, const char *folder, const draft *files)
{
    const char *prefix = path_join(memory, folder, "");
    EACH(const draft_file, file, *files)
        if (strncmp(file->target, prefix, strlen(prefix)) != 0)
            return false;
    return true;
}

/* Neither `git apply` nor `patch` follows a path that leaves the folder. */
patch patch_of(arena *memory, const draft *files, const char *project_folder)
{
    const char *current = os_absolute(memory, ".");
    const char *folder = holds_all(memory, current, files) ? current : project_folder;
    while (!holds_all(memory, folder, files) && strcmp(path_folder(memory, folder), folder) != 0)
        folder = path_folder(memory, folder);
    buffer out = {.memory = memory};
    EACH(const draft_file, file, *files)
        add_file(&out, file, folder);
    return (patch){buffer_slice(&out), relative_path(memory, current, folder)};
}
