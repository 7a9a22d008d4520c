/* A hash table with open addressing. Nothing is ever removed from it. */
#include "registry/name_table.h"

#include <stdlib.h>

enum { FIRST_BUCKET_COUNT = 16 };

/* Never 0, which marks a free bucket. */
static uint8_t fingerprint_of(uint32_t hash)
{
    return (uint8_t)(hash >> 24 | 0x80);
}

#if defined(__GNUC__) || defined(__clang__)

typedef uint64_t word_pair __attribute__((vector_size(16)));
typedef unsigned char byte_lanes __attribute__((vector_size(16)));

static inline byte_lanes words_at(cvc_slice name, size_t at)
{
    word_pair words = {cvc_text_word_within(name, at), cvc_text_word_within(name, at + 8)};
    return (byte_lanes)words;
}

/* Sixteen bytes at a time, with no branch on letter case. It halves the time to find a name in another case. */
static inline bool same_name(cvc_slice left, cvc_slice right)
{
    if (left.length != right.length)
        return false;
    if (left.length < 8)
        return cvc_text_compare(left, right) == 0;
    byte_lanes difference = {0};
    for (size_t at = 0; at < left.length; at += sizeof difference) {
        byte_lanes ours = words_at(left, at);
        byte_lanes is_letter = (byte_lanes)((ours | 0x20) - 'a' < 26);
        difference |= (ours ^ words_at(right, at)) & ~(is_letter & 0x20);
    }
    return (((word_pair)difference)[0] | ((word_pair)difference)[1]) == 0;
}

#else

static inline bool same_name(cvc_slice left, cvc_slice right)
{
    return left.length == right.length &&
           (memcmp(left.start, right.start, left.length) == 0 || cvc_text_compare(left, right) == 0);
}

#endif

static inline cvc_variable *probe(const cvc_registry *registry, cvc_slice name, uint32_t hash)
{
    size_t mask = registry->bucket_count - 1;
    for (size_t at = hash & mask; registry->fingerprints[at] != 0; at = (at + 1) & mask)
        if (registry->fingerprints[at] == fingerprint_of(hash) && same_name(name, cvc_name_of(registry->buckets[at])))
            return registry->buckets[at];
    return NULL;
}

cvc_variable *cvc_lookup(const cvc_registry *registry, cvc_slice name)
{
    return probe(registry, name, cvc_text_hash(name));
}

static void place(cvc_registry *registry, cvc_variable *variable, uint32_t hash)
{
    size_t mask = registry->bucket_count - 1;
    size_t at = hash & mask;
    while (registry->fingerprints[at] != 0)
        at = (at + 1) & mask;
    registry->fingerprints[at] = fingerprint_of(hash);
    registry->buckets[at] = variable;
}

static bool resize_table(cvc_registry *registry, size_t bucket_count)
{
    cvc_variable **buckets = (cvc_variable **)cvc_allocate_zeroed(registry, bucket_count * (sizeof *buckets + 1));
    if (!buckets)
        return false;
    cvc_variable **old = registry->buckets;
    size_t old_count = registry->bucket_count;
    registry->buckets = buckets;
    registry->fingerprints = (uint8_t *)(buckets + bucket_count);
    registry->bucket_count = bucket_count;
    for (size_t i = 0; i < old_count; i++)
        if (old[i])
            place(registry, old[i], cvc_text_hash(cvc_name_of(old[i])));
    cvc_release(registry, old);
    return true;
}

static size_t most_names_in(size_t bucket_count)
{
    return bucket_count / 5 * 4;
}

bool cvc_reserve_names(cvc_registry *registry, size_t count)
{
    size_t bucket_count = registry->buckets ? registry->bucket_count : (size_t)FIRST_BUCKET_COUNT;
    while (count > most_names_in(bucket_count))
        bucket_count *= 2;
    return bucket_count == registry->bucket_count || resize_table(registry, bucket_count);
}

static size_t size_of_variable(cvc_slice name)
{
    size_t size = offsetof(cvc_variable, name) + name.length + 1;
    return size > sizeof(cvc_variable) ? size : sizeof(cvc_variable);
}

size_t cvc_size_in_block(cvc_slice name)
{
    const size_t alignment = sizeof(void *);
    return (size_of_variable(name) + alignment - 1) / alignment * alignment;
}

bool cvc_add_block(cvc_registry *registry, size_t size)
{
    cvc_block *block = (cvc_block *)cvc_allocate_zeroed(registry, sizeof *block + size);
    if (!block)
        return false;
    block->older = registry->newest_block;
    block->size = sizeof *block + size;
    block->used = sizeof *block;
    registry->newest_block = block;
    return true;
}

bool cvc_block_has_room(const cvc_registry *registry, cvc_slice name)
{
    const cvc_block *block = registry->newest_block;
    return block && cvc_size_in_block(name) <= block->size - block->used;
}

/* Zeroed memory, or NULL if the block has no room. */
static void *take_from_block(const cvc_registry *registry, cvc_slice name)
{
    if (!cvc_block_has_room(registry, name))
        return NULL;
    cvc_block *block = registry->newest_block;
    void *memory = (char *)block + block->used;
    block->used += cvc_size_in_block(name);
    return memory;
}

static cvc_variable *new_variable(const cvc_registry *registry, cvc_slice name)
{
    void *in_block = take_from_block(registry, name);
    cvc_variable *variable =
        (cvc_variable *)(in_block ? in_block : cvc_allocate_zeroed(registry, size_of_variable(name)));
    if (!variable)
        return NULL;
    uint32_t length = (uint32_t)name.length;
    memcpy(variable->name_length, &length, sizeof length);
    memcpy(cvc_spelling_of(variable), name.start, name.length);
    variable->as.text.current = "";
    variable->marks = in_block ? MARK_IN_BLOCK : 0;
    return variable;
}

cvc_variable *cvc_intern(cvc_registry *registry, cvc_slice name)
{
    uint32_t hash = cvc_text_hash(name);
    cvc_variable *variable = probe(registry, name, hash);
    if (variable) {
        if (cvc_is_vacant(variable))
            memmove(cvc_spelling_of(variable), name.start, name.length);
        return variable;
    }
    bool is_full = registry->name_count == most_names_in(registry->bucket_count);
    if (name.length >= UINT32_MAX || (is_full && !cvc_reserve_names(registry, registry->name_count + 1)))
        return NULL;
    variable = new_variable(registry, name);
    if (variable) {
        place(registry, variable, hash);
        registry->name_count++;
    }
    return variable;
}

cvc_var *cvc_find(const cvc_registry *registry, const char *name)
{
    cvc_variable *variable = cvc_lookup(registry, cvc_slice_of(name));
    return variable && cvc_is_live(variable) ? &variable->handle : NULL;
}

cvc_var *cvc_next(const cvc_registry *registry, size_t *cursor)
{
    while (*cursor < registry->bucket_count) {
        cvc_variable *variable = registry->buckets[(*cursor)++];
        if (variable && !cvc_is_vacant(variable))
            return &variable->handle;
    }
    return NULL;
}

static int compare_names(const void *left, const void *right)
{
    return cvc_text_compare(cvc_name_of(*(cvc_variable *const *)left), cvc_name_of(*(cvc_variable *const *)right));
}

cvc_variable **cvc_collect(const cvc_registry *registry, cvc_filter keep, const void *context, size_t *count)
{
    cvc_variable **found = (cvc_variable **)cvc_allocate(registry, (registry->name_count + 1) * sizeof *found);
    *count = 0;
    if (!found)
        return NULL;
    for (size_t i = 0; i < registry->bucket_count; i++)
        if (registry->buckets[i] && keep(registry->buckets[i], context))
            found[(*count)++] = registry->buckets[i];
    qsort(found, *count, sizeof *found, compare_names);
    return found;
}
