/* `cvarc check`: prints a project's findings, and fails if they are bad enough. */
#include "base/findings/baseline.h"
#include "base/outputs.h"
#include "check/named.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/findings.h"
#include "output/fixes.h"
#include "output/terminal.h"

enum { MOST_PER_CODE = 5, TWO_SCREENS_OF_FINDINGS = 18, MOST_FIXES_LISTED = 50 };

typedef struct check_verdict {
    triage triage;
    finding_list listed;
    name_list assumed_platforms;
    const fix_result *fixes; /* NULL without --fix. */
} check_verdict;

static bool reviews_change(const invocation *call)
{
    return option_value(call, OPT_BASE) || option_value(call, OPT_STAGED);
}

/* A change brings few notes, and its author is the one to read them. */
static bool lists_notes(const invocation *call)
{
    return option_value(call, OPT_NOTES) || reviews_change(call);
}

static size_t causes_per_code(arena *memory, const finding_list *findings)
{
    size_t counts[CODE_COUNT] = {0};
    cause_list causes = group_by_cause(memory, findings);
    EACH(const finding_list, cause, causes)
        counts[cause->items[0]->code]++;
    for (size_t most = MOST_PER_CODE;; most--) {
        size_t shown = 0;
        for (size_t i = 0; i < CODE_COUNT; i++)
            shown += counts[i] < most ? counts[i] : most;
        if (shown <= TWO_SCREENS_OF_FINDINGS || most == 1)
            return most;
    }
}

static size_t count_fixable(const check_verdict *result)
{
    size_t count = 0;
    EACH(finding *const, item, result->listed)
        count += (*item)->edits.count > 0 && !(*item)->is_only_offered && !(*item)->edits.items->file->is_engine;
    return count;
}

/* Text says once for a file that the editor's copies can go, and so counts them once. */
static size_t count_notes_in_text(arena *memory, const triage *findings, bool lists_all)
{
    map files = {.exact = true};
    size_t count = findings->counts[SEVERITY_NOTE];
    EACH(finding *const, item, findings->shown) {
        bool is_copy = (*item)->severity == SEVERITY_NOTE && has_trait((*item)->code, DELETES_LINES) && (*item)->cause;
        count -= is_copy && !lists_all && !map_add(memory, &files, (*item)->cause);
    }
    return count;
}

static void print_text(invocation *call, const check_verdict *result)
{
    const size_t *counts = result->triage.counts;
    print_findings(call->diags, stderr, &result->listed,
                   option_value(call, OPT_ALL) ? SIZE_MAX : causes_per_code(call->memory, &result->listed));
    if (counts[SEVERITY_ERROR] + counts[SEVERITY_WARNING] > 0 && result->listed.count > 0)
        print_line(call->memory, stderr, DIM,
                   "`cvarc help CODE` explains a code in brackets, with an example and its cure.");
    if (!result->fixes && count_fixable(result) > 0)
        print_line(call->memory, stderr, DIM, "--fix has a cure for %zu of these.", count_fixable(result));
    if (result->assumed_platforms.count > 0)
        print_line(call->memory, stdout, DIM,
                   "It is assumed that the game ships on %s; `platforms:` in cvarc.yaml settles that.",
                   join_names(call->memory, &result->assumed_platforms, result->assumed_platforms.count));
    buffer line = {.memory = call->memory};
    if (counts[SEVERITY_ERROR] + counts[SEVERITY_WARNING] == 0)
        buffer_add_text(&line, reviews_change(call) ? "No new problems found" : "No problems found");
    else
        buffer_add_format(&line, "%zu error%s, %zu warning%s", counts[SEVERITY_ERROR], plural(counts[SEVERITY_ERROR]),
                          counts[SEVERITY_WARNING], plural(counts[SEVERITY_WARNING]));
    size_t notes = count_notes_in_text(call->memory, &result->triage, option_value(call, OPT_ALL) != NULL);
    if (notes > 0)
        buffer_add_format(&line, "; %zu note%s%s", notes, plural(notes),
                          lists_notes(call) ? "" : ", which --notes lists");
    if (result->triage.waived > 0)
        buffer_add_format(&line, "; %zu waived", result->triage.waived);
    if (result->triage.in_baseline > 0)
        buffer_add_format(&line, "; %zu in the baseline", result->triage.in_baseline);
    if (result->triage.in_base > 0)
        buffer_add_format(&line, "; %zu that the base has too", result->triage.in_base);
    print_line(call->memory, stdout, BOLD, "%s.", buffer_text(&line));
    if (result->triage.unlisted_parts > 0)
        print_line(call->memory, stderr, PLAIN,
                   "This early baseline also excuses %zu line%s that it does not list, and may hide new ones beside "
                   "them. Write it again with --write-baseline.",
                   result->triage.unlisted_parts, plural(result->triage.unlisted_parts));
}

/* The file that stands for the project as a whole. `opened` is NULL if it could not be opened. */
static const char *project_file(invocation *call, const project *opened)
{
    if (opened && opened->manifest.source)
        return opened->manifest.source->path;
    const char *descriptor =
        opened && opened->game.root ? find_by_extension(call->run, opened->game.root, ".uproject") : NULL;
    if (descriptor)
        return descriptor;
    EACH(source *const, file, call->run->sources)
        if (!(*file)->is_engine && (!opened || has_suffix((*file)->path, ".ini")))
            return (*file)->path;
    return operand(call, 0) ? operand(call, 0) : ".";
}

static findings_printer *const SERVICE_PRINTERS[FORMAT_COUNT] = {[FORMAT_GITHUB] = print_github_annotations,
                                                                 [FORMAT_GITLAB] = print_code_quality,
                                                                 [FORMAT_JUNIT] = print_junit_report,
                                                                 [FORMAT_MSVC] = print_build_log};

static void print_verdict(invocation *call, const project *opened, const check_verdict *result)
{
    if (call->format == FORMAT_TEXT) {
        /* The patch is all that a dry run prints to standard output. */
        if (!option_value(call, OPT_DRY_RUN))
            print_text(call, result);
    } else if (call->format == FORMAT_SARIF) {
        json_print(call->memory, sarif_of(call->memory, &result->listed, project_file(call, opened)));
    } else if (SERVICE_PRINTERS[call->format]) {
        SERVICE_PRINTERS[call->format](call->memory, &result->listed, project_file(call, opened));
    } else {
        cJSON *root = json_object(NULL, NULL);
        add_json_findings(call->memory, root, &result->listed);
        json_count(root, "errors", result->triage.counts[SEVERITY_ERROR]);
        json_count(root, "warnings", result->triage.counts[SEVERITY_WARNING]);
        json_count(root, "notes", result->triage.counts[SEVERITY_NOTE]);
        json_count(root, "waived", result->triage.waived);
        json_count(root, "in_baseline", result->triage.in_baseline);
        if (reviews_change(call))
            json_count(root, "in_base", result->triage.in_base);
        if (result->fixes)
            add_json_fixes(call->memory, root, result->fixes, option_value(call, OPT_DRY_RUN) != NULL);
        json_print(call->memory, root);
    }
}

static void write_baseline(invocation *call, check_verdict *result)
{
    const char *path = option_value(call, OPT_WRITE_BASELINE);
    if (!path)
        return;
    stage_output(call->run, path, cvc_slice_of(baseline_text(call->memory, &result->triage.unexcused)));
    if (commit_outputs(call->run))
        apply_baseline(call->run, path, &result->triage);
}

static exit_code give_verdict(invocation *call, check_result checked, const fix_result *fixes)
{
    if (call->diags->cannot_run)
        return EXIT_CANNOT_RUN;

    forget_findings(call->run);
    check_verdict result = {.triage = checked.findings, .assumed_platforms = checked.guess.shipped, .fixes = fixes};
    write_baseline(call, &result);
    bool has_baseline_failed = call->diags->findings.count > 0;
    if (has_baseline_failed)
        return EXIT_CANNOT_RUN;
    EACH(finding *, item, result.triage.shown)
        if ((*item)->severity != SEVERITY_NOTE || lists_notes(call) || qualifies_answer((*item)->code))
            PUSH(call->memory, result.listed, *item);
    print_verdict(call, checked.project, &result);
    const size_t *counts = result.triage.counts;
    bool fails = counts[SEVERITY_ERROR] > 0 || (option_value(call, OPT_WERROR) && counts[SEVERITY_WARNING] > 0);
    return fails ? EXIT_FOUND_FAULT : EXIT_FINE;
}

static check_options options_of(const invocation *call)
{
    return (check_options){.platforms = call->values[OPT_PLATFORM],
                           .shows_engine = option_value(call, OPT_ENGINE_FINDINGS) != NULL,
                           .mentions_sources = true,
                           .finds_idle_entries = lists_notes(call),
                           .ignores_baseline =
                               option_value(call, OPT_BASELINE) || option_value(call, OPT_WRITE_BASELINE)};
}

static exit_code check_the_disk(invocation *call, const fix_result *fixes)
{
    setup shared = setup_of(call, NULL);
    check_options options = options_of(call);
    options.finds_idle_entries = true; /* The summary counts them, listed or not. */
    /* A baseline of some files alone would lose what it held for the others. */
    bool keeps_all = option_value(call, OPT_WRITE_BASELINE) != NULL;
    options.baseline = keeps_all ? NULL : option_value(call, OPT_BASELINE);
    options.finds_stale_entries = true;
    check_scope scope = {option_value(call, OPT_BASE), option_value(call, OPT_STAGED) != NULL, keeps_all};
    named_result named = check_named(call->run, &shared, &options, &call->operands, scope);
    exit_code status = give_verdict(call, named.checked, fixes);
    end_named(&named);
    return status;
}

static exit_code fix_and_check(invocation *call, bool is_dry_run)
{
    fix_request request = {.setup = setup_of(call, NULL),
                           .options = options_of(call),
                           .paths = call->operands,
                           .is_dry_run = is_dry_run,
                           .baseline = option_value(call, OPT_BASELINE),
                           .fixes_notes = option_value(call, OPT_NOTES) != NULL};
    fix_result fixes = fix_findings(call->memory, &request);
    bool is_text = call->format == FORMAT_TEXT;
    if (is_text && is_dry_run)
        print_patch(call->memory, &fixes);
    if (call->format != FORMAT_JSON && fixes.could_check)
        print_fixes(call->memory, is_text && !is_dry_run ? stdout : stderr, &fixes, is_dry_run,
                    option_value(call, OPT_ALL) ? SIZE_MAX : MOST_FIXES_LISTED);
    exit_code status = check_the_disk(call, &fixes);
    end_fix(&fixes);
    return status;
}

static exit_code run_check(invocation *call)
{
    bool fixes = option_value(call, OPT_FIX) != NULL;
    bool is_dry_run = option_value(call, OPT_DRY_RUN) != NULL;
    if (is_dry_run && !fixes)
        report(call->diags, CODE_USAGE, NOWHERE, "--dry-run shows what --fix would do, so it needs --fix");
    else if (is_dry_run && option_value(call, OPT_WRITE_BASELINE))
        report(call->diags, CODE_USAGE, NOWHERE, "--dry-run writes nothing, so it cannot go with --write-baseline");
    else if (reviews_change(call) && (fixes || option_value(call, OPT_WRITE_BASELINE)))
        report(call->diags, CODE_USAGE, NOWHERE,
               "--%s works on the whole project as it is on the disk, so it cannot go with --%s",
               fixes ? "fix" : "write-baseline", option_value(call, OPT_BASE) ? "base" : "staged");
    if (call->diags->cannot_run)
        return EXIT_CANNOT_RUN;
    return fixes ? fix_and_check(call, is_dry_run) : check_the_disk(call, NULL);
}

const command CHECK_COMMAND = {
    .name = "check",
    .operands = "[SOURCE | FILE...]",
    .summary = "find lines that fail to do what they say",
    .details = "Looks at every platform, profile, bucket and level. Errors fail the gate, and with --werror so do "
               "warnings. A comment `; cvarc: allow CODE` above a line waives a finding. Given files, it reports on "
               "just those; given a Saved/Config folder, on the saved copies in it. --fix edits the project's files "
               "where a cure has one right answer, and then reports what remains. With --base or --staged, it reports "
               "only what a change brings.",
    .example = "cvarc check MyGame --werror --base origin/main",
    .most_operands = SIZE_MAX,
    .options = {TAKES_TREE_OPTIONS, TAKES_LIVE_OPTIONS, TAKES(USER_SETTINGS), TAKES(NOTES), TAKES(FIX), TAKES(DRY_RUN),
                TAKES(ALL), TAKES(ENGINE_FINDINGS), TAKES(WERROR), TAKES(BASELINE), TAKES(WRITE_BASELINE), TAKES(BASE),
                TAKES(STAGED)},
    .formats = {PRINTS(JSON), PRINTS(SARIF), PRINTS(GITHUB), PRINTS(GITLAB), PRINTS(JUNIT), PRINTS(MSVC)},
    .run = run_check,
    .repeating = {TAKES(PLATFORM)},
};
