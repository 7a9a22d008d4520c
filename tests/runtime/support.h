/* What the runtime's tests share: a registry that counts its memory and keeps its log, and a small game's blobs. */
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H

#include "builder.h"
#include "cvarc/console.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* A test whose state is a fresh `world`. It fails if memory is left over. */
#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_world, tear_down_world)

#define NATIVE (CVB_CLAMP_LEVELS | CVB_ZERO_IS_NO_RESOLUTION)
#define UNREAL (CVB_STICKY_LEVELS | CVB_USES_RESOLUTION)

typedef struct transcript {
    char text[16384];
    size_t length;
} transcript;

typedef struct heap {
    size_t live_bytes, allocations;
    size_t fail_at; /* The value of `allocations` at which one fails; 0 for never. */
} heap;

typedef struct world {
    cvc_registry *registry;
    heap heap;
    transcript log; /* A line each, starting with "V ", "I " or "W ". */
    built_blob blobs[4];
    size_t blob_count;
} world;

void add_line(transcript *to, const char *format, ...) __attribute__((format(printf, 2, 3)));
void clear(transcript *t);

/* Compares with all that was added, and clears it. */
#define assert_transcript(t, expected) (assert_string_equal((t)->text, expected), clear(t))

cvc_allocator counting_allocator(heap *counted);
void open_world(world *w);
void close_world(world *w);
void reset_world(world *w);
int set_up_world(void **state);
int tear_down_world(void **state);

/* Groups Shadow and Effects, which share r.Shared, and the profiles Desktop, Phone and Tablet. */
blob_plan game_plan(uint32_t behaviour);
const cvc_blob *keep_blob(world *w, const blob_plan *plan);
void load_game(world *w, uint32_t behaviour, const char *profile);

cvc_var *add_var(world *w, const char *name, cvc_type type, uint32_t flags);
cvc_var *find_any(const world *w, const char *name);

/* `expected` reads "r.A=1@Scalability r.B=". The tag is optional, and a placeholder without values reads as empty. */
void expect_values(const world *w, const char *rule, const char *expected);

/* All that a host can see of a registry. */
void snapshot(const cvc_registry *registry, transcript *out);

/* The same numbers on every host. */
uint32_t next_random(uint64_t *seed, uint32_t limit);

#endif
