/* Builds small blobs from a plan, so that the runtime's tests need no compiler. */
#ifndef TEST_BUILDER_H
#define TEST_BUILDER_H

#include "rules/format.h"

enum { PLAN_MAX = 6 };

/* Lists of entries read "r.A=1 r.B=2". Every array ends at its first NULL. */
typedef struct group_plan {
    const char *name;
    const char *levels[PLAN_MAX];
    uint32_t default_level;
    const char *count_name;
} group_plan;

typedef struct span_plan {
    cvc_set_by set_by;
    const char *entries;
} span_plan;

typedef struct profile_plan {
    const char *name;
    span_plan spans[PLAN_MAX];
    span_plan tiniest; /* Follows the others in that bucket. */
} profile_plan;

typedef struct schema_plan {
    const char *name;
    cvc_type type;
} schema_plan;

typedef struct detail_plan {
    const char *subject;
    cvb_detail kind;
    const char *texts; /* A word for each row. */
} detail_plan;

/* It has to have a span or a limit, or skip every bucket and so be a move. */
typedef struct patch_plan {
    const char *profile, *state;
    uint32_t skipped_buckets;
    const char *fact; /* "GpuFamily=Zeta", which has to equal the device's. */
    span_plan spans[2];
    const char *min, *max;
} patch_plan;

/* In every blob, sg.ResolutionQuality sets r.ScreenPercentage, up to 100; the percentages are 50, 75 and 100; and
 * scores of 10 and 40 earn a level each. The origin of entry N is line N + 1 of Test.ini. */
typedef struct blob_plan {
    uint32_t behaviour;
    group_plan groups[PLAN_MAX];
    profile_plan profiles[PLAN_MAX]; /* Sorted by name. The first is the default. */
    schema_plan schema[PLAN_MAX];
    detail_plan details[PLAN_MAX]; /* Sorted by subject and kind. */
    float resolution_min, resolution_default;
    const char *parents; /* "Child=Parent Parent=Root". A child that is no profile is an ancestor that was left out. */
    patch_plan patches[2 * PLAN_MAX]; /* States are declared where they are first named. */
    const char *overlay_platform;     /* Makes it an overlay. The platform of every other blob is Test. */
    bool has_origins;
    bool narrow; /* Tables that fit have 16-bit fields. */
    bool has_unknown_section;
    uint32_t unknown_section_flags;
} blob_plan;

typedef struct built_blob {
    unsigned char *bytes;
    size_t size;
    cvc_status status; /* Of opening it. */
    cvc_blob blob;
} built_blob;

built_blob build_blob(const blob_plan *plan);
void free_blob(built_blob *built);

void write_field(unsigned char *at, uint64_t value, size_t size);

/* Makes the checksum right again. */
void reseal(unsigned char *bytes, size_t size);

#endif
