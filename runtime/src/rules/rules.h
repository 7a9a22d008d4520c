/* The rules for values that the runtime and the compiler both ask, so that they cannot disagree. */
#ifndef CVC_RULES_H
#define CVC_RULES_H

#include "rules/value.h"

#include <float.h>

/* ---- When a cvar's flags refuse a value that comes from config ---- */

typedef enum cvc_refusal {
    CVC_NOT_REFUSED,
    CVC_REFUSED_AS_CHEAT,
    CVC_REFUSED_AS_LEVEL,
    CVC_REFUSED_AS_NOT_PLAYERS,
    CVC_REFUSED_AS_NO_NUMBER,
    CVC_REFUSED_AS_UNLISTED
} cvc_refusal;

/* `takes_levels`: the cvar has a scalability flag. `admits_cheats`: the value's source may set cheats. */
static inline cvc_refusal cvc_refusal_of(bool is_cheat, bool takes_levels, cvc_set_by set_by, bool admits_cheats)
{
    if (is_cheat && !admits_cheats)
        return CVC_REFUSED_AS_CHEAT;
    if (set_by == CVC_BY_SCALABILITY && !takes_levels)
        return CVC_REFUSED_AS_LEVEL;
    return CVC_NOT_REFUSED;
}

/* ---- Which values a schema allows ---- */

/* Whether `text` is the value that a schema lists as `allowed`: the same text, or the same number. */
static inline bool cvc_value_matches(cvc_slice text, const char *allowed)
{
    cvc_slice listed = cvc_slice_of(allowed);
    if (!cvc_value_fits(text, CVC_TYPE_FLOAT) || !cvc_value_fits(listed, CVC_TYPE_FLOAT))
        return text.length == listed.length && memcmp(text.start, allowed, text.length) == 0;
    cvc_number one = cvc_value_parse(text);
    cvc_number other = cvc_value_parse(listed);
    return one.as_int == other.as_int && !(one.as_float < other.as_float || one.as_float > other.as_float);
}

/* ---- What a limit does to a number ---- */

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

/* Where an amount stands among its cvar's others. `unlimited` is the cvar's value that means no bound, or NULL. */
static inline double cvc_rank_of(double amount, const char *unlimited)
{
    if (!unlimited)
        return amount;
    double no_bound = cvc_exact_amount(cvc_value_parse(cvc_slice_of(unlimited)));
    return amount < no_bound || amount > no_bound ? amount : DBL_MAX;
}

/* Whether `amount` lies past the limit. Apply the minimum first, so that the maximum beats it. */
static inline bool cvc_breaks_limit(double amount, cvc_limit_kind kind, double limit)
{
    return kind == CVC_LIMIT_MIN ? amount < limit : amount > limit;
}

/* ---- When an option of the menu does nothing ---- */

typedef enum cvc_lock {
    CVC_LOCK_NONE,
    CVC_LOCK_LEVEL,  /* The group's own cvar is held by a tag that the menu cannot beat. */
    CVC_LOCK_MEMBERS /* The level can be changed, but every member is pinned. */
} cvc_lock;

/* Whether a member whose value has this tag is out of its levels' reach. */
static inline bool cvc_pins_member(cvc_set_by set_by)
{
    return set_by > CVC_BY_SCALABILITY;
}

/* `level_set_by` is the tag of the group's own cvar, which is Constructor if nothing sets it. */
static inline cvc_lock cvc_option_lock(cvc_set_by level_set_by, size_t member_count, size_t pinned_count)
{
    if (level_set_by > CVC_BY_GAME_SETTING)
        return CVC_LOCK_LEVEL;
    return member_count > 0 && pinned_count == member_count ? CVC_LOCK_MEMBERS : CVC_LOCK_NONE;
}

#endif
