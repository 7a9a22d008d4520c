/* From facts to a profile and a bucket: the same from a tree and from a shipping blob. */
#include "both_sources.h"
#include "query/devices/matching.h"

#include <stdio.h>

#define ANDROID_RULES "[/Script/AndroidDeviceProfileSelector.AndroidDeviceProfileMatchingRules]\n"
#define WHEN(fact, compare, operand) "(SourceType=SRC_" fact ",CompareType=CMP_" compare ",MatchString=\"" operand "\")"
#define RULE(profile, conditions) "+MatchProfile=(Profile=\"" profile "\",Match=(" conditions "))\n"
#define SHA1_OF_SLATESALT "47f5f0573aa4a9babcd32d943a87cfd909ebfcd4"
#define SHA1_IN_CAPITALS "47F5F0573AA4A9BABCD32D943A87CFD909EBFCD4"

static cvc_match match_of(const query_source *from, question asked, const char *facts)
{
    matches found;
    asked.facts = split_facts(&from->run->arena, facts);
    assert_true(match_devices(from, &asked, NULL, &found));
    return found.fleet.devices.items[0].match;
}

static const char *ask_profile(const query_source *from, question asked, const void *facts)
{
    return match_of(from, asked, facts).profile_name;
}

static const char *ask_bucket(const query_source *from, question asked, const void *facts)
{
    return cvc_bucket_name(match_of(from, asked, facts).bucket);
}

static void expect_profile(const char *dialect_name, const char *platform_name, const char *profiles, const char *facts,
                           const char *wanted)
{
    const test_file files[] = {{PROFILES_INI, profiles}, {0}};
    asked_config given = {.files = files, .dialect = dialect_name, .platform = platform_name, .blob_build = "shipping"};
    char rule_text[1024];
    snprintf(rule_text, sizeof rule_text, "%s with %s", facts, profiles);
    expect_from_both(rule_text, given, ask_profile, facts, wanted);
}

static void comparisons(void **state)
{
    (void)state;
#define COMPARES(fact, compare, operand)                                                                               \
    "DeviceModel=" fact, ANDROID_RULES RULE("Yes", WHEN("DeviceModel", compare, operand))
    static const struct {
        const char *facts, *profiles;
        bool holds;
    } rows[] = {
        {COMPARES("abc", "Equal", "ABC"), true},
        {COMPARES("10.0", "Equal", "10"), false},
        {COMPARES("10.0", "NotEqual", "10"), true},
        {COMPARES("9", "Less", "10"), true},
        {COMPARES("10", "Less", "10"), false},
        {COMPARES("10.0", "LessEqual", "10"), true},
        {COMPARES("8.1.0", "Greater", "10"), true},
        {COMPARES("-1.5", "Greater", "-2"), true},
        {COMPARES("b", "GreaterEqual", "A"), true},
        {COMPARES("", "GreaterEqual", "0"), false},
        {COMPARES("A", "EqualIgnore", "a"), true},
        {COMPARES("A", "NotEqualIgnore", "a"), false},
        {COMPARES("9", "LessIgnore", "10"), false},
        {COMPARES("10", "LessEqualIgnore", "9"), true},
        {COMPARES("9", "GreaterIgnore", "10"), true},
        {COMPARES("10", "GreaterEqualIgnore", "9"), false},
        {COMPARES("a Zeta 6", "Regex", "Zeta"), true},
        {COMPARES("zeta", "Regex", "Zeta"), false},
        {COMPARES("Slate", "Hash", "salt|" SHA1_IN_CAPITALS), true},
        {COMPARES("Slatesalt", "Hash", SHA1_OF_SLATESALT), true},
        {COMPARES("Slate", "Hash", SHA1_OF_SLATESALT), false},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_profile("ue5.4", "Android", rows[i].profiles, rows[i].facts, rows[i].holds ? "Yes" : "Android_Default");
}

static void kinds_of_fact(void **state)
{
    (void)state;
    /* clang-format off */
    static const char profiles[] = ANDROID_RULES
        RULE("Fast", WHEN("GpuFamily", "Regex", "Zeta (\\\\d+)") "," WHEN("PreviousRegexMatch", "GreaterEqual", "700"))
        RULE("Stale", WHEN("PreviousRegexMatch", "NotEqual", ""))
        RULE("Switch", WHEN("CommandLine", "Equal", "vulkan") "," WHEN("CommandLine", "NotEqual", "safe"))
        RULE("Var", WHEN("ConfigRuleVar", "Greater", "cores|4"))
        "+matchprofile=(profile=known,match=((sourcetype=src_chipset,comparetype=cmp_notequal,matchstring=unknown)))\n"
        "+MatchProfile=( Profile = Any , Match=() )\n";
    /* clang-format on */
    static const struct {
        const char *facts, *wanted;
    } rows[] = {
        {"GpuFamily=Zeta 730", "Fast"},
        {"SRC_GPUFAMILY=Zeta 650", "Any"},
        {"CommandLine=-Vulkan", "Switch"},
        {"CommandLine=-vulkan -safe", "Any"},
        {"CommandLine=-vulkanx", "Any"},
        {"cores=10", "Var"},
        {"ConfigRuleVar[cores]=8", "Var"},
        {"Chipset=x", "known"},
        {"GpuFamily=Zeta 730|Profile=Var", "Var"},
        {"Profile=Var|CommandLine=-dp=Fast", "Fast"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_profile("ue5.4", "Android", profiles, rows[i].facts, rows[i].wanted);
}

static void each_platform_has_its_way(void **state)
{
    (void)state;
    static const char ios[] =
        "[IOSDeviceMappings]\nPad3,1=Old\nPad3,12=New\nPad4,[8-11]=Dead\n[IOSFallbackDeviceMappings]\nPad.*=Future";
    static const char windows[] = "[Windows_D3D12RHI DeviceProfile]\nDeviceType=Windows";
    static const char deck[] =
        "[Linux DeviceProfile]\n[Linux DeviceRules]\n" RULE("Deck", WHEN("Handheld", "Equal", "true"));
    static const struct {
        const char *dialect, *platform, *profiles, *facts, *wanted;
    } rows[] = {
        /* Mappings are unanchored, and tried in order. */
        {"ue5.4", "IOS", ios, "DeviceModel=iPad3,12", "Old"},
        {"ue5.4", "IOS", ios, "DeviceModel=iPad4,8", "IOS"},
        {"ue5.5", "IOS", ios, "DeviceModel=iPad9,1", "IOS"},
        {"ue5.6", "IOS", ios, "DeviceModel=iPad9,1", "Future"},
        {"ue5.8", "IOS", ios, "DeviceModel=iPad9,1", "Future"},
        /* Windows prefers the profile of its graphics module. */
        {"ue5.4", "Windows", windows, "GraphicsModule=D3D12RHI", "Windows_D3D12RHI"},
        {"ue5.4", "Windows", windows, "GraphicsModule=VulkanRHI", "Windows"},
        /* Any platform has rules, in native only. */
        {"native", "Linux", deck, "Handheld=True", "Deck"},
        {"ue5.8", "Linux", deck, "Handheld=True", "Linux"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_profile(rows[i].dialect, rows[i].platform, rows[i].profiles, rows[i].facts, rows[i].wanted);
}

static void buckets(void **state)
{
    (void)state;
#define BUCKETS "[SystemSettings]\nr.A=1\n[PlatformMemoryBuckets]\n"
    static const char full[] = BUCKETS "LargestMemoryBucket_MinGB=8\nLargerMemoryBucket_MinGB=6\n"
                                       "DefaultMemoryBucket_MinGB=4\nSmallerMemoryBucket_MinGB=3\n"
                                       "SmallestMemoryBucket_MinGB=2\nTiniestMemoryBucket_MinGB=99\n";
    static const struct {
        const char *engine, *platform, *facts, *wanted;
    } rows[] = {
        {full, "Linux", "TotalPhysicalGB=8", "Largest"},
        {full, "Linux", "TotalPhysicalGB=2", "Smallest"},
        {full, "Linux", "TotalPhysicalGB=1", "Tiniest"},
        {full, "Linux", "GpuFamily=x", "Default"},
        {full, "Linux", "TotalPhysicalMB=5121", "Larger"},
        {full, "Android", "TotalPhysicalMB=5760", "Default"},
        {full, "Android", "TotalPhysicalBytes=6039797761", "Larger"}, /* One byte more than 5760 MiB. */
        {full, "Android", "TotalPhysicalGB=6", "Larger"},
        {full, "Android", "TotalPhysicalMB=5200|MemoryBucketRoundingAddition=1000", "Larger"},
        {full, "Linux", "TotalPhysicalGB=64|AddressLimitBytes=4294967296", "Default"},
        {full, "Linux", "TotalPhysicalGB=64|CommandLine=-MemBucket=3", "Smaller"},
        {BUCKETS "LargestMemoryBucket_MinGB=8\nDefaultMemoryBucket_MinGB=4\n", "Linux", "TotalPhysicalGB=1", "Default"},
        {BUCKETS "SmallerMemoryBucket_MinGB=4\n", "Linux", "TotalPhysicalGB=1", "Smallest"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const test_file files[] = {{ENGINE_INI, rows[i].engine}, {0}};
        asked_config given = {.files = files, .platform = rows[i].platform, .blob_build = "shipping"};
        expect_from_both(rows[i].facts, given, ask_bucket, rows[i].facts, rows[i].wanted);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(comparisons), cmocka_unit_test(kinds_of_fact),
                                       cmocka_unit_test(each_platform_has_its_way), cmocka_unit_test(buckets)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
