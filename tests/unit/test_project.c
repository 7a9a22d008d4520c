/* Opening a project: its dialect, platforms, manifest and schema. */
#include "config_text.h"
#include "project/platforms.h"

#define BUILD_VERSION "UE/Engine/Build/Build.version"
#define INFO "/DataDrivenPlatformInfo.ini"
#define CHILD_OF_IOS "[DataDrivenPlatformInfo]\nIniParent=IOS"

static const char *joined(arena *memory, const name_list *names)
{
    buffer out = {.memory = memory};
    EACH(const char *const, name, *names)
        buffer_add_format(&out, "%s%s", out.count > 0 ? " " : "", *name);
    return buffer_text(&out);
}

static void the_dialect_comes_from_the_first_that_names_one(void **state)
{
    static const test_file witnesses[] = {
        {ENGINE_INI, ""},
        {"UE/Engine/Config/Base.ini", ""},
        {"G.uproject", "{\"EngineAssociation\": \"5.1\"}"},
        {BUILD_VERSION, "{\"MajorVersion\": 5, \"MinorVersion\": 2}"},
        {"cvarc.yaml", "dialect: ue5.3\nengine: UE\\Engine"},
    };
    static const struct {
        size_t file_count;
        const char *engine, *dialect, *wanted, *findings;
    } rows[] = {
        {2, NULL, NULL, "native", ""},
        {3, NULL, NULL, "ue5.1", "no-engine built in"},
        {4, "UE", NULL, "ue5.2", "assumed G.uproject"},
        {5, NULL, NULL, "ue5.3", "assumed G.uproject"},
        {5, NULL, "ue5.4", "ue5.4", "assumed G.uproject"},
        {2, "UE", "ue4.22", "ue4.26", "version-outside-table --dialect"},
        {2, "UE", "ue4.28", "ue4.27", "version-outside-table --dialect"},
        {2, "UE", "ue5.10", "ue5.8", "version-outside-table --dialect"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        test_file files[MOST_TEST_FILES] = {{0}};
        memcpy(files, witnesses, rows[i].file_count * sizeof *files);
        memory_tree_start(&held, files);
        const project *opened = open_project(&held.run, &(setup){.engine = rows[i].engine, .dialect = rows[i].dialect});
        expect_text(rows[i].wanted, opened ? opened->dialect->name : "not opened", rows[i].wanted);
        expect_text(rows[i].wanted, findings_text(&held), rows[i].findings);
        memory_tree_end(&held);
    }
}

static void the_release_comes_from_build_version(void **state)
{
    static const struct {
        const char *text, *wanted;
    } rows[] = {
        {"{\"MajorVersion\": 5, \"MinorVersion\": 4, \"PatchVersion\": 1}", "5.4.1"},
        {"{\"MajorVersion\": 5, \"MinorVersion\": 4,}", "5.4"},
        {"{\"MajorVersion\": 5}", "none"},
        {"5.4 or so", "none"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        const test_file files[] = {{ENGINE_INI, ""}, {"Engine/Build/Build.version", rows[i].text}, {0}};
        const char *release = engine_release(memory_tree_open(&held, files, (setup){.dialect = "ue5.4"}));
        expect_text(rows[i].text, release ? release : "none", rows[i].wanted);
        expect_text(rows[i].text, findings_text(&held), "");
        memory_tree_end(&held);
    }
}

static void a_platform_has_its_ancestors(void **state)
{
    static const struct {
        const char *dialect;
        test_file file;
        const char *wanted, *findings;
    } rows[] = {
        {"ue5.4", {"Engine/Config/TVOS" INFO, CHILD_OF_IOS}, "IOS TVOS", ""},
        {"ue5.4", {"Engine/Platforms/TVOS/Config" INFO, CHILD_OF_IOS}, "IOS TVOS", ""},
        {"ue5.8", {"Platforms/TVOS/Config" INFO, CHILD_OF_IOS}, "IOS TVOS", ""},
        {"ue5.6", {"Platforms/TVOS/Config" INFO, CHILD_OF_IOS}, "TVOS", ""},
        {"native", {"cvarc.yaml", "platforms: {TVOS: {parent: B}, B: {parent: A}}"}, "A B TVOS", ""},
        {"native",
         {"cvarc.yaml", "platforms:\n  TVOS: {parent: B}\n  B: {parent: TVOS}"},
         "B TVOS",
         "cycle cvarc.yaml:3"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        const test_file files[] = {{ENGINE_INI, ""}, {"Config/TVOS/TVOSEngine.ini", ""}, rows[i].file, {0}};
        project *opened = memory_tree_open(&held, files, (setup){.dialect = rows[i].dialect});
        expect_text(rows[i].file.path, joined(opened->memory, &platform_named(opened, "TVOS")->chain), rows[i].wanted);
        expect_text(rows[i].file.path, findings_text(&held), rows[i].findings);
        memory_tree_end(&held);
    }
}

static void platforms_are_device_types_and_folders_unless_listed(void **state)
{
    static const struct {
        test_file file;
        const char *wanted;
    } rows[] = {
        {{PROFILES_INI, "[A DeviceProfile]\nDeviceType=Win64\n[B DeviceProfile]\nDeviceType=Android_ASTC"},
         "Android Box Windows"},
        {{"Config/Pad/GeneratedPadEngine.ini", ""}, "Box Pad"},
        {{"Engine/Config/Pad/BasePadGame.ini", ""}, "Box Pad"},
        {{"Config/Tags/Tags.ini", ""}, "Box"},
        {{"Config/WindowsNoEditor/WindowsNoEditorEngine.ini", ""}, "Box"},
        {{"cvarc.yaml", "platforms:\n  Deck: {parent: Box}"}, "Deck"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        const test_file files[] = {
            {ENGINE_INI, ""}, {"Platforms/Box/Config/BoxScalability.ini", ""}, rows[i].file, {0}};
        project *opened = memory_tree_open(&held, files, (setup){.dialect = "ue5.4"});
        name_list names = list_platforms(opened);
        expect_text(rows[i].file.path, joined(opened->memory, &names), rows[i].wanted);
        memory_tree_end(&held);
    }
}

static void mistakes_in_yaml_name_the_line_and_the_cause(void **state)
{
    static const struct {
        const char *manifest, *schema, *place, *cause;
    } rows[] = {
        {"dialect: native\nplatfroms: {}", "", "cvarc.yaml:2", "did you mean 'platforms'"},
        {"build: shiping", "", "cvarc.yaml:1", "did you mean 'shipping'"},
        {"platforms:\n\tA: {}", "", "cvarc.yaml:2", "never with tabs"},
        {"platforms: {../x: {}}", "", "cvarc.yaml:1", "usable as a file name"},
        {"build: test\nbuild: editor", "", "cvarc.yaml:2", "given twice"},
        {"policy:\n  - {cvar: r.A}", "", "cvarc.yaml:2", "demands nothing"},
        {"policy:\n  - {max: 1}", "", "cvarc.yaml:2", "needs 'cvar'"},
        {"groups: {A: {levels: many}}", "", "cvarc.yaml:1", "whole number"},
        {"severities: {cycle: off}", "", "cvarc.yaml:1", "always an error"},
        {"- a", "", "cvarc.yaml:1", "must be a map"},
        {NULL, "cvars:\n  r.A: {type: flaot}", "cvars.yaml:2", "did you mean 'float'"},
        {NULL, "cvars:\n  r.A: {flags: [cheat, scalability]}", "cvars.yaml:2", "cannot go with"},
        {NULL, "cvars:\n  r.A: {type: int, default: x}", "cvars.yaml:2", "not a value of its type"},
        {NULL, "cvars:\n  r.A: {min: 2, max: 1}", "cvars.yaml:2", "min is above max"},
        {NULL, "cvars:\n  r.A: {type: string, max: 1}", "cvars.yaml:2", "a string has no range"},
        {NULL, "cvars:\n  r.A: {default: 1, min: 2}", "cvars.yaml:2", "outside its range"},
        {NULL, "cvars:\n  r.A: {default: 3, max: 2}", "cvars.yaml:2", "outside its range"},
        {NULL, "cvars:\n  r.A: {help: a, b c}", "cvars.yaml:2", "needs quotes"},
        {NULL,
         "cvars: {a: {}, b: {}, c: {}, d: {}, e: {}, f: {}, g: {}, h: {}, i: {}, j: {},"
         "k: {}, l: {}, m: {}, n: {}, o: {}, p: {}, q: {}, r: {}, s: {}, t: {},\n  d: {}}",
         "cvars.yaml:2", "given twice"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        const char *manifest_text = rows[i].manifest ? rows[i].manifest : "schema: cvars.yaml";
        const test_file files[] = {
            {ENGINE_INI, ""}, {"cvarc.yaml", manifest_text}, {"cvars.yaml", rows[i].schema}, {0}};
        if (memory_tree_open(&held, files, (setup){0}) || !strstr(findings_text(&held), rows[i].place))
            fail_msg("%s: not refused at %s; found: %s", rows[i].cause, rows[i].place, findings_text(&held));
        expect_said(rows[i].place, &held, rows[i].cause);
        memory_tree_end(&held);
    }
}

static void a_schema_may_use_aliases_and_merge_keys(void **state)
{
    (void)state;
    memory_tree held;
    const test_file files[] = {
        {ENGINE_INI, ""},
        {"cvarc.yaml", "schema: s.yaml"},
        {"s.yaml", "cvars:\n  r.B: &cheat {flags: [cheat]}\n  r.C: *cheat\n  r.A: {<<: *cheat, help: x}"},
        {0}};
    const project *opened = memory_tree_open(&held, files, (setup){0});
    assert_int_equal(opened->schema.entries.count, 3);
    EACH(schema_entry *const, entry, opened->schema.entries)
        assert_int_equal((*entry)->flags, CVC_FLAG_CHEAT);
    assert_string_equal(LAST(opened->schema.entries)->help, "x");
    memory_tree_end(&held);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_dialect_comes_from_the_first_that_names_one),
        cmocka_unit_test(the_release_comes_from_build_version),
        cmocka_unit_test(a_platform_has_its_ancestors),
        cmocka_unit_test(platforms_are_device_types_and_folders_unless_listed),
        cmocka_unit_test(mistakes_in_yaml_name_the_line_and_the_cause),
        cmocka_unit_test(a_schema_may_use_aliases_and_merge_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
