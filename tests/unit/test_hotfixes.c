/* What a hotfix and a game feature do after boot, by version. */
#include "boot_table.h"

// clang-format off
#define CVARS(value) "[ConsoleVariables]\nr.A=" #value "\n"
#define SHIPPED {ENGINE_INI, "[SystemSettings]\nr.A=0\n"}
#define PROFILE_HEADER "[Android_Default DeviceProfile]\n"
#define PROFILE_SETS(entry) {PROFILES_INI, PROFILE_HEADER "+CVars=" entry "\n"}
#define LEVEL(number, value) "[ShadowQuality@" #number "]\nr.A=" #value "\n"
#define LEVELS {LEVELS_INI, LEVEL(0, 0) LEVEL(1, 1) LEVEL(2, 2) LEVEL(3, 3) LEVEL(Cine, 4)}
#define FIX(name, text) {"fix/" name ".ini", text}
#define IN(version) {.dialect = "ue" version, .hotfix = "fix"}
#define UNCHANGED "0 SystemSettingsIni"

static void a_build_takes_some_files_in_order(void **state)
{
    (void)state;
    static const boot_case rows[] = {
        {"the platform's last", "2 Hotfix", .options = IN("5.6"), .files = {SHIPPED, FIX("Android_Engine", CVARS(2)), FIX("DefaultEngine", CVARS(1))}},
        {"not another platform's, nor a server's", "1 Hotfix", .options = IN("5.6"),
         .files = {SHIPPED, FIX("IOS_Engine", CVARS(2)), FIX("DedicatedServerEngine", CVARS(3)), FIX("DefaultEngine", CVARS(1))}},
        {"a server's", "3 Hotfix", .options = {.hotfix = "fix", .target = "server"},
         .files = {SHIPPED, FIX("DedicatedServerEngine", CVARS(3)), FIX("DefaultEngine", CVARS(1))}},
        {"by the build's name", "1 SystemSettingsIni | unread-file Windows_Engine.ini:1", .options = IN("4.27"),
         .files = {SHIPPED, FIX("WindowsNoEditor_Engine", CVARS(1)), FIX("Windows_Engine", CVARS(2))}, .platform = "Windows"},
        {"not by a layer's name", UNCHANGED " | unread-file AndroidEngine.ini:1", .options = IN("5.6"), .files = {SHIPPED, FIX("AndroidEngine", CVARS(1))}},
        {"a prefix", "2 Hotfix | unread-file DefaultEngine.ini:1", .options = {.hotfix = "fix", .launch = "-HOTFIXPREFIX=QA"},
         .files = {SHIPPED, FIX("QA_DefaultEngine", CVARS(2)), FIX("DefaultEngine", CVARS(1))}},
        {"which may end in its underscore", "2 Hotfix", .options = {.hotfix = "fix", .launch = "-HOTFIXPREFIX=QA_"},
         .files = {SHIPPED, FIX("QA_DefaultEngine", CVARS(2))}},
        {"and which shipping ignores", "1 Hotfix | ignored-option built in", .options = {.hotfix = "fix", .launch = "-HOTFIXPREFIX=QA", .build = "shipping"},
         .files = {SHIPPED, FIX("DefaultEngine", CVARS(1))}},
        {"a branch after the unmarked", "2 Hotfix | ignored-option Ver-8_DefaultEngine.ini", .options = IN("5.6"),
         .files = {SHIPPED, {"Engine/Build/Build.version", "{\"Changelist\": 7, \"BranchName\": \"++Game+Main\"}"},
                   FIX("Branch-Main_DefaultEngine", CVARS(2)), FIX("DefaultEngine", CVARS(1)), FIX("Ver-8_DefaultEngine", CVARS(3))}},
        {"a version", "3 Hotfix", .options = {.hotfix = "fix", .launch = "-networkversionoverride=8"},
         .files = {SHIPPED, FIX("Ver-8_DefaultEngine", CVARS(3))}},
        {"no folder", "refused | cannot-read fix", .options = IN("5.6"), .files = {SHIPPED}},
    };
    expect_boots(rows, COUNT_OF(rows));
}

#define SHIPPED_CVARS {ENGINE_INI, CVARS(0)}, PROFILE_SETS("r.A=2"), FIX("DefaultEngine", "[ConsoleVariables]\nr.B=1\n")

static void cvars_are_set_as_the_version_does(void **state)
{
    (void)state;
    static const boot_case rows[] = {
        {"up to 5.2 a profile wins", "2 DeviceProfile | never-wins DefaultEngine.ini:2", .options = IN("5.2"),
         .files = {PROFILE_SETS("r.A=2"), FIX("DefaultEngine", CVARS(1))}},
        {"then the hotfix does", "1 Hotfix", .options = IN("5.3"), .files = {PROFILE_SETS("r.A=2"), FIX("DefaultEngine", CVARS(1))}},
        {"with the shipped lines too", "0 Hotfix | never-wins DefaultDeviceProfiles.ini:2", .options = IN("5.5"), .files = {SHIPPED_CVARS}},
        {"until 5.6", "2 DeviceProfile", .options = IN("5.6"), .files = {SHIPPED_CVARS}},
        {"which takes any type", "1 Hotfix", .options = IN("5.6"), .files = {SHIPPED, FIX("DefaultGame", CVARS(1))}},
        {"as 5.5 does not", UNCHANGED " | idle-after-boot DefaultGame.ini:2", .options = IN("5.5"), .files = {SHIPPED, FIX("DefaultGame", CVARS(1))}},
        {"unless asked", "1 Hotfix", .options = IN("5.5"),
         .files = {{ENGINE_INI, "[ConsoleVariables]\nini.UseNewDynamicLayersForHotfix=1\n"}, FIX("DefaultGame", CVARS(1))}},
        {"boot's other sections", UNCHANGED " | idle-after-boot DefaultEngine.ini:2", .options = IN("5.6"),
         .files = {SHIPPED, FIX("DefaultEngine", "[SystemSettings]\nr.A=1\n")}},
        {"a removal", UNCHANGED " | idle-after-boot DefaultEngine.ini:2", .options = IN("5.4"),
         .files = {{ENGINE_INI, CVARS(0)}, FIX("DefaultEngine", "[ConsoleVariables]\n-r.A=0\n")}},
        {"which in a layer is a set", "5 Hotfix | idle-after-boot DefaultEngine.ini:2", .options = IN("5.6"),
         .files = {SHIPPED, FIX("DefaultEngine", "[ConsoleVariables]\n-r.A=5\n")}},
        {"that a later line beats", "1 Hotfix | idle-after-boot DefaultEngine.ini:2", .options = IN("5.6"),
         .files = {SHIPPED, FIX("DefaultEngine", "[ConsoleVariables]\n-r.A=5\n+r.A=1\n")}},
        {"a misspelt header", UNCHANGED " | unknown-section DefaultEngine.ini:1", .options = IN("5.6"),
         .files = {SHIPPED, FIX("DefaultEngine", "[ConsoleVariable]\nr.A=1\n")}},
    };
    expect_boots(rows, COUNT_OF(rows));
}

#define SETS_GROUP FIX("DefaultEngine", "[ConsoleVariables]\nsg.ShadowQuality=1\n")

static void levels_and_profiles_change_only_in_a_layer(void **state)
{
    (void)state;
    static const boot_case rows[] = {
        {"a group's members get the layer's tag", "1 Hotfix", .options = IN("5.6"), .files = {LEVELS, SETS_GROUP}},
        {"before, the group is set", "1 Scalability | option-locked DefaultEngine.ini:2", .options = IN("5.5"), .files = {LEVELS, SETS_GROUP}},
        {"the present level at once", "9 Scalability", .options = IN("5.6"), .files = {LEVELS, FIX("DefaultScalability", LEVEL(3, 9))}},
        {"not another", "3 Scalability", .options = IN("5.6"), .files = {LEVELS, FIX("DefaultScalability", LEVEL(1, 9))}},
        {"before, it waits", "3 Scalability | idle-after-boot DefaultScalability.ini:2", .options = IN("5.5"),
         .files = {LEVELS, FIX("DefaultScalability", LEVEL(3, 9))}},
        {"for the next set", "9 Scalability | idle-after-boot DefaultScalability.ini:2", .options = IN("5.5"),
         .files = {LEVELS, FIX("DefaultScalability", LEVEL(1, 9))}, .set = "sg.ShadowQuality=1"},
        {"the profile again", "5 DeviceProfile", .options = IN("5.6"),
         .files = {PROFILE_SETS("r.A=2"), FIX("DefaultDeviceProfiles", PROFILE_HEADER "+CVars=r.A=5\n")}},
        {"with its other entries", "2 DeviceProfile", .options = IN("5.6"),
         .files = {PROFILE_SETS("r.A=2"), FIX("DefaultDeviceProfiles", PROFILE_HEADER "+CVars=r.B=5\n")}},
        {"not before", "2 DeviceProfile | idle-after-boot DefaultDeviceProfiles.ini:2", .options = IN("5.5"),
         .files = {PROFILE_SETS("r.A=2"), FIX("DefaultDeviceProfiles", PROFILE_HEADER "+CVars=r.A=5\n")}},
        {"a removed entry is written back under its tag", "0 DeviceProfile", .options = IN("5.6"),
         .files = {SHIPPED, PROFILE_SETS("r.A=2"), FIX("DefaultDeviceProfiles", PROFILE_HEADER "-CVars=r.A=2\n")}},
        {"or to the default", "unset", .options = IN("5.6"),
         .files = {PROFILE_SETS("r.A=2"), FIX("DefaultDeviceProfiles", PROFILE_HEADER "-CVars=r.A=2\n")}},
        {"a removal that misses", "2 DeviceProfile | idle-after-boot DefaultDeviceProfiles.ini:2", .options = IN("5.6"),
         .files = {PROFILE_SETS("r.A=2"), FIX("DefaultDeviceProfiles", PROFILE_HEADER "-CVars=r.A=2.0\n")}},
        {"a removed level is written back", "3 Scalability", .options = IN("5.6"),
         .files = {LEVELS, PROFILE_SETS("sg.ShadowQuality=1"), FIX("DefaultDeviceProfiles", PROFILE_HEADER "!CVars=\n")}},
    };
    expect_boots(rows, COUNT_OF(rows));
}

#define ARENA(text) \
    SHIPPED, {"Plugins/Arena/Arena.uplugin", "{\"ExplicitlyLoaded\": true}"}, {"Plugins/Arena/Config/ArenaEngine.ini", text}

static void a_game_feature_is_such_a_layer(void **state)
{
    (void)state;
    static const boot_case rows[] = {
        {"only once it is active", UNCHANGED, .files = {ARENA(CVARS(1))}},
        {"at low priority", "1 PluginLowPriority", .files = {ARENA(CVARS(1))}, .feature = "arena"},
        {"at high priority", "1 PluginHighPriority", .files = {ARENA("[ConsoleVariables_HighPriority]\nr.A=1\n")}, .feature = "Arena"},
        {"then its platform's file", "2 PluginLowPriority",
         .files = {ARENA(CVARS(1)), {"Plugins/Arena/Config/Android/AndroidArenaEngine.ini", CVARS(2)}}, .feature = "Arena"},
        {"not in 5.5", UNCHANGED " | idle-after-boot ArenaEngine.ini:2", .options = {.dialect = "ue5.5"}, .files = {ARENA(CVARS(1))}, .feature = "Arena"},
        {"5.7 has the old names", "1 PluginLowPriority", .options = {.dialect = "ue5.7"}, .files = {ARENA(CVARS(1))}, .feature = "Arena"},
        {"5.8 renames the sections", "2 PluginLowPriority | idle-after-boot ArenaEngine.ini:2", .options = {.dialect = "ue5.8"},
         .files = {ARENA(CVARS(1) "[PluginCVars_LowPriority]\nr.A=2\n")}, .feature = "Arena"},
        {"its hotfix waits for it", UNCHANGED, .options = IN("5.6"), .files = {ARENA(""), FIX("DefaultArenaEngine", CVARS(2))}},
        {"and then applies", "2 Hotfix", .options = IN("5.6"), .files = {ARENA(CVARS(1)), FIX("DefaultArenaEngine", CVARS(2))}, .feature = "Arena"},
        {"an unknown name", "refused | unknown-name --feature", .files = {ARENA("")}, .feature = "Area"},
    };
    expect_boots(rows, COUNT_OF(rows));
}
// clang-format on

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_build_takes_some_files_in_order),
        cmocka_unit_test(cvars_are_set_as_the_version_does),
        cmocka_unit_test(levels_and_profiles_change_only_in_a_layer),
        cmocka_unit_test(a_game_feature_is_such_a_layer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
