/* Does for the arguments what a POSIX shell does and Windows' shells do not, so one command line works in both. */
#ifndef CVARC_CLI_ARGUMENTS_H
#define CVARC_CLI_ARGUMENTS_H

#include "base/files.h"

/* cmd passes single quotes on, and splits at the spaces between them. This joins such words and drops the quotes. */
name_list without_single_quotes(arena *memory, int argc, char **argv);

/* With `/` for each of this system's separators, so that the paths in an answer have one kind. */
const char *path_as_printed(arena *memory, const char *path);

/* Replaces each path that has `*` or `?`, and names nothing as it stands, with its matches if it has any. */
name_list with_wildcards_expanded(session *run, const name_list *paths);

#endif
