/* Reads the texture groups of a blob.
 *
 * A list holds the entries that one profile wrote, and names the list that it inherits the other groups from. List 0
 * ends every chain: it has an entry for each group, in order, with the group's name and every field's default. */
#include "rules/format.h"
#include "rules/text.h"
#include "rules/texture_fields.h"

static uint32_t texture_group_count(const cvc_blob *blob)
{
    return cvb_count(blob, CVB_TEXTURE_LISTS) > 0 ? cvb_field(blob, CVB_TEXTURE_LISTS, 0, CVB_LENGTH) : 0;
}

/* The defaults list the dialect's fields, in order. A later release may have more than this one knows. */
static uint32_t texture_field_count(const cvc_blob *blob, uint32_t group)
{
    uint32_t count = cvb_field(blob, CVB_TEXTURE_ENTRIES, group, CVB_LENGTH);
    return count < CVB_TEXTURE_FIELD_COUNT ? count : (uint32_t)CVB_TEXTURE_FIELD_COUNT;
}

uint32_t cvc_format_texture_list(const cvc_blob *blob, uint32_t profile)
{
    return cvb_count(blob, CVB_TEXTURE_LISTS) - cvb_count(blob, CVB_PROFILES) + profile;
}

static uint32_t serving_texture_entry(const cvc_blob *blob, uint32_t profile, uint32_t group)
{
    uint32_t list = cvc_format_texture_list(blob, profile);
    for (; list > 0; list = cvb_field(blob, CVB_TEXTURE_LISTS, list, CVB_TEXTURE_LIST_PARENT)) {
        uint32_t low = cvb_field(blob, CVB_TEXTURE_LISTS, list, CVB_FIRST);
        uint32_t high = low + cvb_field(blob, CVB_TEXTURE_LISTS, list, CVB_LENGTH);
        while (low < high) {
            uint32_t middle = low + (high - low) / 2;
            uint32_t served = cvb_field(blob, CVB_TEXTURE_ENTRIES, middle, CVB_TEXTURE_ENTRY_GROUP);
            if (served == group)
                return middle;
            if (served < group)
                low = middle + 1;
            else
                high = middle;
        }
    }
    return group;
}

/* For each field that the group has: the row of VALUES, and the number as the device uses it. */
typedef struct texture_reading {
    uint32_t value_rows[CVB_TEXTURE_FIELD_COUNT];
    int32_t numbers[CVB_TEXTURE_FIELD_COUNT];
    uint32_t written; /* A bit for each field that the entry gives. */
} texture_reading;

static void read_texture_fields(const cvc_texture_group *group, texture_reading *out)
{
    const cvc_blob *blob = group->blob;
    memset(out, 0, sizeof *out);
    uint32_t defaults = cvb_field(blob, CVB_TEXTURE_ENTRIES, group->index, CVB_FIRST);
    for (uint32_t field = 0; field < group->field_count; field++)
        out->value_rows[field] = cvb_field(blob, CVB_TEXTURE_FIELDS, defaults + field, CVB_TEXTURE_FIELD_VALUE);

    uint32_t first = cvb_field(blob, CVB_TEXTURE_ENTRIES, group->entry, CVB_FIRST);
    uint32_t length = cvb_field(blob, CVB_TEXTURE_ENTRIES, group->entry, CVB_LENGTH);
    for (uint32_t row = first; group->entry != group->index && row < first + length; row++) {
        uint32_t field = cvb_field(blob, CVB_TEXTURE_FIELDS, row, CVB_TEXTURE_FIELD_NUMBER);
        if (field < group->field_count) {
            out->value_rows[field] = cvb_field(blob, CVB_TEXTURE_FIELDS, row, CVB_TEXTURE_FIELD_VALUE);
            out->written |= CVB_TEXTURE_BIT(field);
        }
    }
    for (uint32_t field = 0; field < group->field_count; field++)
        out->numbers[field] = (int32_t)cvb_field(blob, CVB_VALUES, out->value_rows[field], CVB_VALUE_INT);
    if (!cvb_behaves(blob, CVB_TEXTURES_IGNORE_BUCKET))
        cvc_texture_apply_bucket(out->numbers, group->bucket);
    cvc_texture_apply_quality(out->numbers, group->quality_level);
}

static const char *texture_field_text(const cvc_blob *blob, const texture_reading *reading, uint32_t field)
{
    return cvb_text(blob, CVB_VALUES, reading->value_rows[field], CVB_VALUE_TEXT);
}

void cvc_texture_set_quality(cvc_texture_group *group, int32_t quality_level)
{
    texture_reading reading;
    group->quality_level = quality_level;
    read_texture_fields(group, &reading);
    group->min_size = reading.numbers[CVB_TEXTURE_MIN_SIZE];
    group->max_size = reading.numbers[CVB_TEXTURE_MAX_SIZE];
    group->lod_bias = reading.numbers[CVB_TEXTURE_BIAS];
    group->streamed_mips = reading.numbers[CVB_TEXTURE_STREAMED_MIPS];
    group->max_anisotropy = reading.numbers[CVB_TEXTURE_MAX_ANISOTROPY];
    group->filter = cvc_texture_filter_of(texture_field_text(group->blob, &reading, CVB_TEXTURE_MIN_MAG_FILTER),
                                          texture_field_text(group->blob, &reading, CVB_TEXTURE_MIP_FILTER));
}

cvc_status cvc_blob_texture_group(const cvc_blob *blob, uint32_t profile, cvc_bucket bucket, uint32_t index,
                                  cvc_texture_group *out)
{
    if (index >= texture_group_count(blob) || profile >= cvb_count(blob, CVB_PROFILES) ||
        (unsigned)bucket >= CVC_BUCKET_COUNT)
        return CVC_ERR_NOT_FOUND;
    memset(out, 0, sizeof *out);
    out->blob = blob;
    out->index = index;
    out->entry = serving_texture_entry(blob, profile, index);
    out->bucket = bucket;
    out->name = cvb_text(blob, CVB_TEXTURE_ENTRIES, index, CVB_TEXTURE_ENTRY_NAME);
    out->field_count = texture_field_count(blob, index);
    out->line = cvb_field(blob, CVB_TEXTURE_ENTRIES, out->entry, CVB_TEXTURE_ENTRY_LINE);
    out->file = out->line > 0 ? cvb_text(blob, CVB_TEXTURE_ENTRIES, out->entry, CVB_TEXTURE_ENTRY_FILE) : NULL;
    cvc_texture_set_quality(out, -1);
    return CVC_OK;
}

cvc_status cvc_blob_find_texture_group(const cvc_blob *blob, uint32_t profile, cvc_bucket bucket, const char *name,
                                       cvc_texture_group *out)
{
    cvc_slice wanted = cvc_slice_of(name);
    for (uint32_t index = 0; index < texture_group_count(blob); index++)
        if (cvc_text_equals(wanted, cvb_text(blob, CVB_TEXTURE_ENTRIES, index, CVB_TEXTURE_ENTRY_NAME)))
            return cvc_blob_texture_group(blob, profile, bucket, index, out);
    return CVC_ERR_NOT_FOUND;
}

cvc_status cvc_texture_get_field(const cvc_texture_group *group, uint32_t index, cvc_texture_field *out)
{
    if (index >= group->field_count)
        return CVC_ERR_NOT_FOUND;
    texture_reading reading;
    read_texture_fields(group, &reading);
    memset(out, 0, sizeof *out);
    out->name = cvc_texture_field_name(index);
    out->as_int = reading.numbers[index];
    out->as_float = (float)out->as_int;
    out->is_written = (reading.written & CVB_TEXTURE_BIT(index)) != 0;
    if (cvb_texture_is_text(index)) {
        out->text = texture_field_text(group->blob, &reading, index);
        out->as_float = cvb_float(group->blob, CVB_VALUES, reading.value_rows[index], CVB_VALUE_FLOAT);
    }
    return CVC_OK;
}

cvc_status cvc_texture_find_field(const cvc_texture_group *group, const char *name, cvc_texture_field *out)
{
    cvc_slice wanted = cvc_slice_of(name);
    for (uint32_t index = 0; index < group->field_count; index++)
        if (cvc_text_equals(wanted, cvc_texture_field_name(index)))
            return cvc_texture_get_field(group, index, out);
    return CVC_ERR_NOT_FOUND;
}
