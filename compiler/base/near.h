/* Finds near misses among many names without comparing with all of them. A slip leaves the start or the end of a name
 * alone, so only its neighbours in two orders are tried: sorted, and sorted from the last letter. */
#ifndef CVARC_NEAR_H
#define CVARC_NEAR_H

#include "base/str.h"

typedef struct near_index {
    name_list forwards, backwards;
} near_index;

near_index index_names(arena *memory, const name_list *names);

/* The nearest name within `most_edits`, or NULL. */
const char *find_near(const near_index *index, const char *name, size_t most_edits);

#endif
