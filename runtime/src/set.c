/* The host's sets and unsets. */
#include "registry.h"

#include <float.h>

cvc_content cvc_text_content(cvc_transaction *t, const cvc_variable *v, cvc_slice text, unsigned rank, unsigned bits)
{
    if (cvc_is_number(v))
        return cvc_scalar_content(cvc_scalar_of_text(text, v->type), rank, bits);
    char *copy = t->status == CVC_OK ? cvc_copy_text(t->registry, text) : NULL;
    if (copy)
        return cvc_pointer_content(copy, rank, bits);
    cvc_fail(t, CVC_ERR_NO_MEMORY);
    return cvc_no_content(rank);
}

bool cvc_store(cvc_transaction *t, cvc_variable *v, cvc_content content)
{
    if (!cvc_put(t, v, content))
        return false;
    const cvc_slot *winner = cvc_winner(v);
    bool is_command = v->type == CVC_TYPE_COMMAND;
    bool wins = winner && winner->rank == content.rank && !is_command;
    if (wins && !t->booting)
        v->marks |= MARK_FORCED;
    if (is_command || (!wins && !t->booting && cvc_is_live(v)))
        cvc_note_refusal(t, v, content);
    return wins;
}

bool cvc_assign(cvc_transaction *t, cvc_variable *v, cvc_content content)
{
    bool wins = cvc_store(t, v, content);
    if (wins && v->group != NO_GROUP)
        cvc_apply_group(t, v->group);
    return wins;
}

cvc_variable *cvc_config_target(cvc_transaction *t, cvc_slice name)
{
    cvc_variable *v = name.length > 0 ? cvc_intern_in(t, name) : NULL;
    return v && v->type != CVC_TYPE_COMMAND ? v : NULL;
}

static cvc_status check_write(const cvc_registry *registry, const cvc_variable *v, cvc_set_by set_by, uint32_t options)
{
    if ((set_by != CVC_BY_CURRENT && !cvc_value_is_set_by((unsigned)set_by)) || (options & ~CVC_SET_NO_SINKS))
        return CVC_ERR_INVALID;
    return v && v->type == CVC_TYPE_COMMAND ? CVC_ERR_CLASH : cvc_may_write(registry);
}

static unsigned host_rank(const cvc_variable *v, cvc_set_by set_by)
{
    return (unsigned)(set_by == CVC_BY_CURRENT ? cvc_winning_tag(v) : set_by) + RANK_HOST;
}

static cvc_status notice_of_win(const cvc_registry *registry, const cvc_variable *v, cvc_scalar scalar)
{
    if (!cvc_is_live(v))
        return CVC_DEFERRED;
    bool has_bounds = v->group != NO_GROUP || (v->state & STATE_RANGED);
    return has_bounds && cvc_would_clamp(registry, v, scalar) ? CVC_CLAMPED : CVC_OK;
}

static cvc_status commit_set(cvc_transaction *t, cvc_variable *v, cvc_content content, cvc_status if_it_wins)
{
    cvc_status notice = cvc_assign(t, v, content) ? if_it_wins : CVC_OUTRANKED;
    return cvc_commit(t, cvc_is_live(v) ? notice : CVC_DEFERRED);
}

/* Replacing the number that wins cannot fail, and so needs no undo log. */
static cvc_status set_scalar(cvc_registry *registry, cvc_variable *v, cvc_scalar scalar, unsigned rank,
                             uint32_t options)
{
    cvc_slot *top = v->slot_count > 0 ? &cvc_writable_slots(v)[v->slot_count - 1] : NULL;
    cvc_status notice = notice_of_win(registry, v, scalar);
    if (!top || top->rank != rank || top->bits != SLOT_NUMBER || v->group != NO_GROUP) {
        cvc_transaction t = cvc_begin(registry, options);
        return commit_set(&t, v, cvc_scalar_content(scalar, rank, 0), notice);
    }
    cvc_fill_slot(top, cvc_scalar_content(scalar, rank, 0));
    v->marks |= MARK_FORCED;
    if (cvc_publish(registry, v, options))
        cvc_run_callbacks(registry, v);
    return notice;
}

cvc_status cvc_set_checked(cvc_registry *registry, cvc_variable *v, cvc_slice text, cvc_set_by set_by, uint32_t options)
{
    unsigned rank = host_rank(v, set_by);
    if (cvc_is_number(v))
        return set_scalar(registry, v, cvc_scalar_of_text(text, v->type), rank, options);
    cvc_transaction t = cvc_begin(registry, options);
    return commit_set(&t, v, cvc_text_content(&t, v, text, rank, 0), CVC_OK);
}

static cvc_status set_number(cvc_registry *registry, cvc_var *var, cvc_number number, cvc_type given, cvc_set_by set_by,
                             uint32_t options)
{
    cvc_variable *v = cvc_variable_of(var);
    cvc_status status = check_write(registry, v, set_by, options);
    if (status != CVC_OK)
        return status;
    if (cvc_is_number(v))
        return set_scalar(registry, v, cvc_scalar_of_number(number, v->type), host_rank(v, set_by), options);
    char buffer[CVC_NUMBER_TEXT_SIZE];
    return cvc_set_checked(registry, v, cvc_slice_of(cvc_value_format(number, given, buffer)), set_by, options);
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
    cvc_variable *v = cvc_variable_of(var);
    cvc_status status = check_write(registry, v, set_by, options);
    return status == CVC_OK ? cvc_set_checked(registry, v, cvc_slice_of(text), set_by, options) : status;
}

cvc_status cvc_set_named(cvc_registry *registry, const char *name, const char *text, cvc_set_by set_by,
                         uint32_t options)
{
    cvc_slice wanted = cvc_slice_of(name);
    cvc_variable *v = cvc_lookup(registry, wanted);
    cvc_status status = wanted.length > 0 ? check_write(registry, v, set_by, options) : CVC_ERR_INVALID;
    if (status != CVC_OK)
        return status;
    if (!v || cvc_is_vacant(v))
        v = cvc_intern(registry, wanted);
    return v ? cvc_set_checked(registry, v, cvc_slice_of(text), set_by, options) : CVC_ERR_NO_MEMORY;
}

/* Returns whether there was anything to remove. */
static bool remove_values(cvc_transaction *t, cvc_variable *v, cvc_set_by tag, bool keep_blob)
{
    bool removed = false;
    for (size_t i = v->slot_count; i-- > 0;) {
        const cvc_slot *slot = &cvc_slots_of(v)[i];
        if ((tag == CVC_BY_ANY || tag == cvc_slot_tag(slot)) && (cvc_slot_is_hosts(slot) || !keep_blob))
            removed |= cvc_put(t, v, cvc_no_content(slot->rank));
    }
    return removed;
}

cvc_status cvc_unset(cvc_registry *registry, cvc_var *var, cvc_set_by set_by, uint32_t options)
{
    cvc_variable *v = cvc_variable_of(var);
    cvc_status status =
        check_write(registry, v, set_by == CVC_BY_ANY ? CVC_BY_CURRENT : set_by, options & ~CVC_UNSET_KEEP_BLOB);
    if (status != CVC_OK)
        return status;
    const cvc_slot *winner = cvc_winner(v);
    unsigned winning_rank = winner ? winner->rank : 0;
    cvc_set_by tag = set_by == CVC_BY_CURRENT ? cvc_winning_tag(v) : set_by;

    cvc_transaction t = cvc_begin(registry, options);
    bool removed = remove_values(&t, v, tag, (options & CVC_UNSET_KEEP_BLOB) != 0);
    if (winner && !cvc_slot_at(v, winning_rank)) {
        v->marks |= MARK_FORCED;
        if (v->group != NO_GROUP)
            cvc_apply_group(&t, v->group);
    }
    return cvc_commit(&t, removed ? CVC_OK : CVC_UNCHANGED);
}
