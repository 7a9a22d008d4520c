/* Which of a blob's patches a profile gets. Patches name profiles, so that an overlay's outlive a new bake. */
#ifndef CVC_LINEAGE_H
#define CVC_LINEAGE_H

#include "rules/format.h"

/* The names of a profile and of its ancestors. */
typedef struct cvc_lineage {
    const char *names[CVB_MAX_ANCESTORS + 1];
    size_t count;
} cvc_lineage;

void cvc_find_lineage(const cvc_blob *blob, uint32_t profile, cvc_lineage *lineage);

/* Whatever its state, if it has one. */
bool cvc_patch_reaches(const cvc_blob *blob, uint32_t patch, const cvc_lineage *lineage, cvc_bucket bucket);

#endif
