/* A fresh boot under the host's values, which is how every change of blob or profile takes effect. */
#include "reboot.h"

#include "levels.h"
#include "loaded_blob.h"
#include "store.h"

void cvc_drop_blob_values(cvc_transaction *transaction)
{
    const cvc_loaded_blob *loaded = transaction->registry->loaded;
    for (uint32_t name = 0; name < cvb_count(&loaded->blob, CVB_NAMES); name++) {
        cvc_variable *variable = loaded->variables[name];
        for (size_t i = variable ? variable->slot_count : 0; i-- > 0;) {
            const cvc_slot *slot = &cvc_slots_of(variable)[i];
            if (!cvc_slot_is_hosts(slot))
                cvc_put(transaction, variable, cvc_no_content(slot->key));
        }
    }
}

static void apply_span(cvc_transaction *transaction, cvc_span span)
{
    const cvc_blob *blob = &transaction->registry->loaded->blob;
    if (!cvc_spend(transaction, span.end - span.first))
        return;
    for (uint32_t entry = span.first; entry < span.end; entry++) {
        cvc_variable *variable = cvc_intern_blob_name(transaction, cvc_entry_name(blob, entry));
        cvc_content content = cvc_entry_content(entry, span.set_by);
        if (!variable || !cvc_put(transaction, variable, content))
            return;
        if (variable->type == CVC_TYPE_COMMAND)
            cvc_note_refusal(transaction, variable, content);
    }
}

static void apply_stack(cvc_transaction *transaction, cvc_selection selection)
{
    const cvc_blob *blob = &transaction->registry->loaded->blob;
    uint32_t stack = cvb_field(blob, CVB_PROFILES, selection.active, CVB_PROFILE_STACKS + (size_t)selection.bucket);
    uint32_t first = cvb_field(blob, CVB_STACKS, stack, CVB_FIRST);
    for (uint32_t i = 0; i < cvb_field(blob, CVB_STACKS, stack, CVB_LENGTH); i++)
        apply_span(transaction, cvc_span_at(blob, first + i));
}

static void apply_hosts_levels(cvc_transaction *transaction)
{
    for (uint32_t group = RESOLUTION_GROUP; group < cvc_groups_end(&transaction->registry->loaded->blob); group++) {
        cvc_variable *variable = cvc_group_variable(transaction->registry, group);
        const cvc_slot *winner = cvc_winner(variable);
        /* Its number of levels may be new, and with it the value that it reads as. */
        cvc_touch(transaction, variable);
        if (winner && cvc_slot_is_hosts(winner))
            cvc_apply_group(transaction, group);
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
    apply_hosts_levels(transaction);
    transaction->booting = false;
}
