/* Turns the lists of profiles and states into patches. A later patch beats an earlier one, so parents come first. */

#include "emit/rows.h"

typedef struct patch_row {
    span_writer *spans;
    uint32_t fields[CVB_PATCH_COLUMNS];
} patch_row;

static patch_row start_patch(span_writer *spans, int bucket)
{
    patch_row made = {.spans = spans};
    made.fields[CVB_PATCH_BUCKETS] = bucket == PLAIN_LIST ? (uint32_t)CVB_ALL_BUCKETS : 1U << bucket;
    made.fields[CVB_PATCH_VALUES] = row_count(spans->writer, CVB_SPAN_REFS);
    return made;
}

static setting_refs accepted_entries(arena *memory, const list_sequence *lists, cvc_set_by set_by, list_part part)
{
    setting_refs entries = {0};
    EACH(const setting_list *const, list, *lists) {
        EACH(const setting, item, **list) {
            bool is_part = part == ALL_NAMES || item->cvar->is_sg_named == (part == SG_NAMES);
            if (is_part && refusal_of(item->cvar, set_by, false) == CVC_NOT_REFUSED)
                PUSH(memory, entries, item);
        }
    }
    return entries;
}

static void add_values(patch_row *patch, const list_sequence *lists, cvc_set_by set_by, list_part part)
{
    writer *out = patch->spans->writer;
    setting_refs entries = accepted_entries(out->memory, lists, set_by, part);
    if (entries.count == 0)
        return;
    ADD_ROW(out, CVB_SPAN_REFS, add_span(patch->spans, &entries, set_by));
    patch->fields[CVB_PATCH_VALUE_REFS]++;
}

/* An overlay's levels have to yield to the player, as a profile's do. */
static void add_overlay_values(patch_row *patch, const list_sequence *lists, cvc_set_by set_by)
{
    add_values(patch, lists, CVC_BY_SCALABILITY, SG_NAMES);
    add_values(patch, lists, set_by, OTHER_NAMES);
}

/* Of several entries for one name only the last counts. */
static setting_refs last_of_each_name(arena *memory, const setting_refs *entries)
{
    map last = {0};
    setting_refs kept = {0};
    EACH(const setting *const, item, *entries)
        map_insert(memory, &last, cvc_slice_of((*item)->cvar->name))->number = (size_t)(item - entries->items);
    EACH(const setting *const, item, *entries)
        if (map_find(&last, cvc_slice_of((*item)->cvar->name))->number == (size_t)(item - entries->items))
            PUSH(memory, kept, *item);
    return kept;
}

static void add_limits(patch_row *patch, const list_sequence *lists, list_kind kind)
{
    arena *memory = patch->spans->writer->memory;
    setting_refs entries = accepted_entries(memory, lists, CVC_BY_DEVICE_PROFILE, ALL_NAMES);
    setting_refs kept = last_of_each_name(memory, &entries);
    size_t column = kind == LIST_MIN ? CVB_PATCH_MIN : CVB_PATCH_MAX;
    patch->fields[column] = add_entries(patch->spans, &kept);
    patch->fields[column + 1] = (uint32_t)kept.count;
}

/* One that holds nothing is left out, unless it is a move. */
static void finish_patch(patch_row *patch, patch_terms terms)
{
    writer *out = patch->spans->writer;
    uint32_t *fields = patch->fields;
    if (fields[CVB_PATCH_VALUE_REFS] + fields[CVB_PATCH_MIN_COUNT] + fields[CVB_PATCH_MAX_COUNT] == 0 &&
        fields[CVB_PATCH_BUCKETS] != 0)
        return;
    fields[CVB_PATCH_PROFILE] = add_text(out, terms.profile);
    fields[CVB_PATCH_STATE] = terms.state;
    fields[CVB_PATCH_CONDITIONS] = row_count(out, CVB_CONDITIONS);
    if (terms.aimed_by) {
        write_conditions(out, terms.aimed_by);
        fields[CVB_PATCH_CONDITION_COUNT] = (uint32_t)terms.aimed_by->conditions.count;
    }
    add_row(out, CVB_PATCHES, fields);
}

static void write_bucket_patch(const patch_writer *out, const profile *from, int bucket, patch_terms terms)
{
    patch_row patch = start_patch(out->spans, bucket);
    if (out->is_overlay) {
        add_values(&patch, lists_of(from, LIST_DEFAULTS, bucket), CVC_BY_DEVICE_DEFAULT, ALL_NAMES);
        add_overlay_values(&patch, lists_of(from, LIST_CVARS, bucket), out->set_by);
    }
    add_limits(&patch, lists_of(from, LIST_MIN, bucket), LIST_MIN);
    add_limits(&patch, lists_of(from, LIST_MAX, bucket), LIST_MAX);
    finish_patch(&patch, terms);
}

void write_profile_patches(const patch_writer *out, const profile *from, patch_terms terms)
{
    write_bucket_patch(out, from, PLAIN_LIST, terms);
    for (int bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
        write_bucket_patch(out, from, bucket, terms);
}

void write_move(const patch_writer *out, const rule *aim)
{
    patch_row patch = start_patch(out->spans, PLAIN_LIST);
    patch.fields[CVB_PATCH_BUCKETS] = 0;
    finish_patch(&patch, (patch_terms){.profile = aim->profile_name, .aimed_by = aim});
}

void write_section_patch(const patch_writer *out, const setting_list *list)
{
    patch_row patch = start_patch(out->spans, PLAIN_LIST);
    add_overlay_values(&patch, &(list_sequence){&list, 1, 1}, out->set_by);
    finish_patch(&patch, (patch_terms){0});
}

static void write_state(const patch_writer *out, game_state from)
{
    writer *tables = out->spans->writer;
    patch_row patch = start_patch(out->spans, PLAIN_LIST);
    add_values(&patch, &(list_sequence){&from.lists[LIST_CVARS], 1, 1}, CVC_BY_GAME_OVERRIDE, ALL_NAMES);
    add_limits(&patch, &(list_sequence){&from.lists[LIST_MIN], 1, 1}, LIST_MIN);
    add_limits(&patch, &(list_sequence){&from.lists[LIST_MAX], 1, 1}, LIST_MAX);
    finish_patch(&patch, (patch_terms){.state = ADD_ROW(tables, CVB_STATES, add_text(tables, from.name)) + 1});
}

void write_states(const patch_writer *out, const model *built)
{
    EACH(const game_state *const, item, built->states)
        write_state(out, **item);
}

typedef struct chain_writer {
    patch_writer patches;
    const uint32_t *profile_rows;
    bool *is_written; /* By profile. */
} chain_writer;

static void write_chain(const chain_writer *out, const profile *at)
{
    if (!at || out->is_written[at->index])
        return;
    out->is_written[at->index] = true;
    write_chain(out, at->parent);
    writer *tables = out->patches.spans->writer;
    if (at->lists_of_kind[LIST_MIN] || at->lists_of_kind[LIST_MAX])
        write_profile_patches(&out->patches, at, (patch_terms){.profile = at->name});
    /* A patch reaches descendants by name, so the chain must be whole, and for a later overlay too. */
    if (out->profile_rows[at->index] == 0 && at->parent) {
        uint32_t name = add_text(tables, at->name);
        ADD_ROW(tables, CVB_ANCESTORS, name, add_text(tables, at->parent->name));
    }
}

static bool has_span_tagged(const writer *out, cvc_set_by set_by)
{
    for (size_t row = 0; row < row_count(out, CVB_SPANS); row++)
        if (out->tables[CVB_SPANS].items[row * CVB_SPAN_COLUMNS + CVB_SPAN_SET_BY] == set_by)
            return true;
    return false;
}

void write_game_patches(span_writer *spans, const model *built, const uint32_t *profile_rows)
{
    writer *out = spans->writer;
    if (!built->dialect->has_limits_and_states)
        return;
    chain_writer chains = {{.spans = spans}, profile_rows, NEW_ARRAY(out->memory, bool, built->profiles.count)};
    EACH(profile *const, item, built->platform_profiles)
        if (profile_rows[(*item)->index] > 0)
            write_chain(&chains, *item);
    write_states(&chains.patches, built);
    /* A reader that lacks the tag DeviceDefault then refuses the blob as newer, and not as damaged. */
    if (built->has_defaults && row_count(out, CVB_PATCHES) == 0 && has_span_tagged(out, CVC_BY_DEVICE_DEFAULT))
        add_row(out, CVB_PATCHES, start_patch(spans, PLAIN_LIST).fields);
}
