/* Validation. Once a blob is open, no other reader call checks an index or an offset that comes from it. */
#include "rules/format.h"
#include "rules/texture_fields.h"
#include "rules/value.h"

#include <assert.h>

static_assert(CVB_TABLE_COUNT <= CVB_ENTRY_OVERLAYS, "a table of a file would share its place with a merged blob's");
static_assert(CVB_ENTRY_OVERLAYS < sizeof((cvc_blob *)0)->tables / sizeof((cvc_blob *)0)->tables[0],
              "a cvc_blob holds every table");
static_assert(CVB_TEXTURE_FIELD_COUNT <= 32, "a texture field is a bit of a 32-bit mask");

const unsigned char cvc_format_columns[CVB_TABLE_COUNT] = {
    0,
    CVB_META_COLUMNS,
    1,
    CVB_VALUE_COLUMNS,
    CVB_ENTRY_COLUMNS,
    CVB_SPAN_COLUMNS,
    1,
    CVB_SLICE_COLUMNS,
    CVB_PROFILE_COLUMNS,
    CVB_GROUP_COLUMNS,
    1,
    CVB_FACT_COLUMNS,
    CVB_RULE_COLUMNS,
    CVB_CONDITION_COLUMNS,
    CVB_PATTERN_COLUMNS,
    CVB_OP_COLUMNS,
    CVB_SLICE_COLUMNS,
    CVB_RANGE_COLUMNS,
    CVB_SCHEMA_COLUMNS,
    CVB_ORIGIN_COLUMNS,
    CVB_ORIGIN_COLUMNS,
    CVB_DOUBT_COLUMNS,
    1,
    CVB_PATCH_COLUMNS,
    CVB_OVERLAY_COLUMNS,
    CVB_ANCESTOR_COLUMNS,
    CVB_TEXTURE_FIELD_COLUMNS,
    CVB_TEXTURE_ENTRY_COLUMNS,
    CVB_TEXTURE_LIST_COLUMNS,
    CVB_DETAIL_COLUMNS,
};

typedef enum link_kind {
    LINK_INDEX,    /* A row of the target. */
    LINK_OPTIONAL, /* A row of the target plus one, or 0. */
    LINK_SLICE,    /* With the next column, some rows of the target. */
    LINK_BELOW     /* A number below `target`. */
} link_kind;

/* What each of `width` neighbouring columns must hold. */
typedef struct column_link {
    unsigned char table, column, width, kind, target;
} column_link;

static const column_link LINKS[] = {
    {CVB_META, CVB_META_PLATFORM, 3, LINK_INDEX, CVB_TEXT},
    {CVB_META, CVB_META_DEFAULT_PROFILE, 1, LINK_INDEX, CVB_PROFILES},
    {CVB_META, CVB_META_RESOLUTION_NAME, 2, LINK_INDEX, CVB_NAMES},
    {CVB_META, CVB_META_RESOLUTION_SCORE, 1, LINK_BELOW, CVB_SCORE_COUNT},
    {CVB_META, CVB_META_RESOLUTION_THRESHOLDS, 1, LINK_SLICE, CVB_NUMBERS},
    {CVB_META, CVB_META_PERCENTAGES, 1, LINK_SLICE, CVB_NUMBERS},
    {CVB_NAMES, 0, 1, LINK_INDEX, CVB_TEXT},
    {CVB_VALUES, CVB_VALUE_TEXT, 1, LINK_INDEX, CVB_TEXT},
    {CVB_ENTRIES, CVB_ENTRY_NAME, 1, LINK_INDEX, CVB_NAMES},
    {CVB_ENTRIES, CVB_ENTRY_VALUE, 1, LINK_INDEX, CVB_VALUES},
    {CVB_SPANS, CVB_FIRST, 1, LINK_SLICE, CVB_ENTRIES},
    {CVB_SPAN_REFS, 0, 1, LINK_INDEX, CVB_SPANS},
    {CVB_STACKS, CVB_FIRST, 1, LINK_SLICE, CVB_SPAN_REFS},
    {CVB_PROFILES, CVB_PROFILE_NAME, 3, LINK_INDEX, CVB_TEXT},
    {CVB_PROFILES, CVB_PROFILE_STACKS, CVC_BUCKET_COUNT, LINK_INDEX, CVB_STACKS},
    {CVB_GROUPS, CVB_GROUP_NAME, 1, LINK_INDEX, CVB_NAMES},
    {CVB_GROUPS, CVB_GROUP_LEVEL_COUNT, 2, LINK_BELOW, CVB_MAX_LEVELS + 1},
    {CVB_GROUPS, CVB_GROUP_COUNT_NAME, 1, LINK_OPTIONAL, CVB_NAMES},
    {CVB_GROUPS, CVB_GROUP_LEVELS, 1, LINK_SLICE, CVB_SPAN_REFS},
    {CVB_GROUPS, CVB_GROUP_SCORE, 1, LINK_BELOW, CVB_SCORE_COUNT},
    {CVB_GROUPS, CVB_GROUP_THRESHOLDS, 1, LINK_SLICE, CVB_NUMBERS},
    {CVB_FACTS, CVB_FACT_NAME, 2, LINK_INDEX, CVB_TEXT},
    {CVB_RULES, CVB_FIRST, 1, LINK_SLICE, CVB_CONDITIONS},
    {CVB_RULES, CVB_RULE_PROFILE, 1, LINK_INDEX, CVB_PROFILES},
    {CVB_CONDITIONS, CVB_CONDITION_FACT, 1, LINK_OPTIONAL, CVB_FACTS},
    {CVB_CONDITIONS, CVB_CONDITION_COMPARE, 1, LINK_BELOW, CVB_COMPARE_COUNT},
    {CVB_CONDITIONS, CVB_CONDITION_OPERAND, 1, LINK_INDEX, CVB_TEXT},
    {CVB_CONDITIONS, CVB_CONDITION_PATTERN, 1, LINK_OPTIONAL, CVB_PATTERNS},
    {CVB_PATTERNS, CVB_FIRST, 1, LINK_SLICE, CVB_OPS},
    {CVB_PATTERNS, CVB_PATTERN_LITERAL, 1, LINK_INDEX, CVB_TEXT},
    {CVB_CLASSES, CVB_FIRST, 1, LINK_SLICE, CVB_RANGES},
    {CVB_SCHEMA, CVB_SCHEMA_NAME, 1, LINK_INDEX, CVB_TEXT},
    {CVB_SCHEMA, CVB_SCHEMA_DEFAULT, 3, LINK_OPTIONAL, CVB_VALUES},
    {CVB_SCHEMA, CVB_SCHEMA_HELP, 1, LINK_INDEX, CVB_TEXT},
    {CVB_ORIGINS, CVB_ORIGIN_FILE, 1, LINK_INDEX, CVB_TEXT},
    {CVB_RULE_ORIGINS, CVB_ORIGIN_FILE, 1, LINK_INDEX, CVB_TEXT},
    {CVB_DOUBTS, CVB_DOUBT_PROFILE, 1, LINK_OPTIONAL, CVB_PROFILES},
    {CVB_DOUBTS, CVB_DOUBT_CODE, 3, LINK_INDEX, CVB_TEXT},
    {CVB_STATES, 0, 1, LINK_INDEX, CVB_TEXT},
    {CVB_PATCHES, CVB_PATCH_PROFILE, 1, LINK_INDEX, CVB_TEXT},
    {CVB_PATCHES, CVB_PATCH_BUCKETS, 1, LINK_BELOW, CVB_ALL_BUCKETS + 1},
    {CVB_PATCHES, CVB_PATCH_STATE, 1, LINK_OPTIONAL, CVB_STATES},
    {CVB_PATCHES, CVB_PATCH_CONDITIONS, 1, LINK_SLICE, CVB_CONDITIONS},
    {CVB_PATCHES, CVB_PATCH_VALUES, 1, LINK_SLICE, CVB_SPAN_REFS},
    {CVB_PATCHES, CVB_PATCH_MIN, 1, LINK_SLICE, CVB_ENTRIES},
    {CVB_PATCHES, CVB_PATCH_MAX, 1, LINK_SLICE, CVB_ENTRIES},
    {CVB_OVERLAY, CVB_OVERLAY_PLATFORM, CVB_OVERLAY_COLUMNS, LINK_INDEX, CVB_TEXT},
    {CVB_ANCESTORS, CVB_ANCESTOR_NAME, CVB_ANCESTOR_COLUMNS, LINK_INDEX, CVB_TEXT},
    {CVB_TEXTURE_FIELDS, CVB_TEXTURE_FIELD_VALUE, 1, LINK_INDEX, CVB_VALUES},
    {CVB_TEXTURE_ENTRIES, CVB_FIRST, 1, LINK_SLICE, CVB_TEXTURE_FIELDS},
    {CVB_TEXTURE_ENTRIES, CVB_TEXTURE_ENTRY_NAME, 2, LINK_INDEX, CVB_TEXT},
    {CVB_TEXTURE_LISTS, CVB_FIRST, 1, LINK_SLICE, CVB_TEXTURE_ENTRIES},
    {CVB_DETAILS, CVB_DETAIL_SUBJECT, 1, LINK_INDEX, CVB_TEXT},
    {CVB_DETAILS, CVB_DETAIL_TEXT, 1, LINK_INDEX, CVB_TEXT},
};

enum {
    BLOCK_SIZE = 48, /* Whole rows of the tables that tend to be long. */
    NARROW_LANES = BLOCK_SIZE / 2,
    WIDE_LANES = BLOCK_SIZE / 4,
    MOST_COLUMNS = CVB_META_COLUMNS
};

static uint32_t larger(uint32_t left, uint32_t right)
{
    return left > right ? left : right;
}

/* These two find the largest field at each place in a block. Compilers turn their inner loops into vector instructions.
 */
static void find_narrow_peaks(const unsigned char *at, size_t blocks, uint32_t *lanes)
{
    uint16_t peaks[NARROW_LANES] = {0};
    for (; blocks > 0; blocks--, at += BLOCK_SIZE) {
        for (size_t lane = 0; lane < NARROW_LANES; lane++) {
            uint16_t field = (uint16_t)cvb_read16(at + lane * 2);
            peaks[lane] = field > peaks[lane] ? field : peaks[lane];
        }
    }
    for (size_t lane = 0; lane < NARROW_LANES; lane++)
        lanes[lane] = peaks[lane];
}

static void find_wide_peaks(const unsigned char *at, size_t blocks, uint32_t *lanes)
{
    uint32_t peaks[WIDE_LANES] = {0};
    for (; blocks > 0; blocks--, at += BLOCK_SIZE)
        for (size_t lane = 0; lane < WIDE_LANES; lane++)
            peaks[lane] = larger(peaks[lane], cvb_read32(at + lane * 4));
    memcpy(lanes, peaks, sizeof peaks);
}

/* Raises `peaks` to the largest field of each column, a block at a time. Returns the number of rows that it read.
 * With a large blob, going field by field instead makes a boot take 70% longer. */
static uint32_t scan_blocks(const cvc_blob *blob, cvb_table table, uint32_t *peaks)
{
    size_t columns = cvc_format_columns[table];
    size_t lane_count = blob->tables[table].narrow ? NARROW_LANES : WIDE_LANES;
    if (blob->tables[table].stride * lane_count != columns * BLOCK_SIZE || lane_count % columns != 0)
        return 0;
    size_t rows_per_block = lane_count / columns;
    size_t blocks = cvb_count(blob, table) / rows_per_block;
    uint32_t lanes[NARROW_LANES];
    (blob->tables[table].narrow ? find_narrow_peaks : find_wide_peaks)(blob->tables[table].rows, blocks, lanes);
    for (size_t lane = 0; lane < lane_count; lane++)
        peaks[lane % columns] = larger(peaks[lane % columns], lanes[lane]);
    return (uint32_t)(blocks * rows_per_block);
}

static void find_peaks(const cvc_blob *blob, cvb_table table, uint32_t peaks[MOST_COLUMNS])
{
    memset(peaks, 0, MOST_COLUMNS * sizeof *peaks);
    uint32_t rows_scanned = scan_blocks(blob, table, peaks);
    for (size_t column = 0; column < cvc_format_columns[table]; column++) {
        uint32_t peak = peaks[column];
        for (uint32_t row = rows_scanned; row < cvb_count(blob, table); row++)
            peak = larger(peak, cvb_field(blob, table, row, column));
        peaks[column] = peak;
    }
}

static bool slices_fit(const cvc_blob *blob, cvb_table table, size_t column, uint64_t limit)
{
    for (uint32_t row = 0; row < cvb_count(blob, table); row++)
        if ((uint64_t)cvb_field(blob, table, row, column) + cvb_field(blob, table, row, column + 1) > limit)
            return false;
    return true;
}

static bool link_holds(const cvc_blob *blob, const column_link *link, const uint32_t *peaks)
{
    cvb_table table = (cvb_table)link->table;
    uint64_t limit = link->kind == LINK_BELOW ? link->target : cvb_count(blob, (cvb_table)link->target);
    if (link->kind == LINK_SLICE)
        return slices_fit(blob, table, link->column, limit);
    for (size_t i = 0; i < link->width; i++)
        if (peaks[link->column + i] >= limit + (link->kind == LINK_OPTIONAL))
            return false;
    return true;
}

/* A column is within its limit if its largest field is, so one pass over a table serves all of its links. */
static bool links_hold(const cvc_blob *blob)
{
    uint32_t peaks[MOST_COLUMNS];
    for (size_t i = 0; i < sizeof LINKS / sizeof *LINKS; i++) {
        cvb_table table = (cvb_table)LINKS[i].table;
        if (cvb_count(blob, table) == 0)
            continue;
        if (i == 0 || LINKS[i - 1].table != table)
            find_peaks(blob, table, peaks);
        if (!link_holds(blob, &LINKS[i], peaks))
            return false;
    }
    return true;
}

/* No op may lead out of its program. */
static bool program_holds(const cvc_blob *blob, uint32_t first, uint32_t length)
{
    const uint32_t limits[CVB_OP_COUNT] = {0x110000,   cvb_count(blob, CVB_CLASSES), length, length, length,
                                           2 * length, CVB_ASSERTION_COUNT,          1};
    uint32_t code = 0;
    for (uint32_t op = first; op < first + length; op++) {
        code = cvb_field(blob, CVB_OPS, op, CVB_OP_CODE);
        if (code >= CVB_OP_COUNT || cvb_field(blob, CVB_OPS, op, CVB_OP_ARGUMENT) >= limits[code])
            return false;
    }
    return code == CVB_OP_MATCH;
}

/* Programs lie back to back, so that each op is checked once. */
static bool patterns_hold(cvc_blob *blob)
{
    uint32_t next = 0;
    for (uint32_t pattern = 0; pattern < cvb_count(blob, CVB_PATTERNS); pattern++) {
        uint32_t length = cvb_field(blob, CVB_PATTERNS, pattern, CVB_LENGTH);
        if (cvb_field(blob, CVB_PATTERNS, pattern, CVB_FIRST) != next || length == 0 || length > CVB_MAX_PATTERN_OPS)
            return false;
        if (!program_holds(blob, next, length))
            return false;
        next += length;
        if (length > blob->longest_pattern)
            blob->longest_pattern = length;
    }
    return true;
}

static bool rows_hold(const cvc_blob *blob)
{
    for (uint32_t span = 0; span < cvb_count(blob, CVB_SPANS); span++)
        if (!cvc_value_is_set_by(cvb_field(blob, CVB_SPANS, span, CVB_SPAN_SET_BY)))
            return false;
    for (uint32_t group = 0; group < cvb_count(blob, CVB_GROUPS); group++) {
        if (cvb_field(blob, CVB_GROUPS, group, CVB_GROUP_DEFAULT) >=
            cvb_field(blob, CVB_GROUPS, group, CVB_GROUP_LEVEL_COUNT))
            return false;
        if (cvb_field(blob, CVB_GROUPS, group, CVB_GROUP_LEVEL_REFS) == 0)
            return false;
        if (!cvc_text_starts_with(cvc_slice_of(cvb_name(blob, cvb_field(blob, CVB_GROUPS, group, CVB_GROUP_NAME))),
                                  "sg."))
            return false;
    }
    for (uint32_t row = 0; row < cvb_count(blob, CVB_CONDITIONS); row++)
        if (cvb_is_pattern(cvb_field(blob, CVB_CONDITIONS, row, CVB_CONDITION_COMPARE)) &&
            cvb_field(blob, CVB_CONDITIONS, row, CVB_CONDITION_PATTERN) == 0)
            return false;
    return true;
}

static bool patches_hold(const cvc_blob *blob)
{
    bool is_overlay = cvb_count(blob, CVB_OVERLAY) > 0;
    for (uint32_t patch = 0; patch < cvb_count(blob, CVB_PATCHES); patch++) {
        bool is_for_every_device = *cvb_text(blob, CVB_PATCHES, patch, CVB_PATCH_PROFILE) == '\0' &&
                                   cvb_field(blob, CVB_PATCHES, patch, CVB_PATCH_BUCKETS) == CVB_ALL_BUCKETS;
        if (cvb_field(blob, CVB_PATCHES, patch, CVB_PATCH_STATE) > 0 && !is_for_every_device)
            return false;
        if (cvb_field(blob, CVB_PATCHES, patch, CVB_PATCH_CONDITION_COUNT) > 0 && !is_overlay)
            return false;
    }
    return cvb_count(blob, CVB_STATES) <= CVB_MAX_STATES;
}

/* Merging copies the entries of every level and tries the conditions of every patch. Rows that share these could make
 * that work far larger than the overlay. */
static bool overlay_is_bounded(const cvc_blob *overlay)
{
    uint64_t conditions = 0;
    for (uint32_t patch = 0; patch < cvb_count(overlay, CVB_PATCHES); patch++)
        conditions += cvb_field(overlay, CVB_PATCHES, patch, CVB_PATCH_CONDITION_COUNT);
    if (cvb_count(overlay, CVB_GROUPS) > CVB_MAX_OVERLAY_GROUPS || conditions > cvb_count(overlay, CVB_CONDITIONS))
        return false;
    return cvc_format_level_entries(overlay) <= (uint64_t)(CVB_MAX_LEVELS + 1) * cvb_count(overlay, CVB_ENTRIES);
}

static bool is_absent_or_parallel(const cvc_blob *blob, cvb_table origins, cvb_table table)
{
    return cvb_count(blob, origins) == 0 || cvb_count(blob, origins) == cvb_count(blob, table);
}

/* Every chain of lists must end at the first, whose entries have at least the fields that every dialect has. */
static bool textures_hold(const cvc_blob *blob)
{
    uint32_t list_count = cvb_count(blob, CVB_TEXTURE_LISTS);
    if (list_count == 0)
        return true;
    if (list_count <= cvb_count(blob, CVB_PROFILES) || cvb_field(blob, CVB_TEXTURE_LISTS, 0, CVB_FIRST) != 0)
        return false;
    for (uint32_t list = 1; list < list_count; list++)
        if (cvb_field(blob, CVB_TEXTURE_LISTS, list, CVB_TEXTURE_LIST_PARENT) >= list)
            return false;
    for (uint32_t group = 0; group < cvb_field(blob, CVB_TEXTURE_LISTS, 0, CVB_LENGTH); group++)
        if (cvb_field(blob, CVB_TEXTURE_ENTRIES, group, CVB_LENGTH) < CVB_TEXTURE_HIGH_PRIORITY)
            return false;
    return true;
}

static bool contents_hold(cvc_blob *blob)
{
    uint32_t text_size = cvb_count(blob, CVB_TEXT);
    bool is_of_one_kind = (uint64_t)cvb_count(blob, CVB_META) + cvb_count(blob, CVB_OVERLAY) == 1;
    if (text_size == 0 || blob->tables[CVB_TEXT].rows[text_size - 1] != 0 || !is_of_one_kind)
        return false;
    return links_hold(blob) && is_absent_or_parallel(blob, CVB_ORIGINS, CVB_ENTRIES) &&
           is_absent_or_parallel(blob, CVB_RULE_ORIGINS, CVB_RULES) && rows_hold(blob) && patterns_hold(blob) &&
           patches_hold(blob) && textures_hold(blob) && (cvb_count(blob, CVB_OVERLAY) == 0 || overlay_is_bounded(blob));
}

static cvc_status read_section(cvc_blob *blob, const unsigned char *entry)
{
    uint32_t id = cvb_read16(entry + CVB_AT_ID);
    uint32_t flags = cvb_read16(entry + CVB_AT_FLAGS);
    uint32_t stride = cvb_read32(entry + CVB_AT_STRIDE);
    uint32_t count = cvb_read32(entry + CVB_AT_COUNT);
    uint32_t offset = cvb_read32(entry + CVB_AT_OFFSET);
    if (offset + (uint64_t)count * stride > blob->size)
        return CVC_ERR_CORRUPT;
    if (id == CVB_SHORT_RULES_MARK)
        return CVC_OK;
    if (id >= CVB_TABLE_COUNT)
        return flags & CVB_SECTION_REQUIRED ? CVC_ERR_NEWER : CVC_OK;

    bool narrow = (flags & CVB_SECTION_NARROW) != 0;
    bool stride_fits = id == CVB_TEXT ? stride == 1 : stride >= cvc_format_columns[id] * (narrow ? 2U : 4U);
    if (!stride_fits || stride > UINT16_MAX || blob->tables[id].rows)
        return CVC_ERR_CORRUPT;
    blob->tables[id].rows = blob->bytes + offset;
    blob->tables[id].count = count;
    blob->tables[id].stride = (uint16_t)stride;
    blob->tables[id].narrow = narrow;
    return CVC_OK;
}

static cvc_status check_header(const unsigned char *bytes, size_t size)
{
    if (size == 0 || memcmp(bytes, CVB_MAGIC, size < CVB_MAGIC_SIZE ? size : (size_t)CVB_MAGIC_SIZE) != 0)
        return CVC_ERR_NOT_A_BLOB;
    if (size < CVB_HEADER_SIZE)
        return CVC_ERR_TRUNCATED;
    /* Before the checksum, which a later format may compute differently. */
    uint32_t version = cvb_read32(bytes + CVB_AT_VERSION);
    if (version != CVB_VERSION)
        return version > CVB_VERSION ? CVC_ERR_NEWER : CVC_ERR_CORRUPT;
    if (cvb_read32(bytes + CVB_AT_SIZE) != size)
        return CVC_ERR_TRUNCATED;
    if (cvb_read64(bytes + CVB_AT_CHECKSUM) != cvc_format_checksum(bytes, size))
        return CVC_ERR_CHECKSUM;
    bool directory_fits =
        cvb_read32(bytes + CVB_AT_SECTION_COUNT) <= (size - CVB_HEADER_SIZE) / CVB_DIRECTORY_ENTRY_SIZE;
    return directory_fits ? CVC_OK : CVC_ERR_CORRUPT;
}

/* `kind` is the table that marks the kind of blob that is wanted. */
static cvc_status open_as(cvb_table kind, cvc_blob *blob, const void *bytes, size_t size)
{
    cvc_blob opened;
    memset(&opened, 0, sizeof opened);
    opened.bytes = (const unsigned char *)bytes;
    opened.size = size;

    cvc_status status = check_header(opened.bytes, size);
    for (size_t i = 0; status == CVC_OK && i < cvb_read32(opened.bytes + CVB_AT_SECTION_COUNT); i++)
        status = read_section(&opened, opened.bytes + CVB_HEADER_SIZE + i * CVB_DIRECTORY_ENTRY_SIZE);
    if (status != CVC_OK)
        return status;
    if (!contents_hold(&opened))
        return CVC_ERR_CORRUPT;
    if (cvb_count(&opened, kind) == 0)
        return CVC_ERR_WRONG_KIND;
    *blob = opened;
    return CVC_OK;
}

cvc_status cvc_blob_open(cvc_blob *blob, const void *bytes, size_t size)
{
    return open_as(CVB_META, blob, bytes, size);
}

cvc_status cvc_format_open_overlay(cvc_blob *overlay, const void *bytes, size_t size)
{
    return open_as(CVB_OVERLAY, overlay, bytes, size);
}
