/* The replay of boot: what each cvar ends up with, and under which set-by tag. */
#include "boot/trace.h"
#include "memory_tree.h"

#define SAVED_INI "Config/DefaultGameUserSettings.ini"
#define STARTUP_INI "Engine/Config/ConsoleVariables.ini"
#define RENDERER "[/Script/Engine.RendererSettings]\n"
#define PHONE "[P DeviceProfile]\nDeviceType=Android\n"
#define SHADOWS                                                                                                        \
    "[ShadowQuality@0]\nr.A=0\n[ShadowQuality@1]\nr.A=1\n[ShadowQuality@2]\nr.A=2\n[ShadowQuality@Cine]\nr.A=Cine\n"   \
    "[ShadowQuality@3]\nr.A=3\nr.B=30\n"
#define SCHEMA_YAML "s.yaml"
#define PLAYERS_INI "u.ini"

/* One boot of the profile P, on Android. */
typedef struct boot_row {
    const char *dialects; /* Between spaces. */
    const char *wanted;   /* Between bars, each "name=value Tag", or a bare name for a cvar that is not set. */
    const char *launch, *build, *set, *bucket, *user_settings;
} boot_row;

typedef struct boot_case {
    const char *rule;
    test_file files[5];
    boot_row rows[5];
} boot_case;

#define ROW(in, values, ...)                                                                                           \
    {                                                                                                                  \
        .dialects = (in), .wanted = (values), __VA_ARGS__                                                              \
    }
#define PLAIN(in, values)                                                                                              \
    {                                                                                                                  \
        .dialects = (in), .wanted = (values)                                                                           \
    }

static const boot_case STEPS[] = {
    {"each section of project settings is applied, in order",
     {{ENGINE_INI, RENDERER
       "a=1\nLast=a\n[/Script/Engine.RendererOverrideSettings]\nb=1\nLast=b\n"
       "[/Script/Engine.StreamingSettings]\nc=1\nLast=c\n[/Script/Engine.GarbageCollectionSettings]\nd=1\nLast=d\n"
       "[/Script/Engine.NetworkSettings]\ne=1\nLast=e\n[/Script/Engine.Engine]\nr.O=1"}},
     {PLAIN("native ue4.27", "a=1 ProjectSetting|b=1 ProjectSetting|c=1 ProjectSetting|d=1 ProjectSetting|e=1 "
                             "ProjectSetting|Last=e ProjectSetting|r.O")}},
    {"console variables beat system settings and lose to a profile",
     {{ENGINE_INI, "[ConsoleVariables]\nr.A=2\nr.B=2\n[SystemSettings]\nr.A=1\nr.C=1\n" RENDERER "r.C=3"},
      {PROFILES_INI, PHONE "+CVars=r.B=4"}},
     {PLAIN("native ue4.27 ue5.8", "r.A=2 SystemSettingsIni|r.B=4 DeviceProfile|r.C=1 SystemSettingsIni")}},
    {"system settings follow BasedOn, and a switch replaces them",
     {{ENGINE_INI, "[SystemSettings]\nr.A=1\nBasedOn=X\n[X]\nr.A=2\nr.B=2\n[SystemSettingsFoo]\nr.A=3"}},
     {PLAIN("ue5.4", "r.A=1 SystemSettingsIni|r.B=2 SystemSettingsIni"),
      ROW("ue5.4", "r.A=3 SystemSettingsIni|r.B", .launch = "-SystemSettings=Foo"),
      ROW("ue5.4", "r.A=3 SystemSettingsIni|r.B", .launch = "-SystemSettings=SystemSettingsFoo")}},
    {"the editor differs in four places",
     {{ENGINE_INI, "[SystemSettingsEditor]\nr.E=1\n[/Script/UnrealEd.CookerSettings]\nr.K=1"},
      {"Config/DefaultEditor.ini", "[ConsoleVariables]\nr.V=1"},
      {SAVED_INI, "[ScalabilityGroups]\nsg.ShadowQuality=1"},
      {"Config/DefaultEditorSettings.ini", "[ScalabilityGroups]\nsg.ShadowQuality=2"}},
     {PLAIN("ue5.4", "r.E|r.K|r.V|sg.ShadowQuality=1 Scalability"),
      ROW("ue5.4",
          "r.E=1 SystemSettingsIni|r.K=1 ProjectSetting|r.V=1 SystemSettingsIni|sg.ShadowQuality=2 Scalability",
          .build = "editor"),
      ROW("ue5.4", "r.E|r.K=1 ProjectSetting|r.V=1 SystemSettingsIni", .build = "editor", .launch = "-game")}},
    {"the startup sections beat a profile, except in a shipping build",
     {{STARTUP_INI, "[Startup]\nr.A=1\nr.A=2\n+r.P=1\n[Startup_Android]\nr.B=1\n[Startup_IOS]\nr.C=1"},
      {"second.ini", "[Startup]\nr.A=3"},
      {PROFILES_INI, PHONE "+CVars=r.A=9"}},
     {PLAIN("ue5.4", "r.A=2 ConsoleVariablesIni|+r.P=1 ConsoleVariablesIni|r.B=1 ConsoleVariablesIni|r.C"),
      ROW("ue5.3", "r.A=2 ConsoleVariablesIni|r.B", .build = "test"),
      ROW("ue5.4", "r.A=9 DeviceProfile", .build = "shipping"),
      ROW("ue5.0", "r.A=3 ConsoleVariablesIni", .launch = "-cvarsini=second.ini"),
      ROW("ue4.27", "r.A=2 ConsoleVariablesIni", .launch = "-cvarsini=second.ini")}},
    {"only native reads the project's own startup file",
     {{"Config/ConsoleVariables.ini", "[Startup]\nr.A=1"}},
     {PLAIN("native", "r.A=1 ConsoleVariablesIni"), PLAIN("ue5.8", "r.A")}},
    {"a repeated key is set again",
     {{ENGINE_INI, "[SystemSettings]\n+r.A=1\n+r.A=2"}},
     {PLAIN("ue5.6", "r.A=2 SystemSettingsIni")}},
    {"words become digits only as a whole value, and not on the console",
     {{ENGINE_INI, "[SystemSettings]\nr.A=YES\nr.B=Off\nr.C=On ; why"}, {PROFILES_INI, PHONE "+CVars=r.D=true"}},
     {ROW("ue5.4",
          "r.A=1 SystemSettingsIni|r.B=0 SystemSettingsIni|r.C=On ; why SystemSettingsIni|r.D=1 DeviceProfile|r.E=On "
          "Console|r.F=0 DeviceProfile",
          .set = "r.E=On", .launch = "-dpcvars=r.F=no")}},
    {"only startup sets cheats, and read-only blocks nothing",
     {{SCHEMA_YAML, "cvars: {r.A: {flags: [cheat]}, r.B: {flags: [cheat]}, r.C: {flags: [read_only]}}"},
      {PROFILES_INI, PHONE "+CVars=r.A=1\n+CVars=r.C=1"},
      {STARTUP_INI, "[Startup]\nr.B=1"}},
     {PLAIN("ue5.4", "r.A|r.B=1 ConsoleVariablesIni|r.C=1 DeviceProfile")}},
    {"a late cvar keeps a placeholder",
     {{SCHEMA_YAML, "cvars: {r.A: {late: true, flags: []}, r.L: {late: true}, r.X: {late: true, flags: [cheat]}}"},
      {LEVELS_INI, SHADOWS "r.L=7"},
      {PROFILES_INI, PHONE "+CVars=sg.ShadowQuality=1"},
      {ENGINE_INI, RENDERER "r.L=5"},
      {STARTUP_INI, "[Startup]\nr.X=1"}},
     {PLAIN("ue4.27", "r.A=3 Scalability|r.L=5 ProjectSetting|r.X"),
      PLAIN("ue5.0 ue5.4", "r.A=1 Scalability|r.L=7 Scalability"),
      PLAIN("ue5.8", "r.A=1 Scalability|r.L=5 ProjectSetting")}},
    {"a trailing number is cut from keys",
     {{ENGINE_INI, "[SystemSettings]\nr.S_2=1\nr.Z_02=1\n" RENDERER "r.R_2=1"}, {PROFILES_INI, PHONE "+CVars=r.P_2=1"}},
     {PLAIN("ue5.5 ue5.6", "r.S=1 SystemSettingsIni|r.Z_02=1 SystemSettingsIni|r.P_2=1 DeviceProfile"),
      PLAIN("ue5.5", "r.R=1 ProjectSetting"), PLAIN("ue5.6", "r.R_2=1 ProjectSetting")}},
#define SWITCHES "-dpcvar=r.Z=3 -dpcvars=r.X=2,sg.ShadowQuality=0,r.Z=a=b -dpcvars=r.Y=2 -forcedpcvars=r.F=1"
    {"launch switches beat the profile, except in a shipping build",
     {{LEVELS_INI, SHADOWS}, {PROFILES_INI, PHONE "+CVars=r.X=1\n+CVars=sg.ShadowQuality=2"}},
     {ROW("ue4.27 ue5.0 ue5.2 ue5.3 ue5.4 native",
          "r.X=2 DeviceProfile|sg.ShadowQuality=0 DeviceProfile|r.A=0 Scalability", .launch = SWITCHES),
      ROW("ue4.27 ue5.0 ue5.2", "r.Y|r.Z=a=b DeviceProfile", .launch = SWITCHES),
      ROW("ue5.3", "r.Y=2 DeviceProfile|r.Z=3 DeviceProfile|r.F", .launch = SWITCHES),
      ROW("ue5.4 native", "r.F=1 Commandline", .launch = SWITCHES),
      ROW("ue5.4", "r.X=1 DeviceProfile|r.F", .launch = SWITCHES, .build = "shipping")}},
    {"the manifest names sections that the game applies",
     {{"cvarc.yaml", "sections:\n- {type: Game, name: Up, set_by: GameOverride}\n- {name: Own}"},
      {"Config/DefaultGame.ini", "[Up]\nr.A=1"},
      {ENGINE_INI, "[Own]\nr.B=2\n" RENDERER "r.B=1"},
      {PROFILES_INI, PHONE "+CVars=r.A=2"}},
     {PLAIN("native ue5.4", "r.A=1 GameOverride|r.B=2 ProjectSetting")}},
};

#define SIX_SHADOWS SHADOWS "[ShadowQuality@4]\nr.A=4\n"
#define TEXTURES "[TextureQuality@0]\n[TextureQuality@1]\n[TextureQuality@2]\n[TextureQuality@3]\nr.B=40\n"
#define SAVED_LEVEL(level) "[ScalabilityGroups]\nsg.ShadowQuality=" #level "\n"
#define RESOLUTION(percent)                                                                                            \
    {                                                                                                                  \
        {                                                                                                              \
            PROFILES_INI, PHONE "+CVars=sg.ResolutionQuality=" percent                                                 \
        }                                                                                                              \
    }

static const boot_case GROUPS[] = {
    {"an engine's level 4 is Cine, and native counts the sections",
     {{LEVELS_INI, SIX_SHADOWS}},
     {ROW("ue5.4", "r.A=Cine Scalability|sg.ShadowQuality=9 Console", .set = "sg.ShadowQuality=9"),
      ROW("ue5.4", "r.A=0 Scalability", .set = "sg.ShadowQuality=Cine"),
      PLAIN("native", "r.A=4 Scalability|sg.ShadowQuality=4 Scalability"),
      ROW("native", "r.A=Cine Scalability|sg.ShadowQuality=5 Console", .set = "sg.ShadowQuality=9")}},
    {"a cvar adds levels",
     {{LEVELS_INI, SIX_SHADOWS}, {ENGINE_INI, "[SystemSettings]\nsg.ShadowQuality.NumLevels=6"}},
     {PLAIN("ue5.4", "r.A=4 Scalability")}},
    {"a cvar takes levels away",
     {{LEVELS_INI, SIX_SHADOWS}, {ENGINE_INI, "[SystemSettings]\nsg.ShadowQuality.NumLevels=4"}},
     {PLAIN("ue5.4", "r.A=2 Scalability"), ROW("ue5.4", "r.A=Cine Scalability", .set = "sg.ShadowQuality=3")}},
    {"a profile cannot change the number of levels",
     {{LEVELS_INI, SIX_SHADOWS}, {PROFILES_INI, PHONE "+CVars=sg.ShadowQuality.NumLevels=6"}},
     {PLAIN("ue5.4", "sg.ShadowQuality.NumLevels")}},
    {"a level without a section sets nothing",
     {{LEVELS_INI, "[ShadowQuality@0]\n[ShadowQuality@2]\nr.A=2"}},
     {PLAIN("ue5.8", "r.A")}},
    {"members stick, except in native",
     {{LEVELS_INI, SHADOWS}, {PROFILES_INI, PHONE "+CVars=sg.ShadowQuality=0"}},
     {PLAIN("ue4.27 ue5.8", "r.A=0 Scalability|r.B=30 Scalability"), PLAIN("native", "r.A=0 Scalability|r.B")}},
    {"a shared member goes to the later group",
     {{LEVELS_INI, SHADOWS TEXTURES}},
     {PLAIN("ue5.8 native", "r.B=40 Scalability")}},
    {"native gives a shared member back to the group that still lists it",
     {{LEVELS_INI, SHADOWS TEXTURES}, {PROFILES_INI, PHONE "+CVars=sg.TextureQuality=0"}},
     {PLAIN("native", "r.B=30 Scalability"), PLAIN("ue5.8", "r.B=40 Scalability")}},
    {"a level sets another group",
     {{LEVELS_INI, SHADOWS "[TextureQuality@0]\nsg.ShadowQuality=1"},
      {PROFILES_INI, PHONE "+CVars=sg.TextureQuality=0"}},
     {PLAIN("ue5.8", "r.A=1 Scalability")}},
    {"members need the flag where their flags are known",
     {{LEVELS_INI, SHADOWS "r.C=1\nr.D=1"},
      {SCHEMA_YAML,
       "cvars: {r.A: {type: int}, r.B: {flags: [scalability]}, r.C: {help: x}, r.D: {type: int, flags: unknown}}"}},
     {PLAIN("native ue5.4", "r.A|r.B=30 Scalability|r.C=1 Scalability|r.D=1 Scalability")}},
    {"the default level's tag depends on the version",
     {{LEVELS_INI, SHADOWS}},
     {PLAIN("ue4.27 ue5.8", "sg.ShadowQuality=3 Scalability"),
      PLAIN("ue5.0 ue5.6", "sg.ShadowQuality=3 Constructor|r.A=3 Scalability")}},
    {"a group is set before the default levels",
     {{LEVELS_INI, SHADOWS}, {ENGINE_INI, "[SystemSettings]\nsg.ShadowQuality=1"}, {SAVED_INI, SAVED_LEVEL(2)}},
     {PLAIN("ue4.27 ue5.8", "sg.ShadowQuality=1 SystemSettingsIni|r.A"),
      PLAIN("ue5.0 ue5.6", "sg.ShadowQuality=3 SystemSettingsIni|r.A=3 Scalability"),
      PLAIN("native", "sg.ShadowQuality=1 SystemSettingsIni|r.A=1 Scalability")}},
    {"a group is set after the saved levels",
     {{LEVELS_INI, SHADOWS}, {ENGINE_INI, "[ConsoleVariables]\nsg.ShadowQuality=1"}, {SAVED_INI, SAVED_LEVEL(2)}},
     {PLAIN("ue4.27 ue5.4", "sg.ShadowQuality=1 SystemSettingsIni|r.A=1 Scalability")}},
    {"a profile's level yields to the player's, except in UE4",
     {{LEVELS_INI, SHADOWS}, {PROFILES_INI, PHONE "+CVars=sg.ShadowQuality=1"}, {PLAYERS_INI, SAVED_LEVEL(2) "r.A=9"}},
     {ROW("ue4.27", "sg.ShadowQuality=1 DeviceProfile|r.A=1 Scalability", .user_settings = PLAYERS_INI),
      ROW("ue5.4", "sg.ShadowQuality=2 Scalability|r.A=2 Scalability", .user_settings = PLAYERS_INI),
      PLAIN("native", "sg.ShadowQuality=1 Scalability"),
      ROW("native", "sg.ShadowQuality=2 GameSetting|r.A=9 GameSetting", .user_settings = PLAYERS_INI)}},
    {"UE4 can let a profile's level yield",
     {{LEVELS_INI, SHADOWS},
      {PROFILES_INI, PHONE "+CVars=sg.ShadowQuality=1"},
      {PLAYERS_INI, SAVED_LEVEL(2)},
      {ENGINE_INI, "[ConsoleVariables]\ndp.AllowScalabilityGroupsToChangeAtRuntime=1"}},
     {ROW("ue4.27", "sg.ShadowQuality=2 Scalability", .user_settings = PLAYERS_INI)}},
    {"the step of saved levels clamps",
     {{PROFILES_INI, PHONE "+CVars=sg.ShadowQuality=9"}},
     {PLAIN("ue5.4", "sg.ShadowQuality=4 Scalability")}},
    {"only UE4 applies unchanged groups again",
     {{LEVELS_INI, "[ShadowQuality@1]\nr.A=1\n[TextureQuality@3]\nr.A=2"}, {SAVED_INI, SAVED_LEVEL(1)}},
     {PLAIN("ue4.27", "r.A=2 Scalability"), PLAIN("ue5.4", "r.A=1 Scalability")}},
    {"a low resolution",
     RESOLUTION("5"),
     {PLAIN("ue4.27 ue5.2", "r.ScreenPercentage=10 Scalability"), PLAIN("ue5.4", "r.ScreenPercentage=5 Scalability")}},
    {"a high resolution",
     RESOLUTION("150"),
     {PLAIN("ue5.2 ue5.4 native", "r.ScreenPercentage=100 Scalability"),
      PLAIN("ue5.3", "r.ScreenPercentage=150 Scalability")}},
    {"a resolution of zero",
     RESOLUTION("0"),
     {PLAIN("ue5.5", "r.ScreenPercentage=0 Scalability"), PLAIN("ue5.6 native", "r.ScreenPercentage")}},
    {"a resolution with a fraction",
     RESOLUTION("62.50"),
     {PLAIN("ue5.8 native", "r.ScreenPercentage=62.5 Scalability")}},
    {"the default resolution comes from a table",
     {{LEVELS_INI, "[ScalabilitySettings]\nPerfIndexValues_ResolutionQuality=\"50 70 90 100\""}},
     {PLAIN("ue5.2", "r.ScreenPercentage=90 Scalability"), PLAIN("ue5.3", "r.ScreenPercentage=0 Scalability"),
      PLAIN("native", "sg.ResolutionQuality")}},
    {"the default resolution without a table",
     {{PROFILES_INI, PHONE}},
     {PLAIN("ue5.2", "r.ScreenPercentage=100 Scalability")}},
};

static const boot_case PROFILES[] = {
    {"the last entry of the nearest list wins",
     {{PROFILES_INI, PHONE "+CVars=a=1\n+CVars=b=2\n+CVars=a=3\n+CVars=junk\nBaseProfileName=q\n[Q "
                           "DeviceProfile]\n+CVars=c=4\n+CVars=b=5\n[GlobalDefaults DeviceProfile]\n+CVars=d=6"}},
     {PLAIN("ue5.4", "a=3 DeviceProfile|b=2 DeviceProfile|c=4 DeviceProfile|d")}},
    {"a value is issued at the place of its name's first entry",
     {{LEVELS_INI, "[ShadowQuality@1]\nr.A=1\n[TextureQuality@1]\nr.A=2"},
      {PROFILES_INI, PHONE "+CVars=sg.ShadowQuality=0\n+CVars=sg.TextureQuality=1\n+CVars=sg.ShadowQuality=1"}},
     {PLAIN("ue5.4", "r.A=2 Scalability")}},
    {"a pinned member beats a later level",
     {{LEVELS_INI, SHADOWS}, {PROFILES_INI, PHONE "+CVars=r.A=9\n+CVars=sg.ShadowQuality=1"}},
     {PLAIN("ue4.27 native", "r.A=9 DeviceProfile")}},
    {"a pinned member beats an earlier level",
     {{LEVELS_INI, SHADOWS}, {PROFILES_INI, PHONE "+CVars=sg.ShadowQuality=1\n+CVars=r.A=9"}},
     {PLAIN("ue4.27 native", "r.A=9 DeviceProfile")}},
    {"the engine neither trims nor unquotes an entry",
     {{PROFILES_INI, PHONE "+CVars=r.A = 1\n+CVars=r.B=\"x\""}},
     {PLAIN("ue5.8", "r.A|r.A = 1 DeviceProfile|r.B=\"x\" DeviceProfile"), PLAIN("native", "r.A=1 DeviceProfile")}},
    {"a bucket's list beats its own profile's, but not a child's",
     {{PROFILES_INI, PHONE "+CVars=a=1\n+CVars=b=1\n+CVars_Smaller=a=2\n+CVars_Default=c=3\nBaseProfileName=Q\n[Q "
                           "DeviceProfile]\n+CVars_Smaller=b=4"}},
     {PLAIN("ue5.4", "a=1 DeviceProfile|b=1 DeviceProfile|c=3 DeviceProfile"),
      ROW("ue5.4", "a=2 DeviceProfile|b=1 DeviceProfile|c", .bucket = "Smaller"),
      ROW("ue5.4", "a=1 DeviceProfile|b=1 DeviceProfile|c", .bucket = "Smallest")}},
    {"fragments lie under the profile's own entries, and override fragments over them",
     {{PROFILES_INI, PHONE
       "+CVars=a=1\n+CVars=c=1\n+CVars=d=1\n+FragmentIncludes=F\n+FragmentIncludes=G\n+OverrideFragmentIncludes=H\n"
       "[F DeviceProfileFragment]\n+CVars=a=2\n+CVars=b=2\n+CVars_Default=c=2\n+FragmentIncludes=H\n[G "
       "DeviceProfileFragment]\n+CVars=b=3\n[H DeviceProfileFragment]\n+CVars=d=4\n"}},
     {PLAIN("ue5.5 ue5.6", "a=1 DeviceProfile|b=3 DeviceProfile|c=2 DeviceProfile"),
      PLAIN("ue5.5", "d=1 DeviceProfile"), PLAIN("ue5.6", "d=4 DeviceProfile")}},
    {"fragments named at launch",
     {{PROFILES_INI, PHONE "+CVars=a=1\n+MatchingRules=(RuleName=x)\n+CVars_Default=b=1\n[F "
                           "DeviceProfileFragment]\n+CVars=a=2\n+CVars=b=2\n+CVars_Default=d=2\n[G "
                           "DeviceProfileFragment]\n+CVars=a=3\n+CVars=c=3\n+CVars=c=4\n"}},
     {ROW("ue5.5", "a=3 DeviceProfile|b=2 DeviceProfile|c=3 DeviceProfile|d", .launch = "-DPFragments=F,G"),
      ROW("ue5.6", "a=3 DeviceProfile|b=2 DeviceProfile|c=4 DeviceProfile|d", .launch = "-DPFragments=F,G")}},
    {"a missing fragment is passed over",
     {{PROFILES_INI, PHONE "+CVars=r.A=1\n+FragmentIncludes=F"}},
     {PLAIN("ue4.26 ue5.4 native", "r.A=1 DeviceProfile"), ROW("ue4.27", "r.A=1 DeviceProfile", .build = "shipping")}},
    {"a missing parent is passed over",
     {{PROFILES_INI, PHONE "+CVars=r.A=1\nBaseProfileName=Mobil"}},
     {PLAIN("ue5.8", "r.A=1 DeviceProfile")}},
};

static const model *open_model(memory_tree *held, const boot_case *tested, const boot_row *row,
                               const char *dialect_name)
{
    test_file files[MOST_TEST_FILES] = {{"Config/DefaultInput.ini", ""}};
    const char *schema_path = SCHEMA_YAML;
    const char *set = row->set;
    setup options = {
        .dialect = dialect_name, .build = row->build, .launch = row->launch, .user_settings = row->user_settings};
    options.sets = (name_list){&set, set != NULL, 1};
    for (size_t i = 0; i < COUNT_OF(tested->files) && tested->files[i].path; i++) {
        files[i + 1] = tested->files[i];
        if (strcmp(tested->files[i].path, SCHEMA_YAML) == 0)
            options.schemas = (name_list){&schema_path, 1, 1};
    }
    project *opened = memory_tree_open(held, files, options);
    model_options with_phone = {.profile = "P", .makes_missing_profile = true};
    return opened ? build_model_with(opened, platform_named(opened, "Android"), with_phone) : NULL;
}

/* What the trace has for the cvars that `wanted` names, in the same form. */
static const char *winners_text(const trace *replay, const char *wanted)
{
    buffer text = {.memory = replay->model->memory};
    for (cvc_slice rest = cvc_slice_of(wanted), item, name; rest.length > 0;) {
        cvc_text_cut(&rest, '|', &item);
        cvc_text_cut(&item, '=', &name);
        const cvar *named = find_cvar(replay->model, arena_copy(text.memory, name));
        const event *winner = named ? winner_of(replay, named) : NULL;
        buffer_add(&text, name);
        if (winner)
            buffer_add_format(&text, "=%s %s", winner->setting->value->text, cvc_set_by_name(winner->set_by));
        buffer_add_text(&text, rest.length > 0 ? "|" : "");
    }
    return buffer_text(&text);
}

static void run_row(const boot_case *tested, const boot_row *row, const char *dialect_name)
{
    memory_tree held;
    const model *built = open_model(&held, tested, row, dialect_name);
    const char *label = arena_format(&held.run.arena, "%s, in %s", tested->rule, dialect_name);
    if (!built)
        fail_msg("%s: no model: %s", label, findings_text(&held));
    cvc_bucket bucket = CVC_BUCKET_DEFAULT;
    if (row->bucket)
        assert_int_equal(cvc_bucket_from_name(row->bucket, &bucket), CVC_OK);
    trace *replay = trace_start(built);
    /* The second boot shows that the first leaves nothing behind. */
    for (int round = 0; round < 2; round++) {
        assert_true(trace_profile(replay, find_profile(built, "P"), bucket));
        expect_text(label, winners_text(replay, row->wanted), row->wanted);
    }
    memory_tree_end(&held);
}

static void run_cases(const boot_case *cases, size_t count)
{
    arena memory = {0};
    for (const boot_case *tested = cases; tested < cases + count; tested++)
        for (size_t i = 0; i < COUNT_OF(tested->rows) && tested->rows[i].dialects; i++)
            for (cvc_slice rest = cvc_slice_of(tested->rows[i].dialects), name; cvc_text_next_word(&rest, &name);)
                run_row(tested, &tested->rows[i], arena_copy(&memory, name));
    arena_free(&memory);
}

static void steps_apply_their_sections(void **state)
{
    (void)state;
    run_cases(STEPS, COUNT_OF(STEPS));
}

static void groups_apply_their_levels(void **state)
{
    (void)state;
    run_cases(GROUPS, COUNT_OF(GROUPS));
}

static void profiles_apply_their_lists(void **state)
{
    (void)state;
    run_cases(PROFILES, COUNT_OF(PROFILES));
}

static void a_trace_keeps_what_it_makes_to_itself(void **state)
{
    (void)state;
    memory_tree held;
    const boot_case shadows = {.files = {{LEVELS_INI, SHADOWS}}};
    const model *built = open_model(&held, &shadows, &shadows.rows[0], "ue5.4");
    assert_non_null(built);
    size_t value_count = built->values.by_text.count;
    const profile *phone = find_profile(built, "P");

    trace *changed = trace_start(built);
    trace_save_level(changed, find_group(built, cvc_slice_of("ShadowQuality")), 1, NOWHERE);
    assert_true(trace_profile(changed, phone, CVC_BUCKET_DEFAULT));
    trace_set_text(changed, built->resolution->cvar, "77.5", CVC_BY_CONSOLE, NOWHERE);
    assert_string_equal(winners_text(changed, "r.A|r.ScreenPercentage"),
                        "r.A=1 Scalability|r.ScreenPercentage=77.5 Scalability");

    trace *plain = trace_start(built);
    assert_true(trace_profile(plain, phone, CVC_BUCKET_DEFAULT));
    assert_string_equal(winners_text(plain, "r.A"), "r.A=3 Scalability");
    assert_int_equal(built->values.by_text.count, value_count);
    memory_tree_end(&held);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_apply_their_sections),
        cmocka_unit_test(groups_apply_their_levels),
        cmocka_unit_test(profiles_apply_their_lists),
        cmocka_unit_test(a_trace_keeps_what_it_makes_to_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
