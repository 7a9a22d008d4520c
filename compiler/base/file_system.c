#include "base/file_system.h"
#include "base/paths.h"

/* ---- The disk ---- */

static os_kind kind_on_disk(const void *user, arena *memory, const char *path)
{
    (void)user;
    (void)memory;
    return os_kind_of(path);
}

static const char *list_on_disk(const void *user, arena *memory, const char *folder, name_list *names)
{
    (void)user;
    return os_list(memory, folder, names);
}

static const char *read_on_disk(const void *user, arena *memory, const char *path, size_t limit, cvc_slice *bytes,
                                bool *too_large)
{
    (void)user;
    return os_read(memory, path, limit, bytes, too_large);
}

static const char *absolute_on_disk(const void *user, arena *memory, const char *path)
{
    (void)user;
    return os_absolute(memory, path);
}

const file_system DISK = {kind_on_disk, list_on_disk, read_on_disk, absolute_on_disk, NULL};

const char *resolved_path(arena *memory, const file_system *files, const char *path)
{
    const char *folder = path_folder(memory, path);
    bool is_top = strcmp(folder, path) == 0;
    if (!is_top && files->kind_of(files->user, memory, path) == OS_MISSING)
        path = path_step(memory, resolved_path(memory, files, folder), path_name(path));
    return files->absolute(files->user, memory, path);
}

/* ---- Files in memory ---- */

static const char *absolute_in_memory(const void *user, arena *memory, const char *path)
{
    const file_system *below = ((const memory_files *)user)->below;
    if (below)
        return resolved_path(memory, below, path);
    const char *folder = path_folder(memory, path);
    if (strcmp(folder, path) == 0)
        return os_is_absolute(path) ? path : "/";
    return path_step(memory, absolute_in_memory(user, memory, folder), path_name(path));
}

static const memory_file *find_file(const memory_files *files, arena *memory, const char *path)
{
    const char *wanted = NULL;
    EACH(const memory_file, file, *files) {
        if (!same_name(path_name(file->path), path_name(path)))
            continue;
        wanted = wanted ? wanted : absolute_in_memory(files, memory, path);
        if (strcmp(absolute_in_memory(files, memory, file->path), wanted) == 0)
            return file;
    }
    return NULL;
}

/* Adds the names that the files give a folder, and returns whether they give it any. */
static bool add_children(const memory_files *files, arena *memory, const char *folder, name_list *names)
{
    const char *prefix = path_join(memory, absolute_in_memory(files, memory, folder), "");
    bool has_children = false;
    EACH(const memory_file, file, *files) {
        const char *path = absolute_in_memory(files, memory, file->path);
        if (strncmp(path, prefix, strlen(prefix)) != 0)
            continue;
        const char *rest = path + strlen(prefix);
        const char *child = arena_copy(memory, cvc_slice_at(rest, strcspn(rest, "/")));
        bool is_listed = false;
        EACH(const char *, name, *names)
            is_listed |= strcmp(*name, child) == 0;
        if (!is_listed)
            PUSH(memory, *names, child);
        has_children = true;
    }
    return has_children;
}

static os_kind kind_in_memory(const void *user, arena *memory, const char *path)
{
    const memory_files *files = user;
    os_kind kind = files->below ? files->below->kind_of(files->below->user, memory, path) : OS_MISSING;
    if (kind == OS_FILE || kind == OS_FOLDER)
        return kind;
    if (find_file(files, memory, path))
        return OS_FILE;
    name_list children = {0};
    return add_children(files, memory, path, &children) ? OS_FOLDER : kind;
}

static const char *list_in_memory(const void *user, arena *memory, const char *folder, name_list *names)
{
    const memory_files *files = user;
    const file_system *below = files->below;
    const char *failure = NULL;
    if (below && below->kind_of(below->user, memory, folder) == OS_FOLDER)
        failure = below->list(below->user, memory, folder, names);
    add_children(files, memory, folder, names);
    return failure;
}

static const char *read_in_memory(const void *user, arena *memory, const char *path, size_t limit, cvc_slice *bytes,
                                  bool *too_large)
{
    const memory_files *files = user;
    const memory_file *file = find_file(files, memory, path);
    if (!file && files->below)
        return files->below->read(files->below->user, memory, path, limit, bytes, too_large);
    *too_large = file && file->bytes.length > limit;
    if (!file)
        return "there is no such file";
    cvc_slice wanted = *too_large ? cvc_slice_of("") : file->bytes;
    *bytes = cvc_slice_at(arena_copy(memory, wanted), wanted.length);
    return NULL;
}

file_system file_system_of(const memory_files *files)
{
    return (file_system){kind_in_memory, list_in_memory, read_in_memory, absolute_in_memory, files};
}
