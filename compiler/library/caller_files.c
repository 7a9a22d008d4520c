/* Running out of memory must never jump across the caller's code, which may be C++ or hold a lock. So a reply gathers
 * its bytes outside the arenas, and a failure is acted on only once the callback has returned. */
#include "library/caller_files.h"

#include "base/caps.h"
#include "base/file_system.h"

#include <stdlib.h>

struct cvc_file_reply {
    char *bytes;
    size_t size, capacity, limit;
    bool is_listing; /* Each piece is a name, and gets a NUL. */
    bool is_too_large, lacks_memory;
};

static bool make_room(cvc_file_reply *reply, size_t size)
{
    size_t needed = reply->size + size;
    if (needed <= reply->capacity)
        return true;
    size_t capacity = reply->capacity + needed;
    char *grown = realloc(reply->bytes, capacity);
    if (!grown)
        return false;
    reply->bytes = grown;
    reply->capacity = capacity;
    return true;
}

bool cvc_file_reply_add(cvc_file_reply *reply, const void *bytes, size_t size)
{
    reply->is_too_large |= size > reply->limit || reply->size + size > reply->limit;
    if (reply->is_too_large || reply->lacks_memory)
        return false;
    reply->lacks_memory = !make_room(reply, size + 1);
    if (reply->lacks_memory)
        return false;
    if (size > 0)
        memcpy(reply->bytes + reply->size, bytes, size);
    reply->size += size;
    if (reply->is_listing)
        reply->bytes[reply->size++] = '\0';
    return true;
}

static void free_reply(void *reply)
{
    free(((cvc_file_reply *)reply)->bytes);
}

/* The caller's files have no links, so paths are spelled as those of files in memory are. */
static const char *absolute_for_caller(const void *user, arena *memory, const char *path)
{
    (void)user;
    static const memory_files none = {0};
    return file_system_of(&none).absolute(&none, memory, path);
}

static os_kind kind_from_caller(const void *user, arena *memory, const char *path)
{
    const cvc_files *files = user;
    cvc_file_kind kind = files->stat(files->user, absolute_for_caller(user, memory, path));
    if (kind == CVC_FILE_REGULAR)
        return OS_FILE;
    return kind == CVC_FILE_FOLDER ? OS_FOLDER : OS_MISSING;
}

/* Moves what a callback gave into the arena, and returns its reason for failing, if any. */
static const char *take_reply(arena *memory, cvc_file_reply *reply, const char *failure, cvc_slice *bytes)
{
    hold(reply, free_reply);
    if (reply->lacks_memory)
        out_of_memory();
    *bytes = cvc_slice_at(arena_copy(memory, cvc_slice_at(reply->bytes, reply->size)), reply->size);
    release_held(reply);
    return failure && !reply->is_too_large ? copy_text(memory, failure) : NULL;
}

static const char *list_from_caller(const void *user, arena *memory, const char *folder, name_list *names)
{
    const cvc_files *files = user;
    cvc_file_reply reply = {.limit = MAX_FILE_SIZE, .is_listing = true};
    const char *failure = files->list(files->user, absolute_for_caller(user, memory, folder), &reply);
    cvc_slice all;
    failure = take_reply(memory, &reply, failure, &all);
    for (const char *name = all.start; name < all.start + all.length; name += strlen(name) + 1)
        if (*name && strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            PUSH(memory, *names, name);
    return reply.is_too_large ? "it holds too many names" : failure;
}

static const char *read_from_caller(const void *user, arena *memory, const char *path, size_t limit, cvc_slice *bytes,
                                    bool *too_large)
{
    const cvc_files *files = user;
    cvc_file_reply reply = {.limit = limit};
    const char *failure = files->read(files->user, absolute_for_caller(user, memory, path), &reply);
    *too_large = reply.is_too_large;
    return take_reply(memory, &reply, failure, bytes);
}

file_system file_system_of_caller(const cvc_files *files)
{
    return (file_system){kind_from_caller, list_from_caller, read_from_caller, absolute_for_caller, files};
}
