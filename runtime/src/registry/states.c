/* Entering and leaving states. The result is that of a fresh boot, but usually only the states' own variables and the
 * levels of their groups have to be redone.
 *
 * That is not enough for a group that is entangled: one that shares a member with another, sets another or is set by
 * one, or sets a number of levels. What its members hold depends on the order in which levels are applied. So a state
 * that names such a group, or a number of levels, takes a whole fresh boot. */
#include "registry/levels.h"
#include "registry/loading.h"
#include "registry/resolve.h"

/* Steps through the entries of a patch: its values, then its limits. */
typedef struct patch_cursor {
    const cvc_blob *blob;
    uint32_t patch, next_span;
} patch_cursor;

static bool next_patch_span(patch_cursor *cursor, cvc_span *span)
{
    const cvc_blob *blob = cursor->blob;
    uint32_t value_spans = cvb_field(blob, CVB_PATCHES, cursor->patch, CVB_PATCH_VALUE_REFS);
    uint32_t at = cursor->next_span++;
    if (at < value_spans)
        *span = cvc_span_at(blob, cvb_field(blob, CVB_PATCHES, cursor->patch, CVB_PATCH_VALUES) + at);
    else if (at - value_spans <= CVC_LIMIT_MAX)
        *span = cvc_limit_span(blob, cursor->patch, (cvc_limit_kind)(at - value_spans));
    else
        return false;
    return true;
}

/* ---- Which states take a fresh boot ---- */

typedef struct name_use {
    uint16_t listed_by; /* The latest group whose levels list it, or NO_GROUP. */
    bool counts_levels;
    bool is_entangled; /* Of a group's own name. */
} name_use;

static uint32_t group_named(const cvc_loaded_blob *loaded, uint32_t name)
{
    return loaded->variables[name] ? loaded->variables[name]->group : (uint32_t)NO_GROUP;
}

static void note_member(const cvc_loaded_blob *loaded, name_use *uses, uint32_t group, uint32_t name)
{
    name_use *member = &uses[name];
    name_use *own = &uses[cvc_group_name(&loaded->blob, group)];
    if (member->listed_by != NO_GROUP && member->listed_by != group)
        own->is_entangled = uses[cvc_group_name(&loaded->blob, member->listed_by)].is_entangled = true;
    if (member->counts_levels || group_named(loaded, name) != NO_GROUP)
        own->is_entangled = member->is_entangled = true;
    member->listed_by = (uint16_t)group;
}

static void find_entangled_groups(cvc_transaction *transaction, name_use *uses)
{
    const cvc_loaded_blob *loaded = transaction->registry->loaded;
    const cvc_blob *blob = &loaded->blob;
    for (uint32_t group = FIRST_GROUP; group < cvc_groups_end(blob); group++)
        if (cvc_group_field(blob, group, CVB_GROUP_COUNT_NAME) > 0)
            uses[cvc_group_field(blob, group, CVB_GROUP_COUNT_NAME) - 1].counts_levels = true;

    note_member(loaded, uses, RESOLUTION_GROUP, cvb_meta(blob, CVB_META_RESOLUTION_TARGET));
    for (uint32_t group = FIRST_GROUP; group < cvc_groups_end(blob); group++) {
        uint32_t first_ref = cvc_group_field(blob, group, CVB_GROUP_LEVELS);
        for (uint32_t i = 0; i < cvc_group_field(blob, group, CVB_GROUP_LEVEL_REFS); i++) {
            cvc_span span = cvc_span_at(blob, first_ref + i);
            if (!cvc_spend(transaction, span.end - span.first + 1))
                return;
            for (uint32_t entry = span.first; entry < span.end; entry++)
                note_member(loaded, uses, group, cvc_entry_name(blob, entry));
        }
    }
}

static bool patch_needs_reboot(cvc_transaction *transaction, const name_use *uses, uint32_t patch)
{
    const cvc_loaded_blob *loaded = transaction->registry->loaded;
    /* Where members keep the values of earlier levels, no level can be undone by applying another. */
    bool levels_stick = cvb_behaves(&loaded->blob, CVB_STICKY_LEVELS);
    patch_cursor cursor = {&loaded->blob, patch, 0};
    for (cvc_span span; next_patch_span(&cursor, &span) && cvc_spend(transaction, span.end - span.first + 1);) {
        for (uint32_t entry = span.first; entry < span.end; entry++) {
            uint32_t name = cvc_entry_name(&loaded->blob, entry);
            if (uses[name].counts_levels || uses[name].is_entangled ||
                (levels_stick && group_named(loaded, name) != NO_GROUP))
                return true;
        }
    }
    return false;
}

/* Once for each blob, when a state is first entered or left. The answers hold even if the transaction fails later. */
static void find_states_that_reboot(cvc_transaction *transaction)
{
    cvc_loaded_blob *loaded = transaction->registry->loaded;
    name_use *uses = (name_use *)cvc_allocate_in(transaction, cvb_count(&loaded->blob, CVB_NAMES) * sizeof *uses);
    if (!uses || !cvc_retire(transaction, uses))
        return;
    find_entangled_groups(transaction, uses);
    for (uint32_t i = 0; i < loaded->state_patch_count; i++) {
        uint32_t patch = loaded->state_patches[i];
        cvc_state_of_patch(loaded, patch)->needs_reboot |= patch_needs_reboot(transaction, uses, patch);
    }
    loaded->knows_reboots = transaction->status == CVC_OK;
}

/* ---- Entering and leaving ---- */

static void drop_state_patch(cvc_transaction *transaction, uint32_t patch)
{
    const cvc_loaded_blob *loaded = transaction->registry->loaded;
    patch_cursor cursor = {&loaded->blob, patch, 0};
    for (cvc_span span; next_patch_span(&cursor, &span);) {
        for (uint32_t entry = span.first; entry < span.end; entry++) {
            cvc_variable *variable = loaded->variables[cvc_entry_name(&loaded->blob, entry)];
            assert(variable); /* Applying the patch has found it. */
            if (cvc_slot_at(variable, cvc_state_key()))
                cvc_put(transaction, variable, cvc_no_content(cvc_state_key()));
            cvc_drop_limits(transaction, variable, LIMITS_OF_STATES);
        }
    }
}

static void drop_state_patches(cvc_transaction *transaction)
{
    const cvc_loaded_blob *loaded = transaction->registry->loaded;
    for (uint32_t i = 0; i < loaded->state_patch_count; i++)
        if (cvc_state_of_patch(loaded, loaded->state_patches[i])->is_active)
            drop_state_patch(transaction, loaded->state_patches[i]);
}

static void apply_changed_levels(cvc_transaction *transaction)
{
    const cvc_registry *registry = transaction->registry;
    for (uint32_t group = RESOLUTION_GROUP; group < cvc_groups_end(&registry->loaded->blob); group++) {
        const cvc_variable *variable = cvc_group_variable(registry, group);
        if (!(variable->marks & MARK_TOUCHED))
            continue;
        cvc_scalar published = cvc_scalar_of_number(variable->handle.game, variable->type);
        if (!cvc_scalars_equal(variable, published, cvc_resolve_scalar(registry, variable, cvc_winner(variable))))
            cvc_apply_group(transaction, group);
    }
}

static cvc_status switch_state(cvc_registry *registry, const char *name, bool is_active)
{
    uint32_t index;
    if (!registry->loaded)
        return CVC_ERR_NO_BLOB;
    if (cvc_blob_find_state(&registry->loaded->blob, name, &index) != CVC_OK)
        return CVC_ERR_NOT_FOUND;
    cvc_loaded_state *state = &registry->loaded->states[index];
    if (state->is_active == is_active)
        return CVC_UNCHANGED;

    cvc_transaction transaction = cvc_begin(registry, 0);
    transaction.booting = true;
    if (!registry->loaded->knows_reboots)
        find_states_that_reboot(&transaction);
    drop_state_patches(&transaction);
    if (cvc_save_bytes(&transaction, &state->is_active, sizeof state->is_active))
        state->is_active = is_active;
    if (state->needs_reboot) {
        cvc_reboot(&transaction, registry->selection);
    } else {
        cvc_apply_state_patches(&transaction);
        apply_changed_levels(&transaction);
    }
    return cvc_commit(&transaction, CVC_OK);
}

cvc_status cvc_enter_state(cvc_registry *registry, const char *state)
{
    return switch_state(registry, state, true);
}

cvc_status cvc_leave_state(cvc_registry *registry, const char *state)
{
    return switch_state(registry, state, false);
}

cvc_status cvc_get_state(const cvc_registry *registry, uint32_t index, cvc_state_info *out)
{
    const char *name;
    if (!registry->loaded || cvc_blob_state(&registry->loaded->blob, index, &name) != CVC_OK)
        return CVC_ERR_NOT_FOUND;
    memset(out, 0, sizeof *out);
    out->name = name;
    out->is_active = registry->loaded->states[index].is_active;
    return CVC_OK;
}
