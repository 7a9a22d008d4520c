/* Judges one set as the engine would. A set of a group's cvar applies a level, which is more sets.
 *
 * A limit never changes a set. It adds an event of its own after the winning one, which wins in its place, so whoever
 * reads a cvar's winner gets the clamped value and the limit's line. */
#include "base/caps.h"
#include "boot/replay.h"

limit_pair limits_of(const trace *replay, const cvar *target)
{
    return target->is_limited ? replay->state->limits[target->id] : (limit_pair){0};
}

static const cvar_value *declared_default(trace *replay, const cvar *target)
{
    if (target->group && target->group->is_resolution)
        return intern_float(&replay->state->values, replay->model->dialect->resolution_starts_at_zero ? 0 : 100);
    const char *text = target->schema ? target->schema->default_text : NULL;
    if (!text || target->group)
        return NULL;
    return intern_text(&replay->state->values, word_as_number(cvc_slice_of(text)));
}

uint32_t clamp_winner(trace *replay, cvar *target)
{
    const event *present = winner_of(replay, target);
    const event *chosen = unclamped_winner(replay, target);
    const cvar_value *content = chosen ? chosen->setting->value : declared_default(replay, target);
    cvc_set_by set_by = chosen ? (cvc_set_by)chosen->set_by : CVC_BY_CONSTRUCTOR;
    const setting *limit = content ? deciding_limit(limits_of(replay, target), content, set_by) : NULL;
    if (!limit || (present && present->setting == limit))
        return 0;
    return record_event(replay, (event){.setting = limit,
                                        .cvar = target,
                                        .cause = chosen ? (uint32_t)(chosen - replay->events.items) : 0,
                                        .set_by = (uint8_t)set_by,
                                        .outcome = OUTCOME_LIMITED});
}

static outcome judge_placeholder(const trace *replay, const event *winner, cvc_set_by set_by)
{
    if (!winner || set_by > winner->set_by)
        return OUTCOME_ACCEPTED;
    unsigned tags = TAG_BIT(set_by) | TAG_BIT(winner->set_by);
    return (replay->model->dialect->placeholder_free_tags & tags) == tags ? OUTCOME_ACCEPTED : OUTCOME_DISPLACED;
}

static outcome judge(const trace *replay, const setting *item, cvc_set_by set_by)
{
    const cvar *target = item->cvar;
    const event *winner = winner_of(replay, target);
    bool is_placeholder = target->is_late && replay->state->step != STEP_AFTER_BOOT && !replay->state->live_groups;
    bool admits_cheats = replay->state->step == STEP_STARTUP || item->list->route == ROUTE_CONSOLE;
    cvc_refusal refusal =
        is_placeholder ? refusal_in_boot(target, set_by, admits_cheats) : refusal_of(target, set_by, admits_cheats);
    if (refusal != CVC_NOT_REFUSED)
        return refusal == CVC_REFUSED_AS_CHEAT ? OUTCOME_CHEAT : OUTCOME_NOT_SCALABILITY;
    if (is_placeholder)
        return judge_placeholder(replay, winner, set_by);
    return !winner || set_by >= winner->set_by ? OUTCOME_ACCEPTED : OUTCOME_OUTRANKED;
}

void issue(trace *replay, const setting *item, cvc_set_by set_by, const profile *via, uint32_t cause)
{
    outcome result = judge(replay, item, set_by);
    uint32_t number = record_event(replay, (event){.setting = item,
                                                   .cvar = item->cvar,
                                                   .via = via,
                                                   .cause = cause,
                                                   .set_by = (uint8_t)set_by,
                                                   .outcome = (uint8_t)result});
    uint32_t clamp = item->cvar->is_limited && result == OUTCOME_ACCEPTED ? clamp_winner(replay, item->cvar) : 0;
    bool levels_are_live =
        replay->state->step >= STEP_DEFAULT_LEVELS || replay->model->dialect->groups_come_from_sections;
    if (item->cvar->group && result == OUTCOME_ACCEPTED && !replay->state->defers_levels && levels_are_live)
        apply_group(replay, item->cvar->group, clamp ? clamp : number);
}

void issue_all(trace *replay, const setting *items, size_t count, cvc_set_by set_by, uint32_t cause)
{
    record_application(replay, items, count, set_by, ALL_NAMES);
    cursor at = cursor_over(replay, items, count);
    for (const setting *item; (item = next_setting(&at)) != NULL;)
        issue(replay, item, set_by, NULL, cause);
}

static const setting_list *resolution_list(trace *replay, const setting *selector)
{
    const dialect *rules = replay->model->dialect;
    float percent = selector->value->number.as_float;
    if (percent < rules->resolution_min)
        percent = rules->resolution_min;
    if (percent > rules->resolution_max)
        percent = rules->resolution_max;
    if (!cvc_value_of_float(percent).as_bool && rules->zero_is_no_resolution)
        return NULL;
    const cvar_value *content = intern_float(&replay->state->values, percent);
    return engine_setting(replay, ROUTE_RESOLUTION, replay->model->resolution_target, content, selector->at)->list;
}

/* What a group sets while `selector` is its cvar's value. May be NULL. */
static const setting_list *selected_list(trace *replay, const group *the_group, const setting *selector)
{
    if (the_group->is_resolution)
        return resolution_list(replay, selector);
    if (replay->state->live_groups)
        the_group = &replay->state->live_groups[the_group->index];
    return level_list(the_group, selector->value->number.as_int, level_count_of(replay, the_group));
}

static void find_fallbacks(trace *replay, uint64_t stamp)
{
    EACH(group *const, other, replay->model->groups) {
        const event *selector = winner_of(replay, (*other)->cvar);
        const setting_list *list = selector ? selected_list(replay, *other, selector->setting) : NULL;
        for (size_t i = 0; list && i < list->count; i++)
            if (marks_of(replay, list->items[i].cvar)->unlisted == stamp)
                marks_of(replay, list->items[i].cvar)->fallback = &list->items[i];
    }
}

/* Where levels do not stick: a member that `list` leaves out goes to the last group that lists it now, or is unset. */
static void release_unlisted(trace *replay, const group *the_group, const setting_list *list, uint32_t cause)
{
    uint64_t stamp = ++replay->state->stamp;
    bool is_shared = false;
    EACH(cvar *const, member, the_group->members) {
        marks_of(replay, *member)->unlisted = stamp;
        marks_of(replay, *member)->fallback = NULL;
    }
    for (size_t i = 0; list && i < list->count; i++)
        marks_of(replay, list->items[i].cvar)->unlisted = 0;
    EACH(cvar *const, member, the_group->members)
        is_shared |= marks_of(replay, *member)->unlisted == stamp && (*member)->listing_groups > 1;
    if (is_shared)
        find_fallbacks(replay, stamp);

    EACH(cvar *const, member, the_group->members) {
        const cvar_marks *marks = marks_of(replay, *member);
        const event *held = marks->unlisted == stamp ? holder_of(replay, *member, CVC_BY_SCALABILITY) : NULL;
        if (marks->fallback && (!held || held->setting != marks->fallback))
            issue(replay, marks->fallback, CVC_BY_SCALABILITY, NULL, cause);
        else if (held && !marks->fallback)
            record_event(replay, (event){.setting = replay->events.items[cause].setting,
                                         .cvar = *member,
                                         .cause = cause,
                                         .set_by = CVC_BY_SCALABILITY,
                                         .outcome = OUTCOME_UNSET});
        if (held && (*member)->is_limited)
            clamp_winner(replay, *member);
    }
}

/* Fails the trace if it has gone past a limit. */
static void check_limits(trace *replay, place at)
{
    if (replay->failed)
        return;
    bool is_too_deep = replay->state->depth >= MAX_NESTING;
    replay->failed = is_too_deep || replay->events.count > MAX_TRACE_EVENTS;
    if (is_too_deep)
        report(replay->diags, CODE_LIMIT, at, "levels set other groups' levels deeper than the limit of %d",
               MAX_NESTING);
    else if (replay->failed)
        report(replay->diags, CODE_LIMIT, at, "one boot makes more than the limit of %d sets", MAX_TRACE_EVENTS);
}

void apply_group(trace *replay, const group *the_group, uint32_t cause)
{
    const setting *selector = replay->events.items[cause].setting;
    check_limits(replay, selector->at);
    if (replay->failed)
        return;

    const setting_list *list = selected_list(replay, the_group, selector);
    replay->state->depth++;
    if (list)
        issue_all(replay, list->items, list->count, CVC_BY_SCALABILITY, cause);
    replay->state->depth--;
    if (the_group->releases_members)
        release_unlisted(replay, the_group, list, cause);
}
