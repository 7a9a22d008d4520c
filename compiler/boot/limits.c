/* The limits that hold in a boot, and the states that tighten them. */
#include "boot/replay.h"

/* NULL if config may not touch the cvar. */
static limit_pair *pair_for(trace *replay, const setting *limit)
{
    if (refusal_of(limit->cvar, CVC_BY_DEVICE_PROFILE, false) != CVC_NOT_REFUSED)
        return NULL;
    limit_pair *pair = &replay->state->limits[limit->cvar->id];
    if (!pair->min && !pair->max)
        PUSH(replay->state->memory, replay->limited, limit->cvar);
    return pair;
}

static void take_limits(trace *replay, const list_sequence *lists)
{
    EACH(const setting_list *const, list, *lists) {
        EACH(const setting, limit, **list) {
            limit_pair *pair = pair_for(replay, limit);
            if (pair)
                replace_limit(pair, limit);
        }
    }
}

static void take_limits_of_chain(trace *replay, const profile *at)
{
    if (!at)
        return;
    take_limits_of_chain(replay, at->parent);
    for (list_kind kind = LIST_MIN; kind <= LIST_MAX; kind++) {
        take_limits(replay, lists_of(at, kind, PLAIN_LIST));
        take_limits(replay, lists_of(at, kind, (int)replay->bucket));
    }
}

static void clamp_present_value(trace *replay, cvar *target)
{
    uint32_t clamp = clamp_winner(replay, target);
    if (clamp && target->group)
        apply_group(replay, target->group, clamp);
}

void apply_profile_limits(trace *replay)
{
    EACH(cvar *const, target, replay->limited)
        replay->state->limits[(*target)->id] = (limit_pair){0};
    replay->limited.count = 0;
    take_limits_of_chain(replay, replay->profile);
    EACH(cvar *const, target, replay->limited)
        clamp_present_value(replay, *target);
}

/* Backwards, because of a list's entries for one name only the last counts. */
static void tighten_limits(trace *replay, const setting_list *list)
{
    uint64_t stamp = ++replay->state->stamp;
    for (size_t i = list->count; i-- > 0;) {
        const setting *limit = &list->items[i];
        limit_pair *pair = marks_of(replay, limit->cvar)->issued == stamp ? NULL : pair_for(replay, limit);
        marks_of(replay, limit->cvar)->issued = stamp;
        if (pair)
            tighten_limit(pair, limit);
    }
}

/* Levels wait until every state is in, so that the result depends only on which are active. */
static void add_state(trace *replay, const game_state *entered)
{
    const setting_list *values = entered->lists[LIST_CVARS];
    replay->state->step = STEP_AFTER_BOOT;
    PUSH(replay->state->memory, replay->states, entered);
    for (list_kind kind = LIST_MIN; kind <= LIST_MAX; kind++)
        tighten_limits(replay, entered->lists[kind]);
    for (list_kind kind = LIST_MIN; kind <= LIST_MAX; kind++)
        EACH(const setting, limit, *entered->lists[kind])
            clamp_winner(replay, limit->cvar);
    replay->state->defers_levels = true;
    issue_all(replay, values->items, values->count, CVC_BY_GAME_OVERRIDE, 0);
    replay->state->defers_levels = false;
}

/* In the groups' order, as the runtime does. Where two groups share a member, that decides which has it. */
static void apply_moved_levels(trace *replay)
{
    EACH(group *const, item, replay->model->groups) {
        const event *winner = winner_of(replay, (*item)->cvar);
        if (winner && (winner->outcome == OUTCOME_LIMITED || winner->setting->list->route == ROUTE_STATE))
            apply_group(replay, *item, (uint32_t)(winner - replay->events.items));
    }
}

void trace_enter_state(trace *replay, const game_state *entered)
{
    add_state(replay, entered);
    apply_moved_levels(replay);
}

void apply_active_states(trace *replay)
{
    const model *built = replay->model;
    if (replay->limited.count > 0)
        apply_moved_levels(replay);
    EACH(const game_state *const, item, built->states)
        if (has_name(&built->project->setup.states, (*item)->name))
            add_state(replay, *item);
    if (replay->states.count > 0)
        apply_moved_levels(replay);
}
