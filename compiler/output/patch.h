/* A file's edits as a unified diff, which `git apply` and `patch -p1` take. */
#ifndef CVARC_OUTPUT_PATCH_H
#define CVARC_OUTPUT_PATCH_H

#include "fix/draft.h"

/* In the file's own bytes, except that UTF-16 is shown as UTF-8. */
cvc_slice patch_of(arena *memory, const draft_file *file);

#endif
