/* The files that a running game merges after boot: its game features', then a hotfix's; or an overlay's. */
#ifndef CVARC_PROJECT_LIVE_LAYERS_H
#define CVARC_PROJECT_LIVE_LAYERS_H

#include "project/platforms.h"

typedef struct live_layer {
    layer_file file;
    const char *feature; /* NULL for a hotfix's file. */
} live_layer;

typedef VECTOR(live_layer) live_layer_list;

/* The files of --feature and --hotfix for a platform, in the order in which they are applied. */
live_layer_list list_live_layers(project *opened, platform *target);

/* A type's config with these layers on top. Boot's own config, unchanged, if none is of that type. */
config *config_after_boot(project *opened, platform *target, const char *type, const live_layer *layers, size_t count);

/* Whether a layer has an effect of its own on cvars, and is not only merged. */
bool is_dynamic_layer(project *opened, platform *target, const live_layer *layer);

/* False after reporting that it is no folder. */
bool is_overlay_folder(project *opened, const char *folder);

/* Every ini file below the folder as one config, whatever its name, since a section says what it is. A platform's
 * own files come last, and other platforms' are left out. */
config *load_overlay_files(project *opened, const platform *target, const char *folder);

#endif
