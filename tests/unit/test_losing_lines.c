/* Lines that lose to the engine or to earlier rules, their cures, and how text arranges findings. */
#include "check_tree.h"

#define ENGINES_PROFILES "Engine/Config/BaseDeviceProfiles.ini"
#define ENGINES_ANDROID_LEVELS "Engine/Config/Android/AndroidScalability.ini"
#define PATTERN(text) WHEN("GpuFamily", "Regex", text)
#define VERSION(compare, text)                                                                                         \
    WHEN("AndroidVersion", "Regex", "([0-9]+).*") "," WHEN("PreviousRegexMatch", compare, text)
#define TIERS                                                                                                          \
    PROFILE "DeviceType=Android\n[Low DeviceProfile]\nBaseProfileName=Android_Default\n+CVars=r.E=1\n" RULES RULE(     \
        "Low", GPU)
#define NEW_TIER "[Tier DeviceProfile]\nBaseProfileName=Android_Default\n+CVars=r.E=0\n"
#define MOVE "[Low DeviceProfile]\nBaseProfileName=Tier\n"

static const fault FAULTS[] = {
    {"hidden-rule", SEVERITY_WARNING, 3, "takes every",
     .bad = {PROFILES_INI, RULES RULE("Low", PATTERN("Z 6[0-9]+")) RULE("Android_Default", PATTERN("Z 6[45]0"))},
     .cured = {PROFILES_INI, RULES RULE("Low", PATTERN("Z 6[0-9]+")) RULE("Android_Default", PATTERN("Z [67]50"))}},
    {"hidden-rule", SEVERITY_WARNING, 4, "together take",
     .bad = {PROFILES_INI, RULES RULE("Low", GPU "," MODEL) RULE("Low", GPU "," WHEN("DeviceModel", "NotEqual", "x"))
                               RULE("Android_Default", PATTERN("Zeta 9"))},
     .cured = {PROFILES_INI, RULES RULE("Low", GPU "," MODEL) RULE("Android_Default", PATTERN("Zeta 9"))}},
    {"hidden-rule", SEVERITY_WARNING, 3, "takes every",
     .bad = {PROFILES_INI,
             RULES RULE("Low", VERSION("GreaterEqual", "9")) RULE("Android_Default", VERSION("Greater", "12"))},
     .cured = {PROFILES_INI,
               RULES RULE("Low", VERSION("Greater", "12")) RULE("Android_Default", VERSION("GreaterEqual", "9"))}},
    {"hidden-rule", SEVERITY_WARNING, 4, "together take",
     .bad = {PROFILES_INI, "[IOSDeviceMappings]\nPad1,[1-4]=Low\nPad1,[5-9]=Low\nPad1,[45]=Android_Default"},
     .cured = {PROFILES_INI, "[IOSDeviceMappings]\nPad1,[45]=Android_Default\nPad1,[1-4]=Low\nPad1,[5-9]=Low"},
     .beside = {"cvarc.yaml", "platforms: [IOS]"}},
    {"beaten-by-engine", SEVERITY_WARNING, 5, "r.E is 1 and not the 0 of Tier", .bad = {PROFILES_INI, NEW_TIER MOVE},
     .cured = {PROFILES_INI, NEW_TIER MOVE "-CVars=r.E=1"}, .beside = {ENGINES_PROFILES, TIERS}},
    {"beaten-by-engine", SEVERITY_WARNING, 2, "1 of the 1 profiles", .bad = {PROFILES_INI, PROFILE "+CVars=r.E=5"},
     .cured = {PROFILES_INI, PROFILE "+CVars=r.E=5\n[Low DeviceProfile]\n+CVars=r.E=5"},
     .beside = {ENGINES_PROFILES, TIERS}},
    {"beaten-by-engine", SEVERITY_WARNING, 2, "removal is undone", .bad = {LEVELS_INI, "[ShadowQuality@0]\n-r.A=0"},
     .cured = {LEVELS_INI, ""}, .beside = {ENGINES_ANDROID_LEVELS, "[ShadowQuality@0]\nr.A=8"}},
    {"unapplied-cvar", SEVERITY_WARNING, 3, "does not set r.A",
     .bad = {ENGINE_INI, "[TextureStreaming]\nPoolSize=1\nr.A=1"},
     .cured = {ENGINE_INI, "[TextureStreaming]\nPoolSize=1\n[/Script/Game.Settings]\nr.A=1"}},
    {"unapplied-cvar", SEVERITY_NOTE, 2, "[Forced]", .bad = {ENGINE_INI, "[Forced]\nr.X=1"},
     .cured = {ENGINE_INI, "[Forced]\nr.X=1\n" SYSTEM "BasedOn=Forced"}},
    {"bad-level", SEVERITY_WARNING, 2, "2% of", .bad = {PROFILES_INI, PROFILE "+CVars=sg.ResolutionQuality=2"},
     .cured = {PROFILES_INI, PROFILE "+CVars=sg.ResolutionQuality=0"}},
};

static void each_loser_gives_one_finding_and_its_cure_none(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++)
        expect_fault(&FAULTS[i]);
}

#define IOS_LOSES                                                                                                      \
    {"cvarc.yaml", ""}, {ANDROID_ENGINE_INI, ""}, {"Engine/Config/IOS/IOSEngine.ini", SYSTEM "r.X=2"},                 \
    {                                                                                                                  \
        ENGINE_INI, SYSTEM "r.X=1"                                                                                     \
    }
#define IOS_PROFILE "[IOS DeviceProfile]\nDeviceType=IOS\n"

static void what_may_be_meant_is_quiet(void **state)
{
    static const test_file rows[][5] = {
        /* As text, "9a" is above "9" and below "12". */
        {{PROFILES_INI,
          RULES RULE("Low", WHEN("GlVersion", "Less", "12")) RULE("Android_Default", WHEN("GlVersion", "Less", "9"))}},
        /* The second is hidden, but the automaton for the proof has a million states. */
        {{PROFILES_INI, RULES RULE("Low", PATTERN("a[ab]{20}c")) RULE("Android_Default", PATTERN("a[ab]{20}c[ab]"))}},
        {{PROFILES_INI, "[Mobile DeviceProfile]\n+CVars=sg.ShadowQuality=0\n" PROFILE "BaseProfileName=Mobile"},
         {ENGINES_PROFILES, TIERS "[Low DeviceProfile]\n+CVars=sg.ShadowQuality=1"}},
        {{PROFILES_INI, PROFILE "+CVars=r.E=1"}, {ENGINES_PROFILES, TIERS}},
        {{PROFILES_INI, IOS_PROFILE "-CVars=r.Y=1\n+CVars=r.Y=1"}, IOS_LOSES},
        {{"Game.uproject", "{\"TargetPlatforms\": [\"Android\"]}"}, IOS_LOSES},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_quiet(rows[i], COUNT_OF(rows[i]));
}

static void cures_name_files_that_are_read(void **state)
{
    static const struct {
        const char *cure;
        test_file files[5];
    } rows[] = {
        {"repeat the line in Config/IOS/IOSEngine.ini", {{PROFILES_INI, IOS_PROFILE "+CVars=r.Y=1"}, IOS_LOSES}},
        {"repeat the line in Config/IOS/IOSEngine.ini",
         {{"Game.uproject", "{\"TargetPlatforms\": [\"IOS\"]}"}, IOS_LOSES}},
        {"Config/Android/AndroidEngine.ini",
         {{ENGINE_INI, SYSTEM "r.X=1"}, {"Engine/Config/Android/AndroidEngine.ini", SYSTEM "r.X=2"}}},
        {"in Config/Android/AndroidScalability.ini, with -r.A=8",
         {{LEVELS_INI, "[ShadowQuality@0]\n-r.A=0"}, {ENGINES_ANDROID_LEVELS, "[ShadowQuality@0]\nr.A=8"}}},
        {"in Config/Android/AndroidEngine.ini", {{"Config/Android/ConsoleVariables.ini", "[Startup]\nr.X=1"}}},
        {"decide, delete Config/DefaultEngine.ini:2",
         {{LEVELS_INI, "[ShadowQuality@0]\nr.New=7"}, {ENGINE_INI, SYSTEM "r.New=5"}}},
        {"values that suit Android, in Config/Android/AndroidScalability.ini",
         {{LEVELS_INI, "[ShadowQuality@0]\nr.New=7"}, {"Config/Android/AndroidEngine.ini", SYSTEM "r.New=5"}}},
        {"to Config/DefaultGameUserSettings.ini if",
         {{"Config/Farm/DefaultGameUserSettings.ini", "[ScalabilityGroups]\nsg.ShadowQuality=1"}}},
        {"to Config/Android/AndroidEngine.ini", {{"Config/Andriod/DefaultEngine.ini", SYSTEM "r.X=1"}}},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        triage findings = check_stock_tree(&held, rows[i].files, COUNT_OF(rows[i].files)).findings;
        const char *cure = findings.counts[SEVERITY_WARNING] == 1 ? findings.shown.items[0]->cure : "no one warning";
        if (!strstr(cure, rows[i].cure))
            fail_msg("\"%s\" does not say \"%s\"", cure, rows[i].cure);
        memory_tree_end(&held);
    }
}

static void a_saved_list_must_repeat_what_should_stay(void **state)
{
    static const struct {
        const char *saved, *findings;
    } rows[] = {
        {PROFILE "CVars=r.B=2", "saved-list-wins Saved.ini:2"},
        {PROFILE "CVars=r.B=2\nCVars=r.A=5", ""},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        memory_tree_start(&held, (test_file[]){{PROFILES_INI, PROFILE "DeviceType=Android\n+CVars=r.A=1"},
                                               {"Engine/Config/Base.ini", ""},
                                               {"Player/Saved.ini", rows[i].saved},
                                               {NULL, NULL}});
        setup options = {.engine = "Engine", .dialect = "ue4.27"};
        PUSH(&held.run.arena, options.saved, "DeviceProfiles=Player/Saved.ini");
        triage findings = check_project(&held.run, &options, &(check_options){0}).findings;
        assert_int_equal(findings.counts[SEVERITY_WARNING], *rows[i].findings != '\0');
        assert_non_null(strstr(findings_text(&held), rows[i].findings));
        memory_tree_end(&held);
    }
}

static void broken_lines_come_first_and_one_cause_is_one_entry(void **state)
{
    const test_file files[] = {{ENGINE_INI, SYSTEM "r.X=1\nr.Y=1\n#r.Z=1"},
                               {"Engine/Config/Android/AndroidEngine.ini", SYSTEM "r.X=2\nr.Y=2"}};
    (void)state;
    memory_tree held;
    triage findings = check_stock_tree(&held, files, COUNT_OF(files)).findings;
    cause_list causes = group_by_cause(&held.run.arena, &findings.shown);
    assert_int_equal(findings.shown.count, 3);
    assert_int_equal(causes.count, 2);
    assert_int_equal(causes.items[0].items[0]->code, CODE_COMMENT_IS_ENTRY);
    assert_int_equal(causes.items[1].count, 2);
    memory_tree_end(&held);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_loser_gives_one_finding_and_its_cure_none), cmocka_unit_test(what_may_be_meant_is_quiet),
        cmocka_unit_test(cures_name_files_that_are_read), cmocka_unit_test(a_saved_list_must_repeat_what_should_stay),
        cmocka_unit_test(broken_lines_come_first_and_one_cause_is_one_entry)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
