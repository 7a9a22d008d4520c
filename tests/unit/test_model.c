/* Building a model: what it refuses, what it holds, and what its options add. */
#include "memory_tree.h"
#include "model/model.h"

#define PHONE "[P DeviceProfile]\nDeviceType=Android\n"
#define RULES "[/Script/AndroidDeviceProfileSelector.AndroidDeviceProfileMatchingRules]\n"
#define PATTERN_RULE(name, pattern)                                                                                    \
    "+MatchProfile=(Profile=" name ",Match=((SourceType=SRC_GpuFamily,CompareType=CMP_Regex,MatchString=\"" pattern    \
    "\")))\n"

static const model *open_model(memory_tree *held, test_file file, setup chosen, const char *platform_name,
                               model_options options)
{
    const test_file files[] = {file, {NULL, NULL}};
    project *opened = memory_tree_open(held, files, chosen);
    assert_non_null(opened);
    return build_model_with(opened, platform_named(opened, platform_name), options);
}

static const model *android_model(memory_tree *held, test_file file, const char *dialect_name)
{
    return open_model(held, file, (setup){.dialect = dialect_name}, "Android", (model_options){0});
}

static void what_would_stop_the_engine_gives_no_model(void **state)
{
    (void)state;
    static const struct {
        const char *rule, *dialect;
        test_file file;
        const char *findings, *words;
    } rows[] = {
        {"a section based on itself",
         "ue5.4",
         {ENGINE_INI, "[SystemSettings]\nBasedOn=SystemSettings"},
         "cycle DefaultEngine.ini:2",
         "based on itself"},
        {"a gap in the levels",
         "native",
         {LEVELS_INI, "[ShadowQuality@0]\n[ShadowQuality@2]\nr.A=2"},
         "level-gap DefaultScalability.ini:2",
         "no [ShadowQuality@1]"},
        {"a native level that sets a group",
         "native",
         {LEVELS_INI, "[A@0]\n[B@0]\nsg.A=0"},
         "level-sets-group DefaultScalability.ini:3",
         "may not set sg.A"},
        {"levels that apply each other",
         "ue5.8",
         {LEVELS_INI, "[TextureQuality@0]\nsg.ShadowQuality=1\n[ShadowQuality@1]\nsg.TextureQuality=0"},
         "cycle DefaultScalability.ini:4",
         "leads back here"},
        {"a missing fragment",
         "ue4.27",
         {PROFILES_INI, PHONE "+FragmentIncludes=F"},
         "unknown-fragment DefaultDeviceProfiles.ini:3",
         "[F DeviceProfileFragment]"},
        {"a missing parent",
         "native",
         {PROFILES_INI, PHONE "BaseProfileName=Mobil\n[Mobile DeviceProfile]"},
         "unknown-parent DefaultDeviceProfiles.ini:3",
         "did you mean 'Mobile'"},
        {"a cycle in native",
         "native",
         {PROFILES_INI, PHONE "BaseProfileName=Q\n[Q DeviceProfile]\nBaseProfileName=P"},
         "cycle DefaultDeviceProfiles.ini:5",
         "Q -> P -> Q"},
        {"a cycle in an engine",
         "ue4.27",
         {PROFILES_INI, PHONE "BaseProfileName=Q\n[Q DeviceProfile]\nBaseProfileName=P"},
         "cycle DefaultDeviceProfiles.ini:5",
         "Q -> P -> Q"},
        {"a profile that is its own parent",
         "ue5.8",
         {PROFILES_INI, PHONE "BaseProfileName=P"},
         "cycle DefaultDeviceProfiles.ini:3",
         "P -> P"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        if (android_model(&held, rows[i].file, rows[i].dialect))
            fail_msg("%s: there is a model", rows[i].rule);
        expect_text(rows[i].rule, findings_text(&held), rows[i].findings);
        const char *message = LAST(held.run.diags.findings)->message;
        if (!strstr(message, rows[i].words))
            fail_msg("%s: the message is: %s", rows[i].rule, message);
        memory_tree_end(&held);
    }
}

static void each_version_has_its_stock_groups(void **state)
{
    (void)state;
    static const struct {
        const char *dialect;
        size_t count;
    } rows[] = {{"native", 0}, {"ue4.27", 9}, {"ue5.3", 11}, {"ue5.4", 12}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        const model *built = android_model(&held, (test_file){PROFILES_INI, PHONE}, rows[i].dialect);
        size_t count = 0;
        EACH(group *const, item, built->groups) {
            count += group_is_in_use(built, *item);
            assert_int_equal((*item)->is_resolution, *item == built->resolution);
        }
        if (count != rows[i].count)
            fail_msg("%s has %zu groups", rows[i].dialect, count);
        memory_tree_end(&held);
    }
}

static void the_default_profile_follows_the_build(void **state)
{
    (void)state;
    static const struct {
        setup chosen;
        const char *platform, *profile;
    } rows[] = {
        {{.dialect = "ue4.27"}, "Windows", "WindowsNoEditor"},
        {{.dialect = "ue4.27", .build = "editor"}, "Windows", "Windows"},
        {{.dialect = "ue5.4"}, "Windows", "Windows"},
        {{.dialect = "ue5.4", .build = "editor"}, "Mac", "MacEditor"},
        {{.dialect = "ue5.4", .target = "server"}, "Linux", "LinuxServer"},
        {{.dialect = "ue4.27", .target = "client"}, "Windows", "WindowsClient"},
        {{.dialect = "ue5.4"}, "Android", "Android_Default"},
        {{.dialect = "ue5.4", .target = "client"}, "IOS", "IOS"},
        {{.dialect = "ue5.4"}, "Linux", "Linux"},
        {{.dialect = "native"}, "Linux", "Linux_Default"},
        {{.dialect = "native"}, "Android", "Android"},
        {{.dialect = "ue5.4", .launch = "-dp=P"}, "IOS", "P"},
        {{.dialect = "ue5.4", .launch = "-dp=P -DeviceProfile=Q"}, "IOS", "Q"},
        {{.dialect = "ue5.4", .launch = "-ini:Engine:[SystemSettings]:dp.Override=P"}, "IOS", "P"},
    };
    const test_file file = {PROFILES_INI, PHONE "[Linux_Default DeviceProfile]\nDeviceType=Linux"};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        const model *built = open_model(&held, file, rows[i].chosen, rows[i].platform, (model_options){0});
        expect_text(arena_format(&held.run.arena, "row %zu", i), built->default_profile->name, rows[i].profile);
        memory_tree_end(&held);
    }
}

static void options_read_more_than_the_platform_needs(void **state)
{
    (void)state;
    static const struct {
        model_options options;
        bool has_tablets_cvar, has_fragments_cvar, has_ghost;
    } rows[] = {
        {{0}, false, false, false},
        {{.profile = "Tablet"}, true, false, false},
        {{.reads_all_fragments = true}, false, true, false},
        {{.profile = "Ghost"}, false, false, false},
        {{.profile = "Ghost", .makes_missing_profile = true}, false, false, true},
    };
    const test_file file = {
        PROFILES_INI,
        PHONE "[Tablet DeviceProfile]\nDeviceType=IOS\n+CVars=r.T=1\n[F DeviceProfileFragment]\n+CVars=r.F=1"};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        const model *built = open_model(&held, file, (setup){.dialect = "ue5.4"}, "Android", rows[i].options);
        assert_int_equal(find_cvar(built, "r.T") != NULL, rows[i].has_tablets_cvar);
        assert_int_equal(find_cvar(built, "r.F") != NULL, rows[i].has_fragments_cvar);
        assert_int_equal(find_profile(built, "Ghost") != NULL, rows[i].has_ghost);
        memory_tree_end(&held);
    }
}

static void patterns_are_shared_and_their_faults_reported_on_request(void **state)
{
    (void)state;
    memory_tree held;
    const test_file file = {PROFILES_INI, RULES PATTERN_RULE("A", "[9-1]") PATTERN_RULE("B", "[9-1]")
                                              PATTERN_RULE("C", "a{2,1}") "+MatchProfile=(Match=())"};
    const model *built = android_model(&held, file, "ue5.4");
    assert_ptr_equal(built->rules.items[0].conditions.items[0].pattern,
                     built->rules.items[1].conditions.items[0].pattern);
    assert_string_equal(findings_text(&held), "");
    report_rule_faults(built);
    assert_string_equal(findings_text(&held), "bad-pattern DefaultDeviceProfiles.ini:4, bad-rule "
                                              "DefaultDeviceProfiles.ini:5, dead-pattern DefaultDeviceProfiles.ini:2");
    memory_tree_end(&held);
}

static void letter_case_tells_conditions_apart_only_where_a_device_can(void **state)
{
    (void)state;
    static const struct {
        const char *one, *other;
        cvb_compare compare;
        bool are_same;
    } rows[] = {
        {"Mali", "MALI", CVB_EQUAL, true},           {"Mali", "Adreno", CVB_EQUAL, false},
        {"Mali", "MALI", CVB_REGEX, false},          {"salt|ab12", "salt|AB12", CVB_HASH, true},
        {"salt|ab12", "SALT|ab12", CVB_HASH, false},
    };
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        buffer one = {.memory = &memory};
        buffer other = {.memory = &memory};
        add_condition_meaning(&one, "GpuFamily", rows[i].compare, rows[i].one);
        add_condition_meaning(&other, "GPUFAMILY", rows[i].compare, rows[i].other);
        if ((strcmp(buffer_text(&one), buffer_text(&other)) == 0) != rows[i].are_same)
            fail_msg("row %zu: '%s' against '%s'", i, rows[i].one, rows[i].other);
    }
    arena_free(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_would_stop_the_engine_gives_no_model),
        cmocka_unit_test(each_version_has_its_stock_groups),
        cmocka_unit_test(the_default_profile_follows_the_build),
        cmocka_unit_test(options_read_more_than_the_platform_needs),
        cmocka_unit_test(patterns_are_shared_and_their_faults_reported_on_request),
        cmocka_unit_test(letter_case_tells_conditions_apart_only_where_a_device_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
