/* Keeps the text of open buffers in step with the editor's changes. */
#include "lsp/documents.h"

#include "base/file_system.h"
#include "lsp/protocol.h"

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
    made->uri = arena_copy(&memory, cvc_slice_of(pattern->uri));
    made->key = pattern->key ? arena_copy(&memory, cvc_slice_of(pattern->key)) : NULL;
    made->text = source_named(&memory, arena_copy(&memory, cvc_slice_of(path)));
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

/* The text after one change, in `memory`. NULL if the change is malformed. */
static source *with_change(arena *memory, cvc_slice before, const cJSON *change)
{
    source *file = source_named(memory, "");
    file->text = before;
    const char *inserted = text_at(change, "text");
    const cJSON *range = field_at(change, "range");
    text_span replaced = {0, (uint32_t)before.length};
    if (!inserted || (range && !cJSON_IsNull(range) && !read_range(memory, file, range, &replaced)))
        return NULL;
    buffer after = {.memory = memory};
    RESERVE(memory, after, before.length + strlen(inserted) + 1);
    buffer_add(&after, cvc_slice_at(before.start, replaced.start));
    buffer_add_text(&after, inserted);
    buffer_add(&after, cvc_slice_from(before, replaced.end));
    file = source_named(memory, "");
    file->text = cvc_slice_of(buffer_text(&after));
    return file;
}

document *changed_document(const document *old, const cJSON *changes, int version)
{
    arena latest = {0};
    const source *file = cJSON_IsArray(changes) ? old->text : NULL;
    for (const cJSON *change = file ? changes->child : NULL; change && file; change = change->next) {
        arena next = {0};
        file = with_change(&next, file->text, change);
        arena_free(&latest);
        latest = next;
    }
    document *made = file ? lasting_copy(old, old->text->path, file->text) : NULL;
    if (made) {
        made->version = version;
        made->is_edited = true;
    }
    arena_free(&latest);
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
