/* Hands out memory from a chain of blocks, so that nothing is freed piece by piece. */
#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_ADDRESS_SANITIZER
#endif
#endif

/* AddressSanitizer sees only whole blocks, so it is told which bytes are handed out, and each allocation gets a gap. */
#if defined(HAS_ADDRESS_SANITIZER) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define POISON(start, size) __asan_poison_memory_region(start, size)
#define UNPOISON(start, size) __asan_unpoison_memory_region(start, size)
enum { RED_ZONE = 32 };
#else
#define POISON(start, size) ((void)0)
#define UNPOISON(start, size) ((void)0)
enum { RED_ZONE = 0 };
#endif

enum { SMALLEST_BLOCK = 64 * 1024, LARGEST_BLOCK = 24 * 1024 * 1024, ALIGNMENT = 8 };

typedef struct arena_block {
    struct arena_block *next;
    uint64_t total_size; /* Of this block and all before it. */
    uint64_t bytes[];
} arena_block;

void arena_free(arena *memory)
{
    while (memory->blocks) {
        arena_block *block = memory->blocks;
        memory->blocks = block->next;
        free_block(block);
    }
    *memory = (arena){0};
}

static char *add_block(arena *memory, size_t size)
{
    arena_block *block = allocate_block(sizeof *block + size);
    block->next = memory->blocks;
    block->total_size = size + (block->next ? block->next->total_size : 0);
    memory->blocks = block;
    POISON(block->bytes, size);
    return (char *)block->bytes;
}

/* Up to a cap, each block is twice all before it, and takes only address space until it is used. Freed as many small
 * blocks, the pages would go back to the system, and the next run in the same process would be a quarter slower. */
static size_t next_block_size(const arena *memory)
{
    uint64_t wanted = memory->blocks ? 2 * memory->blocks->total_size : 0;
    if (wanted < SMALLEST_BLOCK)
        return SMALLEST_BLOCK;
    return wanted < LARGEST_BLOCK ? (size_t)wanted : LARGEST_BLOCK;
}

static char *take_bytes(arena *memory, size_t size)
{
    if (size > memory->left || !memory->next) {
        size_t block_size = next_block_size(memory);
        if (size > block_size / 4)
            return add_block(memory, size);
        memory->next = add_block(memory, block_size);
        memory->left = block_size;
    }
    memory->next += size;
    memory->left -= size;
    return memory->next - size;
}

void *arena_uninitialized(arena *memory, size_t size)
{
    if (size > SIZE_MAX / 2)
        out_of_memory();
    size_t aligned = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    char *start = take_bytes(memory, RED_ZONE + aligned) + RED_ZONE;
    UNPOISON(start, size);
    return start;
}

void *arena_zeroed(arena *memory, size_t count, size_t size)
{
    if (count > SIZE_MAX / size)
        out_of_memory();
    return memset(arena_uninitialized(memory, count * size), 0, count * size);
}

char *arena_copy(arena *memory, cvc_slice text)
{
    char *copy = arena_uninitialized(memory, text.length + 1);
    if (text.length > 0)
        memcpy(copy, text.start, text.length);
    copy[text.length] = '\0';
    return copy;
}

char *copy_text(arena *memory, const char *text)
{
    return text ? arena_copy(memory, cvc_slice_of(text)) : NULL;
}

char *arena_vformat(arena *memory, const char *format, va_list arguments)
{
    char brief[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(brief, sizeof brief, format, again);
    va_end(again);
    if (length < 0)
        out_of_memory();
    if ((size_t)length < sizeof brief)
        return arena_copy(memory, cvc_slice_at(brief, (size_t)length));
    char *text = arena_uninitialized(memory, (size_t)length + 1);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *arena_format(arena *memory, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(memory, format, arguments);
    va_end(arguments);
    return text;
}

void *vector_grow(arena *memory, const void *items, size_t count, size_t *capacity, size_t needed, size_t size)
{
    size_t doubled = *capacity < 2 ? 4 : *capacity * 2;
    *capacity = needed > doubled ? needed : doubled;
    if (*capacity > SIZE_MAX / size)
        out_of_memory();
    void *grown = arena_uninitialized(memory, *capacity * size);
    if (count > 0)
        memcpy(grown, items, count * size);
    return grown;
}

void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}
