/* The order of boot, the steps in which the engine sets the groups itself, and what arrives after boot. */
#include "boot/replay.h"
#include "model/live_changes.h"
#include "syntax/texture_names.h"

#include <assert.h>

static void issue_staged(trace *replay, const staged_list *staged)
{
    replay->state->step = staged->step;
    issue_all(replay, staged->list->items, staged->list->count, staged->set_by, 0);
}

static void run_stage(trace *replay, const stage *lists)
{
    EACH(const staged_list, staged, *lists)
        issue_staged(replay, staged);
}

static float default_percentage(const model *built)
{
    size_t count = built->percentages.count;
    if (built->dialect->resolution_starts_at_zero)
        return 0;
    if (count == 0)
        return 100;
    return built->percentages.items[count > 1 ? count - 2 : 0];
}

static const cvar_value *default_value(trace *replay, const group *the_group)
{
    if (the_group->is_resolution)
        return intern_float(&replay->state->values, default_percentage(replay->model));
    return intern_int(&replay->state->values, default_level_of(replay, the_group));
}

static cvc_set_by default_tag(const trace *replay, const group *the_group)
{
    if (!replay->model->dialect->forces_default_levels)
        return CVC_BY_SCALABILITY;
    const event *present = winner_of(replay, the_group->cvar);
    return present ? (cvc_set_by)present->set_by : CVC_BY_CONSTRUCTOR;
}

static void set_default_levels(trace *replay)
{
    replay->state->step = STEP_DEFAULT_LEVELS;
    EACH(group *const, item, replay->model->groups) {
        const group *the_group = *item;
        if (the_group->is_resolution && replay->model->dialect->groups_come_from_sections)
            continue;
        issue_all(
            replay,
            engine_setting(replay, ROUTE_DEFAULT_LEVEL, the_group->cvar, default_value(replay, the_group), NOWHERE), 1,
            default_tag(replay, the_group), 0);
    }
}

/* The saved value or else the present one, as a plain number within the group's levels. NULL if it is not set again. */
static const setting *wanted_level(trace *replay, const group *the_group, const setting *saved)
{
    const event *present = winner_of(replay, the_group->cvar);
    cvc_number before = (present ? present->setting->value : default_value(replay, the_group))->number;
    cvc_number number = saved ? saved->value->number : before;
    const cvar_value *wanted;
    bool is_changed;
    if (the_group->is_resolution) {
        wanted = intern_float(&replay->state->values, number.as_float);
        is_changed = number.as_float < before.as_float || number.as_float > before.as_float;
    } else {
        wanted = intern_int(&replay->state->values,
                            cvc_value_clamp(number.as_int, 0, level_count_of(replay, the_group) - 1));
        is_changed = wanted->number.as_int != before.as_int;
    }
    if (!is_changed && replay->model->dialect->bulk_set_skips_unchanged)
        return NULL;
    if (saved && strcmp(saved->value->text, wanted->text) == 0)
        return saved;
    return engine_setting(replay, ROUTE_SAVED_LEVEL, the_group->cvar, wanted, saved ? saved->at : NOWHERE);
}

static void apply_saved_levels(trace *replay)
{
    const model *built = replay->model;
    bool as_game_settings = built->dialect->saved_levels_are_game_settings;
    replay->state->step = STEP_SAVED_SETTINGS;
    /* All wanted values are gathered before any is set, since one group's level may set another. */
    EACH(group *const, the_group, built->groups) {
        const setting *saved = replay->state->saved_levels[(*the_group)->index];
        marks_of(replay, (*the_group)->cvar)->supplier =
            as_game_settings ? saved : wanted_level(replay, *the_group, saved);
    }
    EACH(group *const, the_group, built->groups) {
        const setting *wanted = marks_of(replay, (*the_group)->cvar)->supplier;
        if (wanted)
            issue_all(replay, wanted, 1, as_game_settings ? CVC_BY_GAME_SETTING : CVC_BY_SCALABILITY, 0);
    }
}

/* ---- Game features and a hotfix ---- */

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
    run_stage(replay, &replay->model->after_profile);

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

static void apply_live_changes(trace *replay)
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

/* ---- The whole boot ---- */

static trace *new_trace(arena *memory, diagnostics *diags, const model *built)
{
    enum { USUAL_EVENT_COUNT = 2048 };
    replay_state *state = NEW(memory, replay_state);
    *state = (replay_state){.marks = NEW_ARRAY(memory, cvar_marks, built->cvars.count),
                            .saved_levels = NEW_ARRAY(memory, const setting *, built->groups.count),
                            .texture_quality = find_cvar(built, TEXTURE_QUALITY_CVAR),
                            .values = empty_value_table(memory),
                            .made_settings.exact = true};
    if (built->has_limits)
        state->limits = NEW_ARRAY(memory, limit_pair, built->cvars.count);
    EACH(const setting, item, *built->saved_levels)
        state->saved_levels[item->cvar->group->index] = item;

    trace *replay = NEW(memory, trace);
    *replay = (trace){.model = built,
                      .memory = memory,
                      .diags = diags,
                      .last = NEW_ARRAY(memory, uint32_t, built->cvars.count),
                      .state = state};
    RESERVE(memory, replay->events, USUAL_EVENT_COUNT);
    PUSH(memory, replay->events, (event){0});
    return replay;
}

static void replay_shared_steps(trace *replay)
{
    run_stage(replay, &replay->model->early);
    set_default_levels(replay);
    run_stage(replay, &replay->model->before_profile);
    replay->before_profile = trace_position(replay);
}

trace *trace_start(const model *built)
{
    trace *replay = new_trace(built->memory, built->diags, built);
    replay_shared_steps(replay);
    return replay;
}

trace *trace_start_following(const model *built, const bool *wanted)
{
    return trace_start_in(built->memory, built->diags, built, wanted);
}

trace *trace_start_in(arena *memory, diagnostics *diags, const model *built, const bool *wanted)
{
    trace *replay = new_trace(memory, diags, built);
    focus_on(replay, wanted);
    replay_shared_steps(replay);
    return replay;
}

void trace_save_level(trace *replay, const group *the_group, int32_t level, place at)
{
    assert(!the_group->is_resolution);
    if (replay->model->dialect->groups_come_from_sections)
        level = cvc_value_clamp(level, 0, the_group->level_count - 1);
    const cvar_value *content = intern_int(&replay->state->values, level);
    replay->state->saved_levels[the_group->index] =
        engine_setting(replay, ROUTE_SAVED_LEVEL, the_group->cvar, content, at);
}

bool trace_profile(trace *replay, const profile *chosen, cvc_bucket bucket)
{
    const model *built = replay->model;
    assert(chosen->is_prepared || !chosen->section);
    trace_rewind(replay, replay->before_profile);
    replay->profile = chosen;
    replay->bucket = bucket;
    replay->buckets = buckets_like(chosen, bucket);
    replay->state->live_groups = NULL;
    replay->states.count = 0;
    apply_profile(replay);
    run_stage(replay, &built->after_profile);
    apply_saved_levels(replay);
    run_stage(replay, &built->late);
    if (built->live)
        apply_live_changes(replay);
    apply_active_states(replay);
    EACH(const setting, item, *built->console)
        trace_set(replay, item, CVC_BY_CONSOLE);
    return !replay->failed;
}

bool trace_next_boot(trace *replay, const profile *chosen, unsigned *left)
{
    if (*left == 0)
        return false;
    unsigned bucket = has_bucket(*left, CVC_BUCKET_DEFAULT) ? CVC_BUCKET_DEFAULT : 0;
    while (!has_bucket(*left, bucket))
        bucket++;
    bool has_booted = trace_profile(replay, chosen, (cvc_bucket)bucket);
    *left &= ~replay->buckets;
    return has_booted;
}

void trace_set(trace *replay, const setting *item, cvc_set_by set_by)
{
    replay->state->step = STEP_AFTER_BOOT;
    issue_all(replay, item, 1, set_by, 0);
}

void trace_set_text(trace *replay, cvar *target, const char *text, cvc_set_by set_by, place at)
{
    const cvar_value *content = intern_text(&replay->state->values, cvc_slice_of(text));
    trace_set(replay, engine_setting(replay, ROUTE_CONSOLE, target, content, at), set_by);
}
