/* Compares the limits that hold on each profile and bucket, and what each state sets and limits. */
#include "diff/limits.h"

#include "base/caps.h"
#include "diff/winners.h"

enum { BEFORE, AFTER, SIDES };

/* One entry for each kind and name; a later one replaces an earlier. */
typedef struct entry_set {
    patch_entries entries;
    map numbers;
} entry_set;

static const char *subject_of(arena *memory, const patch_entry *item)
{
    return item->kind == LIST_CVARS ? item->entry.name
                                    : arena_format(memory, "%s %s", item->entry.name, LIST_KEYS[item->kind]);
}

static void take_entries(arena *memory, entry_set *set, const cvc_blob *blob, uint32_t patch, list_kind kind)
{
    cvc_walk walk;
    if (kind == LIST_CVARS)
        cvc_walk_patch(&walk, blob, patch);
    else
        cvc_walk_limits(&walk, blob, patch, kind == LIST_MIN ? CVC_LIMIT_MIN : CVC_LIMIT_MAX);
    for (patch_entry item = {.kind = kind}; cvc_walk_next(&walk, &item.entry);) {
        size_t index = map_index(memory, &set->numbers, cvc_slice_of(subject_of(memory, &item)));
        if (index == set->entries.count)
            PUSH(memory, set->entries, item);
        set->entries.items[index] = item;
    }
}

map index_limit_patches(arena *memory, const cvc_blob *blob)
{
    map index = {0};
    cvc_patch_info info;
    for (uint32_t patch = 0; cvc_blob_patch(blob, patch, &info) == CVC_OK; patch++) {
        if (!info.profile)
            continue;
        map_slot *slot = map_insert(memory, &index, cvc_slice_of(info.profile));
        slot->pointer = slot->pointer ? slot->pointer : NEW(memory, row_list);
        PUSH(memory, *(row_list *)slot->pointer, patch);
    }
    return index;
}

/* Empty if it has none. A blob that leaves a profile out still says whose child that was. */
static const char *parent_name(const cvc_blob *blob, const char *name)
{
    uint32_t row;
    if (cvc_blob_find_profile(blob, name, &row) == CVC_OK)
        return cvb_text(blob, CVB_PROFILES, row, CVB_PROFILE_PARENT);
    for (row = 0; row < cvb_count(blob, CVB_ANCESTORS); row++)
        if (same_name(cvb_text(blob, CVB_ANCESTORS, row, CVB_ANCESTOR_NAME), name))
            return cvb_text(blob, CVB_ANCESTORS, row, CVB_ANCESTOR_PARENT);
    return "";
}

static int compare_rows(const void *one, const void *other)
{
    uint32_t left = *(const uint32_t *)one;
    uint32_t right = *(const uint32_t *)other;
    return (left > right) - (left < right);
}

patch_entries limits_of_profile(arena *memory, const diff_side *side, const map *index, uint32_t profile_row,
                                cvc_bucket bucket)
{
    const cvc_blob *blob = side->blob;
    row_list patches = {0};
    const char *name = cvb_text(blob, CVB_PROFILES, profile_row, CVB_PROFILE_NAME);
    for (size_t depth = 0; index->count > 0 && *name && depth <= MAX_INHERITANCE; depth++) {
        const row_list *own = map_get(index, name);
        for (size_t i = 0; own && i < own->count; i++)
            if (cvb_field(blob, CVB_PATCHES, own->items[i], CVB_PATCH_BUCKETS) >> bucket & 1)
                PUSH(memory, patches, own->items[i]);
        name = parent_name(blob, name);
    }
    SORT(patches, compare_rows);
    entry_set set = {0};
    for (list_kind kind = LIST_MIN; kind <= LIST_MAX; kind++)
        EACH(const uint32_t, patch, patches)
            take_entries(memory, &set, blob, *patch, kind);
    return set.entries;
}

/* One entry on both sides, either of which may lack it. */
typedef struct entry_delta {
    const char *subject;
    const cvc_entry *sides[SIDES];
    unsigned buckets;
} entry_delta;

typedef VECTOR(entry_delta) entry_deltas;

static bool same_entry_value(const cvc_entry *one, const cvc_entry *other)
{
    if (!one || !other)
        return one == other;
    return same_value(&(cvar_value){one->text, cvc_value_parse(cvc_slice_of(one->text)), 0},
                      &(cvar_value){other->text, cvc_value_parse(cvc_slice_of(other->text)), 0});
}

static entry_deltas differing_entries(arena *memory, const patch_entries sides[SIDES])
{
    entry_deltas all = {0};
    map numbers = {0};
    for (int side = 0; side < SIDES; side++) {
        EACH(const patch_entry, item, sides[side]) {
            const char *subject = subject_of(memory, item);
            size_t index = map_index(memory, &numbers, cvc_slice_of(subject));
            if (index == all.count)
                PUSH(memory, all, (entry_delta){.subject = subject});
            all.items[index].sides[side] = &item->entry;
        }
    }
    entry_deltas differing = {0};
    EACH(const entry_delta, item, all)
        if (!same_entry_value(item->sides[BEFORE], item->sides[AFTER]))
            PUSH(memory, differing, *item);
    return differing;
}

static const char *text_of(const cvc_entry *entry)
{
    return entry ? entry->text : NULL;
}

/* `state_name` is NULL for a profile's limit. */
static change *note_entry_change(const platform_pair *pair, const char *state_name, const entry_delta *item)
{
    arena *memory = pair->comparison->memory;
    const char *subject =
        state_name ? arena_format(memory, "%s: %s", state_name, item->subject) : copy_text(memory, item->subject);
    const cvc_entry *after = item->sides[AFTER];
    const cvc_entry *behind = after ? after : item->sides[BEFORE];
    change *changed = note_change(pair, (change){.kind = state_name ? CHANGE_STATE : CHANGE_LIMIT,
                                                 .group = state_name,
                                                 .subject = subject,
                                                 .before = text_of(item->sides[BEFORE]),
                                                 .after = text_of(after),
                                                 .buckets = item->buckets,
                                                 .lines_are_old = !after});
    if (behind)
        note_line(pair, changed, place_of_origin(pair, after ? pair->after : pair->before, behind->file, behind->line));
    return changed;
}

/* The buckets that differ in the same way make one change. */
static void compare_profile(const platform_pair *pair, const map indexes[SIDES], profile_pair profiles)
{
    arena scratch = {0};
    entry_deltas deltas = {0};
    map numbers = {0};
    for (unsigned bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++) {
        if (!(pair->comparison->buckets >> bucket & 1))
            continue;
        const patch_entries sides[SIDES] = {
            limits_of_profile(&scratch, pair->before, &indexes[BEFORE], profiles.before, (cvc_bucket)bucket),
            limits_of_profile(&scratch, pair->after, &indexes[AFTER], profiles.after, (cvc_bucket)bucket)};
        entry_deltas differing = differing_entries(&scratch, sides);
        EACH(const entry_delta, item, differing) {
            const char *key = arena_format(&scratch, "%s\n%s\n%s", item->subject,
                                           item->sides[BEFORE] ? item->sides[BEFORE]->text : "",
                                           item->sides[AFTER] ? item->sides[AFTER]->text : "");
            size_t index = map_index(&scratch, &numbers, cvc_slice_of(key));
            if (index == deltas.count)
                PUSH(&scratch, deltas, *item);
            deltas.items[index].buckets |= 1U << bucket;
        }
    }
    EACH(entry_delta, item, deltas) {
        item->buckets = item->buckets == pair->comparison->buckets ? 0 : item->buckets;
        change *changed = note_entry_change(pair, NULL, item);
        PUSH(pair->comparison->memory, LAST(changed->scopes).profiles, profiles.after);
    }
    arena_free(&scratch);
}

void compare_limits(const platform_pair *pair)
{
    const map indexes[SIDES] = {index_limit_patches(pair->scratch, pair->before->blob),
                                index_limit_patches(pair->scratch, pair->after->blob)};
    for (size_t i = 0; indexes[BEFORE].count + indexes[AFTER].count > 0 && i < pair->profiles.count; i++)
        compare_profile(pair, indexes, pair->profiles.items[i]);
}

/* ---- States ---- */

static patch_entries entries_of_state(arena *memory, const cvc_blob *blob, const char *name)
{
    static const list_kind kinds[] = {LIST_CVARS, LIST_MIN, LIST_MAX};
    entry_set set = {0};
    cvc_patch_info info;
    for (uint32_t patch = 0; cvc_blob_patch(blob, patch, &info) == CVC_OK; patch++)
        for (size_t i = 0; info.state && same_name(info.state, name) && i < COUNT_OF(kinds); i++)
            take_entries(memory, &set, blob, patch, kinds[i]);
    return set.entries;
}

static void note_lone_state(const platform_pair *pair, const diff_side *side, const char *name)
{
    change wanted = {.kind = CHANGE_STATE, .subject = name, .lines_are_old = side == pair->before};
    *(wanted.lines_are_old ? &wanted.before : &wanted.after) = "";
    const game_state *written = side->model ? find_state(side->model, name) : NULL;
    note_line(pair, note_change(pair, wanted), written ? written->at : NOWHERE);
}

static void compare_state(const platform_pair *pair, const char *name)
{
    const patch_entries sides[SIDES] = {entries_of_state(pair->scratch, pair->before->blob, name),
                                        entries_of_state(pair->scratch, pair->after->blob, name)};
    entry_deltas differing = differing_entries(pair->scratch, sides);
    EACH(const entry_delta, item, differing)
        note_entry_change(pair, name, item);
}

/* The states that both sides have, in this side's order. Those that only it has are noted. */
static name_list shared_states(const platform_pair *pair, const diff_side *side, const diff_side *other)
{
    name_list shared = {0};
    const char *name;
    for (uint32_t state = 0, twin; cvc_blob_state(side->blob, state, &name) == CVC_OK; state++) {
        if (cvc_blob_find_state(other->blob, name, &twin) == CVC_OK)
            PUSH(pair->scratch, shared, name);
        else
            note_lone_state(pair, side, name);
    }
    return shared;
}

void compare_states(const platform_pair *pair)
{
    arena *memory = pair->comparison->memory;
    name_list before = shared_states(pair, pair->before, pair->after);
    name_list after = shared_states(pair, pair->after, pair->before);
    const char *name;
    for (uint32_t state = 0; cvc_blob_state(pair->after->blob, state, &name) == CVC_OK; state++)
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
