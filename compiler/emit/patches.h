/* Writes patches: the values and limits that lie over a profile's stack while their terms hold. They carry a game's
 * limits and states, and all of an overlay's entries. */
#ifndef CVARC_EMIT_PATCHES_H
#define CVARC_EMIT_PATCHES_H

#include "emit/spans.h"

/* When a patch applies. All zero is always. */
typedef struct patch_terms {
    const char *profile;  /* And its descendants. */
    uint32_t state;       /* Its row plus one. */
    const rule *aimed_by; /* Its conditions have to hold. */
} patch_terms;

typedef struct patch_writer {
    span_writer *spans;
    bool is_overlay;   /* A game's stacks hold its profiles' values, so its profiles' patches have only limits. */
    cvc_set_by set_by; /* Of an overlay's entries. */
} patch_writer;

/* A patch for each bucket that the profile's own lists and fragments name, after one for all buckets. */
void write_profile_patches(const patch_writer *out, const profile *from, patch_terms terms);

/* An overlay's section whose keys are cvars. */
void write_section_patch(const patch_writer *out, const setting_list *list);

void write_states(const patch_writer *out, const model *built);

/* All that a game's blob needs for defaults, limits and states; nothing if it has none. `profile_rows` is by profile,
 * and 0 for one that the blob leaves out. */
void write_game_patches(span_writer *spans, const model *built, const uint32_t *profile_rows);

#endif
