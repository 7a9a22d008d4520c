/* The replay of boot. Every command's answer is read from here.
 *
 * The steps before the profile are replayed once. Each profile is replayed on top of them, and taken off again by
 * the next, so a trace holds one profile at a time. */
#ifndef CVARC_BOOT_TRACE_H
#define CVARC_BOOT_TRACE_H

#include "model/model.h"

typedef VECTOR(const setting *) setting_refs;

typedef enum outcome {
    OUTCOME_ACCEPTED,
    OUTCOME_OUTRANKED,  /* Kept at its own tag, below a stronger one. */
    OUTCOME_OVERRIDDEN, /* Never issued: a nearer list of the profile names the cvar too. */
    OUTCOME_NOT_SCALABILITY,
    OUTCOME_CHEAT,
    OUTCOME_DISPLACED, /* A late cvar's placeholder kept an earlier value. */
    OUTCOME_LIMITED,   /* The setting is a limit, which wins in place of its cause, or else of the default. */
    OUTCOME_UNSET      /* No level lists the member any more. The setting is the group's. */
} outcome;

/* Events are numbered from 1; 0 is none. */
typedef struct event {
    const setting *setting;
    cvar *cvar;
    const profile *via; /* The profile of the chain whose list it came through. */
    uint32_t previous;  /* For the same cvar. */
    uint32_t winner;    /* Of the cvar, after this event. */
    uint32_t cause;     /* The set of a group that applied this level, or the set that a limit clamps. */
    uint8_t set_by, outcome, step;
} event;

typedef enum list_part { ALL_NAMES, SG_NAMES, OTHER_NAMES } list_part;

/* A list that went in under one tag. Within a tag, later applications beat earlier ones. */
typedef struct application {
    const setting *items;
    uint32_t count;
    uint8_t set_by, part;
    bool admits_cheats;
} application;

typedef struct trace_mark {
    size_t events, applications;
} trace_mark;

typedef struct trace {
    const model *model;
    arena *memory; /* It changes nothing of the model, and allocates and reports only here. */
    diagnostics *diags;
    const bool *follows;                 /* By cvar: whether it gets events. NULL if all do. */
    const setting_refs **followed_lists; /* What followed_in has found, by the id of a list's first setting. */
    const profile *profile;
    cvc_bucket bucket;
    unsigned buckets; /* A bit for each that gives this same boot. */
    VECTOR(event) events;
    VECTOR(application) applications;
    uint32_t *last;                    /* By cvar: its latest event. */
    VECTOR(cvar *) limited;            /* Those that have a limit now. */
    VECTOR(const game_state *) states; /* Those that are active. */
    trace_mark before_profile;
    bool failed;
    struct replay_state *state; /* Private to boot/. */
} trace;

/* Replays the steps that all profiles share. It uses the model's arena and diagnostics. */
trace *trace_start(const model *built);

/* The same, faster: it has events only for the cvars that `wanted` marks by id, and for those whose order matters.
 * `wanted` may be NULL. */
trace *trace_start_following(const model *built, const bool *wanted);

/* The same, for a caller whose model is finished and must not grow. */
trace *trace_start_in(arena *memory, diagnostics *diags, const model *built, const bool *wanted);

/* Replays the rest of boot for a prepared profile, and then the --state and --set options. False after reporting a
 * failure. */
bool trace_profile(trace *replay, const profile *chosen, cvc_bucket bucket);

/* Tours a profile: replays its next boot that differs, Default's first, and takes that boot's buckets out of `left`.
 * False when none is left, or the trace has failed.
 *
 *     for (unsigned left = CVB_ALL_BUCKETS; trace_next_boot(replay, chosen, &left);) */
bool trace_next_boot(trace *replay, const profile *chosen, unsigned *left);

/* Lets later boots go as if the player had saved this level, in place of any that the model has for the group. */
void trace_save_level(trace *replay, const group *the_group, int32_t level, place at);

/* One more set after boot, as from the console or the menu. */
void trace_set(trace *replay, const setting *item, cvc_set_by set_by);

/* trace_set for a value that no line of the model holds. */
void trace_set_text(trace *replay, cvar *target, const char *text, cvc_set_by set_by, place at);

/* Enters a state after boot. Several are entered in the order of their declaration. Only trace_profile leaves them. */
void trace_enter_state(trace *replay, const game_state *entered);

/* The tightest of the profile's limits and the active states'. */
limit_pair limits_of(const trace *replay, const cvar *target);

trace_mark trace_position(const trace *replay);
void trace_rewind(trace *replay, trace_mark mark);

static inline const event *event_at(const trace *replay, uint32_t number)
{
    return number ? &replay->events.items[number] : NULL;
}

/* NULL if nothing has named the cvar. */
static inline const event *last_event(const trace *replay, const cvar *target)
{
    return event_at(replay, replay->last[target->id]);
}

/* NULL if the cvar is not set. It is a limit's event where that decides the value. */
static inline const event *winner_of(const trace *replay, const cvar *target)
{
    const event *last = last_event(replay, target);
    return last ? event_at(replay, last->winner) : NULL;
}

/* The set that would win if there were no limit. May be NULL. */
static inline const event *unclamped_winner(const trace *replay, const cvar *target)
{
    const event *winner = winner_of(replay, target);
    return target->is_limited && winner && winner->outcome == OUTCOME_LIMITED ? event_at(replay, winner->cause)
                                                                              : winner;
}

/* The event whose value the cvar holds at one tag, or NULL. */
const event *holder_of(const trace *replay, const cvar *target, cvc_set_by set_by);

const setting_refs *find_followed(const trace *replay, const setting *items, size_t count);

/* The settings of a whole list whose cvars the trace follows. Only for a trace that follows some. */
static inline const setting_refs *followed_in(const trace *replay, const setting *items, size_t count)
{
    const setting_refs *known = replay->followed_lists[items->id];
    return known ? known : find_followed(replay, items, count);
}

/* Whether a profile's sg.* entries have the tag Scalability. */
bool profile_levels_yield(const trace *replay);

int32_t level_count_of(const trace *replay, const group *the_group);
int32_t default_level_of(const trace *replay, const group *the_group);

/* The value of TEXTURE_QUALITY_CVAR, which the trace must follow, or -1. */
int32_t texture_quality_of(const trace *replay);

#endif
