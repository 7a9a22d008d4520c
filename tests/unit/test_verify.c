/* The verdict on each row of a cvar dump. */
#include "memory_tree.h"
#include "verify/verify.h"

#define DUMP(rows) "NAME,VALUE,SETBY\nr.Root,1,DeviceProfile\n" rows "\n"

/* `wanted` is the verdict on the cvar, or empty for none. */
static void expect_verdict(const char *dump, const char *dialect_name, const char *name, const char *wanted)
{
    static const char *const words[VERDICT_KINDS] = {"agrees", "differs", "unproven"};
    const test_file files[] = {
        {"Engine/Config/Base.ini", ""},
        {ENGINE_INI, "[SystemSettings]\nr.Early=True\n"
                     "[/Script/Engine.RendererSettings]\nr.Pinned=4\nr.Late==a,Code,b\n"
                     "[ConsoleVariables]\nr.Last=0.25 ; why\nr.Third=0.33333334\n"},
        {LEVELS_INI,
         "[ShadowQuality@1]\nr.Size=512\n[ShadowQuality@2]\nr.Size=1024\n[ShadowQuality@3]\nr.Size=2048\nr.Pinned=9\n"},
        {PROFILES_INI, "[Android DeviceProfile]\nDeviceType=Android\n+CVars=r.Root=1\n"
                       "[Phone DeviceProfile]\nBaseProfileName=Android\n+CVars=sg.ShadowQuality=1\n"},
        {"dump.csv", dump},
        {0},
    };
    memory_tree held;
    memory_tree_start(&held, files);
    verify_request request = {
        .evidence = "dump.csv", .setup = {.engine = "Engine", .dialect = dialect_name}, .device.profile = "Phone"};
    verify_outcome result = verify_evidence(&held.run, &request);
    if (!result.was_compared)
        fail_msg("%s: %s", dump, findings_text(&held));
    buffer got = {.memory = &held.run.arena};
    for (size_t kind = 0; kind < VERDICT_KINDS; kind++)
        EACH(const verdict, item, result.found.verdicts[kind])
            if (same_name(item->name, name))
                buffer_add_text(&got, words[kind]);
    expect_text(dump, buffer_text(&got), wanted);
    memory_tree_end(&held);
}

static void a_row_is_judged_by_its_value_and_its_tag(void **state)
{
    (void)state;
    static const struct {
        const char *dump, *name, *verdict;
    } rows[] = {
        {DUMP("r.Early,true,SystemSettingsIni"), "r.Early", "agrees"},
        {DUMP("r.Early,false,SystemSettingsIni"), "r.Early", "differs"},
        {DUMP("r.Size,512,Scalability"), "r.Size", "agrees"},
        {DUMP("r.Size,513,Scalability"), "r.Size", "differs"},
        {DUMP("r.Size,512,DeviceProfile"), "r.Size", "differs"},
        {DUMP("r.Size,512,Constructor"), "r.Size", "differs"},
        {DUMP("r.Size,1,Code"), "r.Size", "unproven"},
        {DUMP("r.Size,1,GameSetting"), "r.Size", "unproven"},
        {DUMP("r.Last,0.250000,SystemSettingsIni"), "r.Last", "agrees"},
        {DUMP("r.Last,0,SystemSettingsIni"), "r.Last", "unproven"},
        {DUMP("r.Other,1,DeviceProfile"), "r.Other", "differs"},
        {DUMP("r.Other,1,Console"), "r.Other", "unproven"},
        {DUMP("r.Other,1,Constructor"), "r.Other", ""},
        {DUMP("r.Third,0.333333,SystemSettingsIni"), "r.Third", "agrees"},
        /* Both ways of quoting. */
        {DUMP("r.Late,\"'=a,Code,b\",ProjectSetting"), "r.Late", "agrees"},
        {"NAME,VALUE,SETBY,HELP\nr.Late,=a,Code,b,ProjectSetting,\"say \"hi\", then\\ngo\"\n", "r.Late", "agrees"},
        /* Members follow a level that was chosen after boot. */
        {DUMP("r.Size,1024,Scalability\nsg.ShadowQuality,2,Console"), "r.Size", "agrees"},
        {DUMP("r.Size,1024,Scalability\nsg.ShadowQuality,2,Console"), "sg.ShadowQuality", "unproven"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_verdict(rows[i].dump, "ue5.3", rows[i].name, rows[i].verdict);
}

static void from_5_7_code_can_set_with_the_tag_scalability(void **state)
{
    (void)state;
    const char *dump = DUMP("r.Touched,1,Scalability\nr.Pinned,4,Scalability");
    expect_verdict(dump, "ue5.6", "r.Touched", "differs");
    expect_verdict(dump, "ue5.7", "r.Touched", "unproven");
    expect_verdict(dump, "ue5.6", "r.Pinned", "differs");
    expect_verdict(dump, "ue5.7", "r.Pinned", "differs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_row_is_judged_by_its_value_and_its_tag),
        cmocka_unit_test(from_5_7_code_can_set_with_the_tag_scalability),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
