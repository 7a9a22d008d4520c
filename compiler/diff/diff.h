/* What differs between two configurations. Trees are baked first, so trees and blobs share one comparison. */
#ifndef CVARC_DIFF_DIFF_H
#define CVARC_DIFF_DIFF_H

#include "model/model.h"
#include "query/buckets.h"

/* In the order in which they are listed. */
typedef enum change_kind {
    CHANGE_PLATFORM,
    CHANGE_DEVICE, /* It gets another profile. */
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
    map sources_by_origin, groups_by_name;
    uint32_t *parents;      /* By profile: its parent plus one. */
    cvc_registry *registry; /* NULL unless states or overlays are given; see running.h. */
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
    const char *group; /* With `level`, for CHANGE_LEVEL. */
    int32_t level;
    const char *before, *after;       /* NULL on a side that lacks it. */
    const char *before_by, *after_by; /* NULL where there is no tag. */
    unsigned buckets;                 /* 0 unless only some of those compared are touched. */
    VECTOR(place) lines;              /* Behind the new state, or behind the old if `lines_are_old`. */
    bool lines_are_old;
    place own_line; /* Where the project sets the same cvar, if no line of it is behind the change. */
    double share;   /* Of the list, for CHANGE_DEVICE. */
    VECTOR(change_scope) scopes;
    size_t order;
} change;

/* All zero if no list of devices is given. */
typedef struct device_moves {
    size_t count, moved_count;
    double moved_share;
    bool is_weighted;
} device_moves;

typedef struct comparison {
    arena *memory;
    name_list only_profiles; /* None: all profiles, and all else that a platform has. */
    const char *against;     /* The second side's profile, where it has another name. */
    unsigned buckets;
    const char *labels[2];
    const struct running_options *running; /* May be NULL. */
    size_t platform_count, profile_count;  /* Of those on both sides. */
    device_moves devices;
    bool has_engine_lines; /* Behind some change. */
    VECTOR(change *) changes;
    map changes_by_key, listed_lines;
} comparison;

comparison *new_comparison(arena *memory);

/* `from_tree` may be NULL. */
diff_side *new_side(arena *memory, const cvc_blob *blob, const model *from_tree);

void compare_platform(comparison *result, diff_side *before, diff_side *after);
void note_lone_platform(comparison *result, const char *name, bool is_added);
void sort_changes(comparison *result);

/* "41 profiles under Android_Low (Android), bucket Smallest". Empty where there is nothing to narrow down. */
const char *scope_text(const comparison *result, const change *changed);
name_list scope_profiles(arena *memory, const change_scope *scope);

/* ---- Between the files of the comparison ---- */

typedef struct profile_pair {
    uint32_t before, after;
} profile_pair;

typedef struct platform_pair {
    comparison *comparison;
    arena *scratch; /* Freed after this platform. */
    diff_side *before, *after;
    VECTOR(profile_pair) profiles;
} platform_pair;

/* The one change that equals `wanted`, with this platform as its last scope. */
change *note_change(const platform_pair *pair, change wanted);
void note_line(const platform_pair *pair, change *changed, place at);
place place_of_origin(const platform_pair *pair, diff_side *side, const char *origin, uint32_t line);

static inline bool is_engine_origin(const char *origin)
{
    return has_prefix(origin, "Engine/");
}

void compare_values(const platform_pair *pair);
void compare_settings(const platform_pair *pair);
void compare_rules(const platform_pair *pair);
void compare_texture_fields(const platform_pair *pair);

/* By name. False if the blob has no such group. */
bool find_blob_group(const diff_side *side, const char *name, uint32_t *index);

#endif
