/* Profiles, levels, launch switches and saved settings. */
#include "support.h"

#define ALL_SWITCHES (CVB_LAUNCH_DPCVARS | CVB_LAUNCH_FORCEDPCVARS | CVB_LAUNCH_REPEATS)

static void levels_follow_the_blobs_behaviour(void **state)
{
    static const struct {
        const char *rule;
        uint32_t behaviour;
        const char *sets[3][2];
        const char *expected;
    } rows[] = {
        {"an unlisted member is unset", NATIVE, {{"sg.Shadow", "0"}}, "r.Shadow=256@Scalability r.Soft="},
        {"or stays", UNREAL, {{"sg.Shadow", "0"}}, "r.Shadow=256 r.Soft=1"},
        {"the level applied last wins", NATIVE, {{"sg.Shadow", "1"}}, "r.Shared=1"},
        {"a member falls back to another group", NATIVE, {{"sg.Effects", "0"}}, "r.Shared=2"},
        {"whichever lists it", NATIVE, {{"sg.Shadow", "1"}, {"sg.Shadow", "0"}}, "r.Shared=7"},
        {"if one does", NATIVE, {{"sg.Shadow", "0"}, {"sg.Effects", "0"}}, "r.Shared="},
        {"a level reads back clamped", NATIVE, {{"sg.Shadow", "-4"}}, "sg.Shadow=0 r.Shadow=256"},
        {"or as it was set", UNREAL, {{"sg.Shadow", "0"}, {"sg.Shadow", "9"}}, "sg.Shadow=9 r.Shadow=2048"},
        {"with fewer levels the top comes sooner",
         UNREAL,
         {{"sg.Shadow.NumLevels", "2"}, {"sg.Shadow", "1"}},
         "r.Shadow=2048"},
        {"with more, some list nothing",
         UNREAL,
         {{"sg.Shadow.NumLevels", "5"}, {"sg.Shadow", "0"}, {"sg.Shadow", "2"}},
         "r.Shadow=256"},
        {"the resolution sets its target",
         NATIVE,
         {{"sg.ResolutionQuality", "66.50"}},
         "r.ScreenPercentage=66.5@Scalability"},
        {"clamped", NATIVE, {{"sg.ResolutionQuality", "150"}}, "sg.ResolutionQuality=150 r.ScreenPercentage=100"},
        {"a zero is passed on", UNREAL, {{"sg.ResolutionQuality", "0"}}, "r.ScreenPercentage=0"},
        {"or lists nothing",
         NATIVE,
         {{"sg.ResolutionQuality", "50"}, {"sg.ResolutionQuality", "0"}},
         "r.ScreenPercentage="},
        {"and leaves a sticky target",
         UNREAL | CVB_ZERO_IS_NO_RESOLUTION,
         {{"sg.ResolutionQuality", "50"}, {"sg.ResolutionQuality", "0"}},
         "r.ScreenPercentage=50"},
    };
    world *w = *state;
    for (size_t i = 0; i < COUNT(rows); i++, reset_world(w)) {
        load_game(w, rows[i].behaviour, NULL);
        for (size_t set = 0; set < COUNT(rows[i].sets) && rows[i].sets[set][0]; set++)
            assert_true(cvc_set_named(w->registry, rows[i].sets[set][0], rows[i].sets[set][1], CVC_BY_CONSOLE, 0) >= 0);
        expect_values(w, rows[i].rule, rows[i].expected);
    }
}

static void a_level_may_set_another_group_but_not_in_a_circle(void **state)
{
    world *w = *state;
    blob_plan plan = {.behaviour = UNREAL,
                      .groups = {{"sg.A", {"r.X=1 sg.B=0 r.Y=1", "r.X=5 sg.B=1"}, 0, NULL},
                                 {"sg.B", {"r.X=2 r.Y=2 sg.ResolutionQuality=50", "sg.A=1"}, 0, NULL}},
                      .profiles = {{.name = "P"}}};
    assert_int_equal(cvc_load_blob(w->registry, keep_blob(w, &plan), NULL, CVC_BUCKET_DEFAULT), CVC_OK);
    assert_int_equal(cvc_set_named(w->registry, "sg.A", "0", CVC_BY_CODE, 0), CVC_OK);
    expect_values(w, "nested at once", "r.X=2 r.Y=1 r.ScreenPercentage=50");

    plan.groups[1].levels[1] = "sg.B=1";
    assert_int_equal(cvc_swap_blob(w->registry, keep_blob(w, &plan)), CVC_OK);
    assert_int_equal(cvc_set_named(w->registry, "sg.A", "1", CVC_BY_CODE, 0), CVC_ERR_LOOP);
    expect_values(w, "a circle changes nothing", "sg.A=0 sg.B=0 r.X=2");
}

static void levels_that_multiply_their_work_are_stopped(void **state)
{
    static const char *const names[] = {"sg.A", "sg.B", "sg.C", "sg.D", "sg.E", "sg.F", "r.X"};
    static transcript levels[PLAN_MAX];
    world *w = *state;
    blob_plan plan = {.behaviour = UNREAL, .profiles = {{.name = "P"}}};
    for (size_t i = 0; i < PLAN_MAX; i++) {
        for (int copy = 0; copy < 100; copy++)
            add_line(&levels[i], "%s=0", names[i + 1]);
        plan.groups[i] = (group_plan){.name = names[i], .levels = {levels[i].text}};
    }
    assert_int_equal(cvc_load_blob(w->registry, keep_blob(w, &plan), NULL, CVC_BUCKET_DEFAULT), CVC_OK);
    assert_int_equal(cvc_set_level(w->registry, "A", 0), CVC_ERR_LOOP);
}

static void flags_filter_config_but_not_code(void **state)
{
    world *w = *state;
    blob_plan plan = {.has_origins = true,
                      .profiles = {{.name = "P",
                                    .spans = {{CVC_BY_SCALABILITY, "r.Plain=1.50"},
                                              {CVC_BY_DEVICE_PROFILE, "r.Cheat=1 r.Fixed=1"},
                                              {CVC_BY_CONSOLE_VARIABLES_INI, "r.Startup=1"}}}}};
    cvc_load_blob(w->registry, keep_blob(w, &plan), NULL, CVC_BUCKET_DEFAULT);
    cvc_var *plain = add_var(w, "r.Plain", CVC_TYPE_FLOAT, 0);
    add_var(w, "r.Cheat", CVC_TYPE_INT, CVC_FLAG_CHEAT);
    add_var(w, "r.Startup", CVC_TYPE_INT, CVC_FLAG_CHEAT);
    add_var(w, "r.Fixed", CVC_TYPE_INT, CVC_FLAG_READ_ONLY);
    expect_values(w, "config", "r.Plain=0@Constructor r.Cheat=0 r.Startup=1 r.Fixed=1");

    cvc_layer layer;
    assert_int_equal(cvc_get_layer(w->registry, plain, 1, &layer), CVC_OK);
    assert_true(layer.refused && !layer.wins && layer.source == CVC_FROM_BLOB && layer.line == 1);
    assert_string_equal(layer.text, "1.50");
    cvc_set_named(w->registry, "r.Plain", "2", CVC_BY_SCALABILITY, 0);
    cvc_set_named(w->registry, "r.Cheat", "2", CVC_BY_GAME_SETTING, 0);
    expect_values(w, "code", "r.Plain=2 r.Cheat=2@GameSetting");
}

static void unsetting_may_keep_the_blobs_value(void **state)
{
    world *w = *state;
    load_game(w, NATIVE, "Phone");
    cvc_var *count = add_var(w, "fx.Count", CVC_TYPE_INT, CVC_FLAG_SCALABILITY);
    cvc_set_int(w->registry, count, 6, CVC_BY_DEVICE_PROFILE, 0);
    cvc_unset(w->registry, count, CVC_BY_DEVICE_PROFILE, CVC_UNSET_KEEP_BLOB);
    expect_values(w, "the host's only", "fx.Count=5@DeviceProfile");
    cvc_unset(w->registry, count, CVC_BY_DEVICE_PROFILE, 0);
    expect_values(w, "both", "fx.Count=99@Scalability");
    cvc_unset(w->registry, cvc_find(w->registry, "sg.Shadow"), CVC_BY_ANY, 0);
    expect_values(w, "a group applies its default", "sg.Shadow=2@Constructor r.Shadow=2048");
}

static void an_override_and_the_players_choice_survive_a_swap(void **state)
{
    world *w = *state;
    cvc_active_profile active;
    assert_int_equal(cvc_override_profile(w->registry, "Phone"), CVC_ERR_NO_BLOB);
    load_game(w, NATIVE, NULL);
    cvc_set_level(w->registry, "sg.shadow", 1);
    assert_int_equal(cvc_override_profile(w->registry, "Watch"), CVC_ERR_NOT_FOUND);
    assert_int_equal(cvc_override_profile(w->registry, "phone"), CVC_OK);

    blob_plan plan = game_plan(NATIVE);
    plan.groups[0].levels[1] = "r.Shadow=600";
    plan.groups[1].name = NULL;
    assert_int_equal(cvc_swap_blob(w->registry, keep_blob(w, &plan)), CVC_OK);
    free_blob(&w->blobs[0]);
    expect_values(w, "swapped", "sg.Shadow=1@GameSetting r.Shadow=600 r.Name=phone");
    assert_null(cvc_find(w->registry, "sg.Effects"));
    cvc_get_profile(w->registry, &active);
    assert_string_equal(active.name, "Phone");
    assert_string_equal(active.own_name, "Desktop");

    plan.profiles[1].name = NULL;
    assert_int_equal(cvc_swap_blob(w->registry, keep_blob(w, &plan)), CVC_ERR_NOT_FOUND);
    assert_int_equal(cvc_restore_profile(w->registry), CVC_OK);
    assert_int_equal(cvc_restore_profile(w->registry), CVC_UNCHANGED);
    expect_values(w, "restored", "r.Shadow=600 r.Name=");
    assert_transcript(&w->log, "");
}

static void a_group_needs_its_name(void **state)
{
    world *w = *state;
    blob_plan plan = game_plan(NATIVE);
    add_var(w, "sg.Effects", CVC_TYPE_FLOAT, 0);
    assert_int_equal(cvc_load_blob(w->registry, keep_blob(w, &plan), NULL, CVC_BUCKET_DEFAULT), CVC_ERR_CLASH);
    assert_int_equal(cvc_group_count(w->registry), 0);
    assert_null(find_any(w, "sg.Shadow"));
}

static cvc_group_state group_at(const world *w, uint32_t index)
{
    cvc_group_state group;
    assert_int_equal(cvc_get_group(w->registry, index, &group), CVC_OK);
    return group;
}

static void the_menu_sees_custom_and_locked_groups(void **state)
{
    world *w = *state;
    load_game(w, NATIVE, "Phone");
    cvc_var *shadow = add_var(w, "r.Shadow", CVC_TYPE_INT, CVC_FLAG_SCALABILITY);
    cvc_var *count = add_var(w, "fx.Count", CVC_TYPE_INT, CVC_FLAG_SCALABILITY);
    cvc_set_int(w->registry, shadow, 256, CVC_BY_GAME_SETTING, 0);
    assert_false(group_at(w, 0).is_custom);
    cvc_set_int(w->registry, shadow, 300, CVC_BY_GAME_SETTING, 0);
    assert_true(group_at(w, 0).is_custom && !group_at(w, 0).is_locked);

    assert_int_equal(cvc_set_level(w->registry, "Effects", 5), CVC_CLAMPED);
    assert_transcript(&w->log, "I Setting the console variable 'fx.Count' with 'SetByScalability' was ignored as it is "
                               "lower priority than the previous 'SetByDeviceProfile'. Value remains '5'\n");
    assert_true(!group_at(w, 1).is_custom && !group_at(w, 1).is_locked);
    cvc_set_named(w->registry, "r.Shared", "0", CVC_BY_CONSOLE, 0);
    assert_true(group_at(w, 1).locked_var == count && group_at(w, 1).locked_by == CVC_BY_DEVICE_PROFILE);

    cvc_apply_profile(w->registry, "Tablet", CVC_BUCKET_DEFAULT);
    assert_int_equal(cvc_set_level(w->registry, "Shadow", 2), CVC_OUTRANKED);
    assert_true(group_at(w, 0).level == 1 && group_at(w, 0).locked_var == group_at(w, 0).var);
    assert_int_equal(cvc_set_all_levels(w->registry, 0), CVC_OUTRANKED);
    assert_int_equal(cvc_set_level(w->registry, "Shadows", 2), CVC_ERR_NOT_FOUND);
}

static void all_levels_are_set_at_once(void **state)
{
    world *w = *state;
    load_game(w, NATIVE, NULL);
    assert_int_equal(cvc_set_all_levels(w->registry, 9), CVC_OK);
    expect_values(w, "clamped for each", "sg.Shadow=2@GameSetting sg.Effects=1 sg.ResolutionQuality=0@Constructor");
    load_game(w, UNREAL, NULL);
    assert_int_equal(cvc_set_all_levels(w->registry, 0), CVC_OK);
    expect_values(w, "with the resolution", "sg.Shadow=0 fx.Count=10 r.ScreenPercentage=50");
    assert_int_equal(cvc_auto_detect(w->registry, 90, 10), CVC_OK);
    expect_values(w, "by the lower score", "sg.Shadow=1 sg.Effects=1 r.ScreenPercentage=75");
}

static void launch_switches_count_as_the_blob_says(void **state)
{
    static const struct {
        const char *line, *expected;
        uint32_t behaviour;
        cvc_status status;
    } rows[] = {
        {"-DP=phone -MemBucket=5", "r.Name=phone t.MaxFPS=20", 0, CVC_OK},
        {"-dp=Watch -dpcvars=a=1", "a=", ALL_SWITCHES, CVC_ERR_NOT_FOUND},
        {"-dpcvars=a=1 -forcedpcvars=b=1", "a= b=", 0, CVC_OK},
        {"-dpcvar=c=1 -dpcvars=a=On,b=x=y, -dpcvars=a=2", "a=1@DeviceProfile b=x=y c=", CVB_LAUNCH_DPCVARS, CVC_OK},
        {"-dpcvar=c=1", "c=1", CVB_LAUNCH_DPCVARS, CVC_OK},
        {"-forcedpcvars=b=1 -dpcvar=a=3 -dpcvars=a=1,b=2 -dpcvars=c=2", "a=3 b=1@Commandline c=2", ALL_SWITCHES,
         CVC_OK},
        {"-dpcvars=t.MaxFPS=1,sg.Shadow=1 -dp=Phone", "t.MaxFPS=1 sg.Shadow=1@DeviceProfile r.Shadow=512", ALL_SWITCHES,
         CVC_OK},
        {"-dpcvars=\"oops,=1,a=1\"", "a=1", ALL_SWITCHES, CVC_SKIPPED},
        {"-forcedpcvars=r.Cheat=1", "r.Cheat=0", ALL_SWITCHES, CVC_OK},
    };
    world *w = *state;
    for (size_t i = 0; i < COUNT(rows); i++, reset_world(w)) {
        load_game(w, NATIVE | rows[i].behaviour, NULL);
        add_var(w, "r.Cheat", CVC_TYPE_INT, CVC_FLAG_CHEAT);
        assert_int_equal(cvc_apply_launch(w->registry, rows[i].line), rows[i].status);
        expect_values(w, rows[i].line, rows[i].expected);
    }
}

static void only_the_players_choices_are_saved_and_they_read_back(void **state)
{
    static const char expected[] = "[ScalabilityGroups]\nsg.Shadow=1\n\n[CVars]\n\"a=b\"=\"#fff\"\n"
                                   "r.Name=\" \\\"C:\\\\\\\"\\n\"\nr.Word=on\nt.MaxFPS=59.94\n";
    world *w = *state;
    char text[sizeof expected];
    size_t length = 0;
    load_game(w, NATIVE, "Phone");
    cvc_set_level(w->registry, "Shadow", 1);
    cvc_set_float(w->registry, add_var(w, "t.MaxFPS", CVC_TYPE_FLOAT, 0), 59.94F, CVC_BY_GAME_SETTING, 0);
    cvc_set_named(w->registry, "r.Name", " \"C:\\\"\n", CVC_BY_GAME_SETTING, 0);
    cvc_set_named(w->registry, "r.Word", "on", CVC_BY_GAME_SETTING, 0);
    cvc_set_named(w->registry, "a=b", "#fff", CVC_BY_GAME_SETTING, 0);
    cvc_set_named(w->registry, "r.Typed", "1", CVC_BY_CONSOLE, 0);
    assert_int_equal(cvc_save_settings(w->registry, NULL, 0, &length), CVC_ERR_TOO_SMALL);
    assert_int_equal(cvc_save_settings(w->registry, text, length, &length), CVC_ERR_TOO_SMALL);
    assert_int_equal(cvc_save_settings(w->registry, text, length + 1, &length), CVC_OK);
    assert_string_equal(text, expected);

    reset_world(w);
    assert_int_equal(cvc_load_settings(w->registry, expected, length), CVC_OK);
    load_game(w, NATIVE, "Phone");
    expect_values(w, "loaded before the blob", "r.Shadow=512");
    assert_int_equal(cvc_save_settings(w->registry, text, sizeof text, &length), CVC_OK);
    assert_string_equal(text, expected);
}

static void settings_load_as_people_save_them(void **state)
{
    static const struct {
        const char *text, *expected;
        cvc_status status;
    } rows[] = {
        {"", "sg.Shadow=2@Constructor r.Shadow=2048 r.Old=", CVC_OK},
        {"\xEF\xBB\xBF[scalabilitygroups]\r\n  SG.SHADOW = 1 ; mine\r\n", "sg.Shadow=1@GameSetting r.Shadow=512",
         CVC_OK},
        {"Title\n[Other]\nr.A=1\n\t[CVars] ; note\n# r.A=2\n;r.A=3\n// r.A=4\nr.B=#fff\rr.C=\"x\" # why",
         "r.A= r.B=#fff r.C=x", CVC_OK},
        {"[CVars]\nr.A=a // why\nr.B=http://b", "r.A=a r.B=http://b", CVC_OK},
        {"[CVars]\nnonsense\nr.A=\"open\nr.B=1", "r.A= r.B=1", CVC_SKIPPED},
    };
    world *w = *state;
    for (size_t i = 0; i < COUNT(rows); i++) {
        reset_world(w);
        load_game(w, UNREAL, NULL);
        cvc_set_level(w->registry, "Shadow", 0);
        cvc_set_named(w->registry, "r.Old", "1", CVC_BY_GAME_SETTING, 0);
        assert_int_equal(cvc_load_settings(w->registry, rows[i].text, strlen(rows[i].text)), rows[i].status);
        expect_values(w, rows[i].text, rows[i].expected);
    }
    assert_transcript(&w->log, "W Skipped 'nonsense' as it sets no variable\n"
                               "W Skipped 'r.A=\"open' as it sets no variable\n");
    assert_int_equal(cvc_load_settings(w->registry, "[\0C\0", 4), CVC_ERR_INVALID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(levels_follow_the_blobs_behaviour),
        WORLD_TEST(a_level_may_set_another_group_but_not_in_a_circle),
        WORLD_TEST(levels_that_multiply_their_work_are_stopped),
        WORLD_TEST(flags_filter_config_but_not_code),
        WORLD_TEST(unsetting_may_keep_the_blobs_value),
        WORLD_TEST(an_override_and_the_players_choice_survive_a_swap),
        WORLD_TEST(a_group_needs_its_name),
        WORLD_TEST(the_menu_sees_custom_and_locked_groups),
        WORLD_TEST(all_levels_are_set_at_once),
        WORLD_TEST(launch_switches_count_as_the_blob_says),
        WORLD_TEST(only_the_players_choices_are_saved_and_they_read_back),
        WORLD_TEST(settings_load_as_people_save_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
