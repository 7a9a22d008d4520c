/* Asks the `git` command about a repository. Nothing here writes to it. */
#ifndef CVARC_BASE_GIT_H
#define CVARC_BASE_GIT_H

#include "base/files.h"

/* A command that answers one request after another. All zero has not started. */
typedef struct git_server {
    os_program program;
    bool is_running, has_succeeded;
    char unread[4096];
    size_t next, end;
} git_server;

/* Must not move, and must be closed. */
typedef struct repository {
    arena *memory;
    const char *top;      /* Of its working tree. Absolute. */
    bool has_hooks_index; /* A hook is given the index of the commit in the environment. A submodule has another. */
    git_server objects, ignore_rules;
} repository;

/* The repository that a folder belongs to: the current folder's, if it lies in a submodule of that. NULL after
 * reporting why, at `option`. */
repository *open_repository(session *run, const char *folder, place option);
repository *open_submodule(arena *memory, const char *top);
void close_repository(repository *repo);

/* The id of the commit that a name such as "origin/main" stands for, or NULL. Any text will do. */
const char *find_commit(repository *repo, const char *name);

bool is_shallow(repository *repo);

typedef enum git_kind { GIT_FILE, GIT_LINK, GIT_FOLDER, GIT_SUBMODULE } git_kind;

typedef struct git_entry {
    const char *path, *id;
    git_kind kind;
    bool is_unmerged;
} git_entry;

typedef VECTOR(git_entry) git_entries;

/* What lies directly in a folder, or at the top of a commit. False if git lacks it. */
bool read_git_folder(repository *repo, const char *id, git_entries *entries);

/* Everything that is staged, by its path from the top. It lists no folders. */
bool read_git_index(repository *repo, git_entries *entries);

/* As os_read. `path` is where the file would be checked out, which decides whether Git LFS holds it. */
const char *read_git_file(repository *repo, arena *memory, const char *id, const char *path, size_t limit,
                          cvc_slice *bytes, bool *too_large);

/* Whether git ignores a file or a folder of the working tree, by its absolute path. */
bool is_ignored_by_git(repository *repo, const char *path);

#endif
