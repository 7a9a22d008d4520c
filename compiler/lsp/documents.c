/* Keeps the text of open buffers in step with the editor's changes. */
#include "lsp/documents.h"

#include "base/file_system.h"
#include "lsp/protocol.h"

#include <assert.h>

document *document_of_file(document *first, const char *key)
{
    while (first && !(first->key && strcmp(first->key, key) == 0))
        first = first->next;
    return first;
}

document *find_document(arena *scratch, document *first, const char *uri)
{
    for (document *open = first; open; open = open->next)
        if (strcmp(open->uri, uri) == 0)
            return open;
    const char *path = local_path(scratch, uri);
    return path ? document_of_file(first, resolved_path(scratch, &DISK, path)) : NULL;
}

/* Copies all that `pattern` points to. */
static document *lasting_copy(const document *pattern, const char *path, cvc_slice text)
{
    arena memory = {0};
    document *made = NEW(&memory, document);
    *made = *pattern;
    made->uri = copy_text(&memory, pattern->uri);
    made->key = copy_text(&memory, pattern->key);
    made->text = source_named(&memory, copy_text(&memory, path));
    made->text->text = cvc_slice_at(arena_copy(&memory, text), text.length);
    source_line(&memory, (place){made->text, 1});
    made->memory = memory;
    return made;
}

document *new_document(arena *scratch, const char *uri, const char *text, int version)
{
    const char *path = local_path(scratch, uri);
    document pattern = {.uri = uri, .key = path ? resolved_path(scratch, &DISK, path) : NULL, .version = version};
    return lasting_copy(&pattern, path ? path : uri, cvc_slice_of(text));
}

/* A text with a gap at the start of one line. Replace All sends a change for each match, in order or in reverse, and
 * the gap crosses the text only once for all of them. */
typedef struct gapped_text {
    char *bytes;
    size_t gap_start, gap_end; /* A NUL ends what follows the gap. */
    uint32_t line;             /* The one that follows it, from 0. */
} gapped_text;

static bool is_line_end(char character)
{
    return character == '\r' || character == '\n';
}

static void move_gap_forward(gapped_text *text, size_t length)
{
    memmove(text->bytes + text->gap_start, text->bytes + text->gap_end, length);
    text->gap_start += length;
    text->gap_end += length;
}

static void move_gap_up_one_line(gapped_text *text)
{
    size_t start = text->gap_start - 1;
    if (start > 0 && text->bytes[start] == '\n' && text->bytes[start - 1] == '\r')
        start--;
    while (start > 0 && !is_line_end(text->bytes[start - 1]))
        start--;
    text->gap_end -= text->gap_start - start;
    memmove(text->bytes + text->gap_end, text->bytes + start, text->gap_start - start);
    text->gap_start = start;
    text->line--;
}

/* It stops at the last line. */
static void move_gap_to(gapped_text *text, uint32_t line)
{
    while (text->line > line)
        move_gap_up_one_line(text);
    for (; text->line < line; text->line++) {
        const char *next = text->bytes + text->gap_end;
        cvc_slice passed = take_line(&next);
        if (!passed.start[passed.length])
            return;
        move_gap_forward(text, (size_t)(next - passed.start));
    }
}

/* From the end of the gap, which is not below the position. */
static size_t distance_to(const gapped_text *text, editor_position at)
{
    const char *after_gap = text->bytes + text->gap_end;
    const char *next = after_gap;
    for (uint32_t line = text->line; line < at.line && *next; line++)
        take_line(&next);
    return (size_t)(skip_units(take_line(&next), at.units) - after_gap);
}

/* False if it is malformed. One without a range replaces everything. */
static bool apply_change(gapped_text *text, const cJSON *change)
{
    const char *inserted = text_at(change, "text");
    const cJSON *range = field_at(change, "range");
    editor_position from = {0, 0};
    editor_position to = {UINT32_MAX, 0};
    bool is_whole = !range || cJSON_IsNull(range);
    bool is_placed = is_whole || (read_editor_position(field_at(range, "start"), &from) &&
                                  read_editor_position(field_at(range, "end"), &to));
    if (!inserted || !is_placed || to.line < from.line)
        return false;
    move_gap_to(text, from.line);
    size_t kept = distance_to(text, from);
    size_t end = distance_to(text, to);
    if (end < kept)
        return false;

    size_t length = strlen(inserted);
    size_t line_start = text->gap_end + end - length - kept;
    assert(line_start >= text->gap_start);
    memmove(text->bytes + line_start, text->bytes + text->gap_end, kept);
    memcpy(text->bytes + line_start + kept, inserted, length);
    text->gap_end = line_start;
    bool splits_line_end =
        text->gap_start > 0 && text->bytes[text->gap_start - 1] == '\r' && text->bytes[text->gap_end] == '\n';
    if (splits_line_end)
        move_gap_forward(text, 1);
    return true;
}

document *changed_document(arena *scratch, const document *old, const cJSON *changes, int version)
{
    if (!cJSON_IsArray(changes))
        return NULL;
    size_t room = 0;
    for (const cJSON *change = changes->child; change; change = change->next)
        if (text_at(change, "text"))
            room += strlen(text_at(change, "text"));
    cvc_slice before = old->text->text;
    gapped_text text = {.bytes = NEW_ARRAY(scratch, char, room + before.length + 1), .gap_end = room};
    memcpy(text.bytes + room, before.start, before.length);
    for (const cJSON *change = changes->child; change; change = change->next)
        if (!apply_change(&text, change))
            return NULL;
    move_gap_forward(&text, strlen(text.bytes + text.gap_end));

    document *made = lasting_copy(old, old->text->path, cvc_slice_at(text.bytes, text.gap_start));
    made->version = version;
    made->is_edited = true;
    return made;
}

void replace_document(document **first, document *old, document *fresh)
{
    document **link = first;
    while (*link != old)
        link = &(*link)->next;
    *link = old ? old->next : NULL;
    if (fresh) {
        fresh->next = *link;
        *link = fresh;
    }
    arena memory = old ? old->memory : (arena){0};
    arena_free(&memory);
}
