/* What a limit does to a number. The runtime and the compiler both ask here, so that they cannot disagree. */
#ifndef CVC_LIMIT_RULE_H
#define CVC_LIMIT_RULE_H

#include "rules/value.h"

/* Whether limits hold for a value with this tag. They never hold for a cheat, which config may not move. */
static inline bool cvc_limits_reach(cvc_set_by set_by)
{
    return set_by < CVC_BY_COMMANDLINE;
}

/* A number whose type is not known, with all digits of a large int. */
static inline double cvc_exact_amount(cvc_number number)
{
    bool is_whole = (float)number.as_int == number.as_float;
    return is_whole ? (double)number.as_int : (double)number.as_float;
}

/* A limit as a variable of that type holds it. For an int or a bool it is rounded inward. */
static inline double cvc_limit_amount(cvc_number limit, cvc_limit_kind kind, cvc_type type)
{
    if (type == CVC_TYPE_FLOAT)
        return (double)limit.as_float;
    double exact = cvc_exact_amount(limit);
    if (type != CVC_TYPE_INT && type != CVC_TYPE_BOOL)
        return exact;
    int32_t whole = (float)limit.as_int == limit.as_float ? limit.as_int : cvc_value_truncate(limit.as_float);
    if (kind == CVC_LIMIT_MIN && whole < exact && whole < INT32_MAX)
        whole++;
    if (kind == CVC_LIMIT_MAX && whole > exact && whole > INT32_MIN)
        whole--;
    return type == CVC_TYPE_BOOL ? cvc_value_clamp(whole, 0, 1) : whole;
}

/* Whether `amount` lies past the limit. Apply the minimum first, so that the maximum beats it. */
static inline bool cvc_breaks_limit(double amount, cvc_limit_kind kind, double limit)
{
    return kind == CVC_LIMIT_MIN ? amount < limit : amount > limit;
}

#endif
