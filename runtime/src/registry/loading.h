/* Replacing the blob that a registry uses. */
#ifndef CVC_LOADING_H
#define CVC_LOADING_H

#include "registry/transaction.h"

/* Drops the values of the blob that is loaded, and takes `game` with copies of the overlays merged in. It declares the
 * groups, and leaves the values to cvc_reboot. The arguments may belong to the blob that is replaced. */
bool cvc_take_blob(cvc_transaction *transaction, const cvc_blob *game, const cvc_overlay *overlays, size_t count);

/* Replaces the registry's facts about the device with a copy of these. Overlays that are merged later see them. */
bool cvc_keep_facts(cvc_transaction *transaction, const cvc_fact *facts, size_t count);

#endif
