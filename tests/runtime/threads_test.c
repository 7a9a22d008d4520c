/* A game thread, a render thread and a reader. Run it under ThreadSanitizer too. */
#define _POSIX_C_SOURCE 200809L

#include "support.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { ROUNDS = 5000, QUEUE_SIZE = 64, REBIND_EVERY = 500 };

typedef enum command_kind { APPLY, DRAW, STOP } command_kind;

typedef struct command {
    command_kind kind;
    cvc_render_update update;
    int32_t expected; /* What a draw has to see. */
} command;

typedef struct engine {
    cvc_var *number, *text, *plain;
    int32_t bound_number;
    char bound_text[16];
    command queue[QUEUE_SIZE];
    atomic_size_t written, read;
    atomic_bool stopped;
    size_t draws, wrong_draws, backward_reads;
} engine;

static void push(engine *e, command c)
{
    size_t at = atomic_load_explicit(&e->written, memory_order_relaxed);
    while (at - atomic_load_explicit(&e->read, memory_order_acquire) == QUEUE_SIZE)
        sched_yield();
    e->queue[at % QUEUE_SIZE] = c;
    atomic_store_explicit(&e->written, at + 1, memory_order_release);
}

static command pop(engine *e)
{
    size_t at = atomic_load_explicit(&e->read, memory_order_relaxed);
    while (at == atomic_load_explicit(&e->written, memory_order_acquire))
        sched_yield();
    command c = e->queue[at % QUEUE_SIZE];
    atomic_store_explicit(&e->read, at + 1, memory_order_release);
    return c;
}

static void queue_update(void *user, cvc_render_update update)
{
    push(user, (command){.kind = APPLY, .update = update});
}

static bool draw_sees(const engine *e, int32_t expected)
{
    char text[16];
    snprintf(text, sizeof text, "%d", expected);
    return cvc_render_int(e->number) == expected && e->bound_number == expected &&
           strcmp(cvc_render_string(e->text), text) == 0 && !*cvc_render_string(e->plain);
}

static void *render(void *user)
{
    engine *e = user;
    for (command c = pop(e); c.kind != STOP; c = pop(e)) {
        if (c.kind == APPLY) {
            cvc_render_apply(c.update);
        } else {
            e->draws++;
            e->wrong_draws += !draw_sees(e, c.expected);
        }
    }
    return NULL;
}

static void *read_numbers(void *user)
{
    engine *e = user;
    for (int32_t last = 0; !atomic_load(&e->stopped); sched_yield()) {
        int32_t now = cvc_get_int(e->number);
        e->backward_reads += now < last || cvc_get_float(e->plain) < 0;
        last = now;
    }
    return NULL;
}

static void a_draw_sees_the_sets_that_were_made_before_it_was_queued(void **state)
{
    static engine e = {.bound_text = "0"};
    world *w = *state;
    cvc_var_desc number = {
        .name = "r.Number", .type = CVC_TYPE_INT, .flags = CVC_FLAG_RENDER_THREAD_SAFE, .storage = &e.bound_number};
    cvc_var_desc text = {.name = "r.Text",
                         .type = CVC_TYPE_STRING,
                         .flags = CVC_FLAG_RENDER_THREAD_SAFE,
                         .storage = e.bound_text,
                         .storage_size = sizeof e.bound_text};
    cvc_register(w->registry, &number, &e.number);
    cvc_register(w->registry, &text, &e.text);
    e.plain = add_var(w, "r.Shadow", CVC_TYPE_FLOAT, CVC_FLAG_SCALABILITY);
    load_game(w, NATIVE, NULL);
    cvc_set_render_hook(w->registry, queue_update, &e);

    pthread_t threads[2];
    assert_int_equal(pthread_create(&threads[0], NULL, render, &e), 0);
    assert_int_equal(pthread_create(&threads[1], NULL, read_numbers, &e), 0);
    for (int32_t value = 1; value <= ROUNDS; value++) {
        push(&e, (command){.kind = DRAW, .expected = value - 1});
        cvc_set_int(w->registry, e.number, value, CVC_BY_CODE, 0);
        cvc_set_int(w->registry, e.text, value, CVC_BY_CODE, 0);
        push(&e, (command){.kind = DRAW, .expected = value});
        cvc_apply_profile(w->registry, value % 2 ? "Phone" : "Desktop", CVC_BUCKET_DEFAULT);
        if (value % REBIND_EVERY == 0) {
            cvc_unregister(w->registry, e.text);
            cvc_register(w->registry, &text, NULL);
        }
    }
    push(&e, (command){.kind = STOP});
    atomic_store(&e.stopped, true);
    pthread_join(threads[0], NULL);
    pthread_join(threads[1], NULL);

    assert_int_equal(e.draws, 2 * ROUNDS);
    assert_int_equal(e.wrong_draws, 0);
    assert_int_equal(e.backward_reads, 0);
    assert_string_equal(e.bound_text, cvc_get_string(e.text));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_draw_sees_the_sets_that_were_made_before_it_was_queued),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
