/* The registry's life, its memory and its table of names. */
#include "registry.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define EACH_BYTE UINT64_C(0x0101010101010101)

enum { TAGS_PER_ROW = 8, FIRST_BUCKET_COUNT = 2 * TAGS_PER_ROW, LOG_LINE_SIZE = 640 };

static void *allocate_with_malloc(void *user, size_t size)
{
    (void)user;
    return malloc(size);
}

static void release_with_free(void *user, void *memory)
{
    (void)user;
    free(memory);
}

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

/* ---- Names ---- */

static uint8_t tag_of_hash(uint32_t hash)
{
    return (uint8_t)(hash >> 24 | 0x80);
}

#if defined(__GNUC__) || defined(__clang__)

typedef uint64_t word_pair __attribute__((vector_size(16)));
typedef unsigned char byte_lanes __attribute__((vector_size(16)));

static inline byte_lanes words_at(cvc_slice name, size_t at)
{
    word_pair words = {cvc_text_word_at(name.start + cvc_text_word_offset(at, name.length)),
                       cvc_text_word_at(name.start + cvc_text_word_offset(at + 8, name.length))};
    return (byte_lanes)words;
}

/* Without a branch on letter case, which would be hard to predict. */
static inline bool same_name(cvc_slice a, cvc_slice b)
{
    if (a.length != b.length)
        return false;
    if (a.length < 8)
        return cvc_text_compare(a, b) == 0;
    byte_lanes difference = {0};
    for (size_t block = 0; block < a.length; block += CVC_TEXT_BLOCK) {
        CVC_UNROLL
        for (size_t at = 0; at < CVC_TEXT_BLOCK; at += sizeof difference) {
            byte_lanes ours = words_at(a, block + at);
            byte_lanes is_letter = (byte_lanes)((ours | 0x20) - 'a' < 26);
            difference |= (ours ^ words_at(b, block + at)) & ~(is_letter & 0x20);
        }
    }
    return (((word_pair)difference)[0] | ((word_pair)difference)[1]) == 0;
}

#else

static inline bool same_name(cvc_slice a, cvc_slice b)
{
    return a.length == b.length && (memcmp(a.start, b.start, a.length) == 0 || cvc_text_compare(a, b) == 0);
}

#endif

/* Buckets come in rows of eight, filled from the front, whose tags are searched as one word. */
static size_t first_row(const cvc_registry *registry, uint32_t hash)
{
    return (size_t)hash * TAGS_PER_ROW & (registry->bucket_count - 1);
}

/* The top bit of each bucket's byte that has the tag. Above a true one there may be false ones, but no free one. */
static inline uint64_t match_tags(const cvc_registry *registry, size_t row, uint32_t hash)
{
    uint64_t difference = cvb_read64(registry->tags + row) ^ EACH_BYTE * tag_of_hash(hash);
    return (difference - EACH_BYTE) & ~difference & EACH_BYTE * 0x80;
}

/* The multiplier moves the lowest match's index into the top byte. */
static size_t first_match(uint64_t matches)
{
    return (size_t)(((matches & (0 - matches)) >> 7) * UINT64_C(0x0001020304050607) >> 56);
}

static cvc_variable *probe(const cvc_registry *registry, cvc_slice name, uint32_t hash)
{
    for (size_t row = first_row(registry, hash);; row = (row + TAGS_PER_ROW) & (registry->bucket_count - 1)) {
        for (uint64_t matches = match_tags(registry, row, hash); matches; matches &= matches - 1) {
            cvc_variable *v = registry->buckets[row + first_match(matches)];
            if (same_name(name, cvc_name_of(v)))
                return v;
        }
        if (registry->tags[row + TAGS_PER_ROW - 1] == 0)
            return NULL;
    }
}

cvc_variable *cvc_lookup(const cvc_registry *registry, cvc_slice name)
{
    return probe(registry, name, cvc_text_hash(name));
}

void cvc_lookup_batch(const cvc_registry *registry, const cvc_slice *names, size_t count, cvc_variable **found)
{
    uint32_t hashes[LOOKUP_BATCH];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = cvc_text_hash(names[i]);
        CVC_PREFETCH(&registry->tags[first_row(registry, hashes[i])]);
        CVC_PREFETCH(&registry->buckets[first_row(registry, hashes[i])]);
    }
    for (size_t i = 0; i < count; i++) {
        size_t row = first_row(registry, hashes[i]);
        const cvc_variable *likely = registry->buckets[row + first_match(match_tags(registry, row, hashes[i]))];
        if (likely) {
            CVC_PREFETCH(likely);
            CVC_PREFETCH(&likely->marks);
            CVC_PREFETCH(likely + 1);
        }
    }
    for (size_t i = 0; i < count; i++)
        found[i] = probe(registry, names[i], hashes[i]);
}

static void place(cvc_registry *registry, cvc_variable *v, uint32_t hash)
{
    size_t mask = registry->bucket_count - 1;
    size_t at = first_row(registry, hash);
    while (registry->tags[at] != 0)
        at = (at + 1) & mask;
    registry->tags[at] = tag_of_hash(hash);
    registry->buckets[at] = v;
}

static bool resize_table(cvc_registry *registry, size_t bucket_count)
{
    cvc_variable **buckets = (cvc_variable **)cvc_allocate_zeroed(registry, bucket_count * (sizeof *buckets + 1));
    if (!buckets)
        return false;
    cvc_variable **old = registry->buckets;
    size_t old_count = registry->bucket_count;
    registry->buckets = buckets;
    registry->tags = (uint8_t *)(buckets + bucket_count);
    registry->bucket_count = bucket_count;
    for (size_t i = 0; i < old_count; i++)
        if (old[i])
            place(registry, old[i], cvc_text_hash(cvc_name_of(old[i])));
    cvc_release(registry, old);
    return true;
}

bool cvc_reserve_names(cvc_registry *registry, size_t count)
{
    size_t bucket_count = registry->bucket_count;
    while (count > bucket_count / 5 * 4)
        bucket_count *= 2;
    return bucket_count == registry->bucket_count || resize_table(registry, bucket_count);
}

static cvc_variable *new_variable(const cvc_registry *registry, cvc_slice name)
{
    size_t size = offsetof(cvc_variable, name) + name.length + 1;
    cvc_variable *v = (cvc_variable *)cvc_allocate(registry, size > sizeof *v ? size : sizeof *v);
    if (!v)
        return NULL;
    uint32_t length = (uint32_t)name.length;
    memset(v, 0, offsetof(cvc_variable, name));
    memcpy(v->name_length, &length, sizeof length);
    memcpy(cvc_spelling_of(v), name.start, name.length);
    cvc_spelling_of(v)[name.length] = '\0';
    v->as.text.current = "";
    return v;
}

cvc_variable *cvc_intern(cvc_registry *registry, cvc_slice name)
{
    uint32_t hash = cvc_text_hash(name);
    cvc_variable *v = probe(registry, name, hash);
    if (v) {
        if (cvc_is_vacant(v))
            memmove(cvc_spelling_of(v), name.start, name.length);
        return v;
    }
    if (name.length >= UINT32_MAX || !cvc_reserve_names(registry, registry->name_count + 1))
        return NULL;
    v = new_variable(registry, name);
    if (v) {
        place(registry, v, hash);
        registry->name_count++;
    }
    return v;
}

cvc_var *cvc_find(const cvc_registry *registry, const char *name)
{
    cvc_variable *v = cvc_lookup(registry, cvc_slice_of(name));
    return v && cvc_is_live(v) ? &v->handle : NULL;
}

cvc_var *cvc_next(const cvc_registry *registry, size_t *cursor)
{
    while (*cursor < registry->bucket_count) {
        cvc_variable *v = registry->buckets[(*cursor)++];
        if (v && !cvc_is_vacant(v))
            return &v->handle;
    }
    return NULL;
}

static int compare_names(const void *a, const void *b)
{
    return cvc_text_compare(cvc_name_of(*(cvc_variable *const *)a), cvc_name_of(*(cvc_variable *const *)b));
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

cvc_extras *cvc_need_extras(const cvc_registry *registry, cvc_variable *v)
{
    if (!v->extras)
        CVC_RELEASE(cvc_extras *, &v->extras, (cvc_extras *)cvc_allocate_zeroed(registry, sizeof *v->extras));
    return v->extras;
}

/* ---- Life ---- */

cvc_status cvc_create(const cvc_desc *desc, cvc_registry **out)
{
    cvc_allocator allocator = {allocate_with_malloc, release_with_free, NULL};
    *out = NULL;
    if (desc && (desc->allocator.allocate || desc->allocator.release))
        allocator = desc->allocator;
    if (!allocator.allocate || !allocator.release)
        return CVC_ERR_INVALID;

    cvc_registry *registry = (cvc_registry *)allocator.allocate(allocator.user, sizeof *registry);
    if (!registry)
        return CVC_ERR_NO_MEMORY;
    memset(registry, 0, sizeof *registry);
    registry->allocator = allocator;
    registry->log = desc ? desc->log : NULL;
    registry->log_user = desc ? desc->log_user : NULL;
    registry->cheats_enabled = !desc || !desc->disable_cheats;
    registry->sinks_pending = true;
    registry->undo = registry->inline_undo;
    registry->undo_capacity = INLINE_UNDO;
    if (!resize_table(registry, FIRST_BUCKET_COUNT)) {
        cvc_release(registry, registry);
        return CVC_ERR_NO_MEMORY;
    }
    *out = registry;
    return CVC_OK;
}

static void release_variable(const cvc_registry *registry, cvc_variable *v)
{
    for (size_t i = 0; i < v->slot_count; i++)
        cvc_release(registry, cvc_slot_text(&cvc_slots_of(v)[i]));
    cvc_release(registry, cvc_spilled_slots(v));
    if (v->type == CVC_TYPE_STRING)
        cvc_release(registry, v->as.text.initial);
    if (v->extras) {
        cvc_release(registry, v->extras->listeners.items);
        cvc_release_versions(registry, v->extras->bindings.newest);
        cvc_release_versions(registry, v->extras->texts.newest);
        cvc_release(registry, v->extras);
    }
    cvc_release(registry, v->help);
    cvc_release(registry, v);
}

void cvc_destroy(cvc_registry *registry)
{
    if (!registry)
        return;
    for (size_t i = 0; i < registry->bucket_count; i++)
        if (registry->buckets[i])
            release_variable(registry, registry->buckets[i]);
    if (registry->undo != registry->inline_undo)
        cvc_release(registry, registry->undo);
    cvc_release(registry, registry->buckets);
    cvc_release(registry, registry->sinks.items);
    cvc_release(registry, registry->loaded);
    cvc_release(registry, registry);
}

void cvc_enable_cheats(cvc_registry *registry, bool enabled)
{
    registry->cheats_enabled = enabled;
}
