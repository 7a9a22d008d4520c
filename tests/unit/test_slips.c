/* Everyday slips, found without a schema: each finding, the edit that cures it, and look-alikes that must stay quiet.
 */
#include "base/findings/edits.h"
#include "check_tree.h"

#define ZERO_WIDTH "\342\200\213"
#define MARK "\357\273\277"
#define MINUS "\342\210\222"

static const test_file ENGINES_LINES = {"Engine/Config/BaseEngine.ini",
                                        SYSTEM "r.Haze.Density=0.5\nr.Haze.Mip1=1\nr.Haze.Offset=1\nr.Fog=1\n"
                                               "r.Glow.Size=1\nr.Glow.Side=1\nr.Glow.Preset=soft"};

typedef struct slip {
    const char *code;
    size_t line;
    const char *says;
    const char *path, *bad, *cured;
    bool has_edit; /* Which makes `cured` of `bad`. */
} slip;

static const slip SLIPS[] = {
    {"unknown-cvar", 2, "'r.Haze.Density'", ENGINE_INI, SYSTEM "r.Haze.Densty=1", SYSTEM "r.Haze.Density=1", true},
    {"unknown-cvar", 2, "'r.Haze.Density'", PROFILES_INI, PROFILE "+CVars=r.HazeDensity=1 ; r.HazeDensity",
     PROFILE "+CVars=r.Haze.Density=1 ; r.HazeDensity", true},
    {"unknown-cvar", 2, "'r.Haze.Density'", ENGINE_INI, SYSTEM "Haze.Density=1", SYSTEM "r.Haze.Density=1", true},
    {"unknown-cvar", 2, "did you mean", ENGINE_INI, SYSTEM "r.Glow.Sie=1", SYSTEM "r.Glow.Size=1", false},
    {"unknown-cvar", 4, "'game.Crowds'", PROFILES_INI,
     PROFILE "+CVars=game.Crowds=1\n+CVars_Larger=game.Crowds=2\n+CVars_Smaller=game.Crwods=0",
     PROFILE "+CVars=game.Crowds=1\n+CVars_Larger=game.Crowds=2\n+CVars_Smaller=game.Crowds=0", true},
    {"unknown-cvar", 2, "'game.Crowd.Density'", ENGINE_INI, SYSTEM "game.Crowd.Desnity=1\ngame.Tree.Density=1",
     SYSTEM "game.Crowd.Density=1\ngame.Tree.Density=1", false},
    {"unknown-cvar", 2, "'sg.ShadowQuality'", PROFILES_INI,
     PROFILE "+CVars=sq.ShadowQuality=1\n+CVars_Larger=sg.ShadowQuality=2\n+CVars_Largest=sg.ShadowQuality=3",
     PROFILE "+CVars=sg.ShadowQuality=1\n+CVars_Larger=sg.ShadowQuality=2\n+CVars_Largest=sg.ShadowQuality=3", true},
    {"unknown-cvar", 2, "'game.CrowdDensity'", ENGINE_INI, SYSTEM "game.CrowdDDensity=1", SYSTEM "game.CrowdDensity=1",
     false},
    {"unknown-cvar", 2, "'game.GlowDensity'", ENGINE_INI, SYSTEM "game.GloDwensity=1", SYSTEM "game.GlowDensity=1",
     false},
    {"unknown-cvar", 2, "'game.Haze'", ENGINE_INI, SYSTEM "game.aHze=1", SYSTEM "game.Haze=1", false},
    {"unknown-cvar", 2, "'game.Offset'", ENGINE_INI, SYSTEM "game.Offest=1", SYSTEM "game.Offset=1", false},
    {"wrong-entry-form", 2, "'TextureLODGroups'", PROFILES_INI, PROFILE "+TextureLODGroup=(Group=TEXTUREGROUP_UI)",
     PROFILE "+TextureLODGroups=(Group=TEXTUREGROUP_UI)", true},
    {"wrong-entry-form", 2, "texture group", PROFILES_INI, PROFILE "+CVars=(Group=TEXTUREGROUP_UI)",
     PROFILE "+TextureLODGroups=(Group=TEXTUREGROUP_UI)", false},
    {"wrong-type", 2, "is no number", ENGINE_INI, SYSTEM "r.New=Epic", SYSTEM "r.New=3", false},
    {"wrong-type", 2, "'high' reads as 0", ENGINE_INI, SYSTEM "r.Fog=high", SYSTEM "r.Fog=2", false},
    {"wrong-type", 2, "'1O24' reads as 1", ENGINE_INI, SYSTEM "r.Fog=1O24", SYSTEM "r.Fog=1024", false},
    {"wrong-type", 2, "'' reads as 0", PROFILES_INI, PROFILE "+CVars=r.Fog=", PROFILE "+CVars=r.Fog=1", false},
    {"wrong-type", 2, "'True'", ENGINE_INI, SYSTEM "r.New=Ture", SYSTEM "r.New=True", true},
    {"wrong-type", 2, "ends at a comma", ENGINE_INI, SYSTEM "r.Fog=1,5", SYSTEM "r.Fog=1.5", true},
    {"wrong-type", 2, "ends at a comma", ENGINE_INI, SYSTEM "r.New=0,75", SYSTEM "r.New=0.75", true},
    {"wrong-type", 2, "ends at a comma", ENGINE_INI, SYSTEM "r.NewPercentage=87,5", SYSTEM "r.NewPercentage=87.5",
     true},
    {"unknown-cvar", 3, "'r.Mip2Size'", ENGINE_INI, SYSTEM "r.Mip2Size=1\nr.Mip2ize=1\nr.Mip2Size=1",
     SYSTEM "r.Mip2Size=1\nr.Mip2Size=1\nr.Mip2Size=1", true},
    {"wrong-type", 2, "ends at a comma", ENGINE_INI, SYSTEM "r.Fog=2,048", SYSTEM "r.Fog=2048", false},
    {"profile-header", 1, "no parent or type", PROFILES_INI, "[Android_Defualt DeviceProfile]\n+CVars=r.X=1",
     PROFILE "+CVars=r.X=1", true},
    {"profile-header", 1, "'Android_Default'", PROFILES_INI, "[AndroidDefault DeviceProfile]\nDeviceType=Android",
     PROFILE "DeviceType=Android", true},
    {"comment-in-value", 2, "reads as 0", ENGINE_INI, SYSTEM "r.Fog=True # why", SYSTEM "; why\nr.Fog=True", true},
    {"comment-in-value", 2, "reads as 0", PROFILES_INI, "[Low DeviceProfile]\r\n+CVars=r.Fog=On;see //x\r\n",
     "[Low DeviceProfile]\r\n;see //x\r\n+CVars=r.Fog=On\r\n", true},
    {"comment-in-value", 2, "not 'Low'", PROFILES_INI, "[X DeviceProfile]\nBaseProfileName=Low # why",
     "[X DeviceProfile]\n; why\nBaseProfileName=Low", true},
    {"stray-character", 2, "no-break space", PROFILES_INI, PROFILE NO_BREAK_SPACE " +CVars=r.Fog=1",
     PROFILE "+CVars=r.Fog=1", true},
    {"stray-character", 2, "zero-width", ENGINE_INI, SYSTEM "r.Haze." ZERO_WIDTH "Density=1", SYSTEM "r.Haze.Density=1",
     true},
    {"stray-character", 2, "byte-order mark", ENGINE_INI, "[Other]\n" MARK SYSTEM "r.Fog=1",
     "[Other]\n" SYSTEM "r.Fog=1", true},
    {"stray-character", 2, "not read as '-'", ENGINE_INI, SYSTEM "r.Fog=" MINUS "1", SYSTEM "r.Fog=-1", true},
    {"stray-character", 2, "no-break space", PROFILES_INI,
     RULES RULE("Low", WHEN("GpuFamily", "Equal", "Z" NO_BREAK_SPACE "6")),
     RULES RULE("Low", WHEN("GpuFamily", "Equal", "Z 6")), true},
    {"stray-character", 1, "no-break space", PROFILES_INI, "[Low" NO_BREAK_SPACE "DeviceProfile]\n+CVars=r.X=1",
     "[Low DeviceProfile]\n+CVars=r.X=1", true},
    {"merge-conflict", 2, "starts here", ENGINE_INI,
     SYSTEM "<<<<<<< HEAD\nr.Fog=1\n||||||| base\n=======\nr.X=2\n>>>>>>> topic", SYSTEM "r.Fog=1", false},
    {"merge-conflict", 2, "starts here", ENGINE_INI,
     SYSTEM ">>>> ORIGINAL //d/a.ini#1\n==== THEIRS //d/a.ini#2\nr.Fog=1\n==== YOURS //c/a.ini\nr.X=2\n<<<<",
     SYSTEM "r.Fog=1", false},
    {"merge-conflict", 3, "left over", "Config/DefaultInput.ini", "[Keys]\nA=1\n>>>>>>> topic", "[Keys]\nA=1", false},
};

static const test_file QUIET[] = {
    {ENGINE_INI, SYSTEM "r.Haze.Mip2=1\nr.Haze.OffsetX=1\nr.Fov=1\nr.Haze.Colour=1\np.Haze.Density=1"},
    {ENGINE_INI, SYSTEM "r.Glow.Preset=hard\ngame.Region=north\ngame.Lods=0,1\ngame.Grid=4,3\nr.Fog=60fps"},
    {ENGINE_INI, SYSTEM "a.Lighting=1\nb.Lighting=1\nc.Lightning=1\na.Center=1\nb.Center=1\nc.Centre=1\ngame.Mood=low"},
    {ENGINE_INI, SYSTEM "a.Step=1\nb.Step=1\nc.Steep=1\nc.Grid2DDensity=1\nc.MoDDensity=1"},
    {ENGINE_INI, SYSTEM "r.Fog=1 # why\nui.Colour=#fff\nui.Song=Track #1\nr.Haze.Mip1=False # why"},
    {ENGINE_INI, SYSTEM "; a" NO_BREAK_SPACE "b\nui.Hi=Salut" NO_BREAK_SPACE "!\n[Other]\n" NO_BREAK_SPACE "A=1"},
    {ENGINE_INI, SYSTEM ">>>>>>> Shadows <<<<<<<\n<<<<<<<<<<<<\n<<<<\nr.Fog=1"},
    {PROFILES_INI, "[Low2 DeviceProfile]\nBaseProfileName=Low\n[Kiosk DeviceProfile]\n+CVars=r.X=1"},
    {PROFILES_INI, RULES RULE("Lowe", GPU) "[Lowe DeviceProfile]\nBaseProfileName=Low"},
};

static void each_slip_gives_one_finding_and_its_cure_none(void **state)
{
    (void)state;
    for (const slip *row = SLIPS; row < SLIPS + COUNT_OF(SLIPS); row++)
        expect_fault(&(fault){row->code, SEVERITY_WARNING, (uint32_t)row->line, row->says, .bad = {row->path, row->bad},
                              .cured = {row->path, row->cured}, .beside = ENGINES_LINES});
}

static const char *after_edit(arena *memory, const finding *found)
{
    if (found->edits.count == 0)
        return "no edit";
    cvc_slice bytes;
    assert_null(apply_edits(memory, found->edits.items->file, &found->edits, &bytes));
    return bytes.start;
}

static void only_a_cure_with_one_answer_has_an_edit(void **state)
{
    (void)state;
    for (const slip *row = SLIPS; row < SLIPS + COUNT_OF(SLIPS); row++) {
        memory_tree held;
        check_result result = check_stock_tree(&held, (test_file[]){ENGINES_LINES, {row->path, row->bad}}, 2);
        assert_true(result.findings.shown.count > 0);
        expect_text(row->bad, after_edit(&held.run.arena, result.findings.shown.items[0]),
                    row->has_edit ? row->cured : "no edit");
        memory_tree_end(&held);
    }
}

static void what_only_looks_like_a_slip_is_quiet(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(QUIET); i++)
        expect_quiet((test_file[]){QUIET[i], ENGINES_LINES}, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_slip_gives_one_finding_and_its_cure_none),
                                       cmocka_unit_test(only_a_cure_with_one_answer_has_an_edit),
                                       cmocka_unit_test(what_only_looks_like_a_slip_is_quiet)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
