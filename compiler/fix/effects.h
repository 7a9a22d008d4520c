/* What edits do to the values that devices get. */
#ifndef CVARC_FIX_EFFECTS_H
#define CVARC_FIX_EFFECTS_H

#include "fix/views.h"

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

#endif
