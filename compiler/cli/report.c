/* `cvarc report`: checks a project, and writes its platforms and findings as one page. */
#include "report/report.h"
#include "base/outputs.h"
#include "check/check.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/terminal.h"

typedef struct page_in_progress {
    page *page; /* Started with the first platform. */
    size_t platforms, profiles;
    name_list states; /* That some platform has. */
} page_in_progress;

static bool add_platform(void *user, const model *built)
{
    page_in_progress *out = user;
    if (out->platforms++ == 0)
        out->page = page_start(built->project);
    out->profiles += built->platform_profiles.count;
    EACH(const game_state *const, state, built->states)
        add_name_once(built->project->memory, &out->states, (*state)->name);
    return page_add_platform(out->page, built);
}

static void refuse_states_of_no_platform(invocation *call, const name_list *known)
{
    EACH(const char *const, name, call->values[OPT_STATE])
        if (!has_name(known, *name))
            report_unknown_state(call->diags, *name, known, "the project");
}

static void print_summary(invocation *call, const page_in_progress *out, const triage *findings)
{
    const size_t *counts = findings->counts;
    print_line(call->memory, stdout, PLAIN, "%s: %zu profile%s on %zu platform%s; %zu error%s, %zu warning%s",
               option_value(call, OPT_OUTPUT), out->profiles, plural(out->profiles), out->platforms,
               plural(out->platforms), counts[SEVERITY_ERROR], plural(counts[SEVERITY_ERROR]), counts[SEVERITY_WARNING],
               plural(counts[SEVERITY_WARNING]));
}

static void write_report(invocation *call)
{
    page_in_progress out = {0};
    setup project_setup = setup_of(call, operand(call, 0));
    check_options options = {.platforms = call->values[OPT_PLATFORM],
                             .shows_engine = option_value(call, OPT_ENGINE_FINDINGS) != NULL,
                             .allows_empty = true,
                             .stops_at_failure = true,
                             .visit_model = add_platform,
                             .user = &out};
    call->diags->keeps_wordings = true;
    check_result checked = check_project(call->run, &project_setup, &options);
    if (call->diags->fatal_count == 0)
        refuse_states_of_no_platform(call, &out.states);
    if (call->diags->fatal_count > 0) {
        if (out.platforms > 0)
            page_abandon(out.page);
        return;
    }
    forget_findings(call->run);
    stage_output(call->run, option_value(call, OPT_OUTPUT), page_finish(out.page, &checked.findings));
    if (commit_outputs(call->run))
        print_summary(call, &out, &checked.findings);
}

static exit_code run_report(invocation *call)
{
    if (!option_value(call, OPT_OUTPUT)) {
        report(call->diags, CODE_USAGE, NOWHERE, "say where to write, with -o FILE.html");
        return EXIT_CANNOT_RUN;
    }
    if (names_blob(call->run, operand(call, 0))) {
        with_cure(call->diags,
                  report(call->diags, CODE_USAGE, option_place(call->memory, operand(call, 0)),
                         "a blob keeps too little to explain its values"),
                  "give the tree that it was baked from");
        return EXIT_CANNOT_RUN;
    }
    write_report(call);
    return EXIT_FINE;
}

const command REPORT_COMMAND = {
    .name = "report",
    .operands = "[SOURCE] -o FILE",
    .summary = "write one HTML page to browse every profile, level and finding",
    .details = "The page needs no network. It covers all platforms unless --platform names some. Findings do not fail "
               "this command.",
    .example = "cvarc report MyGame -o report.html",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS, TAKES(STATE), TAKES(OUTPUT), TAKES(ENGINE_FINDINGS)},
    .run = run_report,
    .repeating = {TAKES(PLATFORM)},
};
