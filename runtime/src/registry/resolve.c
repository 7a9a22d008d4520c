/* From slots to values: defaults, the blob's entries, limits, levels and bounds. */
#include "registry/resolve.h"

cvc_scalar cvc_scalar_of_text(cvc_slice text, unsigned type)
{
    const char *word = text.length > 0 && cvc_text_is_digit(text.start[0]) ? NULL : cvc_value_of_word(text);
    if (word)
        text = cvc_slice_at(word, 1);
    return type == CVC_TYPE_FLOAT ? cvc_scalar_of_float(cvc_value_parse_float(text))
                                  : cvc_scalar_of_int(cvc_value_parse_int(text), type);
}

static cvb_details details_of(const cvc_registry *registry, const cvc_variable *variable, cvb_detail kind)
{
    cvb_details none = {0, 0};
    return registry->loaded ? cvc_format_details(&registry->loaded->blob, cvc_name_of(variable).start, kind) : none;
}

static const char *detail_text(const cvc_registry *registry, uint32_t row)
{
    return cvb_text(&registry->loaded->blob, CVB_DETAILS, row, CVB_DETAIL_TEXT);
}

const char *cvc_level_name(const cvc_registry *registry, const cvc_variable *variable, int32_t level)
{
    cvb_details names = details_of(registry, variable, CVB_LEVEL_NAME);
    if (variable->group < FIRST_GROUP || names.count == 0)
        return NULL;
    uint32_t index = level < 0 ? 0 : (uint32_t)level;
    return detail_text(registry, names.first + (index < names.count ? index : names.count - 1));
}

bool cvc_find_level(const cvc_registry *registry, const cvc_variable *variable, cvc_slice name, int32_t *level)
{
    if (variable->group < FIRST_GROUP)
        return false;
    cvb_details names = details_of(registry, variable, CVB_LEVEL_NAME);
    for (uint32_t i = 0; i < names.count && i < CVB_MAX_LEVELS; i++) {
        if (cvc_text_equals(name, detail_text(registry, names.first + i))) {
            *level = (int32_t)i;
            return true;
        }
    }
    return false;
}

cvc_scalar cvc_read_scalar(const cvc_registry *registry, const cvc_variable *variable, cvc_slice text, unsigned type)
{
    int32_t level;
    if (cvc_find_level(registry, variable, text, &level))
        return cvc_scalar_of_int(level, type);
    return cvc_scalar_of_text(text, type);
}

const char *cvc_format_scalar(const cvc_variable *variable, cvc_scalar scalar, char buffer[CVC_NUMBER_TEXT_SIZE])
{
    return cvc_value_format(cvc_number_of_scalar(scalar, variable->type), (cvc_type)variable->type, buffer);
}

static cvc_scalar default_scalar(const cvc_registry *registry, const cvc_variable *variable)
{
    if (variable->group == NO_GROUP)
        return variable->as.number.initial;
    const cvc_blob *blob = &registry->loaded->blob;
    if (variable->group == RESOLUTION_GROUP)
        return cvc_scalar_of_float(cvb_float(blob, CVB_META, 0, CVB_META_RESOLUTION_DEFAULT));
    return cvc_scalar_of_int((int32_t)cvc_group_field(blob, variable->group, CVB_GROUP_DEFAULT), variable->type);
}

cvc_scalar cvc_raw_scalar(const cvc_registry *registry, const cvc_variable *variable, const cvc_slot *slot,
                          unsigned type)
{
    if (!slot && cvc_is_number(variable))
        return default_scalar(registry, variable);
    if (!slot || cvc_slot_form(slot) == SLOT_TEXT)
        return cvc_read_scalar(registry, variable, cvc_slice_of(cvc_raw_string(registry, variable, slot)), type);
    if (cvc_slot_form(slot) == SLOT_NUMBER)
        return cvc_slot_scalar(slot);

    const cvc_blob *blob = &registry->loaded->blob;
    uint32_t value = cvb_field(blob, CVB_ENTRIES, cvc_slot_entry(slot), CVB_ENTRY_VALUE);
    return type == CVC_TYPE_FLOAT ? cvc_scalar_of_float(cvb_float(blob, CVB_VALUES, value, CVB_VALUE_FLOAT))
                                  : cvc_scalar_of_int((int32_t)cvb_field(blob, CVB_VALUES, value, CVB_VALUE_INT), type);
}

/* For a blob's entry, and for any slot of a variable that is no number. */
const char *cvc_raw_string(const cvc_registry *registry, const cvc_variable *variable, const cvc_slot *slot)
{
    if (!slot)
        return variable->type == CVC_TYPE_STRING && variable->as.text.initial ? variable->as.text.initial : "";
    assert(cvc_slot_form(slot) != SLOT_NUMBER);
    if (cvc_slot_form(slot) != SLOT_ENTRY)
        return cvc_slot_text(slot);
    const cvc_blob *blob = &registry->loaded->blob;
    return cvb_text(blob, CVB_VALUES, cvb_field(blob, CVB_ENTRIES, cvc_slot_entry(slot), CVB_ENTRY_VALUE),
                    CVB_VALUE_TEXT);
}

const char *cvc_raw_text(const cvc_registry *registry, const cvc_variable *variable, const cvc_slot *slot,
                         char buffer[CVC_NUMBER_TEXT_SIZE])
{
    bool is_kept_as_written = slot && (cvc_slot_form(slot) == SLOT_ENTRY || (slot->bits & SLOT_SUSPECT));
    if (!cvc_is_number(variable) || is_kept_as_written)
        return cvc_raw_string(registry, variable, slot);
    return cvc_format_scalar(variable, cvc_raw_scalar(registry, variable, slot, variable->type), buffer);
}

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

/* ---- Limits ---- */

double cvc_amount_of_limit(const cvc_registry *registry, const cvc_held_limit *limit, cvc_limit_kind kind,
                           unsigned type)
{
    assert(limit->patch != NO_PATCH);
    const cvc_blob *blob = &registry->loaded->blob;
    uint32_t value = cvb_field(blob, CVB_ENTRIES, limit->entry, CVB_ENTRY_VALUE);
    cvc_number number = cvc_value_of_int((int32_t)cvb_field(blob, CVB_VALUES, value, CVB_VALUE_INT));
    number.as_float = cvb_float(blob, CVB_VALUES, value, CVB_VALUE_FLOAT);
    return cvc_limit_amount(number, kind, (cvc_type)type);
}

bool cvc_lies_past(const cvc_registry *registry, const cvc_variable *variable, double amount, cvc_limit_kind kind,
                   double limit)
{
    const char *unlimited = cvc_format_detail(&registry->loaded->blob, cvc_name_of(variable).start, CVB_UNLIMITED);
    return cvc_breaks_limit(cvc_rank_of(amount, unlimited), kind, cvc_rank_of(limit, unlimited));
}

/* A limit is config, and the flags refuse it as they would a profile's value. */
static bool refuses_limits(const cvc_variable *variable)
{
    cvc_slot like_a_limit;
    cvc_fill_slot(&like_a_limit, cvc_entry_content(0, CVC_BY_DEVICE_PROFILE));
    return variable->type == CVC_TYPE_COMMAND || !cvc_accepts(variable, &like_a_limit);
}

const cvc_held_limit *cvc_tightest_limit(const cvc_registry *registry, const cvc_variable *variable,
                                         cvc_limit_kind kind)
{
    if (!cvc_is_limited(variable) || refuses_limits(variable))
        return NULL;
    const cvc_held_limit *profiles = &variable->extras->limits[LIMITS_OF_PROFILE][kind];
    const cvc_held_limit *states = &variable->extras->limits[LIMITS_OF_STATES][kind];
    if (states->patch == NO_PATCH)
        return profiles->patch == NO_PATCH ? NULL : profiles;
    if (profiles->patch == NO_PATCH)
        return states;
    bool state_is_tighter =
        cvc_lies_past(registry, variable, cvc_amount_of_limit(registry, profiles, kind, CVC_TYPE_UNKNOWN), kind,
                      cvc_amount_of_limit(registry, states, kind, CVC_TYPE_UNKNOWN));
    return state_is_tighter ? states : profiles;
}

/* The limit that takes the place of *amount, a value with that tag, which then receives it. NULL if none does. */
static const cvc_held_limit *apply_limits(const cvc_registry *registry, const cvc_variable *variable, cvc_set_by set_by,
                                          double *amount)
{
    const cvc_held_limit *deciding = NULL;
    for (unsigned i = CVC_LIMIT_MIN; i <= CVC_LIMIT_MAX && cvc_limits_reach(set_by); i++) {
        cvc_limit_kind kind = (cvc_limit_kind)i;
        const cvc_held_limit *limit = cvc_tightest_limit(registry, variable, kind);
        double bound = limit ? cvc_amount_of_limit(registry, limit, kind, variable->type) : 0;
        if (limit && cvc_lies_past(registry, variable, *amount, kind, bound)) {
            *amount = bound;
            deciding = limit;
        }
    }
    return deciding;
}

static cvc_set_by tag_of(const cvc_slot *slot)
{
    return slot ? cvc_slot_tag(slot) : CVC_BY_CONSTRUCTOR;
}

cvc_scalar cvc_limit_scalar(const cvc_registry *registry, const cvc_variable *variable, cvc_scalar scalar,
                            cvc_set_by set_by)
{
    double amount = cvc_scalar_amount(variable, scalar);
    if (!cvc_is_limited(variable) || !apply_limits(registry, variable, set_by, &amount))
        return scalar;
    return variable->type == CVC_TYPE_FLOAT ? cvc_scalar_of_float((float)amount)
                                            : cvc_scalar_of_int((int32_t)amount, variable->type);
}

const cvc_held_limit *cvc_deciding_limit(const cvc_registry *registry, const cvc_variable *variable,
                                         const cvc_slot *slot)
{
    double amount;
    if (!cvc_is_limited(variable) || variable->type == CVC_TYPE_COMMAND)
        return NULL;
    if (cvc_is_number(variable)) {
        amount = cvc_scalar_amount(variable, cvc_raw_scalar(registry, variable, slot, variable->type));
    } else {
        cvc_slice text = cvc_slice_of(cvc_raw_string(registry, variable, slot));
        if (!cvc_value_fits(text, CVC_TYPE_FLOAT))
            return NULL;
        amount = cvc_exact_amount(cvc_value_parse(text));
    }
    return apply_limits(registry, variable, tag_of(slot), &amount);
}

const cvc_slot *cvc_text_source(const cvc_registry *registry, const cvc_variable *variable, cvc_slot *stand_in)
{
    const cvc_slot *winner = cvc_winner(variable);
    const cvc_held_limit *limit = variable->extras ? cvc_deciding_limit(registry, variable, winner) : NULL;
    if (!limit)
        return winner;
    cvc_fill_slot(stand_in, cvc_entry_content(limit->entry, tag_of(winner)));
    return stand_in;
}

/* ---- Levels ---- */

/* NULL if the group has none. */
static const cvc_variable *counting_variable(const cvc_registry *registry, uint32_t group)
{
    uint32_t name = cvc_group_field(&registry->loaded->blob, group, CVB_GROUP_COUNT_NAME);
    return name ? cvc_lookup_blob_name(registry, name - 1) : NULL;
}

/* The strongest value that is not from a file that the player could edit, or NULL. `variable` may be NULL. */
static const cvc_slot *counting_slot(const cvc_variable *variable)
{
    for (size_t i = variable ? variable->slot_count : 0; i-- > 0;)
        if (!(cvc_slots_of(variable)[i].bits & (SLOT_PLAYERS_ONLY | SLOT_SUSPECT)))
            return &cvc_slots_of(variable)[i];
    return NULL;
}

bool cvc_has_patched_count(const cvc_registry *registry, uint32_t group)
{
    return group != RESOLUTION_GROUP && cvc_slot_patch(counting_slot(counting_variable(registry, group))) != NO_PATCH;
}

/* The counting variable's flags and range are ignored, or the time of its registration would matter. */
int32_t cvc_level_count(const cvc_registry *registry, uint32_t group)
{
    const cvc_blob *blob = &registry->loaded->blob;
    assert(group >= FIRST_GROUP && group < cvc_groups_end(blob));
    const cvc_variable *variable = counting_variable(registry, group);
    const cvc_slot *slot = counting_slot(variable);
    if (!slot)
        return (int32_t)cvc_group_field(blob, group, CVB_GROUP_LEVEL_COUNT);
    unsigned type = cvc_is_number(variable) ? variable->type : (unsigned)CVC_TYPE_INT;
    cvc_scalar count = cvc_raw_scalar(registry, variable, slot, type);
    return cvc_value_clamp(cvc_number_of_scalar(count, type).as_int, 1, CVB_MAX_LEVELS);
}

cvc_scalar cvc_group_value(const cvc_registry *registry, uint32_t group)
{
    const cvc_variable *variable = cvc_group_variable(registry, group);
    const cvc_slot *winner = cvc_winner(variable);
    return cvc_limit_scalar(registry, variable, cvc_raw_scalar(registry, variable, winner, variable->type),
                            tag_of(winner));
}

int32_t cvc_current_level(const cvc_registry *registry, uint32_t group)
{
    return cvc_value_clamp(cvc_group_value(registry, group).whole, 0, cvc_level_count(registry, group) - 1);
}

cvc_span cvc_current_span(const cvc_registry *registry, uint32_t group)
{
    const cvc_blob *blob = &registry->loaded->blob;
    cvc_span nothing = {0, 0, CVC_BY_SCALABILITY};
    uint32_t ref;
    bool exists = cvc_format_level_span(blob, group - FIRST_GROUP, cvc_current_level(registry, group),
                                        cvc_level_count(registry, group), &ref);
    return exists ? cvc_span_at(blob, ref) : nothing;
}

/* ---- Bounds ---- */

static cvc_scalar clamp_scalar(const cvc_registry *registry, const cvc_variable *variable, cvc_scalar scalar)
{
    if (variable->group >= FIRST_GROUP && cvb_behaves(&registry->loaded->blob, CVB_CLAMP_LEVELS))
        scalar.whole = cvc_value_clamp(scalar.whole, 0, cvc_level_count(registry, variable->group) - 1);
    if (!cvc_is_ranged(variable))
        return scalar;
    if (cvc_scalar_is_less(variable, scalar, variable->as.number.min))
        return variable->as.number.min;
    return cvc_scalar_is_less(variable, variable->as.number.max, scalar) ? variable->as.number.max : scalar;
}

bool cvc_would_clamp(const cvc_registry *registry, const cvc_variable *variable, cvc_scalar scalar)
{
    cvc_scalar clamped = clamp_scalar(registry, variable, scalar);
    return !cvc_scalars_equal(variable, scalar, clamped);
}

cvc_scalar cvc_resolve_scalar(const cvc_registry *registry, const cvc_variable *variable, const cvc_slot *slot)
{
    cvc_scalar scalar = cvc_raw_scalar(registry, variable, slot, variable->type);
    if (cvc_has_bounds(variable))
        scalar = clamp_scalar(registry, variable, cvc_limit_scalar(registry, variable, scalar, tag_of(slot)));
    if ((variable->traits & TRAIT_FAMILY) && scalar.whole != 0 && scalar.whole != 1)
        scalar.whole = FAMILY_UNFORCED;
    return scalar;
}
