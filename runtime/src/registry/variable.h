/* One name of the registry, its slots, and which of them wins.
 *
 * A slot is one value of a variable: the blob's, a state's or the host's, at one set-by tag. A variable holds slots,
 * sorted by key. Its value is that of the last slot that its flags accept. Flags and ranges never alter a slot, so it
 * makes no difference whether a value or the registration came first. */
#ifndef CVC_VARIABLE_H
#define CVC_VARIABLE_H

#include "cvarc/console.h"
#include "registry/atomics.h"
#include "rules/rules.h"

#include <assert.h>

/* ---- Slots ---- */

enum {
    SLOT_EMPTY,  /* Only in the undo log, and as the argument that removes a slot. */
    SLOT_ENTRY,  /* The index of one of the blob's entries, and the patch that it is from. */
    SLOT_NUMBER, /* A cvc_scalar. */
    SLOT_TEXT,   /* A string that the slot owns. */
    SLOT_FORM = 3,
    SLOT_CONFIG = 4,       /* It came from config, so the variable's flags may refuse it. */
    SLOT_PLAYERS_ONLY = 8, /* With SLOT_CONFIG: it is refused unless the variable is the player's. */
    SLOT_NO_NUMBER = 16,   /* With SLOT_CONFIG: saved text that is no number, so that only a string takes it. */
    SLOT_UNLISTED = 32,    /* With SLOT_CONFIG: saved text that is not among the values that the schema allows. */
    SLOT_SUSPECT = SLOT_NO_NUMBER | SLOT_UNLISTED /* Such text is kept as it was written. */
};

/* Who wrote a value. At one tag, the source that comes later here wins. */
typedef enum cvc_slot_source { SOURCE_BLOB, SOURCE_STATE, SOURCE_HOST } cvc_slot_source;

/* The blob's and the host's at every tag, and the states' at one. */
enum { INLINE_SLOTS = 3, MAX_SLOTS = 2 * CVC_SET_BY_COUNT + 1 };

/* A variable knows a patch by its row plus one. */
enum { NO_PATCH };

/* A tag plus a source, which fits in a byte. A variable has at most one slot for each key, and the larger key wins.
 * So every tag must be a multiple of KEYS_PER_TAG, and there can be no more sources than that. */
typedef unsigned cvc_slot_key;
enum { KEYS_PER_TAG = 5 };

static_assert(CVC_BY_DEVICE_DEFAULT % KEYS_PER_TAG == 0 && CVC_BY_SCALABILITY % KEYS_PER_TAG == 0, "tags leave room");
static_assert((int)SOURCE_HOST < KEYS_PER_TAG && CVC_BY_CONSOLE + KEYS_PER_TAG <= UINT8_MAX, "a key fits in a byte");
static_assert(sizeof(void *) <= sizeof(uint64_t), "a slot's payload holds a pointer");

/* Bytes, so that slots pack without padding. */
typedef struct cvc_slot {
    unsigned char payload[8];
    uint8_t key, bits;
} cvc_slot;

static inline cvc_slot_key cvc_make_key(cvc_set_by set_by, cvc_slot_source source)
{
    return (unsigned)set_by + (unsigned)source;
}

/* Where a group's level puts the values of its members. */
static inline cvc_slot_key cvc_level_key(void)
{
    return cvc_make_key(CVC_BY_SCALABILITY, SOURCE_BLOB);
}

/* Where the player's choices go. */
static inline cvc_slot_key cvc_choice_key(void)
{
    return cvc_make_key(CVC_BY_GAME_SETTING, SOURCE_HOST);
}

/* Where the value of the last active state goes. */
static inline cvc_slot_key cvc_state_key(void)
{
    return cvc_make_key(CVC_BY_GAME_OVERRIDE, SOURCE_STATE);
}

/* A number in the type of its variable. */
typedef union cvc_scalar {
    int32_t whole;
    float real;
} cvc_scalar;

/* What is to go into a slot. Unlike one, it travels in registers. */
typedef struct cvc_content {
    uint64_t payload;
    cvc_slot_key key;
    unsigned bits;
} cvc_content;

static inline cvc_scalar cvc_scalar_of_float(float real)
{
    cvc_scalar scalar;
    scalar.real = real;
    return scalar;
}

static inline cvc_scalar cvc_scalar_of_int(int32_t whole, unsigned type)
{
    cvc_scalar scalar = {type == CVC_TYPE_BOOL ? whole != 0 : whole};
    return scalar;
}

static inline cvc_scalar cvc_scalar_of_number(cvc_number number, unsigned type)
{
    if (type == CVC_TYPE_FLOAT)
        return cvc_scalar_of_float(number.as_float);
    return cvc_scalar_of_int(type == CVC_TYPE_BOOL ? (int32_t)number.as_bool : number.as_int, type);
}

static inline cvc_number cvc_number_of_scalar(cvc_scalar scalar, unsigned type)
{
    return type == CVC_TYPE_FLOAT ? cvc_value_of_float(scalar.real) : cvc_value_of_int(scalar.whole);
}

static inline cvc_content cvc_no_content(cvc_slot_key key)
{
    cvc_content content = {0, key, SLOT_EMPTY};
    return content;
}

static inline cvc_content cvc_patch_content(uint32_t entry, uint32_t patch, cvc_slot_key key)
{
    cvc_content content = {(uint64_t)patch << 32 | entry, key, SLOT_ENTRY | SLOT_CONFIG};
    return content;
}

static inline cvc_content cvc_entry_content(uint32_t entry, cvc_set_by set_by)
{
    return cvc_patch_content(entry, NO_PATCH, cvc_make_key(set_by, SOURCE_BLOB));
}

static inline cvc_content cvc_scalar_content(cvc_scalar scalar, cvc_slot_key key, unsigned bits)
{
    uint32_t word;
    memcpy(&word, &scalar, sizeof word);
    cvc_content content = {word, key, SLOT_NUMBER | bits};
    return content;
}

static inline cvc_content cvc_pointer_content(const char *text, cvc_slot_key key, unsigned bits)
{
    cvc_content content = {0, key, SLOT_TEXT | bits};
    memcpy(&content.payload, &text, sizeof text);
    return content;
}

static inline cvc_content cvc_slot_content(const cvc_slot *slot)
{
    cvc_content content = {0, slot->key, slot->bits};
    memcpy(&content.payload, slot->payload, sizeof content.payload);
    return content;
}

static inline void cvc_fill_slot(cvc_slot *slot, cvc_content content)
{
    memcpy(slot->payload, &content.payload, sizeof slot->payload);
    slot->key = (uint8_t)content.key;
    slot->bits = (uint8_t)content.bits;
}

static inline unsigned cvc_slot_form(const cvc_slot *slot)
{
    return slot->bits & (unsigned)SLOT_FORM;
}

static inline bool cvc_slot_is_hosts(const cvc_slot *slot)
{
    return slot->key % KEYS_PER_TAG == SOURCE_HOST;
}

static inline cvc_set_by cvc_slot_tag(const cvc_slot *slot)
{
    return (cvc_set_by)(slot->key - slot->key % KEYS_PER_TAG);
}

static inline uint32_t cvc_slot_entry(const cvc_slot *slot)
{
    return (uint32_t)cvc_slot_content(slot).payload;
}

/* NO_PATCH also for no slot, and for one of another form. */
static inline uint32_t cvc_slot_patch(const cvc_slot *slot)
{
    bool is_entry = slot && cvc_slot_form(slot) == SLOT_ENTRY;
    return is_entry ? (uint32_t)(cvc_slot_content(slot).payload >> 32) : (uint32_t)NO_PATCH;
}

static inline cvc_scalar cvc_slot_scalar(const cvc_slot *slot)
{
    uint32_t word = cvc_slot_entry(slot);
    cvc_scalar scalar;
    memcpy(&scalar, &word, sizeof scalar);
    return scalar;
}

/* NULL for a slot of another form. */
static inline char *cvc_slot_text(const cvc_slot *slot)
{
    char *text = NULL;
    if (cvc_slot_form(slot) == SLOT_TEXT)
        memcpy(&text, slot->payload, sizeof text);
    return text;
}

/* ---- Variables ---- */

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
    if (slot->bits & SLOT_UNLISTED)
        return CVC_REFUSED_AS_UNLISTED;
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
