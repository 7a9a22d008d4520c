/* Putting the values and limits of the blob's patches on variables, and taking them off. No level is applied here. */
#ifndef CVC_PATCHES_H
#define CVC_PATCHES_H

#include "registry/loaded_blob.h"
#include "registry/transaction.h"

/* Stores a span's entries under `key`. `patch` is the row that they are from plus one, or NO_PATCH. */
void cvc_put_span(cvc_transaction *transaction, cvc_span span, cvc_slot_key key, uint32_t patch);

/* Those without a state that reach the selected profile. */
void cvc_apply_profile_patches(cvc_transaction *transaction, cvc_selection selection);

/* Those of the active states. */
void cvc_apply_state_patches(cvc_transaction *transaction);
void cvc_drop_state_patches(cvc_transaction *transaction);

void cvc_drop_limits(cvc_transaction *transaction, cvc_variable *variable, cvc_limit_holder holder);

/* Steps through the entries of a patch: its values, then its limits. */
typedef struct cvc_patch_cursor {
    const cvc_blob *blob;
    uint32_t patch, next_span;
} cvc_patch_cursor;

bool cvc_next_patch_span(cvc_patch_cursor *cursor, cvc_span *span);

#endif
