/* Variables by name, in any letter case.
 * A name stays in the table until the registry goes. Without a type and slots it is vacant, and no call shows it. */
#ifndef CVC_NAME_TABLE_H
#define CVC_NAME_TABLE_H

#include "registry/registry.h"

cvc_variable *cvc_lookup(const cvc_registry *registry, cvc_slice name); /* Whatever has the name, even if vacant. */
cvc_variable *cvc_intern(cvc_registry *registry, cvc_slice name);       /* NULL without memory. */

/* Makes room for `count` names in all. The first call makes the table. */
bool cvc_reserve_names(cvc_registry *registry, size_t count);

/* The memory that the variable of a new name takes in a block. */
size_t cvc_size_in_block(cvc_slice name);

bool cvc_block_has_room(const cvc_registry *registry, cvc_slice name);

/* Allocates that much for several new names at once. */
bool cvc_add_block(cvc_registry *registry, size_t size);

/* Everything that `keep` accepts, sorted by name, in an array that the caller releases. NULL without memory. */
typedef bool (*cvc_filter)(const cvc_variable *variable, const void *context);
cvc_variable **cvc_collect(const cvc_registry *registry, cvc_filter keep, const void *context, size_t *count);

#endif
