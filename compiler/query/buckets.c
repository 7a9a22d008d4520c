/* Puts a set of memory buckets in words. */
#include "query/buckets.h"

name_list bucket_names(arena *memory, unsigned buckets)
{
    name_list names = {0};
    for (unsigned bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
        if (buckets >> bucket & 1)
            PUSH(memory, names, cvc_bucket_name((cvc_bucket)bucket));
    return names;
}

const char *buckets_text(arena *memory, unsigned buckets)
{
    name_list names = bucket_names(memory, buckets);
    if (names.count <= CVC_BUCKET_COUNT / 2)
        return arena_format(memory, "bucket%s %s", plural(names.count), join_names(memory, &names, names.count));
    name_list others = bucket_names(memory, ~buckets);
    return arena_format(memory, "every bucket but %s", join_names(memory, &others, others.count));
}
