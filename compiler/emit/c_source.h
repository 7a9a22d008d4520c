/* Generated C and C++: a blob as an array, and typed handles for a schema. Users' text stays text, whatever it holds.
 */
#ifndef CVARC_EMIT_C_SOURCE_H
#define CVARC_EMIT_C_SOURCE_H

#include "base/str.h"
#include "project/project.h"
#include "project/schema.h"

/* Whether `name` is an identifier, and no keyword or common macro of either language. */
bool is_c_name(const char *name);

/* Each run of other characters becomes one underscore. What could be a keyword or a macro gets `guard` in front. */
const char *c_name(arena *memory, const char *text, const char *guard);

/* Defines `symbol` and `symbol`_size: static in a header, and otherwise with C linkage in either language. */
cvc_slice blob_as_c_array(arena *memory, cvc_slice bytes, const cvc_blob_info *info, const char *symbol,
                          bool is_header);

typedef VECTOR(const schema_entry *) entry_list;

/* There must be at least one entry, and each must have a type. Every name at file scope starts with `prefix`. */
cvc_slice schema_as_c_header(arena *memory, const entry_list *entries, const char *prefix);

/* The cvars with a type in the schemas that `options` lead to, whose source may be a schema itself. Empty after
 * reporting why. */
entry_list cvars_with_handles(session *run, const setup *options);

#endif
