/* What an options menu uses: presets, resets, rollback, restarts and the player's own variables. */
#include "support.h"

static void choose_option(world *w, const char *name, const char *text)
{
    assert_true(cvc_set_named(w->registry, name, text, CVC_BY_GAME_SETTING, 0) >= 0);
}

static cvc_status load_as_player(world *w, const char *text)
{
    return cvc_load_player_settings(w->registry, text, strlen(text));
}

static cvc_preset_state preset_of(const world *w)
{
    cvc_preset_state preset;
    assert_int_equal(cvc_get_preset(w->registry, &preset), CVC_OK);
    return preset;
}

static void start(world *w, uint32_t behaviour, const char *profile)
{
    load_game(w, behaviour, profile);
    add_var(w, "r.Shadow", CVC_TYPE_INT, CVC_FLAG_SCALABILITY);
    add_var(w, "r.Soft", CVC_TYPE_STRING, CVC_FLAG_SCALABILITY);
}

/* ---- Presets and resets ---- */

static void the_preset_is_the_level_that_all_groups_share(void **state)
{
    static const struct {
        const char *rule, *profile;
        const char *name, *value; /* Set after choosing `chosen`. */
        uint32_t behaviour;
        cvc_set_by set_by;
        int32_t chosen, expected;
    } rows[] = {
        {"a shorter group counts with its top", "Desktop", "r.Other", "1", NATIVE, CVC_BY_GAME_SETTING, 2, 2},
        {"groups that differ", "Desktop", "sg.Shadow", "0", NATIVE, CVC_BY_GAME_SETTING, 1, CVC_PRESET_CUSTOM},
        {"a moved member", "Desktop", "r.Shadow", "9", NATIVE, CVC_BY_GAME_SETTING, 1, CVC_PRESET_CUSTOM},
        {"a member at its level's value", "Desktop", "r.Shadow", "512", NATIVE, CVC_BY_GAME_SETTING, 1, 1},
        {"what no preset can undo", "Desktop", "r.Shadow", "9", NATIVE, CVC_BY_CONSOLE, 1, 1},
        {"a locked group", "Tablet", "r.Other", "1", NATIVE, CVC_BY_GAME_SETTING, 0, 0},
        {"its own resolution", "Desktop", "sg.ResolutionQuality", "75", UNREAL, CVC_BY_GAME_SETTING, 1, 1},
        {"another resolution", "Desktop", "sg.ResolutionQuality", "60", UNREAL, CVC_BY_GAME_SETTING, 1,
         CVC_PRESET_CUSTOM},
        {"a moved target", "Desktop", "r.ScreenPercentage", "60", UNREAL, CVC_BY_GAME_SETTING, 1, CVC_PRESET_CUSTOM},
    };
    world *w = *state;
    for (size_t i = 0; i < COUNT(rows); i++, reset_world(w)) {
        start(w, rows[i].behaviour, rows[i].profile);
        cvc_choose_preset(w->registry, rows[i].chosen);
        cvc_set_named(w->registry, rows[i].name, rows[i].value, rows[i].set_by, 0);
        if (preset_of(w).level != rows[i].expected)
            fail_msg("%s: got %d", rows[i].rule, preset_of(w).level);
        cvc_choose_preset(w->registry, rows[i].chosen);
        if (preset_of(w).level != rows[i].chosen)
            fail_msg("%s: choosing it again gave %d", rows[i].rule, preset_of(w).level);
    }
}

static void the_preset_gives_its_range_and_lock(void **state)
{
    world *w = *state;
    cvc_preset_state preset;
    assert_int_equal(cvc_get_preset(w->registry, &preset), CVC_ERR_NO_BLOB);
    start(w, NATIVE, "Tablet");
    preset = preset_of(w);
    assert_true(preset.level_count == 3 && preset.min_level == 0 && preset.max_level == 1 && !preset.is_locked);
    cvc_set_named(w->registry, "sg.Effects", "1", CVC_BY_CODE, 0);
    preset = preset_of(w);
    assert_true(preset.is_locked && preset.level == 1 && preset.max_level == 2);
}

static void choosing_drops_the_single_options_of_its_groups(void **state)
{
    world *w = *state;
    start(w, NATIVE, NULL);
    choose_option(w, "r.Soft", "mine");
    choose_option(w, "fx.Count", "3");
    choose_option(w, "a.Volume", "4");
    assert_int_equal(cvc_set_level(w->registry, "Shadow", 1), CVC_OK);
    expect_values(w, "setting a level keeps them", "r.Soft=mine");
    assert_int_equal(cvc_choose_level(w->registry, "Shadow", 0), CVC_OK);
    expect_values(w, "even those of another level", "r.Shadow=256 r.Soft=@Constructor fx.Count=3");
    assert_int_equal(cvc_choose_preset(w->registry, 0), CVC_OK);
    expect_values(w, "an option in no group stays", "fx.Count=10 a.Volume=4");
    assert_int_equal(cvc_choose_level(w->registry, "Shadow", 7), CVC_CLAMPED);
    assert_int_equal(cvc_choose_level(w->registry, "Fog", 0), CVC_ERR_NOT_FOUND);
}

static void resetting_gives_the_devices_defaults(void **state)
{
    static const uint32_t behaviours[] = {NATIVE, UNREAL};
    static transcript fresh;
    static transcript after;
    world *w = *state;
    for (size_t i = 0; i < COUNT(behaviours); i++, reset_world(w)) {
        start(w, behaviours[i], "Phone");
        snapshot(w->registry, &fresh);
        cvc_set_all_levels(w->registry, 2);
        choose_option(w, "r.Shadow", "9");
        choose_option(w, "a.Volume", "4");
        assert_int_equal(cvc_reset_group(w->registry, "Shadow"), CVC_OK);
        expect_values(w, "one group", "sg.Shadow=0 r.Shadow=256 r.Soft= sg.Effects=1@GameSetting a.Volume=4");
        assert_int_equal(cvc_reset_group(w->registry, "Shadow"), CVC_UNCHANGED);
        assert_int_equal(cvc_reset_settings(w->registry), CVC_OK);
        snapshot(w->registry, &after);
        assert_string_equal(after.text, fresh.text);
        assert_int_equal(cvc_reset_settings(w->registry), CVC_UNCHANGED);
    }
    assert_int_equal(cvc_reset_group(w->registry, "Shadow"), CVC_ERR_NOT_FOUND);
}

/* ---- Begin, commit and roll back ---- */

static void a_rollback_brings_back_the_choices_and_nothing_else(void **state)
{
    world *w = *state;
    start(w, UNREAL, "Phone");
    choose_option(w, "r.Late", "5");
    choose_option(w, "r.Soft", "mine");
    assert_int_equal(cvc_begin_changes(w->registry), CVC_OK);
    cvc_choose_preset(w->registry, 2);
    add_var(w, "r.Late", CVC_TYPE_INT, 0);
    choose_option(w, "r.Late", "6");
    choose_option(w, "r.New", "1");
    cvc_set_named(w->registry, "r.Typed", "1", CVC_BY_CONSOLE, 0);
    cvc_apply_profile(w->registry, "Phone", CVC_BUCKET_TINIEST);
    expect_values(w, "choices show at once", "r.Shadow=2048 r.Soft=1 r.Late=6");
    assert_int_equal(cvc_roll_back_changes(w->registry), CVC_OK);
    expect_values(w, "rolled back", "sg.Shadow=0 r.Shadow=256 r.Soft=mine r.Late=5@GameSetting r.New=");
    expect_values(w, "not choices", "r.Typed=1 t.MaxFPS=20");
    assert_int_equal(cvc_roll_back_changes(w->registry), CVC_ERR_INVALID);
    assert_int_equal(cvc_commit_changes(w->registry), CVC_ERR_INVALID);
}

static void changes_nest_and_are_compared_by_value(void **state)
{
    world *w = *state;
    choose_option(w, "r.A", "1.0");
    add_var(w, "r.A", CVC_TYPE_FLOAT, 0);
    assert_false(cvc_has_changes(w->registry));
    cvc_begin_changes(w->registry);
    choose_option(w, "r.A", "2");
    assert_true(cvc_has_changes(w->registry));
    choose_option(w, "r.A", "1");
    assert_false(cvc_has_changes(w->registry));

    cvc_begin_changes(w->registry);
    assert_int_equal(cvc_commit_changes(w->registry), CVC_UNCHANGED);
    cvc_begin_changes(w->registry);
    choose_option(w, "r.B", "3");
    assert_int_equal(cvc_commit_changes(w->registry), CVC_OK);
    cvc_begin_changes(w->registry);
    cvc_reset_settings(w->registry);
    assert_int_equal(cvc_roll_back_changes(w->registry), CVC_OK);
    expect_values(w, "the inner commit holds", "r.A=1 r.B=3");
    assert_int_equal(cvc_roll_back_changes(w->registry), CVC_OK);
    expect_values(w, "until the outer rollback", "r.A=1 r.B=");
    cvc_begin_changes(w->registry); /* Left open: destroying the registry frees it. */
}

static void begin_again(cvc_registry *registry, cvc_var *var, void *user)
{
    add_line(user, "%d %d", cvc_get_int(var), cvc_commit_changes(registry));
    cvc_begin_changes(registry);
}

static void a_rollback_has_ended_when_it_calls_back_for_what_changed(void **state)
{
    world *w = *state;
    cvc_var *changed = add_var(w, "r.Changed", CVC_TYPE_INT, 0);
    cvc_var *same = add_var(w, "r.Same", CVC_TYPE_INT, 0);
    choose_option(w, "r.Same", "5");
    cvc_begin_changes(w->registry);
    choose_option(w, "r.Changed", "1");
    cvc_set_callback(w->registry, changed, begin_again, &w->log);
    cvc_set_callback(w->registry, same, begin_again, &w->log);
    cvc_roll_back_changes(w->registry);
    assert_transcript(&w->log, "0 -1\n");
    assert_int_equal(cvc_commit_changes(w->registry), CVC_UNCHANGED);
}

/* ---- Restarts ---- */

static void a_restart_is_pending_while_a_value_differs_from_the_start(void **state)
{
    static const struct {
        cvc_type type;
        const char *at_start, *other, *same_again;
    } rows[] = {
        {CVC_TYPE_BOOL, "1", "0", "on"},
        {CVC_TYPE_INT, "16777216", "16777217", "16777216"},
        {CVC_TYPE_FLOAT, "0.25", "0.5", ".250"},
        {CVC_TYPE_STRING, "gl", "vulkan", "gl"},
    };
    world *w = *state;
    for (size_t i = 0; i < COUNT(rows); i++, reset_world(w)) {
        cvc_var *var = add_var(w, "r.A", rows[i].type, CVC_FLAG_NEEDS_RESTART);
        cvc_var *plain = add_var(w, "r.Plain", CVC_TYPE_INT, 0);
        choose_option(w, "r.A", rows[i].at_start);
        cvc_mark_started(w->registry);
        choose_option(w, "r.Plain", "1");
        assert_false(cvc_needs_restart(w->registry, NULL));
        choose_option(w, "r.A", rows[i].other);
        assert_true(cvc_needs_restart(w->registry, NULL) && cvc_needs_restart(w->registry, var));
        assert_false(cvc_needs_restart(w->registry, plain));
        choose_option(w, "r.A", rows[i].same_again);
        assert_false(cvc_needs_restart(w->registry, NULL));
    }
}

static void a_late_variable_starts_with_the_value_that_it_adopts(void **state)
{
    world *w = *state;
    cvc_mark_started(w->registry);
    choose_option(w, "r.A", "3");
    cvc_var *var = add_var(w, "r.A", CVC_TYPE_INT, CVC_FLAG_NEEDS_RESTART);
    assert_false(cvc_needs_restart(w->registry, NULL));
    cvc_reset_settings(w->registry);
    assert_true(cvc_needs_restart(w->registry, NULL));
    cvc_unregister(w->registry, var);
    assert_false(cvc_needs_restart(w->registry, NULL));
}

/* ---- The player's own variables ---- */

static void player_settings_reach_only_groups_and_player_variables(void **state)
{
    static const char edited[] = "[ScalabilityGroups]\nsg.Shadow=1\nsg.Shadow.NumLevels=2\n"
                                 "[CVars]\na.Volume=4\nnet.Rate=9\ng.God=1\n";
    world *w = *state;
    for (int loads_first = 0; loads_first <= 1; loads_first++, reset_world(w)) {
        if (loads_first)
            assert_int_equal(load_as_player(w, edited), CVC_OK);
        start(w, NATIVE, NULL);
        add_var(w, "a.Volume", CVC_TYPE_INT, CVC_FLAG_PLAYER);
        add_var(w, "net.Rate", CVC_TYPE_INT, CVC_FLAG_READ_ONLY);
        add_var(w, "g.God", CVC_TYPE_INT, CVC_FLAG_PLAYER | CVC_FLAG_CHEAT);
        if (!loads_first) {
            assert_int_equal(load_as_player(w, edited), CVC_OK);
            assert_non_null(
                strstr(w->log.text, "'net.Rate' with 'SetByGameSetting' was ignored as it lacks the Player"));
        }
        expect_values(w, "an edited file", "r.Shadow=512 a.Volume=4 net.Rate=0 g.God=0");
        assert_int_equal(preset_of(w).level_count, 3);
        cvc_load_settings(w->registry, edited, sizeof edited - 1);
        expect_values(w, "a trusted file", "net.Rate=9");
    }
}

/* ---- Running out of memory ---- */

enum { STEP_COUNT = 9 };

static cvc_status run_step(world *w, int step)
{
    switch (step) {
    case 0:
        return load_as_player(w, "[CVars]\nr.Soft=mine\nr.Api=gl\nr.Later=1\n[ScalabilityGroups]\nsg.Shadow=1\n");
    case 1:
        return cvc_register(
            w->registry,
            &(cvc_var_desc){.name = "r.Api",
                            .type = CVC_TYPE_STRING,
                            .flags = CVC_FLAG_PLAYER | CVC_FLAG_NEEDS_RESTART | CVC_FLAG_RENDER_THREAD_SAFE},
            NULL);
    case 2:
        return cvc_begin_changes(w->registry);
    case 3:
        return cvc_choose_level(w->registry, "Shadow", 2);
    case 4:
        return cvc_choose_preset(w->registry, 0);
    case 5:
        return cvc_reset_group(w->registry, "Effects");
    case 6:
        return cvc_reset_settings(w->registry);
    case 7:
        return cvc_roll_back_changes(w->registry);
    default:
        return cvc_unset_all(w->registry, CVC_BY_GAME_SETTING, 0);
    }
}

static void play_until(world *w, int end)
{
    reset_world(w);
    start(w, UNREAL, "Phone");
    for (int step = 0; step < end; step++)
        assert_int_equal(run_step(w, step), CVC_OK);
}

static void observe(const world *w, transcript *out)
{
    snapshot(w->registry, out);
    add_line(out, "%d %d", cvc_has_changes(w->registry), cvc_needs_restart(w->registry, NULL));
}

static void a_failed_allocation_changes_nothing(void **state)
{
    static transcript before;
    static transcript expected;
    static transcript after;
    world *w = *state;
    size_t failures = 0;
    for (int step = 0; step < STEP_COUNT; step++) {
        play_until(w, step + 1);
        observe(w, &expected);
        for (size_t nth = 1;; nth++, failures++) {
            play_until(w, step);
            observe(w, &before);
            w->heap.fail_at = w->heap.allocations + nth;
            cvc_status status = run_step(w, step);
            if (w->heap.allocations < w->heap.fail_at)
                break;
            assert_int_equal(status, CVC_ERR_NO_MEMORY);
            observe(w, &after);
            assert_string_equal(after.text, before.text);
            assert_int_equal(run_step(w, step), CVC_OK);
            observe(w, &after);
            assert_string_equal(after.text, expected.text);
        }
    }
    assert_true(failures > STEP_COUNT);
}

static void a_saved_value_that_is_no_number_is_logged_and_ignored(void **state)
{
    static const char saved[] = "[ScalabilityGroups]\nsg.Shadow=best\n\n[CVars]\nr.Title=sixty\nt.MaxFPS=sixty\n";
    world *w = *state;
    for (int loads_first = 0; loads_first <= 1; loads_first++, reset_world(w)) {
        if (loads_first)
            assert_int_equal(cvc_load_settings(w->registry, saved, strlen(saved)), CVC_OK);
        load_game(w, NATIVE, "Phone");
        add_var(w, "t.MaxFPS", CVC_TYPE_FLOAT, 0);
        add_var(w, "r.Title", CVC_TYPE_STRING, 0);
        if (!loads_first)
            assert_int_equal(cvc_load_settings(w->registry, saved, strlen(saved)), CVC_SKIPPED);
        assert_transcript(&w->log, "W The saved value of 'sg.Shadow' was ignored as it is not a number\n"
                                   "W The saved value of 't.MaxFPS' was ignored as it is not a number\n");
        cvc_unset_all(w->registry, CVC_BY_DEVICE_PROFILE, 0);
        expect_values(w, "only the string takes it", "t.MaxFPS=0@Constructor r.Title=sixty@GameSetting");
        cvc_var_info info;
        cvc_describe(cvc_find(w->registry, "sg.Shadow"), &info);
        assert_int_not_equal(info.set_by, CVC_BY_GAME_SETTING);

        char again[sizeof saved];
        size_t length;
        assert_int_equal(cvc_save_settings(w->registry, again, sizeof again, &length), CVC_OK);
        assert_string_equal(again, saved);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(the_preset_is_the_level_that_all_groups_share),
        WORLD_TEST(the_preset_gives_its_range_and_lock),
        WORLD_TEST(choosing_drops_the_single_options_of_its_groups),
        WORLD_TEST(resetting_gives_the_devices_defaults),
        WORLD_TEST(a_rollback_brings_back_the_choices_and_nothing_else),
        WORLD_TEST(changes_nest_and_are_compared_by_value),
        WORLD_TEST(a_rollback_has_ended_when_it_calls_back_for_what_changed),
        WORLD_TEST(a_restart_is_pending_while_a_value_differs_from_the_start),
        WORLD_TEST(a_late_variable_starts_with_the_value_that_it_adopts),
        WORLD_TEST(player_settings_reach_only_groups_and_player_variables),
        WORLD_TEST(a_failed_allocation_changes_nothing),
        WORLD_TEST(a_saved_value_that_is_no_number_is_logged_and_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
