/* What edits do to the values that devices get. */
#ifndef CVARC_FIX_EFFECTS_H
#define CVARC_FIX_EFFECTS_H

#include "diff/diff.h"
#include "fix/draft.h"

typedef struct effects {
    comparison *changes;
    bool is_complete;           /* False if some platform does not compile on one side, and so was left out. */
    VECTOR(session *) sessions; /* The changes point into them. */
} effects;

effects start_effects(arena *memory);

/* Adds what differs in one project between two drafts, on all its platforms. */
void compare_drafts(effects *found, const setup *project_setup, const draft *before, const draft *after);

void end_effects(effects *found);

#endif
