/* Storing one value in a transaction. No level is applied here: see cvc_assign for that. */
#ifndef CVC_STORE_H
#define CVC_STORE_H

#include "registry/transaction.h"

/* The variable that a line of config names, or NULL if the line has to be skipped or there is no memory. */
cvc_variable *cvc_config_target(cvc_transaction *transaction, cvc_slice name);

/* The variable for one of the loaded blob's names. NULL without memory. */
cvc_variable *cvc_intern_blob_name(cvc_transaction *transaction, uint32_t name);

cvc_content cvc_text_content(cvc_transaction *transaction, const cvc_variable *variable, cvc_slice text,
                             cvc_slot_key key, unsigned bits);

/* cvc_put as a set. Returns whether the slot wins. */
bool cvc_store(cvc_transaction *transaction, cvc_variable *variable, cvc_content content);

/* For a placeholder that is about to become a number. Logs the player's choice if that is none. */
void cvc_note_unreadable_choice(cvc_transaction *transaction, cvc_variable *variable);

#endif
