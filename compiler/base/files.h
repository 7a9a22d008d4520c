/* Finding and reading files, with every failure reported. */
#ifndef CVARC_FILES_H
#define CVARC_FILES_H

#include "base/encoding.h"
#include "base/file_system.h"
#include "base/findings/diagnostics.h"
#include "base/paths.h"

/* One run of the compiler: its memory, its findings and what it has touched. */
typedef struct session {
    arena arena;
    diagnostics diags;
    const file_system *files; /* The disk, unless it is replaced before the first file is read. */
    map folders, dead_ends, read_paths;
    name_list files_read;
    name_list folders_listed;
    VECTOR(source *) sources;
    VECTOR(struct staged_output) outputs;
} session;

/* The session must not move afterwards. */
void session_start(session *run);
void session_end(session *run);

os_kind kind_of_path(session *run, const char *path);

/* With links resolved and `/` as the separator. */
const char *absolute_path(session *run, const char *path);

bool is_same_file(session *run, const char *path, const char *other);

/* The names in a folder, sorted, without macOS's ._NAME files; none if it is no folder. */
const name_list *list_folder(session *run, const char *folder);

/* The path of `relative` under `folder`, matching each part in any letter case. NULL if it is absent or `folder` is.
 * A part that is listed but leads nowhere, as a dangling link does, is an error: its settings must not just vanish. */
const char *find_path(session *run, const char *folder, const char *relative);

/* The same for a path that may not be needed. It gives the part that leads nowhere, and reports nothing of it. */
const char *probe_path(session *run, const char *folder, const char *relative);

/* Whether a name from a folder's listing cannot be opened. */
bool leads_nowhere(session *run, const char *path);

/* Calls `visit` for every file below a folder, in sorted order. Hidden folders are left out, and each folder is entered
 * once. */
void walk_files(session *run, const char *folder, void (*visit)(void *user, const char *path), void *user);

/* What git checks out in the place of a file whose content it has not fetched. read_bytes refuses one. */
bool is_lfs_pointer(cvc_slice bytes);

bool was_read(const session *run, const char *path);
bool read_bytes(session *run, const char *path, cvc_slice *bytes);

/* NULL on failure. `how_it_went` may be NULL, and a NUL in the text is then an error. */
source *read_source(session *run, const char *path, decoding how, decoded *how_it_went);

#endif
