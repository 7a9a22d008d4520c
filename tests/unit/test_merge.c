/* The operators of ini files, and what becomes of each line. */
#include "config_text.h"
#include "project/platforms.h"

#define BASE_INI "Engine/Config/BaseEngine.ini"

typedef struct merge_row {
    const char *rule, *text, *wanted;
} merge_row;

static void expect_merged(const char *base, const merge_row *rows, size_t count)
{
    for (const merge_row *row = rows; row < rows + count; row++) {
        memory_tree held;
        const test_file files[] = {{BASE_INI, base}, {ENGINE_INI, row->text}, {0}};
        project *opened = memory_tree_open(&held, files, (setup){.dialect = "ue5.6"});
        expect_text(row->rule, engine_config_text(opened, ""), row->wanted);
        memory_tree_end(&held);
    }
}

static void operators_on_a_list(void **state)
{
    static const merge_row rows[] = {
        {"a plain line overwrites the last", "[S]\nK=x", "[S] K=a K=b K=x"},
        {"+ adds no duplicate", "[S]\n+K=b", "[S] K=a K=b K=a"},
        {"+ minds letter case", "[S]\n+K=B", "[S] K=a K=b K=a K=B"},
        {"+ compares without quotes", "[S]\n+K=\"b\"", "[S] K=a K=b K=a"},
        {". always adds", "[S]\n.K=b", "[S] K=a K=b K=a K=b"},
        {"- removes the newest", "[S]\n-K=a", "[S] K=a K=b"},
        {"- minds letter case", "[S]\n-K=A", "[S] K=a K=b K=a"},
        {"what was removed can return", "[S]\n-K=a\n-K=a\n+K=a", "[S] K=b K=a"},
        {"! clears", "[S]\n!K=anything", "[S]"},
        {"what was cleared can return", "[S]\n!K=\n+K=b", "[S] K=b"},
        {"^ clears", "[S]\n^K=", "[S]"},
        {"@ stores nothing", "[S]\n@K=Id", "[S] K=a K=b K=a"},
        {"* stores nothing", "[S]\n*K=Id", "[S] K=a K=b K=a"},
        {"~ is skipped", "[S]\n~K=x", "[S] K=a K=b K=x"},
        {"~ before an operator", "[S]\n~-K=b", "[S] K=a K=a"},
        {"the last is the last that is left", "[S]\n-K=a\nK=x", "[S] K=a K=x"},
    };
    (void)state;
    expect_merged("[S]\n.K=a\n.K=b\n.K=a", rows, COUNT_OF(rows));
}

static void keyed_arrays(void **state)
{
    static const merge_row rows[] = {
        {"replace in place, in any case", "[S]\n+K=(id=sky,N=2)", "[S] K=(id=sky,N=2) K=(Id=Sea)"},
        {"a quoted identity", "[S]\n.K=(Id=\"SEA\")", "[S] K=(Id=Sky,N=1) K=(Id=\"SEA\")"},
        {"the field is found anywhere", "[S]\nK=(SubId=Sky)", "[S] K=(SubId=Sky) K=(Id=Sea)"},
        {"without a match, a plain line overwrites the last", "[S]\nK=(Id=Sun)", "[S] K=(Id=Sky,N=1) K=(Id=Sun)"},
        {"a removal needs the whole text", "[S]\n-K=(Id=Sky)", "[S] K=(Id=Sky,N=1) K=(Id=Sea)"},
        {"the key survives clearing", "[S]\n!K=\n+K=(Id=A,N=1)\n+K=(Id=A,N=2)", "[S] K=(Id=A,N=2)"},
        {"a new field replaces the old", "[S]\n@K=N\n+K=(Id=Sea,N=1)", "[S] K=(Id=Sea,N=1) K=(Id=Sea)"},
    };
    (void)state;
    expect_merged("[S]\n@K=Id\n+K=(Id=Sky,N=1)\n+K=(Id=Sea)", rows, COUNT_OF(rows));
}

static void order_within_sections(void **state)
{
    static const merge_row rows[] = {
        {"a family rule holds from the next header on",
         "[A Kind]\n+K=(Id=1,a)\n+K=(Id=1,b)\n[kind]\n*K=Id\n[A Kind]\n+K=(Id=1,c)\n[B]\n+K=(Id=1,d)\n+K=(Id=1,e)",
         "[A Kind] K=(Id=1,c) K=(Id=1,b) [kind] [B] K=(Id=1,d) K=(Id=1,e)"},
        {"an overwritten entry keeps its place, and one that is added again moves",
         "[S]\nA=1\nB=1\nC=1\nA=2\n-B=1\n+B=1", "[S] A=2 C=1 B=1"},
        {"names keep their first spelling", "[S]\nKey=1\n[s]\nKEY=2", "[S] Key=2"},
    };
    (void)state;
    expect_merged("", rows, COUNT_OF(rows));
}

static void every_line_knows_its_fate(void **state)
{
    static const struct {
        fate fate;
        uint32_t by_line;
    } lines[] = {{FATE_REPLACED, 3}, {FATE_LIVE, 0},    {FATE_DUPLICATE, 3},
                 {FATE_REMOVED, 6},  {FATE_COMMAND, 0}, {FATE_MISSED, 0}};
    (void)state;
    memory_tree held;
    const test_file files[] = {{ENGINE_INI, "[S]\nK=1\nK=2\n+K=2\n+K=3\n-K=3\n-K=4"}, {0}};
    project *opened = memory_tree_open(&held, files, (setup){0});
    const ini_section *section = config_section(load_config(opened, platform_named(opened, ""), "Engine"), "S");
    assert_int_equal(section->records.count, COUNT_OF(lines));
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const ini_record *record = &section->records.items[i];
        assert_int_equal(record->fate, lines[i].fate);
        assert_int_equal(record->by ? record->by->at.line : 0, lines[i].by_line);
    }
    memory_tree_end(&held);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_on_a_list),
        cmocka_unit_test(keyed_arrays),
        cmocka_unit_test(order_within_sections),
        cmocka_unit_test(every_line_knows_its_fate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
