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

/* Room is never given back, so a rollback needs no memory. */
bool cvc_make_room(const cvc_registry *registry, cvc_variable *v, unsigned rank)
{
    if (v->slot_count < INLINE_SLOTS || (v->marks & MARK_SPILLED) || cvc_slot_at(v, rank))
        return true;
    cvc_slot *slots = (cvc_slot *)cvc_allocate(registry, MAX_SLOTS * sizeof *slots);
    if (!slots)
        return false;
    memcpy(slots, v->inline_slots, sizeof v->inline_slots);
    memcpy(v->inline_slots[0].payload, &slots, sizeof slots);
    v->marks |= MARK_SPILLED;
    return true;
}

cvc_slot cvc_exchange_slot(cvc_variable *v, cvc_slot slot)
{
    cvc_slot *slots = cvc_writable_slots(v);
    size_t count = v->slot_count;
    size_t at = 0;
    while (at < count && slots[at].rank < slot.rank)
        at++;
    bool exists = at < count && slots[at].rank == slot.rank;
    cvc_slot old = exists ? slots[at] : cvc_slot_empty(slot.rank);

    if (cvc_slot_form(&slot) != SLOT_EMPTY) {
        if (!exists && at < count)
            memmove(slots + at + 1, slots + at, (count - at) * sizeof *slots);
        slots[at] = slot;
        v->slot_count = (uint8_t)(count + !exists);
    } else if (exists) {
        if (at + 1 < count)
            memmove(slots + at, slots + at + 1, (count - at - 1) * sizeof *slots);
        v->slot_count--;
    }
    return old;
}

/* ---- Values ---- */

cvc_scalar cvc_scalar_of_number(cvc_number number, unsigned type)
{
    cvc_scalar scalar;
    if (type == CVC_TYPE_FLOAT)
        scalar.real = number.as_float;
    else
        scalar.whole = type == CVC_TYPE_BOOL ? number.as_bool != 0 : number.as_int;
    return scalar;
}

cvc_scalar cvc_scalar_of_text(cvc_slice text, unsigned type)
{
    const char *word = cvc_value_of_word(text);
    if (word)
        text = cvc_slice_at(word, 1);
    if (type != CVC_TYPE_FLOAT)
        return cvc_scalar_of_number(cvc_value_of_int(cvc_value_parse_int(text)), type);
    cvc_scalar scalar;
    scalar.real = cvc_value_parse_float(text);
    return scalar;
}

cvc_number cvc_number_of_scalar(cvc_scalar scalar, unsigned type)
{
    return type == CVC_TYPE_FLOAT ? cvc_value_of_float(scalar.real) : cvc_value_of_int(scalar.whole);
}

static cvc_number default_number(const cvc_registry *registry, const cvc_variable *v)
{
    if (v->group == RESOLUTION_GROUP)
        return cvc_value_of_float(cvb_float(&registry->loaded->blob, CVB_META, 0, CVB_META_RESOLUTION_DEFAULT));
    if (v->group != NO_GROUP)
        return cvc_value_of_int((int32_t)cvc_group_field(&registry->loaded->blob, v->group, CVB_GROUP_DEFAULT));
    if (cvc_is_number(v))
        return cvc_number_of_scalar(v->as.number.initial, v->type);
    return cvc_value_parse(cvc_slice_of(cvc_raw_string(registry, v, NULL)));
}

static cvc_number entry_number(const cvc_blob *blob, uint32_t entry, unsigned type)
{
    uint32_t value = cvb_field(blob, CVB_ENTRIES, entry, CVB_ENTRY_VALUE);
    if (type == CVC_TYPE_FLOAT)
        return cvc_value_of_float(cvb_float(blob, CVB_VALUES, value, CVB_VALUE_FLOAT));
    int32_t whole = (int32_t)cvb_field(blob, CVB_VALUES, value, CVB_VALUE_INT);
    cvc_number number = cvc_value_of_int(type == CVC_TYPE_BOOL ? whole != 0 : whole);
    if (type != CVC_TYPE_BOOL && type != CVC_TYPE_INT)
        number.as_float = cvb_float(blob, CVB_VALUES, value, CVB_VALUE_FLOAT);
    return number;
}

cvc_number cvc_raw_number(const cvc_registry *registry, const cvc_variable *v, const cvc_slot *slot)
{
    if (!slot)
        return default_number(registry, v);
    if (cvc_slot_form(slot) == SLOT_ENTRY)
        return entry_number(&registry->loaded->blob, cvc_slot_entry(slot), v->type);

    const char *text = cvc_slot_owned_text(slot);
    if (text && !cvc_is_number(v))
        return cvc_value_parse(cvc_slice_of(text));
    cvc_scalar scalar;
    if (text)
        scalar = cvc_scalar_of_text(cvc_slice_of(text), v->type);
    else
        memcpy(&scalar, slot->payload, sizeof scalar);
    return cvc_number_of_scalar(scalar, v->type);
}

cvc_number cvc_clamp_number(const cvc_registry *registry, const cvc_variable *v, cvc_number number)
{
    if (v->group >= FIRST_GROUP && cvb_behaves(&registry->loaded->blob, CVB_CLAMP_LEVELS))
        return cvc_value_of_int(cvc_value_clamp(number.as_int, 0, cvc_level_count(registry, v->group) - 1));
    if (v->group != NO_GROUP || !(v->state & STATE_RANGED))
        return number;
    if (v->type == CVC_TYPE_INT)
        return cvc_value_of_int(cvc_value_clamp(number.as_int, v->as.number.min.whole, v->as.number.max.whole));
    if (number.as_float < v->as.number.min.real)
        return cvc_value_of_float(v->as.number.min.real);
    return number.as_float > v->as.number.max.real ? cvc_value_of_float(v->as.number.max.real) : number;
}

/* For a blob's entry, and for any slot of a variable that is no number. */
const char *cvc_raw_string(const cvc_registry *registry, const cvc_variable *v, const cvc_slot *slot)
{
    if (!slot)
        return v->type == CVC_TYPE_STRING && v->as.text.initial ? v->as.text.initial : "";
    if (cvc_slot_form(slot) != SLOT_ENTRY)
        return cvc_slot_owned_text(slot);
    const cvc_blob *blob = &registry->loaded->blob;
    return cvb_text(blob, CVB_VALUES, cvb_field(blob, CVB_ENTRIES, cvc_slot_entry(slot), CVB_ENTRY_VALUE),
                    CVB_VALUE_TEXT);
}

const char *cvc_raw_text(const cvc_registry *registry, const cvc_variable *v, const cvc_slot *slot,
                         char buffer[CVC_NUMBER_TEXT_SIZE])
{
    if (!cvc_is_number(v) || (slot && cvc_slot_form(slot) == SLOT_ENTRY))
        return cvc_raw_string(registry, v, slot);
    return cvc_value_format(cvc_raw_number(registry, v, slot), (cvc_type)v->type, buffer);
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
    out->has_range = (v->state & STATE_RANGED) && v->group == NO_GROUP;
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
