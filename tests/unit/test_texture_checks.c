/* What `check` says of TextureLODGroups lines. */
#include "check_tree.h"

#define LINE(fields) "+TextureLODGroups=(" fields ")\n"
#define ENTRY(name, fields) LINE("Group=TEXTUREGROUP_" name "," fields)
#define KEYED "[DeviceProfile]\n*TextureLODGroups=Group\n"
#define COOKED "[Android DeviceProfile]\nDeviceType=Android\n"
#define LOW "[Low DeviceProfile]\n"

/* The profile's own lines start at line 4. */
#define IN_PROFILE(lines)                                                                                              \
    {                                                                                                                  \
        PROFILES_INI, KEYED PROFILE lines                                                                              \
    }
#define SOUND IN_PROFILE(ENTRY("UI", "MaxLODSize=512"))

static void each_fault_is_found_and_cured(void **state)
{
    // clang-format off
    static const fault rows[] = {
        {"unknown-texture-group", SEVERITY_WARNING, 4, "did you mean 'TEXTUREGROUP_Character'", IN_PROFILE(ENTRY("Charcter", "")), SOUND, {0}},
        {"unknown-texture-group", SEVERITY_WARNING, 5, "shifts", IN_PROFILE(ENTRY("World", "") ENTRY("Rocks", "")), SOUND, {0}},
        {"unknown-texture-group", SEVERITY_WARNING, 4, "names no Group", IN_PROFILE(LINE("MaxLODSize=512")), SOUND, {0}},
        {"unknown-texture-field", SEVERITY_WARNING, 4, "did you mean 'Group'", IN_PROFILE(LINE("Grop=TEXTUREGROUP_UI")), SOUND, {0}},
        {"unknown-texture-field", SEVERITY_WARNING, 4, "came after ue5.4", IN_PROFILE(ENTRY("UI", "LODBias_VT=1")), SOUND, {0}},
        {"unknown-texture-field", SEVERITY_WARNING, 4, "'TMGS_NoMipmaps'", IN_PROFILE(ENTRY("UI", "MipGenSettings=NoMipmaps")), SOUND, {0}},
        {"unknown-texture-field", SEVERITY_WARNING, 4, "acts as Aniso", IN_PROFILE(ENTRY("UI", "MinMagFilter=nearest")), SOUND, {0}},
        {"malformed-texture-entry", SEVERITY_WARNING, 4, "start with '('", IN_PROFILE("+TextureLODGroups=Group=TEXTUREGROUP_UI\n"), SOUND, {0}},
        {"malformed-texture-entry", SEVERITY_WARNING, 4, "closing", IN_PROFILE("+TextureLODGroups=(Group=TEXTUREGROUP_UI\n"), SOUND, {0}},
        {"malformed-texture-entry", SEVERITY_WARNING, 4, "after the closing", IN_PROFILE(LINE("Group=TEXTUREGROUP_UI),LODBias=1")), SOUND, {0}},
        {"malformed-texture-entry", SEVERITY_WARNING, 4, "so it is 4096", IN_PROFILE(ENTRY("UI", "MaxLODSize=big")), SOUND, {0}},
        {"malformed-texture-entry", SEVERITY_WARNING, 4, "twice", IN_PROFILE(ENTRY("UI", "LODBias=0,LODBias=1")), SOUND, {0}},
        {"crossed-texture-bounds", SEVERITY_WARNING, 4, "4096, the default", IN_PROFILE(ENTRY("UI", "MinLODSize=8192")), SOUND, {0}},
        {"crossed-texture-bounds", SEVERITY_WARNING, 4, "_Smallest=32", IN_PROFILE(ENTRY("UI", "MinLODSize=64,MaxLODSize_Smallest=32")), SOUND, {0}},
        {"missing-plus", SEVERITY_WARNING, 5, "TEXTUREGROUP_UI is lost", IN_PROFILE(ENTRY("UI", "") "TextureLODGroups=(Group=TEXTUREGROUP_Bokeh)\n"), SOUND, {0}},
        {"duplicate-texture-group", SEVERITY_WARNING, 5, "replaces whole", IN_PROFILE(ENTRY("UI", "LODBias=0") ENTRY("UI", "")), SOUND, {0}},
        {"duplicate-texture-group", SEVERITY_WARNING, 5, "both stay", IN_PROFILE(ENTRY("UI", "") LINE("Group = TEXTUREGROUP_UI")), SOUND, {0}},
        {"removal-missed", SEVERITY_WARNING, 5, "stays", IN_PROFILE(ENTRY("UI", "LODBias=0") "-TextureLODGroups=(Group=TEXTUREGROUP_UI)\n"), SOUND, {0}},
        {"ignored-line", SEVERITY_WARNING, 5, "not read from", IN_PROFILE("[/Script/Engine.TextureLODSettings]\n" ENTRY("UI", "")), SOUND, {0}},
        {"texture-field-reset", SEVERITY_NOTE, 6, "from 512 to 4096", IN_PROFILE(ENTRY("UI", "MaxLODSize=512") LOW ENTRY("UI", "MipFilter=linear")), SOUND, {0}},
        {"texture-bias-ignored", SEVERITY_NOTE, 4, "LODBias=1", IN_PROFILE(ENTRY("UI", "LODBias=1") COOKED), IN_PROFILE(COOKED ENTRY("UI", "LODBias=1")), {0}},
        {"texture-above-cook", SEVERITY_NOTE, 4, "at most 512", IN_PROFILE(ENTRY("UI", "MaxLODSize=1024") COOKED ENTRY("UI", "MaxLODSize=512")), SOUND, {0}},
        {"texture-above-cook", SEVERITY_NOTE, 3, "at most 4096", {ANDROID_PROFILES_INI, COOKED ENTRY("UI", "MaxLODSize=8192")},
         {ANDROID_PROFILES_INI, COOKED ENTRY("UI", "MaxLODSize=2048")}, {0}},
        {"policy", SEVERITY_ERROR, 4, "in bucket Smaller", IN_PROFILE(ENTRY("UI", "MaxLODSize=512,MaxLODSize_Smaller=64")), SOUND,
         {"cvarc.yaml", POLICY "{texture: TEXTUREGROUP_UI.MaxLODSize, under: Low, min: 128}"}},
        {"policy", SEVERITY_ERROR, 4, "must not be set", IN_PROFILE(ENTRY("UI", "LODBias=0")), SOUND,
         {"cvarc.yaml", POLICY "{texture: TEXTUREGROUP_UI.LODBias, banned: true}"}},
        {"policy", SEVERITY_ERROR, 3, "did you mean 'TEXTUREGROUP_World'", {"cvarc.yaml", POLICY "{texture: TEXTUREGROUP_Wrold.LODBias, max: 1}"},
         {"cvarc.yaml", POLICY "{texture: TEXTUREGROUP_UI.MipFilter, value: point}"}, SOUND},
    };
    // clang-format on
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_fault(&rows[i]);
}

static void the_manifest_adds_groups(void **state)
{
    static const test_file files[] = {IN_PROFILE(ENTRY("Rocks", "")),
                                      {"cvarc.yaml", "platforms: [Android]\ntexture_groups: [TEXTUREGROUP_Rocks]"}};
    (void)state;
    expect_quiet(files, COUNT_OF(files));
}

static void only_a_single_right_answer_is_an_edit(void **state)
{
    static const struct {
        test_file file;
        const char *wanted;
    } rows[] = {
        {IN_PROFILE(ENTRY("Wrold", "")), "TEXTUREGROUP_Wrold>TEXTUREGROUP_World "},
        {IN_PROFILE(ENTRY("Project33", "")), ""},
        {IN_PROFILE(ENTRY("UI", "LODBais=0") ENTRY("Bokeh", "LODBais=0")), "LODBais>LODBias LODBais>LODBias "},
        {IN_PROFILE(ENTRY("UI", "LODBais=0") LOW ENTRY("UI", "LODBais=0")), "LODBais>LODBias LODBais>LODBias "},
        {IN_PROFILE(ENTRY("UI", "MipFilter=\"liner\"")), "liner>Linear "},
        {IN_PROFILE(ENTRY("UI", "") "TextureLODGroups=(Group=TEXTUREGROUP_Bokeh)\n"), ">+ "},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        check_result result = check_stock_tree(&held, &rows[i].file, 1);
        buffer got = {.memory = &held.run.arena};
        EACH(finding *const, found, result.findings.shown)
            EACH(const text_edit, edit, (*found)->edits)
                buffer_add_format(&got, "%s>%s ", arena_copy(got.memory, span_text(edit->file, edit->replaced)),
                                  edit->text);
        expect_text(rows[i].file.text, buffer_text(&got), rows[i].wanted);
        memory_tree_end(&held);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_found_and_cured),
        cmocka_unit_test(the_manifest_adds_groups),
        cmocka_unit_test(only_a_single_right_answer_is_an_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
