/* One variable: its slots, and what they read as. */
#include "registry.h"

const cvc_slot *cvc_slot_at(const cvc_variable *v, unsigned rank)
{
    const cvc_slot *slots = cvc_slots_of(v);
    for (size_t i = 0; i < v->slot_count; i++)
        if (slots[i].rank == rank)
            return &slots[i];
    return NULL;
}

/* ---- Values ---- */

cvc_scalar cvc_scalar_of_text(cvc_slice text, unsigned type)
{
    const char *word = text.length > 0 && cvc_text_is_digit(text.start[0]) ? NULL : cvc_value_of_word(text);
    if (word)
        text = cvc_slice_at(word, 1);
    return type == CVC_TYPE_FLOAT ? cvc_scalar_of_float(cvc_value_parse_float(text))
                                  : cvc_scalar_of_int(cvc_value_parse_int(text), type);
}

static cvc_scalar default_scalar(const cvc_registry *registry, const cvc_variable *v)
{
    if (v->group == NO_GROUP)
        return v->as.number.initial;
    const cvc_blob *blob = &registry->loaded->blob;
    if (v->group == RESOLUTION_GROUP)
        return cvc_scalar_of_float(cvb_float(blob, CVB_META, 0, CVB_META_RESOLUTION_DEFAULT));
    return cvc_scalar_of_int((int32_t)cvc_group_field(blob, v->group, CVB_GROUP_DEFAULT), v->type);
}

cvc_scalar cvc_raw_scalar(const cvc_registry *registry, const cvc_variable *v, const cvc_slot *slot, unsigned type)
{
    if (!slot && cvc_is_number(v))
        return default_scalar(registry, v);
    if (!slot || cvc_slot_form(slot) == SLOT_TEXT)
        return cvc_scalar_of_text(cvc_slice_of(cvc_raw_string(registry, v, slot)), type);
    if (cvc_slot_form(slot) == SLOT_NUMBER)
        return cvc_slot_scalar(slot);

    const cvc_blob *blob = &registry->loaded->blob;
    uint32_t value = cvb_field(blob, CVB_ENTRIES, cvc_slot_entry(slot), CVB_ENTRY_VALUE);
    return type == CVC_TYPE_FLOAT ? cvc_scalar_of_float(cvb_float(blob, CVB_VALUES, value, CVB_VALUE_FLOAT))
                                  : cvc_scalar_of_int((int32_t)cvb_field(blob, CVB_VALUES, value, CVB_VALUE_INT), type);
}

cvc_scalar cvc_clamp_scalar(const cvc_registry *registry, const cvc_variable *v, cvc_scalar scalar)
{
    if (v->group >= FIRST_GROUP && cvb_behaves(&registry->loaded->blob, CVB_CLAMP_LEVELS))
        scalar.whole = cvc_value_clamp(scalar.whole, 0, cvc_level_count(registry, v->group) - 1);
    if (!cvc_is_ranged(v))
        return scalar;
    if (cvc_scalar_is_less(v, scalar, v->as.number.min))
        return v->as.number.min;
    return cvc_scalar_is_less(v, v->as.number.max, scalar) ? v->as.number.max : scalar;
}

bool cvc_would_clamp(const cvc_registry *registry, const cvc_variable *v, cvc_scalar scalar)
{
    cvc_scalar clamped = cvc_clamp_scalar(registry, v, scalar);
    return cvc_scalar_is_less(v, scalar, clamped) || cvc_scalar_is_less(v, clamped, scalar);
}

const char *cvc_format_scalar(const cvc_variable *v, cvc_scalar scalar, char buffer[CVC_NUMBER_TEXT_SIZE])
{
    return cvc_value_format(cvc_number_of_scalar(scalar, v->type), (cvc_type)v->type, buffer);
}

/* For a blob's entry, and for any slot of a variable that is no number. */
const char *cvc_raw_string(const cvc_registry *registry, const cvc_variable *v, const cvc_slot *slot)
{
    if (!slot)
        return v->type == CVC_TYPE_STRING && v->as.text.initial ? v->as.text.initial : "";
    if (cvc_slot_form(slot) != SLOT_ENTRY)
        return cvc_slot_text(slot);
    const cvc_blob *blob = &registry->loaded->blob;
    return cvb_text(blob, CVB_VALUES, cvb_field(blob, CVB_ENTRIES, cvc_slot_entry(slot), CVB_ENTRY_VALUE),
                    CVB_VALUE_TEXT);
}

const char *cvc_raw_text(const cvc_registry *registry, const cvc_variable *v, const cvc_slot *slot,
                         char buffer[CVC_NUMBER_TEXT_SIZE])
{
    if (!cvc_is_number(v) || (slot && cvc_slot_form(slot) == SLOT_ENTRY))
        return cvc_raw_string(registry, v, slot);
    return cvc_format_scalar(v, cvc_raw_scalar(registry, v, slot, v->type), buffer);
}

/* ---- Reading ---- */

const char *cvc_get_string(const cvc_var *var)
{
    const cvc_variable *v = cvc_const_variable_of(var);
    return v->type == CVC_TYPE_STRING ? v->as.text.current : "";
}

const char *cvc_get_text(const cvc_registry *registry, const cvc_var *var, char buffer[CVC_NUMBER_TEXT_SIZE])
{
    const cvc_variable *v = cvc_const_variable_of(var);
    (void)registry;
    if (cvc_is_number(v))
        return cvc_value_format(var->game, (cvc_type)v->type, buffer);
    return v->type == CVC_TYPE_COMMAND ? "" : v->as.text.current;
}

uint32_t cvc_reported_flags(const cvc_variable *v)
{
    uint32_t hosts = v->state & STATE_REGISTERED ? v->flags : 0;
    if (v->group != NO_GROUP)
        return (hosts & ~CVC_FLAG_CHEAT) | CVC_FLAG_SCALABILITY_GROUP;
    if (cvc_is_live(v) || v->type == CVC_TYPE_COMMAND)
        return v->flags;
    return CVC_FLAG_UNREGISTERED | (v->type == CVC_TYPE_UNKNOWN ? CVC_FLAG_CREATED_FROM_INI : 0);
}

static double bound_as_double(const cvc_variable *v, cvc_scalar bound)
{
    return v->type == CVC_TYPE_FLOAT ? (double)bound.real : (double)bound.whole;
}

void cvc_describe(const cvc_var *var, cvc_var_info *out)
{
    const cvc_variable *v = cvc_const_variable_of(var);
    memset(out, 0, sizeof *out);
    out->name = cvc_name_of(v).start;
    out->help = v->help ? v->help : "";
    out->type = (cvc_type)v->type;
    out->flags = cvc_reported_flags(v);
    out->set_by = v->type == CVC_TYPE_COMMAND ? CVC_BY_CONSTRUCTOR : cvc_winning_tag(v);
    out->is_locked = out->set_by > CVC_BY_GAME_SETTING;
    out->has_range = cvc_is_ranged(v);
    if (out->has_range) {
        out->min = bound_as_double(v, v->as.number.min);
        out->max = bound_as_double(v, v->as.number.max);
    }
}

cvc_status cvc_get_layer(const cvc_registry *registry, const cvc_var *var, uint32_t index, cvc_layer *out)
{
    const cvc_variable *v = cvc_const_variable_of(var);
    if (index > v->slot_count || v->type == CVC_TYPE_COMMAND)
        return CVC_ERR_NOT_FOUND;
    const cvc_slot *slot = index > 0 ? &cvc_slots_of(v)[index - 1] : NULL;
    memset(out, 0, sizeof *out);
    out->text = cvc_raw_text(registry, v, slot, out->buffer);
    out->wins = slot == cvc_winner(v);
    if (!slot)
        return CVC_OK;
    out->set_by = cvc_slot_tag(slot);
    out->source = cvc_slot_is_hosts(slot) ? CVC_FROM_HOST : CVC_FROM_BLOB;
    out->refused = !cvc_accepts(v, slot);
    if (cvc_slot_form(slot) == SLOT_ENTRY)
        cvc_format_origin(&registry->loaded->blob, CVB_ORIGINS, cvc_slot_entry(slot), &out->file, &out->line);
    return CVC_OK;
}
