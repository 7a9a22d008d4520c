/* The rows of the blob's schema by name. They are in no order, and only a registry with a log pays for indexing them.
 */
#include "registry/schema_index.h"

#include "registry/loaded_blob.h"

/* A hash table with open addressing, at most half full. Its buckets follow the struct. */
typedef struct cvc_schema_index {
    size_t mask;
    uint32_t *buckets; /* 0 if free, else a row plus one. */
} cvc_schema_index;

static const char *name_in_row(const cvc_blob *blob, uint32_t row)
{
    return cvb_text(blob, CVB_SCHEMA, row, CVB_SCHEMA_NAME);
}

/* The bucket that has the name, or the free one where it would go. */
static uint32_t *bucket_for(const cvc_registry *registry, cvc_slice name)
{
    const cvc_schema_index *index = registry->schema_index;
    size_t at = cvc_text_hash(name) & index->mask;
    while (index->buckets[at] && !cvc_text_equals(name, name_in_row(&registry->loaded->game, index->buckets[at] - 1)))
        at = (at + 1) & index->mask;
    return &index->buckets[at];
}

static void compare_with_row(cvc_transaction *transaction, cvc_variable *variable, uint32_t row)
{
    cvc_schema_entry entry;
    cvc_blob_schema(&transaction->registry->loaded->game, row, &entry);
    if (entry.type != CVC_TYPE_UNKNOWN && entry.type != variable->type)
        cvc_note_contradiction(transaction, variable, entry.type);
}

void cvc_compare_with_schema(cvc_transaction *transaction, cvc_variable *variable)
{
    uint32_t row_plus_one = *bucket_for(transaction->registry, cvc_name_of(variable));
    if (row_plus_one)
        compare_with_row(transaction, variable, row_plus_one - 1);
}

static cvc_schema_index *new_index(cvc_transaction *transaction, size_t row_count)
{
    size_t bucket_count = 2;
    while (bucket_count / 2 < row_count)
        bucket_count *= 2;
    cvc_schema_index *index =
        (cvc_schema_index *)cvc_allocate_in(transaction, sizeof *index + bucket_count * sizeof(uint32_t));
    if (index) {
        index->mask = bucket_count - 1;
        index->buckets = (uint32_t *)(void *)(index + 1);
    }
    return index;
}

bool cvc_index_schema(cvc_transaction *transaction)
{
    cvc_registry *registry = transaction->registry;
    const cvc_blob *blob = &registry->loaded->game;
    uint32_t row_count = registry->log ? cvb_count(blob, CVB_SCHEMA) : 0;
    if (!cvc_retire(transaction, registry->schema_index) ||
        !cvc_save_bytes(transaction, &registry->schema_index, sizeof(void *)))
        return false;
    registry->schema_index = row_count > 0 ? new_index(transaction, row_count) : NULL;
    for (uint32_t row = 0; row < row_count && transaction->status == CVC_OK; row++) {
        cvc_slice name = cvc_slice_of(name_in_row(blob, row));
        *bucket_for(registry, name) = row + 1;
        cvc_variable *variable = cvc_lookup(registry, name);
        if (variable && (variable->traits & TRAIT_REGISTERED))
            compare_with_row(transaction, variable, row);
    }
    return transaction->status == CVC_OK;
}
