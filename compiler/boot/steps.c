/* The order of boot, and the steps in which the engine sets the groups itself. */
#include "boot/focus.h"
#include "boot/replay.h"

#include <assert.h>

static void run_stage(trace *t, const stage *lists)
{
    EACH(const staged_list, staged, *lists) {
        t->state->step = staged->step;
        issue_all(t, staged->list->items, staged->list->count, staged->set_by, 0);
    }
}

static float default_percentage(const model *m)
{
    size_t count = m->percentages.count;
    if (m->dialect->resolution_starts_at_zero)
        return 0;
    if (count == 0)
        return 100;
    return m->percentages.items[count > 1 ? count - 2 : 0];
}

static const cvar_value *default_value(trace *t, const group *g)
{
    if (g->is_resolution)
        return intern_float(&t->state->values, default_percentage(t->model));
    return intern_int(&t->state->values, default_level_of(t, g));
}

static cvc_set_by default_tag(const trace *t, const group *g)
{
    if (!t->model->dialect->forces_default_levels)
        return CVC_BY_SCALABILITY;
    const event *present = winner_of(t, g->cvar);
    return present ? (cvc_set_by)present->set_by : CVC_BY_CONSTRUCTOR;
}

static void set_default_levels(trace *t)
{
    t->state->step = STEP_DEFAULT_LEVELS;
    EACH(group *const, item, t->model->groups) {
        const group *g = *item;
        if (g->is_resolution && t->model->dialect->groups_come_from_sections)
            continue;
        issue_all(t, engine_setting(t, ROUTE_DEFAULT_LEVEL, g->cvar, default_value(t, g), NOWHERE), 1,
                  default_tag(t, g), 0);
    }
}

/* The saved value or else the present one, as a plain number within the group's levels. NULL if it is not set again. */
static const setting *wanted_level(trace *t, const group *g, const setting *saved)
{
    const event *present = winner_of(t, g->cvar);
    cvc_number before = (present ? present->setting->value : default_value(t, g))->number;
    cvc_number number = saved ? saved->value->number : before;
    const cvar_value *wanted;
    bool is_changed;
    if (g->is_resolution) {
        wanted = intern_float(&t->state->values, number.as_float);
        is_changed = number.as_float < before.as_float || number.as_float > before.as_float;
    } else {
        wanted = intern_int(&t->state->values, cvc_value_clamp(number.as_int, 0, level_count_of(t, g) - 1));
        is_changed = wanted->number.as_int != before.as_int;
    }
    if (!is_changed && t->model->dialect->bulk_set_skips_unchanged)
        return NULL;
    if (saved && strcmp(saved->value->text, wanted->text) == 0)
        return saved;
    return engine_setting(t, ROUTE_SAVED_LEVEL, g->cvar, wanted, saved ? saved->at : NOWHERE);
}

static void apply_saved_levels(trace *t)
{
    const model *m = t->model;
    bool as_game_settings = m->dialect->saved_levels_are_game_settings;
    t->state->step = STEP_SAVED_SETTINGS;
    /* All wanted values are gathered before any is set, since one group's level may set another. */
    EACH(group *const, g, m->groups) {
        const setting *saved = t->state->saved_levels[(*g)->index];
        marks_of(t, (*g)->cvar)->supplier = as_game_settings ? saved : wanted_level(t, *g, saved);
    }
    EACH(group *const, g, m->groups) {
        const setting *wanted = marks_of(t, (*g)->cvar)->supplier;
        if (wanted)
            issue_all(t, wanted, 1, as_game_settings ? CVC_BY_GAME_SETTING : CVC_BY_SCALABILITY, 0);
    }
}

static trace *new_trace(const model *m)
{
    enum { USUAL_EVENT_COUNT = 2048 };
    arena *memory = m->memory;
    replay_state *state = NEW(memory, replay_state);
    *state = (replay_state){.memory = memory,
                            .marks = NEW_ARRAY(memory, cvar_marks, m->cvars.count),
                            .saved_levels = NEW_ARRAY(memory, const setting *, m->groups.count),
                            .values = empty_value_table(memory),
                            .made_settings.exact = true};
    EACH(const setting, item, *m->saved_levels)
        state->saved_levels[item->cvar->group->index] = item;

    trace *t = NEW(memory, trace);
    *t = (trace){.model = m, .last = NEW_ARRAY(memory, uint32_t, m->cvars.count), .state = state};
    RESERVE(memory, t->events, USUAL_EVENT_COUNT);
    PUSH(memory, t->events, (event){0});
    return t;
}

static void replay_shared_steps(trace *t)
{
    run_stage(t, &t->model->early);
    set_default_levels(t);
    run_stage(t, &t->model->before_profile);
    t->before_profile = trace_position(t);
}

trace *trace_start(const model *m)
{
    trace *t = new_trace(m);
    replay_shared_steps(t);
    return t;
}

trace *trace_start_following(const model *m, const bool *wanted)
{
    trace *t = new_trace(m);
    focus_on(t, wanted);
    replay_shared_steps(t);
    return t;
}

void trace_save_level(trace *t, const group *g, int32_t level, place at)
{
    assert(!g->is_resolution);
    if (t->model->dialect->groups_come_from_sections)
        level = cvc_value_clamp(level, 0, g->level_count - 1);
    const cvar_value *content = intern_int(&t->state->values, level);
    t->state->saved_levels[g->index] = engine_setting(t, ROUTE_SAVED_LEVEL, g->cvar, content, at);
}

bool trace_profile(trace *t, const profile *chosen, cvc_bucket bucket)
{
    const model *m = t->model;
    assert(chosen->is_prepared || !chosen->section);
    trace_rewind(t, t->before_profile);
    t->profile = chosen;
    t->bucket = bucket;
    apply_profile(t);
    run_stage(t, &m->after_profile);
    apply_saved_levels(t);
    run_stage(t, &m->late);
    EACH(const setting, item, *m->console)
        trace_set(t, item, CVC_BY_CONSOLE);
    return !t->failed;
}

void trace_set(trace *t, const setting *item, cvc_set_by set_by)
{
    t->state->step = STEP_AFTER_BOOT;
    issue_all(t, item, 1, set_by, 0);
}

void trace_set_text(trace *t, cvar *target, const char *text, cvc_set_by set_by, place at)
{
    const cvar_value *content = intern_text(&t->state->values, cvc_slice_of(text));
    trace_set(t, engine_setting(t, ROUTE_CONSOLE, target, content, at), set_by);
}
