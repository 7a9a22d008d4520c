/* A fresh boot under the host's values, which is how every change of blob, overlay or profile takes effect. */
#include "blob/reader.h"
#include "registry/levels.h"
#include "registry/loading.h"
#include "registry/resolve.h"

/* ---- Patches: the one way in which limits, states and the entries of overlays reach a variable ---- */

/* Stores a span's entries under `key`. `patch` is the row that they are from plus one, or NO_PATCH. */
static void put_span(cvc_transaction *transaction, cvc_span span, cvc_slot_key key, uint32_t patch)
{
    const cvc_blob *blob = &transaction->registry->loaded->blob;
    if (!cvc_spend(transaction, span.end - span.first + 1))
        return;
    for (uint32_t entry = span.first; entry < span.end; entry++) {
        cvc_variable *variable = cvc_intern_blob_name(transaction, cvc_entry_name(blob, entry));
        cvc_content content = cvc_patch_content(entry, patch, key);
        if (!variable || !cvc_put(transaction, variable, content))
            return;
        if (variable->type == CVC_TYPE_COMMAND)
            cvc_note_refusal(transaction, variable, content);
    }
}

/* A profile's limit replaces the one before it, and a state's only a looser one. */
static void put_limit(cvc_transaction *transaction, cvc_limit_holder holder, cvc_limit_kind kind, cvc_held_limit limit)
{
    const cvc_registry *registry = transaction->registry;
    cvc_variable *variable = cvc_intern_blob_name(transaction, cvc_entry_name(&registry->loaded->blob, limit.entry));
    cvc_extras *extras = variable ? cvc_need_extras(registry, variable) : NULL;
    if (!extras) {
        cvc_fail(transaction, CVC_ERR_NO_MEMORY);
        return;
    }
    cvc_held_limit *held = &extras->limits[holder][kind];
    bool replaces = holder == LIMITS_OF_PROFILE || held->patch == NO_PATCH ||
                    cvc_lies_past(registry, variable, cvc_amount_of_limit(registry, held, kind, CVC_TYPE_UNKNOWN), kind,
                                  cvc_amount_of_limit(registry, &limit, kind, CVC_TYPE_UNKNOWN));
    if (replaces && cvc_save_bytes(transaction, held, sizeof *held) && cvc_touch(transaction, variable))
        *held = limit;
}

static void apply_patch(cvc_transaction *transaction, uint32_t patch, cvc_limit_holder holder)
{
    const cvc_blob *blob = &transaction->registry->loaded->blob;
    uint32_t first_ref = cvb_field(blob, CVB_PATCHES, patch, CVB_PATCH_VALUES);
    uint32_t ref_count = cvb_field(blob, CVB_PATCHES, patch, CVB_PATCH_VALUE_REFS);
    for (uint32_t i = 0; i < ref_count && transaction->status == CVC_OK; i++) {
        cvc_span span = cvc_span_at(blob, first_ref + i);
        cvc_slot_key key = holder == LIMITS_OF_STATES ? cvc_state_key() : cvc_make_key(span.set_by, SOURCE_BLOB);
        put_span(transaction, span, key, patch + 1);
    }
    for (unsigned kind = CVC_LIMIT_MIN; kind <= CVC_LIMIT_MAX; kind++) {
        cvc_span span = cvc_limit_span(blob, patch, (cvc_limit_kind)kind);
        for (uint32_t entry = span.first; entry < span.end && cvc_spend(transaction, 1); entry++) {
            cvc_held_limit limit = {entry, patch + 1};
            put_limit(transaction, holder, (cvc_limit_kind)kind, limit);
        }
    }
}

/* Those without a state that reach the selected profile. */
static void apply_profile_patches(cvc_transaction *transaction, cvc_selection selection)
{
    const cvc_blob *blob = &transaction->registry->loaded->blob;
    if (cvb_count(blob, CVB_PATCHES) == 0)
        return;
    cvc_lineage lineage;
    cvc_find_lineage(blob, selection.active, &lineage);
    for (uint32_t patch = 0; patch < cvb_count(blob, CVB_PATCHES); patch++) {
        bool has_state = cvb_field(blob, CVB_PATCHES, patch, CVB_PATCH_STATE) > 0;
        if (!has_state && cvc_patch_reaches(blob, patch, &lineage, selection.bucket))
            apply_patch(transaction, patch, LIMITS_OF_PROFILE);
    }
}

void cvc_apply_state_patches(cvc_transaction *transaction)
{
    const cvc_loaded_blob *loaded = transaction->registry->loaded;
    for (uint32_t i = 0; i < loaded->state_patch_count; i++)
        if (cvc_state_of_patch(loaded, loaded->state_patches[i])->is_active)
            apply_patch(transaction, loaded->state_patches[i], LIMITS_OF_STATES);
}

void cvc_drop_limits(cvc_transaction *transaction, cvc_variable *variable, cvc_limit_holder holder)
{
    for (unsigned kind = CVC_LIMIT_MIN; variable->extras && kind <= CVC_LIMIT_MAX; kind++) {
        cvc_held_limit *held = &variable->extras->limits[holder][kind];
        if (held->patch != NO_PATCH && cvc_save_bytes(transaction, held, sizeof *held) &&
            cvc_touch(transaction, variable))
            held->patch = NO_PATCH;
    }
}

/* ---- Booting ---- */

static void drop_values_of(cvc_transaction *transaction, cvc_variable *variable)
{
    if (variable->extras) {
        cvc_drop_limits(transaction, variable, LIMITS_OF_PROFILE);
        cvc_drop_limits(transaction, variable, LIMITS_OF_STATES);
    }
    for (size_t i = variable->slot_count; i-- > 0;) {
        const cvc_slot *slot = &cvc_slots_of(variable)[i];
        if (!cvc_slot_is_hosts(slot))
            cvc_put(transaction, variable, cvc_no_content(slot->key));
    }
}

void cvc_drop_blob_values(cvc_transaction *transaction)
{
    cvc_loaded_blob *loaded = transaction->registry->loaded;
    bool *end = loaded->in_use + cvb_count(&loaded->blob, CVB_NAMES);
    for (bool *at = loaded->in_use; (at = (bool *)memchr(at, true, (size_t)(end - at))) != NULL; at++) {
        cvc_variable *variable = loaded->variables[at - loaded->in_use];
        if (!variable)
            continue;
        drop_values_of(transaction, variable);
        /* A rollback may give back what was dropped, and a group is set without its name. */
        *at = transaction->status != CVC_OK || (variable->marks & MARK_TOUCHED) || variable->group != NO_GROUP;
    }
}

static void apply_stack(cvc_transaction *transaction, cvc_selection selection)
{
    const cvc_blob *blob = &transaction->registry->loaded->blob;
    uint32_t stack = cvb_field(blob, CVB_PROFILES, selection.active, CVB_PROFILE_STACKS + (size_t)selection.bucket);
    uint32_t first = cvb_field(blob, CVB_STACKS, stack, CVB_FIRST);
    for (uint32_t i = 0; i < cvb_field(blob, CVB_STACKS, stack, CVB_LENGTH); i++) {
        cvc_span span = cvc_span_at(blob, first + i);
        put_span(transaction, span, cvc_make_key(span.set_by, SOURCE_BLOB), NO_PATCH);
    }
}

/* An overlay may have loosened the limit that the stack was baked with. */
static bool has_overlays_limit(const cvc_blob *blob, const cvc_variable *variable)
{
    for (size_t kind = CVC_LIMIT_MIN; variable->extras && kind <= CVC_LIMIT_MAX; kind++) {
        const cvc_held_limit *limit = &variable->extras->limits[LIMITS_OF_PROFILE][kind];
        if (limit->patch != NO_PATCH && cvb_entry_overlay(blob, limit->entry))
            return true;
    }
    return false;
}

/* Whether the group may be at another level than the one that the stack holds. */
static bool has_left_baked_level(const cvc_registry *registry, uint32_t group)
{
    const cvc_variable *variable = cvc_group_variable(registry, group);
    const cvc_slot *winner = cvc_winner(variable);
    if (winner && (cvc_slot_is_hosts(winner) || cvc_slot_patch(winner) != NO_PATCH))
        return true;
    return cvc_deciding_limit(registry, variable, winner) || has_overlays_limit(&registry->loaded->blob, variable) ||
           cvc_has_patched_count(registry, group);
}

static void apply_overlays_members(cvc_transaction *transaction, uint32_t group)
{
    const cvc_blob *blob = &transaction->registry->loaded->blob;
    cvc_span span = cvc_current_span(transaction->registry, group);
    for (uint32_t entry = span.first; entry < span.end && cvc_spend(transaction, 1); entry++) {
        cvc_variable *member =
            cvb_entry_overlay(blob, entry) ? cvc_intern_blob_name(transaction, cvc_entry_name(blob, entry)) : NULL;
        if (member)
            cvc_assign(transaction, member, cvc_entry_content(entry, CVC_BY_SCALABILITY));
    }
}

/* The stack gives each of the game's groups its default level, but knows nothing of the groups that overlays bring. */
static void start_overlays_groups(cvc_transaction *transaction)
{
    const cvc_registry *registry = transaction->registry;
    const cvc_blob *blob = &registry->loaded->blob;
    for (uint32_t group = cvc_groups_end(&registry->loaded->game); group < cvc_groups_end(blob); group++) {
        cvc_variable *variable = cvc_group_variable(registry, group);
        bool has_level = cvc_slot_at(variable, cvc_level_key()) ||
                         cvc_slot_at(variable, cvc_make_key(CVC_BY_DEVICE_DEFAULT, SOURCE_BLOB));
        cvc_scalar level = cvc_raw_scalar(registry, variable, NULL, CVC_TYPE_INT);
        if (!has_level)
            cvc_put(transaction, variable, cvc_scalar_content(level, cvc_level_key(), SLOT_CONFIG));
    }
}

static void apply_unbaked_levels(cvc_transaction *transaction)
{
    const cvc_registry *registry = transaction->registry;
    const cvc_blob *blob = &registry->loaded->blob;
    for (uint32_t group = RESOLUTION_GROUP; group < cvc_groups_end(blob); group++) {
        /* Its number of levels may be new, and with it the value that it reads as. */
        cvc_touch(transaction, cvc_group_variable(registry, group));
        if (has_left_baked_level(registry, group))
            cvc_apply_group(transaction, group);
        else if (group != RESOLUTION_GROUP && cvb_count(blob, CVB_ENTRY_OVERLAYS) > 0)
            apply_overlays_members(transaction, group);
    }
}

void cvc_reboot(cvc_transaction *transaction, cvc_selection selection)
{
    cvc_registry *registry = transaction->registry;
    if (!cvc_save_bytes(transaction, &registry->selection, sizeof registry->selection))
        return;
    selection.own = selection.given;
    if (!selection.is_named && registry->loaded->overlays.count > 0)
        cvc_format_moved_profile(&registry->loaded->blob, &selection.own);
    if (!selection.overridden)
        selection.active = selection.own;
    assert(selection.active < cvb_count(&registry->loaded->blob, CVB_PROFILES) && selection.bucket < CVC_BUCKET_COUNT);
    registry->selection = selection;
    transaction->booting = true;
    cvc_reserve_undo(transaction, 2 * (size_t)cvb_count(&registry->loaded->blob, CVB_NAMES));
    cvc_drop_blob_values(transaction);
    apply_stack(transaction, selection);
    apply_profile_patches(transaction, selection);
    cvc_apply_state_patches(transaction);
    start_overlays_groups(transaction);
    apply_unbaked_levels(transaction);
    transaction->booting = false;
}
