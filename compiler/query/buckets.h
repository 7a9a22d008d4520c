/* Sets of memory buckets, a bit for each, and their names. */
#ifndef CVARC_QUERY_BUCKETS_H
#define CVARC_QUERY_BUCKETS_H

#include "base/str.h"

enum { ALL_BUCKETS = (1 << CVC_BUCKET_COUNT) - 1 };

name_list bucket_names(arena *memory, unsigned buckets);

/* "buckets Smaller and Tiniest", or "every bucket but Largest". */
const char *buckets_text(arena *memory, unsigned buckets);

#endif
