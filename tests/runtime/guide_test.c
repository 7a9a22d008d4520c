/* Runs the code in runtime.md and console.md of docs/reference, which the build extracts. */
#include "support.h"

#include "guide_code.h"

static cvc_render_update last_update;

void enqueue_render_command(cvc_render_update update)
{
    last_update = update;
}

static void the_runtime_guide_works_as_it_says(void **state)
{
    world *w = *state;
    assert_int_equal(register_cvars(w->registry), CVC_OK);
    load_game(w, NATIVE, "Phone");
    assert_true(max_fps == 30);

    cvc_set_render_hook(w->registry, send_to_render_thread, NULL);
    assert_int_equal(cvc_set_level(w->registry, "Shadow", 1), CVC_OK);
    assert_int_equal(cvc_render_int(shadow_size), 256);
    cvc_render_apply(last_update);
    assert_int_equal(cvc_render_int(shadow_size), 512);
}

static void print(void *user, const char *line)
{
    add_line(user, "%s", line);
}

static void the_console_guide_works_as_it_says(void **state)
{
    world *w = *state;
    cvc_console *console = NULL;
    assert_int_equal(open_console(w->registry, &console), CVC_OK);
    cvc_console_input(console, "greet | greet \"Good day.\"", NULL, &(cvc_output){print, &w->log});
    cvc_console_destroy(console);
    assert_transcript(&w->log, "Hello.\nGood day.\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(the_runtime_guide_works_as_it_says),
        WORLD_TEST(the_console_guide_works_as_it_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
