/* The names of device facts, as users write them. */
#ifndef CVARC_MODEL_FACTS_H
#define CVARC_MODEL_FACTS_H

#include "base/str.h"

typedef VECTOR(cvc_fact) fact_list;

/* The facts that Unreal has or the runtime reads, then any more that the blob's rules read.
 * `blob` may be NULL. */
name_list known_facts(arena *memory, const cvc_blob *blob);

/* Without "SRC_", and "x" for "ConfigRuleVar[x]". */
const char *plain_fact_name(arena *memory, const char *written);

/* TotalPhysicalBytes, TotalPhysicalMB and TotalPhysicalGB, which give one size in three units. */
bool is_memory_fact(const char *name);

/* The one of those that is given, and not empty. May be NULL. */
const cvc_fact *memory_fact_in(const fact_list *facts);

/* A size must be a plain number: anything else would quietly choose the wrong bucket. Other facts take any text. */
bool fact_fits(const char *name, const char *text);

#endif
