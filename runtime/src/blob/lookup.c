/* Finding a profile, a level, a state, the patches of a profile and the details of a name. It is all that a registry
 * needs of the reader to load a blob, and so is kept apart from the rest. */
#include "blob/reader.h"

bool cvc_format_find_profile(const cvc_blob *blob, const char *name, size_t length, uint32_t *profile)
{
    for (uint32_t low = 0, high = cvb_count(blob, CVB_PROFILES); low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = cvc_text_compare(cvc_slice_at(name, length),
                                     cvc_slice_of(cvb_text(blob, CVB_PROFILES, middle, CVB_PROFILE_NAME)));
        if (order == 0) {
            *profile = middle;
            return true;
        }
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return false;
}

cvc_status cvc_blob_find_profile(const cvc_blob *blob, const char *name, uint32_t *profile)
{
    return cvc_format_find_profile(blob, name, strlen(name), profile) ? CVC_OK : CVC_ERR_NOT_FOUND;
}

bool cvc_format_level_span(const cvc_blob *blob, uint32_t group, int32_t level, int32_t level_count, uint32_t *ref)
{
    uint32_t numbered = cvb_field(blob, CVB_GROUPS, group, CVB_GROUP_LEVEL_REFS) - 1;
    bool is_top = level == level_count - 1;
    *ref = cvb_field(blob, CVB_GROUPS, group, CVB_GROUP_LEVELS) + (is_top ? numbered : (uint32_t)level);
    return is_top || (uint32_t)level < numbered;
}

uint64_t cvc_format_level_entries(const cvc_blob *blob)
{
    uint64_t total = 0;
    for (uint32_t group = 0; group < cvb_count(blob, CVB_GROUPS); group++) {
        uint32_t first = cvb_field(blob, CVB_GROUPS, group, CVB_GROUP_LEVELS);
        for (uint32_t i = 0; i < cvb_field(blob, CVB_GROUPS, group, CVB_GROUP_LEVEL_REFS); i++)
            total += cvb_field(blob, CVB_SPANS, cvb_field(blob, CVB_SPAN_REFS, first + i, 0), CVB_LENGTH);
    }
    return total;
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

/* A later patch wins. One for a profile that this bake of the game lacks is passed over. */
bool cvc_format_moved_profile(const cvc_blob *blob, uint32_t *profile)
{
    for (uint32_t patch = cvb_count(blob, CVB_PATCHES); patch-- > 0;)
        if (cvb_field(blob, CVB_PATCHES, patch, CVB_PATCH_BUCKETS) == 0 &&
            cvc_blob_find_profile(blob, cvb_text(blob, CVB_PATCHES, patch, CVB_PATCH_PROFILE), profile) == CVC_OK)
            return true;
    return false;
}

/* The first row of DETAILS that does not come before this subject and kind. */
static uint32_t first_detail(const cvc_blob *blob, cvc_slice subject, uint32_t kind)
{
    uint32_t low = 0;
    for (uint32_t high = cvb_count(blob, CVB_DETAILS); low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = cvc_text_compare(cvc_slice_of(cvb_text(blob, CVB_DETAILS, middle, CVB_DETAIL_SUBJECT)), subject);
        if (order < 0 || (order == 0 && cvb_field(blob, CVB_DETAILS, middle, CVB_DETAIL_KIND) < kind))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

cvb_details cvc_format_details(const cvc_blob *blob, const char *subject, cvb_detail kind)
{
    cvb_details rows = {0, 0};
    if (cvb_count(blob, CVB_DETAILS) == 0)
        return rows;
    rows.first = first_detail(blob, cvc_slice_of(subject), kind);
    /* Even if a crafted table is out of order, the second search cannot end before the first. */
    rows.count = first_detail(blob, cvc_slice_of(subject), (uint32_t)kind + 1) - rows.first;
    return rows;
}

const char *cvc_format_detail(const cvc_blob *blob, const char *subject, cvb_detail kind)
{
    cvb_details rows = cvc_format_details(blob, subject, kind);
    return rows.count > 0 ? cvb_text(blob, CVB_DETAILS, rows.first, CVB_DETAIL_TEXT) : NULL;
}
