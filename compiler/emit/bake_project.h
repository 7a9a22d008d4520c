/* Baking several platforms of a project, all or none. */
#ifndef CVARC_EMIT_BAKE_PROJECT_H
#define CVARC_EMIT_BAKE_PROJECT_H

#include "cvarc/blob.h"
#include "project/platform_choice.h"

typedef struct baked {
    cvc_slice bytes;    /* In the project's memory. */
    cvc_blob_info info; /* An overlay has only a platform, which is empty for any, a build and a profile count. */
    bool is_overlay;
} baked;

typedef VECTOR(baked) baked_list;

/* A blob for each platform, with only `profiles` and the default if any are named. Empty after reporting why. */
baked_list bake_platforms(project *opened, const platform_list *platforms, name_list profiles);

#endif
