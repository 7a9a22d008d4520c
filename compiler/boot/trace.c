#include "boot/trace.h"

#include "base/caps.h"

/* Marks by cvar. Each is valid while it equals the stamp that its pass took. */
typedef struct cvar_scratch {
    uint64_t issued, unlisted;
    const setting *supplier, *fallback;
} cvar_scratch;

static void apply_group(trace *t, const group *g, uint32_t cause);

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

static uint32_t record(trace *t, event made)
{
    uint32_t *last = &t->last[made.cvar->id];
    uint32_t number = (uint32_t)t->events.count;
    uint32_t winner = t->events.items[*last].winner;
    bool unsets_winner = made.outcome == OUTCOME_UNSET && t->events.items[winner].set_by == made.set_by;
    made.previous = *last;
    made.winner = unsets_winner ? 0 : winner;
    made.winner = made.outcome == OUTCOME_ACCEPTED ? number : made.winner;
    made.step = (uint8_t)t->step;
    PUSH(t->model->memory, t->events, made);
    return *last = number;
}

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
    bool is_placeholder = target->is_late && t->step != STEP_AFTER_BOOT;
    bool admits_cheats = t->step == STEP_STARTUP || item->list->route == ROUTE_CONSOLE;
    cvc_refusal refusal =
        is_placeholder ? refusal_in_boot(target, set_by, admits_cheats) : refusal_of(target, set_by, admits_cheats);
    if (refusal != CVC_NOT_REFUSED)
        return refusal == CVC_REFUSED_AS_CHEAT ? OUTCOME_CHEAT : OUTCOME_NOT_SCALABILITY;
    if (is_placeholder)
        return judge_placeholder(t, winner, set_by);
    return !winner || set_by >= winner->set_by ? OUTCOME_ACCEPTED : OUTCOME_OUTRANKED;
}

static void issue(trace *t, const setting *item, cvc_set_by set_by, const profile *via, uint32_t cause)
{
    outcome result = judge(t, item, set_by);
    uint32_t number = record(t, (event){.setting = item,
                                        .cvar = item->cvar,
                                        .via = via,
                                        .cause = cause,
                                        .set_by = (uint8_t)set_by,
                                        .outcome = (uint8_t)result});
    bool levels_are_live = t->step >= STEP_DEFAULT_LEVELS || t->model->dialect->groups_come_from_sections;
    if (item->cvar->group && result == OUTCOME_ACCEPTED && levels_are_live)
        apply_group(t, item->cvar->group, number);
}

static void note_application(trace *t, const setting *items, size_t count, cvc_set_by set_by, list_part part)
{
    if (count > 0)
        PUSH(t->model->memory, t->applications,
             (application){items, (uint32_t)count, (uint8_t)set_by, (uint8_t)part, t->step == STEP_STARTUP});
}

/* Steps through the settings of a list that the trace follows. */
typedef struct cursor {
    const setting *items;
    const setting_refs *followed;
    size_t next, count;
} cursor;

static cursor cursor_over(const trace *t, const setting *items, size_t count)
{
    if (!t->focus || count <= 1)
        return (cursor){items, NULL, 0, !t->focus || (count == 1 && t->focus->follows[items->cvar->id]) ? count : 0};
    const setting_refs *followed = followed_in(t->focus, items, count);
    return (cursor){items, followed, 0, followed->count};
}

static const setting *next_setting(cursor *at)
{
    if (at->next == at->count)
        return NULL;
    return at->followed ? at->followed->items[at->next++] : &at->items[at->next++];
}

static void issue_all(trace *t, const setting *items, size_t count, cvc_set_by set_by, uint32_t cause)
{
    note_application(t, items, count, set_by, ALL_NAMES);
    cursor at = cursor_over(t, items, count);
    for (const setting *item; (item = next_setting(&at)) != NULL;)
        issue(t, item, set_by, NULL, cause);
}

/* What a group sets while `selector` is its cvar's value. May be NULL. */
static const setting_list *selected_list(trace *t, const group *g, const setting *selector)
{
    model *m = t->model;
    if (!g->is_resolution)
        return level_list(g, selector->value->number.as_int, level_count_of(t, g));
    float percent = selector->value->number.as_float;
    percent = percent < m->dialect->resolution_min ? m->dialect->resolution_min : percent;
    percent = percent > m->dialect->resolution_max ? m->dialect->resolution_max : percent;
    cvc_number number = cvc_value_of_float(percent);
    if (!number.as_bool && m->dialect->zero_is_no_resolution)
        return NULL;
    return made_setting(m, ROUTE_RESOLUTION, m->resolution_target, intern_number(m, number, CVC_TYPE_FLOAT),
                        selector->at)
        ->list;
}

static void find_fallbacks(trace *t, uint64_t stamp)
{
    EACH(group *const, other, t->model->groups) {
        const event *selector = winner_of(t, (*other)->cvar);
        const setting_list *list = selector ? selected_list(t, *other, selector->setting) : NULL;
        for (size_t i = 0; list && i < list->count; i++)
            if (t->scratch[list->items[i].cvar->id].unlisted == stamp)
                t->scratch[list->items[i].cvar->id].fallback = &list->items[i];
    }
}

/* Where levels do not stick: a member that `list` leaves out goes to the last group that lists it now, or is unset. */
static void release_unlisted(trace *t, const group *g, const setting_list *list, uint32_t cause)
{
    uint64_t stamp = ++t->stamp;
    bool is_shared = false;
    EACH(cvar *const, member, g->members) {
        t->scratch[(*member)->id].unlisted = stamp;
        t->scratch[(*member)->id].fallback = NULL;
    }
    for (size_t i = 0; list && i < list->count; i++)
        t->scratch[list->items[i].cvar->id].unlisted = 0;
    EACH(cvar *const, member, g->members)
        is_shared |= t->scratch[(*member)->id].unlisted == stamp && (*member)->listing_groups > 1;
    if (is_shared)
        find_fallbacks(t, stamp);

    EACH(cvar *const, member, g->members) {
        const cvar_scratch *marks = &t->scratch[(*member)->id];
        const event *held = marks->unlisted == stamp ? holder_of(t, *member, CVC_BY_SCALABILITY) : NULL;
        if (marks->fallback && (!held || held->setting != marks->fallback))
            issue(t, marks->fallback, CVC_BY_SCALABILITY, NULL, cause);
        else if (held && !marks->fallback)
            record(t, (event){.setting = t->events.items[cause].setting,
                              .cvar = *member,
                              .cause = cause,
                              .set_by = CVC_BY_SCALABILITY,
                              .outcome = OUTCOME_UNSET});
    }
}

static void apply_group(trace *t, const group *g, uint32_t cause)
{
    const setting *selector = t->events.items[cause].setting;
    if (!t->failed && t->depth >= MAX_NESTING)
        report(t->model->diags, CODE_LIMIT, selector->at, "levels set other groups' levels deeper than the limit of %d",
               MAX_NESTING);
    else if (!t->failed && t->events.count > MAX_TRACE_EVENTS)
        report(t->model->diags, CODE_LIMIT, selector->at, "one boot makes more than the limit of %d sets",
               MAX_TRACE_EVENTS);
    t->failed |= t->depth >= MAX_NESTING || t->events.count > MAX_TRACE_EVENTS;
    if (t->failed)
        return;

    const setting_list *list = selected_list(t, g, selector);
    t->depth++;
    if (list)
        issue_all(t, list->items, list->count, CVC_BY_SCALABILITY, cause);
    t->depth--;
    if (g->releases_members)
        release_unlisted(t, g, list, cause);
}

static void run_stage(trace *t, const stage *lists)
{
    EACH(const staged_list, staged, *lists) {
        t->step = staged->step;
        issue_all(t, staged->list->items, staged->list->count, staged->set_by, 0);
    }
}

static const cvar_value *default_value(trace *t, const group *g)
{
    model *m = t->model;
    if (!g->is_resolution)
        return intern_number(m, cvc_value_of_int(default_level_of(t, g)), CVC_TYPE_INT);
    size_t count = m->percentages.count;
    float percent = count > 0 ? m->percentages.items[count > 1 ? count - 2 : 0] : 100;
    return intern_number(m, cvc_value_of_float(m->dialect->resolution_starts_at_zero ? 0 : percent), CVC_TYPE_FLOAT);
}

static void set_default_levels(trace *t)
{
    model *m = t->model;
    t->step = STEP_DEFAULT_LEVELS;
    for (size_t i = m->dialect->groups_come_from_sections ? 1 : 0; i < m->groups.count; i++) {
        const group *g = m->groups.items[i];
        const event *present = winner_of(t, g->cvar);
        cvc_set_by set_by = CVC_BY_SCALABILITY;
        if (m->dialect->forces_default_levels)
            set_by = present ? (cvc_set_by)present->set_by : CVC_BY_CONSTRUCTOR;
        issue_all(t, made_setting(m, ROUTE_DEFAULT_LEVEL, g->cvar, default_value(t, g), NOWHERE), 1, set_by, 0);
    }
}

bool profile_levels_yield(const trace *t)
{
    const event *opt_in = winner_of(t, t->model->profile_levels_switch);
    return t->model->dialect->profile_levels_yield || (opt_in && opt_in->setting->value->number.as_int > 0);
}

static cvc_set_by profile_tag(const setting *item, bool levels_yield)
{
    return levels_yield && item->cvar->is_sg_named ? CVC_BY_SCALABILITY : CVC_BY_DEVICE_PROFILE;
}

typedef struct profile_pass {
    uint64_t stamp;
    bool levels_yield;
} profile_pass;

static void record_overridden(trace *t, const profile_pass *pass, const setting *item, const profile *via)
{
    record(t, (event){.setting = item,
                      .cvar = item->cvar,
                      .via = via,
                      .set_by = (uint8_t)profile_tag(item, pass->levels_yield),
                      .outcome = OUTCOME_OVERRIDDEN});
}

/* The lists count as one: a name's last entry supplies its value, issued at the place of its first. */
static void issue_joined(trace *t, const profile_pass *pass, const profile *via, const list_sequence *lists,
                         const setting_list *extra)
{
    size_t count = lists->count + (extra ? 1 : 0);
    for (size_t i = 0; i < count; i++) {
        const setting_list *list = i < lists->count ? lists->items[i] : extra;
        cursor at = cursor_over(t, list->items, list->count);
        for (const setting *item; (item = next_setting(&at)) != NULL;)
            if (t->scratch[item->cvar->id].issued != pass->stamp)
                t->scratch[item->cvar->id].supplier = item;
    }
    for (size_t i = 0; i < count; i++) {
        const setting_list *list = i < lists->count ? lists->items[i] : extra;
        cursor at = cursor_over(t, list->items, list->count);
        for (const setting *item; (item = next_setting(&at)) != NULL;) {
            cvar_scratch *marks = &t->scratch[item->cvar->id];
            if (marks->issued != pass->stamp) {
                marks->issued = pass->stamp;
                issue(t, marks->supplier, profile_tag(item, pass->levels_yield), via, 0);
            }
            if (item != marks->supplier)
                record_overridden(t, pass, item, via);
        }
    }
}

static void note_profile_list(trace *t, const profile_pass *pass, const setting_list *list)
{
    if (pass->levels_yield && list->has_sg_names)
        note_application(t, list->items, list->count, CVC_BY_SCALABILITY, SG_NAMES);
    if (!pass->levels_yield || list->has_other_names)
        note_application(t, list->items, list->count, CVC_BY_DEVICE_PROFILE,
                         pass->levels_yield ? OTHER_NAMES : ALL_NAMES);
}

/* Sets are issued child first, and each name only once. Noted root first, the same lists let the later entry win. */
static void note_chain(trace *t, const profile_pass *pass, const profile *at)
{
    if (!at)
        return;
    note_chain(t, pass, at->parent);
    EACH(const setting_list *const, list, at->lists[PLAIN_LIST])
        note_profile_list(t, pass, *list);
    EACH(const setting_list *const, list, at->lists[t->bucket])
        note_profile_list(t, pass, *list);
}

static void apply_profile(trace *t)
{
    model *m = t->model;
    profile_pass pass = {++t->stamp, profile_levels_yield(t)};
    t->step = STEP_PROFILE;
    for (size_t i = 0; m->launch_names && i < m->launch_names->count; i++) {
        t->scratch[m->launch_names->items[i].cvar->id].issued = pass.stamp;
        t->scratch[m->launch_names->items[i].cvar->id].supplier = NULL;
    }
    for (const profile *at = t->profile; at; at = at->parent) {
        issue_joined(t, &pass, at, &at->lists[t->bucket], at == t->profile ? &m->matched_fragments : NULL);
        issue_joined(t, &pass, at, &at->lists[PLAIN_LIST], NULL);
    }
    EACH(const setting, item, m->matched_losers)
        record_overridden(t, &pass, item, t->profile);
    note_chain(t, &pass, t->profile);
    note_profile_list(t, &pass, &m->matched_fragments);
}

/* The saved value or else the present one, as a plain number within the group's levels. */
static const setting *wanted_level(trace *t, const group *g, const setting *saved)
{
    model *m = t->model;
    const event *present = winner_of(t, g->cvar);
    const cvar_value *before = present ? present->setting->value : default_value(t, g);
    cvc_number number = saved ? saved->value->number : before->number;
    if (!g->is_resolution)
        number = cvc_value_of_int(cvc_value_clamp(number.as_int, 0, level_count_of(t, g) - 1));
    bool is_unchanged = !g->is_resolution ? number.as_int == before->number.as_int
                                          : !(number.as_float < before->number.as_float) &&
                                                !(number.as_float > before->number.as_float);
    if (is_unchanged && m->dialect->bulk_set_skips_unchanged)
        return NULL;
    const cvar_value *wanted = intern_number(m, number, !g->is_resolution ? CVC_TYPE_INT : CVC_TYPE_FLOAT);
    if (saved && saved->value == wanted)
        return saved;
    return made_setting(m, ROUTE_SAVED_LEVEL, g->cvar, wanted, saved ? saved->at : NOWHERE);
}

static void apply_saved_levels(trace *t)
{
    model *m = t->model;
    bool as_game_settings = m->dialect->saved_levels_are_game_settings;
    t->step = STEP_SAVED_SETTINGS;
    EACH(group *const, g, m->groups)
        t->scratch[(*g)->cvar->id].supplier = NULL;
    EACH(const setting, item, *m->saved_levels)
        t->scratch[item->cvar->id].supplier = item;
    /* All wanted values are gathered before any is set, since one group's level may set another. */
    for (size_t i = 0; !as_game_settings && i < m->groups.count; i++) {
        cvar_scratch *marks = &t->scratch[m->groups.items[i]->cvar->id];
        marks->supplier = wanted_level(t, m->groups.items[i], marks->supplier);
    }
    EACH(group *const, g, m->groups) {
        const setting *wanted = t->scratch[(*g)->cvar->id].supplier;
        if (wanted)
            issue_all(t, wanted, 1, as_game_settings ? CVC_BY_GAME_SETTING : CVC_BY_SCALABILITY, 0);
    }
}

/* Preparing a profile from another platform adds cvars. */
static void cover_new_cvars(trace *t)
{
    size_t count = t->model->cvars.count;
    if (count == t->cvar_count)
        return;
    uint32_t *last = NEW_ARRAY(t->model->memory, uint32_t, count);
    if (t->cvar_count > 0)
        memcpy(last, t->last, t->cvar_count * sizeof *last);
    t->last = last;
    t->scratch = NEW_ARRAY(t->model->memory, cvar_scratch, count);
    t->cvar_count = count;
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

trace *trace_start(model *m)
{
    return trace_start_focused(m, NULL);
}

trace *trace_start_following(model *m, const bool *wanted)
{
    focus *followed = new_focus(m);
    for (size_t id = 0; wanted && id < m->cvars.count; id++)
        followed->follows[id] |= wanted[id];
    return trace_start_focused(m, followed);
}

void trace_set_text(trace *t, cvar *target, const char *text, cvc_set_by set_by, place at)
{
    trace_set(t, made_setting(t->model, ROUTE_CONSOLE, target, intern_value(t->model, cvc_slice_of(text)), at), set_by);
}

trace *trace_start_focused(model *m, focus *followed)
{
    trace *t = NEW(m->memory, trace);
    t->model = m;
    t->focus = followed;
    RESERVE(m->memory, t->events, 2048);
    PUSH(m->memory, t->events, (event){0});
    cover_new_cvars(t);
    run_stage(t, &m->early);
    set_default_levels(t);
    run_stage(t, &m->before_profile);
    t->before_profile = trace_position(t);
    return t;
}

void trace_set(trace *t, const setting *item, cvc_set_by set_by)
{
    t->step = STEP_AFTER_BOOT;
    issue_all(t, item, 1, set_by, 0);
}

bool trace_profile(trace *t, const profile *chosen, cvc_bucket bucket)
{
    model *m = t->model;
    trace_rewind(t, t->before_profile);
    cover_new_cvars(t);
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

size_t distinct_buckets(const profile *chosen, cvc_bucket buckets[CVC_BUCKET_COUNT])
{
    static const cvc_bucket order[CVC_BUCKET_COUNT] = {CVC_BUCKET_DEFAULT, CVC_BUCKET_LARGEST,  CVC_BUCKET_LARGER,
                                                       CVC_BUCKET_SMALLER, CVC_BUCKET_SMALLEST, CVC_BUCKET_TINIEST};
    size_t count = 0;
    bool has_unnamed = false;
    for (size_t i = 0; i < CVC_BUCKET_COUNT; i++) {
        bool is_named = (chosen->bucket_mask >> order[i] & 1) != 0;
        if (is_named || !has_unnamed)
            buckets[count++] = order[i];
        has_unnamed |= !is_named;
    }
    return count;
}
