/* What the files of boot/ share while they replay a boot. Only they include this. */
#ifndef CVARC_BOOT_REPLAY_H
#define CVARC_BOOT_REPLAY_H

#include "boot/trace.h"

/* Marks by cvar. Each is valid while it equals the stamp that its pass took. */
typedef struct cvar_marks {
    uint64_t issued, unlisted;
    const setting *supplier, *fallback;
} cvar_marks;

typedef struct replay_state {
    step step;
    int depth;          /* Of levels that apply other levels. */
    bool defers_levels; /* A set of a group's cvar applies no level for now. */
    uint64_t stamp;
    cvar_marks *marks;
    limit_pair *limits;           /* By cvar. NULL if the model has none. */
    const group *live_groups;     /* By index, once files have arrived after boot. NULL until then. */
    const setting **saved_levels; /* By group. NULL where none is saved. */
    const cvar *texture_quality;  /* May be NULL. */

    /* What boot makes that no line holds. */
    value_table values;
    map made_settings;
} replay_state;

static inline cvar_marks *marks_of(const trace *replay, const cvar *target)
{
    return &replay->state->marks[target->id];
}

/* ---- trace.c: the record ---- */

/* The number of the event that holds the tag DeviceDefault, or 0. */
uint32_t device_default_of(const trace *replay, const cvar *target);

/* Fills in the event's step, its predecessor and the winner. Returns its number. Inline, since every set of every boot
 * comes here. */
static inline uint32_t record_event(trace *replay, event made)
{
    uint32_t *last = &replay->last[made.cvar->id];
    uint32_t number = (uint32_t)replay->events.count;
    made.step = (uint8_t)replay->state->step;
    made.previous = *last;
    made.winner = replay->events.items[*last].winner;
    if (made.outcome == OUTCOME_ACCEPTED || made.outcome == OUTCOME_LIMITED)
        made.winner = number;
    else if (made.outcome == OUTCOME_UNSET && replay->events.items[made.winner].set_by == made.set_by)
        made.winner = device_default_of(replay, made.cvar);
    PUSH(replay->memory, replay->events, made);
    *last = number;
    return number;
}

static inline void record_application(trace *replay, const setting *items, size_t count, cvc_set_by set_by,
                                      list_part part)
{
    bool admits_cheats = replay->state->step == STEP_STARTUP;
    if (count > 0)
        PUSH(replay->memory, replay->applications,
             (application){items, (uint32_t)count, (uint8_t)set_by, (uint8_t)part, admits_cheats});
}

/* A setting that the engine makes itself, in a list of its own. Equal ones are one pointer. */
const setting *engine_setting(trace *replay, route kind, cvar *target, const cvar_value *content, place at);

/* Follows the delicate cvars, and those that `wanted` marks, which may be NULL. Before anything is replayed. */
void focus_on(trace *replay, const bool *wanted);

/* Steps through the settings of a list that the trace follows. */
typedef struct cursor {
    const setting *items;
    const setting_refs *followed; /* NULL if it takes all of `items`. */
    size_t next, count;
} cursor;

/* `items` is a whole list, or a single setting. */
static inline cursor cursor_over(const trace *replay, const setting *items, size_t count)
{
    if (!replay->follows || count == 0)
        return (cursor){.items = items, .count = count};
    if (count == 1)
        return (cursor){.items = items, .count = replay->follows[items->cvar->id]};
    const setting_refs *followed = followed_in(replay, items, count);
    return (cursor){.followed = followed, .count = followed->count};
}

static inline const setting *next_setting(cursor *at)
{
    if (at->next == at->count)
        return NULL;
    return at->followed ? at->followed->items[at->next++] : &at->items[at->next++];
}

/* ---- sets.c: one set, and the level that it may apply ---- */

void issue(trace *replay, const setting *item, cvc_set_by set_by, const profile *via, uint32_t cause);
void issue_all(trace *replay, const setting *items, size_t count, cvc_set_by set_by, uint32_t cause);

/* Applies the level that an event has given the group's cvar. */
void apply_group(trace *replay, const group *the_group, uint32_t cause);

/* Records the limit that takes the winner's place, if that is news. Returns its number, or 0. */
uint32_t clamp_winner(trace *replay, cvar *target);

/* ---- profile.c ---- */

/* Issues the lists of the trace's profile and its ancestors. */
void apply_profile(trace *replay);

/* Ends a boot: enters the states that --state names, and applies the levels that they and the limits decide. */
void apply_active_states(trace *replay);

#endif
