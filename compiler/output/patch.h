/* A file's edits as a unified diff, which `git apply` and `patch -p1` take. */
#ifndef CVARC_OUTPUT_PATCH_H
#define CVARC_OUTPUT_PATCH_H

#include "fix/draft.h"

typedef struct patch {
    cvc_slice text;
    const char *folder; /* Where it applies, as seen from the current one. */
} patch;

/* Its paths start from the current folder if that holds all the files, or else from the project's or one above it.
 * `project_folder` is absolute. */
patch patch_of(arena *memory, const draft *files, const char *project_folder);

/* A file in UTF-16 is shown as UTF-8, so its part of a patch does not apply. */
bool is_only_shown(arena *memory, const draft_file *file);

#endif
