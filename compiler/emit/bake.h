/* From a model to the bytes of its blob: a game's, or an overlay's. */
#ifndef CVARC_BAKE_H
#define CVARC_BAKE_H

#include "model/overlay.h"
#include "project/platforms.h"

typedef struct bake_options {
    name_list profiles; /* Keep only these and the default. None: all of the platform's. */
    bool with_origins, with_help;
} bake_options;

/* What a build of this kind carries: shipping leaves out origins and help. */
bake_options options_for_build(build_kind build);

/* The bytes live in the model's memory. False after reporting why. */
bool bake_blob(const model *built, const bake_options *options, cvc_slice *bytes);

/* Validates what was baked, as a game will. False after reporting why. */
bool open_baked(const model *built, cvc_slice bytes, cvc_blob *blob);

/* Bakes with origins and opens the result, for commands that ask the runtime. NULL after reporting why. */
const cvc_blob *bake_in_memory(const model *built);

typedef struct baked {
    cvc_slice bytes;    /* In the project's memory. */
    cvc_blob_info info; /* An overlay has only a platform, which is empty for any, a build and a profile count. */
    bool is_overlay;
} baked;

typedef VECTOR(baked) baked_list;

/* A blob for each platform, with only `profiles` and the default if any are named. Empty after reporting why. */
baked_list bake_platforms(project *opened, const platform_list *platforms, name_list profiles);

/* One for each overlay; or with `as_one`, a single one that serves all their platforms. Empty after reporting why. */
baked_list bake_overlays(const overlay_list *overlays, cvc_set_by set_by, bool as_one);

#endif
