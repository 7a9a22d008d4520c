#include "base/file_system.h"

#include "base/paths.h"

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
