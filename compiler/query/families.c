/* Groups a cvar's sightings into families. It goes by parents and lines alone, so a blob answers as its tree does. */
#include "query/families.h"

#include "base/caps.h"

/* Without padding, as it is a key. */
typedef struct family_key {
    uintptr_t owner, value, buckets;
} family_key;

typedef struct counter {
    arena *memory;
    cvar_tally tally;
    map sightings;       /* By profile. */
    map platform_counts; /* By platform: how many of its profiles have the same sighting. */
    map families;        /* By ancestor, or by platform. */
    map values_by_text, counted_profiles;
} counter;

double share_of_buckets(const surveyed_profile *owner, unsigned buckets)
{
    double share = 0;
    for (unsigned bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
        share += buckets >> bucket & 1 ? owner->shares[bucket] : 0;
    return share;
}

static family_key key_of(const void *owner, const sighting *seen)
{
    return (family_key){(uintptr_t)owner, (uintptr_t)seen->held, seen->buckets};
}

static map_slot *slot_of(counter *job, map *table, const void *owner, const sighting *seen)
{
    family_key key = key_of(owner, seen);
    return map_insert_copy(job->memory, table, BYTES_OF(key));
}

/* A blob's parents are only informative, so a chain of them may go round. */
static const surveyed_profile *topmost_alike(const counter *job, const sighting *seen)
{
    const surveyed_profile *top = seen->profile;
    for (size_t depth = 0; top->parent && depth < MAX_INHERITANCE; depth++) {
        family_key key = key_of(top->parent, seen);
        if (!map_find(&job->sightings, BYTES_OF(key)))
            break;
        top = top->parent;
    }
    return top;
}

static value_tally *tally_of_value(counter *job, const char *text)
{
    value_tally *found = MAP_OBJECT(job->memory, &job->values_by_text, cvc_slice_of(text), value_tally);
    if (!found->value) {
        found->value = text;
        PUSH(job->memory, job->tally.values, found);
    }
    return found;
}

static family *family_of(counter *job, value_tally *value, const sighting *seen)
{
    const char *platform_name = seen->profile->platform;
    size_t platform_size = seen->profile->platform_size;
    bool is_whole =
        platform_size > 1 && slot_of(job, &job->platform_counts, platform_name, seen)->number == platform_size;
    const surveyed_profile *ancestor = topmost_alike(job, seen);
    map_slot *slot = slot_of(job, &job->families, is_whole ? (const void *)platform_name : ancestor, seen);
    if (!slot->pointer) {
        family *made = slot->pointer = NEW(job->memory, family);
        *made = (family){.held = seen->held,
                         .platform = platform_name,
                         .ancestor = ancestor->name,
                         .buckets = seen->buckets,
                         .is_whole_platform = is_whole,
                         .is_aimed_at = seen->profile->twin_of != NULL};
        PUSH(job->memory, value->families, made);
    }
    return slot->pointer;
}

static void count_sighting(counter *job, const sighting *seen)
{
    sighting own = *seen;
    if (seen->profile->twin_of)
        own.profile = seen->profile->twin_of;
    family_key own_key = key_of(own.profile, seen);
    bool is_like_others = seen->profile->twin_of && map_find(&job->sightings, BYTES_OF(own_key));

    value_tally *value = tally_of_value(job, seen->held->value);
    family *kin = family_of(job, value, is_like_others ? &own : seen);
    double share = share_of_buckets(seen->profile, seen->buckets);
    const void *const key[] = {value, own.profile};
    value->profile_count += map_add_copy(job->memory, &job->counted_profiles, BYTES_OF(key));
    value->share += share;
    kin->share += share;
    job->tally.unset_share -= share;
    if (!is_like_others)
        PUSH(job->memory, kin->profiles, seen->profile->name);
}

static int compare_values(const void *one, const void *other)
{
    const value_tally *left = *(value_tally *const *)one;
    const value_tally *right = *(value_tally *const *)other;
    if (left->share < right->share || left->share > right->share)
        return left->share < right->share ? 1 : -1;
    if (left->profile_count != right->profile_count)
        return left->profile_count < right->profile_count ? 1 : -1;
    return strcmp(left->value, right->value);
}

cvar_tally tally_cvar(arena *memory, const survey *found, const surveyed_cvar *target)
{
    const double rounding_error = 1e-12;
    const map exact = {.exact = true};
    counter job = {
        memory, {.unset_count = found->profile_count, .unset_share = found->surveyed_share}, exact, exact, exact, exact,
        exact};
    const surveyed_profile *latest = NULL;
    EACH(const sighting, seen, target->sightings) {
        if (seen->profile->twin_of)
            continue;
        slot_of(&job, &job.sightings, seen->profile, seen);
        slot_of(&job, &job.platform_counts, seen->profile->platform, seen)->number++;
        job.tally.unset_count -= seen->profile != latest;
        job.tally.unset_count += !seen->held->value;
        latest = seen->profile;
    }
    EACH(const sighting, seen, target->sightings)
        if (seen->held->value)
            count_sighting(&job, seen);
    if (job.tally.unset_share < rounding_error)
        job.tally.unset_share = 0;
    SORT(job.tally.values, compare_values);
    return job.tally;
}
