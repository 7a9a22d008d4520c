/* The registry's data, and the two services of the host that every part uses: memory and the log. */
#ifndef CVC_REGISTRY_H
#define CVC_REGISTRY_H

#include "registry/variable.h"

#if defined(__GNUC__) || defined(__clang__)
#define CVC_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define CVC_PRINTF(format_at)
#endif

/* Which of the blob's values apply. With the host's values, it is all that cvc_reboot needs. */
typedef struct cvc_selection {
    uint32_t own, active;
    bool overridden;
    cvc_bucket bucket;
} cvc_selection;

typedef struct cvc_facts {
    cvc_fact *items;
    size_t count;
} cvc_facts;

/* One step of a transaction. Its kinds, in transaction.c, say which fields count. */
typedef struct cvc_undo {
    union {
        cvc_variable *variable;
        void *memory;
        const char *text;
    } target;
    cvc_slot old; /* Or just bytes. */
    uint8_t kind, size;
    bool calls_back; /* Set by the commit: the variable's callbacks are due. */
} cvc_undo;

/* Heads the memory of variables that were registered together. */
typedef struct cvc_block {
    struct cvc_block *older;
    size_t size, used; /* Both count this header. */
} cvc_block;

enum { INLINE_UNDO = 32 };

struct cvc_registry {
    uint8_t *fingerprints; /* Per bucket: 0 if it is free, else a few bits of its name's hash. */
    cvc_variable **buckets;
    size_t bucket_count, name_count;
    cvc_block *newest_block;

    unsigned hook_depth, callback_depth;
    bool sinks_pending, flushing, cheats_enabled;
    bool has_render_texts; /* Some string is or was RenderThreadSafe, so a commit may need memory. */
    cvc_variable *first_changed, *last_changed, *first_in_round;
    cvc_subscribers sinks;
    cvc_subscription last_subscription;
    cvc_mirror *mirrors; /* Those without a variable. */

    struct cvc_loaded_blob *loaded; /* NULL without a blob. */
    cvc_selection selection;
    cvc_facts device;                      /* A copy of the facts of the latest cvc_boot, in one allocation. */
    struct cvc_schema_index *schema_index; /* NULL unless there is a log and the blob has a schema. */
    struct cvc_checkpoint *checkpoint;     /* Of the latest cvc_begin_changes that is still open. */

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

/* These return NULL without memory. */
void *cvc_allocate(const cvc_registry *registry, size_t size);
void *cvc_allocate_zeroed(const cvc_registry *registry, size_t size);
char *cvc_copy_text(const cvc_registry *registry, cvc_slice text);
cvc_extras *cvc_need_extras(const cvc_registry *registry, cvc_variable *variable);

void cvc_release(const cvc_registry *registry, void *memory);
void cvc_log(cvc_registry *registry, cvc_log_level level, const char *format, ...) CVC_PRINTF(3);

#endif
