/* The host's sets, and its unsets: of a variable, of a name, and of a whole tag. */
#include "registry/levels.h"
#include "registry/publish.h"
#include "registry/resolve.h"

#include <float.h>

/* Why a write with these arguments would fail, or CVC_OK. `variable` may be NULL. */
static cvc_status check_write(const cvc_registry *registry, const cvc_variable *variable, cvc_set_by set_by,
                              uint32_t options)
{
    if ((set_by != CVC_BY_CURRENT && !cvc_value_is_set_by((unsigned)set_by)) || (options & ~CVC_SET_NO_SINKS))
        return CVC_ERR_INVALID;
    return variable && variable->type == CVC_TYPE_COMMAND ? CVC_ERR_CLASH : cvc_may_write(registry);
}

static cvc_slot_key host_key(const cvc_variable *variable, cvc_set_by set_by)
{
    return cvc_make_key(set_by == CVC_BY_CURRENT ? cvc_winning_tag(variable) : set_by, SOURCE_HOST);
}

static cvc_status notice_of_win(const cvc_registry *registry, const cvc_variable *variable, const cvc_slot *slot)
{
    if (!cvc_is_live(variable))
        return CVC_DEFERRED;
    bool is_clamped = cvc_has_bounds(variable) && (cvc_would_clamp(registry, variable, cvc_slot_scalar(slot)) ||
                                                   cvc_deciding_limit(registry, variable, slot));
    return is_clamped ? CVC_CLAMPED : CVC_OK;
}

static cvc_status commit_set(cvc_transaction *transaction, cvc_variable *variable, cvc_content content,
                             cvc_status if_it_wins)
{
    cvc_status notice = cvc_assign(transaction, variable, content) ? if_it_wins : CVC_OUTRANKED;
    return cvc_commit(transaction, cvc_is_live(variable) ? notice : CVC_DEFERRED);
}

/* Replacing the number that wins cannot fail, and so needs no undo log. That saves a fifth of a set by name. */
static cvc_status set_scalar(cvc_registry *registry, cvc_variable *variable, cvc_scalar scalar, cvc_slot_key key,
                             uint32_t options)
{
    cvc_slot *top = variable->slot_count > 0 ? &cvc_writable_slots(variable)[variable->slot_count - 1] : NULL;
    cvc_content content = cvc_scalar_content(scalar, key, 0);
    cvc_slot wanted;
    cvc_fill_slot(&wanted, content);
    cvc_status notice = notice_of_win(registry, variable, &wanted);
    if (!top || top->key != key || top->bits != SLOT_NUMBER || variable->group != NO_GROUP) {
        cvc_transaction transaction = cvc_begin(registry, options);
        return commit_set(&transaction, variable, content, notice);
    }
    cvc_fill_slot(top, content);
    variable->marks |= MARK_FORCED;
    if (cvc_publish(registry, variable, options))
        cvc_run_callbacks(registry, variable);
    return notice;
}

cvc_status cvc_set_checked(cvc_registry *registry, cvc_variable *variable, cvc_slice text, cvc_set_by set_by,
                           uint32_t options)
{
    assert(variable->type != CVC_TYPE_COMMAND && cvc_may_write(registry) == CVC_OK);
    cvc_slot_key key = host_key(variable, set_by);
    if (cvc_is_number(variable))
        return set_scalar(registry, variable, cvc_read_scalar(registry, variable, text, variable->type), key, options);
    cvc_transaction transaction = cvc_begin(registry, options);
    return commit_set(&transaction, variable, cvc_text_content(&transaction, variable, text, key, 0), CVC_OK);
}

static cvc_status set_number(cvc_registry *registry, cvc_var *var, cvc_number number, cvc_type given, cvc_set_by set_by,
                             uint32_t options)
{
    cvc_variable *variable = cvc_variable_of(var);
    cvc_status status = check_write(registry, variable, set_by, options);
    if (status != CVC_OK)
        return status;
    if (cvc_is_number(variable))
        return set_scalar(registry, variable, cvc_scalar_of_number(number, variable->type), host_key(variable, set_by),
                          options);
    char buffer[CVC_NUMBER_TEXT_SIZE];
    return cvc_set_checked(registry, variable, cvc_slice_of(cvc_value_format(number, given, buffer)), set_by, options);
}

cvc_status cvc_set_bool(cvc_registry *registry, cvc_var *var, bool value, cvc_set_by set_by, uint32_t options)
{
    return cvc_set_int(registry, var, value, set_by, options);
}

cvc_status cvc_set_int(cvc_registry *registry, cvc_var *var, int32_t value, cvc_set_by set_by, uint32_t options)
{
    return set_number(registry, var, cvc_value_of_int(value), CVC_TYPE_INT, set_by, options);
}

cvc_status cvc_set_float(cvc_registry *registry, cvc_var *var, float value, cvc_set_by set_by, uint32_t options)
{
    if (value >= -FLT_MAX && value <= FLT_MAX)
        return set_number(registry, var, cvc_value_of_float(value), CVC_TYPE_FLOAT, set_by, options);
    return CVC_ERR_INVALID;
}

cvc_status cvc_set_text(cvc_registry *registry, cvc_var *var, const char *text, cvc_set_by set_by, uint32_t options)
{
    cvc_variable *variable = cvc_variable_of(var);
    cvc_status status = check_write(registry, variable, set_by, options);
    return status == CVC_OK ? cvc_set_checked(registry, variable, cvc_slice_of(text), set_by, options) : status;
}

cvc_status cvc_set_named(cvc_registry *registry, const char *name, const char *text, cvc_set_by set_by,
                         uint32_t options)
{
    cvc_slice wanted = cvc_slice_of(name);
    cvc_variable *variable = cvc_lookup(registry, wanted);
    cvc_status status = wanted.length > 0 ? check_write(registry, variable, set_by, options) : CVC_ERR_INVALID;
    if (status != CVC_OK)
        return status;
    if (!variable || cvc_is_vacant(variable))
        variable = cvc_intern(registry, wanted);
    return variable ? cvc_set_checked(registry, variable, cvc_slice_of(text), set_by, options) : CVC_ERR_NO_MEMORY;
}

/* ---- Unsetting ---- */

static cvc_status check_unset(const cvc_registry *registry, const cvc_variable *variable, cvc_set_by set_by,
                              uint32_t options)
{
    cvc_set_by as_for_a_set = set_by == CVC_BY_ANY ? CVC_BY_CURRENT : set_by;
    return check_write(registry, variable, as_for_a_set, options & ~CVC_UNSET_KEEP_BLOB);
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
