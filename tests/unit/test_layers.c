/* Which files are read, in which order, and how each is merged. */
#include "config_text.h"
#include "project/layers/layer_names.h"
#include "project/platforms.h"

#define CUSTOM "-CustomConfig=Store"

static const test_file HIERARCHY[] = {
    {"Engine/Config/BaseEngine.ini", ""},
    {"Engine/Config/Android/BaseAndroidEngine.ini", ""},
    {ENGINE_INI, ""},
    {"Config/GeneratedEngine.ini", ""},
    {"Config/Custom/Store/DefaultEngine.ini", ""},
    {"Engine/Config/Android/AndroidEngine.ini", ""},
    {"Config/Android/AndroidEngine.ini", ""},
    {"Config/Android/GeneratedAndroidEngine.ini", ""},
    {"Config/Android/Custom/Store/AndroidEngine.ini", ""},
    {"Config/UserEngine.ini", ""},
    {0},
};
static const test_file LOCATIONS[] = {
    {"Config/Android/AndroidEngine.ini", ""},
    {"Restricted/NotForLicensees/Config/Android/AndroidEngine.ini", ""},
    {"Restricted/NoRedist/Config/Android/AndroidEngine.ini", ""},
    {"Restricted/LimitedAccess/Config/Android/AndroidEngine.ini", ""},
    {"Platforms/Android/Config/AndroidEngine.ini", ""},
    {"Restricted/NotForLicensees/Platforms/Android/Config/AndroidEngine.ini", ""},
    {"Restricted/NoRedist/Platforms/Android/Config/AndroidEngine.ini", ""},
    {"Restricted/LimitedAccess/Platforms/Android/Config/AndroidEngine.ini", ""},
    {0},
};
static const test_file INSIDE_ENGINE[] = {
    {"Engine/Game/" ENGINE_INI, ""}, {"Engine/Restricted/NotForLicensees/Game/" ENGINE_INI, ""}, {0}};
static const test_file SERVER[] = {{"Engine/Config/BaseDedicatedServerEngine.ini", ""},
                                   {ENGINE_INI, ""},
                                   {"Config/Android/AndroidEngine.ini", ""},
                                   {"Config/DedicatedServerEngine.ini", ""},
                                   {0}};
static const test_file WITH_PARENT[] = {{"Config/IOS/IOSEngine.ini", ""},
                                        {"Config/Android/AndroidEngine.ini", ""},
                                        {"Platforms/IOS/Config/IOSEngine.ini", ""},
                                        {"cvarc.yaml", "platforms: {Android: {parent: IOS}}"},
                                        {0}};
static const test_file ODD_CASE[] = {{"config/defaultengine.INI", ""}, {"config/ANDROID/androidEngine.ini", ""}, {0}};
static const test_file PLAIN[] = {{"Config/Engine.ini", ""}, {"Saved/Config/Android/Engine.ini", ""}, {0}};

static void layers_are_listed_in_order(void **state)
{
    static const struct {
        const char *rule;
        const test_file *files;
        setup options;
        const char *wanted; /* For each layer, its place in `files`. */
    } rows[] = {
        {"every step", HIERARCHY, {.dialect = "ue5.4", .launch = CUSTOM}, "0123456789"},
        {"custom layers need the switch", HIERARCHY, {.dialect = "ue5.4"}, "01235679"},
        {"4.27 has no custom layers", HIERARCHY, {.dialect = "ue4.27", .launch = CUSTOM}, "01235679"},
        {"4.26 has no generated layers", HIERARCHY, {.dialect = "ue4.26"}, "012569"},
        {"every location", LOCATIONS, {.dialect = "ue5.5", .build = "editor"}, "01234567"},
        {"a cooked game skips NoRedist", LOCATIONS, {.dialect = "ue5.5"}, "013457"},
        {"5.0 has no LimitedAccess", LOCATIONS, {.dialect = "ue5.0"}, "012456"},
        {"a project inside the engine", INSIDE_ENGINE, {.dialect = "ue5.4", .source = "Engine/Game"}, "01"},
        {"a server is a platform without a folder", SERVER, {.dialect = "ue5.4", .target = "server"}, "0123"},
        {"a game is no server", SERVER, {.dialect = "ue5.4"}, "12"},
        {"the chain of platforms is innermost", WITH_PARENT, {.dialect = "ue5.4"}, "012"},
        {"any letter case", ODD_CASE, {.dialect = "ue5.4"}, "01"},
        {"native reads plain names, and nothing saved", PLAIN, {.dialect = "native"}, "0"},
        {"Unreal reads neither", PLAIN, {.dialect = "ue5.8"}, ""},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        project *opened = memory_tree_open(&held, rows[i].files, rows[i].options);
        assert_non_null(opened);
        layer_list layers = list_layers(opened, &platform_named(opened, "Android")->chain, "Engine");
        buffer places = {.memory = opened->memory};
        EACH(const layer_file, item, layers)
            for (size_t at = 0; rows[i].files[at].path; at++)
                if (strcmp(item->path, rows[i].files[at].path) == 0)
                    buffer_add_format(&places, "%zu", at);
        expect_text(rows[i].rule, buffer_text(&places), rows[i].wanted);
        memory_tree_end(&held);
    }
}

static void a_layer_says_whose_it_is_before_it_is_read(void **state)
{
    (void)state;
    memory_tree held;
    const char *saved = "Engine=x.ini";
    const test_file files[] = {{"Config/IOS/IOSEngine.ini", ""}, {"x.ini", ""}, {0}};
    project *opened = memory_tree_open(&held, files, (setup){.dialect = "ue5.4", .saved = {&saved, 1, 1}});
    layer_list layers = list_layers(opened, &platform_named(opened, "IOS")->chain, "Engine");
    assert_int_equal(held.run.files_read.count, 0);
    assert_int_equal(layers.count, 3);
    assert_true(layers.items[0].owner == &opened->engine && layers.items[0].is_raw && !layers.items[0].type);
    assert_true(layers.items[1].owner == &opened->game && layers.items[1].mode == MERGE_LAYER);
    assert_string_equal(layers.items[1].platform, "IOS");
    assert_true(!layers.items[2].owner && layers.items[2].mode == MERGE_SAVED);
    memory_tree_end(&held);
}

static void a_file_name_gives_its_type(void **state)
{
    static const struct {
        const char *dialect, *platform, *stem, *type;
    } rows[] = {
        {"ue5.4", "", "DefaultEngine", "Engine"},
        {"ue5.4", "", "generatedGame", "Game"},
        {"ue5.4", "", "UserInput", "Input"},
        {"ue5.4", "", "DedicatedServerEngine", "Engine"},
        {"ue5.4", "", "BaseEngine", "none"},
        {"ue5.4", "", "Default", "none"},
        {"ue5.4", "", "Engine", "none"},
        {"native", "", "Engine", "Engine"},
        {"native", "", "DefaultConsoleVariables", "none"},
        {"ue5.4", "IOS", "IOSEngine", "Engine"},
        {"ue5.4", "IOS", "GeneratedIOSEngine", "Engine"},
        {"ue5.4", "IOS", "DefaultIOSEngine", "none"},
        {"native", "IOS", "Engine", "none"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        project *opened = memory_tree_open(&held, PLAIN, (setup){.dialect = rows[i].dialect});
        const char *type = type_of_layer_file(opened, rows[i].platform, rows[i].stem);
        expect_text(rows[i].stem, type ? type : "none", rows[i].type);
        memory_tree_end(&held);
    }
}

static const test_file INCLUDES[] = {{ENGINE_INI, "#!sub\\A.ini\n[S]\n.K=3"},
                                     {"Config/sub/A.ini", "#!../B.ini\n[S]\n.K=2"},
                                     {"Config/B.ini", "#!Missing.ini\n[S]\n.K=1"},
                                     {0}};
static const test_file CIRCLE[] = {{ENGINE_INI, "#!B.ini"}, {"Config/B.ini", "#!DefaultEngine.ini"}, {0}};
static const test_file OUTSIDE[] = {{"Game/" ENGINE_INI, "#!../../Outside.ini\n[S]"}, {"Outside.ini", "[S]\nK=1"}, {0}};
static const test_file TWO_CASES[] = {{ENGINE_INI, ""}, {"Config/defaultengine.ini", ""}, {0}};
static const test_file TWO_NAMES[] = {{ENGINE_INI, ""}, {"Config/Engine.ini", ""}, {0}};
static const test_file REDIRECTS[] = {{"Engine/Config/ConfigRedirects.ini", "[SectionNameRemap]\nOld=New\nNew=Newer"},
                                      {"Config/ConfigRedirects.ini", "[New]\nA=B\nB=C\nM=Other:N"},
                                      {ENGINE_INI, "[Old]\nA=1\nM=2\nZ=3"},
                                      {0}};
static const test_file LIST[] = {
    {ENGINE_INI, "[S]\n+K=a\n+K=b"}, {"x.ini", ";METADATA=(Diff=true)\n[S]\nK=c\nK=d\n+L=2"}, {0}};
static const char *extra_file_option[] = {"Engine=x.ini"};

static void layers_are_loaded(void **state)
{
    static const struct {
        const char *rule;
        const test_file *files;
        setup options;
        const char *wanted, *said;
    } rows[] = {
        {"an included file comes first", INCLUDES, {.dialect = "ue5.4"}, "[S] K=1 K=2 K=3", "no file 'Missing.ini'"},
        {"5.5 has no includes", INCLUDES, {.dialect = "ue5.5"}, "[S] K=3", NULL},
        {"a circle of includes", CIRCLE, {.dialect = "ue5.4"}, "", "leads back here"},
        {"an include stays inside", OUTSIDE, {.dialect = "ue5.4", .source = "Game"}, "[S]", "outside the given"},
        {"one name in two cases", TWO_CASES, {.dialect = "native"}, "", "differ only in letter case"},
        {"a plain name and a usual one", TWO_NAMES, {.dialect = "native"}, "", "two names for the same layer"},
        {"redirects apply once", REDIRECTS, {.dialect = "ue5.3"}, "[New] B=1 Z=3 [Other] N=2", NULL},
        {"5.1 has only the engine's", REDIRECTS, {.dialect = "ue5.1"}, "[New] A=1 M=2 Z=3", NULL},
        {"5.0 has none", REDIRECTS, {.dialect = "ue5.0"}, "[Old] A=1 M=2 Z=3", NULL},
        {"--layer merges", LIST, {.dialect = "ue5.6", .layers = {extra_file_option, 1, 1}}, "[S] K=a K=d L=2", NULL},
        {"--saved replaces", LIST, {.dialect = "ue5.6", .saved = {extra_file_option, 1, 1}}, "[S] K=c K=d +L=2", NULL},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        project *opened = memory_tree_open(&held, rows[i].files, rows[i].options);
        expect_text(rows[i].rule, engine_config_text(opened, ""), rows[i].wanted);
        if (rows[i].said)
            expect_said(rows[i].rule, &held, rows[i].said);
        memory_tree_end(&held);
    }
}

static void ini_switches_come_last(void **state)
{
    static const struct {
        const char *dialect, *build, *target, *launch, *wanted;
    } rows[] = {
        {"ue5.4", NULL, NULL, "-ini:Engine:[S]:K=c", "[S] K=c"},
        {"ue5.5", NULL, NULL, "-ini:Engine:[S]:K=c", "[S] K=a K=c"},
        {"ue5.4", NULL, NULL, "-ini:Engine:[S]:+K=b", "[S] K=b"},
        {"ue5.5", NULL, NULL, "-ini:Engine:[S]:+K=b,[S]:-K=a", "[S] K=b K=b"},
        {"ue4.27", NULL, NULL, "-ini:Engine:[S]:+K=c", "[S] K=a K=b +K=c"},
        {"ue5.8", NULL, NULL, "-ini:Engine:[S]:L=\"x,y\" -ini:Game:[S]:M=1 -ini:Engine:[S]:N={//}",
         "[S] K=a K=b L=x,y N={//}"},
        {"ue4.27", NULL, NULL, "-ini:Engine:[S]:L=\"x,y\",K=1", "[S] K=a K=b L=\"x"},
        {"ue5.6", "shipping", "game", "-ini:Engine:[S]:K=c", "[S] K=a K=b"},
        {"ue5.6", "shipping", "server", "-ini:Engine:[S]:K=c", "[S] K=a K=c"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        setup options = {
            .dialect = rows[i].dialect, .build = rows[i].build, .target = rows[i].target, .launch = rows[i].launch};
        expect_text(rows[i].launch, engine_config_text(memory_tree_open(&held, LIST, options), ""), rows[i].wanted);
        memory_tree_end(&held);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_are_listed_in_order), cmocka_unit_test(a_layer_says_whose_it_is_before_it_is_read),
        cmocka_unit_test(a_file_name_gives_its_type), cmocka_unit_test(layers_are_loaded),
        cmocka_unit_test(ini_switches_come_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
