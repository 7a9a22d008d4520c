/* What the reader's files share with each other and with the registry. */
#ifndef CVC_READER_H
#define CVC_READER_H

#include "rules/format.h"
#include "rules/text.h"

/* The names of a profile and of its ancestors. Patches name profiles, so that an overlay's outlive a new bake. */
typedef struct cvc_lineage {
    const char *names[CVB_MAX_ANCESTORS + 1];
    size_t count;
} cvc_lineage;

void cvc_find_lineage(const cvc_blob *blob, uint32_t profile, cvc_lineage *lineage);

/* Whatever its state, if it has one. */
bool cvc_patch_reaches(const cvc_blob *blob, uint32_t patch, const cvc_lineage *lineage, cvc_bucket bucket);

static inline cvc_type cvb_schema_type(const cvc_blob *blob, uint32_t row)
{
    uint32_t type = cvb_field(blob, CVB_SCHEMA, row, CVB_SCHEMA_TRAITS) >> CVB_TYPE_SHIFT;
    return type <= CVC_TYPE_STRING ? (cvc_type)type : CVC_TYPE_UNKNOWN;
}

#define CVC_SHA1_HEX_SIZE 41

/* The SHA-1 of `text` followed by `salt`, in lower-case hex. Device rules use it to hide a name, not for security. */
void cvc_sha1_hex(cvc_slice text, cvc_slice salt, char hex[CVC_SHA1_HEX_SIZE]);

#endif
