/* Listing and walking states and patches. */
#include "blob/reader.h"

cvc_status cvc_blob_state(const cvc_blob *blob, uint32_t state, const char **name)
{
    if (state >= cvb_count(blob, CVB_STATES))
        return CVC_ERR_NOT_FOUND;
    *name = cvb_text(blob, CVB_STATES, state, 0);
    return CVC_OK;
}

cvc_status cvc_blob_patch(const cvc_blob *blob, uint32_t patch, cvc_patch_info *out)
{
    if (patch >= cvb_count(blob, CVB_PATCHES))
        return CVC_ERR_NOT_FOUND;
    const char *profile = cvb_text(blob, CVB_PATCHES, patch, CVB_PATCH_PROFILE);
    uint32_t state = cvb_field(blob, CVB_PATCHES, patch, CVB_PATCH_STATE);
    memset(out, 0, sizeof *out);
    out->profile = *profile ? profile : NULL;
    out->state = state > 0 ? cvb_text(blob, CVB_STATES, state - 1, 0) : NULL;
    out->buckets = cvb_field(blob, CVB_PATCHES, patch, CVB_PATCH_BUCKETS);
    return CVC_OK;
}

bool cvc_blob_patch_applies(const cvc_blob *blob, uint32_t patch, uint32_t profile, cvc_bucket bucket)
{
    if (patch >= cvb_count(blob, CVB_PATCHES) || profile >= cvb_count(blob, CVB_PROFILES) ||
        (unsigned)bucket >= CVC_BUCKET_COUNT)
        return false;
    cvc_lineage lineage;
    cvc_find_lineage(blob, profile, &lineage);
    return cvc_patch_reaches(blob, patch, &lineage, bucket);
}

cvc_status cvc_walk_patch(cvc_walk *walk, const cvc_blob *blob, uint32_t patch)
{
    memset(walk, 0, sizeof *walk);
    if (patch >= cvb_count(blob, CVB_PATCHES))
        return CVC_ERR_NOT_FOUND;
    walk->blob = blob;
    walk->first_ref = cvb_field(blob, CVB_PATCHES, patch, CVB_PATCH_VALUES);
    walk->refs_left = cvb_field(blob, CVB_PATCHES, patch, CVB_PATCH_VALUE_REFS);
    return CVC_OK;
}

cvc_status cvc_walk_limits(cvc_walk *walk, const cvc_blob *blob, uint32_t patch, cvc_limit_kind kind)
{
    memset(walk, 0, sizeof *walk);
    if (patch >= cvb_count(blob, CVB_PATCHES) || (unsigned)kind > CVC_LIMIT_MAX)
        return CVC_ERR_NOT_FOUND;
    walk->blob = blob;
    walk->first_entry = cvb_field(blob, CVB_PATCHES, patch, cvb_limit_column(kind));
    walk->entries_left = cvb_field(blob, CVB_PATCHES, patch, cvb_limit_column(kind) + 1);
    return CVC_OK;
}
