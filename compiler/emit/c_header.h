/* A schema as a C header: a typed handle for each cvar, and the table that registers them. */
#ifndef CVARC_C_HEADER_H
#define CVARC_C_HEADER_H

#include "project/schema.h"

typedef VECTOR(const schema_entry *) entry_list;

/* There must be at least one entry, and each must have a type. Every name at file scope starts with `prefix`. */
cvc_slice schema_as_c_header(arena *memory, const entry_list *entries, const char *prefix);

#endif
