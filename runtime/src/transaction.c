/* The undo log. All that can fail happens before the first value is published, and callbacks run after the last. */
#include "registry.h"

enum {
    UNDO_SLOT,      /* `old` is what the variable had at that rank. */
    UNDO_TOUCH,     /* The variable only has to be published. */
    UNDO_REFUSAL,   /* `old` has the rank of a value that the variable did not take. */
    UNDO_REPEAT,    /* The variable was registered already. */
    UNDO_SKIPPED,   /* `old` points at input that was left out, and its rank is the length to quote. */
    UNDO_BYTES,     /* `old` holds `size` bytes of the target. */
    UNDO_ALLOCATED, /* The target is new memory. */
    UNDO_RETIRED,   /* The target is memory that the commit frees. */

    KEPT_UNDO = 512 /* A log that can hold a change of level stays, so that the next one needs no memory. */
};

cvc_transaction cvc_begin(cvc_registry *registry, uint32_t options)
{
    cvc_transaction t = {registry, registry->undo_count, cvc_may_write(registry), options, false, 0, false, 0};
    return t;
}

bool cvc_fail(cvc_transaction *t, cvc_status status)
{
    if (t->status == CVC_OK)
        t->status = status;
    return false;
}

static void replace_log(cvc_registry *registry, cvc_undo *undo, size_t capacity)
{
    if (registry->undo != registry->inline_undo)
        cvc_release(registry, registry->undo);
    registry->undo = undo;
    registry->undo_capacity = capacity;
}

static bool grow_log(cvc_transaction *t, size_t count)
{
    cvc_registry *registry = t->registry;
    size_t capacity = 2 * registry->undo_capacity + count;
    cvc_undo *undo = NULL;
    if (capacity <= SIZE_MAX / 2 / sizeof *undo)
        undo = (cvc_undo *)cvc_allocate(registry, capacity * sizeof *undo);
    if (!undo)
        return cvc_fail(t, CVC_ERR_NO_MEMORY);
    memcpy(undo, registry->undo, registry->undo_count * sizeof *undo);
    replace_log(registry, undo, capacity);
    return true;
}

static inline bool has_undo_room(cvc_transaction *t, size_t count)
{
    return t->status == CVC_OK && (count <= t->registry->undo_capacity - t->registry->undo_count || grow_log(t, count));
}

bool cvc_reserve_undo(cvc_transaction *t, size_t count)
{
    return has_undo_room(t, count);
}

/* Needs reserved room. */
static inline cvc_undo *push_undo(cvc_transaction *t, unsigned kind, void *target)
{
    cvc_undo *undo = &t->registry->undo[t->registry->undo_count++];
    undo->target = target;
    undo->kind = (uint8_t)kind;
    return undo;
}

/* ---- Steps ---- */

/* Stores `content` or removes the slot of its rank, and leaves in *old what was there. It needs room. */
static inline void exchange_slot(cvc_variable *v, cvc_content content, cvc_slot *old)
{
    cvc_slot *slots = cvc_writable_slots(v);
    size_t count = v->slot_count;
    size_t end = count;
    while (end > 0 && slots[end - 1].rank > content.rank)
        end--;
    bool exists = end > 0 && slots[end - 1].rank == content.rank;
    bool stores = content.bits != SLOT_EMPTY;
    cvc_fill_slot(old, exists ? cvc_slot_content(&slots[end - 1]) : cvc_no_content(content.rank));

    size_t at = end - exists;
    if (end < count && stores != exists)
        memmove(slots + at + stores, slots + end, (count - end) * sizeof *slots);
    if (stores)
        cvc_fill_slot(&slots[at], content);
    v->slot_count = (uint8_t)(count - exists + stores);
}

/* Room is never given back, so a rollback needs no memory. */
static bool make_room(cvc_transaction *t, cvc_variable *v, cvc_content content)
{
    if (content.bits == SLOT_EMPTY || (v->marks & MARK_SPILLED) || cvc_slot_at(v, content.rank))
        return true;
    cvc_slot *slots = (cvc_slot *)cvc_allocate(t->registry, MAX_SLOTS * sizeof *slots);
    if (!slots)
        return cvc_fail(t, CVC_ERR_NO_MEMORY);
    memcpy(slots, v->inline_slots, sizeof v->inline_slots);
    memcpy(v->inline_slots[0].payload, &slots, sizeof slots);
    v->marks |= MARK_SPILLED;
    return true;
}

bool cvc_put(cvc_transaction *t, cvc_variable *v, cvc_content content)
{
    if (!has_undo_room(t, 1) || (v->slot_count == INLINE_SLOTS && !make_room(t, v, content))) {
        cvc_slot unused;
        cvc_fill_slot(&unused, content);
        cvc_release(t->registry, cvc_slot_text(&unused));
        return false;
    }
    exchange_slot(v, content, &push_undo(t, UNDO_SLOT, v)->old);
    v->marks |= MARK_TOUCHED;
    return true;
}

bool cvc_save_bytes(cvc_transaction *t, void *bytes, size_t size)
{
    if (!cvc_reserve_undo(t, size / sizeof(cvc_slot) + 1))
        return false;
    for (size_t at = 0; at < size; at += sizeof(cvc_slot)) {
        cvc_undo *undo = push_undo(t, UNDO_BYTES, (char *)bytes + at);
        undo->size = (uint8_t)(size - at < sizeof(cvc_slot) ? size - at : sizeof(cvc_slot));
        memcpy(&undo->old, undo->target, undo->size);
    }
    return true;
}

bool cvc_touch(cvc_transaction *t, cvc_variable *v)
{
    if (!cvc_reserve_undo(t, 1))
        return false;
    push_undo(t, UNDO_TOUCH, v);
    v->marks |= MARK_TOUCHED;
    return true;
}

bool cvc_save_traits(cvc_transaction *t, cvc_variable *v)
{
    const size_t start = offsetof(cvc_variable, help);
    return cvc_save_bytes(t, (char *)v + start, offsetof(cvc_variable, marks) - start) && cvc_touch(t, v);
}

bool cvc_respell(cvc_transaction *t, cvc_variable *v, cvc_slice name)
{
    if (memcmp(cvc_spelling_of(v), name.start, name.length) == 0)
        return true;
    if (!cvc_save_bytes(t, cvc_spelling_of(v), name.length))
        return false;
    memcpy(cvc_spelling_of(v), name.start, name.length);
    return true;
}

void *cvc_allocate_in(cvc_transaction *t, size_t size)
{
    void *memory = cvc_reserve_undo(t, 1) ? cvc_allocate_zeroed(t->registry, size) : NULL;
    if (memory)
        push_undo(t, UNDO_ALLOCATED, memory);
    else
        cvc_fail(t, CVC_ERR_NO_MEMORY);
    return memory;
}

char *cvc_copy_in(cvc_transaction *t, cvc_slice text)
{
    char *copy = text.length > 0 ? (char *)cvc_allocate_in(t, text.length + 1) : NULL;
    return copy ? (char *)memcpy(copy, text.start, text.length) : NULL;
}

bool cvc_retire(cvc_transaction *t, void *memory)
{
    if (memory && cvc_reserve_undo(t, 1))
        push_undo(t, UNDO_RETIRED, memory);
    return t->status == CVC_OK;
}

bool cvc_replace_help(cvc_transaction *t, cvc_variable *v, const char *help)
{
    cvc_retire(t, v->help);
    v->help = help ? cvc_copy_in(t, cvc_slice_of(help)) : NULL;
    return t->status == CVC_OK;
}

cvc_variable *cvc_intern_in(cvc_transaction *t, cvc_slice name)
{
    cvc_variable *v = t->status == CVC_OK ? cvc_intern(t->registry, name) : NULL;
    if (!v)
        cvc_fail(t, CVC_ERR_NO_MEMORY);
    return v;
}

void cvc_note_refusal(cvc_transaction *t, cvc_variable *v, cvc_content content)
{
    if (t->registry->log && cvc_reserve_undo(t, 1))
        cvc_fill_slot(&push_undo(t, UNDO_REFUSAL, v)->old, content);
}

void cvc_note_repeat(cvc_transaction *t, cvc_variable *v)
{
    if (t->registry->log && cvc_reserve_undo(t, 1))
        push_undo(t, UNDO_REPEAT, v);
}

void cvc_note_skipped(cvc_transaction *t, cvc_slice input)
{
    t->skipped = true;
    if (t->registry->log && cvc_reserve_undo(t, 1)) {
        unsigned quoted = input.length < UINT8_MAX ? (unsigned)input.length : UINT8_MAX;
        cvc_fill_slot(&push_undo(t, UNDO_SKIPPED, NULL)->old, cvc_pointer_content(input.start, quoted, 0));
    }
}

/* ---- The end ---- */

static cvc_variable *touched_variable(const cvc_undo *undo)
{
    cvc_variable *v = (cvc_variable *)undo->target;
    return undo->kind <= UNDO_TOUCH && (v->marks & MARK_TOUCHED) ? v : NULL;
}

static void pop_log(const cvc_transaction *t)
{
    cvc_registry *registry = t->registry;
    registry->undo_count = t->base;
    if (t->base == 0 && registry->undo_capacity > KEPT_UNDO)
        replace_log(registry, registry->inline_undo, INLINE_UNDO);
}

static void roll_back(const cvc_transaction *t)
{
    cvc_registry *registry = t->registry;
    for (size_t i = registry->undo_count; i-- > t->base;) {
        const cvc_undo *undo = &registry->undo[i];
        cvc_variable *v = touched_variable(undo);
        if (v) {
            v->marks = (uint8_t)(v->marks & ~(MARK_TOUCHED | MARK_FORCED | MARK_ADOPTED));
            cvc_unstage_render_text(registry, v);
        }
        if (undo->kind == UNDO_SLOT) {
            cvc_slot undone;
            exchange_slot((cvc_variable *)undo->target, cvc_slot_content(&undo->old), &undone);
            cvc_release(registry, cvc_slot_text(&undone));
        } else if (undo->kind == UNDO_BYTES) {
            memcpy(undo->target, &undo->old, undo->size);
        } else if (undo->kind == UNDO_ALLOCATED) {
            cvc_release(registry, undo->target);
        }
    }
    pop_log(t);
}

static bool prepare_commit(cvc_transaction *t)
{
    cvc_registry *registry = t->registry;
    for (size_t i = t->base; registry->has_render_texts && t->status == CVC_OK && i < registry->undo_count; i++) {
        cvc_variable *v = touched_variable(&registry->undo[i]);
        if (v && !cvc_stage_render_text(registry, v))
            cvc_fail(t, CVC_ERR_NO_MEMORY);
    }
    if (t->status != CVC_OK)
        roll_back(t);
    return t->status == CVC_OK;
}

static bool has_loose_end(const cvc_undo *undo)
{
    if (undo->kind == UNDO_SLOT)
        return cvc_slot_form(&undo->old) == SLOT_TEXT;
    return undo->kind != UNDO_TOUCH && undo->kind != UNDO_BYTES && undo->kind != UNDO_ALLOCATED;
}

static void tie_loose_end(cvc_registry *registry, const cvc_undo *undo)
{
    const cvc_variable *v = (const cvc_variable *)undo->target;
    switch (undo->kind) {
    case UNDO_SLOT:
        cvc_release(registry, cvc_slot_text(&undo->old));
        break;
    case UNDO_RETIRED:
        cvc_release(registry, undo->target);
        break;
    case UNDO_REFUSAL:
        cvc_log_refusal(registry, v, &undo->old);
        break;
    case UNDO_REPEAT:
        cvc_log(registry, CVC_LOG_WARNING, "'%.200s' is registered again", cvc_name_of(v).start);
        break;
    case UNDO_SKIPPED:
        cvc_log(registry, CVC_LOG_WARNING, "Skipped '%.*s' as it sets no variable", undo->old.rank,
                cvc_slot_text(&undo->old));
        break;
    default:
        break;
    }
}

/* Publishes, and returns the end of the records that still matter, which it moves to the front. Of those, the ones
 * whose `size` is set stand for a variable whose callbacks are due. */
static size_t publish_touched(const cvc_transaction *t)
{
    cvc_registry *registry = t->registry;
    size_t kept = t->base;
    for (size_t i = t->base; i < registry->undo_count; i++) {
        const cvc_undo *undo = &registry->undo[i];
        cvc_variable *v = touched_variable(undo);
        bool calls_back = v && cvc_publish(registry, v, t->options);
        if (calls_back || has_loose_end(undo)) {
            registry->undo[kept] = *undo;
            registry->undo[kept++].size = calls_back;
        }
    }
    return kept;
}

static void complete_commit(const cvc_transaction *t)
{
    cvc_registry *registry = t->registry;
    size_t end = publish_touched(t);
    for (size_t i = t->base; i < end; i++)
        tie_loose_end(registry, &registry->undo[i]);

    /* A callback may move the log, so each record is found anew. */
    registry->undo_count = end;
    for (size_t i = t->base; i < end; i++)
        if (registry->undo[i].size)
            cvc_run_callbacks(registry, (cvc_variable *)registry->undo[i].target);
    pop_log(t);
}

cvc_status cvc_commit(cvc_transaction *t, cvc_status notice)
{
    if (!prepare_commit(t))
        return t->status;
    complete_commit(t);
    return t->skipped ? CVC_SKIPPED : notice;
}
