/* What the host can ask about one variable: its text, its traits, its layers and its limits. */
#include "registry/active_limits.h"
#include "registry/resolve.h"
#include "rules/option_lock.h"

const char *cvc_get_string(const cvc_var *var)
{
    const cvc_variable *variable = cvc_const_variable_of(var);
    return variable->type == CVC_TYPE_STRING ? variable->as.text.current : "";
}

const char *cvc_get_text(const cvc_registry *registry, const cvc_var *var, char buffer[CVC_NUMBER_TEXT_SIZE])
{
    const cvc_variable *variable = cvc_const_variable_of(var);
    (void)registry;
    if (cvc_is_number(variable))
        return cvc_value_format(var->game, (cvc_type)variable->type, buffer);
    return variable->type == CVC_TYPE_COMMAND ? "" : variable->as.text.current;
}

void cvc_describe(const cvc_var *var, cvc_var_info *out)
{
    const cvc_variable *variable = cvc_const_variable_of(var);
    memset(out, 0, sizeof *out);
    out->name = cvc_name_of(variable).start;
    out->help = variable->help ? variable->help : "";
    out->type = (cvc_type)variable->type;
    out->flags = cvc_reported_flags(variable);
    out->set_by = variable->type == CVC_TYPE_COMMAND ? CVC_BY_CONSTRUCTOR : cvc_winning_tag(variable);
    out->is_locked = cvc_option_lock(out->set_by, 0, 0) != CVC_LOCK_NONE;
    out->has_range = cvc_is_ranged(variable);
    if (out->has_range) {
        out->min = cvc_scalar_amount(variable, variable->as.number.min);
        out->max = cvc_scalar_amount(variable, variable->as.number.max);
    }
}

/* Where one of the blob's entries comes from. `patch` is as a variable knows it. */
static void trace_entry(const cvc_registry *registry, uint32_t entry, uint32_t patch, cvc_entry *origin,
                        cvc_patch_info *terms)
{
    cvc_format_entry(&registry->loaded->blob, entry, origin);
    memset(terms, 0, sizeof *terms);
    if (patch != NO_PATCH)
        cvc_blob_patch(&registry->loaded->blob, patch - 1, terms);
}

cvc_status cvc_get_layer(const cvc_registry *registry, const cvc_var *var, uint32_t index, cvc_layer *out)
{
    const cvc_variable *variable = cvc_const_variable_of(var);
    if (index > variable->slot_count || variable->type == CVC_TYPE_COMMAND)
        return CVC_ERR_NOT_FOUND;
    const cvc_slot *slot = index > 0 ? &cvc_slots_of(variable)[index - 1] : NULL;
    memset(out, 0, sizeof *out);
    out->text = cvc_raw_text(registry, variable, slot, out->buffer);
    out->wins = slot == cvc_winner(variable);
    if (!slot)
        return CVC_OK;
    out->set_by = cvc_slot_tag(slot);
    out->source = cvc_slot_is_hosts(slot) ? CVC_FROM_HOST : CVC_FROM_BLOB;
    out->refused = !cvc_accepts(variable, slot);
    if (cvc_slot_form(slot) != SLOT_ENTRY)
        return CVC_OK;
    cvc_entry origin;
    cvc_patch_info terms;
    trace_entry(registry, cvc_slot_entry(slot), cvc_slot_patch(slot), &origin, &terms);
    out->file = origin.file;
    out->line = origin.line;
    out->state = terms.state;
    out->overlay = origin.overlay;
    return CVC_OK;
}

cvc_status cvc_get_limit(const cvc_registry *registry, const cvc_var *var, cvc_limit_kind kind, cvc_limit *out)
{
    const cvc_variable *variable = cvc_const_variable_of(var);
    const cvc_held_limit *limit = (unsigned)kind <= CVC_LIMIT_MAX ? cvc_tightest_limit(registry, variable, kind) : NULL;
    if (!limit)
        return CVC_ERR_NOT_FOUND;
    cvc_entry origin;
    cvc_patch_info terms;
    trace_entry(registry, limit->entry, limit->patch, &origin, &terms);
    memset(out, 0, sizeof *out);
    out->text = origin.text;
    out->value = cvc_amount_of_limit(registry, limit, kind, variable->type);
    out->decides = limit == cvc_deciding_limit(registry, variable, cvc_winner(variable));
    out->profile = terms.profile;
    out->state = terms.state;
    out->overlay = origin.overlay;
    out->file = origin.file;
    out->line = origin.line;
    return CVC_OK;
}
