/* A question has one answer, from a tree and from its blob. */
#include "both_sources.h"

#define PHONE "[Android DeviceProfile]\nDeviceType=Android\n[Low DeviceProfile]\nBaseProfileName=Android\n"
#define RULES                                                                                                          \
    "[Android DeviceRules]\n"                                                                                          \
    "+MatchProfile=(Profile=Low,Match=((SourceType=SRC_GpuFamily,CompareType=CMP_Equal,MatchString=Zeta)))\n"
#define TWO_LEVELS "[ShadowQuality@0]\nr.Size=0\nr.Far=0\n[ShadowQuality@1]\nr.Size=1\nr.Far=1\n"
#define SHADOW_LEVEL(level) "[ShadowQuality@" #level "]\nr.Size=" #level "\nr.Only" #level "=1\n"
#define SIX_LEVELS                                                                                                     \
    SHADOW_LEVEL(0) SHADOW_LEVEL(1) SHADOW_LEVEL(2) SHADOW_LEVEL(3) SHADOW_LEVEL(4) "[ShadowQuality@Cine]\nr.Size=9\n"

static buffer text_for(const query_source *from)
{
    return (buffer){.memory = &from->run->arena};
}

static const device_view *boot_low(const query_source *from, question asked)
{
    asked.profile = "Low";
    const device_view *view = boot_device(from, &asked);
    assert_non_null(view);
    return view;
}

/* ---- Which profile and bucket ---- */

typedef struct choice_row {
    const char *rule, *profile, *facts, *bucket, *launch, *wanted;
} choice_row;

/* "PROFILE BUCKET" or "refused", and then the code of each finding. */
static const char *ask_choice(const query_source *from, question asked, const void *given)
{
    const choice_row *row = given;
    asked.profile = row->profile;
    asked.bucket = row->bucket;
    asked.facts = split_facts(&from->run->arena, row->facts);
    const device_view *view = boot_device(from, &asked);
    buffer text = text_for(from);
    if (view)
        buffer_add_format(&text, "%s %s", view->label.profile, view->label.bucket);
    else
        buffer_add_text(&text, "refused");
    EACH(finding *const, item, from->run->diags.findings)
        buffer_add_format(&text, " [%s]", CODES[(*item)->code].name);
    return buffer_text(&text);
}

static void a_question_picks_one_device(void **state)
{
    (void)state;
    static const test_file files[] = {
        {PROFILES_INI, PHONE RULES}, {ENGINE_INI, "[PlatformMemoryBuckets]\nLargestMemoryBucket_MinGB=8\n"}, {0}};
    static const choice_row rows[] = {
        {.rule = "by default the platform's own", .wanted = "Android Default [assumed]"},
        {.rule = "a name in any letter case", .profile = "LOW", .wanted = "Low Default"},
        {.rule = "an unknown name", .profile = "Lo", .wanted = "refused [unknown-name]"},
        {.rule = "facts choose both", .facts = "GpuFamily=Zeta|TotalPhysicalGB=8", .wanted = "Low Largest [assumed]"},
        {.rule = "facts that no rule fits", .facts = "GpuFamily=Other", .wanted = "Android Default [assumed]"},
        {.rule = "the later fact counts",
         .facts = "GpuFamily=Other|gpufamily=Zeta",
         .wanted = "Low Default [ignored-option] [assumed]"},
        {.rule = "a misspelt fact", .facts = "GpuFamly=Zeta", .wanted = "refused [unknown-name]"},
        {.rule = "a size in words", .facts = "TotalPhysicalGB=lots", .wanted = "refused [usage]"},
        {.rule = "facts and a name", .profile = "Low", .facts = "GpuFamily=Zeta", .wanted = "refused [usage]"},
        {.rule = "the launch line names both", .launch = "-dp=Low -MemBucket=5", .wanted = "Low Tiniest"},
        {.rule = "a name beats the launch line",
         .profile = "Android",
         .bucket = "Larger",
         .launch = "-dp=Low -MemBucket=5",
         .wanted = "Android Larger"},
        {.rule = "a bucket beats the facts",
         .facts = "TotalPhysicalGB=8",
         .bucket = "Smaller",
         .wanted = "Android Smaller [assumed] [assumed]"},
        {.rule = "an unknown bucket", .profile = "Low", .bucket = "Huge", .wanted = "refused [unknown-name]"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_from_both(rows[i].rule, (asked_config){.files = files, .launch = rows[i].launch}, ask_choice, &rows[i],
                         rows[i].wanted);
}

/* ---- Values and contenders ---- */

static const char *ask_values(const query_source *from, question asked, const void *row)
{
    (void)row;
    buffer text = text_for(from);
    value_list values = device_values(boot_low(from, asked));
    EACH(const held_value, item, values)
        buffer_add_format(&text, "%s=%s %s;", item->name, item->value, cvc_set_by_name(item->set_by));
    return buffer_text(&text);
}

static void values_follow_what_is_given_after_baking(void **state)
{
    (void)state;
    static const test_file files[] = {{PROFILES_INI, PHONE "+CVars=r.A=5\n"},
                                      {LEVELS_INI, "[ShadowQuality@0]\nr.Size=0\n[ShadowQuality@1]\nr.Size=1\n"},
                                      {"saved.ini", "[ScalabilityGroups]\nsg.ShadowQuality=0\n"},
                                      {0}};
    static const struct {
        const char *rule;
        asked_config given;
        const char *wanted;
    } rows[] = {
        {"nothing", {.files = files}, "r.A=5 DeviceProfile;r.Size=1 Scalability;sg.ShadowQuality=1 Scalability;"},
        {"a set",
         {.files = files, .set = "sg.ShadowQuality=0"},
         "r.A=5 DeviceProfile;r.Size=0 Scalability;sg.ShadowQuality=0 Console;"},
        {"saved settings",
         {.files = files, .user_settings = "saved.ini"},
         "r.A=5 DeviceProfile;r.Size=0 Scalability;sg.ShadowQuality=0 GameSetting;"},
        {"a launch line",
         {.files = files, .launch = "-dpcvars=sg.ResolutionQuality=60.0,r.A=on"},
         "r.A=1 DeviceProfile;r.ScreenPercentage=60 Scalability;r.Size=1 Scalability;"
         "sg.ResolutionQuality=60 DeviceProfile;sg.ShadowQuality=1 Scalability;"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_from_both(rows[i].rule, rows[i].given, ask_values, NULL, rows[i].wanted);
}

static const char *ask_contenders(const query_source *from, question asked, const void *name)
{
    explanation found;
    if (!explain_cvar(boot_low(from, asked), name, &found))
        return LAST(from->run->diags.findings)->message;
    buffer text = text_for(from);
    buffer_add_format(&text, "%s:", found.name);
    EACH(const contender, item, found.sets)
        buffer_add_format(&text, " %s at %u, %s;", item->value, (unsigned)item->at.line,
                          item->reason ? item->reason : "wins");
    return buffer_text(&text);
}

static void contenders_come_strongest_first(void **state)
{
    (void)state;
    static const test_file files[] = {
        {PROFILES_INI, PHONE "+CVars=r.Size=7\n+CVars=r.Gone=1\n+CVars=r.Gone=2\n"}, {LEVELS_INI, TWO_LEVELS}, {0}};
    asked_config given = {.files = files};
    expect_from_both("a pinned member", given, ask_contenders, "R.SIZE",
                     "r.Size: 7 at 5, wins; 1 at 5, DeviceProfile outranks Scalability;");
    expect_from_both("a slip", given, ask_contenders, "r.Siz",
                     "nothing here names a cvar 'r.Siz'; did you mean 'r.Size'?");
    expect_from_each("a blob keeps one value for each tag", given, ask_contenders, "r.Gone",
                     "r.Gone: 2 at 7, wins; 1 at 6, a later entry of the same list overrides it;",
                     "r.Gone: 2 at 7, wins;");
}

/* ---- Groups and profiles ---- */

static const char *group_text(const query_source *from, listed_groups groups, const char *name)
{
    static const char *const locks[] = {"free", "level locked", "members locked"};
    EACH(const listed_group, item, groups)
        if (same_name(item->name, name))
            return arena_format(&from->run->arena, "%d levels, default %d, %zu members, %zu pinned, %s",
                                (int)item->level_count, (int)item->default_level, item->members.count, item->pins.count,
                                locks[item->lock]);
    return "absent";
}

static const char *ask_group(const query_source *from, question asked, const void *name)
{
    return group_text(from, device_groups(boot_low(from, asked)), name);
}

static const char *ask_platforms_group(const query_source *from, question asked, const void *name)
{
    platform_list platforms = source_platforms(from, &asked.platforms);
    return group_text(from, groups_of_platforms(from, &platforms), name);
}

static void a_group_is_locked_by_its_level_or_all_its_members(void **state)
{
    (void)state;
    static const struct {
        const char *rule, *profiles, *set, *wanted;
    } rows[] = {
        {"nothing holds it", PHONE, NULL, "2 levels, default 1, 2 members, 0 pinned, free"},
        {"a profile's level yields", PHONE "+CVars=sg.ShadowQuality=0\n", NULL,
         "2 levels, default 1, 2 members, 0 pinned, free"},
        {"the console's does not", PHONE, "sg.ShadowQuality=0",
         "2 levels, default 1, 2 members, 0 pinned, level locked"},
        {"one member is pinned", PHONE "+CVars=r.Size=7\n", NULL, "2 levels, default 1, 2 members, 1 pinned, free"},
        {"all are", PHONE "+CVars=r.Size=7\n", "r.Far=7", "2 levels, default 1, 2 members, 2 pinned, members locked"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const test_file files[] = {{PROFILES_INI, rows[i].profiles}, {LEVELS_INI, TWO_LEVELS}, {0}};
        expect_from_both(rows[i].rule, (asked_config){.files = files, .set = rows[i].set}, ask_group, "ShadowQuality",
                         rows[i].wanted);
    }
}

static void a_profile_changes_the_number_of_levels(void **state)
{
    (void)state;
    static const struct {
        const char *profiles, *wanted;
    } rows[] = {
        {PHONE "+CVars=sg.ShadowQuality.NumLevels=1\n", "1 levels, default 0, 1 members, 0 pinned, free"},
        {PHONE "+CVars=sg.ShadowQuality.NumLevels=3\n", "3 levels, default 1, 3 members, 0 pinned, free"},
        {PHONE "+CVars=sg.ShadowQuality.NumLevels=6\n", "6 levels, default 4, 6 members, 0 pinned, free"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const test_file files[] = {{PROFILES_INI, rows[i].profiles}, {LEVELS_INI, SIX_LEVELS}, {0}};
        asked_config given = {.files = files, .dialect = "ue4.27"};
        expect_from_both(rows[i].profiles, given, ask_group, "ShadowQuality", rows[i].wanted);
        expect_from_both("without a device", given, ask_platforms_group, "ShadowQuality",
                         "5 levels, default 3, 5 members, 0 pinned, free");
    }
}

static void a_refused_line_makes_no_member(void **state)
{
    (void)state;
    static const test_file files[] = {{PROFILES_INI, PHONE},
                                      {LEVELS_INI, TWO_LEVELS},
                                      {"cvarc.yaml", "schema: [cvars.yaml]\n"},
                                      {"cvars.yaml", "cvars:\n  r.Size: {type: int, flags: []}\n"},
                                      {0}};
    expect_from_both("no scalability flag", (asked_config){.files = files}, ask_group, "ShadowQuality",
                     "2 levels, default 1, 1 members, 0 pinned, free");
}

static void the_resolution_is_a_group_once_it_is_set(void **state)
{
    (void)state;
    static const test_file files[] = {{PROFILES_INI, PHONE}, {LEVELS_INI, TWO_LEVELS}, {0}};
    expect_from_both("unused", (asked_config){.files = files}, ask_group, "ResolutionQuality", "absent");
    expect_from_both("launched", (asked_config){.files = files, .launch = "-dpcvars=sg.ResolutionQuality=60"},
                     ask_group, "ResolutionQuality", "0 levels, default 0, 1 members, 0 pinned, level locked");
}

static const char *ask_profiles(const query_source *from, question asked, const void *row)
{
    (void)row;
    platform_list platforms = source_platforms(from, &asked.platforms);
    listed_profiles profiles = profiles_of_platforms(from, &platforms);
    buffer text = text_for(from);
    EACH(const listed_profile, item, profiles)
        buffer_add_format(&text, "%s(%s,%s)%s;", item->name, item->parent, item->device_type,
                          item->is_default ? " default" : "");
    return buffer_text(&text);
}

static void a_platform_lists_its_own_profiles(void **state)
{
    (void)state;
    static const test_file files[] = {{PROFILES_INI, "[Linux DeviceProfile]\nDeviceType=Linux\n" PHONE}, {0}};
    expect_from_both("Android", (asked_config){.files = files}, ask_profiles, NULL,
                     "Android(,Android) default;Low(Android,Android);");
    expect_from_both("Linux", (asked_config){.files = files, .platform = "Linux"}, ask_profiles, NULL,
                     "Linux(,Linux) default;");
}

/* ---- Only a tree has several platforms ---- */

static void a_profile_finds_its_platform(void **state)
{
    (void)state;
    static const test_file files[] = {
        {PROFILES_INI, "[Linux DeviceProfile]\nDeviceType=Linux\n[Any DeviceProfile]\n" PHONE}, {0}};
    static const struct {
        const char *rule, *profile, *launch, *wanted;
    } rows[] = {
        {"by its own type", "Linux", NULL, "Linux"},
        {"by its parent's", "Low", NULL, "Android"},
        {"by the launch line's profile", NULL, "-dp=Low", "Android"},
        {"every platform holds it", "Any", NULL, "pass --platform NAME"},
        {"nothing is named", NULL, NULL, "pass --platform NAME, or --profile NAME"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        project *opened = memory_tree_open(&held, files, (setup){.dialect = "native", .launch = rows[i].launch});
        const device_view *view = choose_device(source_of_project(opened), &(question){.profile = rows[i].profile});
        expect_text(rows[i].rule, view ? view->label.platform : LAST(held.run.diags.findings)->cure, rows[i].wanted);
        memory_tree_end(&held);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_question_picks_one_device),
        cmocka_unit_test(values_follow_what_is_given_after_baking),
        cmocka_unit_test(contenders_come_strongest_first),
        cmocka_unit_test(a_group_is_locked_by_its_level_or_all_its_members),
        cmocka_unit_test(a_profile_changes_the_number_of_levels),
        cmocka_unit_test(a_refused_line_makes_no_member),
        cmocka_unit_test(the_resolution_is_a_group_once_it_is_set),
        cmocka_unit_test(a_platform_lists_its_own_profiles),
        cmocka_unit_test(a_profile_finds_its_platform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
