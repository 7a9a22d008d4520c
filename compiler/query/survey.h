/* Some cvars across every profile and bucket: each value, who sets it, and which profiles get it. */
#ifndef CVARC_QUERY_SURVEY_H
#define CVARC_QUERY_SURVEY_H

#include "query/answers.h"
#include "query/devices/fleet.h"

typedef struct survey_request {
    const char *pattern;
    question asked;         /* Its facts are those that all devices share. */
    name_list profiles;     /* None: all. */
    fact_list device_facts; /* Without a list: those by which overlays aim. */
    const char *list_path;  /* A CSV of devices. May be NULL. */
} survey_request;

typedef struct surveyed_profile {
    const char *name, *platform;
    const struct surveyed_profile *parent;  /* NULL unless that is surveyed too. */
    const struct surveyed_profile *twin_of; /* NULL unless it stands for devices that an overlay aims at. */
    size_t platform_size;                   /* How many profiles of its platform are surveyed. */
    device_count devices[CVC_BUCKET_COUNT];
} surveyed_profile;

/* Buckets of one profile that have the same value and tag. */
typedef struct sighting {
    const surveyed_profile *profile;
    const held_value *held; /* Equal ones are one object. Only its name is filled in where the cvar is not set. */
    unsigned buckets;
} sighting;

typedef struct surveyed_cvar {
    const char *name;
    VECTOR(sighting) sightings; /* By profile, starting with Default. None for a profile that never sets the cvar. */
} surveyed_cvar;

typedef struct survey {
    VECTOR(surveyed_cvar *) cvars; /* Sorted by name. */
    size_t platform_count, profile_count;
    size_t list_size; /* 0 without a list. */
    bool is_weighted;
    device_count surveyed_devices; /* Those that get a surveyed profile. */
} survey;

/* False after reporting why, as when no cvar fits the pattern. */
bool survey_cvars(const query_source *from, const survey_request *request, survey *found);

/* ---- One cvar summed up: by value, and within a value by the ancestor from which profiles have it ---- */

/* A profile, and those below it that have a value from the same line in the same buckets. */
typedef struct profile_family {
    const held_value *held;
    const char *platform;
    const char *ancestor;
    name_list profiles; /* The ancestor among them. */
    unsigned buckets;
    bool is_whole_platform; /* Then the ancestor is only one of the topmost profiles. */
    bool is_aimed_at;       /* It has only those of the profile's devices that an overlay's rules fit. */
    device_count devices;
} profile_family;

typedef struct value_tally {
    const char *value;
    size_t profile_count;
    device_count devices;
    VECTOR(profile_family *) families;
} value_tally;

typedef struct cvar_tally {
    VECTOR(value_tally *) values; /* The commonest first. */
    size_t unset_count;           /* The profiles that lack it in some bucket. */
    device_count unset_devices;
} cvar_tally;

cvar_tally tally_cvar(arena *memory, const survey *found, const surveyed_cvar *target);

/* Those that get this profile in one of these buckets. */
device_count devices_in_buckets(const surveyed_profile *owner, unsigned buckets);

#endif
