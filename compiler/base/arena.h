/* The compiler allocates from arenas and frees each as a whole. No allocation returns NULL: see guard.h. */
#ifndef CVARC_ARENA_H
#define CVARC_ARENA_H

#include "base/guard.h"
#include "rules/text.h"

#include <stdarg.h>

#if defined(__MINGW32__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* All zero is an empty arena. */
typedef struct arena {
    struct arena_block *blocks;
    char *next;
    size_t left;
} arena;

void arena_free(arena *memory);
void *arena_uninitialized(arena *memory, size_t size);
void *arena_zeroed(arena *memory, size_t count, size_t size);
#define NEW(memory, type) ((type *)arena_zeroed(memory, 1, sizeof(type)))
#define NEW_ARRAY(memory, type, count) ((type *)arena_zeroed(memory, count, sizeof(type)))

char *arena_copy(arena *memory, cvc_slice text);
char *copy_text(arena *memory, const char *text); /* NULL for NULL. */
char *arena_format(arena *memory, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vformat(arena *memory, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* A growing array in an arena. All zero is empty. Pushing may move the items. */
#define VECTOR(type)                                                                                                   \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

void *vector_grow(arena *memory, const void *items, size_t count, size_t *capacity, size_t needed, size_t size);

#define RESERVE(memory, vector, more)                                                                                  \
    ((vector).capacity - (vector).count < (more)                                                                       \
         ? (void)((vector).items = vector_grow(memory, (vector).items, (vector).count, &(vector).capacity,             \
                                               (vector).count + (more), sizeof *(vector).items))                       \
         : (void)0)
#define PUSH(memory, vector, ...)                                                                                      \
    (RESERVE(memory, vector, 1), (vector).items[(vector).count] = (__VA_ARGS__), (void)(vector).count++)
#define LAST(vector) ((vector).items[(vector).count - 1])

/* Loops over pointers to the items of anything that has `items` and `count`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name */
#define EACH(type, item, vector)                                                                                       \
    for (type *item = (vector).items; (vector).count && item < (vector).items + (vector).count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
#define SORT(vector, compare) sort_items((void *)(vector).items, (vector).count, sizeof *(vector).items, compare)

#endif
