/* Compares what a platform has whichever device boots it: settings, groups and their levels, states, and defaults. */
#include "diff/pair.h"

#include <assert.h>

/* ---- Settings ---- */

/* Reads one setting as text. `row` is a group's index, where the setting is a group's. */
typedef void setting_reader(buffer *out, const cvc_blob *blob, uint32_t row);

static void add_float(buffer *out, float number)
{
    char text[CVC_NUMBER_TEXT_SIZE];
    buffer_add_format(out, "%s%s", out->count > 0 ? " " : "", cvc_value_format_float(number, text));
}

/* From two neighbouring columns: the first number, and how many there are. */
static void add_numbers(buffer *out, const cvc_blob *blob, cvb_table from, uint32_t row, size_t column)
{
    uint32_t first = cvb_field(blob, from, row, column);
    for (uint32_t i = 0; i < cvb_field(blob, from, row, column + 1); i++)
        add_float(out, cvb_float(blob, CVB_NUMBERS, first + i, 0));
}

static void add_thresholds(buffer *out, const cvc_blob *blob, cvb_table from, uint32_t row, size_t column)
{
    static const char *const scores[CVB_SCORE_COUNT] = {"Min", "CPU", "GPU"};
    buffer_add_text(out, scores[cvb_field(blob, from, row, column) % CVB_SCORE_COUNT]);
    add_numbers(out, blob, from, row, column + 1);
}

static void read_level_count(buffer *out, const cvc_blob *blob, uint32_t row)
{
    buffer_add_format(out, "%u", (unsigned)cvb_field(blob, CVB_GROUPS, row, CVB_GROUP_LEVEL_COUNT));
}

static void read_default_level(buffer *out, const cvc_blob *blob, uint32_t row)
{
    buffer_add_format(out, "%u", (unsigned)cvb_field(blob, CVB_GROUPS, row, CVB_GROUP_DEFAULT));
}

static void read_group_thresholds(buffer *out, const cvc_blob *blob, uint32_t row)
{
    add_thresholds(out, blob, CVB_GROUPS, row, CVB_GROUP_SCORE);
}

static void read_default_profile(buffer *out, const cvc_blob *blob, uint32_t row)
{
    uint32_t index = cvb_field(blob, CVB_META, row, CVB_META_DEFAULT_PROFILE);
    buffer_add_text(out, cvb_text(blob, CVB_PROFILES, index, CVB_PROFILE_NAME));
}

static void read_bucket_sizes(buffer *out, const cvc_blob *blob, uint32_t row)
{
    for (size_t i = 0; i < CVC_BUCKET_COUNT - 1; i++)
        add_float(out, (float)cvb_field(blob, CVB_META, row, CVB_META_BUCKET_MIN_GB + i));
}

static void read_resolution_thresholds(buffer *out, const cvc_blob *blob, uint32_t row)
{
    add_thresholds(out, blob, CVB_META, row, CVB_META_RESOLUTION_SCORE);
}

static void read_percentages(buffer *out, const cvc_blob *blob, uint32_t row)
{
    add_numbers(out, blob, CVB_META, row, CVB_META_PERCENTAGES);
}

static void read_resolution_range(buffer *out, const cvc_blob *blob, uint32_t row)
{
    add_float(out, cvb_float(blob, CVB_META, row, CVB_META_RESOLUTION_MIN));
    add_float(out, cvb_float(blob, CVB_META, row, CVB_META_RESOLUTION_MAX));
}

static void compare_setting(const platform_pair *pair, change wanted, setting_reader *read, uint32_t row_before,
                            uint32_t row_after)
{
    buffer before = {.memory = pair->comparison->memory};
    buffer after = {.memory = pair->comparison->memory};
    read(&before, pair->sides[BEFORE]->blob, row_before);
    read(&after, pair->sides[AFTER]->blob, row_after);
    wanted.before = buffer_text(&before);
    wanted.after = buffer_text(&after);
    if (!same_name(wanted.before, wanted.after))
        note_change(pair, wanted);
}

typedef struct named_reader {
    const char *name;
    setting_reader *read;
} named_reader;

static void compare_settings(const platform_pair *pair)
{
    static const named_reader readers[] = {{"default profile", read_default_profile},
                                           {"least GB of each bucket", read_bucket_sizes},
                                           {"resolution auto-detect thresholds", read_resolution_thresholds},
                                           {"resolution percentages", read_percentages},
                                           {"resolution range", read_resolution_range}};
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        compare_setting(pair, (change){.kind = CHANGE_SETTING, .subject = readers[i].name}, readers[i].read, 0, 0);
}

/* ---- Lists of entries ---- */

/* What a level or a state lists for one cvar, or as one of its limits. */
typedef struct listed_entry {
    const compared_cvar *cvar;
    list_kind kind;
    cvc_entry sides[SIDES]; /* Without text on a side that lacks it. */
} listed_entry;

typedef struct entry_table {
    arena memory;
    VECTOR(listed_entry) entries;
    map numbers;
} entry_table;

/* A later entry replaces an earlier. */
static void take_entries(const platform_pair *pair, entry_table *listed, int side, list_kind kind, cvc_walk *walk)
{
    for (cvc_entry entry; cvc_walk_next(walk, &entry);) {
        const compared_cvar *target = map_get(&pair->cvars_by_name, entry.name);
        const uintptr_t key[] = {(uintptr_t)target, kind};
        size_t index = map_index(&listed->memory, &listed->numbers, BYTES_OF(key));
        if (index == listed->entries.count)
            PUSH(&listed->memory, listed->entries, (listed_entry){.cvar = target, .kind = kind});
        listed->entries.items[index].sides[side] = entry;
    }
}

/* Notes those that differ as changes like `wanted`, and frees the table. */
static void compare_entries(const platform_pair *pair, entry_table *listed, change wanted)
{
    EACH(const listed_entry, item, listed->entries) {
        wanted.before = item->sides[BEFORE].text;
        wanted.after = item->sides[AFTER].text;
        if (same_cvar_value(item->cvar, wanted.before, wanted.after))
            continue;
        wanted.subject = wanted.cvar = item->cvar->name;
        if (item->kind != LIST_CVARS)
            wanted.subject = arena_format(&listed->memory, "%s %s", wanted.subject, LIST_KEYS[item->kind]);
        if (wanted.kind == CHANGE_STATE)
            wanted.subject = arena_format(pair->comparison->memory, "%s: %s", wanted.group, wanted.subject);
        int blamed = wanted.after ? AFTER : BEFORE;
        wanted.lines_are_old = blamed == BEFORE;
        change *changed = note_change(pair, wanted);
        note_line(pair, changed, place_of_origin(pair, blamed, item->sides[blamed].file, item->sides[blamed].line));
        note_old_line(changed, place_of_origin(pair, BEFORE, item->sides[BEFORE].file, item->sides[BEFORE].line));
    }
    arena_free(&listed->memory);
}

/* ---- Groups ---- */

typedef struct group_pair {
    cvc_group_info sides[SIDES]; /* Without a name on a side that lacks it. */
    uint32_t rows[SIDES];
} group_pair;

static void compare_group_settings(const platform_pair *pair, const group_pair *both)
{
    static const named_reader readers[] = {{"level count", read_level_count},
                                           {"default level", read_default_level},
                                           {"auto-detect thresholds", read_group_thresholds}};
    const char *name = both->sides[BEFORE].name;
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        const char *subject = arena_format(pair->comparison->memory, "%s %s", name, readers[i].name);
        compare_setting(pair, (change){.kind = CHANGE_SETTING, .subject = subject, .group = name}, readers[i].read,
                        both->rows[BEFORE], both->rows[AFTER]);
    }
}

static void note_lone_group(const platform_pair *pair, int side, const cvc_group_info *info)
{
    const model *built = pair->sides[side]->model;
    const cvar *selector = built ? find_cvar(built, info->cvar) : NULL;
    const char *detail =
        arena_format(pair->comparison->memory, "%d level%s", (int)info->level_count, plural((size_t)info->level_count));
    note_lone(pair, side, (change){.kind = CHANGE_GROUP, .subject = info->name}, detail,
              selector && selector->group ? selector->group->at : NOWHERE);
}

/* False once neither side has the level. */
static bool compare_level(const platform_pair *pair, const group_pair *both, int32_t level)
{
    entry_table listed = {.numbers.exact = true};
    bool exists = false;
    for (int side = 0; side < SIDES; side++) {
        cvc_walk walk;
        if (both->sides[side].name &&
            cvc_walk_level(&walk, pair->sides[side]->blob, both->rows[side], level) == CVC_OK) {
            take_entries(pair, &listed, side, LIST_CVARS, &walk);
            exists = true;
        }
    }
    compare_entries(pair, &listed, (change){.kind = CHANGE_LEVEL, .group = both->sides[AFTER].name, .level = level});
    return exists;
}

static void compare_groups(const platform_pair *pair)
{
    VECTOR(group_pair) groups = {0};
    map numbers = {0};
    for (int side = 0; side < SIDES; side++) {
        cvc_group_info info;
        for (uint32_t row = 0; cvc_blob_group(pair->sides[side]->blob, row, &info) == CVC_OK; row++) {
            size_t index = map_index(pair->scratch, &numbers, cvc_slice_of(info.name));
            if (index == groups.count)
                PUSH(pair->scratch, groups, (group_pair){0});
            assert(index < groups.count);
            groups.items[index].sides[side] = info;
            groups.items[index].rows[side] = row;
        }
    }
    EACH(const group_pair, both, groups) {
        int side = both->sides[AFTER].name ? AFTER : BEFORE;
        if (both->sides[BEFORE].name && both->sides[AFTER].name)
            compare_group_settings(pair, both);
        else
            note_lone_group(pair, side, &both->sides[side]);
        /* A group that is gone has no levels to list. */
        for (int32_t level = 0; side == AFTER && compare_level(pair, both, level);)
            level++;
    }
}

/* ---- States ---- */

static void compare_state(const platform_pair *pair, const char *name)
{
    entry_table listed = {.numbers.exact = true};
    for (int side = 0; side < SIDES; side++) {
        const cvc_blob *blob = pair->sides[side]->blob;
        cvc_patch_info info;
        for (uint32_t patch = 0; cvc_blob_patch(blob, patch, &info) == CVC_OK; patch++) {
            if (!info.state || !same_name(info.state, name))
                continue;
            cvc_walk walk;
            cvc_walk_patch(&walk, blob, patch);
            take_entries(pair, &listed, side, LIST_CVARS, &walk);
            cvc_walk_limits(&walk, blob, patch, CVC_LIMIT_MIN);
            take_entries(pair, &listed, side, LIST_MIN, &walk);
            cvc_walk_limits(&walk, blob, patch, CVC_LIMIT_MAX);
            take_entries(pair, &listed, side, LIST_MAX, &walk);
        }
    }
    compare_entries(pair, &listed, (change){.kind = CHANGE_STATE, .group = name});
}

/* The states that both sides have, in this side's order. Those that only it has are noted. */
static name_list shared_states(const platform_pair *pair, int side)
{
    const diff_side *own = pair->sides[side];
    name_list shared = {0};
    const char *name;
    for (uint32_t state = 0, twin; cvc_blob_state(own->blob, state, &name) == CVC_OK; state++) {
        const game_state *written = own->model ? find_state(own->model, name) : NULL;
        if (cvc_blob_find_state(pair->sides[AFTER - side]->blob, name, &twin) == CVC_OK)
            PUSH(pair->scratch, shared, name);
        else
            note_lone(pair, side, (change){.kind = CHANGE_STATE, .subject = name}, "", written ? written->at : NOWHERE);
    }
    return shared;
}

static void compare_states(const platform_pair *pair)
{
    arena *memory = pair->comparison->memory;
    name_list before = shared_states(pair, BEFORE);
    name_list after = shared_states(pair, AFTER);
    const char *name;
    for (uint32_t state = 0; cvc_blob_state(pair->sides[AFTER]->blob, state, &name) == CVC_OK; state++)
        compare_state(pair, name);
    if (after.count < 2)
        return;
    /* The later state's value wins. */
    change order = {.kind = CHANGE_STATE,
                    .subject = "order of declaration",
                    .before = join_names(memory, &before, before.count),
                    .after = join_names(memory, &after, after.count)};
    if (!same_name(order.before, order.after))
        note_change(pair, order);
}

void compare_tables(const platform_pair *pair)
{
    compare_settings(pair);
    compare_groups(pair);
    compare_states(pair);
}

void compare_defaults(const platform_pair *pair)
{
    EACH(compared_cvar *const, item, pair->cvars) {
        const compared_cvar *target = *item;
        change wanted = {.kind = CHANGE_DEFAULT,
                         .subject = target->name,
                         .cvar = target->name,
                         .before = target->defaults[BEFORE],
                         .after = target->defaults[AFTER]};
        if (!wanted.before || !wanted.after || same_cvar_value(target, wanted.before, wanted.after))
            continue;
        const model *tree_after = pair->sides[AFTER]->model;
        const schema_entry *entry = tree_after ? map_get(&tree_after->project->schema.by_name, target->name) : NULL;
        note_line(pair, note_change(pair, wanted), entry ? entry->at : NOWHERE);
    }
}
