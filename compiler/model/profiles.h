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

static inline bool has_bucket(unsigned buckets, unsigned bucket)
{
    return (buckets >> bucket & 1) != 0;
}

/* For a header that nothing uses, and that was meant to be another profile's. */
void report_misspelt_profile(diagnostics *diags, const profile *made, guess meant, bool is_engines);

/* The buckets that give a profile the same result as this one. Those that none of its lists names are all alike. */
static inline unsigned buckets_like(const profile *chosen, unsigned bucket)
{
    return has_bucket(chosen->bucket_mask, bucket) ? 1U << bucket : CVB_ALL_BUCKETS & ~chosen->bucket_mask;
}

#endif
