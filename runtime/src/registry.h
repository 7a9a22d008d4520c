/* The inside of the registry.
 *
 * A variable holds slots, sorted by rank. Its value is that of the last slot that its flags accept. Flags and ranges
 * never alter a slot, so it makes no difference whether a value or the registration came first.
 * A name stays in the table until the registry goes. Without a type and slots it is vacant, and no call shows it.
 * Every write is a transaction: it changes slots through an undo log, and only its commit publishes values. */
#ifndef CVC_REGISTRY_H
#define CVC_REGISTRY_H

#include "atomics.h"
#include "cvarc/console.h"
#include "format.h"
#include "slot.h"

#if defined(__GNUC__) || defined(__clang__)
#define CVC_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define CVC_PREFETCH(address) __builtin_prefetch(address)
#else
#define CVC_PRINTF(format_at)
#define CVC_PREFETCH(address) ((void)(address))
#endif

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

/* What few variables need. Once allocated it stays. */
typedef struct cvc_extras {
    cvc_callback callback;
    void *user;
    cvc_subscribers listeners;
    cvc_versions bindings, texts;
    cvc_version *staged_text; /* During a commit: the copy for the render thread. */
} cvc_extras;

/* The traits of a variable that a rollback restores. */
enum {
    STATE_REGISTERED = 1, /* By the host, now. */
    STATE_DECLARED = 2,   /* By the host, now or earlier: its default is fixed, and its flags count. */
    STATE_RANGED = 4,
    STATE_FAMILY = 8
};

/* Bookkeeping, which a rollback leaves alone. */
enum {
    MARK_SPILLED = 1,  /* Its slots are on the heap. */
    MARK_QUEUED = 2,   /* It has been RenderThreadSafe, so updates may be on their way. */
    MARK_TOUCHED = 4,  /* The open transaction has to publish it, */
    MARK_FORCED = 8,   /* and to tell of it even if the value is the same, */
    MARK_ADOPTED = 16, /* or to treat it as newly registered. */
    MARK_CHANGED = 32, /* It has earned the next round of sinks. */
    MARK_IN_ROUND = 64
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
    uint8_t type, flags, state;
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

static inline cvc_slice cvc_name_of(const cvc_variable *v)
{
    uint32_t length;
    memcpy(&length, v->name_length, sizeof length);
    return cvc_slice_at((const char *)v + offsetof(cvc_variable, name), length);
}

static inline char *cvc_spelling_of(cvc_variable *v)
{
    return (char *)v + offsetof(cvc_variable, name);
}

static inline cvc_slot *cvc_spilled_slots(const cvc_variable *v)
{
    cvc_slot *slots = NULL;
    if (v->marks & MARK_SPILLED)
        memcpy(&slots, v->inline_slots[0].payload, sizeof slots);
    return slots;
}

static inline const cvc_slot *cvc_slots_of(const cvc_variable *v)
{
    return v->marks & MARK_SPILLED ? cvc_spilled_slots(v) : v->inline_slots;
}

static inline cvc_slot *cvc_writable_slots(cvc_variable *v)
{
    return v->marks & MARK_SPILLED ? cvc_spilled_slots(v) : v->inline_slots;
}

static inline bool cvc_is_number(const cvc_variable *v)
{
    return v->type >= CVC_TYPE_BOOL && v->type <= CVC_TYPE_FLOAT;
}

static inline bool cvc_is_ranged(const cvc_variable *v)
{
    return (v->state & STATE_RANGED) && v->group == NO_GROUP;
}

static inline bool cvc_scalar_is_less(const cvc_variable *v, cvc_scalar a, cvc_scalar b)
{
    return v->type == CVC_TYPE_FLOAT ? a.real < b.real : a.whole < b.whole;
}

/* Whether cvc_find gives it. */
static inline bool cvc_is_live(const cvc_variable *v)
{
    return (v->state & STATE_REGISTERED) || v->group != NO_GROUP;
}

static inline bool cvc_is_vacant(const cvc_variable *v)
{
    return v->type == CVC_TYPE_UNKNOWN && v->slot_count == 0;
}

static inline bool cvc_accepts(const cvc_variable *v, const cvc_slot *slot)
{
    if (!(slot->bits & SLOT_CONFIG) || !(v->state & STATE_DECLARED) || v->group != NO_GROUP)
        return true;
    if (v->flags & CVC_FLAG_CHEAT)
        return cvc_slot_tag(slot) == CVC_BY_CONSOLE_VARIABLES_INI;
    return cvc_slot_tag(slot) != CVC_BY_SCALABILITY || (v->flags & (CVC_FLAG_SCALABILITY | CVC_FLAG_SCALABILITY_GROUP));
}

/* NULL while the default holds. */
static inline const cvc_slot *cvc_winner(const cvc_variable *v)
{
    const cvc_slot *slots = cvc_slots_of(v);
    for (size_t i = v->slot_count; i-- > 0;)
        if (cvc_accepts(v, &slots[i]))
            return &slots[i];
    return NULL;
}

static inline cvc_set_by cvc_winning_tag(const cvc_variable *v)
{
    const cvc_slot *winner = cvc_winner(v);
    return winner ? cvc_slot_tag(winner) : CVC_BY_CONSTRUCTOR;
}

static inline void cvc_store_number(cvc_number *into, cvc_number number)
{
    CVC_STORE(int32_t, &into->as_int, &number.as_int);
    CVC_STORE(float, &into->as_float, &number.as_float);
    CVC_STORE(uint32_t, &into->as_bool, &number.as_bool);
}

/* ---- The registry ---- */

/* One allocation: the two arrays follow the struct. */
typedef struct cvc_loaded_blob {
    cvc_blob blob;
    cvc_variable **variables; /* For each of the blob's names; NULL until it is needed. */
    bool *orphans;            /* For each name; all false except while a level is applied. */
} cvc_loaded_blob;

typedef struct cvc_selection {
    uint32_t own, active;
    bool overridden;
    cvc_bucket bucket;
} cvc_selection;

typedef struct cvc_undo {
    void *target;
    cvc_slot old; /* Or just bytes. */
    uint8_t kind, size;
} cvc_undo;

enum { INLINE_UNDO = 32 };

struct cvc_registry {
    uint8_t *tags; /* Per bucket: 0 if it is free, else a few bits of its name's hash. */
    cvc_variable **buckets;
    size_t bucket_count, name_count;

    unsigned hook_depth, callback_depth;
    bool sinks_pending, flushing, cheats_enabled;
    bool has_render_texts; /* Some string is or was RenderThreadSafe, so a commit may need memory. */
    cvc_variable *first_changed, *last_changed, *first_in_round;
    cvc_subscribers sinks;
    cvc_subscription last_subscription;

    cvc_loaded_blob *loaded;
    cvc_selection selection;

    cvc_allocator allocator;
    cvc_log_hook log;
    void *log_user;
    cvc_render_hook render;
    void *render_user;

    /* A stack: a callback's transaction lies on top of the one that is calling back. */
    cvc_undo *undo;
    size_t undo_count, undo_capacity;
    cvc_undo inline_undo[INLINE_UNDO];
};

static inline cvc_status cvc_may_write(const cvc_registry *registry)
{
    if (registry->hook_depth > 0)
        return CVC_ERR_BUSY;
    return registry->callback_depth >= CVC_MAX_CALLBACK_DEPTH ? CVC_ERR_LOOP : CVC_OK;
}

/* registry.c */
void *cvc_allocate(const cvc_registry *registry, size_t size);
void *cvc_allocate_zeroed(const cvc_registry *registry, size_t size);
void cvc_release(const cvc_registry *registry, void *memory);
char *cvc_copy_text(const cvc_registry *registry, cvc_slice text);
void cvc_log(cvc_registry *registry, cvc_log_level level, const char *format, ...) CVC_PRINTF(3);
cvc_variable *cvc_lookup(const cvc_registry *registry, cvc_slice name); /* Whatever has the name, even if vacant. */
cvc_variable *cvc_intern(cvc_registry *registry, cvc_slice name);       /* NULL without memory. */
bool cvc_reserve_names(cvc_registry *registry, size_t count);
cvc_extras *cvc_need_extras(const cvc_registry *registry, cvc_variable *v);

/* cvc_lookup for up to LOOKUP_BATCH names. In a cold table it is faster, because their cache misses overlap. */
enum { LOOKUP_BATCH = 32 };
void cvc_lookup_batch(const cvc_registry *registry, const cvc_slice *names, size_t count, cvc_variable **found);

/* Everything that `keep` accepts, sorted by name, in an array that the caller releases. NULL without memory. */
typedef bool (*cvc_filter)(const cvc_variable *v, const void *context);
cvc_variable **cvc_collect(const cvc_registry *registry, cvc_filter keep, const void *context, size_t *count);

/* variable.c. A NULL slot stands for the default. */
const cvc_slot *cvc_slot_at(const cvc_variable *v, unsigned rank);
cvc_scalar cvc_scalar_of_text(cvc_slice text, unsigned type);

/* Before any range. `type` is the variable's own, unless that is no number. */
cvc_scalar cvc_raw_scalar(const cvc_registry *registry, const cvc_variable *v, const cvc_slot *slot, unsigned type);
cvc_scalar cvc_clamp_scalar(const cvc_registry *registry, const cvc_variable *v, cvc_scalar scalar);
bool cvc_would_clamp(const cvc_registry *registry, const cvc_variable *v, cvc_scalar scalar);
const char *cvc_format_scalar(const cvc_variable *v, cvc_scalar scalar, char buffer[CVC_NUMBER_TEXT_SIZE]);
const char *cvc_raw_string(const cvc_registry *registry, const cvc_variable *v, const cvc_slot *slot);
const char *cvc_raw_text(const cvc_registry *registry, const cvc_variable *v, const cvc_slot *slot,
                         char buffer[CVC_NUMBER_TEXT_SIZE]);
uint32_t cvc_reported_flags(const cvc_variable *v);

/* publish.c. cvc_publish returns whether callbacks are due. */
bool cvc_publish(cvc_registry *registry, cvc_variable *v, uint32_t options);
void cvc_log_refusal(cvc_registry *registry, const cvc_variable *v, const cvc_slot *slot);

/* subscribers.c */
void cvc_wake_sinks(cvc_registry *registry, cvc_variable *v);
void cvc_run_callbacks(cvc_registry *registry, cvc_variable *v);

/* render.c */
bool cvc_stage_render_text(const cvc_registry *registry, cvc_variable *v);
void cvc_unstage_render_text(const cvc_registry *registry, cvc_variable *v);
void cvc_send_to_render(cvc_registry *registry, cvc_variable *v);
void cvc_drop_binding(cvc_version *binding);
void cvc_release_versions(const cvc_registry *registry, cvc_version *newest);

/* ---- Transactions (transaction.c) ----
 * The first failure sticks: later steps do nothing and return false or NULL, and the commit rolls back. */

typedef struct cvc_transaction {
    cvc_registry *registry;
    size_t base;
    cvc_status status;
    uint32_t options;
    bool booting;         /* Only changed values are told of, and outranked ones are not logged. */
    unsigned level_depth; /* Of levels that apply other levels. */
    bool skipped;         /* Some of its input was left out. */
    uint64_t work;        /* The number of blob entries that it has been through. */
} cvc_transaction;

cvc_transaction cvc_begin(cvc_registry *registry, uint32_t options);
bool cvc_fail(cvc_transaction *t, cvc_status status);

/* Returns the failure if there was one, else CVC_SKIPPED if that is so, else `notice`. */
cvc_status cvc_commit(cvc_transaction *t, cvc_status notice);

bool cvc_reserve_undo(cvc_transaction *t, size_t count);
bool cvc_save_bytes(cvc_transaction *t, void *bytes, size_t size);
bool cvc_touch(cvc_transaction *t, cvc_variable *v);       /* The commit publishes it. */
bool cvc_save_traits(cvc_transaction *t, cvc_variable *v); /* From `help` to `state`. Touches it too. */
bool cvc_respell(cvc_transaction *t, cvc_variable *v, cvc_slice name);
bool cvc_replace_help(cvc_transaction *t, cvc_variable *v, const char *help); /* After cvc_save_traits. */
void *cvc_allocate_in(cvc_transaction *t, size_t size);                       /* Zeroed. A rollback frees it. */
char *cvc_copy_in(cvc_transaction *t, cvc_slice text);                        /* Likewise; NULL for empty text. */
bool cvc_retire(cvc_transaction *t, void *memory);                            /* The commit frees it. */
cvc_variable *cvc_intern_in(cvc_transaction *t, cvc_slice name);

/* The commit logs these. */
void cvc_note_refusal(cvc_transaction *t, cvc_variable *v, cvc_content content);
void cvc_note_repeat(cvc_transaction *t, cvc_variable *v);
void cvc_note_skipped(cvc_transaction *t, cvc_slice input); /* Borrows `input` until then. */

/* Stores a slot, or removes the one of that rank if it is empty. It takes over the slot's text, even on failure. */
bool cvc_put(cvc_transaction *t, cvc_variable *v, cvc_content content);

/* ---- Sets and levels ---- */

/* set.c. cvc_store is cvc_put as a set: it returns whether the slot wins. cvc_assign also applies a group's level. */
cvc_content cvc_text_content(cvc_transaction *t, const cvc_variable *v, cvc_slice text, unsigned rank, unsigned bits);
bool cvc_store(cvc_transaction *t, cvc_variable *v, cvc_content content);
bool cvc_assign(cvc_transaction *t, cvc_variable *v, cvc_content content);

/* cvc_set_text, for a caller that has checked the arguments and cvc_may_write. */
cvc_status cvc_set_checked(cvc_registry *registry, cvc_variable *v, cvc_slice text, cvc_set_by set_by,
                           uint32_t options);

/* The variable that a line of config names, or NULL if the line has to be skipped or there is no memory. */
cvc_variable *cvc_config_target(cvc_transaction *t, cvc_slice name);

/* levels.c. `group` counts as in cvc_variable. */
typedef struct cvc_span {
    uint32_t first, end;
    cvc_set_by set_by;
} cvc_span;

cvc_span cvc_span_at(const cvc_blob *blob, uint32_t ref);
cvc_span cvc_current_span(const cvc_registry *registry, uint32_t group);
cvc_variable *cvc_group_variable(const cvc_registry *registry, uint32_t group);
uint32_t cvc_group_name(const cvc_blob *blob, uint32_t group);
int32_t cvc_level_count(const cvc_registry *registry, uint32_t group);
int32_t cvc_current_level(const cvc_registry *registry, uint32_t group);
cvc_variable *cvc_lookup_blob_name(const cvc_registry *registry, uint32_t name);
cvc_variable *cvc_intern_blob_name(cvc_transaction *t, uint32_t name);
bool cvc_spend(cvc_transaction *t, uint32_t entries);
void cvc_apply_group(cvc_transaction *t, uint32_t group);

static inline uint32_t cvc_groups_end(const cvc_blob *blob)
{
    return FIRST_GROUP + cvb_count(blob, CVB_GROUPS);
}

static inline uint32_t cvc_group_field(const cvc_blob *blob, uint32_t group, size_t column)
{
    return cvb_field(blob, CVB_GROUPS, group - FIRST_GROUP, column);
}

static inline uint32_t cvc_entry_name(const cvc_blob *blob, uint32_t entry)
{
    return cvb_field(blob, CVB_ENTRIES, entry, CVB_ENTRY_NAME);
}

/* profile.c. Applies the selected profile afresh. */
void cvc_reboot(cvc_transaction *t, cvc_selection selection);

#endif
