/* Arranges findings for a reader: one entry for each cause, and what is plainly broken before matters of design. */
#ifndef CVARC_OUTPUT_CAUSES_H
#define CVARC_OUTPUT_CAUSES_H

#include "base/findings/triage.h"

/* Each list is of one cause, in the order given. Its first finding speaks for the others. */
typedef VECTOR(finding_list) cause_list;

cause_list group_by_cause(arena *memory, const finding_list *findings);

/* Whether a line with this finding is well formed, and only fares badly among the others. That can differ from one
 * platform to the next, and may be meant. */
bool is_matter_of_design(code which);

#endif
