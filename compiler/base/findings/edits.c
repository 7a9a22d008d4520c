/* Makes findings' edits, and carries them out in a file's own encoding. */
#include "base/findings/edits.h"
#include "base/map.h"

#include <assert.h>

/* One place in both. */
typedef struct byte_cursor {
    const source *file;
    size_t in_text, in_bytes;
} byte_cursor;

static byte_cursor cursor_after_mark(const source *file)
{
    assert(file->bytes.start);
    return (byte_cursor){file, 0, file->encoding.mark ? strlen(file->encoding.mark) : 0};
}

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* How many bytes of the file one byte of text accounts for. */
static size_t width_in_file(charset set, unsigned char byte)
{
    bool needs_surrogates = byte >= 0xF0;
    if (set == CHARSET_UTF8)
        return 1;
    if (continues_character((char)byte))
        return 0;
    if (set == CHARSET_WINDOWS_1252)
        return 1;
    return needs_surrogates ? 4 : 2;
}

/* Returns the bytes that it passed. */
static cvc_slice advance(byte_cursor *cursor, size_t offset)
{
    const source *file = cursor->file;
    assert(cursor->in_text <= offset && offset <= file->text.length);
    size_t start = cursor->in_bytes;
    for (; cursor->in_text < offset; cursor->in_text++)
        cursor->in_bytes += width_in_file(file->encoding.charset, (unsigned char)file->text.start[cursor->in_text]);
    assert(cursor->in_bytes <= file->bytes.length);
    return cvc_slice_at(file->bytes.start + start, cursor->in_bytes - start);
}

static bool add_encoded(buffer *out, const source *file, cvc_slice text)
{
    cvc_slice bytes;
    if (!encode_text(out->memory, text, (text_encoding){.charset = file->encoding.charset}, &bytes))
        return false;
    buffer_add(out, bytes);
    return true;
}

static int compare_edits(const void *left, const void *right)
{
    const text_edit *one = *(const text_edit *const *)left;
    const text_edit *other = *(const text_edit *const *)right;
    if (one->replaced.start != other->replaced.start)
        return one->replaced.start < other->replaced.start ? -1 : 1;
    if (one->replaced.end != other->replaced.end)
        return one->replaced.end < other->replaced.end ? -1 : 1;
    return (one > other) - (one < other);
}

/* What an edit really changes: its two texts without the characters at either end that they share. */
typedef struct changed_part {
    text_span replaced;
    cvc_slice text;
} changed_part;

static changed_part changed_part_of(const text_edit *edit)
{
    cvc_slice old_text = span_text(edit->file, edit->replaced);
    cvc_slice new_text = cvc_slice_of(edit->text);
    size_t shorter = old_text.length < new_text.length ? old_text.length : new_text.length;
    size_t start = 0;
    while (start < shorter && old_text.start[start] == new_text.start[start])
        start++;
    while (start > 0 && continues_character(new_text.start[start]))
        start--;
    size_t end = 0;
    while (start + end < shorter &&
           old_text.start[old_text.length - 1 - end] == new_text.start[new_text.length - 1 - end])
        end++;
    while (end > 0 && continues_character(new_text.start[new_text.length - end]))
        end--;
    return (changed_part){{edit->replaced.start + (uint32_t)start, edit->replaced.end - (uint32_t)end},
                          cvc_slice_at(new_text.start + start, new_text.length - start - end)};
}

/* Windows-1252 is only what is assumed of a file that is not UTF-8. Two high bytes in a row are more likely one
 * character of another encoding. */
static bool may_be_misread(const source *file, cvc_slice bytes)
{
    for (const char *at = bytes.start; at < bytes.start + bytes.length; at++) {
        bool has_high_neighbour = (at > file->bytes.start && (at[-1] & 0x80)) || (at[1] & 0x80);
        if ((*at & 0x80) && has_high_neighbour)
            return file->encoding.charset == CHARSET_WINDOWS_1252;
    }
    return false;
}

static bool was_decoded(arena *memory, const source *file, text_span part, cvc_slice bytes)
{
    buffer again = {.memory = memory};
    return add_encoded(&again, file, span_text(file, part)) && again.count == bytes.length &&
           memcmp(buffer_text(&again), bytes.start, bytes.length) == 0 && !may_be_misread(file, bytes);
}

const char *apply_edits(arena *memory, const source *file, const text_edits *edits, cvc_slice *bytes)
{
    VECTOR(const text_edit *) sorted = {0};
    map seen = {.exact = true};
    EACH(const text_edit, edit, *edits) {
        const char *key =
            arena_format(memory, "%u %u %s", (unsigned)edit->replaced.start, (unsigned)edit->replaced.end, edit->text);
        if (map_add(memory, &seen, key))
            PUSH(memory, sorted, edit);
    }
    SORT(sorted, compare_edits);

    buffer out = {.memory = memory};
    byte_cursor cursor = cursor_after_mark(file);
    buffer_add(&out, cvc_slice_at(file->bytes.start, cursor.in_bytes));
    uint32_t previous_end = 0;
    EACH(const text_edit *const, item, sorted) {
        if ((*item)->replaced.start < previous_end)
            return "two edits overlap";
        previous_end = (*item)->replaced.end;
        changed_part changed = changed_part_of(*item);
        buffer_add(&out, advance(&cursor, changed.replaced.start));
        if (!was_decoded(memory, file, changed.replaced, advance(&cursor, changed.replaced.end)))
            return "it would rewrite bytes that could not be decoded; save the file as UTF-8";
        if (!add_encoded(&out, file, changed.text))
            return "the file's encoding cannot hold the new text";
    }
    buffer_add(&out, cvc_slice_from(file->bytes, cursor.in_bytes));
    *bytes = buffer_slice(&out);
    return NULL;
}

cvc_slice encode_source(arena *memory, const source *file, cvc_slice text)
{
    assert(text.length == file->text.length);
    const char *replacement = file->encoding.charset == CHARSET_UTF8 ? "?" : "\xEF\xBF\xBD";
    buffer out = {.memory = memory};
    buffer_add_text(&out, file->encoding.mark ? file->encoding.mark : "");
    byte_cursor cursor = cursor_after_mark(file);
    while (cursor.in_text < text.length) {
        size_t end = cursor.in_text;
        while (end < text.length && !cvc_text_starts_with(cvc_slice_from(text, end), replacement))
            end++;
        /* It was decoded from this encoding, so it fits. */
        add_encoded(&out, file, cvc_slice_at(text.start + cursor.in_text, end - cursor.in_text));
        advance(&cursor, end);
        if (end < text.length)
            buffer_add(&out, advance(&cursor, end + strlen(replacement)));
    }
    buffer_add(&out, cvc_slice_from(file->bytes, cursor.in_bytes));
    return buffer_slice(&out);
}

/* ---- Edits of a finding's own line ---- */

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
