/* Large tables, types that the blob's schema contradicts, and taking back values that wait for a registration. */
#include "support.h"

enum { TABLE_SIZE = 40 };

/* Its strings are gone when it returns. */
static cvc_status register_large_table(world *w, cvc_type last_type)
{
    char names[TABLE_SIZE][16];
    cvc_var_desc table[TABLE_SIZE];
    for (int i = 0; i < TABLE_SIZE; i++) {
        snprintf(names[i], sizeof names[i], "r.V%d", i);
        table[i] = (cvc_var_desc){.name = names[i], .type = CVC_TYPE_INT, .default_number = i, .help = names[i]};
    }
    table[TABLE_SIZE - 1].type = last_type;
    cvc_status status = cvc_register_table(w->registry, table, TABLE_SIZE);
    memset(names, 0, sizeof names);
    return status;
}

static void a_large_table_is_registered_whole_or_not_at_all(void **state)
{
    static transcript before;
    static transcript after;
    world *w = *state;
    bool ran_out = true;
    for (size_t nth = 1; ran_out; nth++, reset_world(w)) {
        cvc_set_named(w->registry, "r.v3", "7", CVC_BY_CODE, 0);
        snapshot(w->registry, &before);
        w->heap.fail_at = w->heap.allocations + nth;
        cvc_status status = register_large_table(w, CVC_TYPE_COMMAND);
        ran_out = w->heap.allocations >= w->heap.fail_at;
        w->heap.fail_at = 0;
        assert_int_equal(status, ran_out ? CVC_ERR_NO_MEMORY : CVC_ERR_INVALID);
        snapshot(w->registry, &after);
        assert_string_equal(after.text, before.text);

        assert_int_equal(register_large_table(w, CVC_TYPE_INT), CVC_OK);
        expect_values(w, "names are copied", "r.V0=0 r.V3=7 r.V39=39");
        cvc_var_info info;
        cvc_describe(cvc_find(w->registry, "r.V39"), &info);
        assert_string_equal(info.help, "r.V39");
    }
}

static const cvc_blob *blob_with_schema(world *w)
{
    blob_plan plan = game_plan(NATIVE);
    plan.schema[0] = (schema_plan){"r.Scale", CVC_TYPE_FLOAT};
    plan.schema[1] = (schema_plan){"r.Count", CVC_TYPE_INT};
    plan.schema[2] = (schema_plan){"r.Any", CVC_TYPE_UNKNOWN};
    return keep_blob(w, &plan);
}

static void a_type_that_the_schema_contradicts_is_logged_in_either_order(void **state)
{
    world *w = *state;
    for (int loads_first = 0; loads_first <= 1; loads_first++, reset_world(w)) {
        if (loads_first)
            cvc_load_blob(w->registry, blob_with_schema(w), NULL, CVC_BUCKET_DEFAULT);
        add_var(w, "R.SCALE", CVC_TYPE_INT, 0);
        add_var(w, "r.Count", CVC_TYPE_INT, 0);
        add_var(w, "r.Any", CVC_TYPE_INT, 0);
        add_var(w, "r.Unlisted", CVC_TYPE_INT, 0);
        if (!loads_first)
            cvc_load_blob(w->registry, blob_with_schema(w), NULL, CVC_BUCKET_DEFAULT);
        assert_transcript(&w->log, "W 'R.SCALE' is registered as int, but the blob's schema says float\n");
    }
}

static void only_the_schema_of_the_blob_in_force_counts(void **state)
{
    world *w = *state;
    cvc_status status = CVC_ERR_NO_MEMORY;
    for (size_t nth = 1; status != CVC_OK; nth++, reset_world(w)) {
        load_game(w, NATIVE, NULL);
        w->heap.fail_at = w->heap.allocations + nth;
        status = cvc_swap_blob(w->registry, blob_with_schema(w));
        w->heap.fail_at = 0;
        add_var(w, "r.Scale", CVC_TYPE_INT, 0);
        assert_int_equal(w->log.length > 0, status == CVC_OK);
        clear(&w->log);
        load_game(w, NATIVE, NULL);
        add_var(w, "r.Count", CVC_TYPE_STRING, 0);
        assert_transcript(&w->log, "");
    }
}

static void a_value_unset_by_name_does_not_come_back(void **state)
{
    world *w = *state;
    cvc_set_named(w->registry, "r.A", "1", CVC_BY_CODE, 0);
    cvc_set_named(w->registry, "r.A", "2", CVC_BY_TEMP, 0);
    assert_int_equal(cvc_unset_named(w->registry, "R.a", CVC_BY_TEMP, 0), CVC_OK);
    assert_int_equal(cvc_unset_named(w->registry, "r.A", CVC_BY_TEMP, 0), CVC_UNCHANGED);
    assert_int_equal(cvc_unset_named(w->registry, "r.Unknown", CVC_BY_ANY, 0), CVC_UNCHANGED);
    assert_int_equal(cvc_unset_named(w->registry, "r.Unknown", (cvc_set_by)7, 0), CVC_ERR_INVALID);
    assert_int_equal(cvc_unset_named(w->registry, "", CVC_BY_ANY, 0), CVC_ERR_INVALID);
    add_var(w, "r.A", CVC_TYPE_INT, 0);
    expect_values(w, "the weaker value is left", "r.A=1@Code");
}

static void a_whole_tag_is_unset_from_every_name(void **state)
{
    world *w = *state;
    load_game(w, NATIVE, "Phone");
    cvc_set_named(w->registry, "r.Waiting", "1", CVC_BY_DEVICE_PROFILE, 0);
    cvc_set_named(w->registry, "sg.Shadow", "1", CVC_BY_DEVICE_PROFILE, 0);
    cvc_set_named(w->registry, "r.Other", "1", CVC_BY_CODE, 0);
    assert_int_equal(cvc_unset_all(w->registry, CVC_BY_DEVICE_PROFILE, CVC_UNSET_KEEP_BLOB), CVC_OK);
    expect_values(w, "the host's", "r.Waiting= sg.Shadow=0 r.Shadow=256 r.Name=phone r.Other=1");
    assert_int_equal(cvc_unset_all(w->registry, CVC_BY_DEVICE_PROFILE, 0), CVC_OK);
    expect_values(w, "the blob's", "r.Name= fx.Count=99");
    assert_int_equal(cvc_unset_all(w->registry, CVC_BY_DEVICE_PROFILE, 0), CVC_UNCHANGED);
    assert_int_equal(cvc_unset_all(w->registry, CVC_BY_CURRENT, 0), CVC_ERR_INVALID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_large_table_is_registered_whole_or_not_at_all),
        WORLD_TEST(a_type_that_the_schema_contradicts_is_logged_in_either_order),
        WORLD_TEST(only_the_schema_of_the_blob_in_force_counts),
        WORLD_TEST(a_value_unset_by_name_does_not_come_back),
        WORLD_TEST(a_whole_tag_is_unset_from_every_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
