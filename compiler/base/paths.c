#include "base/paths.h"

#include "base/os.h"

const char *path_join(arena *memory, const char *folder, const char *name)
{
    if (strcmp(folder, ".") == 0 || !*folder || os_is_absolute(name))
        return name;
    buffer path = {.memory = memory};
    RESERVE(memory, path, strlen(folder) + strlen(name) + 2);
    buffer_add_text(&path, folder);
    if (!os_is_separator(LAST(path)))
        buffer_add_char(&path, '/');
    buffer_add_text(&path, name);
    return buffer_text(&path);
}

const char *path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !os_is_separator(name[-1]))
        name--;
    return name;
}

const char *path_folder(arena *memory, const char *path)
{
    size_t length = (size_t)(path_name(path) - path);
    if (length == 0)
        return ".";
    bool is_root = length == 1 || path[length - 2] == ':';
    return arena_copy(memory, cvc_slice_at(path, is_root ? length : length - 1));
}

const char *path_step(arena *memory, const char *folder, const char *name)
{
    if (strcmp(name, "..") == 0)
        return path_folder(memory, folder);
    if (!*name || strcmp(name, ".") == 0)
        return folder;
    return path_join(memory, folder, name);
}

const char *with_forward_slashes(arena *memory, cvc_slice written)
{
    char *path = arena_copy(memory, written);
    for (char *slash = path; (slash = strchr(slash, '\\')) != NULL;)
        *slash = '/';
    return path;
}

const char *uri_of_path(arena *memory, const char *path)
{
    buffer uri = {.memory = memory};
    bool is_absolute = os_is_absolute(path);
    bool names_server = os_is_separator(path[0]) && os_is_separator(path[1]);
    if (names_server)
        buffer_add_text(&uri, "file:");
    else if (is_absolute)
        buffer_add_text(&uri, os_is_separator(*path) ? "file://" : "file:///");
    for (; *path; path++) {
        if (os_is_separator(*path))
            buffer_add_char(&uri, '/');
        else if (cvc_text_is_word(*path) || strchr(is_absolute ? "-.~:" : "-.~", *path))
            buffer_add_char(&uri, *path);
        else
            buffer_add_format(&uri, "%%%02X", (unsigned char)*path);
    }
    return buffer_text(&uri);
}

const char *path_below(const char *folder, const char *path)
{
    size_t length = strlen(folder) - has_suffix(folder, "/");
    if (strncmp(folder, path, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

const char *relative_path(arena *memory, const char *folder, const char *path)
{
    buffer way = {.memory = memory};
    const char *as_folder = path_join(memory, path, "");
    for (;;) {
        const char *prefix = path_join(memory, folder, "");
        if (strncmp(as_folder, prefix, strlen(prefix)) == 0) {
            buffer_add_text(&way, as_folder + strlen(prefix));
            return way.count > 0 ? arena_copy(memory, cvc_slice_at(way.items, way.count - 1)) : ".";
        }
        const char *parent = path_folder(memory, folder);
        bool is_top = strcmp(parent, folder) == 0;
        if (is_top)
            return path;
        buffer_add_text(&way, "../");
        folder = parent;
    }
}
