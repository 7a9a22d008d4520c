/* Files held in memory: alone, or laid over another file system, as an editor's unsaved buffers are. */
#ifndef CVARC_MEMORY_FILES_H
#define CVARC_MEMORY_FILES_H

#include "base/file_system.h"

typedef struct memory_file {
    const char *path;
    cvc_slice bytes;
} memory_file;

typedef struct memory_files {
    const memory_file *items;
    size_t count;
    const file_system *below; /* NULL: there are no other files, and the current folder is the root. */
} memory_files;

/* Borrows `files`. A folder exists wherever a file's path leads through one. */
file_system file_system_of(const memory_files *files);

#endif
