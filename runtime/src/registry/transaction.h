/* Every write is a transaction: it changes slots through an undo log, and only its commit publishes values.
 * The first failure sticks: later steps do nothing and return false or NULL, and the commit rolls back. */
#ifndef CVC_TRANSACTION_H
#define CVC_TRANSACTION_H

#include "registry/registry.h"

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
bool cvc_fail(cvc_transaction *transaction, cvc_status status);

/* Returns the failure if there was one, else CVC_SKIPPED if that is so, else `notice`. */
cvc_status cvc_commit(cvc_transaction *transaction, cvc_status notice);

bool cvc_grow_undo(cvc_transaction *transaction, size_t count); /* Only for cvc_reserve_undo. */

static inline bool cvc_reserve_undo(cvc_transaction *transaction, size_t count)
{
    size_t room = transaction->registry->undo_capacity - transaction->registry->undo_count;
    return transaction->status == CVC_OK && (count <= room || cvc_grow_undo(transaction, count));
}

bool cvc_save_bytes(cvc_transaction *transaction, void *bytes, size_t size);
bool cvc_touch(cvc_transaction *transaction, cvc_variable *variable); /* The commit publishes it. */
bool cvc_respell(cvc_transaction *transaction, cvc_variable *variable, cvc_slice name);

/* Saves the fields from `help` to `traits`, and touches the variable. Only then may its help be replaced. */
bool cvc_save_traits(cvc_transaction *transaction, cvc_variable *variable);
bool cvc_replace_help(cvc_transaction *transaction, cvc_variable *variable, const char *help);

void *cvc_allocate_in(cvc_transaction *transaction, size_t size); /* Zeroed. A rollback frees it. */
char *cvc_copy_in(cvc_transaction *transaction, cvc_slice text);  /* Likewise; NULL for empty text. */
bool cvc_retire(cvc_transaction *transaction, void *memory);      /* The commit frees it. */
cvc_variable *cvc_intern_in(cvc_transaction *transaction, cvc_slice name);

/* The commit logs these. */
void cvc_note_refusal(cvc_transaction *transaction, cvc_variable *variable, cvc_content content);
void cvc_note_repeat(cvc_transaction *transaction, cvc_variable *variable);
void cvc_note_contradiction(cvc_transaction *transaction, cvc_variable *variable, cvc_type in_schema);
void cvc_note_skipped(cvc_transaction *transaction, cvc_slice input); /* Borrows `input` until then. */

/* Stores a slot, or removes the one of that key if it is empty. It takes over the slot's text, even on failure. */
bool cvc_put(cvc_transaction *transaction, cvc_variable *variable, cvc_content content);

/* ---- Storing one value. No level is applied here: see cvc_assign for that. ---- */

/* The variable that a line of config names, or NULL if the line has to be skipped or there is no memory. */
cvc_variable *cvc_config_target(cvc_transaction *transaction, cvc_slice name);

/* The variable for one of the loaded blob's names. NULL without memory. */
cvc_variable *cvc_intern_blob_name(cvc_transaction *transaction, uint32_t name);

cvc_content cvc_text_content(cvc_transaction *transaction, const cvc_variable *variable, cvc_slice text,
                             cvc_slot_key key, unsigned bits);

/* cvc_put as a set. Returns whether the slot wins. */
bool cvc_store(cvc_transaction *transaction, cvc_variable *variable, cvc_content content);

/* Logs the player's choice if the variable cannot read it or does not allow it. */
void cvc_note_unreadable_choice(cvc_transaction *transaction, cvc_variable *variable);

#endif
