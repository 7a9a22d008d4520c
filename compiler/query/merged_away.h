/* Lines that name a cvar and were lost in merging, so that no trace has them. find_mentions searches the text for one
 * cvar; this indexes the merged configs for all of them at once. */
#ifndef CVARC_QUERY_MERGED_AWAY_H
#define CVARC_QUERY_MERGED_AWAY_H

#include "query/explain.h"

typedef struct lost_line {
    contender line;
    const uint64_t *applied_in; /* The latest boot that applied its section. */
} lost_line;

typedef VECTOR(lost_line) lost_lines;

typedef struct merged_away {
    lost_lines *by_cvar;
    map sections;
    uint64_t boot;
} merged_away;

merged_away index_merged_away(arena *memory, const model *built);

/* Notes which sections this boot applies. */
void merged_away_follow(merged_away *index, const trace *boot);

static inline bool is_lost_in_boot(const merged_away *index, const lost_line *lost)
{
    return *lost->applied_in == index->boot;
}

#endif
