/* Lines that name a cvar and were lost in merging, so that no trace has them. find_mentions searches the text for one
 * cvar; this indexes the merged configs for all of them at once. */
#ifndef CVARC_QUERY_MERGED_AWAY_H
#define CVARC_QUERY_MERGED_AWAY_H

#include "query/explain.h"

typedef VECTOR(const contender *) lost_lines;

typedef struct merged_away {
    /* Of the boot that is followed: the lost lines of the sections that it applies, and the cvars that have any. */
    lost_lines *by_cvar;
    VECTOR(const cvar *) cvars;

    bool *is_ever_lost; /* By cvar: whether any section has a lost line for it. */

    arena *memory;
    map sections;
    uint64_t boot;
} merged_away;

merged_away index_merged_away(arena *memory, const model *built);

/* Its cost goes by the sections of this boot, however many others there are. */
void merged_away_follow(merged_away *index, const trace *boot);

#endif
