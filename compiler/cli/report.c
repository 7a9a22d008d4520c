#include "base/outputs.h"
#include "check/check.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/html.h"
#include "output/terminal.h"

/* Returns how many profiles it adds. */
static size_t add_platform(invocation *call, page *out, project *p, platform *target)
{
    call->diags->platform = target->name;
    model *m = build_model(p, target);
    if (m && page_add_platform(out, m))
        check_model(m);
    call->diags->platform = NULL;
    return m ? m->platform_profiles.count : 0;
}

static void print_summary(invocation *call, size_t platforms, size_t profiles, const triage *findings)
{
    size_t counts[SEVERITY_OFF] = {0};
    EACH(finding *const, item, findings->shown)
        counts[(*item)->severity]++;
    print_line(call->memory, stdout, PLAIN, "%s: %zu profile%s on %zu platform%s; %zu error%s, %zu warning%s",
               option_value(call, OPT_OUTPUT), profiles, plural(profiles), platforms, plural(platforms),
               counts[SEVERITY_ERROR], plural(counts[SEVERITY_ERROR]), counts[SEVERITY_WARNING],
               plural(counts[SEVERITY_WARNING]));
}

static void write_report(invocation *call, project *p, const platform_list *platforms)
{
    page out;
    size_t profiles = 0;
    page_start(&out, p);
    p->has_one_platform = option_value(call, OPT_PLATFORM) != NULL;
    platform_list ordered = targets_first(p, platforms);
    EACH(platform *const, target, ordered)
        profiles += add_platform(call, &out, p, *target);
    if (call->diags->fatal_count == 0)
        check_project(p);
    if (call->diags->fatal_count > 0) {
        page_abandon(&out);
        return;
    }
    triage findings = take_findings(call->run);
    page_add_findings(&out, &findings);
    const char *path = option_value(call, OPT_OUTPUT);
    stage_output(call->run, path, page_finish(&out));
    if (commit_outputs(call->run))
        print_summary(call, platforms->count, profiles, &findings);
}

static exit_code run_report(invocation *call)
{
    if (!option_value(call, OPT_OUTPUT)) {
        report(call->diags, CODE_USAGE, NOWHERE, "say where to write, with -o FILE.html");
        return EXIT_CANNOT_RUN;
    }
    if (is_blob(operand(call, 0))) {
        with_cure(call->diags,
                  report(call->diags, CODE_USAGE, option_place(call->memory, operand(call, 0)),
                         "a blob keeps too little to explain its values"),
                  "give the tree that it was baked from");
        return EXIT_CANNOT_RUN;
    }
    call->diags->is_checking = true;
    call->diags->shows_engine = option_value(call, OPT_ENGINE_FINDINGS) != NULL;
    project *p = open_tree(call, operand(call, 0));
    platform_list platforms = p ? chosen_platforms(call, p) : (platform_list){0};
    if (p && call->diags->fatal_count == 0)
        write_report(call, p, &platforms);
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
    .options = {TAKES_TREE_OPTIONS, TAKES(OUTPUT), TAKES(ENGINE_FINDINGS)},
    .run = run_report,
    .repeating = {TAKES(PLATFORM)},
};
