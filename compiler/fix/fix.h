/* `check --fix`: makes the edits that findings carry, first in memory and then on the disk. */
#ifndef CVARC_FIX_FIX_H
#define CVARC_FIX_FIX_H

#include "fix/views.h"

/* What edits do to the values that devices get. */

typedef struct view_changes {
    const char *label; /* The view's. */
    comparison *changes;
} view_changes;

/* Borrows from both drafts. */
typedef struct effects {
    VECTOR(view_changes) views; /* Those with a change that no earlier one has. Main views come first. */
    name_list gaps;             /* A sentence for each thing that may have changed, and could not be compared. */
} effects;

effects effects_between(arena *memory, checked_draft *before, checked_draft *after);

/* One finding that was fixed, or that was not although it carries edits. */
typedef struct fix_record {
    code code;
    const char *path, *target;
    uint32_t line;    /* Before any fix. */
    const char *text; /* What was wrong, or else why it was not fixed. */
    size_t deleted_lines;
} fix_record;

typedef VECTOR(fix_record) fix_records;

typedef struct skipped_file {
    const char *path, *reason;
} skipped_file;

typedef struct fix_result {
    draft files;
    const char *project_folder;  /* Absolute. That of the first project. */
    fix_records fixed, withheld; /* By file and line. */
    VECTOR(skipped_file) skipped;
    effects effects;
    bool could_check;
    checked_draft *original, *fixed_draft; /* The effects borrow from them. */
} fix_result;

/* Fixes until nothing changes. It reports nothing: what cannot be checked is not fixed, and the next check says why.
 * Release the result with end_fix. */
fix_result fix_findings(arena *memory, const fix_request *request);
void end_fix(fix_result *result);

#endif
