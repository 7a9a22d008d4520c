/* How limits combine, and when one takes a value's place. */
#include "model/limits.h"

bool is_below(const cvar_value *one, const cvar_value *other)
{
    return cvc_exact_amount(one->number) < cvc_exact_amount(other->number);
}

void replace_limit(limit_pair *pair, const setting *limit)
{
    if (limit->list->kind == LIST_MIN)
        pair->min = limit;
    else
        pair->max = limit;
}

void tighten_limit(limit_pair *pair, const setting *limit)
{
    bool is_tighter = limit->list->kind == LIST_MIN ? !pair->min || is_below(pair->min->value, limit->value)
                                                    : !pair->max || is_below(limit->value, pair->max->value);
    if (is_tighter)
        replace_limit(pair, limit);
}

const setting *deciding_limit(limit_pair pair, const cvar_value *content, cvc_set_by set_by)
{
    if (!cvc_limits_reach(set_by) || !is_numeric(content))
        return NULL;
    const setting *decider = NULL;
    if (pair.min && is_below(content, pair.min->value))
        decider = pair.min;
    if (pair.max && is_below(pair.max->value, decider ? decider->value : content))
        decider = pair.max;
    return decider;
}

const setting *limit_reached(limit_pair pair, const cvar_value *content)
{
    const setting *decider = deciding_limit(pair, content, CVC_BY_SCALABILITY);
    const cvar_value *result = decider ? decider->value : content;
    if (pair.max && same_value(result, pair.max->value))
        return pair.max;
    return pair.min && same_value(result, pair.min->value) ? pair.min : NULL;
}
