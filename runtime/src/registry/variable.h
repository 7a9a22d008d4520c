/* One name of the registry, and which of its slots wins.
 *
 * A variable holds slots, sorted by key. Its value is that of the last slot that its flags accept. Flags and ranges
 * never alter a slot, so it makes no difference whether a value or the registration came first. */
#ifndef CVC_VARIABLE_H
#define CVC_VARIABLE_H

#include "cvarc/console.h"
#include "registry/atomics.h"
#include "registry/slot.h"
#include "rules/refusal.h"

typedef struct cvc_subscriber {
    cvc_subscription id;
    cvc_callback listener; /* One of these two. */
    cvc_sink sink;
    void *user;
} cvc_subscriber;

/* Sorted by id, which is the order of adding. */
typedef struct cvc_subscribers {
    cvc_subscriber *items;
    uint32_t count, capacity;
} cvc_subscribers;

/* Heads something that render updates point at. The render thread never reads `older`. */
typedef struct cvc_version {
    struct cvc_version *older;
} cvc_version;

/* Updates are applied in order, so whatever is older than the version in use can be freed. */
typedef struct cvc_versions {
    cvc_version *newest, *in_use;
} cvc_versions;

typedef struct cvc_binding {
    cvc_version version;
    void *storage;      /* NULL once it is dropped. For a family, the word of the force-off mask. */
    uint32_t *force_on; /* Only for a family. */
    size_t size;        /* For a family, the member's bit. */
    cvc_type type;
} cvc_binding;

/* One of the blob's entries, as a limit. */
typedef struct cvc_held_limit {
    uint32_t entry;
    uint32_t patch; /* NO_PATCH: there is no limit. */
} cvc_held_limit;

typedef enum cvc_limit_holder { LIMITS_OF_PROFILE, LIMITS_OF_STATES, LIMIT_HOLDER_COUNT } cvc_limit_holder;

/* What few variables need. Once allocated it stays. */
typedef struct cvc_extras {
    cvc_callback callback;
    void *user;
    cvc_subscribers listeners;
    cvc_mirror *mirrors;
    cvc_versions bindings, texts;
    cvc_version *staged_text; /* During a commit: the copy for the render thread. */
    uint64_t started_with;    /* Of a NeedsRestart variable: a digest of the value that the game runs with. */
    cvc_held_limit limits[LIMIT_HOLDER_COUNT][CVC_LIMIT_MAX + 1];
} cvc_extras;

/* The traits of a variable that a rollback restores. */
enum {
    TRAIT_REGISTERED = 1, /* By the host, now. */
    TRAIT_DECLARED = 2,   /* By the host, now or earlier: its default is fixed, and its flags count. */
    TRAIT_RANGED = 4,
    TRAIT_FAMILY = 8,
    TRAIT_NEEDS_RESTART = 16, /* These two are the host's flags that `flags` has no room for. */
    TRAIT_PLAYER = 32
};

/* Bookkeeping, which a rollback leaves alone. */
enum {
    MARK_SPILLED = 1,  /* Its slots are on the heap. */
    MARK_QUEUED = 2,   /* It has been RenderThreadSafe, so updates may be on their way. */
    MARK_TOUCHED = 4,  /* The open transaction has to publish it, */
    MARK_FORCED = 8,   /* and to tell of it even if the value is the same, */
    MARK_ADOPTED = 16, /* or to treat it as newly registered. */
    MARK_CHANGED = 32, /* It has earned the next round of sinks. */
    MARK_IN_ROUND = 64,
    MARK_IN_BLOCK = 128 /* It is part of a block, and no allocation of its own. */
};

enum { NO_GROUP, RESOLUTION_GROUP, FIRST_GROUP };
enum { FAMILY_UNFORCED = 2 };

typedef struct cvc_variable {
    cvc_var handle;
    cvc_extras *extras;
    struct cvc_variable *next_changed;
    char *help;
    union {
        struct {
            cvc_scalar initial, min, max;
        } number;
        struct {
            char *initial;
            const char *current;
        } text; /* Of strings and placeholders. */
        struct {
            cvc_command_handler handler;
            void *user;
        } command;
    } as;
    uint16_t group; /* NO_GROUP, RESOLUTION_GROUP, or FIRST_GROUP plus the blob's index. */
    uint8_t type, flags, traits;
    uint8_t marks, slot_count;
    cvc_slot inline_slots[INLINE_SLOTS]; /* Once spilled, the first holds the address of MAX_SLOTS of them. */
    uint8_t name_length[4];
    char name[1]; /* Goes on past the struct. */
} cvc_variable;

static inline cvc_variable *cvc_variable_of(cvc_var *var)
{
    return (cvc_variable *)(void *)var;
}

static inline const cvc_variable *cvc_const_variable_of(const cvc_var *var)
{
    return (const cvc_variable *)(const void *)var;
}

static inline cvc_slice cvc_name_of(const cvc_variable *variable)
{
    uint32_t length;
    memcpy(&length, variable->name_length, sizeof length);
    return cvc_slice_at((const char *)variable + offsetof(cvc_variable, name), length);
}

static inline char *cvc_spelling_of(cvc_variable *variable)
{
    return (char *)variable + offsetof(cvc_variable, name);
}

static inline cvc_slot *cvc_spilled_slots(const cvc_variable *variable)
{
    cvc_slot *slots = NULL;
    if (variable->marks & MARK_SPILLED)
        memcpy(&slots, variable->inline_slots[0].payload, sizeof slots);
    return slots;
}

static inline const cvc_slot *cvc_slots_of(const cvc_variable *variable)
{
    return variable->marks & MARK_SPILLED ? cvc_spilled_slots(variable) : variable->inline_slots;
}

static inline cvc_slot *cvc_writable_slots(cvc_variable *variable)
{
    return variable->marks & MARK_SPILLED ? cvc_spilled_slots(variable) : variable->inline_slots;
}

/* NULL if it has none with that key. */
static inline const cvc_slot *cvc_slot_at(const cvc_variable *variable, cvc_slot_key key)
{
    const cvc_slot *slots = cvc_slots_of(variable);
    for (size_t i = 0; i < variable->slot_count; i++)
        if (slots[i].key == key)
            return &slots[i];
    return NULL;
}

static inline bool cvc_is_number(const cvc_variable *variable)
{
    return variable->type >= CVC_TYPE_BOOL && variable->type <= CVC_TYPE_FLOAT;
}

static inline bool cvc_is_ranged(const cvc_variable *variable)
{
    return (variable->traits & TRAIT_RANGED) && variable->group == NO_GROUP;
}

static inline bool cvc_is_limited(const cvc_variable *variable)
{
    uint32_t patches = NO_PATCH;
    for (size_t holder = 0; variable->extras && holder < LIMIT_HOLDER_COUNT; holder++)
        for (size_t kind = CVC_LIMIT_MIN; kind <= CVC_LIMIT_MAX; kind++)
            patches |= variable->extras->limits[holder][kind].patch;
    return patches != NO_PATCH;
}

/* Whether a value may be clamped before it is published. */
static inline bool cvc_has_bounds(const cvc_variable *variable)
{
    return variable->group != NO_GROUP || (variable->traits & TRAIT_RANGED) || cvc_is_limited(variable);
}

static inline bool cvc_scalar_is_less(const cvc_variable *variable, cvc_scalar left, cvc_scalar right)
{
    return variable->type == CVC_TYPE_FLOAT ? left.real < right.real : left.whole < right.whole;
}

static inline bool cvc_scalars_equal(const cvc_variable *variable, cvc_scalar one, cvc_scalar other)
{
    return !cvc_scalar_is_less(variable, one, other) && !cvc_scalar_is_less(variable, other, one);
}

static inline double cvc_scalar_amount(const cvc_variable *variable, cvc_scalar scalar)
{
    return variable->type == CVC_TYPE_FLOAT ? (double)scalar.real : (double)scalar.whole;
}

/* Whether cvc_find gives it. */
static inline bool cvc_is_live(const cvc_variable *variable)
{
    return (variable->traits & TRAIT_REGISTERED) || variable->group != NO_GROUP;
}

static inline bool cvc_is_vacant(const cvc_variable *variable)
{
    return variable->type == CVC_TYPE_UNKNOWN && variable->slot_count == 0;
}

/* Flags count once the host has declared them, and only against config. A group takes any number. */
static inline cvc_refusal cvc_slot_refusal(const cvc_variable *variable, const cvc_slot *slot)
{
    if (!(slot->bits & SLOT_CONFIG))
        return CVC_NOT_REFUSED;
    if ((slot->bits & SLOT_NO_NUMBER) && cvc_is_number(variable))
        return CVC_REFUSED_AS_NO_NUMBER;
    if (!(variable->traits & TRAIT_DECLARED) || variable->group != NO_GROUP)
        return CVC_NOT_REFUSED;
    if ((slot->bits & SLOT_PLAYERS_ONLY) && !(variable->traits & TRAIT_PLAYER))
        return CVC_REFUSED_AS_NOT_PLAYERS;
    bool is_cheat = (variable->flags & CVC_FLAG_CHEAT) != 0;
    bool takes_levels = (variable->flags & (CVC_FLAG_SCALABILITY | CVC_FLAG_SCALABILITY_GROUP)) != 0;
    cvc_set_by set_by = cvc_slot_tag(slot);
    return cvc_refusal_of(is_cheat, takes_levels, set_by, set_by == CVC_BY_CONSOLE_VARIABLES_INI);
}

static inline bool cvc_accepts(const cvc_variable *variable, const cvc_slot *slot)
{
    return cvc_slot_refusal(variable, slot) == CVC_NOT_REFUSED;
}

/* NULL while the default holds. */
static inline const cvc_slot *cvc_winner(const cvc_variable *variable)
{
    const cvc_slot *slots = cvc_slots_of(variable);
    for (size_t i = variable->slot_count; i-- > 0;)
        if (cvc_accepts(variable, &slots[i]))
            return &slots[i];
    return NULL;
}

static inline cvc_set_by cvc_winning_tag(const cvc_variable *variable)
{
    const cvc_slot *winner = cvc_winner(variable);
    return winner ? cvc_slot_tag(winner) : CVC_BY_CONSTRUCTOR;
}

static inline uint32_t cvc_declared_flags(const cvc_variable *variable)
{
    return variable->flags | (variable->traits & TRAIT_NEEDS_RESTART ? CVC_FLAG_NEEDS_RESTART : 0) |
           (variable->traits & TRAIT_PLAYER ? CVC_FLAG_PLAYER : 0);
}

static inline uint32_t cvc_reported_flags(const cvc_variable *variable)
{
    uint32_t hosts = variable->traits & TRAIT_REGISTERED ? cvc_declared_flags(variable) : 0;
    if (variable->group != NO_GROUP)
        return (hosts & ~CVC_FLAG_CHEAT) | CVC_FLAG_SCALABILITY_GROUP;
    if (cvc_is_live(variable) || variable->type == CVC_TYPE_COMMAND)
        return cvc_declared_flags(variable);
    return CVC_FLAG_UNREGISTERED | (variable->type == CVC_TYPE_UNKNOWN ? CVC_FLAG_CREATED_FROM_INI : 0);
}

static inline void cvc_store_number(cvc_number *into, cvc_number number)
{
    CVC_STORE(int32_t, &into->as_int, &number.as_int);
    CVC_STORE(float, &into->as_float, &number.as_float);
    CVC_STORE(uint32_t, &into->as_bool, &number.as_bool);
}

#endif
