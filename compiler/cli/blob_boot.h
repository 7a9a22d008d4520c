/* Boots a blob in the real runtime, as the shared options describe. */
#ifndef CVARC_BLOB_BOOT_H
#define CVARC_BLOB_BOOT_H

#include "cli/inputs.h"
#include "cvarc/cvar.h"

typedef enum registration {
    REGISTER_AS_TEXT,  /* Values read back as they were baked. */
    REGISTER_AS_SCHEMA /* With the schema's types, ranges and flags where it has them. */
} registration;

/* False after reporting why. */
bool boot_registry(invocation *call, cvc_registry *registry, const cvc_blob *blob, registration how);

/* The same into a new registry, as text. The caller destroys it. NULL after reporting why. */
cvc_registry *boot_blob(invocation *call, const cvc_blob *blob);

/* Whether the blob's config, or anything since, has set the resolution. */
bool uses_resolution(const cvc_registry *registry, const cvc_blob *blob);

/* Registers the cvar that the resolution sets, once it is in use. */
void register_resolution_target(cvc_registry *registry, const cvc_blob *blob);

boot_label label_of_registry(const cvc_registry *registry);

/* The value as it was baked or given. False if the variable has only its default. */
bool winning_layer(const cvc_registry *registry, const cvc_var *var, cvc_layer *layer);

/* Where a layer came from, with the blob's origin as its path. */
place place_of_layer(arena *memory, const cvc_layer *layer);

#endif
