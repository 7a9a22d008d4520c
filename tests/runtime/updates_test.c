/* What keeps a game's settings whole through its updates: names, former names, allowed values and moves. */
#include "life_support.h"

static blob_plan first_release(void)
{
    return (blob_plan){
        .behaviour = NATIVE,
        .groups = {{"sg.Shadows", {"r.Map=512", "r.Map=2048"}, 0, NULL}},
        .profiles = {{"Base", {{CVC_BY_SCALABILITY, "sg.Shadows=0 r.Map=512"}}, {0}}},
        .details = {{"r.AA", CVB_ALLOWED_VALUE, "none fast best"}, {"sg.Shadows", CVB_LEVEL_NAME, "Low High"}},
    };
}

/* It inserts a level, renames the group and an option, and drops one of that option's values. */
static blob_plan second_release(void)
{
    return (blob_plan){
        .behaviour = NATIVE | CVB_LAUNCH_DPCVARS,
        .groups = {{"sg.Shade", {"r.Map=256", "r.Map=512", "r.Map=2048"}, 0, NULL}},
        .profiles = {{"Base", {{CVC_BY_SCALABILITY, "sg.Shade=0 r.Map=256"}}, {0}}},
        .patches = {{.state = "Hot", .max = "t.MaxFPS=24"}, {.state = "Docked", .min = "t.MaxFPS=60"}},
        .details = {{"r.AA", CVB_RENAMED_TO, "r.Smoothing"},
                    {"r.Samples", CVB_ALLOWED_VALUE, "1 2 4 8"},
                    {"r.Smoothing", CVB_ALLOWED_VALUE, "none best"},
                    {"sg.Shade", CVB_LEVEL_NAME, "Lowest Off High"},
                    {"sg.Shadows", CVB_RENAMED_TO, "sg.Shade"},
                    {"t.MaxFPS", CVB_UNLIMITED, "0"}},
    };
}

static void load(world *w, blob_plan plan)
{
    assert_int_equal(cvc_load_blob(w->registry, keep_blob(w, &plan), NULL, CVC_BUCKET_DEFAULT), CVC_OK);
}

static void add_options(world *w)
{
    add_var(w, "r.Smoothing", CVC_TYPE_STRING, CVC_FLAG_PLAYER);
    add_var(w, "r.Samples", CVC_TYPE_INT, CVC_FLAG_PLAYER);
}

static void expect_saved(const world *w, const char *expected)
{
    char saved[256];
    size_t length;
    assert_int_equal(cvc_save_settings(w->registry, saved, sizeof saved, &length), CVC_OK);
    assert_string_equal(saved, expected);
}

static void saved_settings_mean_the_same_in_any_order_of_loading(void **state)
{
    static const struct {
        const char *rule, *text, *expected, *logged;
    } rows[] = {
        {"a name outlives its number", "sg.Shade=high", "sg.Shade=2@GameSetting r.Map=2048", NULL},
        {"a name beats the word that it looks like", "sg.Shade=Off", "sg.Shade=1 r.Map=512", NULL},
        {"a number still loads", "sg.Shade=1", "r.Map=512", NULL},
        {"former names", "sg.Shadows=High\nr.AA=best", "r.Map=2048 r.Smoothing=best@GameSetting", NULL},
        {"the present name wins from before", "r.Smoothing=none\nr.AA=best", "r.Smoothing=none", NULL},
        {"and from after", "r.AA=best\nr.Smoothing=none", "r.Smoothing=none", NULL},
        {"a level that is gone", "sg.Shadows=Low", "sg.Shade=0@Scalability",
         "'sg.Shade' was ignored as it is not one of its levels"},
        {"a value that is gone", "r.AA=fast", "r.Smoothing=@Constructor",
         "'r.Smoothing' was ignored as it is not one of its values"},
        {"numbers are compared as numbers", "r.Samples=4.0", "r.Samples=4", NULL},
        {"a number that is not listed", "r.Samples=3", "r.Samples=0@Constructor", "'r.Samples' was ignored"},
    };
    static const char *const orders[] = {"brs", "bsr", "rbs", "rsb", "sbr", "srb"};
    world *w = *state;
    for (size_t i = 0; i < COUNT(rows) * COUNT(orders); i++, reset_world(w)) {
        char text[128];
        size_t row = i / COUNT(orders);
        snprintf(text, sizeof text, "[CVars]\n%s\n", rows[row].text);
        for (const char *step = orders[i % COUNT(orders)]; *step; step++) {
            if (*step == 'b')
                load(w, second_release());
            else if (*step == 'r')
                add_options(w);
            else
                assert_true(cvc_load_player_settings(w->registry, text, strlen(text)) >= CVC_OK);
        }
        expect_values(w, rows[row].rule, rows[row].expected);
        if (rows[row].logged ? !strstr(w->log.text, rows[row].logged) : w->log.length > 0)
            fail_msg("%s, in the order %s, logs: %s", rows[row].rule, orders[i % COUNT(orders)], w->log.text);
    }
}

static void play_first_release(world *w)
{
    load(w, first_release());
    assert_int_equal(cvc_choose_level(w->registry, "Shadows", 1), CVC_OK);
    assert_int_equal(cvc_set_named(w->registry, "r.AA", "best", CVC_BY_GAME_SETTING, 0), CVC_DEFERRED);
}

static void choices_are_saved_by_name_and_outlive_a_swap_whole_or_not_at_all(void **state)
{
    static transcript before;
    static transcript after;
    world *w = *state;
    size_t failures = 0;
    for (;; failures++, reset_world(w)) {
        blob_plan update = second_release();
        const cvc_blob *blob = keep_blob(w, &update);
        play_first_release(w);
        snapshot(w->registry, &before);
        w->heap.fail_at = w->heap.allocations + failures + 1;
        cvc_status status = cvc_swap_blob(w->registry, blob);
        w->heap.fail_at = 0;
        if (status == CVC_OK)
            break;
        snapshot(w->registry, &after);
        assert_string_equal(after.text, before.text);
        expect_saved(w, "[ScalabilityGroups]\nsg.Shadows=High\n\n[CVars]\nr.AA=best\n");
    }
    assert_true(failures > 3);
    expect_values(w, "after the swap", "sg.Shade=2@GameSetting r.Map=2048 r.Smoothing=best");
    expect_saved(w, "[ScalabilityGroups]\nsg.Shade=High\n\n[CVars]\nr.Smoothing=best\n");
}

static void print_to_log(void *user, const char *line)
{
    add_line(user, "%s", line);
}

static void a_name_serves_wherever_a_number_does(void **state)
{
    static const struct {
        const char *typed, *expected, *reply;
    } rows[] = {
        {"sg.Shade high", "r.Map=2048", "sg.Shade = \"2\""},
        {"scalability Shade Off", "r.Map=512", "Shade: Off, 1 of 0 to 2"},
        {"scalability High", "r.Map=2048", "Shade: High"},
        {"sg.Shade Huge", "r.Map=256", "sg.Shade takes one of Lowest, Off, High, not \"Huge\""},
        {"r.Samples 3", "r.Samples=0", "r.Samples takes one of 1, 2, 4, 8, not \"3\""},
        {"r.Smoothing best", "r.Smoothing=best", "r.Smoothing = \"best\""},
    };
    world *w = *state;
    for (size_t i = 0; i < COUNT(rows); i++, reset_world(w)) {
        cvc_console *console;
        load(w, second_release());
        add_options(w);
        assert_int_equal(cvc_console_create(w->registry, NULL, &console), CVC_OK);
        cvc_console_input(console, rows[i].typed, NULL, &(cvc_output){print_to_log, &w->log});
        cvc_console_destroy(console);
        expect_values(w, rows[i].typed, rows[i].expected);
        if (!strstr(w->log.text, rows[i].reply))
            fail_msg("%s replies: %s", rows[i].typed, w->log.text);
    }
    cvc_set_named(w->registry, "sg.Shade", "High", CVC_BY_GAME_OVERRIDE, 0);
    load(w, second_release());
    expect_values(w, "set before the blob", "r.Map=2048");
    cvc_unset_named(w->registry, "sg.Shade", CVC_BY_GAME_OVERRIDE, 0);
    assert_int_equal(cvc_apply_launch(w->registry, "-dpcvars=sg.Shade=Off"), CVC_OK);
    expect_values(w, "launched", "r.Map=512");
}

static void a_menu_can_list_names_and_values(void **state)
{
    world *w = *state;
    blob_plan plan = second_release();
    const cvc_blob *blob = keep_blob(w, &plan);
    const char *text;
    for (uint32_t i = 0; cvc_blob_choice(blob, "SG.shade", i, &text) == CVC_OK; i++)
        add_line(&w->log, "%s", text);
    for (uint32_t i = 0; cvc_blob_choice(blob, "r.Samples", i, &text) == CVC_OK; i++)
        add_line(&w->log, "%s", text);
    assert_transcript(&w->log, "Lowest\nOff\nHigh\n1\n2\n4\n8\n");
    assert_int_equal(cvc_blob_choice(blob, "t.MaxFPS", 0, &text), CVC_ERR_NOT_FOUND);
    assert_int_equal(cvc_blob_choice(blob, "r.AA", 0, &text), CVC_ERR_NOT_FOUND);
}

static void unlimited_is_above_every_max_and_meets_every_min(void **state)
{
    world *w = *state;
    load(w, second_release());
    cvc_var *rate = add_var(w, "t.MaxFPS", CVC_TYPE_FLOAT, 0);
    cvc_enter_state(w->registry, "Docked");
    assert_int_equal(cvc_set_float(w->registry, rate, 30, CVC_BY_GAME_SETTING, 0), CVC_CLAMPED);
    assert_int_equal(cvc_set_float(w->registry, rate, 0, CVC_BY_GAME_SETTING, 0), CVC_OK);
    expect_values(w, "docked", "t.MaxFPS=0");
    cvc_enter_state(w->registry, "Hot");
    expect_values(w, "hot", "t.MaxFPS=24@GameSetting");
}

static void expect_profile(const world *w, const char *name, const char *own_name)
{
    cvc_active_profile profile;
    assert_int_equal(cvc_get_profile(w->registry, &profile), CVC_OK);
    assert_string_equal(profile.name, name);
    assert_string_equal(profile.own_name, own_name);
}

static void an_overlay_moves_a_device_unless_its_profile_was_named(void **state)
{
    world *w = *state;
    blob_plan moves = {.overlay_platform = "",
                       .patches = {{.profile = "Low", .skipped_buckets = CVB_ALL_BUCKETS, .fact = "GpuFamily=Zeta"},
                                   {.profile = "Zeta7", .skipped_buckets = CVB_ALL_BUCKETS, .fact = "GpuFamily=Other"},
                                   {.profile = "Dropped", .skipped_buckets = CVB_ALL_BUCKETS}}};
    load_life(w, "Base");
    assert_int_equal(add_overlay(w, "moves", &moves), CVC_OK);
    expect_profile(w, "Low", "Low");
    expect_values(w, "the new profile's values and limits", "t.MaxFPS=30 r.Glow= sg.Shadow=1");
    assert_int_equal(cvc_swap_blob(w->registry, &w->blobs[0].blob), CVC_OK);
    assert_int_equal(cvc_override_profile(w->registry, "Zeta7"), CVC_OK);
    expect_profile(w, "Zeta7", "Low");
    assert_int_equal(cvc_restore_profile(w->registry), CVC_OK);
    assert_int_equal(cvc_remove_overlay(w->registry, "moves"), CVC_OK);
    expect_profile(w, "Base", "Base");

    assert_int_equal(add_overlay(w, "moves", &moves), CVC_OK);
    assert_int_equal(cvc_apply_launch(w->registry, "-dp=Base"), CVC_OK);
    expect_profile(w, "Base", "Base");
    assert_int_equal(cvc_boot(w->registry, w->blobs[0].bytes, w->blobs[0].size, NULL, 0), CVC_OK);
    expect_profile(w, "Low", "Low");
    assert_int_equal(cvc_apply_profile(w->registry, "Zeta7", CVC_BUCKET_DEFAULT), CVC_OK);
    expect_profile(w, "Zeta7", "Zeta7");
}

static void detected_levels_lie_below_the_players_choices(void **state)
{
    world *w = *state;
    assert_int_equal(cvc_detect_defaults(w->registry, 99, 99), CVC_ERR_NO_BLOB);
    load(w, second_release());
    assert_int_equal(cvc_detect_defaults(w->registry, 20, 20), CVC_OK);
    expect_values(w, "they replace the profile's", "sg.Shade=1@Scalability r.Map=512");
    expect_saved(w, "");

    assert_int_equal(cvc_choose_level(w->registry, "Shade", 0), CVC_OK);
    assert_int_equal(cvc_detect_defaults(w->registry, 99, 99), CVC_OUTRANKED);
    expect_values(w, "the player wins", "r.Map=256");
    assert_transcript(&w->log, "");
    assert_int_equal(cvc_reset_settings(w->registry), CVC_OK);
    expect_values(w, "a reset goes back to them", "r.Map=2048");
    assert_int_equal(cvc_apply_profile(w->registry, NULL, CVC_BUCKET_SMALLER), CVC_OK);
    expect_values(w, "they outlast a fresh boot", "r.Map=2048");
    assert_int_equal(cvc_unset_all(w->registry, CVC_BY_SCALABILITY, CVC_UNSET_KEEP_BLOB), CVC_OK);
    expect_values(w, "and can be dropped", "r.Map=256");
}

static void a_summary_needs_no_memory_and_is_cut_to_fit(void **state)
{
    world *w = *state;
    char text[256];
    char expected[256];
    assert_int_equal(cvc_write_summary(w->registry, text, sizeof text), strlen("blob: none\n"));
    assert_string_equal(text, "blob: none\n");

    blob_plan add_on = add_on_plan();
    cvc_overlay added;
    load(w, second_release());
    assert_int_equal(add_overlay(w, "add-on", &add_on), CVC_OK);
    assert_int_equal(cvc_get_overlay(w->registry, 0, &added), CVC_OK);
    cvc_enter_state(w->registry, "Docked");
    snprintf(expected, sizeof expected,
             "blob: %016llx Test \nprofile: Base\nbucket: Default\nlevels: sg.Shade=Lowest sg.Ocean=1 sg.shadow=0\n"
             "states: Docked\noverlays: add-on=%016llx\n",
             (unsigned long long)cvc_format_checksum(w->blobs[0].bytes, w->blobs[0].size),
             (unsigned long long)cvc_format_checksum(added.bytes, added.size));
    size_t allocations = w->heap.allocations;
    assert_int_equal(cvc_write_summary(w->registry, NULL, 0), strlen(expected));
    assert_int_equal(cvc_write_summary(w->registry, text, 5), strlen(expected));
    assert_string_equal(text, "blob");
    cvc_write_summary(w->registry, text, sizeof text);
    assert_string_equal(text, expected);
    assert_int_equal(w->heap.allocations, allocations);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(saved_settings_mean_the_same_in_any_order_of_loading),
        WORLD_TEST(choices_are_saved_by_name_and_outlive_a_swap_whole_or_not_at_all),
        WORLD_TEST(a_name_serves_wherever_a_number_does),
        WORLD_TEST(a_menu_can_list_names_and_values),
        WORLD_TEST(unlimited_is_above_every_max_and_meets_every_min),
        WORLD_TEST(an_overlay_moves_a_device_unless_its_profile_was_named),
        WORLD_TEST(detected_levels_lie_below_the_players_choices),
        WORLD_TEST(a_summary_needs_no_memory_and_is_cut_to_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
