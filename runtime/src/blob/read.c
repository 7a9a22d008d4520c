/* Listing and walking what an open blob holds. */
#include "blob/reader.h"
#include "rules/pattern.h"
#include "rules/value.h"

void cvc_blob_describe(const cvc_blob *blob, cvc_blob_info *out)
{
    memset(out, 0, sizeof *out);
    out->platform = cvb_text(blob, CVB_META, 0, CVB_META_PLATFORM);
    out->build = cvb_text(blob, CVB_META, 0, CVB_META_BUILD);
    out->dialect = cvb_text(blob, CVB_META, 0, CVB_META_DIALECT);
    out->format_version = cvb_read32(blob->bytes + CVB_AT_VERSION);
    out->default_profile = cvb_meta(blob, CVB_META_DEFAULT_PROFILE);
    out->profile_count = cvb_count(blob, CVB_PROFILES);
    out->group_count = cvb_count(blob, CVB_GROUPS);
    out->rule_count = cvb_count(blob, CVB_RULES);
    out->fact_count = cvb_count(blob, CVB_FACTS);
    out->name_count = cvb_count(blob, CVB_NAMES);
    out->schema_count = cvb_count(blob, CVB_SCHEMA);
    out->has_origins = cvb_count(blob, CVB_ORIGINS) > 0;
}

static size_t seen_bits_size(const cvc_blob *blob)
{
    return cvb_count(blob, CVB_NAMES) / 8 + 1;
}

size_t cvc_blob_scratch_size(const cvc_blob *blob)
{
    size_t matching = cvc_pattern_scratch_size(blob);
    return matching > seen_bits_size(blob) ? matching : seen_bits_size(blob);
}

cvc_status cvc_blob_profile(const cvc_blob *blob, uint32_t profile, cvc_profile_info *out)
{
    if (profile >= cvb_count(blob, CVB_PROFILES))
        return CVC_ERR_NOT_FOUND;
    memset(out, 0, sizeof *out);
    out->name = cvb_text(blob, CVB_PROFILES, profile, CVB_PROFILE_NAME);
    out->parent = cvb_text(blob, CVB_PROFILES, profile, CVB_PROFILE_PARENT);
    out->device_type = cvb_text(blob, CVB_PROFILES, profile, CVB_PROFILE_TYPE);
    return CVC_OK;
}

cvc_status cvc_blob_group(const cvc_blob *blob, uint32_t group, cvc_group_info *out)
{
    if (group >= cvb_count(blob, CVB_GROUPS))
        return CVC_ERR_NOT_FOUND;
    memset(out, 0, sizeof *out);
    out->cvar = cvb_name(blob, cvb_field(blob, CVB_GROUPS, group, CVB_GROUP_NAME));
    out->name = out->cvar + strlen("sg.");
    out->level_count = (int32_t)cvb_field(blob, CVB_GROUPS, group, CVB_GROUP_LEVEL_COUNT);
    out->default_level = (int32_t)cvb_field(blob, CVB_GROUPS, group, CVB_GROUP_DEFAULT);
    return CVC_OK;
}

cvc_status cvc_blob_name(const cvc_blob *blob, uint32_t index, const char **name)
{
    if (index >= cvb_count(blob, CVB_NAMES))
        return CVC_ERR_NOT_FOUND;
    *name = cvb_name(blob, index);
    return CVC_OK;
}

static const char *optional_value(const cvc_blob *blob, uint32_t row, size_t column)
{
    uint32_t value = cvb_field(blob, CVB_SCHEMA, row, column);
    return value ? cvb_text(blob, CVB_VALUES, value - 1, CVB_VALUE_TEXT) : NULL;
}

cvc_status cvc_blob_schema(const cvc_blob *blob, uint32_t index, cvc_schema_entry *out)
{
    if (index >= cvb_count(blob, CVB_SCHEMA))
        return CVC_ERR_NOT_FOUND;
    uint32_t traits = cvb_field(blob, CVB_SCHEMA, index, CVB_SCHEMA_TRAITS);
    memset(out, 0, sizeof *out);
    out->name = cvb_text(blob, CVB_SCHEMA, index, CVB_SCHEMA_NAME);
    out->help = cvb_text(blob, CVB_SCHEMA, index, CVB_SCHEMA_HELP);
    out->default_text = optional_value(blob, index, CVB_SCHEMA_DEFAULT);
    out->min = optional_value(blob, index, CVB_SCHEMA_MIN);
    out->max = optional_value(blob, index, CVB_SCHEMA_MAX);
    out->type = cvb_schema_type(blob, index);
    out->flags = traits & (CVB_FLAGS_KNOWN - 1);
    out->flags_known = (traits & CVB_FLAGS_KNOWN) != 0;
    out->unlimited = cvc_format_detail(blob, out->name, CVB_UNLIMITED);
    return CVC_OK;
}

cvc_status cvc_blob_choice(const cvc_blob *blob, const char *cvar, uint32_t index, const char **text)
{
    cvb_details rows = cvc_format_details(blob, cvar, CVB_LEVEL_NAME);
    if (rows.count == 0)
        rows = cvc_format_details(blob, cvar, CVB_ALLOWED_VALUE);
    if (index >= rows.count)
        return CVC_ERR_NOT_FOUND;
    *text = cvb_text(blob, CVB_DETAILS, rows.first + index, CVB_DETAIL_TEXT);
    return CVC_OK;
}

void cvc_format_origin(const cvc_blob *blob, cvb_table origins, uint32_t row, const char **file, uint32_t *line)
{
    *line = cvb_count(blob, origins) > 0 ? cvb_field(blob, origins, row, CVB_ORIGIN_LINE) : 0;
    *file = *line > 0 ? cvb_text(blob, origins, row, CVB_ORIGIN_FILE) : NULL;
}

void cvc_format_entry(const cvc_blob *blob, uint32_t entry, cvc_entry *out)
{
    uint32_t value = cvb_field(blob, CVB_ENTRIES, entry, CVB_ENTRY_VALUE);
    memset(out, 0, sizeof *out);
    out->name = cvb_name(blob, cvb_field(blob, CVB_ENTRIES, entry, CVB_ENTRY_NAME));
    out->text = cvb_text(blob, CVB_VALUES, value, CVB_VALUE_TEXT);
    out->as_int = (int32_t)cvb_field(blob, CVB_VALUES, value, CVB_VALUE_INT);
    out->as_float = cvb_float(blob, CVB_VALUES, value, CVB_VALUE_FLOAT);
    out->as_bool = out->as_int != 0;
    cvc_format_origin(blob, CVB_ORIGINS, entry, &out->file, &out->line);
    out->overlay = cvb_entry_overlay(blob, entry);
}

cvc_status cvc_walk_all(cvc_walk *walk, const cvc_blob *blob, uint32_t profile, cvc_bucket bucket)
{
    memset(walk, 0, sizeof *walk);
    if (profile >= cvb_count(blob, CVB_PROFILES) || (unsigned)bucket >= CVC_BUCKET_COUNT)
        return CVC_ERR_NOT_FOUND;
    uint32_t stack = cvb_field(blob, CVB_PROFILES, profile, CVB_PROFILE_STACKS + (size_t)bucket);
    walk->blob = blob;
    walk->first_ref = cvb_field(blob, CVB_STACKS, stack, CVB_FIRST);
    walk->refs_left = cvb_field(blob, CVB_STACKS, stack, CVB_LENGTH);
    return CVC_OK;
}

cvc_status cvc_walk_winners(cvc_walk *walk, const cvc_blob *blob, uint32_t profile, cvc_bucket bucket, void *scratch,
                            size_t scratch_size)
{
    if (scratch_size < seen_bits_size(blob)) {
        memset(walk, 0, sizeof *walk);
        return CVC_ERR_TOO_SMALL;
    }
    cvc_status status = cvc_walk_all(walk, blob, profile, bucket);
    walk->seen = (unsigned char *)memset(scratch, 0, seen_bits_size(blob));
    return status;
}

cvc_status cvc_walk_level(cvc_walk *walk, const cvc_blob *blob, uint32_t group, int32_t level)
{
    cvc_group_info info;
    memset(walk, 0, sizeof *walk);
    if (cvc_blob_group(blob, group, &info) != CVC_OK || level < 0 || level >= info.level_count)
        return CVC_ERR_NOT_FOUND;
    walk->blob = blob;
    walk->refs_left = cvc_format_level_span(blob, group, level, info.level_count, &walk->first_ref);
    return CVC_OK;
}

/* A walk of winners runs backwards, so that the first entry it meets for a name is the one that wins. */
static uint32_t take_next(const cvc_walk *walk, uint32_t *first, uint32_t *left)
{
    --*left;
    return walk->seen ? *first + *left : (*first)++;
}

static bool is_first_sight(unsigned char *seen, uint32_t name)
{
    unsigned bit = 1U << name % 8;
    bool first = !(seen[name / 8] & bit);
    seen[name / 8] = (unsigned char)(seen[name / 8] | bit);
    return first;
}

bool cvc_walk_next(cvc_walk *walk, cvc_entry *out)
{
    const cvc_blob *blob = walk->blob;
    while (walk->entries_left > 0 || walk->refs_left > 0) {
        if (walk->entries_left == 0) {
            uint32_t span = cvb_field(blob, CVB_SPAN_REFS, take_next(walk, &walk->first_ref, &walk->refs_left), 0);
            walk->first_entry = cvb_field(blob, CVB_SPANS, span, CVB_FIRST);
            walk->entries_left = cvb_field(blob, CVB_SPANS, span, CVB_LENGTH);
            walk->set_by = cvb_field(blob, CVB_SPANS, span, CVB_SPAN_SET_BY);
            continue;
        }
        uint32_t entry = take_next(walk, &walk->first_entry, &walk->entries_left);
        if (!walk->seen || is_first_sight(walk->seen, cvb_field(blob, CVB_ENTRIES, entry, CVB_ENTRY_NAME))) {
            cvc_format_entry(blob, entry, out);
            out->set_by = (cvc_set_by)walk->set_by;
            return true;
        }
    }
    return false;
}
