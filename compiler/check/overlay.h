/* The checks that make sense for an overlay, which has no boot of its own. */
#ifndef CVARC_CHECK_OVERLAY_H
#define CVARC_CHECK_OVERLAY_H

#include "model/overlay.h"

/* Reports names and values that the game's schema and groups contradict, and lines of the wrong form. */
void check_overlay(const overlay *checked);

#endif
