/* Warning of a variable whose registered type is not the one in the blob's schema, whichever of the two came first. */
#ifndef CVC_SCHEMA_INDEX_H
#define CVC_SCHEMA_INDEX_H

#include "registry/transaction.h"

/* For a blob that has just been taken: replaces the registry's index, and compares the variables registered so far. */
bool cvc_index_schema(cvc_transaction *transaction);

/* For a variable that is being registered. It needs an index. */
void cvc_compare_with_schema(cvc_transaction *transaction, cvc_variable *variable);

#endif
