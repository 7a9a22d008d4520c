/* The names of device facts, as users write them. */
#ifndef CVARC_FACTS_H
#define CVARC_FACTS_H

#include "base/str.h"

/* The facts that Unreal has or the runtime reads, then any more that the blob's rules read. */
name_list known_facts(arena *memory, const cvc_blob *blob);

/* Without "SRC_", and "x" for "ConfigRuleVar[x]". */
const char *plain_fact_name(arena *memory, const char *written);

#endif
