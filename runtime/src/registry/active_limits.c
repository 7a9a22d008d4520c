/* Reading the limits that patches have left on a variable. */
#include "registry/active_limits.h"

#include "rules/limit_rule.h"

double cvc_amount_of_limit(const cvc_registry *registry, const cvc_held_limit *limit, cvc_limit_kind kind,
                           unsigned type)
{
    const cvc_blob *blob = &registry->loaded->blob;
    uint32_t value = cvb_field(blob, CVB_ENTRIES, limit->entry, CVB_ENTRY_VALUE);
    cvc_number number = cvc_value_of_int((int32_t)cvb_field(blob, CVB_VALUES, value, CVB_VALUE_INT));
    number.as_float = cvb_float(blob, CVB_VALUES, value, CVB_VALUE_FLOAT);
    return cvc_limit_amount(number, kind, (cvc_type)type);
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
    bool state_is_tighter = cvc_breaks_limit(cvc_amount_of_limit(registry, profiles, kind, CVC_TYPE_UNKNOWN), kind,
                                             cvc_amount_of_limit(registry, states, kind, CVC_TYPE_UNKNOWN));
    return state_is_tighter ? states : profiles;
}

const cvc_held_limit *cvc_apply_limits(const cvc_registry *registry, const cvc_variable *variable, cvc_set_by set_by,
                                       double *amount)
{
    const cvc_held_limit *deciding = NULL;
    for (unsigned i = CVC_LIMIT_MIN; i <= CVC_LIMIT_MAX && cvc_limits_reach(set_by); i++) {
        cvc_limit_kind kind = (cvc_limit_kind)i;
        const cvc_held_limit *limit = cvc_tightest_limit(registry, variable, kind);
        double bound = limit ? cvc_amount_of_limit(registry, limit, kind, variable->type) : 0;
        if (limit && cvc_breaks_limit(*amount, kind, bound)) {
            *amount = bound;
            deciding = limit;
        }
    }
    return deciding;
}
