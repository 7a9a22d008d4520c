/* The registry's data, and what every part of it uses: memory, the log, the names and the loaded blob. */
#ifndef CVC_REGISTRY_H
#define CVC_REGISTRY_H

#include "registry/variable.h"
#include "rules/format.h"

#if defined(__GNUC__) || defined(__clang__)
#define CVC_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define CVC_PRINTF(format_at)
#endif

/* Which of the blob's values apply. With the host's values, it is all that cvc_reboot needs. */
typedef struct cvc_selection {
    uint32_t given;       /* By the host, or by the game's rules. */
    bool is_named;        /* It was asked for by name, so no overlay moves the device. */
    uint32_t own, active; /* Of these cvc_reboot works out the first, and the second unless it is `overridden`. */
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

struct cvc_transaction;

/* What a change of blob does for the player's choices. As pointers, only a game with a menu or settings links it. */
typedef struct cvc_choice_keeper {
    void (*release_group)(struct cvc_transaction *transaction, cvc_variable *variable);
    void (*adopt_choices)(struct cvc_transaction *transaction);
} cvc_choice_keeper;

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
    const cvc_choice_keeper *keeper;       /* NULL until settings are loaded or a level is chosen. */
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

/* ---- Variables by name, in any letter case ----
 * A name stays in the table until the registry goes. Without a type and slots it is vacant, and no call shows it. */

cvc_variable *cvc_lookup(const cvc_registry *registry, cvc_slice name); /* Whatever has the name, even if vacant. */
cvc_variable *cvc_intern(cvc_registry *registry, cvc_slice name);       /* NULL without memory. */

/* Makes room for `count` names in all. The first call makes the table. */
bool cvc_reserve_names(cvc_registry *registry, size_t count);

/* The memory that the variable of a new name takes in a block. */
size_t cvc_size_in_block(cvc_slice name);

bool cvc_block_has_room(const cvc_registry *registry, cvc_slice name);

/* Allocates that much for several new names at once. */
bool cvc_add_block(cvc_registry *registry, size_t size);

/* Everything that `keep` accepts, sorted by name, in an array that the caller releases. NULL without memory. */
typedef bool (*cvc_filter)(const cvc_variable *variable, const void *context);
cvc_variable **cvc_collect(const cvc_registry *registry, cvc_filter keep, const void *context, size_t *count);

/* ---- The loaded blob. A `group` counts as in cvc_variable. ---- */

typedef struct cvc_loaded_state {
    bool is_active;
    bool needs_reboot; /* To be entered or left. See states.c. */
} cvc_loaded_state;

struct cvc_loaded_blob;

typedef struct cvc_overlays {
    cvc_overlay
        *items; /* In a loaded blob, they head an allocation with all that they point at and the merged tables. */
    size_t count;

    /* Copies a draft's overlays and merges them into its blob. As a pointer, it is linked only by games that add one.
     */
    bool (*merge)(struct cvc_transaction *transaction, struct cvc_loaded_blob *draft);
} cvc_overlays;

/* The arrays follow the struct in its allocation, but for `overlays`. */
typedef struct cvc_loaded_blob {
    cvc_blob blob; /* The game's, with the overlays merged in. */
    cvc_blob game;
    cvc_overlays overlays;
    cvc_loaded_state *states;
    bool knows_reboots;      /* Each state's `needs_reboot` is filled in. */
    uint32_t *state_patches; /* The rows of the patches that have a state, in the order of their states. */
    uint32_t state_patch_count;
    cvc_variable **variables; /* For each of the blob's names; NULL until it is needed. */
    bool *in_use;             /* For each name; false only if its variable has no value or limit from the blob. */
    bool *unlisted;           /* For each name; all false except while a level is applied. */
} cvc_loaded_blob;

/* Entries that go in under one tag. */
typedef struct cvc_span {
    uint32_t first, end;
    cvc_set_by set_by;
} cvc_span;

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

static inline cvc_span cvc_span_at(const cvc_blob *blob, uint32_t ref)
{
    uint32_t row = cvb_field(blob, CVB_SPAN_REFS, ref, 0);
    uint32_t first = cvb_field(blob, CVB_SPANS, row, CVB_FIRST);
    cvc_span span = {first, first + cvb_field(blob, CVB_SPANS, row, CVB_LENGTH),
                     (cvc_set_by)cvb_field(blob, CVB_SPANS, row, CVB_SPAN_SET_BY)};
    return span;
}

static inline cvc_span cvc_limit_span(const cvc_blob *blob, uint32_t patch, cvc_limit_kind kind)
{
    uint32_t first = cvb_field(blob, CVB_PATCHES, patch, cvb_limit_column(kind));
    uint32_t count = cvb_field(blob, CVB_PATCHES, patch, cvb_limit_column(kind) + 1);
    cvc_span span = {first, first + count, CVC_BY_CONSTRUCTOR};
    return span;
}

/* `patch` is the row of one that has a state. */
static inline cvc_loaded_state *cvc_state_of_patch(const cvc_loaded_blob *loaded, uint32_t patch)
{
    return &loaded->states[cvb_field(&loaded->blob, CVB_PATCHES, patch, CVB_PATCH_STATE) - 1];
}

static inline cvc_variable *cvc_lookup_blob_name(const cvc_registry *registry, uint32_t name)
{
    const cvc_loaded_blob *loaded = registry->loaded;
    cvc_variable *known = loaded->variables[name];
    return known ? known : cvc_lookup(registry, cvc_slice_of(cvb_name(&loaded->blob, name)));
}

static inline uint32_t cvc_group_name(const cvc_blob *blob, uint32_t group)
{
    return group == RESOLUTION_GROUP ? cvb_meta(blob, CVB_META_RESOLUTION_NAME)
                                     : cvc_group_field(blob, group, CVB_GROUP_NAME);
}

static inline cvc_variable *cvc_group_variable(const cvc_registry *registry, uint32_t group)
{
    return registry->loaded->variables[cvc_group_name(&registry->loaded->blob, group)];
}

/* ---- Text for the host ---- */

/* Appends to a buffer, and counts what does not fit too, so that a first pass without one can measure. */
typedef struct cvc_writer {
    char *buffer;
    size_t size, length;
} cvc_writer;

static inline void cvc_write_char(cvc_writer *writer, char character)
{
    if (writer->length < writer->size)
        writer->buffer[writer->length] = character;
    writer->length++;
}

static inline void cvc_write_text(cvc_writer *writer, const char *text)
{
    while (*text)
        cvc_write_char(writer, *text++);
}

#endif
