/* From a model to the bytes of its blob. */
#ifndef CVARC_BAKE_H
#define CVARC_BAKE_H

#include "model/model.h"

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

#endif
