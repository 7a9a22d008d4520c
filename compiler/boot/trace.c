/* The record of a boot: its events and applications, and the questions that they answer. */
#include "boot/replay.h"

const event *holder_of(const trace *t, const cvar *target, cvc_set_by set_by)
{
    /* A placeholder has room for one value. */
    const event *winner = winner_of(t, target);
    if (winner && winner->set_by == set_by)
        return winner;
    if (target->is_late)
        return NULL;
    for (const event *at = last_event(t, target); at; at = event_at(t, at->previous))
        if (at->set_by == set_by && (at->outcome <= OUTCOME_OUTRANKED || at->outcome == OUTCOME_UNSET))
            return at->outcome == OUTCOME_UNSET ? NULL : at;
    return NULL;
}

int32_t level_count_of(const trace *t, const group *g)
{
    const event *count = g->count_cvar ? winner_of(t, g->count_cvar) : NULL;
    return count ? cvc_value_clamp(count->setting->value->number.as_int, 1, CVB_MAX_LEVELS) : g->level_count;
}

int32_t default_level_of(const trace *t, const group *g)
{
    bool top_is_cine = !t->model->dialect->groups_come_from_sections || g->has_cine;
    return cvc_value_clamp(level_count_of(t, g) - 1 - top_is_cine, 0, CVB_MAX_LEVELS);
}

uint32_t record_event(trace *t, event made)
{
    uint32_t *last = &t->last[made.cvar->id];
    uint32_t number = (uint32_t)t->events.count;
    made.step = (uint8_t)t->state->step;
    made.previous = *last;
    made.winner = t->events.items[*last].winner;
    if (made.outcome == OUTCOME_ACCEPTED)
        made.winner = number;
    else if (made.outcome == OUTCOME_UNSET && t->events.items[made.winner].set_by == made.set_by)
        made.winner = 0;
    PUSH(t->state->memory, t->events, made);
    *last = number;
    return number;
}

const setting *engine_setting(trace *t, route kind, cvar *target, const cvar_value *content, place at)
{
    arena *memory = t->state->memory;
    const uint64_t key[] = {kind, target->id, (uintptr_t)content, (uintptr_t)at.file, at.line};
    map_slot *slot = map_insert_copy(memory, &t->state->made_settings, BYTES_OF(key));
    if (!slot->pointer) {
        setting_list *list = NEW(memory, setting_list);
        setting *made = slot->pointer = NEW(memory, setting);
        *list = (setting_list){.items = made, .count = 1, .route = kind, .name = "", .bucket = PLAIN_LIST};
        *made = (setting){.cvar = target, .value = content, .list = list, .at = at};
    }
    return slot->pointer;
}

void record_application(trace *t, const setting *items, size_t count, cvc_set_by set_by, list_part part)
{
    if (count > 0)
        PUSH(t->state->memory, t->applications,
             (application){items, (uint32_t)count, (uint8_t)set_by, (uint8_t)part, t->state->step == STEP_STARTUP});
}

bool profile_levels_yield(const trace *t)
{
    const event *opt_in = winner_of(t, t->model->profile_levels_switch);
    return t->model->dialect->profile_levels_yield || (opt_in && opt_in->setting->value->number.as_int > 0);
}

trace_mark trace_position(const trace *t)
{
    return (trace_mark){t->events.count, t->applications.count};
}

void trace_rewind(trace *t, trace_mark mark)
{
    for (; t->events.count > mark.events; t->events.count--)
        t->last[LAST(t->events).cvar->id] = LAST(t->events).previous;
    t->applications.count = mark.applications;
}
