/* Running out of memory, and how much is used. */
#include "support.h"

/* A game that goes through every kind of write. `effects` records whatever leaves the registry. */
typedef struct game {
    world world;
    cvc_console *console;
    transcript effects;
    char name[8];
    int32_t shadow, other_shadow;
    uint32_t force_off, force_on;
} game;

static void note_callback(cvc_registry *registry, cvc_var *var, void *user)
{
    (void)registry;
    add_line(user, "callback %d", cvc_get_int(var));
}

static void note_sink(cvc_registry *registry, void *user)
{
    (void)registry;
    add_line(user, "sink");
}

static void note_render_update(void *user, cvc_render_update update)
{
    cvc_render_apply(update);
    add_line(user, "render");
}

static cvc_status register_table(game *g, int32_t *shadow)
{
    const cvc_var_desc table[] = {
        {.name = "R.SHADOW",
         .type = CVC_TYPE_INT,
         .flags = CVC_FLAG_SCALABILITY,
         .help = "Texels.",
         .storage = shadow,
         .callback = note_callback,
         .user = &g->effects,
         .min = 1,
         .max = 1024},
        {.name = "r.Name",
         .type = CVC_TYPE_STRING,
         .flags = CVC_FLAG_RENDER_THREAD_SAFE,
         .storage = g->name,
         .storage_size = sizeof g->name},
        {.name = "r.Soft",
         .type = CVC_TYPE_STRING,
         .flags = CVC_FLAG_SCALABILITY | CVC_FLAG_RENDER_THREAD_SAFE,
         .default_text = "no",
         .help = "Soft edges."},
    };
    return cvc_register_table(g->world.registry, table, COUNT(table));
}

static cvc_status register_family(game *g)
{
    static const char *const names[] = {"Fog", "Bloom", "Sky"};
    return cvc_register_family(g->world.registry, &(cvc_family_desc){.prefix = "Show.",
                                                                     .names = names,
                                                                     .count = COUNT(names),
                                                                     .force_off = &g->force_off,
                                                                     .force_on = &g->force_on,
                                                                     .help = "Forces it."});
}

enum { STEP_COUNT = 24 };

static cvc_status run_step(game *g, int step)
{
    static const char settings[] = "[ScalabilityGroups]\nsg.Shadow=2\n[CVars]\nr.Name=saved\njunk\nr.New=1\n";
    cvc_registry *registry = g->world.registry;
    size_t length;
    switch (step) {
    case 0:
        return cvc_set_named(registry, "r.shadow", "300", CVC_BY_CONSTRUCTOR, 0);
    case 1:
        return cvc_load_blob(registry, &g->world.blobs[0].blob, NULL, CVC_BUCKET_DEFAULT);
    case 2:
        return register_table(g, &g->shadow);
    case 3:
        return cvc_set_named(registry, "Show.Sky", "1", CVC_BY_CODE, 0);
    case 4:
        return register_family(g);
    case 5:
        return cvc_add_listener(registry, cvc_find(registry, "sg.Shadow"), note_callback, &g->effects, NULL);
    case 6:
        return cvc_add_sink(registry, note_sink, &g->effects, NULL);
    case 7:
        return cvc_set_callback(registry, cvc_find(registry, "sg.Effects"), note_callback, &g->effects);
    case 8:
        return cvc_set_level(registry, "Shadow", 0);
    case 9:
        return cvc_override_profile(registry, "Phone");
    case 10:
        return cvc_set_text(registry, cvc_find(registry, "r.Name"), "mine", CVC_BY_CODE, 0);
    case 11:
        return cvc_apply_launch(registry, "-MemBucket=5 -dpcvars=r.Name=launch,sg.ResolutionQuality=80,r.More=1");
    case 12:
        return cvc_load_settings(registry, settings, sizeof settings - 1);
    case 13:
        return cvc_save_settings(registry, (char[256]){0}, 256, &length);
    case 14:
        return cvc_swap_blob(registry, &g->world.blobs[1].blob);
    case 15:
        return cvc_unset(registry, cvc_find(registry, "r.Name"), CVC_BY_ANY, 0);
    case 16:
        return register_table(g, &g->other_shadow);
    case 17:
        return cvc_set_all_levels(registry, 1);
    case 18:
        return cvc_console_create(registry, NULL, &g->console);
    case 19:
        return cvc_register_command(registry, &(cvc_command_desc){.name = "fx.Count", .help = "Counts."});
    case 20:
        return cvc_console_input(g->console, "r.Name typed", NULL, NULL);
    case 21:
        return cvc_console_execute(g->console, "SetCVar r.Soft yes -setby=Code", NULL, NULL);
    case 22:
        return cvc_console_execute(g->console, "DumpCVars -csv", NULL, NULL);
    default:
        return cvc_restore_profile(registry);
    }
}

static void play_until(game *g, int end)
{
    blob_plan native = game_plan(NATIVE | CVB_LAUNCH_DPCVARS);
    blob_plan unreal = game_plan(UNREAL);
    *g = (game){.name = "start"};
    open_world(&g->world);
    keep_blob(&g->world, &native);
    keep_blob(&g->world, &unreal);
    cvc_set_render_hook(g->world.registry, note_render_update, &g->effects);
    for (int step = 0; step < end; step++)
        assert_true(run_step(g, step) >= 0);
    cvc_flush(g->world.registry);
    clear(&g->effects);
    clear(&g->world.log);
}

static void finish(game *g)
{
    cvc_console_destroy(g->console);
    close_world(&g->world);
}

static void observe(game *g, transcript *out)
{
    snapshot(g->world.registry, out);
    add_line(out, "%s %d %d %x %x %d", g->name, g->shadow, g->other_shadow, g->force_off, g->force_on,
             cvc_flush(g->world.registry));
    add_line(out, "%s%s", g->effects.text, g->world.log.text);
}

/* Returns whether the step made that many allocations. */
static bool fail_allocation(int step, size_t nth, const transcript *if_it_succeeds)
{
    static game g;
    static transcript before;
    static transcript after;
    play_until(&g, step);
    observe(&g, &before);
    g.world.heap.fail_at = g.world.heap.allocations + nth;
    cvc_status status = run_step(&g, step);
    bool failed = g.world.heap.allocations >= g.world.heap.fail_at;
    if (failed) {
        observe(&g, &after);
        if (status != CVC_ERR_NO_MEMORY || strcmp(before.text, after.text) != 0)
            fail_msg("step %d, allocation %zu: %s\n%s\nbecame\n%s", step, nth, cvc_status_text(status), before.text,
                     after.text);
        assert_true(run_step(&g, step) >= 0);
    }
    observe(&g, &after);
    assert_string_equal(after.text, if_it_succeeds->text);
    finish(&g);
    return failed;
}

static void a_failed_allocation_changes_nothing_and_leaks_nothing(void **state)
{
    static game g;
    static transcript expected;
    size_t failures = 0;
    (void)state;
    for (int step = 0; step < STEP_COUNT; step++) {
        play_until(&g, step);
        assert_true(run_step(&g, step) >= 0);
        observe(&g, &expected);
        finish(&g);
        for (size_t nth = 1; fail_allocation(step, nth, &expected); nth++)
            failures++;
    }
    assert_true(failures > 100);
}

static void a_failed_switch_leaves_no_text_for_the_render_thread(void **state)
{
    world *w = *state;
    cvc_status status = CVC_ERR_NO_MEMORY;
    for (size_t nth = 1; status == CVC_ERR_NO_MEMORY; nth++, reset_world(w)) {
        load_game(w, NATIVE, "Desktop");
        cvc_var *soft = add_var(w, "r.Soft", CVC_TYPE_STRING, CVC_FLAG_RENDER_THREAD_SAFE);
        add_var(w, "r.Name", CVC_TYPE_STRING, CVC_FLAG_RENDER_THREAD_SAFE);
        w->heap.fail_at = w->heap.allocations + nth;
        status = cvc_apply_profile(w->registry, "Phone", CVC_BUCKET_DEFAULT);
        w->heap.fail_at = 0;
        cvc_set_text(w->registry, soft, "later", CVC_BY_CODE, 0);
        assert_string_equal(cvc_render_string(soft), "later");
    }
    assert_int_equal(status, CVC_OK);
}

static void creating_can_fail_too(void **state)
{
    cvc_registry *registry;
    (void)state;
    for (size_t nth = 1; nth <= 2; nth++) {
        heap counted = {.fail_at = nth};
        assert_int_equal(cvc_create(&(cvc_desc){.allocator = counting_allocator(&counted)}, &registry),
                         CVC_ERR_NO_MEMORY);
        assert_true(!registry && counted.live_bytes == 0);
    }
    cvc_desc half = {.allocator.allocate = counting_allocator(NULL).allocate};
    assert_int_equal(cvc_create(&half, &registry), CVC_ERR_INVALID);
}

static void reading_finding_and_setting_a_number_again_need_no_heap(void **state)
{
    world *w = *state;
    char buffer[CVC_NUMBER_TEXT_SIZE];
    load_game(w, NATIVE, NULL);
    cvc_var *var = add_var(w, "r.A", CVC_TYPE_FLOAT, CVC_FLAG_RENDER_THREAD_SAFE);

    for (int round = 0; round < 3; round++) {
        size_t allocations = w->heap.allocations;
        for (int tag = CVC_BY_GAME_SETTING; tag <= CVC_BY_GAME_OVERRIDE; tag += 10)
            cvc_set_int(w->registry, var, round, (cvc_set_by)tag, 0);
        cvc_set_named(w->registry, "r.a", "1.5", CVC_BY_CURRENT, 0);
        cvc_set_level(w->registry, "Shadow", round);
        cvc_flush(w->registry);
        assert_null(cvc_find(w->registry, "r.Missing"));
        assert_string_equal(cvc_get_text(w->registry, cvc_find(w->registry, "R.A"), buffer), "1.5");
        assert_true(round == 0 || w->heap.allocations == allocations);
    }
}

static void a_variable_with_three_values_takes_128_bytes_beyond_its_text(void **state)
{
    world *w = *state;
    size_t empty = w->heap.live_bytes;
    size_t text = 0;
    for (size_t count = 1; count <= 7000; count++) {
        char name[32];
        cvc_var *var;
        text += (size_t)snprintf(name, sizeof name, "r.Variable%zu", count) + 1 + sizeof "Help.";
        cvc_register(w->registry, &(cvc_var_desc){.name = name, .type = CVC_TYPE_INT, .help = "Help.", .max = 9}, &var);
        for (int tag = CVC_BY_CODE; tag <= CVC_BY_CONSOLE; tag += 10)
            assert_int_equal(cvc_set_int(w->registry, var, 1, (cvc_set_by)tag, 0), CVC_OK);
        if (w->heap.live_bytes - empty - text > 128 * count)
            fail_msg("%zu variables take %zu bytes", count, w->heap.live_bytes - empty - text);
    }
}

static void render_strings_do_not_pile_up(void **state)
{
    world *w = *state;
    cvc_var *var = add_var(w, "r.A", CVC_TYPE_STRING, CVC_FLAG_RENDER_THREAD_SAFE);
    cvc_set_render_hook(w->registry, note_render_update, &w->log);
    size_t settled = 0;
    for (int i = 100; i < 200; i++) {
        cvc_set_int(w->registry, var, i, CVC_BY_CODE, 0);
        settled = i == 102 ? w->heap.live_bytes : settled;
    }
    assert_int_equal(w->heap.live_bytes, settled);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_failed_allocation_changes_nothing_and_leaks_nothing),
        WORLD_TEST(a_failed_switch_leaves_no_text_for_the_render_thread),
        WORLD_TEST(creating_can_fail_too),
        WORLD_TEST(reading_finding_and_setting_a_number_again_need_no_heap),
        WORLD_TEST(a_variable_with_three_values_takes_128_bytes_beyond_its_text),
        WORLD_TEST(render_strings_do_not_pile_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
