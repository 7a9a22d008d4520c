/* The one way in which the compiler reaches its inputs. A caller may replace the disk, or lay unsaved text over it. */
#ifndef CVARC_FILE_SYSTEM_H
#define CVARC_FILE_SYSTEM_H

#include "base/os.h"

/* Each call does what the one in os.h of the same name does. */
typedef struct file_system {
    os_kind (*kind_of)(const void *user, arena *memory, const char *path);
    const char *(*list)(const void *user, arena *memory, const char *folder, name_list *names);
    const char *(*read)(const void *user, arena *memory, const char *path, size_t limit, cvc_slice *bytes,
                        bool *too_large);
    const char *(*absolute)(const void *user, arena *memory, const char *path);
    const void *user;
} file_system;

extern const file_system DISK;

/* One spelling for all the paths of a file, even if it and its folders are yet to be made. */
const char *resolved_path(arena *memory, const file_system *files, const char *path);

typedef struct memory_file {
    const char *path;
    cvc_slice bytes;
} memory_file;

/* Alone, or laid over another file system, as an editor's unsaved buffers are. */
typedef struct memory_files {
    const memory_file *items;
    size_t count;
    const file_system *below; /* NULL: there are no other files, and the current folder is the root. */
} memory_files;

/* Borrows `files`. A folder exists wherever a file's path leads through one. */
file_system file_system_of(const memory_files *files);

#endif
