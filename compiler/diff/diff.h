/* What differs between two configurations. Trees are baked first, so trees and blobs share one comparison. */
#ifndef CVARC_DIFF_DIFF_H
#define CVARC_DIFF_DIFF_H

#include "model/model.h"
#include "query/overlays.h"

/* In the order in which they are listed. */
typedef enum change_kind {
    CHANGE_PLATFORM,
    CHANGE_DEVICE, /* It gets another profile. */
    CHANGE_BUCKET, /* A device gets another memory bucket. */
    CHANGE_PROFILE,
    CHANGE_GROUP,
    CHANGE_VALUE,
    CHANGE_SET_BY, /* The value stays. */
    CHANGE_LIMIT,
    CHANGE_STATE,
    CHANGE_LEVEL,
    CHANGE_DEFAULT, /* In the schema. */
    CHANGE_SETTING,
    CHANGE_RULE,
    CHANGE_TEXTURE,
    CHANGE_TEXTURE_GROUPS, /* Only that some finished entry differs. */
    CHANGE_KIND_COUNT
} change_kind;

/* One platform of one side. */
typedef struct diff_side {
    const cvc_blob *blob;
    const model *model; /* NULL unless it came from a tree. */
    cvc_blob_info info;
    map sources_by_origin;
    uint32_t *parents;           /* By profile: its parent plus one. */
    const query_source *running; /* NULL unless states or overlays are given, which only the runtime applies. */
} diff_side;

/* The part of one platform that a change touches. */
typedef struct change_scope {
    const char *platform;
    const diff_side *side;     /* The second. */
    VECTOR(uint32_t) profiles; /* Empty if the change is not about profiles. */
    size_t compared;           /* How many profiles it could have touched. */
} change_scope;

typedef struct change {
    change_kind kind;
    const char *subject;
    const char *cvar;  /* NULL unless it is about one. */
    const char *group; /* With `level`, for CHANGE_LEVEL. */
    int32_t level;
    const char *before, *after;       /* NULL on a side that lacks it. */
    const char *before_by, *after_by; /* NULL where there is no tag. */
    unsigned buckets;                 /* 0 unless only some of those compared are touched. */
    VECTOR(place) lines;              /* Behind the new state, or behind the old if `lines_are_old`. */
    bool lines_are_old;
    bool is_aimed;  /* Only the devices that an overlay's rules fit have it. */
    place own_line; /* The project's line that gave the old state, if `lines` are of the new. */
    double share;   /* Of the list, for a device. */
    VECTOR(change_scope) scopes;
    size_t order;
} change;

/* A list of devices, as the rules of each side sort it. */
typedef struct compared_fleet {
    const char *platform;
    fleet before, after;
    cohort_list cohorts;     /* Of the second side. */
    device_count moved;      /* They get another profile. */
    device_count rebucketed; /* They get another memory bucket. */
    device_count reached;    /* An overlay's rules change their values. */
} compared_fleet;

/* What --overlay and --state give to both sides, and --against-overlay to the second. */
typedef struct running_options {
    overlay_files overlays[2]; /* The second side's start with the first's. */
    name_list states;
    fact_list facts; /* Of the one device that is asked about, if there is one. */
} running_options;

typedef struct comparison {
    arena *memory;
    session *run;            /* May be NULL if both sides are trees, and nothing is running. */
    name_list only_profiles; /* None: all profiles, and all else that a platform has. */
    const char *against;     /* The second side's profile, where it has another name. */
    unsigned buckets;
    const cvc_bucket *against_bucket; /* The second side's, where it is another than the one of `buckets`. */
    const char *only;                 /* A pattern for cvars, groups and texture fields. May be NULL. */
    name_list all_names;              /* With `only`: all that it could have matched. */
    const char *labels[2];
    const running_options *running;       /* May be NULL. */
    compared_fleet *devices;              /* May be NULL. */
    size_t platform_count, profile_count; /* Of those on both sides. */
    bool has_engine_lines;                /* Behind some change. */
    VECTOR(change *) changes;
    map changes_by_key, listed_lines;
} comparison;

comparison *new_comparison(arena *memory);

/* `from_tree` may be NULL. */
diff_side *new_side(arena *memory, const cvc_blob *blob, const model *from_tree);

void compare_platform(comparison *result, diff_side *before, diff_side *after);
void note_lone_platform(comparison *result, const char *name, bool is_added);
void sort_changes(comparison *result);

/* ---- About a change ---- */

/* "41 profiles under Android_Low (Android), bucket Smallest". Empty where there is nothing to narrow down. */
const char *scope_text(const comparison *result, const change *changed);
name_list scope_profiles(arena *memory, const change_scope *scope);

static inline bool is_about_device(const change *changed)
{
    return changed->kind == CHANGE_DEVICE || changed->kind == CHANGE_BUCKET;
}

/* Whether a line of the project is behind either side of it. */
bool touches_project(const change *changed);

#endif
