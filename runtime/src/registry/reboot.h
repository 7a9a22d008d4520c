/* Replacing all of the blob's values. The result depends only on the selection, the active states and the host's
 * values. */
#ifndef CVC_REBOOT_H
#define CVC_REBOOT_H

#include "registry/transaction.h"

void cvc_drop_blob_values(cvc_transaction *transaction);

/* Drops them, applies the selected profile and the patches, and then the levels that these or the host have moved. */
void cvc_reboot(cvc_transaction *transaction, cvc_selection selection);

#endif
