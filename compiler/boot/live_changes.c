/* Applies game features and a hotfix to a trace that has booted. */
#include "model/live_changes.h"

#include "boot/replay.h"

static void issue_staged(trace *replay, const staged_list *staged)
{
    replay->state->step = staged->step;
    issue_all(replay, staged->list->items, staged->list->count, staged->set_by, 0);
}

static bool is_at_level(const trace *replay, const live_action *action)
{
    const event *selector = winner_of(replay, action->group->cvar);
    return selector && selector->setting->value->number.as_int == cvc_value_parse_int(cvc_slice_of(action->name));
}

/* Gives the cvar the value that it had before the profile set it, under the tag that it has now. */
static void write_back(trace *replay, uint32_t number)
{
    event set = replay->events.items[number];
    const event *present = winner_of(replay, set.cvar);
    if (!present || present->set_by > CVC_BY_DEVICE_PROFILE || set.cvar->is_late)
        return;
    const event *before = event_at(replay, replay->events.items[set.previous].winner);
    if (before)
        issue_all(replay,
                  engine_setting(replay, ROUTE_WRITE_BACK, set.cvar, before->setting->value, before->setting->at), 1,
                  (cvc_set_by)present->set_by, 0);
    else
        record_event(replay, (event){.setting = set.setting,
                                     .cvar = set.cvar,
                                     .cause = number,
                                     .set_by = present->set_by,
                                     .outcome = OUTCOME_UNSET});
}

static bool is_set_by_profile(const event *set)
{
    return set->via && set->outcome == OUTCOME_ACCEPTED && set->set_by != CVC_BY_DEVICE_DEFAULT;
}

/* The engine writes everything back first. For a plain cvar that the profile sets again, that changes nothing and
 * would only clutter its explanation, so those are done last, and only where needed. */
static void apply_profile_again(trace *replay, const profile *changed, uint32_t first_event)
{
    const profile *booted = replay->profile;
    uint32_t end = (uint32_t)replay->events.count;
    replay->state->step = STEP_AFTER_BOOT;
    for (uint32_t i = first_event; i < end; i++)
        if (is_set_by_profile(&replay->events.items[i]) && replay->events.items[i].cvar->group)
            write_back(replay, i);

    replay->profile = changed;
    apply_profile(replay);
    replay->profile = booted;
    EACH(const staged_list, staged, replay->model->after_profile)
        issue_staged(replay, staged);

    replay->state->step = STEP_AFTER_BOOT;
    for (uint32_t i = first_event; i < end; i++) {
        const event *set = &replay->events.items[i];
        bool is_set_again = replay->events.items[replay->last[set->cvar->id]].winner >= end &&
                            winner_of(replay, set->cvar)->set_by >= set->set_by;
        if (is_set_by_profile(set) && !set->cvar->group && !is_set_again)
            write_back(replay, i);
    }
}

static bool descends_from_any(const profile *chosen, const name_list *names)
{
    while (chosen && !has_name(names, chosen->name))
        chosen = chosen->parent;
    return chosen != NULL;
}

void apply_live_changes(trace *replay)
{
    const live_changes *live = replay->model->live;
    const profile *changed = map_get(&live->profiles_by_name, replay->profile->name);
    uint32_t profile_start = (uint32_t)replay->before_profile.events;
    replay->state->live_groups = live->groups;
    EACH(const live_action, action, live->actions) {
        if (action->kind == LIVE_PROFILE && descends_from_any(changed, &action->profiles)) {
            uint32_t next_start = (uint32_t)replay->events.count;
            apply_profile_again(replay, changed, profile_start);
            profile_start = next_start;
        } else if (action->kind == LIVE_SETS || (action->kind == LIVE_LEVEL && is_at_level(replay, action))) {
            issue_staged(replay, &action->staged);
        }
    }
}
