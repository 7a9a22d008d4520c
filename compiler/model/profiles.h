/* Device profiles and their lists. */
#ifndef CVARC_MODEL_PROFILES_H
#define CVARC_MODEL_PROFILES_H

#include "model/settings.h"

typedef struct profile {
    const char *name;
    const char *parent_name, *device_type; /* May be NULL. The device type is inherited. */
    const ini_section *section;            /* NULL for one that is only named. */
    place at, parent_at;
    struct profile *parent;
    size_t index, depth;
    bool is_on_platform, is_prepared;
    setting_list own[LISTS_PER_PROFILE];
    list_sequence lists[LISTS_PER_PROFILE];        /* Its own, with its fragments' around them. */
    list_sequence *lists_of_kind[LIST_KIND_COUNT]; /* The same for defaults and limits, where it has any. */
    unsigned bucket_mask;                          /* The buckets that it or an ancestor has a list for. */
    const ini_record *matching_rules;
} profile;

/* `bucket` may be PLAIN_LIST. */
static inline const list_sequence *lists_of(const profile *owner, list_kind kind, int bucket)
{
    static const list_sequence none;
    if (kind == LIST_CVARS)
        return &owner->lists[bucket];
    return owner->lists_of_kind[kind] ? &owner->lists_of_kind[kind][bucket] : &none;
}

bool inherits_from(const profile *child, const profile *ancestor);

/* The buckets that give a profile different results: each that its lists name, and one for all the rest.
 * Default comes first. Returns how many. */
size_t distinct_buckets(const profile *chosen, cvc_bucket buckets[CVC_BUCKET_COUNT]);

/* Whether `bucket` gives the same result as `distinct`, which is one of those. */
static inline bool shares_result(const profile *chosen, cvc_bucket distinct, unsigned bucket)
{
    return chosen->bucket_mask >> distinct & 1 ? bucket == (unsigned)distinct : !(chosen->bucket_mask >> bucket & 1);
}

#endif
