/* A side as a running game has it, with overlays laid over it and states active. Only the runtime applies those. */
#ifndef CVARC_DIFF_RUNNING_H
#define CVARC_DIFF_RUNNING_H

#include "diff/diff.h"
#include "query/answers.h"

/* What --overlay and --state give to both sides, and --against-overlay to the second. */
typedef struct running_options {
    session *run;
    overlay_files overlays;
    overlay_files second_overlays; /* Those, and then the second side's own. */
    name_list states;
    map *texts; /* Each value once, since the comparison tells values apart by their address. */
} running_options;

/* Takes those options out of `options`, which then describes what is baked. *found stays NULL if none is given.
 * False after reporting why. */
bool take_running_options(session *run, setup *options, const name_list *against_overlays,
                          const running_options **found);

/* "overlay fix.cvb and state Hot". NULL if both sides share none. `options` may be NULL. */
const char *shared_options_text(const running_options *options);

/* Replaces both sides by ones with a merged blob and a registry. False after reporting why. */
bool start_running(const running_options *options, diff_side **before, diff_side **after);

typedef VECTOR(cvc_entry) entry_list;

/* What wins on such a side. The list lives in `scratch`, and its texts as long as the session. */
entry_list running_values(arena *scratch, const running_options *options, const diff_side *side, uint32_t profile_row,
                          cvc_bucket bucket);

#endif
