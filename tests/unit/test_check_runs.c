/* A run of the checks as a whole: repeating it, and which of its findings are shown. */
#include "base/findings/baseline.h"
#include "check_tree.h"

static const char *shown_text(arena *memory, const triage *findings)
{
    buffer text = {.memory = memory};
    EACH(finding *const, item, findings->shown)
        if ((*item)->severity != SEVERITY_NOTE)
            buffer_add_format(&text, "%s %s:%u;", severity_name((*item)->severity), CODES[(*item)->code].name,
                              (unsigned)(*item)->at.line);
    return buffer_text(&text);
}

static void a_second_check_of_an_open_project_loses_nothing(void **state)
{
    (void)state;
    /* These are found once per run, while parsing, while building the model, and in a file that no layer reads. */
    static const test_file files[] = {{"cvarc.yaml", POLICY "{cvar: r.E, under: Lwo, max: 1}"},
                                      {ENGINE_INI, SYSTEM "#r.X=1\nr.Tap_2=1"},
                                      {"Config/Stray.ini", SYSTEM "r.X=1"}};
    static const char wanted[] =
        "error policy:3;warning comment-is-entry:2;warning name-suffix-cut:3;warning unread-file:1;";
    memory_tree held;
    check_result first = check_stock_tree(&held, files, COUNT_OF(files));
    session again;
    session_start(&again);
    again.files = held.run.files;
    check_result second = check_project(&again, &first.project->setup, &(check_options){0});
    expect_text("the first check", shown_text(&held.run.arena, &first.findings), wanted);
    expect_text("the second check", shown_text(&again.arena, &second.findings), wanted);
    session_end(&again);
    memory_tree_end(&held);
}

static void severities_and_waivers_decide_what_is_shown(void **state)
{
    (void)state;
    static const struct {
        const char *rule, *manifest, *text, *shown;
        size_t waived;
    } rows[] = {
        {"the default", "", SYSTEM "r.T_1=1", "warning name-suffix-cut:2;", 0},
        {"made an error", "severities: {name-suffix-cut: error}", SYSTEM "r.T_1=1", "error name-suffix-cut:2;", 0},
        {"made a note", "severities: {name-suffix-cut: note}", SYSTEM "r.T_1=1", "", 0},
        {"turned off", "severities: {name-suffix-cut: off}", SYSTEM "r.T_1=1", "", 0},
        {"a waiver covers one line", "", SYSTEM "; cvarc: allow name-suffix-cut\nr.T_1=1\nr.U_1=1",
         "warning name-suffix-cut:4;", 1},
        {"a list, a reason and more comments", "",
         SYSTEM "; cvarc: allow policy, name-suffix-cut because\n; more\nr.T_1=1", "", 1},
        {"another code", "", SYSTEM "; cvarc: allow policy\nr.T_1=1", "warning name-suffix-cut:3;", 0},
        {"a blank line ends it", "", SYSTEM "; cvarc: allow name-suffix-cut\n\nr.T_1=1", "warning name-suffix-cut:4;",
         0},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        const test_file files[] = {{"cvarc.yaml", rows[i].manifest}, {ENGINE_INI, rows[i].text}};
        check_result result = check_stock_tree(&held, files, COUNT_OF(files));
        expect_text(rows[i].rule, shown_text(&held.run.arena, &result.findings), rows[i].shown);
        assert_int_equal(result.findings.waived, rows[i].waived);
        memory_tree_end(&held);
    }
}

static size_t waived_below_comments(size_t comments)
{
    arena memory = {0};
    buffer text = {.memory = &memory};
    buffer_add_text(&text, SYSTEM "; cvarc: allow name-suffix-cut\n");
    for (size_t i = 0; i < comments; i++)
        buffer_add_text(&text, "; more\n");
    buffer_add_text(&text, "r.T_1=1");
    memory_tree held;
    size_t waived = check_stock_tree(&held, &(test_file){ENGINE_INI, buffer_text(&text)}, 1).findings.waived;
    memory_tree_end(&held);
    arena_free(&memory);
    return waived;
}

static void a_waiver_reaches_down_a_thousand_lines(void **state)
{
    (void)state;
    assert_int_equal(waived_below_comments(999), 1);
    assert_int_equal(waived_below_comments(1000), 0);
}

static void a_baseline_knows_a_finding_by_its_section_and_text(void **state)
{
    (void)state;
    static const struct {
        const char *rule, *text, *shown;
    } rows[] = {
        {"a moved line", "; moved\n" SYSTEM "r.Z=1\nr.T_1=1", ""},
        {"another text", SYSTEM "r.T_1=2", "warning name-suffix-cut:2;"},
        {"another section", SYSTEM "r.T_1=1\n[ConsoleVariables]\nr.T_1=1", "warning name-suffix-cut:4;"},
    };
    memory_tree before;
    check_result accepted = check_stock_tree(&before, &(test_file){ENGINE_INI, SYSTEM "r.T_1=1"}, 1);
    const char *baseline = baseline_text(&before.run.arena, &accepted.findings.unexcused);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memory_tree held;
        const test_file files[] = {{"base.json", baseline}, {ENGINE_INI, rows[i].text}};
        check_result result = check_stock_tree(&held, files, COUNT_OF(files));
        apply_baseline(&held.run, "base.json", &result.findings);
        expect_text(rows[i].rule, shown_text(&held.run.arena, &result.findings), rows[i].shown);
        memory_tree_end(&held);
    }
    memory_tree_end(&before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_second_check_of_an_open_project_loses_nothing),
                                       cmocka_unit_test(severities_and_waivers_decide_what_is_shown),
                                       cmocka_unit_test(a_waiver_reaches_down_a_thousand_lines),
                                       cmocka_unit_test(a_baseline_knows_a_finding_by_its_section_and_text)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
