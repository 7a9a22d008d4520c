/* Runs the code in docs/runtime.md, docs/menu.md and docs/console.md, which the build extracts. */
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
    blob_plan plan = game_plan(NATIVE);
    const cvc_blob *blob = keep_blob(w, &plan);
    assert_int_equal(register_cvars(w->registry), CVC_OK);
    assert_int_equal(boot(w->registry, blob->bytes, blob->size, "Zeta", "-dp=Phone"), CVC_OK);
    assert_true(cap_rate_while_hot(w->registry, true) == CVC_OK && max_fps == 24);
    assert_true(cap_rate_while_hot(w->registry, false) == CVC_OK && max_fps == 30);

    bool stale = false;
    cvc_flush(w->registry);
    cvc_add_sink(w->registry, on_changes, &stale, NULL);
    start_rendering(w->registry);
    assert_int_equal(cvc_set_level(w->registry, "Shadow", 1), CVC_OK);
    assert_true(cvc_flush(w->registry) == CVC_OK && stale);
    assert_int_equal(cvc_render_int(shadow_size), 256);
    cvc_render_apply(last_update);
    assert_int_equal(cvc_render_int(shadow_size), 512);
}

/* A player who picks the lowest preset. */
bool level_picker(const char *label, int32_t *level, int32_t min, int32_t max, bool is_custom)
{
    assert_true(min <= *level && *level <= max && !is_custom);
    *level = min;
    return strcmp(label, "Quality") == 0;
}

static void the_menu_guide_works_as_it_says(void **state)
{
    static const char settings[] = "[CVars]\nnet.Server=mine\nr.Api=gl\n";
    world *w = *state;
    char file[128];
    load_game(w, NATIVE, NULL);
    assert_int_equal(start_game(w->registry, settings, sizeof settings - 1), CVC_OK);
    expect_values(w, "only the player's variable is loaded", "r.Api=gl net.Server=live");
    assert_false(cvc_needs_restart(w->registry, NULL));
    for (int keep = 0; keep <= 1; keep++) {
        cvc_begin_changes(w->registry);
        draw_quality(w->registry);
        assert_int_equal(close_menu(w->registry, keep, file, sizeof file), CVC_OK);
        assert_int_equal(strstr(file, "sg.Effects=0\nsg.Shadow=0\n") != NULL, keep);
    }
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
        WORLD_TEST(the_menu_guide_works_as_it_says),
        WORLD_TEST(the_console_guide_works_as_it_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
