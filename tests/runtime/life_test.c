/* Defaults, limits and states. */
#include "life_support.h"

static void print(void *user, const char *line)
{
    add_line(user, "%s", line);
}

static void type(world *w, const char *line, transcript *screen)
{
    cvc_console *console;
    assert_int_equal(cvc_console_create(w->registry, NULL, &console), CVC_OK);
    cvc_console_input(console, line, NULL, &(cvc_output){print, screen});
    cvc_console_destroy(console);
}

static void each_rule_holds(void **state)
{
    static const struct {
        const char *rule, *profile, *typed, *expected;
    } rows[] = {
        {"a default holds at first", "Base", "", "t.MaxFPS=60@DeviceDefault"},
        {"anything else beats it", "Base", "SetCVar t.MaxFPS 45 -setby=Scalability", "t.MaxFPS=45@Scalability"},
        {"but not Constructor", "Base", "SetCVar t.MaxFPS 45 -setby=Constructor", "t.MaxFPS=60"},
        {"a limit clamps, and the tag stays", "Base", "SetCVar t.MaxFPS 99 -setby=Preview", "t.MaxFPS=90@Preview"},
        {"Commandline is free", "Base", "SetCVar t.MaxFPS 99 -setby=Commandline", "t.MaxFPS=99"},
        {"a child replaces its parent's limit", "Low", "SetCVar t.MaxFPS 200 -setby=GameSetting", "t.MaxFPS=120"},
        {"and inherits the other kind", "Low", "SetCVar t.MaxFPS 1 -setby=GameSetting", "t.MaxFPS=26"},
        {"even through a profile that is left out, and on the default", "Zeta7", "", "t.MaxFPS=26@Constructor"},
        {"a limited group applies the clamped level", "Low", "scalability 2",
         "sg.Shadow=1@GameSetting r.Shadow=512 r.Soft="},
        {"the console passes a group's limit", "Low", "sg.Shadow 2", "r.Shadow=2048"},
        {"and unsetting brings it back", "Low", "sg.Shadow 2 | UnsetCVar sg.Shadow", "r.Shadow=512 r.Soft="},
        {"the choice returns with another profile", "Low", "scalability 2 | dp.Override Base", "r.Shadow=2048"},
        {"a state sets and limits, and Max beats Min", "Base", "state enter Hot",
         "r.Glow=0@GameOverride t.MaxFPS=24 r.Shadow=512 r.Soft="},
        {"the later state wins, and the tightest limit", "Base", "state enter LowBattery | state enter hot",
         "r.Glow=1 t.MaxFPS=24"},
        {"one state outlasts another", "Base", "state enter Hot | state enter LowBattery | state leave LowBattery",
         "r.Glow=0 t.MaxFPS=24"},
        {"leaving restores everything", "Base", "state enter Hot | state leave Hot",
         "r.Glow=2@DeviceProfile t.MaxFPS=60 r.Shadow=2048 r.Soft=1"},
        {"a maximum raises nothing", "Base", "scalability 0 | state enter Hot", "r.Shadow=256"},
        {"a choice made under a state returns", "Base", "state enter Hot | scalability 2 | state leave Hot",
         "r.Shadow=2048"},
        {"states outlast a switch", "Low", "state enter Hot | dp.Override Base", "r.Glow=0 r.Shadow=512"},
    };
    world *w = *state;
    for (size_t i = 0; i < COUNT(rows); i++, reset_world(w)) {
        load_life(w, rows[i].profile);
        type(w, rows[i].typed, &w->log);
        expect_values(w, rows[i].rule, rows[i].expected);
    }
}

static void a_limit_may_be_for_some_buckets(void **state)
{
    world *w = *state;
    load_life(w, "Low");
    expect_values(w, "the default bucket", "t.MaxFPS=30");
    assert_int_equal(cvc_apply_profile(w->registry, "Low", CVC_BUCKET_TINIEST), CVC_OK);
    expect_values(w, "the tiniest", "t.MaxFPS=28");
}

static void a_limit_suits_each_type_whenever_that_is_registered(void **state)
{
    static const struct {
        const char *rule, *value, *min, *max;
        cvc_var_desc desc;
        const char *expected;
    } rows[] = {
        {"an int's maximum rounds down", "9", NULL, "x=-1.5", {.type = CVC_TYPE_INT}, "x=-2"},
        {"its minimum rounds up", "0", "x=1.5", NULL, {.type = CVC_TYPE_INT}, "x=2"},
        {"a large one is exact", "16777218", NULL, "x=16777217", {.type = CVC_TYPE_INT}, "x=16777217"},
        {"the code's default", NULL, "x=4", NULL, {.type = CVC_TYPE_INT}, "x=4@Constructor"},
        {"a float", "9", NULL, "x=0.1", {.type = CVC_TYPE_FLOAT}, "x=0.1"},
        {"a bool", "true", NULL, "x=false", {.type = CVC_TYPE_BOOL}, "x=false"},
        {"the code's range has the last word", "9", NULL, "x=1", {.type = CVC_TYPE_INT, .min = 3, .max = 8}, "x=3"},
        {"config cannot move a cheat", "0", "x=1", NULL, {.type = CVC_TYPE_INT, .flags = CVC_FLAG_CHEAT}, "x=0"},
        {"text that is a number", "9", NULL, "x=2.50", {.type = CVC_TYPE_STRING}, "x=2.50"},
        {"other text", "9 lives", NULL, "x=2", {.type = CVC_TYPE_STRING}, NULL},
    };
    world *w = *state;
    for (size_t i = 0; i < 2 * COUNT(rows); i++, reset_world(w)) {
        size_t row = i / 2;
        bool registers_early = i % 2 == 0;
        blob_plan plan = {.profiles = {{.name = "P"}}, .patches = {{.min = rows[row].min, .max = rows[row].max}}};
        cvc_var_desc desc = rows[row].desc;
        desc.name = "x";
        desc.flags |= CVC_FLAG_RENDER_THREAD_SAFE;
        assert_true(!registers_early || cvc_register(w->registry, &desc, NULL) == CVC_OK);
        if (rows[row].value)
            cvc_set_named(w->registry, "x", rows[row].value, CVC_BY_GAME_SETTING, 0);
        assert_int_equal(cvc_load_blob(w->registry, keep_blob(w, &plan), NULL, CVC_BUCKET_DEFAULT), CVC_OK);
        assert_true(registers_early || cvc_register(w->registry, &desc, NULL) == CVC_OK);

        const cvc_var *var = cvc_find(w->registry, "x");
        if (rows[row].expected)
            expect_values(w, rows[row].rule, rows[row].expected);
        else
            assert_string_equal(cvc_get_string(var), rows[row].value);
        assert_int_equal(cvc_render_int(var), cvc_get_int(var));
        assert_string_equal(cvc_render_string(var), cvc_get_string(var));
    }
}

static void a_limited_choice_is_reported_and_saved_as_made(void **state)
{
    world *w = *state;
    char saved[128];
    size_t length;
    cvc_limit limit;
    load_life(w, "Low");
    cvc_var *rate = cvc_find(w->registry, "t.MaxFPS");
    assert_int_equal(cvc_set_level(w->registry, "Shadow", 2), CVC_CLAMPED);
    assert_int_equal(cvc_set_float(w->registry, rate, 120, CVC_BY_GAME_SETTING, 0), CVC_OK);
    assert_int_equal(cvc_set_float(w->registry, rate, 144, CVC_BY_GAME_SETTING, 0), CVC_CLAMPED);
    assert_int_equal(cvc_save_settings(w->registry, saved, sizeof saved, &length), CVC_OK);
    assert_string_equal(saved, "[ScalabilityGroups]\nsg.Shadow=2\n\n[CVars]\nt.MaxFPS=144\n");

    assert_int_equal(cvc_get_limit(w->registry, rate, CVC_LIMIT_MAX, &limit), CVC_OK);
    assert_true(limit.value == 120 && limit.decides && !limit.state && !limit.overlay);
    assert_string_equal(limit.profile, "Low");
    assert_int_equal(cvc_get_limit(w->registry, cvc_find(w->registry, "sg.Shadow"), CVC_LIMIT_MIN, &limit),
                     CVC_ERR_NOT_FOUND);
}

static void note_change(cvc_registry *registry, cvc_var *var, void *user)
{
    (void)registry;
    add_line(user, "%d", cvc_get_int(var));
}

static void a_state_calls_back_only_for_what_changes(void **state)
{
    world *w = *state;
    assert_int_equal(cvc_enter_state(w->registry, "Hot"), CVC_ERR_NO_BLOB);
    load_life(w, "Base");
    cvc_add_listener(w->registry, cvc_find(w->registry, "t.MaxFPS"), note_change, &w->log, NULL);
    assert_int_equal(cvc_enter_state(w->registry, "Cold"), CVC_ERR_NOT_FOUND);
    assert_int_equal(cvc_leave_state(w->registry, "Hot"), CVC_UNCHANGED);
    assert_int_equal(cvc_enter_state(w->registry, "Hot"), CVC_OK);
    assert_int_equal(cvc_enter_state(w->registry, "Hot"), CVC_UNCHANGED);
    assert_int_equal(cvc_enter_state(w->registry, "LowBattery"), CVC_OK);
    assert_int_equal(cvc_leave_state(w->registry, "Hot"), CVC_OK);
    assert_transcript(&w->log, "24\n30\n");
}

static void states_outlive_a_new_blob_by_name(void **state)
{
    world *w = *state;
    load_life(w, "Base");
    cvc_enter_state(w->registry, "Hot");
    cvc_enter_state(w->registry, "LowBattery");
    blob_plan plan = life_plan();
    plan.patches[3].state = "LowBattery";
    plan.patches[4].state = "Docked";
    assert_int_equal(cvc_swap_blob(w->registry, keep_blob(w, &plan)), CVC_OK);
    expect_values(w, "the first is active, and the new one is not", "r.Glow=0");
}

static void the_console_lists_and_explains(void **state)
{
    static transcript screen;
    world *w = *state;
    load_life(w, "Base");
    blob_plan fix = {.overlay_platform = "", .patches = {{.spans = {{CVC_BY_HOTFIX, "t.MaxFPS=50"}}}}};
    type(w, "overlays | state enter Hot | state enter Cold | state Hot", &screen);
    assert_transcript(&screen, "There are no overlays.\nHot: active\nLowBattery: not active\nNo state named Cold\n"
                               "Usage: state [enter NAME | leave NAME]\n");
    assert_int_equal(add_overlay(w, "fix", &fix), CVC_OK);
    type(w, "explain t.MaxFPS | explain r.Glow", &screen);
    assert_transcript(&screen, "t.MaxFPS = \"24\"      LastSetBy: Hotfix\n"
                               "  Constructor         \"0\"  the default\n"
                               "  DeviceDefault       \"60\"  Test.ini:5\n"
                               "* Hotfix              \"50\"  the blob, overlay fix\n"
                               "  Min                 \"26\"  Test.ini:17, profile Base\n"
                               "* Max                 \"24\"  Test.ini:23, state Hot (this limit decides)\n"
                               "r.Glow = \"0\"      LastSetBy: GameOverride\n"
                               "  DeviceProfile       \"2\"  Test.ini:9\n"
                               "* GameOverride        \"0\"  Test.ini:22, state Hot\n"
                               "It is not registered, so these values wait.\n");
    type(w, "scalability | sg.Shadow", &screen);
    assert_transcript(&screen, "Shadow: 1 of 0 to 2, limited to 0 to 1\n\nHISTORY\nConstructor: 2\nScalability: 2\n"
                               "Limited to at most 1\nsg.Shadow = \"1\"      LastSetBy: Scalability\n");
    type(w, "overlays", &screen);
    assert_memory_equal(screen.text, "fix: ", strlen("fix: "));
}

static void a_game_keeps_its_own_variable_called_state(void **state)
{
    world *w = *state;
    add_var(w, "State", CVC_TYPE_INT, 0);
    type(w, "state 3", &w->log);
    expect_values(w, "it is no command", "State=3");
}

static void no_unset_removes_the_value_of_an_active_state(void **state)
{
    world *w = *state;
    load_life(w, "Base");
    cvc_enter_state(w->registry, "Hot");
    cvc_set_named(w->registry, "r.Glow", "7", CVC_BY_GAME_OVERRIDE, 0);
    assert_int_equal(cvc_unset_all(w->registry, CVC_BY_GAME_OVERRIDE, 0), CVC_OK);
    expect_values(w, "the host's value goes", "r.Glow=0@GameOverride t.MaxFPS=24");
    assert_int_equal(cvc_unset_named(w->registry, "r.Glow", CVC_BY_CURRENT, 0), CVC_UNCHANGED);
    assert_int_equal(cvc_unset_named(w->registry, "r.Glow", CVC_BY_ANY, 0), CVC_OK);
    expect_values(w, "and the profile's", "r.Glow=0@GameOverride");
    cvc_leave_state(w->registry, "Hot");
    expect_values(w, "leaving removes the state's", "r.Glow=");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(each_rule_holds),
        WORLD_TEST(a_limit_may_be_for_some_buckets),
        WORLD_TEST(a_limit_suits_each_type_whenever_that_is_registered),
        WORLD_TEST(a_limited_choice_is_reported_and_saved_as_made),
        WORLD_TEST(a_state_calls_back_only_for_what_changes),
        WORLD_TEST(states_outlive_a_new_blob_by_name),
        WORLD_TEST(the_console_lists_and_explains),
        WORLD_TEST(a_game_keeps_its_own_variable_called_state),
        WORLD_TEST(no_unset_removes_the_value_of_an_active_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
