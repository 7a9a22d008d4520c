/* Registering, setting and unsetting. */
#include "support.h"

#include <math.h>

static cvc_var_info info_of(const cvc_var *var)
{
    cvc_var_info info;
    cvc_describe(var, &info);
    return info;
}

static void a_second_set_respects_priority(void **state)
{
    static const struct {
        cvc_set_by first, second;
        char log_level; /* 0 if the second wins. */
    } rows[] = {
        {CVC_BY_SCALABILITY, CVC_BY_DEVICE_PROFILE, 0},
        {CVC_BY_DEVICE_PROFILE, CVC_BY_DEVICE_PROFILE, 0},
        {CVC_BY_CONSOLE, CVC_BY_CURRENT, 0},
        {CVC_BY_CONSOLE, CVC_BY_CODE, 'W'},
        {CVC_BY_DEVICE_PROFILE, CVC_BY_GAME_SETTING, 'W'},
        {CVC_BY_DEVICE_PROFILE, CVC_BY_SCALABILITY, 'I'},
        {CVC_BY_SYSTEM_SETTINGS_INI, CVC_BY_SCALABILITY, 'V'},
        {CVC_BY_CONSOLE_VARIABLES_INI, CVC_BY_SCALABILITY, 'V'},
        {CVC_BY_HOTFIX, CVC_BY_SCALABILITY, 'V'},
        {CVC_BY_COMMANDLINE, CVC_BY_SCALABILITY, 'V'},
    };
    world *w = *state;
    for (size_t i = 0; i < COUNT(rows); i++, reset_world(w)) {
        cvc_var *var = add_var(w, "r.A", CVC_TYPE_INT, 0);
        transcript expected = {"", 0};
        if (rows[i].log_level)
            add_line(&expected,
                     "%c Setting the console variable 'r.A' with 'SetBy%s' was ignored as it is lower priority than "
                     "the previous 'SetBy%s'. Value remains '1'",
                     rows[i].log_level, cvc_set_by_name(rows[i].second), cvc_set_by_name(rows[i].first));
        assert_int_equal(cvc_set_int(w->registry, var, 1, rows[i].first, 0), CVC_OK);
        assert_int_equal(cvc_set_int(w->registry, var, 2, rows[i].second, 0),
                         rows[i].log_level ? CVC_OUTRANKED : CVC_OK);
        assert_int_equal(cvc_get_int(var), rows[i].log_level ? 1 : 2);
        assert_transcript(&w->log, expected.text);
    }
}

static void unsetting_uncovers_every_tag_in_turn(void **state)
{
    world *w = *state;
    cvc_var *var = add_var(w, "r.A", CVC_TYPE_STRING, 0);
    for (int step = 0; step < 16; step++) {
        int tag = step * 7 % 16 * 10;
        assert_true(cvc_set_int(w->registry, var, tag + 1, (cvc_set_by)tag, 0) >= 0);
    }
    for (int tag = CVC_BY_CONSOLE; tag >= 0; tag -= 10) {
        assert_int_equal(cvc_get_int(var), tag + 1);
        assert_int_equal(info_of(var).set_by, tag);
        assert_int_equal(cvc_unset(w->registry, var, CVC_BY_CURRENT, 0), CVC_OK);
    }
    assert_string_equal(cvc_get_string(var), "");
    assert_int_equal(cvc_unset(w->registry, var, CVC_BY_ANY, 0), CVC_UNCHANGED);
}

static void any_type_reads_as_any_other(void **state)
{
    static const struct {
        const char *given, *text;
        cvc_type type;
        int32_t as_int;
        float as_float;
        bool as_bool;
    } rows[] = {
        {"2.5", "2", CVC_TYPE_INT, 2, 2, true},
        {"on", "1", CVC_TYPE_INT, 1, 1, true},
        {"-0.50", "-0.5", CVC_TYPE_FLOAT, 0, -0.5F, true},
        {"junk", "0", CVC_TYPE_FLOAT, 0, 0, false},
        {"7", "true", CVC_TYPE_BOOL, 1, 1, true},
        {"0.5", "false", CVC_TYPE_BOOL, 0, 0, false},
        {"2.5 m", "2.5 m", CVC_TYPE_STRING, 2, 2.5F, true},
        {"Yes", "Yes", CVC_TYPE_STRING, 1, 1, true},
    };
    world *w = *state;
    for (size_t i = 0; i < COUNT(rows) * 2; i++, reset_world(w)) {
        char buffer[CVC_NUMBER_TEXT_SIZE];
        bool registers_first = i % 2;
        cvc_var *var = registers_first ? add_var(w, "r.A", rows[i / 2].type, 0) : NULL;
        assert_int_equal(cvc_set_named(w->registry, "R.a", rows[i / 2].given, CVC_BY_CODE, 0),
                         var ? CVC_OK : CVC_DEFERRED);
        var = var ? var : add_var(w, "r.A", rows[i / 2].type, 0);
        assert_string_equal(info_of(var).name, "r.A");
        assert_string_equal(cvc_get_text(w->registry, var, buffer), rows[i / 2].text);
        if (cvc_get_int(var) != rows[i / 2].as_int || cvc_get_float(var) != rows[i / 2].as_float ||
            cvc_get_bool(var) != rows[i / 2].as_bool || cvc_render_float(var) != rows[i / 2].as_float)
            fail_msg("'%s' as a %s", rows[i / 2].given, cvc_type_name(rows[i / 2].type));
    }
}

static void names_match_in_any_case_and_no_further(void **state)
{
    world *w = *state;
    cvc_var *var = add_var(w, "r.Shadow[Zone@A].MaxResolution", CVC_TYPE_INT, 0);
    assert_ptr_equal(cvc_find(w->registry, "R.SHADOW[zone@a].maxresolutioN"), var);
    assert_null(cvc_find(w->registry, "r.Shadow{Zone@A].MaxResolution"));
    assert_null(cvc_find(w->registry, "r.Shadow[Zone`A].MaxResolution"));
    assert_null(cvc_find(w->registry, ""));

    cvc_set_named(w->registry, "r.Later", "1", CVC_BY_CODE, 0);
    assert_null(cvc_find(w->registry, "r.Later"));
    assert_int_equal(info_of(find_any(w, "r.Later")).flags, CVC_FLAG_UNREGISTERED | CVC_FLAG_CREATED_FROM_INI);
}

static void a_range_clamps_the_value_but_not_the_slot(void **state)
{
    world *w = *state;
    cvc_var_desc desc = {.name = "r.A", .type = CVC_TYPE_INT, .min = 0.5, .max = 4.5};
    cvc_var *var;
    assert_int_equal(cvc_register(w->registry, &desc, &var), CVC_OK);
    assert_int_equal(cvc_get_int(var), 1);
    assert_int_equal(cvc_set_int(w->registry, var, 4, CVC_BY_CODE, 0), CVC_OK);
    assert_int_equal(cvc_set_int(w->registry, var, 9, CVC_BY_CODE, 0), CVC_CLAMPED);
    assert_int_equal(cvc_get_int(var), 4);

    desc.max = INFINITY;
    desc.default_number = 3;
    assert_int_equal(cvc_register(w->registry, &desc, NULL), CVC_OK);
    expect_values(w, "registering again keeps value and tag", "r.A=9@Code");
    assert_transcript(&w->log, "W 'r.A' is registered again\n");
    cvc_unset(w->registry, var, CVC_BY_CODE, 0);
    expect_values(w, "and the first default", "r.A=1@Constructor");
}

static void bad_registrations_change_nothing(void **state)
{
    static const struct {
        cvc_var_desc desc;
        cvc_status status;
    } rows[] = {
        {{.type = CVC_TYPE_INT}, CVC_ERR_INVALID},
        {{.name = "", .type = CVC_TYPE_INT}, CVC_ERR_INVALID},
        {{.name = "r.B"}, CVC_ERR_INVALID},
        {{.name = "r.B", .type = CVC_TYPE_COMMAND}, CVC_ERR_INVALID},
        {{.name = "r.B", .type = CVC_TYPE_INT, .flags = CVC_FLAG_UNREGISTERED}, CVC_ERR_INVALID},
        {{.name = "r.B", .type = CVC_TYPE_INT, .flags = CVC_FLAG_SCALABILITY | CVC_FLAG_CHEAT}, CVC_ERR_INVALID},
        {{.name = "r.B", .type = CVC_TYPE_INT, .flags = CVC_FLAG_SCALABILITY | CVC_FLAG_READ_ONLY}, CVC_ERR_INVALID},
        {{.name = "r.B", .type = CVC_TYPE_FLOAT, .min = 2, .max = 1}, CVC_ERR_INVALID},
        {{.name = "r.B", .type = CVC_TYPE_INT, .min = 0.2, .max = 0.8}, CVC_ERR_INVALID},
        {{.name = "R.FIRST", .type = CVC_TYPE_INT}, CVC_ERR_INVALID},
        {{.name = "r.A", .type = CVC_TYPE_FLOAT}, CVC_ERR_CLASH},
    };
    world *w = *state;
    add_var(w, "r.A", CVC_TYPE_INT, 0);
    for (size_t i = 0; i < COUNT(rows); i++) {
        cvc_var *first = NULL;
        const cvc_var_desc table[] = {{.name = "r.First", .type = CVC_TYPE_INT, .handle = &first}, rows[i].desc};
        if (cvc_register_table(w->registry, table, COUNT(table)) != rows[i].status || first || find_any(w, "r.First"))
            fail_msg("row %zu", i);
    }
}

static void bad_sets_are_refused(void **state)
{
    world *w = *state;
    cvc_var *var = add_var(w, "r.A", CVC_TYPE_FLOAT, 0);
    assert_int_equal(cvc_set_int(w->registry, var, 1, (cvc_set_by)11, 0), CVC_ERR_INVALID);
    assert_int_equal(cvc_set_int(w->registry, var, 1, CVC_BY_ANY, 0), CVC_ERR_INVALID);
    assert_int_equal(cvc_set_int(w->registry, var, 1, CVC_BY_CODE, CVC_UNSET_KEEP_BLOB), CVC_ERR_INVALID);
    assert_int_equal(cvc_set_float(w->registry, var, NAN, CVC_BY_CODE, 0), CVC_ERR_INVALID);
    assert_int_equal(cvc_set_float(w->registry, var, INFINITY, CVC_BY_CODE, 0), CVC_ERR_INVALID);
    assert_int_equal(cvc_set_named(w->registry, "", "1", CVC_BY_CODE, 0), CVC_ERR_INVALID);
    expect_values(w, "nothing changed", "r.A=0@Constructor");
}

static void bound_storage_gives_the_default_and_follows_the_value(void **state)
{
    world *w = *state;
    bool on = true;
    float scale = 1.5F;
    char name[5] = "abc";
    const cvc_var_desc table[] = {
        {.name = "r.On", .type = CVC_TYPE_BOOL, .storage = &on},
        {.name = "r.Scale", .type = CVC_TYPE_FLOAT, .storage = &scale},
        {.name = "r.Name", .type = CVC_TYPE_STRING, .storage = name, .storage_size = sizeof name},
    };
    assert_int_equal(cvc_register_table(w->registry, table, COUNT(table)), CVC_OK);
    expect_values(w, "defaults", "r.On=true r.Scale=1.5 r.Name=abc");
    cvc_set_named(w->registry, "r.On", "off", CVC_BY_CODE, 0);
    cvc_set_named(w->registry, "r.Scale", "2", CVC_BY_CODE, 0);
    cvc_set_named(w->registry, "r.Name", "caf\xC3\xA9", CVC_BY_CODE, 0);
    assert_true(!on && scale == 2);
    assert_string_equal(name, "caf");
}

static void a_plugin_can_unload_and_load_again(void **state)
{
    world *w = *state;
    int32_t first = 1;
    int32_t second = 2;
    cvc_var *var;
    cvc_var *again;
    cvc_register(w->registry, &(cvc_var_desc){.name = "p.A", .type = CVC_TYPE_INT, .storage = &first}, &var);
    assert_int_equal(cvc_unregister(w->registry, var), CVC_OK);
    assert_int_equal(cvc_unregister(w->registry, var), CVC_UNCHANGED);
    assert_null(cvc_find(w->registry, "p.A"));
    assert_int_equal(info_of(var).flags, CVC_FLAG_UNREGISTERED);
    assert_int_equal(cvc_set_int(w->registry, var, 5, CVC_BY_CONSOLE, 0), CVC_DEFERRED);

    cvc_register(w->registry, &(cvc_var_desc){.name = "p.A", .type = CVC_TYPE_INT, .storage = &second}, &again);
    assert_ptr_equal(again, var);
    assert_true(first == 1 && second == 5);
    expect_values(w, "revived", "p.A=5@Console");
}

static void a_family_shares_two_masks(void **state)
{
    world *w = *state;
    char texts[34][4];
    const char *names[COUNT(texts)];
    uint32_t off[2] = {1, 0};
    uint32_t on[2] = {0, 0x80};
    for (size_t i = 0; i < COUNT(texts); i++) {
        snprintf(texts[i], sizeof *texts, "%zu", i);
        names[i] = texts[i];
    }
    cvc_set_named(w->registry, "Show.2", "0", CVC_BY_CODE, 0);
    cvc_flush(w->registry);
    cvc_family_desc family = {
        .prefix = "Show.", .names = names, .count = COUNT(names), .force_off = off, .force_on = on};
    assert_int_equal(cvc_register_family(w->registry, &family), CVC_OK);
    cvc_set_named(w->registry, "Show.33", "1", CVC_BY_CODE, 0);
    assert_true(off[0] == 4 && off[1] == 0 && on[0] == 0 && on[1] == 0x82);

    cvc_set_named(w->registry, "Show.33", "7", CVC_BY_CODE, 0);
    expect_values(w, "any other number lifts the override", "Show.33=2 Show.0=2 Show.2=0");
    assert_int_equal(on[1], 0x80);
    assert_int_equal(info_of(cvc_find(w->registry, "Show.0")).flags, CVC_FLAG_CHEAT);
    assert_int_equal(cvc_flush(w->registry), CVC_UNCHANGED);
}

static void a_bool_is_set_into_a_variable_of_any_type(void **state)
{
    world *w = *state;
    cvc_var *vars[] = {add_var(w, "r.Bool", CVC_TYPE_BOOL, 0), add_var(w, "r.Int", CVC_TYPE_INT, 0),
                       add_var(w, "r.Float", CVC_TYPE_FLOAT, 0), add_var(w, "r.Text", CVC_TYPE_STRING, 0)};
    for (size_t i = 0; i < COUNT(vars); i++) {
        assert_int_equal(cvc_set_bool(w->registry, vars[i], true, CVC_BY_CODE, 0), CVC_OK);
        assert_int_equal(cvc_set_bool(w->registry, vars[i], false, CVC_BY_GAME_SETTING, 0), CVC_OUTRANKED);
        assert_int_equal(cvc_set_bool(w->registry, vars[i], false, CVC_BY_ANY, 0), CVC_ERR_INVALID);
        assert_true(cvc_get_bool(vars[i]) && cvc_render_bool(vars[i]));
    }
    expect_values(w, "true", "r.Bool=true@Code r.Int=1 r.Float=1 r.Text=1");
    cvc_unset_all(w->registry, CVC_BY_CODE, 0);
    expect_values(w, "false", "r.Bool=false@GameSetting r.Int=0 r.Float=0 r.Text=0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_second_set_respects_priority),
        WORLD_TEST(unsetting_uncovers_every_tag_in_turn),
        WORLD_TEST(any_type_reads_as_any_other),
        WORLD_TEST(names_match_in_any_case_and_no_further),
        WORLD_TEST(a_range_clamps_the_value_but_not_the_slot),
        WORLD_TEST(bad_registrations_change_nothing),
        WORLD_TEST(bad_sets_are_refused),
        WORLD_TEST(bound_storage_gives_the_default_and_follows_the_value),
        WORLD_TEST(a_plugin_can_unload_and_load_again),
        WORLD_TEST(a_family_shares_two_masks),
        WORLD_TEST(a_bool_is_set_into_a_variable_of_any_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
