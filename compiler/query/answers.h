/* What questions are put to, and the data that comes back. All of it lives in the session's arena. */
#ifndef CVARC_QUERY_ANSWERS_H
#define CVARC_QUERY_ANSWERS_H

#include "project/platforms.h"
#include "query/explain.h"
#include "query/question.h"

typedef struct overlay_file {
    cvc_overlay given; /* Its name is its path. */
    cvc_blob opened;
} overlay_file;

typedef VECTOR(overlay_file) overlay_files;

/* A tree or a blob. */
typedef struct query_source {
    session *run;
    const struct back_end *back_end;
    setup setup;
    project *project;     /* NULL for a blob. */
    const cvc_blob *blob; /* NULL for a tree. */
    overlay_files overlays;
    const cvc_blob *game_blob; /* Without the overlays, once `blob` has them merged in. Otherwise NULL. */
} query_source;

/* Which boot an answer is about. */
typedef struct boot_label {
    const char *platform, *profile, *bucket, *build, *dialect;
    name_list states, overlays;
    const char *engine_root; /* NULL for a blob, and without an engine. */
} boot_label;

/* One platform of a source. Choosing a device adds its profile and bucket, and starting it adds the boot. */
typedef struct device_view {
    const query_source *source;
    arena *memory;
    diagnostics *diags;
    boot_label label; /* Its profile and bucket are NULL until a device is chosen. */
    cvc_bucket bucket;
    fact_list facts;        /* Empty unless they chose the device. */
    bool profile_is_forced; /* The tree's own profile is named by a switch or by dp.Override. */

    /* Of a tree. */
    const model *model;
    const profile *profile;
    trace *trace;

    /* Of a blob. */
    cvc_registry *registry;
    map *origins; /* One source for each file that the blob names. */
} device_view;

/* A cvar that is set. */
typedef struct held_value {
    const char *name, *value;
    cvc_set_by set_by;
    place at;
    const char *limit; /* Whose limit gives the value, such as "Max of state Hot". NULL if none does. */
} held_value;

typedef VECTOR(held_value) value_list;

/* A limit that holds on the device. */
typedef struct held_limit {
    list_kind kind;
    const char *value, *route;
    place at;
    bool decides, is_of_state;
} held_limit;

enum { LIMIT_KIND_COUNT = CVC_LIMIT_MAX + 1 };

typedef struct explanation {
    const char *name;
    const char *default_text, *help; /* May be NULL. */
    contender_list sets;             /* The winner, if there is one, comes first. */
    mentions mentions;               /* Empty for a blob, which keeps no idle lines. */
    VECTOR(held_limit) limits;
} explanation;

typedef struct listed_group {
    const char *name, *platform;
    int32_t level_count, default_level; /* The resolution, which is a percentage, has no levels. */
    name_list members;

    /* These are empty unless a device was started. */
    held_value level;
    value_list pins;
    cvc_lock lock;
    bool is_locked_by_limits;
} listed_group;

typedef VECTOR(listed_group) listed_groups;

typedef struct listed_profile {
    const char *name, *parent, *device_type; /* Empty for none. */
    bool is_default;
    bool is_only_named; /* It has no section. */
} listed_profile;

typedef VECTOR(listed_profile) listed_profiles;

#endif
