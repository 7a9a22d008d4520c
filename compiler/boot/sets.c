/* Judges one set as the engine would. A set of a group's cvar applies a level, which is more sets. */
#include "base/caps.h"
#include "boot/focus.h"
#include "boot/replay.h"

static void apply_group(trace *t, const group *g, uint32_t cause);

static outcome judge_placeholder(const trace *t, const event *winner, cvc_set_by set_by)
{
    if (!winner || set_by > winner->set_by)
        return OUTCOME_ACCEPTED;
    unsigned tags = TAG_BIT(set_by) | TAG_BIT(winner->set_by);
    return (t->model->dialect->placeholder_free_tags & tags) == tags ? OUTCOME_ACCEPTED : OUTCOME_DISPLACED;
}

static outcome judge(const trace *t, const setting *item, cvc_set_by set_by)
{
    const cvar *target = item->cvar;
    const event *winner = winner_of(t, target);
    bool is_placeholder = target->is_late && t->state->step != STEP_AFTER_BOOT;
    bool admits_cheats = t->state->step == STEP_STARTUP || item->list->route == ROUTE_CONSOLE;
    cvc_refusal refusal =
        is_placeholder ? refusal_in_boot(target, set_by, admits_cheats) : refusal_of(target, set_by, admits_cheats);
    if (refusal != CVC_NOT_REFUSED)
        return refusal == CVC_REFUSED_AS_CHEAT ? OUTCOME_CHEAT : OUTCOME_NOT_SCALABILITY;
    if (is_placeholder)
        return judge_placeholder(t, winner, set_by);
    return !winner || set_by >= winner->set_by ? OUTCOME_ACCEPTED : OUTCOME_OUTRANKED;
}

void issue(trace *t, const setting *item, cvc_set_by set_by, const profile *via, uint32_t cause)
{
    outcome result = judge(t, item, set_by);
    uint32_t number = record_event(t, (event){.setting = item,
                                              .cvar = item->cvar,
                                              .via = via,
                                              .cause = cause,
                                              .set_by = (uint8_t)set_by,
                                              .outcome = (uint8_t)result});
    bool levels_are_live = t->state->step >= STEP_DEFAULT_LEVELS || t->model->dialect->groups_come_from_sections;
    if (item->cvar->group && result == OUTCOME_ACCEPTED && levels_are_live)
        apply_group(t, item->cvar->group, number);
}

void issue_all(trace *t, const setting *items, size_t count, cvc_set_by set_by, uint32_t cause)
{
    record_application(t, items, count, set_by, ALL_NAMES);
    cursor at = cursor_over(t, items, count);
    for (const setting *item; (item = next_setting(&at)) != NULL;)
        issue(t, item, set_by, NULL, cause);
}

static const setting_list *resolution_list(trace *t, const setting *selector)
{
    const dialect *rules = t->model->dialect;
    float percent = selector->value->number.as_float;
    if (percent < rules->resolution_min)
        percent = rules->resolution_min;
    if (percent > rules->resolution_max)
        percent = rules->resolution_max;
    if (!cvc_value_of_float(percent).as_bool && rules->zero_is_no_resolution)
        return NULL;
    const cvar_value *content = intern_float(&t->state->values, percent);
    return engine_setting(t, ROUTE_RESOLUTION, t->model->resolution_target, content, selector->at)->list;
}

/* What a group sets while `selector` is its cvar's value. May be NULL. */
static const setting_list *selected_list(trace *t, const group *g, const setting *selector)
{
    if (g->is_resolution)
        return resolution_list(t, selector);
    return level_list(g, selector->value->number.as_int, level_count_of(t, g));
}

static void find_fallbacks(trace *t, uint64_t stamp)
{
    EACH(group *const, other, t->model->groups) {
        const event *selector = winner_of(t, (*other)->cvar);
        const setting_list *list = selector ? selected_list(t, *other, selector->setting) : NULL;
        for (size_t i = 0; list && i < list->count; i++)
            if (marks_of(t, list->items[i].cvar)->unlisted == stamp)
                marks_of(t, list->items[i].cvar)->fallback = &list->items[i];
    }
}

/* Where levels do not stick: a member that `list` leaves out goes to the last group that lists it now, or is unset. */
static void release_unlisted(trace *t, const group *g, const setting_list *list, uint32_t cause)
{
    uint64_t stamp = ++t->state->stamp;
    bool is_shared = false;
    EACH(cvar *const, member, g->members) {
        marks_of(t, *member)->unlisted = stamp;
        marks_of(t, *member)->fallback = NULL;
    }
    for (size_t i = 0; list && i < list->count; i++)
        marks_of(t, list->items[i].cvar)->unlisted = 0;
    EACH(cvar *const, member, g->members)
        is_shared |= marks_of(t, *member)->unlisted == stamp && (*member)->listing_groups > 1;
    if (is_shared)
        find_fallbacks(t, stamp);

    EACH(cvar *const, member, g->members) {
        const cvar_marks *marks = marks_of(t, *member);
        const event *held = marks->unlisted == stamp ? holder_of(t, *member, CVC_BY_SCALABILITY) : NULL;
        if (marks->fallback && (!held || held->setting != marks->fallback))
            issue(t, marks->fallback, CVC_BY_SCALABILITY, NULL, cause);
        else if (held && !marks->fallback)
            record_event(t, (event){.setting = t->events.items[cause].setting,
                                    .cvar = *member,
                                    .cause = cause,
                                    .set_by = CVC_BY_SCALABILITY,
                                    .outcome = OUTCOME_UNSET});
    }
}

/* Fails the trace if it has gone past a limit. */
static void check_limits(trace *t, place at)
{
    if (t->failed)
        return;
    bool is_too_deep = t->state->depth >= MAX_NESTING;
    t->failed = is_too_deep || t->events.count > MAX_TRACE_EVENTS;
    if (is_too_deep)
        report(t->model->diags, CODE_LIMIT, at, "levels set other groups' levels deeper than the limit of %d",
               MAX_NESTING);
    else if (t->failed)
        report(t->model->diags, CODE_LIMIT, at, "one boot makes more than the limit of %d sets", MAX_TRACE_EVENTS);
}

static void apply_group(trace *t, const group *g, uint32_t cause)
{
    const setting *selector = t->events.items[cause].setting;
    check_limits(t, selector->at);
    if (t->failed)
        return;

    const setting_list *list = selected_list(t, g, selector);
    t->state->depth++;
    if (list)
        issue_all(t, list->items, list->count, CVC_BY_SCALABILITY, cause);
    t->state->depth--;
    if (g->releases_members)
        release_unlisted(t, g, list, cause);
}
