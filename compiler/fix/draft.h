/* Files as they would be after some edits, held in memory and laid over the disk. */
#ifndef CVARC_FIX_DRAFT_H
#define CVARC_FIX_DRAFT_H

#include "base/files.h"

typedef struct draft_file {
    const char *path;         /* As the user would type it. */
    const char *target;       /* With links resolved. */
    cvc_slice before, after;  /* The bytes that were read from the disk, and those with the edits. Both end in a NUL. */
    VECTOR(uint32_t) origins; /* For each line of `after`, the number of the line of `before` that it came from. */
} draft_file;

/* All zero is the disk as it is. */
typedef VECTOR(draft_file) draft;

/* Edits to the copy leave the original alone. */
draft copy_draft(arena *memory, const draft *files);

/* The disk with a draft laid over it, and without some files. */
typedef struct draft_disk {
    const draft *files;
    name_list hidden; /* Each is its folder with links resolved, and its name. */
} draft_disk;

/* Borrows `disk`. */
file_system draft_file_system(const draft_disk *disk);

/* NULL if the file has no edits. */
draft_file *find_draft_file(const draft *files, const char *target);

/* The line on the disk that a line of the draft came from. */
uint32_t original_line(const draft *files, const char *target, uint32_t line);

/* Makes edits to one file, which was read from this draft. They do not repeat. Returns why it cannot, or NULL. */
const char *edit_draft(arena *memory, draft *files, const char *target, const text_edits *edits);

/* Replaces the file on the disk in one step. Returns why it was left alone, or NULL. */
const char *save_draft_file(arena *memory, const draft_file *file);

#endif
