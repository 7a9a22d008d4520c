/* Paths as text. Nothing here looks at a file. */
#ifndef CVARC_PATHS_H
#define CVARC_PATHS_H

#include "base/str.h"

/* `name` itself if it is absolute or `folder` is ".". */
const char *path_join(arena *memory, const char *folder, const char *name);
const char *path_folder(arena *memory, const char *path);
const char *path_name(const char *path);

/* A copy of a path that someone wrote in a file, where either slash separates on every system. */
const char *with_forward_slashes(arena *memory, cvc_slice written);

/* The path of `name` in an absolute folder, where `name` may be empty, "." or "..". */
const char *path_step(arena *memory, const char *folder, const char *name);

/* What follows an absolute folder in a path, which is empty for the folder itself. NULL if the path lies elsewhere. */
const char *path_below(const char *folder, const char *path);

/* The way from a folder to a path, both absolute and with `/`. The path itself if they share no root. */
const char *relative_path(arena *memory, const char *folder, const char *path);

/* A file: URI for an absolute path, and a relative reference for any other. */
const char *uri_of_path(arena *memory, const char *path);

#endif
