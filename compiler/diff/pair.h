/* One platform on both sides, while it is compared. Private to diff/. */
#ifndef CVARC_DIFF_PAIR_H
#define CVARC_DIFF_PAIR_H

#include "diff/diff.h"
#include "query/devices/rule_trial.h"

enum { BEFORE, AFTER, SIDES };

typedef struct profile_pair {
    uint32_t rows[SIDES];
    uint32_t boots[CVC_BUCKET_COUNT]; /* Buckets of any profiles that have one number agree on every suspect. */
    unsigned suspect_buckets;         /* Those whose boots may differ. */
    unsigned changed_buckets;         /* Those whose boots do. */
} profile_pair;

/* A cvar that either blob names. */
typedef struct compared_cvar {
    const char *name;
    const char *defaults[SIDES]; /* The schema's. May be NULL. */
    bool is_text;
    bool is_suspect; /* It may differ on some profile. */
} compared_cvar;

typedef struct platform_pair {
    comparison *comparison;
    arena *scratch; /* Freed after this platform. */
    diff_side *sides[SIDES];
    VECTOR(profile_pair) profiles;
    VECTOR(compared_cvar *) cvars;
    map cvars_by_name;
    uint32_t boot_count;

    /* NULL unless this pair is about devices that an overlay aims at. Then it is the pair for all other devices. */
    const struct platform_pair *general;
} platform_pair;

static inline const char *profile_name_at(const diff_side *side, uint32_t row)
{
    return cvb_text(side->blob, CVB_PROFILES, row, CVB_PROFILE_NAME);
}

/* The side's bucket that is compared under this name. */
static inline cvc_bucket bucket_on(const platform_pair *pair, int side, cvc_bucket bucket)
{
    return side == AFTER && pair->comparison->against_bucket ? *pair->comparison->against_bucket : bucket;
}

static inline bool has_textures(const cvc_blob *blob)
{
    return cvb_count(blob, CVB_TEXTURE_LISTS) > 0;
}

/* ---- changes.c ---- */

/* Whether it was baked by a release that left texture groups out. */
bool hides_textures(const diff_side *side);

/* The one change that equals `wanted`, with this platform as its last scope. */
change *note_change(const platform_pair *pair, change wanted);
void note_in_scope(const platform_pair *pair, change *changed, uint32_t profile_row);
void note_line(const platform_pair *pair, change *changed, place at);

/* The line behind the first side, where note_line got the second side's. */
void note_old_line(change *changed, place at);

/* Of something that only one side has. `detail` may be empty. */
void note_lone(const platform_pair *pair, int side, change wanted, const char *detail, place at);

/* Whether that change is noted for this profile of the second side. */
bool has_change(const platform_pair *pair, const change *wanted, uint32_t profile_row);

/* The line that a blob gives as an origin, in the tree's own file if the side came from one. */
place place_of_origin(const platform_pair *pair, int side, const char *origin, uint32_t line);

/* ---- suspects.c ---- */

/* Lists the pair's cvars, marks the cvars and buckets that are worth asking about, and numbers the boots. */
void find_suspects(platform_pair *pair);

/* Either text may be NULL. */
bool same_cvar_value(const compared_cvar *target, const char *one, const char *other);

/* ---- One kind of comparison each ---- */

/* Values, limits and texture groups, as each profile and bucket has them after boot. */
void compare_boots(const platform_pair *pair);

void compare_defaults(const platform_pair *pair);

/* Groups, levels, states and settings. */
void compare_tables(const platform_pair *pair);

void compare_rules(const platform_pair *pair);

/* Where what players saved under the first side would mean something else under the second. */
void warn_of_saved_settings(diagnostics *diags, const diff_side *before, const diff_side *after);

/* The devices of the list that get another profile. */
void compare_devices(const platform_pair *pair);

/* Those of a cohort whose boots have changed. */
void note_reached_devices(const platform_pair *pair, const cohort *aimed_at);

#endif
