/* What `check --fix` did or would do: as a list, as JSON, and as a patch that `git apply` and `patch -p1` take. */
#include "output/fixes.h"
#include "output/changes.h"
#include "output/terminal.h"

/* ---- The patch ---- */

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

/* A file in UTF-16 is shown as UTF-8, so its part of a patch does not apply. */
static bool is_only_shown(arena *memory, const draft_file *file)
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
        size_t old_line = file->origins.items[line] - 1;
        if (old_line >= old_lines.holders.count)
            break;
        size_t i = new_lines.holders.items[line];
        size_t origin = old_lines.holders.items[old_line];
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
typedef struct patch {
    cvc_slice text;
    const char *folder; /* Where it applies, as seen from the current one. */
} patch;

/* Its paths start from the current folder if that holds all the files, or else from the project's or one above it.
 * `project_folder` is absolute. */
static patch patch_of(arena *memory, const draft *files, const char *project_folder)
{
    const char *here = os_absolute(memory, ".");
    const char *root = holds_all(memory, here, files) ? here : project_folder;
    while (!holds_all(memory, root, files) && strcmp(path_folder(memory, root), root) != 0)
        root = path_folder(memory, root);
    buffer out = {.memory = memory};
    EACH(const draft_file, file, *files)
        add_file(&out, file, root);
    return (patch){buffer_slice(&out), relative_path(memory, here, root)};
}

/* ---- The account ---- */

static void print_records(arena *memory, FILE *out, const fix_records *records, const char *verb, size_t most)
{
    for (size_t i = 0; i < records->count && i < most; i++) {
        const fix_record *record = &records->items[i];
        print_line(memory, out, PLAIN, "%s:%u: %s [%s]: %s", record->path, (unsigned)record->line, verb,
                   CODES[record->code].name, record->text);
    }
    if (records->count > most)
        print_line(memory, out, PLAIN, "... and %zu more, which --all lists", records->count - most);
}

static void print_effects(arena *memory, FILE *out, const effects *found, size_t most)
{
    EACH(const view_changes, view, found->views) {
        if (view->label) {
            fputc('\n', out);
            print_line(memory, out, BOLD, "With %s:", view->label);
        }
        print_change_tables(out, view->changes, most);
    }
    if (found->views.count > 0)
        fputc('\n', out);
    else if (found->gaps.count == 0)
        print_line(memory, out, PLAIN, "No effective value changes.");
    EACH(const char *const, gap, found->gaps)
        print_line(memory, out, PLAIN, "%s", *gap);
}

/* Many deletions from one file are said once. Returns the other records. */
static fix_records sum_up_deletions(arena *memory, FILE *out, const fix_result *result, bool is_dry_run)
{
    enum { MOST_LISTED_DELETIONS = 20 };
    fix_records listed = {0};
    map summed_up = {.exact = true};
    EACH(const draft_file, file, result->files) {
        size_t lines = 0;
        EACH(const fix_record, record, result->fixed)
            lines += strcmp(record->target, file->target) == 0 ? record->deleted_lines : 0;
        if (lines > MOST_LISTED_DELETIONS && map_add(memory, &summed_up, file->target))
            print_line(memory, out, PLAIN, "%s: %s %zu lines that change no value or tag, which --all lists [%s]",
                       file->path, is_dry_run ? "would delete" : "deleted", lines, CODES[CODE_IDLE_ENTRY].name);
    }
    EACH(const fix_record, record, result->fixed)
        if (record->deleted_lines == 0 || !map_find(&summed_up, cvc_slice_of(record->target)))
            PUSH(memory, listed, *record);
    return listed;
}

void print_fixes(arena *memory, FILE *out, const fix_result *result, bool is_dry_run, size_t most)
{
    fix_records listed = most == SIZE_MAX ? result->fixed : sum_up_deletions(memory, out, result, is_dry_run);
    print_records(memory, out, &listed, is_dry_run ? "would fix" : "fixed", most);
    if (result->fixed.count > 0)
        print_effects(memory, out, &result->effects, most);
    print_records(memory, stderr, &result->withheld, "not fixed", most);
    EACH(const skipped_file, file, result->skipped)
        print_line(memory, stderr, YELLOW, "%s: %s: %s", file->path, is_dry_run ? "would be left alone" : "left alone",
                   file->reason);
    if (result->fixed.count > 0)
        print_line(memory, out, BOLD, "%s %zu finding%s in %zu file%s.", is_dry_run ? "Would fix" : "Fixed",
                   result->fixed.count, plural(result->fixed.count), result->files.count, plural(result->files.count));
    else if (result->withheld.count + result->skipped.count == 0)
        print_line(memory, out, PLAIN, "Nothing to fix.");
    fflush(out);
}

void print_patch(arena *memory, const fix_result *result)
{
    patch made = patch_of(memory, &result->files, result->project_folder);
    print_data(stdout, made.text);
    fflush(stdout);
    if (strcmp(made.folder, ".") != 0)
        print_line(memory, stderr, PLAIN, "Apply this patch in %s.", made.folder);
    EACH(const draft_file, file, result->files)
        if (is_only_shown(memory, file))
            print_line(memory, stderr, YELLOW, "%s is UTF-16, which a patch can only show. Run --fix to change it.",
                       file->path);
}

static void add_json_records(cJSON *array, const fix_records *records, const char *text_key)
{
    EACH(const fix_record, record, *records) {
        cJSON *entry = json_object(array, NULL);
        json_text(entry, "code", CODES[record->code].name);
        json_text(entry, "file", record->path);
        json_count(entry, "line", record->line);
        json_text(entry, text_key, record->text);
    }
}

static void add_json_effects(cJSON *fix, const effects *found)
{
    cJSON *changes = json_array(fix, "changes");
    EACH(const view_changes, view, found->views)
        EACH(change *const, item, view->changes->changes) {
            cJSON *entry = json_object(changes, NULL);
            add_json_change(view->changes, entry, *item);
            if (view->label)
                json_text(entry, "with", view->label);
        }
    json_bool(fix, "all_compared", found->gaps.count == 0);
}

void add_json_fixes(arena *memory, cJSON *root, const fix_result *result, bool is_dry_run)
{
    cJSON *fix = json_object(root, "fix");
    json_bool(fix, "dry_run", is_dry_run);
    add_json_records(json_array(fix, "fixed"), &result->fixed, "message");
    add_json_records(json_array(fix, "not_fixed"), &result->withheld, "reason");
    cJSON *left_alone = json_array(fix, "left_alone");
    EACH(const skipped_file, file, result->skipped) {
        cJSON *entry = json_object(left_alone, NULL);
        json_text(entry, "file", file->path);
        json_text(entry, "reason", file->reason);
    }
    add_json_effects(fix, &result->effects);
    patch made = patch_of(memory, &result->files, result->project_folder);
    json_text(fix, "patch", made.text.start);
    json_text(fix, "patch_folder", made.folder);
}
