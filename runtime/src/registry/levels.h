/* Sets that may change a group's level, and with it the members. */
#ifndef CVC_LEVELS_H
#define CVC_LEVELS_H

#include "registry/transaction.h"

/* cvc_store, and then the level if that changed a group's. Returns whether the slot wins. */
bool cvc_assign(cvc_transaction *transaction, cvc_variable *variable, cvc_content content);

void cvc_apply_group(cvc_transaction *transaction, uint32_t group);

/* Counts blob entries as gone through, and fails the transaction when they are more than any baked blob needs. */
bool cvc_spend(cvc_transaction *transaction, uint32_t entries);

/* cvc_set_text, for a caller that has checked the arguments and cvc_may_write. */
cvc_status cvc_set_checked(cvc_registry *registry, cvc_variable *variable, cvc_slice text, cvc_set_by set_by,
                           uint32_t options);

#endif
