/* Listing and walking a blob's states and patches. */
#include "blob/lineage.h"
#include "rules/text.h"

/* Empty for a root, and for a name that the blob knows nothing of. */
static const char *parent_of(const cvc_blob *blob, cvc_slice name)
{
    uint32_t profile;
    if (cvc_format_find_profile(blob, name.start, name.length, &profile))
        return cvb_text(blob, CVB_PROFILES, profile, CVB_PROFILE_PARENT);
    for (uint32_t row = 0; row < cvb_count(blob, CVB_ANCESTORS); row++)
        if (cvc_text_equals(name, cvb_text(blob, CVB_ANCESTORS, row, CVB_ANCESTOR_NAME)))
            return cvb_text(blob, CVB_ANCESTORS, row, CVB_ANCESTOR_PARENT);
    return "";
}

void cvc_find_lineage(const cvc_blob *blob, uint32_t profile, cvc_lineage *lineage)
{
    const char *name = cvb_text(blob, CVB_PROFILES, profile, CVB_PROFILE_NAME);
    for (lineage->count = 0; *name && lineage->count <= CVB_MAX_ANCESTORS; name = parent_of(blob, cvc_slice_of(name)))
        lineage->names[lineage->count++] = name;
}

bool cvc_patch_reaches(const cvc_blob *blob, uint32_t patch, const cvc_lineage *lineage, cvc_bucket bucket)
{
    cvc_slice wanted = cvc_slice_of(cvb_text(blob, CVB_PATCHES, patch, CVB_PATCH_PROFILE));
    bool has_bucket = (cvb_field(blob, CVB_PATCHES, patch, CVB_PATCH_BUCKETS) >> (unsigned)bucket & 1) != 0;
    bool has_profile = wanted.length == 0;
    for (size_t i = 0; i < lineage->count && !has_profile; i++)
        has_profile = cvc_text_equals(wanted, lineage->names[i]);
    return has_bucket && has_profile;
}

cvc_status cvc_blob_state(const cvc_blob *blob, uint32_t state, const char **name)
{
    if (state >= cvb_count(blob, CVB_STATES))
        return CVC_ERR_NOT_FOUND;
    *name = cvb_text(blob, CVB_STATES, state, 0);
    return CVC_OK;
}

cvc_status cvc_blob_find_state(const cvc_blob *blob, const char *name, uint32_t *state)
{
    cvc_slice wanted = cvc_slice_of(name);
    for (uint32_t row = 0; row < cvb_count(blob, CVB_STATES); row++) {
        if (cvc_text_equals(wanted, cvb_text(blob, CVB_STATES, row, 0))) {
            *state = row;
            return CVC_OK;
        }
    }
    return CVC_ERR_NOT_FOUND;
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
