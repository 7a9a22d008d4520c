/* Limits and states, as a blob's patches hold them. */
#ifndef CVARC_DIFF_LIMITS_H
#define CVARC_DIFF_LIMITS_H

#include "diff/diff.h"

typedef struct patch_entry {
    list_kind kind;
    cvc_entry entry;
} patch_entry;

typedef VECTOR(patch_entry) patch_entries;

/* The patches of a blob's profiles, by the profile's name. Empty if the blob has no limits. */
map index_limit_patches(arena *memory, const cvc_blob *blob);

/* The limits that hold on a profile with no state active: each Min, and then each Max. */
patch_entries limits_of_profile(arena *memory, const diff_side *side, const map *index, uint32_t profile_row,
                                cvc_bucket bucket);

void compare_limits(const platform_pair *pair);
void compare_states(const platform_pair *pair);

#endif
