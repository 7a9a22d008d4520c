/* The states of the loaded blob. */
#ifndef CVC_STATES_H
#define CVC_STATES_H

#include "registry/loaded_blob.h"
#include "registry/transaction.h"

/* For a blob that has just been taken, once its groups are declared. The states that are active in `previous`, which
 * may be NULL, stay so. */
bool cvc_prepare_states(cvc_transaction *transaction, const cvc_loaded_blob *previous);

#endif
