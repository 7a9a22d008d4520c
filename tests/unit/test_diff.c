/* What a comparison of two trees finds. */
#include "diff/compare.h"
#include "memory_tree.h"

#define FAMILY(root_lines, low_lines, high_lines)                                                                      \
    "[Android DeviceProfile]\nDeviceType=Android\n" root_lines "\n"                                                    \
    "[Low DeviceProfile]\nBaseProfileName=Android\n" low_lines "\n"                                                    \
    "[Low_A DeviceProfile]\nBaseProfileName=Low\n"                                                                     \
    "[High DeviceProfile]\nBaseProfileName=Android\n" high_lines "\n"
#define LOW(lines) FAMILY("", lines, "")
#define OLD(path, text)                                                                                                \
    {                                                                                                                  \
        "old/" path, text                                                                                              \
    }
#define NEW_SIDE(path, text)                                                                                           \
    {                                                                                                                  \
        "new/" path, text                                                                                              \
    }
#define BOTH(path, before, after) OLD(path, before), NEW_SIDE(path, after)
#define SAME(path, text) BOTH(path, text, text)
#define SCHEMA(before, after) SAME("cvarc.yaml", "schema: [s.yaml]"), BOTH("s.yaml", before, after)

typedef struct diff_row {
    const char *rule;
    test_file files[MOST_TEST_FILES];
    const char *changes; /* "kind subject before>after (where)", joined by "; ". */
} diff_row;

static const char *or_dash(const char *text)
{
    return text ? text : "-";
}

static void expect_changes(const diff_row *row, diff_request request)
{
    static const char *const kinds[CHANGE_KIND_COUNT] = {
        [CHANGE_PLATFORM] = "platform",      [CHANGE_PROFILE] = "profile", [CHANGE_VALUE] = "value",
        [CHANGE_SET_BY] = "set-by",          [CHANGE_DEFAULT] = "default", [CHANGE_SETTING] = "setting",
        [CHANGE_TEXTURE_GROUPS] = "textures"};
    memory_tree held;
    memory_tree_start(&held, row->files);
    request.setup.source = "old";
    request.second_source = "new";
    const comparison *result = compare_sources(&held.run, &request);
    buffer got = {.memory = &held.run.arena};
    for (size_t i = 0; result && i < result->changes.count; i++) {
        const change *changed = result->changes.items[i];
        buffer_add_format(&got, "%s%s %s %s>%s (%s)", i > 0 ? "; " : "", or_dash(kinds[changed->kind]),
                          changed->subject, or_dash(changed->before), or_dash(changed->after),
                          scope_text(result, changed));
    }
    expect_text(row->rule, result ? buffer_text(&got) : findings_text(&held), row->changes);
    memory_tree_end(&held);
}

static void only_the_effective_value_counts(void **state)
{
    (void)state;
    static const diff_row rows[] = {
        {"a number's spelling", {BOTH(PROFILES_INI, LOW("+CVars=r.X=2"), LOW("+CVars=r.X=2.0"))}, ""},
        {"a word for a number", {BOTH(PROFILES_INI, LOW("+CVars=r.X=1"), LOW("+CVars=r.X=True"))}, ""},
        {"the case of a cvar", {BOTH(PROFILES_INI, LOW("+CVars=r.X=2"), LOW("+CVars=R.x=2"))}, ""},
        {"the case of a profile",
         {BOTH(PROFILES_INI, LOW("[Ab DeviceProfile]\nBaseProfileName=Low"),
               LOW("[aB DeviceProfile]\nBaseProfileName=Low"))},
         ""},
        {"an entry that loses", {BOTH(PROFILES_INI, LOW("+CVars=r.X=4"), LOW("+CVars=r.X=3\n+CVars=r.X=4"))}, ""},
        {"repeating a parent",
         {BOTH(PROFILES_INI, FAMILY("+CVars=r.X=1", "", ""), FAMILY("+CVars=r.X=1", "+CVars=r.X=1", ""))},
         ""},
        {"texts that read as the same number differ",
         {BOTH(PROFILES_INI, LOW("+CVars=r.X=low"), LOW("+CVars=r.X=high"))},
         "value r.X low>high (Low and Low_A)"},
        {"a string is compared as text",
         {SCHEMA("cvars: {r.X: {type: string}}", "cvars: {r.X: {type: string}}"),
          BOTH(PROFILES_INI, LOW("+CVars=r.X=2"), LOW("+CVars=r.X=2.0"))},
         "value r.X 2>2.0 (Low and Low_A)"},
        {"an unset cvar has the default of its schema",
         {SCHEMA("cvars: {r.X: {default: 1}, r.Z: {default: 1}}", "cvars: {r.X: {default: 1}, r.Z: {default: 2}}"),
          BOTH(PROFILES_INI, LOW("+CVars=r.X=1"), LOW(""))},
         "set-by r.X 1>1 (Low and Low_A); default r.Z 1>2 ()"},
        {"the default profile is a setting",
         {SAME(PROFILES_INI, LOW("")), BOTH("cvarc.yaml", "platforms: {Android: {default_profile: Low}}",
                                            "platforms: {Android: {default_profile: High}}")},
         "setting default profile Low>High ()"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_changes(&rows[i], (diff_request){0});
}

static void a_request_narrows_the_comparison(void **state)
{
    (void)state;
    static const struct {
        const char *rule, *profile, *against, *bucket, *changes;
    } rows[] = {
        {"everything", NULL, NULL, NULL,
         "value r.X 4>5 (High, every bucket but Smallest); value r.X 4>0 (High, bucket Smallest)"},
        {"one bucket", NULL, NULL, "Smallest", "value r.X 4>0 (High)"},
        {"a profile that is the same", "low_a", NULL, NULL, ""},
        {"two profiles of two sources", "High", "Low_A", NULL, "value r.X 4>2 ()"},
        {"an unknown profile", "Lwo", NULL, NULL, "unknown-name built in"},
    };
    diff_row pair = {.files = {BOTH(PROFILES_INI, FAMILY("", "+CVars=r.X=2", "+CVars=r.X=4"),
                                    FAMILY("", "+CVars=r.X=2", "+CVars=r.X=5\n+CVars_Smallest=r.X=0"))}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *name = rows[i].profile;
        pair.rule = rows[i].rule;
        pair.changes = rows[i].changes;
        expect_changes(&pair, (diff_request){.profiles = {&name, name != NULL, 1},
                                             .against_profile = rows[i].against,
                                             .bucket = rows[i].bucket});
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_effective_value_counts),
        cmocka_unit_test(a_request_narrows_the_comparison),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
