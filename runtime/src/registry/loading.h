/* Replacing a registry's blob, and all the values that come from it. */
#ifndef CVC_LOADING_H
#define CVC_LOADING_H

#include "registry/transaction.h"

void cvc_drop_blob_values(cvc_transaction *transaction);

/* Drops them, applies the selected profile and the patches, and then the levels that these or the host have moved.
 * The result depends only on the selection, the active states and the host's values. */
void cvc_reboot(cvc_transaction *transaction, cvc_selection selection);

/* The steps of that which entering a state takes too. They apply no level. */
void cvc_apply_state_patches(cvc_transaction *transaction);
void cvc_drop_limits(cvc_transaction *transaction, cvc_variable *variable, cvc_limit_holder holder);

/* Drops the values of the blob that is loaded, and takes `game` with copies of the overlays merged in. It declares the
 * groups, and leaves the values to cvc_reboot. The arguments may belong to the blob that is replaced. */
bool cvc_take_blob(cvc_transaction *transaction, const cvc_blob *game, cvc_overlays overlays);

/* Takes `blob` under the present overlays unless it is NULL, boots, and commits. */
cvc_status cvc_commit_boot(cvc_transaction *transaction, const cvc_blob *blob, cvc_selection selection);

/* For a variable that is being registered, if the registry has an index of the schema. */
void cvc_compare_with_schema(cvc_transaction *transaction, cvc_variable *variable);

/* ---- Several pieces in one allocation ---- */

/* Hands out the pieces of one allocation. While `start` is NULL it only counts them, and hands out NULL. */
typedef struct cvc_carver {
    char *start;
    uint64_t used;
} cvc_carver;

static inline void *cvc_carve(cvc_carver *memory, uint64_t size)
{
    void *piece = memory->start ? memory->start + memory->used : NULL;
    memory->used += (size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
    return piece;
}

static inline const void *cvc_carve_copy(cvc_carver *memory, const void *bytes, size_t size)
{
    void *piece = cvc_carve(memory, size);
    return piece ? memcpy(piece, bytes, size) : NULL;
}

static inline const char *cvc_carve_text(cvc_carver *memory, const char *text)
{
    return text ? (const char *)cvc_carve_copy(memory, text, strlen(text) + 1) : NULL;
}

/* `copies` is NULL while the carver counts. */
static inline void cvc_carve_facts(cvc_carver *memory, cvc_fact *copies, const cvc_fact *facts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        cvc_fact fact;
        fact.name = cvc_carve_text(memory, facts[i].name);
        fact.text = cvc_carve_text(memory, facts[i].text);
        if (copies)
            copies[i] = fact;
    }
}

/* Allocates as much as has been counted, and starts over. */
bool cvc_allocate_counted(cvc_transaction *transaction, cvc_carver *memory);

#endif
