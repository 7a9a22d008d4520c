/* A commit of a git repository, or its index, as a file system. Nothing is checked out. */
#ifndef CVARC_BASE_REVISION_H
#define CVARC_BASE_REVISION_H

#include "base/git.h"

/* What git ignores is no part of any change, so a revision has it as the working tree does. Paths outside the
 * repository go to the files that the session had when the revision was opened. */
typedef struct revision revision;

/* The commit's files lie in a folder of their own, such as "@1a2b3c4". The revision takes over the repository. */
revision *open_commit(session *run, repository *repo, const char *id);

/* The staged files stand in for the working tree's. Those of `unstaged` that the index lacks are read from the disk.
 * NULL after reporting why, at `option`. */
revision *open_index(session *run, repository *repo, const name_list *unstaged, place option);

/* Does nothing for NULL. */
void close_revision(revision *opened);

const file_system *files_of_revision(revision *opened);

/* Where the revision has a path of the working tree, if it has it at all. NULL if git does not keep that path. */
const char *path_in_revision(revision *opened, const char *path);

#endif
