/* Finds what locks an option of the menu: a strong tag, pinned members, or limits. */
#include "boot/locks.h"

level_range allowed_levels(const trace *boot, const group *option)
{
    limit_pair own = limits_of(boot, option->cvar);
    level_range range = {.count = level_count_of(boot, option)};
    range.highest = range.count - 1;
    if (own.max)
        range.highest = cvc_value_clamp(own.max->value->number.as_int, 0, range.highest);
    if (own.min)
        range.lowest = cvc_value_clamp(own.min->value->number.as_int, 0, range.highest);
    return range;
}

/* A level that is never read, or a line that is refused, makes a member in name only. */
static bool levels_can_set(const group *option, const cvar *member, int32_t level_count)
{
    bool is_listed = option->is_resolution;
    for (int32_t level = 0; level < level_count && !is_listed; level++)
        is_listed = listed_value(level_list(option, level, level_count), member) != NULL;
    return is_listed && refusal_of(member, CVC_BY_SCALABILITY, false) == CVC_NOT_REFUSED;
}

/* The limit that gives a member the same value at every level that the player can choose, or NULL. */
static const setting *flattening_limit(const trace *boot, const group *option, const cvar *member, level_range range)
{
    limit_pair pair = limits_of(boot, member);
    limit_values limits = values_of_limits(pair);
    const cvar_value *held_at = NULL;
    for (int32_t level = range.lowest; member->is_limited && level <= range.highest; level++) {
        const cvar_value *listed = listed_value(level_list(option, level, range.count), member);
        const cvar_value *reached = listed ? limit_reached(limits, listed) : NULL;
        if (!reached || (held_at && held_at != reached))
            return NULL;
        held_at = reached;
    }
    if (!held_at)
        return NULL;
    return held_at == limits.max ? pair.max : pair.min;
}

/* Fills in the pin or the limit, unless a member is free. */
static option_lock lock_of_members(const trace *boot, const group *option, level_range range)
{
    const event *blamed = NULL;
    const setting *limit = NULL;
    EACH(cvar *const, member, option->members) {
        const event *pin = pin_of(boot, *member);
        if (pin && !(blamed && is_in_project(blamed->setting->at)))
            blamed = pin;
        if (pin || !levels_can_set(option, *member, range.count))
            continue;
        limit = flattening_limit(boot, option, *member, range);
        if (!limit)
            return (option_lock){0};
    }
    return limit ? (option_lock){.limit = limit} : (option_lock){.pin = blamed};
}

option_lock lock_of(const trace *boot, const group *option)
{
    level_range range = {0};
    if (!option->is_resolution)
        range = allowed_levels(boot, option);
    option_lock lock = lock_of_members(boot, option, range);
    limit_pair own = limits_of(boot, option->cvar);
    if (range.count <= 1)
        lock.limit = NULL;
    else if (range.lowest == range.highest)
        lock.limit = own.max ? own.max : own.min;
    const event *level = unclamped_winner(boot, option->cvar);
    if (level && cvc_option_lock(level->set_by, 0, 0) == CVC_LOCK_LEVEL)
        lock.level = level;
    return lock;
}
