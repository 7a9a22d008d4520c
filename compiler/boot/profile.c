/* Applies a device profile: its chain of parents, its bucket's lists and its fragments; and its limits, with the states
 * that tighten them. */
#include "boot/replay.h"

/* ---- Limits and states ---- */

/* NULL if config may not touch the cvar. */
static limit_pair *pair_for(trace *replay, const setting *limit)
{
    if (refusal_of(limit->cvar, CVC_BY_DEVICE_PROFILE, false) != CVC_NOT_REFUSED)
        return NULL;
    limit_pair *pair = &replay->state->limits[limit->cvar->id];
    if (!pair->min && !pair->max)
        PUSH(replay->memory, replay->limited, limit->cvar);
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

static void apply_profile_limits(trace *replay)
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
    PUSH(replay->memory, replay->states, entered);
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

/* ---- Values ---- */

static cvc_set_by profile_tag(const setting *item, bool levels_yield)
{
    if (item->list->kind == LIST_DEFAULTS)
        return CVC_BY_DEVICE_DEFAULT;
    return levels_yield && item->cvar->is_sg_named ? CVC_BY_SCALABILITY : CVC_BY_DEVICE_PROFILE;
}

typedef struct profile_pass {
    uint64_t stamp;
    bool levels_yield;
    list_kind kind;
} profile_pass;

static void record_overridden(trace *replay, const profile_pass *pass, const setting *item, const profile *via)
{
    record_event(replay, (event){.setting = item,
                                 .cvar = item->cvar,
                                 .via = via,
                                 .set_by = (uint8_t)profile_tag(item, pass->levels_yield),
                                 .outcome = OUTCOME_OVERRIDDEN});
}

/* A group's built-in level has the tag Scalability, and would hide the level that the device starts with. */
static void withdraw_built_in_level(trace *replay, const setting *item)
{
    const event *held = holder_of(replay, item->cvar, CVC_BY_SCALABILITY);
    if (held && held->setting->list->route == ROUTE_DEFAULT_LEVEL)
        record_event(
            replay,
            (event){.setting = item, .cvar = item->cvar, .set_by = CVC_BY_SCALABILITY, .outcome = OUTCOME_UNSET});
}

/* The lists count as one: a name's last entry supplies its value, issued at the place of its first. */
static void issue_joined(trace *replay, const profile_pass *pass, const profile *via, const list_sequence *lists,
                         const setting_list *extra)
{
    size_t count = lists->count + (extra ? 1 : 0);
    for (size_t i = 0; i < count; i++) {
        const setting_list *list = i < lists->count ? lists->items[i] : extra;
        cursor at = cursor_over(replay, list->items, list->count);
        for (const setting *item; (item = next_setting(&at)) != NULL;)
            if (marks_of(replay, item->cvar)->issued != pass->stamp)
                marks_of(replay, item->cvar)->supplier = item;
    }
    for (size_t i = 0; i < count; i++) {
        const setting_list *list = i < lists->count ? lists->items[i] : extra;
        cursor at = cursor_over(replay, list->items, list->count);
        for (const setting *item; (item = next_setting(&at)) != NULL;) {
            cvar_marks *marks = marks_of(replay, item->cvar);
            if (marks->issued != pass->stamp) {
                marks->issued = pass->stamp;
                if (pass->kind == LIST_DEFAULTS && item->cvar->group)
                    withdraw_built_in_level(replay, marks->supplier);
                issue(replay, marks->supplier, profile_tag(item, pass->levels_yield), via, 0);
            }
            if (item != marks->supplier)
                record_overridden(replay, pass, item, via);
        }
    }
}

static void note_profile_list(trace *replay, const profile_pass *pass, const setting_list *list)
{
    if (pass->kind == LIST_DEFAULTS) {
        record_application(replay, list->items, list->count, CVC_BY_DEVICE_DEFAULT, ALL_NAMES);
        return;
    }
    if (pass->levels_yield && list->has_sg_names)
        record_application(replay, list->items, list->count, CVC_BY_SCALABILITY, SG_NAMES);
    if (!pass->levels_yield || list->has_other_names)
        record_application(replay, list->items, list->count, CVC_BY_DEVICE_PROFILE,
                           pass->levels_yield ? OTHER_NAMES : ALL_NAMES);
}

/* Sets are issued child first, and each name only once. Noted root first, the same lists let the later entry win. */
static void note_chain(trace *replay, const profile_pass *pass, const profile *at)
{
    if (!at)
        return;
    note_chain(replay, pass, at->parent);
    EACH(const setting_list *const, list, *lists_of(at, pass->kind, PLAIN_LIST))
        note_profile_list(replay, pass, *list);
    EACH(const setting_list *const, list, *lists_of(at, pass->kind, (int)replay->bucket))
        note_profile_list(replay, pass, *list);
}

static void apply_defaults(trace *replay)
{
    profile_pass pass = {.stamp = ++replay->state->stamp, .kind = LIST_DEFAULTS};
    for (const profile *at = replay->profile; at; at = at->parent) {
        issue_joined(replay, &pass, at, lists_of(at, LIST_DEFAULTS, (int)replay->bucket), NULL);
        issue_joined(replay, &pass, at, lists_of(at, LIST_DEFAULTS, PLAIN_LIST), NULL);
    }
    note_chain(replay, &pass, replay->profile);
}

void apply_profile(trace *replay)
{
    const model *built = replay->model;
    replay->state->step = STEP_PROFILE;
    if (built->has_limits)
        apply_profile_limits(replay);
    if (built->has_defaults)
        apply_defaults(replay);
    profile_pass pass = {++replay->state->stamp, profile_levels_yield(replay), LIST_CVARS};
    for (size_t i = 0; built->launch_names && i < built->launch_names->count; i++) {
        marks_of(replay, built->launch_names->items[i].cvar)->issued = pass.stamp;
        marks_of(replay, built->launch_names->items[i].cvar)->supplier = NULL;
    }
    for (const profile *at = replay->profile; at; at = at->parent) {
        issue_joined(replay, &pass, at, &at->lists[replay->bucket],
                     at == replay->profile ? &built->matched_fragments : NULL);
        issue_joined(replay, &pass, at, &at->lists[PLAIN_LIST], NULL);
    }
    EACH(const setting, item, built->matched_losers)
        record_overridden(replay, &pass, item, replay->profile);
    note_chain(replay, &pass, replay->profile);
    note_profile_list(replay, &pass, &built->matched_fragments);
}
