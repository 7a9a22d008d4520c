/* A folder of ini files that is to lie over a game, read as a small model of its own and held against the game's. */
#ifndef CVARC_MODEL_OVERLAY_H
#define CVARC_MODEL_OVERLAY_H

#include "model/model.h"
#include "project/platforms.h"

typedef struct overlay {
    /* Its groups are the game's and the new ones; those that it has no section for have no place. Each of its rules
     * aims the entries of one of its profiles at devices, or else moves them to one of the game's. */
    const model *model;
    const setting_list *console_variables;
    VECTOR(const profile *) named_profiles; /* Those that are not only the target of a rule. Ancestors come first. */
} overlay;

typedef VECTOR(overlay) overlay_list;

/* The folder as each platform reads it. Empty after reporting why. */
overlay_list read_overlays(project *opened, const platform_list *platforms, const char *folder);

#endif
