/* Which plugins are found and on, and which of their files boot merges. */
#include "boot_table.h"

// clang-format off
#define SETS(value) "[SystemSettings]\nr.A=" #value "\n"
#define SHIPPED {ENGINE_INI, SETS(0)}
#define PLUGIN(folder, name, fields, value) \
    {folder "/" name ".uplugin", "{" fields "}"}, {folder "/Config/Engine.ini", SETS(value)}
#define STOCK {"Engine/Config/BaseEngine.ini", SETS(0)}, {"Config/DefaultGame.ini", ""}
#define BEATEN " | beaten-by-engine DefaultEngine.ini:2"
#define RAIN(fields) STOCK, PLUGIN("Plugins/Rain", "Rain", fields, 1)
#define ENGINES_RAIN(fields) SHIPPED, PLUGIN("Engine/Plugins/Rain", "Rain", fields, 1)
#define NAMES_RAIN(fields) "\"Plugins\": [{\"Name\": \"Rain\", " fields "}]"
#define UPROJECT(fields) {"Game.uproject", "{" fields "}"}
#define ENABLED "\"Enabled\": true"
#define DISABLED "\"Enabled\": false"
#define ON_REQUEST ENABLED ", \"TargetsToExplicitlyLoad\": [\"Game\"]"
#define LEFT_OUT " | ignored-option built in"
#define ON "1 SystemSettingsIni"
#define OFF "0 SystemSettingsIni"

static void the_first_to_name_a_plugin_decides(void **state)
{
    (void)state;
    static const boot_case rows[] = {
        {"a project's is on", ON, .files = {RAIN("")}},
        {"unless it says otherwise", OFF, .files = {RAIN("\"EnabledByDefault\": false")}},
        {"the engine's is off", OFF, .files = {ENGINES_RAIN("")}},
        {"or as it says", ON BEATEN, .files = {ENGINES_RAIN("\"EnabledByDefault\": True,")}},
        {"all the engine's can be off", OFF, .platform = "IOS",
         .files = {ENGINES_RAIN("\"EnabledByDefault\": true"), UPROJECT("\"DisableEnginePluginsByDefault\": true")}},
        {"the .uproject turns on", ON BEATEN, .files = {ENGINES_RAIN(""), UPROJECT(NAMES_RAIN(ENABLED))}},
        {"and off", OFF, .files = {RAIN(""), UPROJECT(NAMES_RAIN(DISABLED))}},
        {"the manifest beats it", ON,
         .files = {RAIN(""), UPROJECT(NAMES_RAIN(DISABLED)), {"cvarc.yaml", "plugins: {rain: on}"}}},
        {"also by platform", OFF, .files = {RAIN(""), {"cvarc.yaml", "plugins: {Rain: [IOS]}"}}},
        {"which may be misspelt", OFF " | unknown-platform cvarc.yaml:1",
         .files = {RAIN(""), {"cvarc.yaml", "plugins: {Rain: [Andriod]}"}}},
        {"a switch beats the manifest", OFF LEFT_OUT, .options = {.launch = "-DisablePlugins=Snow,Rain"},
         .files = {RAIN(""), {"cvarc.yaml", "plugins: {Rain: true}"}}},
        {"enabling is read first", ON, .options = {.launch = "-DisablePlugins=Rain -EnablePlugins=Rain"}, .files = {RAIN("")}},
        {"a misspelt name in the manifest", "refused | unknown-name cvarc.yaml:1",
         .files = {ENGINES_RAIN(""), {"cvarc.yaml", "plugins: {Rian: true}"}}},
        {"a needed one is on regardless", ON,
         .files = {RAIN(""), UPROJECT(NAMES_RAIN(DISABLED)), {"Plugins/Sky/Sky.uplugin", "{" NAMES_RAIN(ENABLED) "}"}}},
        {"but not for one that is off", OFF,
         .files = {ENGINES_RAIN(""), {"Engine/Plugins/Sky/Sky.uplugin", "{" NAMES_RAIN(ENABLED) "}"}}},
        {"one that needs itself", ON, .files = {RAIN(NAMES_RAIN(ENABLED))}},
        {"one that is loaded on request", OFF, .files = {RAIN("\"ExplicitlyLoaded\": true")}},
        {"or for this target, from 5.8", OFF, .options = {.dialect = "ue5.8"}, .files = {RAIN(""), UPROJECT(NAMES_RAIN(ON_REQUEST))}},
        {"not for another", ON, .options = {.dialect = "ue5.8", .target = "server"}, .files = {RAIN(""), UPROJECT(NAMES_RAIN(ON_REQUEST))}},
        {"nor before", ON, .files = {RAIN(""), UPROJECT(NAMES_RAIN(ON_REQUEST))}},
        {"nor if another needs it", ON, .options = {.dialect = "ue5.8"},
         .files = {RAIN(""), UPROJECT(NAMES_RAIN(ON_REQUEST)), {"Plugins/Sky/Sky.uplugin", "{" NAMES_RAIN(ENABLED) "}"}}},
    };
    expect_boots(rows, COUNT_OF(rows));
}

#define IDLE_RAIN RAIN("\"EnabledByDefault\": false")

static void a_switch_is_applied_or_reported(void **state)
{
    (void)state;
    static const boot_case rows[] = {
        {"all on", ON, .options = {.launch = "-EnableAllPlugins"}, .files = {IDLE_RAIN}},
        {"but for some", OFF, .options = {.launch = "-EnableAllPlugins -ExceptPlugins=R*"}, .files = {IDLE_RAIN}},
        {"or the restricted ones", OFF, .options = {.launch = "-EnableAllPlugins -ExceptRestrictedPlugins"},
         .files = {STOCK, PLUGIN("Restricted/NoRedist/Plugins/Rain", "Rain", "\"EnabledByDefault\": false", 1)}},
        {"none, not even the project's", OFF, .options = {.launch = "-NoEnginePlugins"}, .files = {RAIN("")}, .platform = "IOS"},
        {"but those that a switch names", ON, .options = {.launch = "-NoEnginePlugins -EnablePlugins=Rain"}, .files = {RAIN("")}, .platform = "IOS"},
        {"a wildcard", ON, .options = {.launch = "-EnablePlugins=r?i*"}, .files = {IDLE_RAIN}},
        {"to turn off", OFF, .options = {.launch = "-DisablePlugins=*ain"}, .files = {RAIN("")}},
        {"which ue4 lacks", OFF LEFT_OUT, .options = {.dialect = "ue4.27", .launch = "-EnablePlugins=R*"}, .files = {IDLE_RAIN}},
        {"only the first of a name", ON LEFT_OUT, .options = {.launch = "-DisablePlugins=X* -DisablePlugins=Rain"}, .files = {RAIN("")}},
        {"console commands", OFF LEFT_OUT, .options = {.launch = "-ExecCmds=\"r.A 1, stat fps\""}, .files = {SHIPPED}},
        {"another Default file", OFF LEFT_OUT, .options = {.launch = "-DEFENGINEINI=a.ini"}, .files = {SHIPPED}},
        {"another saved copy", OFF LEFT_OUT, .options = {.launch = "-GameUserSettingsINI=a.ini"}, .files = {SHIPPED}},
        {"no word of the harmless", OFF, .options = {.launch = "-log -vsyncer -ini:Game:[A]:Mini=1"}, .files = {SHIPPED}},
    };
    expect_boots(rows, COUNT_OF(rows));
}

#define TIERS \
    {PROFILES_INI, "[Android DeviceProfile]\n+CVars=r.A=1\n[Android_Default DeviceProfile]\nBaseProfileName=Android\n+CVars=r.A=2\n"}
#define NAMES_SELECTOR(fields) "\"Plugins\": [{\"Name\": \"AndroidDeviceProfileSelector\", " fields "}]"
#define LEAN "\"DisableEnginePluginsByDefault\": true"

static void without_the_selector_every_phone_gets_android(void **state)
{
    (void)state;
    static const boot_case rows[] = {
        {"it is on by default", "2 DeviceProfile", .files = {TIERS, UPROJECT("")}},
        {"off with the engine's others", "1 DeviceProfile | selector-off Game.uproject", .files = {TIERS, UPROJECT(LEAN)}},
        {"or by name", "1 DeviceProfile | selector-off Game.uproject", .files = {TIERS, UPROJECT(NAMES_SELECTOR(DISABLED))}},
        {"also where the engine has its plugins", "1 DeviceProfile | selector-off Game.uproject",
         .files = {TIERS, UPROJECT(LEAN), {"Engine/Plugins/A/AndroidDeviceProfileSelector.uplugin", "{\"EnabledByDefault\": true}"}}},
        {"turned on again", "2 DeviceProfile", .files = {TIERS, UPROJECT(LEAN ", " NAMES_SELECTOR(ENABLED))}},
        {"or by the build target", "2 DeviceProfile", .files = {TIERS, UPROJECT(LEAN), {"cvarc.yaml", "plugins: {AndroidDeviceProfileSelector: true}"}}},
        {"the stock module", "1 DeviceProfile | selector-off Game.uproject",
         .files = {TIERS, UPROJECT(LEAN), {ENGINE_INI, "[DeviceProfileManager]\nDeviceProfileSelectionModule=AndroidDeviceProfileSelectorRuntime\n"}}},
        {"a studio's own selector", "2 DeviceProfile",
         .files = {TIERS, UPROJECT(LEAN), {ENGINE_INI, "[DeviceProfileManager]\nDeviceProfileSelectionModule=Ours\n"}}},
        {"native needs none", "2 DeviceProfile", .options = {.dialect = "native"}, .files = {TIERS, UPROJECT(LEAN)}},
    };
    expect_boots(rows, COUNT_OF(rows));
}

#define LISTS(list) RAIN(""), UPROJECT(NAMES_RAIN(ENABLED ", " list))

static void lists_rule_a_plugin_out(void **state)
{
    (void)state;
    static const boot_case rows[] = {
        {"a denied platform", OFF, .files = {LISTS("\"PlatformDenyList\": [\"Android\"]")}},
        {"Windows is Win64", ON, .files = {LISTS("\"PlatformAllowList\": [\"Win64\"]")}, .platform = "Windows"},
        {"an empty list passes", ON, .files = {LISTS("\"PlatformAllowList\": []")}},
        {"unless it is explicit", OFF, .files = {LISTS("\"HasExplicitPlatforms\": true")}},
        {"a target", OFF, .options = {.target = "server"}, .files = {LISTS("\"TargetAllowList\": [\"Game\"]")}},
        {"the editor is a target", OFF, .options = {.build = "editor"}, .files = {LISTS("\"TargetDenyList\": [\"Editor\"]")}},
        {"a build", OFF, .options = {.build = "shipping"}, .files = {LISTS("\"TargetConfigurationDenyList\": [\"Shipping\"]")}},
        {"ue5 takes the old names", OFF, .files = {LISTS("\"BlacklistPlatforms\": [\"Android\"]")}},
        {"ue4 lacks the new ones", ON, .options = {.dialect = "ue4.27"}, .files = {LISTS("\"PlatformDenyList\": [\"Android\"]")}},
        {"an unsupported platform", OFF, .files = {RAIN("\"SupportedTargetPlatforms\": [\"IOS\"]")}},
        {"which the editor ignores", ON, .options = {.build = "editor"}, .files = {RAIN("\"SupportedTargetPlatforms\": [\"IOS\"]")}},
        {"a module's lists do not count", ON, .files = {RAIN("\"Modules\": [{\"PlatformDenyList\": [\"Android\"]}]")}},
    };
    expect_boots(rows, COUNT_OF(rows));
}

#define TWO_RAINS RAIN("\"Version\": 1"), PLUGIN("Plugins/Updates/Rain", "Rain", "\"Version\": 2", 2)

static void plugins_are_found_where_the_engine_looks(void **state)
{
    (void)state;
    static const boot_case rows[] = {
        {"at any depth, in a folder of any name", ON, .files = {STOCK, PLUGIN("Plugins/A/B/Rain-1.2", "Rain", "", 1)}},
        {"not inside a plugin", ON, .files = {RAIN(""), PLUGIN("Plugins/Rain/Content/Sun", "Sun", "", 2)}},
        {"a mod", ON, .files = {STOCK, PLUGIN("Mods/Rain", "Rain", "", 1)}},
        {"a platform's", ON, .files = {STOCK, PLUGIN("Platforms/Android/Plugins/Rain", "Rain", "", 1)}},
        {"not another's", OFF, .files = {STOCK, PLUGIN("Platforms/IOS/Plugins/Rain", "Rain", "", 1)}},
        {"an additional folder", ON,
         .files = {STOCK, PLUGIN("More/Rain", "Rain", "", 1), UPROJECT("\"AdditionalPluginDirectories\": [\"More\"]")}},
        {"one that is missing", OFF " | bad-plugin Game.uproject",
         .files = {SHIPPED, UPROJECT("\"AdditionalPluginDirectories\": [\"More\"]")}},
        {"the project's hides the engine's", OFF,
         .files = {ENGINES_RAIN("\"EnabledByDefault\": true"), {"Plugins/Rain/Rain.uplugin", "{}"}}},
        {"native looks only in an Unreal project", "unset", .options = {.dialect = "native"}, .files = {RAIN(""), {ENGINE_INI, "[SystemSettings]\nr.B=1\n"}}},
        {"such as this", ON, .options = {.dialect = "native"}, .files = {RAIN(""), UPROJECT("")}},
        {"a restricted one", ON, .files = {STOCK, PLUGIN("Restricted/NoRedist/Plugins/Rain", "Rain", "", 1)}},
        {"also a platform's", ON, .files = {STOCK, PLUGIN("Restricted/Ours/Platforms/Android/Plugins/Rain", "Rain", "", 1)}},
        {"the higher version", "2 SystemSettingsIni", .files = {TWO_RAINS}},
        {"unless one is asked for", ON, .files = {TWO_RAINS, UPROJECT(NAMES_RAIN(ENABLED ", \"Version\": 1"))}},
        {"in ue4 the first", ON " | plugin-conflict Rain.uplugin", .options = {.dialect = "ue4.27"}, .files = {TWO_RAINS}},
        {"a bad descriptor in the engine", ON " | bad-plugin Sun.uplugin:2",
         .files = {RAIN(""), {"Engine/Plugins/Sun/Sun.uplugin", "{\n\"A\": 1 \"B\": 2}"}}},
        {"and in the project", "refused | bad-input Rain.uplugin:1", .files = {RAIN("\"A\"")}},
    };
    expect_boots(rows, COUNT_OF(rows));
}

#define FOR_ANDROID {"Plugins/Rain/Config/Android/AndroidEngine.ini", SETS(2)}

static void only_some_files_are_merged(void **state)
{
    (void)state;
    static const char *saved[] = {"Engine=Saved/Engine.ini"};
    static const boot_case rows[] = {
        {"above the project's file", ON BEATEN, .files = {SHIPPED, RAIN("")}},
        {"and its platform file", ON " | beaten-by-engine AndroidEngine.ini:2", .files = {RAIN(""), {"Config/Android/AndroidEngine.ini", SETS(2)}}},
        {"a platform file from 5.5", "2 SystemSettingsIni", .options = {.dialect = "ue5.5"}, .files = {RAIN(""), FOR_ANDROID}},
        {"and not before", ON " | unread-file AndroidEngine.ini:2", .options = {.dialect = "ue5.4"}, .files = {RAIN(""), FOR_ANDROID}},
        {"then an extension's", "3 SystemSettingsIni",
         .files = {RAIN(""), FOR_ANDROID,
                   {"Platforms/Android/Plugins/Rain/Rain_Android.uplugin", "{\"bIsPluginExtension\": true}"},
                   {"Platforms/Android/Plugins/Rain/Config/AndroidEngine.ini", SETS(3)}}},
        {"never a Default file", ON " | unread-file DefaultEngine.ini:2",
         .files = {RAIN(""), {"Plugins/Rain/Config/DefaultEngine.ini", SETS(2)}}},
        {"which may hold other things", ON,
         .files = {RAIN(""), {"Plugins/Rain/Config/DefaultRain.ini", "[CoreRedirects]\n+A=B\n"}}},
        {"a merged file is checked", ON " | wrong-file Scalability.ini:1",
         .files = {RAIN(""), {"Plugins/Rain/Config/Scalability.ini", SETS(2)}}},
        {"two plugins go by path", "2 SystemSettingsIni | plugin-conflict Engine.ini:2",
         .files = {RAIN(""), PLUGIN("Plugins/Sun", "Sun", "", 2)}},
        {"and may agree", ON, .files = {RAIN(""), PLUGIN("Plugins/Sun", "Sun", "", 1)}},
        {"the engine's come first", ON " | plugin-conflict Engine.ini:2",
         .files = {RAIN(""), PLUGIN("Engine/Plugins/Sun", "Sun", "\"EnabledByDefault\": true", 2)}},
        {"above a saved copy in ue4", ON " | beaten-by-engine Engine.ini:2", .options = {.dialect = "ue4.27", .saved = {saved, 1, 1}},
         .files = {RAIN(""), {"Saved/Engine.ini", SETS(2)}}},
        {"below it from 5.5", "2 SystemSettingsIni", .options = {.dialect = "ue5.5", .saved = {saved, 1, 1}},
         .files = {RAIN(""), {"Saved/Engine.ini", SETS(2)}}},
        {"the project has the last word from 5.8", "2 SystemSettingsIni", .options = {.dialect = "ue5.8"},
         .files = {RAIN(""), {"Config/PluginOverrideEngine.ini", SETS(2)}}},
        {"and not before", ON " | unread-file PluginOverrideEngine.ini:1", .files = {RAIN(""), {"Config/PluginOverrideEngine.ini", SETS(2)}}},
        {"the manifest's layers follow", "2 SystemSettingsIni",
         .files = {RAIN(""), {"More/A.ini", SETS(2)}, {"More/B.ini", SETS(3)},
                   {"cvarc.yaml", "layers: [{type: Engine, file: More/A.ini}, {type: Engine, file: More/B.ini, platform: IOS}]"}}},
    };
    expect_boots(rows, COUNT_OF(rows));
}

#define SCRIPT(lines) SHIPPED, {"Build/Android/configrules.txt", "// version:1\n" lines}
#define READS_TIER \
    {PROFILES_INI, "[Low DeviceProfile]\n[Android_Default DeviceProfile]\n" \
                   "[/Script/AndroidDeviceProfileSelector.AndroidDeviceProfileMatchingRules]\n" \
                   "+MatchProfile=(Profile=Low,Match=((SourceType=SRC_ConfigRuleVar,MatchString=\"Tier|1\")))\n"}

static void config_rules_cast_doubt_only_where_they_could_matter(void **state)
{
    (void)state;
    static const boot_case rows[] = {
        {"Profile", OFF " | game-may-choose configrules.txt:2", .files = {SCRIPT("condition:((A=1),(B=2)),(x=1,Profile=Low)")}},
        {"not on another platform", OFF, .files = {SCRIPT("set:(Profile=Low)")}, .platform = "IOS"},
        {"not in a comment, a test or a text", OFF,
         .files = {SCRIPT("// set:(Profile=Low)\ncondition:((Profile=1)),(log=\"a,Profile=b\")\nSet:(Profile=Low)")}},
        {"not without a version", OFF, .files = {SHIPPED, {"Build/Android/configrules.txt", "set:(Profile=Low)"}}},
        {"a variable that a rule reads", OFF " | game-may-choose configrules.txt:2", .files = {SCRIPT("set:(tier=1)"), READS_TIER}},
        {"but no other", OFF, .files = {SCRIPT("set:(other=1)"), READS_TIER}},
        {"a cvar", OFF " | config-rules configrules.txt:3", .files = {SCRIPT("\r\n  set:(APPEND_cvar_r.A=1)\r\n")}},
        {"which shipping ignores", OFF, .options = {.build = "shipping"}, .files = {SCRIPT("set:(cvar_r.A=1)")}},
    };
    expect_boots(rows, COUNT_OF(rows));
}
// clang-format on

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_to_name_a_plugin_decides),
        cmocka_unit_test(a_switch_is_applied_or_reported),
        cmocka_unit_test(without_the_selector_every_phone_gets_android),
        cmocka_unit_test(lists_rule_a_plugin_out),
        cmocka_unit_test(plugins_are_found_where_the_engine_looks),
        cmocka_unit_test(only_some_files_are_merged),
        cmocka_unit_test(config_rules_cast_doubt_only_where_they_could_matter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
