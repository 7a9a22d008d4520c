/* Sums up a surveyed cvar: by value, and within a value by the ancestor from which profiles have it. */
#ifndef CVARC_QUERY_FAMILIES_H
#define CVARC_QUERY_FAMILIES_H

#include "query/survey.h"

/* A profile, and those below it that have a value from the same line in the same buckets. */
typedef struct family {
    const held_value *held;
    const char *platform;
    const char *ancestor;
    name_list profiles; /* The ancestor among them. */
    unsigned buckets;
    bool is_whole_platform; /* Then the ancestor is only one of the topmost profiles. */
    bool is_aimed_at;       /* It has only those of the profile's devices that an overlay's rules fit. */
    double share;
} family;

typedef struct value_tally {
    const char *value;
    size_t profile_count;
    double share; /* Of the devices. */
    VECTOR(family *) families;
} value_tally;

typedef struct cvar_tally {
    VECTOR(value_tally *) values; /* The commonest first. */
    size_t unset_count;           /* The profiles that lack it in some bucket. */
    double unset_share;
} cvar_tally;

cvar_tally tally_cvar(arena *memory, const survey *found, const surveyed_cvar *target);

/* Of the devices that get this profile in one of these buckets. */
double share_of_buckets(const surveyed_profile *owner, unsigned buckets);

#endif
