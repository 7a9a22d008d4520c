/* The undo log. All that can fail happens before the first value is published, and callbacks run after the last. */
#include "registry/transaction.h"
#include "registry/publish.h"
#include "registry/resolve.h"

enum {
    UNDO_SLOT,          /* `old` is what the variable had at that key. */
    UNDO_TOUCH,         /* The variable only has to be published. */
    UNDO_PLACEHOLDER,   /* Likewise, and it had no traits but the current text in `old`. */
    UNDO_REFUSAL,       /* `old` has the key of a value that the variable did not take. */
    UNDO_REPEAT,        /* The variable was registered already. */
    UNDO_CONTRADICTION, /* The blob's schema gives the variable another type, which is in `size`. */
    UNDO_SKIPPED,       /* The target is input that was left out, and `size` is the length to quote. */
    UNDO_BYTES,         /* `old` holds `size` bytes of the target. */
    UNDO_ALLOCATED,     /* The target is new memory. */
    UNDO_RETIRED,       /* The target is memory that the commit frees. */

    KEPT_UNDO = 512 /* A log that can hold a change of level stays, so that the next one needs no memory. */
};

cvc_transaction cvc_begin(cvc_registry *registry, uint32_t options)
{
    cvc_transaction transaction = {registry, registry->undo_count, cvc_may_write(registry), options, false, 0, false,
                                   0};
    return transaction;
}

bool cvc_fail(cvc_transaction *transaction, cvc_status status)
{
    if (transaction->status == CVC_OK)
        transaction->status = status;
    return false;
}

static void replace_log(cvc_registry *registry, cvc_undo *undo, size_t capacity)
{
    if (registry->undo != registry->inline_undo)
        cvc_release(registry, registry->undo);
    registry->undo = undo;
    registry->undo_capacity = capacity;
}

bool cvc_grow_undo(cvc_transaction *transaction, size_t count)
{
    cvc_registry *registry = transaction->registry;
    size_t capacity = 2 * registry->undo_capacity + count;
    cvc_undo *undo = NULL;
    if (capacity <= SIZE_MAX / 2 / sizeof *undo)
        undo = (cvc_undo *)cvc_allocate(registry, capacity * sizeof *undo);
    if (!undo)
        return cvc_fail(transaction, CVC_ERR_NO_MEMORY);
    memcpy(undo, registry->undo, registry->undo_count * sizeof *undo);
    replace_log(registry, undo, capacity);
    return true;
}

static cvc_undo *push_undo(cvc_transaction *transaction, unsigned kind, void *target)
{
    assert(transaction->registry->undo_count < transaction->registry->undo_capacity);
    cvc_undo *undo = &transaction->registry->undo[transaction->registry->undo_count++];
    undo->target.memory = target;
    undo->kind = (uint8_t)kind;
    return undo;
}

/* ---- Steps ---- */

/* Stores `content` or removes the slot of its key, and leaves in *old what was there. */
static void exchange_slot(cvc_variable *variable, cvc_content content, cvc_slot *old)
{
    cvc_slot *slots = cvc_writable_slots(variable);
    size_t count = variable->slot_count;
    size_t end = count;
    while (end > 0 && slots[end - 1].key > content.key)
        end--;
    bool exists = end > 0 && slots[end - 1].key == content.key;
    bool stores = content.bits != SLOT_EMPTY;
    cvc_fill_slot(old, exists ? cvc_slot_content(&slots[end - 1]) : cvc_no_content(content.key));

    size_t at = end - exists;
    assert(count - exists + stores <= (size_t)(variable->marks & MARK_SPILLED ? MAX_SLOTS : INLINE_SLOTS));
    if (end < count && stores != exists)
        memmove(slots + at + stores, slots + end, (count - end) * sizeof *slots);
    if (stores)
        cvc_fill_slot(&slots[at], content);
    variable->slot_count = (uint8_t)(count - exists + stores);
}

/* Room is never given back, so a rollback needs no memory. */
static bool make_room(cvc_transaction *transaction, cvc_variable *variable, cvc_content content)
{
    if (content.bits == SLOT_EMPTY || (variable->marks & MARK_SPILLED) || cvc_slot_at(variable, content.key))
        return true;
    cvc_slot *slots = (cvc_slot *)cvc_allocate(transaction->registry, MAX_SLOTS * sizeof *slots);
    if (!slots)
        return cvc_fail(transaction, CVC_ERR_NO_MEMORY);
    memcpy(slots, variable->inline_slots, sizeof variable->inline_slots);
    memcpy(variable->inline_slots[0].payload, &slots, sizeof slots);
    variable->marks |= MARK_SPILLED;
    return true;
}

bool cvc_put(cvc_transaction *transaction, cvc_variable *variable, cvc_content content)
{
    if (!cvc_reserve_undo(transaction, 1) ||
        (variable->slot_count == INLINE_SLOTS && !make_room(transaction, variable, content))) {
        cvc_slot unused;
        cvc_fill_slot(&unused, content);
        cvc_release(transaction->registry, cvc_slot_text(&unused));
        return false;
    }
    exchange_slot(variable, content, &push_undo(transaction, UNDO_SLOT, variable)->old);
    variable->marks |= MARK_TOUCHED;
    return true;
}

bool cvc_save_bytes(cvc_transaction *transaction, void *bytes, size_t size)
{
    if (!cvc_reserve_undo(transaction, size / sizeof(cvc_slot) + 1))
        return false;
    for (size_t at = 0; at < size; at += sizeof(cvc_slot)) {
        cvc_undo *undo = push_undo(transaction, UNDO_BYTES, (char *)bytes + at);
        undo->size = (uint8_t)(size - at < sizeof(cvc_slot) ? size - at : sizeof(cvc_slot));
        memcpy(&undo->old, undo->target.memory, undo->size);
    }
    return true;
}

bool cvc_touch(cvc_transaction *transaction, cvc_variable *variable)
{
    if (!cvc_reserve_undo(transaction, 1))
        return false;
    push_undo(transaction, UNDO_TOUCH, variable);
    variable->marks |= MARK_TOUCHED;
    return true;
}

enum { TRAITS_START = offsetof(cvc_variable, help), TRAITS_SIZE = offsetof(cvc_variable, marks) - TRAITS_START };

/* One step instead of four, for what is the usual case when a game registers its variables. */
static bool save_placeholder(cvc_transaction *transaction, cvc_variable *variable)
{
    if (!cvc_reserve_undo(transaction, 1))
        return false;
    cvc_fill_slot(&push_undo(transaction, UNDO_PLACEHOLDER, variable)->old,
                  cvc_pointer_content(variable->as.text.current, 0, 0));
    variable->marks |= MARK_TOUCHED;
    return true;
}

static void restore_placeholder(const cvc_undo *undo)
{
    memset((char *)undo->target.variable + TRAITS_START, 0, TRAITS_SIZE);
    undo->target.variable->as.text.current = cvc_slot_text(&undo->old);
}

bool cvc_save_traits(cvc_transaction *transaction, cvc_variable *variable)
{
    if (variable->type == CVC_TYPE_UNKNOWN && variable->traits == 0)
        return save_placeholder(transaction, variable);
    return cvc_save_bytes(transaction, (char *)variable + TRAITS_START, TRAITS_SIZE) &&
           cvc_touch(transaction, variable);
}

bool cvc_respell(cvc_transaction *transaction, cvc_variable *variable, cvc_slice name)
{
    if (memcmp(cvc_spelling_of(variable), name.start, name.length) == 0)
        return true;
    if (!cvc_save_bytes(transaction, cvc_spelling_of(variable), name.length))
        return false;
    memcpy(cvc_spelling_of(variable), name.start, name.length);
    return true;
}

void *cvc_allocate_in(cvc_transaction *transaction, size_t size)
{
    void *memory = cvc_reserve_undo(transaction, 1) ? cvc_allocate_zeroed(transaction->registry, size) : NULL;
    if (memory)
        push_undo(transaction, UNDO_ALLOCATED, memory);
    else
        cvc_fail(transaction, CVC_ERR_NO_MEMORY);
    return memory;
}

char *cvc_copy_in(cvc_transaction *transaction, cvc_slice text)
{
    char *copy = text.length > 0 ? (char *)cvc_allocate_in(transaction, text.length + 1) : NULL;
    return copy ? (char *)memcpy(copy, text.start, text.length) : NULL;
}

bool cvc_retire(cvc_transaction *transaction, void *memory)
{
    if (memory && cvc_reserve_undo(transaction, 1))
        push_undo(transaction, UNDO_RETIRED, memory);
    return transaction->status == CVC_OK;
}

bool cvc_replace_help(cvc_transaction *transaction, cvc_variable *variable, const char *help)
{
    cvc_retire(transaction, variable->help);
    variable->help = help ? cvc_copy_in(transaction, cvc_slice_of(help)) : NULL;
    return transaction->status == CVC_OK;
}

cvc_variable *cvc_intern_in(cvc_transaction *transaction, cvc_slice name)
{
    cvc_variable *variable = transaction->status == CVC_OK ? cvc_intern(transaction->registry, name) : NULL;
    if (!variable)
        cvc_fail(transaction, CVC_ERR_NO_MEMORY);
    return variable;
}

void cvc_note_refusal(cvc_transaction *transaction, cvc_variable *variable, cvc_content content)
{
    if (transaction->registry->log && cvc_reserve_undo(transaction, 1))
        cvc_fill_slot(&push_undo(transaction, UNDO_REFUSAL, variable)->old, content);
}

void cvc_note_repeat(cvc_transaction *transaction, cvc_variable *variable)
{
    if (transaction->registry->log && cvc_reserve_undo(transaction, 1))
        push_undo(transaction, UNDO_REPEAT, variable);
}

void cvc_note_contradiction(cvc_transaction *transaction, cvc_variable *variable, cvc_type in_schema)
{
    if (cvc_reserve_undo(transaction, 1))
        push_undo(transaction, UNDO_CONTRADICTION, variable)->size = (uint8_t)in_schema;
}

void cvc_note_skipped(cvc_transaction *transaction, cvc_slice input)
{
    transaction->skipped = true;
    if (transaction->registry->log && cvc_reserve_undo(transaction, 1)) {
        cvc_undo *undo = push_undo(transaction, UNDO_SKIPPED, NULL);
        undo->target.text = input.start;
        undo->size = (uint8_t)(input.length < UINT8_MAX ? input.length : UINT8_MAX);
    }
}

/* ---- Storing one value ---- */

cvc_variable *cvc_config_target(cvc_transaction *transaction, cvc_slice name)
{
    cvc_variable *variable = name.length > 0 ? cvc_intern_in(transaction, name) : NULL;
    return variable && variable->type != CVC_TYPE_COMMAND ? variable : NULL;
}

/* Names are never removed, so what is remembered here survives a rollback. */
cvc_variable *cvc_intern_blob_name(cvc_transaction *transaction, uint32_t name)
{
    cvc_loaded_blob *loaded = transaction->registry->loaded;
    loaded->in_use[name] = true;
    if (!loaded->variables[name])
        loaded->variables[name] = cvc_intern_in(transaction, cvc_slice_of(cvb_name(&loaded->blob, name)));
    return loaded->variables[name];
}

cvc_content cvc_text_content(cvc_transaction *transaction, const cvc_variable *variable, cvc_slice text,
                             cvc_slot_key key, unsigned bits)
{
    if (cvc_is_number(variable) && !(bits & SLOT_SUSPECT))
        return cvc_scalar_content(cvc_read_scalar(transaction->registry, variable, text, variable->type), key, bits);
    char *copy = transaction->status == CVC_OK ? cvc_copy_text(transaction->registry, text) : NULL;
    if (copy)
        return cvc_pointer_content(copy, key, bits);
    cvc_fail(transaction, CVC_ERR_NO_MEMORY);
    return cvc_no_content(key);
}

bool cvc_store(cvc_transaction *transaction, cvc_variable *variable, cvc_content content)
{
    if (!cvc_put(transaction, variable, content))
        return false;
    const cvc_slot *winner = cvc_winner(variable);
    bool is_command = variable->type == CVC_TYPE_COMMAND;
    bool wins = winner && winner->key == content.key && !is_command;
    if (wins && !transaction->booting)
        variable->marks |= MARK_FORCED;
    if (is_command || (!wins && !transaction->booting && cvc_is_live(variable)))
        cvc_note_refusal(transaction, variable, content);
    return wins;
}

void cvc_note_unreadable_choice(cvc_transaction *transaction, cvc_variable *variable)
{
    const cvc_slot *choice = cvc_slot_at(variable, cvc_choice_key());
    if (choice && (choice->bits & SLOT_SUSPECT) && !cvc_accepts(variable, choice))
        cvc_note_refusal(transaction, variable, cvc_slot_content(choice));
}

/* ---- The end ---- */

static cvc_variable *touched_variable(const cvc_undo *undo)
{
    bool may_touch = undo->kind == UNDO_SLOT || undo->kind == UNDO_TOUCH || undo->kind == UNDO_PLACEHOLDER;
    return may_touch && (undo->target.variable->marks & MARK_TOUCHED) ? undo->target.variable : NULL;
}

static void pop_log(const cvc_transaction *transaction)
{
    cvc_registry *registry = transaction->registry;
    registry->undo_count = transaction->base;
    if (transaction->base == 0 && registry->undo_capacity > KEPT_UNDO)
        replace_log(registry, registry->inline_undo, INLINE_UNDO);
}

static void roll_back(const cvc_transaction *transaction)
{
    cvc_registry *registry = transaction->registry;
    for (size_t i = registry->undo_count; i-- > transaction->base;) {
        const cvc_undo *undo = &registry->undo[i];
        cvc_variable *variable = touched_variable(undo);
        if (variable) {
            variable->marks = (uint8_t)(variable->marks & ~(MARK_TOUCHED | MARK_FORCED | MARK_ADOPTED));
            cvc_unstage_render_text(registry, variable);
        }
        if (undo->kind == UNDO_SLOT) {
            cvc_slot undone;
            exchange_slot(undo->target.variable, cvc_slot_content(&undo->old), &undone);
            cvc_release(registry, cvc_slot_text(&undone));
        } else if (undo->kind == UNDO_PLACEHOLDER) {
            restore_placeholder(undo);
        } else if (undo->kind == UNDO_BYTES) {
            memcpy(undo->target.memory, &undo->old, undo->size);
        } else if (undo->kind == UNDO_ALLOCATED) {
            cvc_release(registry, undo->target.memory);
        }
    }
    pop_log(transaction);
}

static bool prepare_commit(cvc_transaction *transaction)
{
    cvc_registry *registry = transaction->registry;
    for (size_t i = transaction->base;
         registry->has_render_texts && transaction->status == CVC_OK && i < registry->undo_count; i++) {
        cvc_variable *variable = touched_variable(&registry->undo[i]);
        if (variable && !cvc_stage_render_text(registry, variable))
            cvc_fail(transaction, CVC_ERR_NO_MEMORY);
    }
    if (transaction->status != CVC_OK)
        roll_back(transaction);
    return transaction->status == CVC_OK;
}

/* Frees what the step replaced, or logs what it noted. */
static void finish_step(cvc_registry *registry, const cvc_undo *undo)
{
    switch (undo->kind) {
    case UNDO_SLOT:
        cvc_release(registry, cvc_slot_text(&undo->old));
        break;
    case UNDO_RETIRED:
        cvc_release(registry, undo->target.memory);
        break;
    case UNDO_REFUSAL:
        cvc_log_refusal(registry, undo->target.variable, &undo->old);
        break;
    case UNDO_REPEAT:
        cvc_log(registry, CVC_LOG_WARNING, "'%.200s' is registered again", cvc_name_of(undo->target.variable).start);
        break;
    case UNDO_CONTRADICTION:
        cvc_log(registry, CVC_LOG_WARNING, "'%.200s' is registered as %s, but the blob's schema says %s",
                cvc_name_of(undo->target.variable).start, cvc_type_name((cvc_type)undo->target.variable->type),
                cvc_type_name((cvc_type)undo->size));
        break;
    case UNDO_SKIPPED:
        cvc_log(registry, CVC_LOG_WARNING, "Skipped '%.*s' as it sets no variable", undo->size, undo->target.text);
        break;
    default:
        break;
    }
}

static void complete_commit(const cvc_transaction *transaction)
{
    cvc_registry *registry = transaction->registry;
    size_t end = registry->undo_count;
    for (size_t i = transaction->base; i < end; i++) {
        cvc_variable *variable = touched_variable(&registry->undo[i]);
        registry->undo[i].calls_back = variable && cvc_publish(registry, variable, transaction->options);
    }
    /* Only now, because publishing compares with the old text, and a message quotes the new value. */
    for (size_t i = transaction->base; i < end; i++)
        finish_step(registry, &registry->undo[i]);

    /* A callback may move the log, so each record is found anew. */
    for (size_t i = transaction->base; i < end; i++)
        if (registry->undo[i].calls_back)
            cvc_run_callbacks(registry, registry->undo[i].target.variable);
    pop_log(transaction);
}

cvc_status cvc_commit(cvc_transaction *transaction, cvc_status notice)
{
    assert(transaction->base <= transaction->registry->undo_count && transaction->level_depth == 0);
    if (!prepare_commit(transaction))
        return transaction->status;
    complete_commit(transaction);
    return transaction->skipped ? CVC_SKIPPED : notice;
}
