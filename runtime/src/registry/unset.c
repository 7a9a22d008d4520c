/* The host's unsets: of a variable, of a name, and of a whole tag. */
#include "registry/levels.h"
#include "registry/loaded_blob.h"
#include "registry/set.h"

static cvc_status check_unset(const cvc_registry *registry, const cvc_variable *variable, cvc_set_by set_by,
                              uint32_t options)
{
    cvc_set_by as_for_a_set = set_by == CVC_BY_ANY ? CVC_BY_CURRENT : set_by;
    return cvc_check_write(registry, variable, as_for_a_set, options & ~CVC_UNSET_KEEP_BLOB);
}

/* Returns whether there was anything to remove. A variable that loses its winner gets MARK_FORCED. */
static bool remove_values(cvc_transaction *transaction, cvc_variable *variable, cvc_set_by tag)
{
    bool keep_blob = (transaction->options & CVC_UNSET_KEEP_BLOB) != 0;
    const cvc_slot *winner = cvc_winner(variable);
    cvc_slot_key winning_key = winner ? winner->key : 0;
    bool removed = false;
    for (size_t i = variable->slot_count; i-- > 0;) {
        const cvc_slot *slot = &cvc_slots_of(variable)[i];
        bool has_tag = tag == CVC_BY_ANY || tag == cvc_slot_tag(slot);
        /* A state's value goes only when the state is left. */
        bool is_kept = slot->key == cvc_state_key() || (keep_blob && !cvc_slot_is_hosts(slot));
        if (has_tag && !is_kept)
            removed |= cvc_put(transaction, variable, cvc_no_content(slot->key));
    }
    if (winner && !cvc_slot_at(variable, winning_key))
        variable->marks |= MARK_FORCED;
    return removed;
}

static void apply_uncovered_level(cvc_transaction *transaction, const cvc_variable *variable)
{
    if (variable->group != NO_GROUP && (variable->marks & MARK_FORCED))
        cvc_apply_group(transaction, variable->group);
}

/* `variable` is NULL for a name that the registry has not met. */
static cvc_status unset_variable(cvc_registry *registry, cvc_variable *variable, cvc_set_by set_by, uint32_t options)
{
    cvc_status status = check_unset(registry, variable, set_by, options);
    if (status != CVC_OK)
        return status;
    if (!variable)
        return CVC_UNCHANGED;
    cvc_transaction transaction = cvc_begin(registry, options);
    bool removed = remove_values(&transaction, variable, set_by == CVC_BY_CURRENT ? cvc_winning_tag(variable) : set_by);
    apply_uncovered_level(&transaction, variable);
    return cvc_commit(&transaction, removed ? CVC_OK : CVC_UNCHANGED);
}

cvc_status cvc_unset(cvc_registry *registry, cvc_var *var, cvc_set_by set_by, uint32_t options)
{
    return unset_variable(registry, cvc_variable_of(var), set_by, options);
}

cvc_status cvc_unset_named(cvc_registry *registry, const char *name, cvc_set_by set_by, uint32_t options)
{
    if (!name[0])
        return CVC_ERR_INVALID;
    return unset_variable(registry, cvc_lookup(registry, cvc_slice_of(name)), set_by, options);
}

cvc_status cvc_unset_all(cvc_registry *registry, cvc_set_by set_by, uint32_t options)
{
    cvc_status status = set_by == CVC_BY_CURRENT ? CVC_ERR_INVALID : check_unset(registry, NULL, set_by, options);
    if (status != CVC_OK)
        return status;
    cvc_transaction transaction = cvc_begin(registry, options);
    bool removed = false;
    for (size_t i = 0; i < registry->bucket_count; i++)
        if (registry->buckets[i])
            removed |= remove_values(&transaction, registry->buckets[i], set_by);
    /* Afterwards, and in the blob's order, so that the order of the names cannot matter. */
    for (uint32_t group = RESOLUTION_GROUP; registry->loaded && group < cvc_groups_end(&registry->loaded->blob);
         group++)
        apply_uncovered_level(&transaction, cvc_group_variable(registry, group));
    return cvc_commit(&transaction, removed ? CVC_OK : CVC_UNCHANGED);
}
