/* Boots a chosen device's blob in the real runtime. */
#ifndef CVARC_QUERY_BLOB_BOOT_H
#define CVARC_QUERY_BLOB_BOOT_H

#include "query/answers.h"

typedef enum registration {
    REGISTER_AS_TEXT,  /* Values read back as they were baked. */
    REGISTER_AS_SCHEMA /* With the schema's types, ranges and flags where it has them. */
} registration;

/* False after reporting why. */
bool boot_registry(const device_view *view, cvc_registry *registry, registration how);

/* Whether a game with this blob keeps cheats from its console. */
bool hides_cheats(const cvc_blob *blob);

/* Whether the blob's config, or anything since, has set the resolution. */
bool uses_resolution(const cvc_registry *registry, const cvc_blob *blob);

/* Registers the cvar that the resolution sets, once it is in use. */
void register_resolution_target(cvc_registry *registry, const cvc_blob *blob);

/* Whether a limit gives the variable its value, and which. */
bool deciding_limit_of(const cvc_registry *registry, const cvc_var *var, cvc_limit_kind *kind, cvc_limit *limit);

/* The value as it was baked or given. False if the variable has only its default. */
bool winning_layer(const cvc_registry *registry, const cvc_var *var, cvc_layer *layer);

#endif
