/* Overlays: what they hold, how they stack, and that a bad one or a lack of memory changes nothing. */
#include "life_support.h"

static transcript before;
static transcript after;

static void expect_no_change(const world *w)
{
    snapshot(w->registry, &after);
    assert_string_equal(before.text, after.text);
}

static void add_both(world *w)
{
    blob_plan hotfix = hotfix_plan();
    blob_plan add_on = add_on_plan();
    assert_int_equal(add_overlay(w, "hotfix", &hotfix), CVC_OK);
    assert_int_equal(add_overlay(w, "add-on", &add_on), CVC_OK);
}

static void overlays_bring_entries_groups_and_members(void **state)
{
    world *w = *state;
    load_life(w, "Zeta7");
    add_both(w);
    expect_values(w, "a profile's entry beats its descendant's", "r.Fog=0@Hotfix");
    expect_values(w, "rules aim by the facts", "r.Aimed=1 r.Missed=");
    expect_values(w, "a new group starts at its default", "sg.Ocean=1@Scalability r.Waves=2@Scalability");
    expect_values(w, "a numbered level joins the game's last", "r.Sails=2 r.Shadow=4096 r.Soft=1");
    assert_int_equal(cvc_group_count(w->registry), 2);

    assert_int_equal(cvc_set_all_levels(w->registry, 0), CVC_OK);
    expect_values(w, "the menu reaches them", "r.Waves=1 r.Sails=0 r.Shadow=256");
    assert_int_equal(cvc_reset_settings(w->registry), CVC_OK);
    assert_int_equal(cvc_apply_profile(w->registry, "Low", CVC_BUCKET_DEFAULT), CVC_OK);
    expect_values(w, "another profile", "r.Fog= r.Waves=1 r.Sails= r.Shadow=512");
}

static void the_one_added_later_wins_at_one_tag(void **state)
{
    world *w = *state;
    blob_plan first = {.overlay_platform = "", .patches = {{.spans = {{CVC_BY_HOTFIX, "r.A=1 r.B=1"}}}}};
    blob_plan second = {.overlay_platform = "",
                        .patches = {{.spans = {{CVC_BY_PLUGIN_HIGH_PRIORITY, "r.B=2"}, {CVC_BY_HOTFIX, "r.A=2"}}}}};
    load_life(w, NULL);
    add_overlay(w, "first", &first);
    add_overlay(w, "second", &second);
    expect_values(w, "in order", "r.A=2 r.B=1");
    assert_int_equal(add_overlay(w, "FIRST", &first), CVC_OK);
    expect_values(w, "one of the same name is replaced, and goes last", "r.A=1");
    assert_int_equal(cvc_remove_overlay(w->registry, "first"), CVC_OK);
    expect_values(w, "the other is uncovered", "r.A=2 r.B=2");
    assert_int_equal(cvc_remove_overlay(w->registry, "first"), CVC_ERR_NOT_FOUND);
}

static void an_overlay_may_loosen_a_limit_and_add_to_a_state(void **state)
{
    world *w = *state;
    blob_plan plan = {.overlay_platform = "",
                      .patches = {{.profile = "Base", .max = "sg.Shadow=2"},
                                  {.state = "Docked", .spans = {{CVC_BY_GAME_OVERRIDE, "r.Glow=7"}}},
                                  {.state = "Hot", .spans = {{CVC_BY_GAME_OVERRIDE, "r.Glow=5"}}}}};
    load_life(w, "Low");
    assert_int_equal(add_overlay(w, "fix", &plan), CVC_OK);
    expect_values(w, "the level that the stack was baked with goes", "r.Shadow=2048");
    cvc_enter_state(w->registry, "Hot");
    expect_values(w, "its value beats the state's own", "r.Glow=5");
    cvc_enter_state(w->registry, "LowBattery");
    expect_values(w, "but not a later state's", "r.Glow=1");
    cvc_enter_state(w->registry, "Docked");
    expect_values(w, "a new state comes last", "r.Glow=7");
}

static void removing_leaves_no_trace(void **state)
{
    world *w = *state;
    load_life(w, "Low");
    cvc_enter_state(w->registry, "Hot");
    snapshot(w->registry, &before);
    add_both(w);
    assert_int_equal(cvc_remove_overlay(w->registry, "hotfix"), CVC_OK);
    assert_int_equal(cvc_remove_overlay(w->registry, "add-on"), CVC_OK);
    expect_no_change(w);
}

static void overlays_outlive_a_new_bake_of_the_game(void **state)
{
    world *w = *state;
    cvc_active_profile profile;
    load_life(w, "Zeta7");
    add_both(w);
    blob_plan plan = {.behaviour = NATIVE,
                      .profiles = {{.name = "New"}, {.name = "Zeta7"}},
                      .parents = "Zeta7=New New=Zeta",
                      .groups = {{"sg.First", {"r.First=1"}, 0, NULL}, {"sg.Shadow", {"r.Shadow=1", ""}, 0, NULL}}};
    assert_int_equal(cvc_swap_blob(w->registry, keep_blob(w, &plan)), CVC_OK);
    expect_values(w, "by name, and with the facts that were given", "r.Fog=0 r.Aimed=1 r.Sails=0 r.Waves=2");

    snapshot(w->registry, &before);
    cvc_get_profile(w->registry, &profile);
    assert_int_equal(cvc_swap_blob(w->registry, profile.blob), CVC_OK);
    expect_no_change(w);
}

static void a_bad_overlay_changes_nothing(void **state)
{
    world *w = *state;
    blob_plan game = life_plan();
    blob_plan add_on = add_on_plan();
    blob_plan foreign = {.overlay_platform = "Other"};
    blob_plan clashing = {.overlay_platform = "", .groups = {{"sg.Text", {"r.A=1"}, 0, NULL}}};
    blob_plan narrow_state = {.overlay_platform = "", .patches = {{.profile = "Low", .state = "Hot", .max = "r.A=1"}}};
    assert_int_equal(add_overlay(w, "early", &add_on), CVC_ERR_NO_BLOB);
    load_life(w, "Zeta7");
    add_var(w, "sg.Text", CVC_TYPE_STRING, 0);
    add_both(w);
    snapshot(w->registry, &before);
    assert_int_equal(add_overlay(w, "hotfix", &game), CVC_ERR_WRONG_KIND);
    assert_int_equal(add_overlay(w, "hotfix", &foreign), CVC_ERR_WRONG_PLATFORM);
    assert_int_equal(add_overlay(w, "hotfix", &clashing), CVC_ERR_CLASH);
    assert_int_equal(add_overlay(w, "hotfix", &narrow_state), CVC_ERR_CORRUPT);
    assert_int_equal(add_overlay(w, "", &add_on), CVC_ERR_INVALID);
    assert_int_equal(add_overlay(w, NULL, &add_on), CVC_ERR_INVALID);

    cvc_blob as_game;
    built_blob built = build_blob(&add_on);
    assert_int_equal(cvc_blob_open(&as_game, built.bytes, built.size), CVC_ERR_WRONG_KIND);
    for (size_t size = 0; size < built.size; size++)
        assert_true(cvc_add_overlay(w->registry, &(cvc_overlay){.name = "cut", .bytes = built.bytes, .size = size}) <
                    0);
    free_blob(&built);
    expect_no_change(w);
}

static void any_damage_with_a_good_checksum_is_refused_or_can_be_removed(void **state)
{
    world *w = *state;
    blob_plan plan = add_on_plan();
    plan.narrow = true;
    plan.patches[1] = (patch_plan){.state = "Hot", .fact = "GpuFamily=", .min = "r.Waves=2"};
    built_blob built = build_blob(&plan);
    size_t refused = 0;
    load_life(w, "Low");
    cvc_enter_state(w->registry, "Hot");
    snapshot(w->registry, &before);
    for (size_t bit = 8 * (size_t)CVB_AT_SECTION_COUNT; bit < 8 * built.size; bit += 3) {
        built.bytes[bit / 8] ^= (unsigned char)(1U << bit % 8);
        reseal(built.bytes, built.size);
        if (cvc_add_overlay(w->registry, &(cvc_overlay){.name = "bent", .bytes = built.bytes, .size = built.size}) < 0)
            refused++;
        else
            assert_int_equal(cvc_remove_overlay(w->registry, "bent"), CVC_OK);
        expect_no_change(w);
        built.bytes[bit / 8] ^= (unsigned char)(1U << bit % 8);
    }
    assert_in_range(refused, 100, 8 * built.size / 3 - 200);
    free_blob(&built);
}

enum { STEP_COUNT = 10 };

static cvc_status run_step(world *w, int step)
{
    blob_plan hotfix = hotfix_plan();
    blob_plan add_on = add_on_plan();
    /* Sharing a member makes the states that limit Shadow take a fresh boot. */
    add_on.groups[0].levels[0] = "r.Waves=1 r.Soft=3";
    switch (step) {
    case 0:
        return cvc_boot(w->registry, w->blobs[0].bytes, w->blobs[0].size, &(cvc_fact){"CommandLine", "-dp=Zeta7"}, 1);
    case 1:
    case 6:
        return cvc_enter_state(w->registry, "Hot");
    case 2:
        return add_overlay(w, "hotfix", &hotfix);
    case 3:
        return add_overlay(w, "add-on", &add_on);
    case 4:
    case 9:
        return cvc_leave_state(w->registry, "Hot");
    case 5:
        return cvc_swap_blob(w->registry, &w->blobs[0].blob);
    case 7:
        return cvc_override_profile(w->registry, "Base");
    default:
        return cvc_remove_overlay(w->registry, "add-on");
    }
}

static void play_until(world *w, int end)
{
    blob_plan plan = life_plan();
    reset_world(w);
    keep_blob(w, &plan);
    add_var(w, "t.MaxFPS", CVC_TYPE_STRING, CVC_FLAG_RENDER_THREAD_SAFE);
    for (int tag = CVC_BY_GAME_SETTING; tag <= CVC_BY_SYSTEM_SETTINGS_INI; tag += 10)
        cvc_set_named(w->registry, "r.Glow", "9", (cvc_set_by)tag, 0);
    cvc_set_named(w->registry, "t.MaxFPS", "144", CVC_BY_GAME_SETTING, 0);
    for (int step = 0; step < end; step++)
        assert_int_equal(run_step(w, step), CVC_OK);
}

/* Returns whether the step made that many allocations. */
static bool fail_allocation(world *w, int step, size_t nth)
{
    play_until(w, step);
    snapshot(w->registry, &before);
    w->heap.fail_at = w->heap.allocations + nth;
    cvc_status status = run_step(w, step);
    bool failed = w->heap.allocations >= w->heap.fail_at;
    if (failed) {
        assert_int_equal(status, CVC_ERR_NO_MEMORY);
        expect_no_change(w);
        status = run_step(w, step);
    }
    assert_int_equal(status, CVC_OK);
    snapshot(w->registry, &before);
    play_until(w, step + 1);
    expect_no_change(w);
    return failed;
}

static void a_failed_allocation_changes_nothing_and_leaks_nothing(void **state)
{
    for (int step = 0; step < STEP_COUNT; step++) {
        size_t nth = 1;
        while (fail_allocation(*state, step, nth))
            nth++;
        assert_true(nth > 1);
    }
}

static void list_walk(cvc_walk *walk, transcript *out)
{
    for (cvc_entry entry; cvc_walk_next(walk, &entry);)
        add_line(out, "%s=%s %s %u", entry.name, entry.text, entry.overlay ? entry.overlay : "game", entry.line);
}

static void a_merged_blob_needs_only_its_buffer_and_can_be_merged_again(void **state)
{
    world *w = *state;
    blob_plan game = life_plan();
    blob_plan first = add_on_plan();
    blob_plan second = {.overlay_platform = "", .groups = {{"sg.Shadow", {"r.Top=1"}, 0, NULL}}};
    const blob_plan *plans[] = {&first, &second};
    unsigned char *buffers[COUNT(plans)];
    cvc_blob blob = *keep_blob(w, &game);
    for (size_t i = 0; i < COUNT(plans); i++) {
        size_t needed;
        built_blob built = build_blob(plans[i]);
        cvc_overlay overlay = {.name = i == 0 ? "first" : "second", .bytes = built.bytes, .size = built.size};
        assert_int_equal(cvc_blob_merge(&blob, &blob, &overlay, 1, NULL, 0, &needed), CVC_ERR_TOO_SMALL);
        buffers[i] = malloc(needed + 1);
        assert_int_equal(cvc_blob_merge(&blob, &blob, &overlay, 1, buffers[i] + 1, needed - 1, &needed),
                         CVC_ERR_TOO_SMALL);
        assert_int_equal(cvc_blob_merge(&blob, &blob, &overlay, 1, buffers[i] + 1, needed, &needed), CVC_OK);
        free_blob(&built);
    }
    cvc_walk walk;
    cvc_walk_level(&walk, &blob, 0, 2);
    list_walk(&walk, &w->log);
    assert_transcript(&w->log, "r.Shadow=2048 game 3\nr.Soft=1 game 4\nr.Sails=2 first 5\nr.Shadow=4096 first 6\n"
                               "r.Top=1 second 0\n");
    for (size_t i = 0; i < COUNT(buffers); i++)
        free(buffers[i]);
}

static void an_overlay_sees_the_facts_of_boot(void **state)
{
    world *w = *state;
    blob_plan game = life_plan();
    blob_plan plan = hotfix_plan();
    const cvc_blob *blob = keep_blob(w, &game);
    built_blob hotfix = build_blob(&plan);
    cvc_overlay overlay = {.name = "hotfix", .bytes = hotfix.bytes, .size = hotfix.size};
    char gpu[] = "Zeta";
    assert_int_equal(cvc_boot(w->registry, blob->bytes, blob->size, &(cvc_fact){"GpuFamily", gpu}, 1), CVC_OK);
    gpu[0] = '?';
    assert_int_equal(cvc_add_overlay(w->registry, &overlay), CVC_OK);
    expect_values(w, "without facts of its own", "r.Aimed=1 r.Missed=");

    overlay.facts = &(cvc_fact){"Cohort", "7"};
    overlay.fact_count = 1;
    assert_int_equal(cvc_add_overlay(w->registry, &overlay), CVC_OK);
    expect_values(w, "with one more", "r.Aimed=1 r.Missed=");
    assert_int_equal(cvc_swap_blob(w->registry, blob), CVC_OK);
    expect_values(w, "after a new blob", "r.Aimed=1 r.Missed=");
    assert_int_equal(cvc_boot(w->registry, blob->bytes, blob->size, &(cvc_fact){"GpuFamily", "Other"}, 1), CVC_OK);
    expect_values(w, "after a boot with other facts", "r.Aimed= r.Missed=1");

    overlay.facts = &(cvc_fact){"gpufamily", "Zeta"};
    assert_int_equal(cvc_add_overlay(w->registry, &overlay), CVC_OK);
    expect_values(w, "its own win", "r.Aimed=1 r.Missed=");
    free_blob(&hotfix);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(overlays_bring_entries_groups_and_members),
        WORLD_TEST(the_one_added_later_wins_at_one_tag),
        WORLD_TEST(an_overlay_may_loosen_a_limit_and_add_to_a_state),
        WORLD_TEST(removing_leaves_no_trace),
        WORLD_TEST(overlays_outlive_a_new_bake_of_the_game),
        WORLD_TEST(a_bad_overlay_changes_nothing),
        WORLD_TEST(any_damage_with_a_good_checksum_is_refused_or_can_be_removed),
        WORLD_TEST(a_failed_allocation_changes_nothing_and_leaks_nothing),
        WORLD_TEST(a_merged_blob_needs_only_its_buffer_and_can_be_merged_again),
        WORLD_TEST(an_overlay_sees_the_facts_of_boot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
