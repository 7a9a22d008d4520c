/* Wording an explanation is slow and most recur, so each is looked up by everything that its words depend on: the
 * cvar's events from the profile on, and its lost lines. Most are even the same as in the boot before. */
#include "report/html_values.h"

#include "report/html_explanation.h"

typedef struct recorded_cvar {
    timeline explanations;
    cvc_slice key;    /* Of its latest explanation. */
    uint32_t seen_by; /* The latest boot that recorded it, plus one. */
} recorded_cvar;

typedef VECTOR(const cvar *) cvar_list;
typedef VECTOR(set_identity) identity_list;

struct value_recorder {
    explanation_writer writer;
    arena *scratch;
    trace *trace;
    merged_away lost;
    recorded_cvar *cvars;
    cvar_list touched, touched_before; /* Those that this boot, and the one before, have more to say about. */
    map explanations_by_key;
    identity_list key; /* Working space. */
};

/* A cvar that only plain sections name has one explanation in all boots. */
static bool *find_varying_cvars(arena *scratch, const model *built, const merged_away *lost)
{
    bool *varies = NEW_ARRAY(scratch, bool, built->cvars.count);
    EACH(cvar *const, target, built->cvars)
        varies[(*target)->id] = lost->is_ever_lost[(*target)->id] || *target == built->resolution_target;
    EACH(setting_list *const, list, built->lists)
        for (size_t i = 0; (*list)->route != ROUTE_SECTION && i < (*list)->count; i++)
            varies[(*list)->items[i].cvar->id] = true;
    return varies;
}

/* Words the cvars that the recorded trace leaves out, from one whole boot. The first boot records the others. */
static bool record_constant_cvars(value_recorder *recorder)
{
    const model *built = recorder->trace->model;
    trace *whole = trace_start(built);
    if (!trace_profile(whole, built->default_profile, CVC_BUCKET_DEFAULT))
        return false;
    EACH(cvar *const, target, built->cvars) {
        if (recorder->trace->follows[(*target)->id])
            PUSH(recorder->scratch, recorder->touched, *target);
        else if (last_event(whole, *target))
            extend_timeline(recorder->scratch, &recorder->cvars[(*target)->id].explanations, 0,
                            write_explanation(&recorder->writer, whole, &(lost_lines){0}, *target));
    }
    return true;
}

value_recorder *start_recording_values(page *out, arena *scratch, const model *built)
{
    value_recorder *recorder = NEW(scratch, value_recorder);
    *recorder = (value_recorder){.writer = {.page = out, .scratch = scratch},
                                 .scratch = scratch,
                                 .lost = index_merged_away(scratch, built),
                                 .cvars = NEW_ARRAY(scratch, recorded_cvar, built->cvars.count),
                                 .explanations_by_key.exact = true};
    recorder->trace = trace_start_following(built, find_varying_cvars(scratch, built, &recorder->lost));
    return record_constant_cvars(recorder) ? recorder : NULL;
}

trace *recorded_trace(const value_recorder *recorder)
{
    return recorder->trace;
}

/* The cvar and its lost lines are told by their addresses, which no setting has. */
static cvc_slice key_of(value_recorder *recorder, const cvar *target)
{
    const trace *boot = recorder->trace;
    identity_list key = {recorder->key.items, 0, recorder->key.capacity};
    PUSH(recorder->scratch, key, (set_identity){.setting = (uintptr_t)target});
    for (uint32_t number = boot->last[target->id]; number >= boot->before_profile.events;) {
        const event *set = event_at(boot, number);
        PUSH(recorder->scratch, key, identity_of_set(boot, set));
        number = set->previous;
    }
    EACH(const contender *const, line, recorder->lost.by_cvar[target->id])
        PUSH(recorder->scratch, key, (set_identity){.setting = (uintptr_t)*line});
    recorder->key = key;
    return cvc_slice_at((const char *)key.items, key.count * sizeof *key.items);
}

static void record_cvar(value_recorder *recorder, const cvar *target, uint32_t boot)
{
    recorded_cvar *recorded = &recorder->cvars[target->id];
    recorded->seen_by = boot + 1;
    cvc_slice key = key_of(recorder, target);
    if (key.length == recorded->key.length && memcmp(key.start, recorded->key.start, key.length) == 0)
        return;

    const lost_lines *lost = &recorder->lost.by_cvar[target->id];
    bool is_named = last_event(recorder->trace, target) || lost->count > 0;
    map_slot *slot = map_insert_copy(recorder->scratch, &recorder->explanations_by_key, key);
    if (slot->number == 0 && is_named)
        slot->number = write_explanation(&recorder->writer, recorder->trace, lost, target);
    recorded->key = cvc_slice_at(slot->key, slot->length);
    extend_timeline(recorder->scratch, &recorded->explanations, boot, (uint32_t)slot->number);
}

static void record_touched(value_recorder *recorder, const cvar *target, uint32_t boot)
{
    if (recorder->cvars[target->id].seen_by > boot || !recorder->trace->follows[target->id])
        return;
    record_cvar(recorder, target, boot);
    PUSH(recorder->scratch, recorder->touched, target);
}

void record_values(value_recorder *recorder, uint32_t boot)
{
    const trace *replay = recorder->trace;
    cvar_list spare = recorder->touched_before;
    recorder->touched_before = recorder->touched;
    recorder->touched = spare;
    recorder->touched.count = 0;

    merged_away_follow(&recorder->lost, replay);
    for (size_t number = replay->before_profile.events; number < replay->events.count; number++)
        record_touched(recorder, replay->events.items[number].cvar, boot);
    EACH(const cvar *const, target, recorder->lost.cvars)
        record_touched(recorder, *target, boot);
    EACH(const cvar *const, target, recorder->touched_before)
        if (recorder->cvars[(*target)->id].seen_by <= boot)
            record_cvar(recorder, *target, boot);
}

const timeline *recorded_timeline(const value_recorder *recorder, const cvar *target)
{
    return &recorder->cvars[target->id].explanations;
}
