/* The record of a boot: its events and applications, which cvars it follows, and the questions that it answers. */
#include "boot/replay.h"

#include <assert.h>

const event *holder_of(const trace *replay, const cvar *target, cvc_set_by set_by)
{
    /* A placeholder has room for one value, besides a device's default. */
    const event *winner = unclamped_winner(replay, target);
    if (winner && winner->set_by == set_by)
        return winner;
    if (target->is_late && set_by != CVC_BY_DEVICE_DEFAULT)
        return NULL;
    for (const event *at = last_event(replay, target); at; at = event_at(replay, at->previous))
        if (at->set_by == set_by && (at->outcome <= OUTCOME_OUTRANKED || at->outcome == OUTCOME_UNSET))
            return at->outcome == OUTCOME_UNSET ? NULL : at;
    return NULL;
}

uint32_t device_default_of(const trace *replay, const cvar *target)
{
    const event *held = replay->model->has_defaults ? holder_of(replay, target, CVC_BY_DEVICE_DEFAULT) : NULL;
    return held ? (uint32_t)(held - replay->events.items) : 0;
}

int32_t level_count_of(const trace *replay, const group *the_group)
{
    const event *count = the_group->count_cvar ? winner_of(replay, the_group->count_cvar) : NULL;
    return count ? cvc_value_clamp(count->setting->value->number.as_int, 1, CVB_MAX_LEVELS) : the_group->level_count;
}

int32_t default_level_of(const trace *replay, const group *the_group)
{
    bool top_is_cine = has_cine_level(replay->model, the_group);
    return cvc_value_clamp(level_count_of(replay, the_group) - 1 - top_is_cine, 0, CVB_MAX_LEVELS);
}

int32_t texture_quality_of(const trace *replay)
{
    const event *quality = replay->state->texture_quality ? winner_of(replay, replay->state->texture_quality) : NULL;
    return quality ? quality->setting->value->number.as_int : -1;
}

const setting *engine_setting(trace *replay, route kind, cvar *target, const cvar_value *content, place at)
{
    arena *memory = replay->memory;
    const uint64_t key[] = {kind, target->id, (uintptr_t)content, (uintptr_t)at.file, at.line};
    map_slot *slot = map_insert_copy(memory, &replay->state->made_settings, BYTES_OF(key));
    if (!slot->pointer) {
        setting_list *list = NEW(memory, setting_list);
        setting *made = slot->pointer = NEW(memory, setting);
        *list = (setting_list){.items = made, .count = 1, .route = kind, .name = "", .bucket = PLAIN_LIST};
        *made = (setting){.cvar = target, .value = content, .list = list, .at = at};
    }
    return slot->pointer;
}

bool profile_levels_yield(const trace *replay)
{
    const event *opt_in = winner_of(replay, replay->model->profile_levels_switch);
    return replay->model->dialect->profile_levels_yield || (opt_in && opt_in->setting->value->number.as_int > 0);
}

trace_mark trace_position(const trace *replay)
{
    return (trace_mark){replay->events.count, replay->applications.count};
}

void trace_rewind(trace *replay, trace_mark mark)
{
    for (; replay->events.count > mark.events; replay->events.count--)
        replay->last[LAST(replay->events).cvar->id] = LAST(replay->events).previous;
    replay->applications.count = mark.applications;
}

/* ---- Which cvars a trace follows set by set ----
 *
 * Most cvars are plain: at each tag they end up with the last entry of the last list that names them, and nothing
 * else depends on them. For those, the order of a trace's applications says it all. A command that replays hundreds of
 * boots can therefore leave them out, and follow only the delicate ones and any that it asks about. */

static void follow_all(bool *follows, const setting_list *list)
{
    EACH(const setting, item, *list)
        follows[item->cvar->id] = true;
}

static bool is_delicate(const cvar *named)
{
    return named->is_sg_named || named->is_late || named->is_built_in || named->can_be_released || named->is_limited;
}

void focus_on(trace *replay, const bool *wanted)
{
    const model *built = replay->model;
    bool *follows = NEW_ARRAY(replay->memory, bool, built->cvars.count);
    for (size_t id = 0; id < built->cvars.count; id++)
        follows[id] = built->live || is_delicate(built->cvars.items[id]) || (wanted && wanted[id]);

    /* These go in out of order: ahead of the profile that they beat, or around a level that they apply. */
    if (built->launch_names)
        follow_all(follows, built->launch_names);
    EACH(setting_list *const, list, built->lists)
        if ((*list)->route == ROUTE_LEVEL && (*list)->has_sg_names)
            follow_all(follows, *list);
    EACH(const staged_list, staged, built->early)
        if (staged->set_by == CVC_BY_SCALABILITY)
            follow_all(follows, staged->list);
    replay->follows = follows;
    replay->followed_lists = NEW_ARRAY(replay->memory, const setting_refs *, built->setting_count + 1);
}

const setting_refs *find_followed(const trace *replay, const setting *items, size_t count)
{
    assert(replay->follows);
    setting_refs *followed = NEW(replay->memory, setting_refs);
    for (size_t i = 0; i < count; i++)
        if (replay->follows[items[i].cvar->id])
            PUSH(replay->memory, *followed, &items[i]);
    return replay->followed_lists[items->id] = followed;
}
