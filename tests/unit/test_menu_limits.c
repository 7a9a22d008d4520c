/* What the options menu reports under limits and states, from config that is baked here. */
#include "emit/bake.h"
#include "memory_tree.h"

static const test_file FILES[] = {
    {LEVELS_INI, "[Shadow@0]\nr.Shadow=0\n[Shadow@1]\nr.Shadow=1\n[Shadow@2]\nr.Shadow=2\n[Shadow@3]\nr.Shadow=3\n"
                 "[Fog@0]\nr.Fog=0\n[Fog@1]\nr.Fog=1\n[Fog@2]\nr.Fog=2\n[Fog@3]\nr.Fog=3\n"},
    {PROFILES_INI, "[Android DeviceProfile]\nDeviceType=Android\n+Min=sg.Shadow=1\n+Max=sg.Shadow=2\n"
                   "[Hot State]\n+Max=sg.Shadow=0\n+Max=sg.Fog=1\n"},
    {NULL, NULL},
};

/* "Shadow's level min-max, the preset's level min-max" */
static void expect_menu(memory_tree *held, const cvc_registry *registry, const char *rule_text, const char *wanted)
{
    cvc_group_state shadow;
    cvc_preset_state preset;
    uint32_t index = 0;
    do
        assert_int_equal(cvc_get_group(registry, index++, &shadow), CVC_OK);
    while (strcmp(shadow.name, "Shadow") != 0);
    assert_int_equal(cvc_get_preset(registry, &preset), CVC_OK);
    expect_text(rule_text,
                arena_format(&held->run.arena, "%d %d-%d, %d %d-%d", shadow.level, shadow.min_level, shadow.max_level,
                             preset.level, preset.min_level, preset.max_level),
                wanted);
}

static void groups_and_the_preset_report_what_limits_allow(void **state)
{
    memory_tree held;
    cvc_registry *registry;
    (void)state;
    project *opened = memory_tree_open(&held, FILES, (setup){.source = "."});
    assert_non_null(opened);
    const cvc_blob *blob = bake_in_memory(build_model(opened, choose_platform(opened, "Android")));
    assert_non_null(blob);
    assert_int_equal(cvc_create(NULL, &registry), CVC_OK);
    assert_int_equal(cvc_load_blob(registry, blob, "Android", CVC_BUCKET_DEFAULT), CVC_OK);

    assert_int_equal(cvc_choose_level(registry, "Shadow", 3), CVC_CLAMPED);
    cvc_choose_preset(registry, 0);
    expect_menu(&held, registry, "a limited group counts with its nearest level", "1 1-2, 0 0-3");
    cvc_choose_preset(registry, 3);
    expect_menu(&held, registry, "at the top too", "2 1-2, 3 0-3");

    cvc_begin_changes(registry);
    assert_int_equal(cvc_enter_state(registry, "Hot"), CVC_OK);
    expect_menu(&held, registry, "a state narrows both, and Max beats Min", "0 0-0, 1 0-1");
    assert_false(cvc_has_changes(registry));
    cvc_choose_preset(registry, 0);
    assert_int_equal(cvc_roll_back_changes(registry), CVC_OK);
    expect_menu(&held, registry, "a rollback leaves the state", "0 0-0, 1 0-1");
    cvc_leave_state(registry, "Hot");
    expect_menu(&held, registry, "the choice returns", "2 1-2, 3 0-3");

    cvc_destroy(registry);
    memory_tree_end(&held);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(groups_and_the_preset_report_what_limits_allow)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
