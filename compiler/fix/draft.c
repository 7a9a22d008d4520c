/* Each line remembers where it came from, so that findings can be followed across edits and no diff has to be searched
 * for. */
#include "fix/draft.h"

#include "base/findings/edits.h"

#include <assert.h>

draft copy_draft(arena *memory, const draft *files)
{
    draft copy = {0};
    EACH(const draft_file, file, *files)
        PUSH(memory, copy, *file);
    return copy;
}

draft_file *find_draft_file(const draft *files, const char *target)
{
    EACH(draft_file, file, *files)
        if (strcmp(file->target, target) == 0)
            return file;
    return NULL;
}

static const char *read_from_draft(const void *user, arena *memory, const char *path, size_t limit, cvc_slice *bytes,
                                   bool *too_large)
{
    const draft_disk *disk = user;
    const draft_file *file = find_draft_file(disk->files, DISK.absolute(DISK.user, memory, path));
    if (!file)
        return DISK.read(DISK.user, memory, path, limit, bytes, too_large);
    *too_large = file->after.length > limit;
    *bytes = file->after;
    return NULL;
}

static const char *list_unhidden(const void *user, arena *memory, const char *folder, name_list *names)
{
    const draft_disk *disk = user;
    const char *failure = DISK.list(DISK.user, memory, folder, names);
    if (failure || disk->hidden.count == 0)
        return failure;
    const char *absolute = DISK.absolute(DISK.user, memory, folder);
    size_t kept = 0;
    EACH(const char *const, name, *names)
        if (!has_name(&disk->hidden, path_join(memory, absolute, *name)))
            names->items[kept++] = *name;
    names->count = kept;
    return NULL;
}

file_system draft_file_system(const draft_disk *disk)
{
    return (file_system){DISK.kind_of, list_unhidden, read_from_draft, DISK.absolute, disk};
}

uint32_t original_line(const draft *files, const char *target, uint32_t line)
{
    const draft_file *file = find_draft_file(files, target);
    return file && line > 0 && line <= file->origins.count ? file->origins.items[line - 1] : line;
}

static size_t count_line_ends(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return count;
}

static void follow_lines(arena *memory, draft_file *file, const text_edits *edits)
{
    arena scratch = {0};
    source text = *edits->items->file;
    text.line_starts.count = text.line_starts.capacity = 0;
    uint32_t line_count = position_of(&scratch, &text, (uint32_t)text.text.length).line;
    ptrdiff_t *growth = NEW_ARRAY(&scratch, ptrdiff_t, (size_t)line_count + 1);
    EACH(const text_edit, edit, *edits) {
        uint32_t first = position_of(&scratch, &text, edit->replaced.start).line;
        uint32_t last = position_of(&scratch, &text, edit->replaced.end).line;
        growth[first] += (ptrdiff_t)count_line_ends(edit->text);
        for (uint32_t line = first; line < last; line++)
            growth[line]--;
    }
    draft_file earlier = *file;
    file->origins.count = file->origins.capacity = 0;
    for (uint32_t line = 1; line <= line_count; line++)
        for (ptrdiff_t copy = 0; copy <= growth[line]; copy++)
            PUSH(memory, file->origins, line <= earlier.origins.count ? earlier.origins.items[line - 1] : line);
    arena_free(&scratch);
}

static cvc_slice copy_bytes(arena *memory, cvc_slice bytes)
{
    return cvc_slice_at(arena_copy(memory, bytes), bytes.length);
}

const char *edit_draft(arena *memory, draft *files, const char *target, const text_edits *edits)
{
    assert(edits->count > 0);
    const source *read = edits->items->file;
    cvc_slice edited;
    const char *failure = apply_edits(memory, read, edits, &edited);
    if (failure)
        return failure;
    if (!find_draft_file(files, target))
        PUSH(memory, *files,
             (draft_file){
                 .path = copy_text(memory, read->path), .target = target, .before = copy_bytes(memory, read->bytes)});
    draft_file *file = find_draft_file(files, target);
    file->after = edited;
    follow_lines(memory, file, edits);
    return NULL;
}

static bool is_as_it_was_read(arena *memory, const draft_file *file)
{
    cvc_slice now;
    bool too_large;
    return !os_read(memory, file->target, file->before.length, &now, &too_large) && !too_large &&
           now.length == file->before.length && memcmp(now.start, file->before.start, now.length) == 0;
}

const char *save_draft_file(arena *memory, const draft_file *file)
{
    const char *temporary;
    const char *failure = os_write_beside(memory, file->target, file->after, &temporary);
    if (failure)
        return failure;
    /* Asked after the slow write, to leave another program the least time to get in between. */
    if (!is_as_it_was_read(memory, file))
        failure = "it has changed since it was read";
    else if (os_is_read_only(file->target))
        failure = "it is read-only";
    else
        failure = os_copy_mode(file->target, temporary);
    if (!failure)
        failure = os_replace(temporary, file->target);
    if (failure)
        os_remove(temporary);
    return failure;
}
