/* Comments such as "; cvarc: allow sticky-member, option-locked -- why", which excuse findings on the line below. */
#ifndef CVARC_BASE_WAIVERS_H
#define CVARC_BASE_WAIVERS_H

#include "base/findings/diagnostics.h"

/* Whether the line is a waiver. If so, `codes` is its list, which may be empty. */
bool waiver_codes(cvc_slice line, cvc_slice *codes);

/* Takes the first name off a list, or gives NULL. The list ends at the first name without a comma after it. */
const char *next_waived_code(arena *memory, cvc_slice *codes);

/* Whether a waiver stands above either of the finding's lines. */
bool is_waived(arena *memory, const finding *found);

/* The new line that would waive a finding. False if it cannot be waived, or none of its lines is the project's. */
bool waiver_edit(arena *memory, const finding *found, text_edit *edit);

#endif
