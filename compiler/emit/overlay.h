/* From the model of an overlay's folder to the bytes of its blob. */
#ifndef CVARC_EMIT_OVERLAY_H
#define CVARC_EMIT_OVERLAY_H

#include "emit/bake_project.h"
#include "model/overlay.h"

/* One for each overlay; or with `as_one`, a single one that serves all their platforms. Empty after reporting why. */
baked_list bake_overlays(const overlay_list *overlays, cvc_set_by set_by, bool as_one);

#endif
