/* Follows every cvar's explanation through a platform's boots. A boot costs what it sets, however many cvars there are.
 *
 * Wording an explanation is slow and most recur, so each is looked up by everything that its words depend on: the
 * cvar's events from the profile on, and its lost lines. Most are even the same as in the boot before. */
#include "boot/locks.h"
#include "query/merged_away.h"
#include "report/recording.h"

typedef struct recorded_cvar {
    timeline explanations;
    cvc_slice key;    /* Of its latest explanation. */
    uint32_t seen_by; /* The latest boot that recorded it, plus one. */
} recorded_cvar;

typedef VECTOR(const cvar *) cvar_list;
typedef VECTOR(set_identity) identity_list;

struct value_recorder {
    page *page;
    arena *scratch;
    trace *trace;
    merged_away lost;
    recorded_cvar *cvars;
    cvar_list touched, touched_before; /* Those that this boot, and the one before, have more to say about. */
    map explanations_by_key, routes_by_identity, sets_by_lost_line;

    /* Working space. */
    identity_list key;
    number_list numbers;
};

/* ---- Wording ---- */

/* The route is given as its text's number, in place of the contender's own. */
static uint32_t intern_set(page *out, const contender *item, uint32_t route_number)
{
    uint32_t fields[6];
    fields[0] = page_text(out, item->value);
    fields[1] = page_text(out, item->set_by);
    fields[2] = page_text(out, item->at.file ? item->at.file->path : NULL);
    fields[3] = item->at.line;
    fields[4] = route_number;
    fields[5] = page_text(out, item->reason);
    return intern_numbers(out->memory, &out->sets, &(number_list){fields, COUNT_OF(fields), 0});
}

/* One text for all spellings of a number, so that the page can tell what differs. */
static const char *plain_value(arena *memory, const cvar *target, const cvar_value *content)
{
    char text[CVC_NUMBER_TEXT_SIZE];
    cvar_value as_int = {cvc_value_format(content->number, CVC_TYPE_INT, text), {0}, 0};
    as_int.number = cvc_value_of_int(content->number.as_int);
    if (target->schema && target->schema->type == CVC_TYPE_STRING)
        return content->text;
    if (same_value(content, &as_int))
        return copy_text(memory, as_int.text);
    cvar_value as_float = {cvc_value_format(content->number, CVC_TYPE_FLOAT, text), content->number, 0};
    return same_value(content, &as_float) ? copy_text(memory, as_float.text) : content->text;
}

/* Thousands of sets come by the same few routes, so each route is worded only once. */
static uint32_t write_set(value_recorder *recorder, const trace *boot, const event *set)
{
    set_identity identity = identity_of_route(boot, set);
    map_slot *slot = map_insert_copy(recorder->scratch, &recorder->routes_by_identity, BYTES_OF(identity));
    if (slot->number == 0)
        slot->number = page_text(recorder->page, route_text(boot, set));
    contender worded = {.value = set->setting->value->text,
                        .set_by = cvc_set_by_name(set->set_by),
                        .at = set->setting->at,
                        .reason = loss_text(boot, set)};
    return intern_set(recorder->page, &worded, (uint32_t)slot->number);
}

static uint32_t write_lost_line(value_recorder *recorder, const contender *line)
{
    const uintptr_t address = (uintptr_t)line;
    map_slot *slot = map_insert_copy(recorder->scratch, &recorder->sets_by_lost_line, BYTES_OF(address));
    if (slot->number == 0)
        slot->number = intern_set(recorder->page, line, page_text(recorder->page, line->route));
    return (uint32_t)slot->number;
}

/* Every set of a cvar in this boot, and what came of them. */
static uint32_t write_explanation(value_recorder *recorder, const trace *boot, const lost_lines *lost,
                                  const cvar *target)
{
    page *out = recorder->page;
    arena brief = {0};
    const event *winner = winner_of(boot, target);
    event_refs sets = contending_sets(&brief, boot, target);
    recorder->numbers.count = 0;
    PUSH(recorder->scratch, recorder->numbers,
         page_text(out, winner ? plain_value(&brief, target, winner->setting->value) : NULL));
    PUSH(recorder->scratch, recorder->numbers, pin_of(boot, target) != NULL);
    PUSH(recorder->scratch, recorder->numbers, page_text(out, winner && winner->via ? winner->via->name : NULL));
    EACH(const event *const, set, sets)
        PUSH(recorder->scratch, recorder->numbers, write_set(recorder, boot, *set));
    EACH(const contender *const, line, *lost)
        PUSH(recorder->scratch, recorder->numbers, write_lost_line(recorder, *line));
    arena_free(&brief);
    return intern_numbers(out->memory, &out->explanations, &recorder->numbers);
}

/* ---- From boot to boot ---- */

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
                            write_explanation(recorder, whole, &(lost_lines){0}, *target));
    }
    return true;
}

value_recorder *start_recording_values(page *out, arena *scratch, const model *built)
{
    value_recorder *recorder = NEW(scratch, value_recorder);
    *recorder = (value_recorder){.page = out,
                                 .scratch = scratch,
                                 .lost = index_merged_away(scratch, built),
                                 .cvars = NEW_ARRAY(scratch, recorded_cvar, built->cvars.count),
                                 .explanations_by_key.exact = true,
                                 .routes_by_identity.exact = true,
                                 .sets_by_lost_line.exact = true};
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
        slot->number = write_explanation(recorder, recorder->trace, lost, target);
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
