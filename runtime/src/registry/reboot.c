/* A fresh boot under the host's values, which is how every change of blob, overlay or profile takes effect. */
#include "registry/reboot.h"

#include "registry/levels.h"
#include "registry/patches.h"
#include "registry/resolve.h"
#include "registry/store.h"

void cvc_drop_blob_values(cvc_transaction *transaction)
{
    const cvc_loaded_blob *loaded = transaction->registry->loaded;
    for (uint32_t name = 0; name < cvb_count(&loaded->blob, CVB_NAMES); name++) {
        cvc_variable *variable = loaded->variables[name];
        if (!variable)
            continue;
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
}

static void apply_stack(cvc_transaction *transaction, cvc_selection selection)
{
    const cvc_blob *blob = &transaction->registry->loaded->blob;
    uint32_t stack = cvb_field(blob, CVB_PROFILES, selection.active, CVB_PROFILE_STACKS + (size_t)selection.bucket);
    uint32_t first = cvb_field(blob, CVB_STACKS, stack, CVB_FIRST);
    for (uint32_t i = 0; i < cvb_field(blob, CVB_STACKS, stack, CVB_LENGTH); i++) {
        cvc_span span = cvc_span_at(blob, first + i);
        cvc_put_span(transaction, span, cvc_make_key(span.set_by, SOURCE_BLOB), NO_PATCH);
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
    registry->selection = selection;
    transaction->booting = true;
    cvc_reserve_undo(transaction, 2 * (size_t)cvb_count(&registry->loaded->blob, CVB_NAMES));
    cvc_drop_blob_values(transaction);
    apply_stack(transaction, selection);
    cvc_apply_profile_patches(transaction, selection);
    cvc_apply_state_patches(transaction);
    apply_unbaked_levels(transaction);
    transaction->booting = false;
}
