/* What every part of the registry stands on: the host's memory and log, and the table of names. */
#include "registry/registry.h"

#include <stdarg.h>
#include <stdio.h>

enum { LOG_LINE_SIZE = 640 };

void *cvc_allocate(const cvc_registry *registry, size_t size)
{
    return registry->allocator.allocate(registry->allocator.user, size);
}

void *cvc_allocate_zeroed(const cvc_registry *registry, size_t size)
{
    void *memory = cvc_allocate(registry, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void cvc_release(const cvc_registry *registry, void *memory)
{
    if (memory)
        registry->allocator.release(registry->allocator.user, memory);
}

char *cvc_copy_text(const cvc_registry *registry, cvc_slice text)
{
    char *copy = (char *)cvc_allocate(registry, text.length + 1);
    if (!copy)
        return NULL;
    memcpy(copy, text.start, text.length);
    copy[text.length] = '\0';
    return copy;
}

cvc_extras *cvc_need_extras(const cvc_registry *registry, cvc_variable *variable)
{
    if (!variable->extras)
        CVC_RELEASE(cvc_extras *, &variable->extras,
                    (cvc_extras *)cvc_allocate_zeroed(registry, sizeof *variable->extras));
    return variable->extras;
}

void cvc_log(cvc_registry *registry, cvc_log_level level, const char *format, ...)
{
    if (!registry->log)
        return;
    char message[LOG_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    registry->hook_depth++;
    registry->log(registry->log_user, level, message);
    registry->hook_depth--;
}

/* ---- Names: a hash table with open addressing, from which nothing is ever removed ---- */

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
    assert(registry->name_count < registry->bucket_count);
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
    assert(old || old_count == 0);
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
