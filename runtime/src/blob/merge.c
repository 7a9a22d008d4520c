/* Lays overlays over a game's blob. The result is a view like that of any blob, so nothing else has to know of
 * overlays.
 *
 * A table that grows is copied into the caller's buffer, and the overlays' rows follow the game's. The others stay
 * where they are. Names, states and groups are matched by their text. */
#include "rules/format.h"
#include "rules/pattern.h"
#include "rules/text.h"

#include <assert.h>

enum { FIELD_SIZE = 4, TABLE_SLOTS = CVB_ENTRY_OVERLAYS + 1, MOST_MERGED_COLUMNS = CVB_PATCH_COLUMNS };

/* The tables that an overlay adds rows to. */
static const unsigned char GROWING_TABLES[] = {CVB_TEXT,    CVB_NAMES,     CVB_VALUES, CVB_ENTRIES,
                                               CVB_SPANS,   CVB_SPAN_REFS, CVB_GROUPS, CVB_NUMBERS,
                                               CVB_ORIGINS, CVB_STATES,    CVB_PATCHES};

/* The columns that count rows of a table, and so move by as many rows as precede the overlay's. */
static const struct {
    unsigned char table, column, target;
} MOVING_COLUMNS[] = {
    {CVB_NAMES, 0, CVB_TEXT},
    {CVB_VALUES, CVB_VALUE_TEXT, CVB_TEXT},
    {CVB_ENTRIES, CVB_ENTRY_VALUE, CVB_VALUES},
    {CVB_ORIGINS, CVB_ORIGIN_FILE, CVB_TEXT},
    {CVB_SPANS, CVB_FIRST, CVB_ENTRIES},
    {CVB_SPAN_REFS, 0, CVB_SPANS},
    {CVB_GROUPS, CVB_GROUP_LEVELS, CVB_SPAN_REFS},
    {CVB_GROUPS, CVB_GROUP_THRESHOLDS, CVB_NUMBERS},
    {CVB_STATES, 0, CVB_TEXT},
    {CVB_PATCHES, CVB_PATCH_PROFILE, CVB_TEXT},
    {CVB_PATCHES, CVB_PATCH_VALUES, CVB_SPAN_REFS},
    {CVB_PATCHES, CVB_PATCH_MIN, CVB_ENTRIES},
    {CVB_PATCHES, CVB_PATCH_MAX, CVB_ENTRIES},
};

/* How much the buffer has to hold. */
typedef struct merge_plan {
    uint64_t added_rows[TABLE_SLOTS]; /* At most. */
    uint64_t name_buckets;
    size_t scratch_size;
    bool has_origins;
} merge_plan;

typedef struct merger {
    cvc_blob merged;
    unsigned char *rows[TABLE_SLOTS]; /* NULL for a table that does not grow. */
    unsigned char *name_buckets;      /* A hash table of fields: a name's row plus one, or 0. */
    size_t name_bucket_count;
    void *scratch;

    cvc_blob overlay;                /* The one that is being added, */
    uint32_t first_row[TABLE_SLOTS]; /* and where its rows start. */
} merger;

static size_t columns_of(cvb_table table)
{
    return table == CVB_ENTRY_OVERLAYS ? 1 : cvc_format_columns[table];
}

static size_t row_size(cvb_table table)
{
    return table == CVB_TEXT ? 1 : columns_of(table) * FIELD_SIZE;
}

/* ---- Planning ---- */

static cvc_status open_overlay(const cvc_blob *game, const cvc_overlay *given, cvc_blob *overlay)
{
    if (!given->name || !given->name[0])
        return CVC_ERR_INVALID;
    cvc_status status = cvc_format_open_overlay(overlay, given->bytes, given->size);
    if (status != CVC_OK)
        return status;
    cvc_slice platform = cvc_slice_of(cvb_text(overlay, CVB_OVERLAY, 0, CVB_OVERLAY_PLATFORM));
    bool suits_game = platform.length == 0 || cvc_text_equals(platform, cvb_text(game, CVB_META, 0, CVB_META_PLATFORM));
    return suits_game ? CVC_OK : CVC_ERR_WRONG_PLATFORM;
}

static void plan_overlay(merge_plan *plan, const cvc_blob *overlay, const char *name)
{
    for (size_t i = 0; i < sizeof GROWING_TABLES; i++)
        plan->added_rows[GROWING_TABLES[i]] += cvb_count(overlay, (cvb_table)GROWING_TABLES[i]);
    plan->added_rows[CVB_TEXT] += strlen(name) + 1;
    plan->has_origins |= cvb_count(overlay, CVB_ORIGINS) > 0;
    if (plan->scratch_size < cvc_pattern_scratch_size(overlay))
        plan->scratch_size = cvc_pattern_scratch_size(overlay);

    /* Its groups' levels are written anew. One of them may be both a numbered level and the top. */
    uint64_t levels = (uint64_t)cvb_count(overlay, CVB_GROUPS) * (CVB_MAX_LEVELS + 1);
    plan->added_rows[CVB_SPANS] += levels;
    plan->added_rows[CVB_SPAN_REFS] += levels;
    plan->added_rows[CVB_ENTRIES] += 2 * cvc_format_level_entries(overlay);
}

static cvc_status plan_merge(const cvc_blob *game, const cvc_overlay *overlays, size_t count, merge_plan *plan)
{
    memset(plan, 0, sizeof *plan);
    plan->has_origins = cvb_count(game, CVB_ORIGINS) > 0;
    for (size_t i = 0; i < count; i++) {
        cvc_blob overlay;
        cvc_status status = open_overlay(game, &overlays[i], &overlay);
        if (status != CVC_OK)
            return status;
        plan_overlay(plan, &overlay, overlays[i].name);
    }
    if (plan->added_rows[CVB_GROUPS] > 0)
        plan->added_rows[CVB_ENTRIES] += cvc_format_level_entries(game);
    plan->added_rows[CVB_ENTRY_OVERLAYS] = plan->added_rows[CVB_ENTRIES];
    if (plan->has_origins)
        plan->added_rows[CVB_ORIGINS] =
            plan->added_rows[CVB_ENTRIES] + cvb_count(game, CVB_ENTRIES) - cvb_count(game, CVB_ORIGINS);
    plan->name_buckets = 2 * (cvb_count(game, CVB_NAMES) + plan->added_rows[CVB_NAMES]);
    return CVC_OK;
}

static uint64_t table_size(const cvc_blob *game, const merge_plan *plan, cvb_table table)
{
    return plan->added_rows[table] > 0 ? (cvb_count(game, table) + plan->added_rows[table]) * row_size(table) : 0;
}

static uint64_t buffer_size(const cvc_blob *game, const merge_plan *plan)
{
    uint64_t size = plan->name_buckets * FIELD_SIZE + plan->scratch_size;
    for (unsigned table = 0; table < TABLE_SLOTS; table++)
        size += table_size(game, plan, (cvb_table)table);
    return size;
}

/* ---- Rows ---- */

static void store_field(unsigned char *at, uint32_t value)
{
    for (size_t i = 0; i < FIELD_SIZE; i++)
        at[i] = (unsigned char)(value >> 8 * i);
}

static void read_row(const cvc_blob *blob, cvb_table table, uint32_t row, uint32_t *fields)
{
    for (size_t column = 0; column < columns_of(table); column++)
        fields[column] = cvb_field(blob, table, row, column);
}

static void store_row(merger *merge, cvb_table table, uint32_t row, const uint32_t *fields)
{
    assert(merge->rows[table] && columns_of(table) <= MOST_MERGED_COLUMNS);
    for (size_t column = 0; column < columns_of(table); column++)
        store_field(merge->rows[table] + row * row_size(table) + column * FIELD_SIZE, fields[column]);
}

static uint32_t append_row(merger *merge, cvb_table table, const uint32_t *fields)
{
    store_row(merge, table, cvb_count(&merge->merged, table), fields);
    return merge->merged.tables[table].count++;
}

static uint32_t append_text(merger *merge, const void *bytes, size_t size)
{
    uint32_t offset = cvb_count(&merge->merged, CVB_TEXT);
    memcpy(merge->rows[CVB_TEXT] + offset, bytes, size);
    merge->merged.tables[CVB_TEXT].count += (uint32_t)size;
    return offset;
}

/* A row of the overlay, as it reads in the merged blob. */
static void read_moved_row(const merger *merge, cvb_table table, uint32_t row, uint32_t *fields)
{
    read_row(&merge->overlay, table, row, fields);
    for (size_t i = 0; i < sizeof MOVING_COLUMNS / sizeof *MOVING_COLUMNS; i++)
        if (MOVING_COLUMNS[i].table == table)
            fields[MOVING_COLUMNS[i].column] += merge->first_row[MOVING_COLUMNS[i].target];
}

static void append_table(merger *merge, cvb_table table)
{
    uint32_t fields[MOST_MERGED_COLUMNS] = {0};
    for (uint32_t row = 0; row < cvb_count(&merge->overlay, table); row++) {
        read_moved_row(merge, table, row, fields);
        append_row(merge, table, fields);
    }
}

/* If any of the blobs has origins, then every entry needs one. */
static void pad_origins(merger *merge)
{
    const uint32_t no_origin[MOST_MERGED_COLUMNS] = {0};
    while (merge->rows[CVB_ORIGINS] && cvb_count(&merge->merged, CVB_ORIGINS) < cvb_count(&merge->merged, CVB_ENTRIES))
        append_row(merge, CVB_ORIGINS, no_origin);
}

/* The bucket that holds the name, or else the free one where it belongs. */
static unsigned char *name_bucket(const merger *merge, cvc_slice name)
{
    for (size_t at = cvc_text_hash(name);; at++) {
        unsigned char *bucket = merge->name_buckets + at % merge->name_bucket_count * FIELD_SIZE;
        uint32_t held = cvb_read32(bucket);
        if (held == 0 || cvc_text_equals(name, cvb_name(&merge->merged, held - 1)))
            return bucket;
    }
}

/* ---- The game ---- */

static void copy_game_table(merger *merge, const cvc_blob *game, cvb_table table, unsigned char *rows)
{
    merge->merged.tables[table].rows = rows;
    merge->merged.tables[table].count = 0;
    merge->merged.tables[table].stride = (uint16_t)row_size(table);
    merge->merged.tables[table].narrow = false;
    merge->rows[table] = rows;
    if (table == CVB_TEXT) {
        append_text(merge, game->tables[CVB_TEXT].rows, cvb_count(game, CVB_TEXT));
        return;
    }
    uint32_t fields[MOST_MERGED_COLUMNS] = {0};
    for (uint32_t row = 0; row < cvb_count(game, table); row++) {
        read_row(game, table, row, fields);
        append_row(merge, table, fields);
    }
}

static void start_merge(merger *merge, const cvc_blob *game, const merge_plan *plan, unsigned char *buffer)
{
    memset(merge, 0, sizeof *merge);
    merge->merged = *game;
    for (unsigned table = 0; table < TABLE_SLOTS; table++) {
        if (plan->added_rows[table] > 0)
            copy_game_table(merge, game, (cvb_table)table, buffer);
        buffer += table_size(game, plan, (cvb_table)table);
    }
    pad_origins(merge);
    merge->name_bucket_count = (size_t)plan->name_buckets;
    merge->name_buckets = (unsigned char *)memset(buffer, 0, merge->name_bucket_count * FIELD_SIZE);
    merge->scratch = buffer + merge->name_bucket_count * FIELD_SIZE;
    for (uint32_t name = 0; name < cvb_count(game, CVB_NAMES); name++)
        store_field(name_bucket(merge, cvc_slice_of(cvb_name(game, name))), name + 1);
}

/* ---- One overlay ---- */

/* The merged row of one of the overlay's names. */
static uint32_t merged_name(merger *merge, uint32_t name)
{
    unsigned char *bucket = name_bucket(merge, cvc_slice_of(cvb_name(&merge->overlay, name)));
    if (cvb_read32(bucket) == 0) {
        uint32_t fields[MOST_MERGED_COLUMNS] = {0};
        read_moved_row(merge, CVB_NAMES, name, fields);
        store_field(bucket, append_row(merge, CVB_NAMES, fields) + 1);
    }
    return cvb_read32(bucket) - 1;
}

static uint32_t merged_state(merger *merge, uint32_t state)
{
    uint32_t known;
    if (cvc_blob_find_state(&merge->merged, cvb_text(&merge->overlay, CVB_STATES, state, 0), &known) == CVC_OK)
        return known;
    uint32_t fields[MOST_MERGED_COLUMNS] = {0};
    read_moved_row(merge, CVB_STATES, state, fields);
    return append_row(merge, CVB_STATES, fields);
}

static void append_entries(merger *merge, uint32_t overlay_name)
{
    const uint32_t owner[MOST_MERGED_COLUMNS] = {overlay_name};
    uint32_t fields[MOST_MERGED_COLUMNS] = {0};
    for (uint32_t entry = 0; entry < cvb_count(&merge->overlay, CVB_ENTRIES); entry++) {
        read_moved_row(merge, CVB_ENTRIES, entry, fields);
        fields[CVB_ENTRY_NAME] = merged_name(merge, fields[CVB_ENTRY_NAME]);
        append_row(merge, CVB_ENTRIES, fields);
        append_row(merge, CVB_ENTRY_OVERLAYS, owner);
    }
    append_table(merge, CVB_ORIGINS);
    pad_origins(merge);
}

/* Those that are meant for other devices are left out. */
static void append_patches(merger *merge, const cvc_overlay *given)
{
    uint32_t states[CVB_MAX_STATES] = {0};
    for (uint32_t state = 0; state < cvb_count(&merge->overlay, CVB_STATES); state++)
        states[state] = merged_state(merge, state);

    uint32_t fields[MOST_MERGED_COLUMNS] = {0};
    for (uint32_t patch = 0; patch < cvb_count(&merge->overlay, CVB_PATCHES); patch++) {
        if (!cvc_format_patch_fits(&merge->overlay, patch, given->facts, given->fact_count, merge->scratch))
            continue;
        read_moved_row(merge, CVB_PATCHES, patch, fields);
        fields[CVB_PATCH_CONDITIONS] = fields[CVB_PATCH_CONDITION_COUNT] = 0;
        if (fields[CVB_PATCH_STATE] > 0)
            fields[CVB_PATCH_STATE] = states[fields[CVB_PATCH_STATE] - 1] + 1;
        append_row(merge, CVB_PATCHES, fields);
    }
}

/* Each is a row of its own for now, even if its name has one already. */
static void append_groups(merger *merge)
{
    uint32_t fields[MOST_MERGED_COLUMNS] = {0};
    for (uint32_t group = 0; group < cvb_count(&merge->overlay, CVB_GROUPS); group++) {
        read_moved_row(merge, CVB_GROUPS, group, fields);
        fields[CVB_GROUP_NAME] = merged_name(merge, fields[CVB_GROUP_NAME]);
        fields[CVB_GROUP_COUNT_NAME] = 0;
        append_row(merge, CVB_GROUPS, fields);
    }
}

static void append_overlay(merger *merge, const cvc_overlay *given)
{
    for (unsigned table = 0; table < TABLE_SLOTS; table++)
        merge->first_row[table] = cvb_count(&merge->merged, (cvb_table)table);
    append_text(merge, merge->overlay.tables[CVB_TEXT].rows, cvb_count(&merge->overlay, CVB_TEXT));
    append_table(merge, CVB_VALUES);
    append_entries(merge, append_text(merge, given->name, strlen(given->name) + 1));
    append_table(merge, CVB_SPANS);
    append_table(merge, CVB_SPAN_REFS);
    append_table(merge, CVB_NUMBERS);
    append_patches(merge, given);
    append_groups(merge);
}

/* ---- Joining the rows of GROUPS that have one name ---- */

enum { TOP_LEVEL = CVB_MAX_LEVELS };

typedef struct joined_group {
    uint32_t fields[MOST_MERGED_COLUMNS]; /* Of its first row. */
    uint32_t first_row;
    uint32_t first_part; /* The overlays' rows for it lie from here on. */
} joined_group;

static uint32_t group_field(const merger *merge, uint32_t row, size_t column)
{
    return cvb_field(&merge->merged, CVB_GROUPS, row, column);
}

static uint32_t numbered_levels(const merger *merge, uint32_t row)
{
    uint32_t numbered = group_field(merge, row, CVB_GROUP_LEVEL_REFS) - 1;
    return numbered < CVB_MAX_LEVELS ? numbered : (uint32_t)CVB_MAX_LEVELS;
}

/* A row that has been joined to its group has no levels. */
static bool is_joined(const merger *merge, uint32_t row)
{
    return group_field(merge, row, CVB_GROUP_LEVEL_COUNT) == 0;
}

/* Moves *row on to the group's next row from an overlay, and returns whether there is one. */
static bool find_part(const merger *merge, const joined_group *group, uint32_t *row)
{
    for (; *row < cvb_count(&merge->merged, CVB_GROUPS); ++*row)
        if (group_field(merge, *row, CVB_GROUP_NAME) == group->fields[CVB_GROUP_NAME] && !is_joined(merge, *row))
            return true;
    return false;
}

static void copy_entry(merger *merge, uint32_t entry)
{
    const cvc_blob *merged = &merge->merged;
    const char *overlay = cvb_entry_overlay(merged, entry);
    uint32_t fields[MOST_MERGED_COLUMNS] = {overlay ? (uint32_t)(overlay - (const char *)merge->rows[CVB_TEXT]) : 0};
    append_row(merge, CVB_ENTRY_OVERLAYS, fields);
    read_row(merged, CVB_ENTRIES, entry, fields);
    append_row(merge, CVB_ENTRIES, fields);
    if (merge->rows[CVB_ORIGINS]) {
        read_row(merged, CVB_ORIGINS, entry, fields);
        append_row(merge, CVB_ORIGINS, fields);
    }
}

static void copy_level(merger *merge, uint32_t row, uint32_t level)
{
    if (level != TOP_LEVEL && level >= numbered_levels(merge, row))
        return;
    uint32_t place = level == TOP_LEVEL ? group_field(merge, row, CVB_GROUP_LEVEL_REFS) - 1 : level;
    uint32_t span = cvb_field(&merge->merged, CVB_SPAN_REFS, group_field(merge, row, CVB_GROUP_LEVELS) + place, 0);
    uint32_t first = cvb_field(&merge->merged, CVB_SPANS, span, CVB_FIRST);
    for (uint32_t i = 0; i < cvb_field(&merge->merged, CVB_SPANS, span, CVB_LENGTH); i++)
        copy_entry(merge, first + i);
}

/* The game's entries, then each overlay's. An overlay does not know which number the game's top level has. */
static void join_level(merger *merge, const joined_group *group, uint32_t level)
{
    uint32_t span[MOST_MERGED_COLUMNS] = {cvb_count(&merge->merged, CVB_ENTRIES), 0, CVC_BY_SCALABILITY};
    if (group->first_row < group->first_part)
        copy_level(merge, group->first_row, level);
    for (uint32_t part = group->first_part; find_part(merge, group, &part); part++) {
        if (level == TOP_LEVEL)
            copy_level(merge, part, group->fields[CVB_GROUP_LEVEL_COUNT] - 1);
        copy_level(merge, part, level);
    }
    span[CVB_LENGTH] = cvb_count(&merge->merged, CVB_ENTRIES) - span[CVB_FIRST];
    const uint32_t ref[MOST_MERGED_COLUMNS] = {append_row(merge, CVB_SPANS, span)};
    append_row(merge, CVB_SPAN_REFS, ref);
}

static void join_group(merger *merge, joined_group *group)
{
    uint32_t numbered = numbered_levels(merge, group->first_row);
    for (uint32_t part = group->first_part; find_part(merge, group, &part); part++)
        if (numbered < numbered_levels(merge, part))
            numbered = numbered_levels(merge, part);

    group->fields[CVB_GROUP_LEVELS] = cvb_count(&merge->merged, CVB_SPAN_REFS);
    group->fields[CVB_GROUP_LEVEL_REFS] = numbered + 1;
    for (uint32_t level = 0; level < numbered; level++)
        join_level(merge, group, level);
    join_level(merge, group, TOP_LEVEL);

    const uint32_t joined[MOST_MERGED_COLUMNS] = {0};
    for (uint32_t part = group->first_part; find_part(merge, group, &part); part++)
        store_row(merge, CVB_GROUPS, part, joined);
}

static void join_groups(merger *merge, uint32_t game_group_count)
{
    uint32_t kept = 0;
    for (uint32_t row = 0; row < cvb_count(&merge->merged, CVB_GROUPS); row++) {
        if (is_joined(merge, row))
            continue;
        joined_group group = {{0}, row, row < game_group_count ? game_group_count : row};
        read_row(&merge->merged, CVB_GROUPS, row, group.fields);
        if (find_part(merge, &group, &group.first_part))
            join_group(merge, &group);
        store_row(merge, CVB_GROUPS, kept++, group.fields);
    }
    merge->merged.tables[CVB_GROUPS].count = kept;
}

cvc_status cvc_blob_merge(cvc_blob *merged, const cvc_blob *game, const cvc_overlay *overlays, size_t overlay_count,
                          void *buffer, size_t size, size_t *needed)
{
    merge_plan plan;
    cvc_status status = plan_merge(game, overlays, overlay_count, &plan);
    if (status != CVC_OK)
        return status;
    if (buffer_size(game, &plan) > INT32_MAX)
        return CVC_ERR_INVALID;
    *needed = (size_t)buffer_size(game, &plan);
    if (size < *needed)
        return CVC_ERR_TOO_SMALL;

    merger merge;
    start_merge(&merge, game, &plan, (unsigned char *)buffer);
    for (size_t i = 0; i < overlay_count; i++) {
        status = open_overlay(game, &overlays[i], &merge.overlay);
        if (status != CVC_OK)
            return status;
        append_overlay(&merge, &overlays[i]);
        if (cvb_count(&merge.merged, CVB_STATES) > CVB_MAX_STATES)
            return CVC_ERR_INVALID;
    }
    if (plan.added_rows[CVB_GROUPS] > 0)
        join_groups(&merge, cvb_count(game, CVB_GROUPS));
    *merged = merge.merged;
    return CVC_OK;
}
