/* The commands that ask one question of a tree or a blob, and print the answer. */
#include "base/findings/triage.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/answers.h"
#include "output/findings.h"
#include "query/bearing.h"
#include "query/logged_device.h"
#include "query/overlays.h"
#include "query/query.h"

/* ---- show ---- */

static exit_code run_show(invocation *call)
{
    const device_view *view = boot_given_device(call, operand(call, 0));
    if (!view)
        return EXIT_FOUND_FAULT;
    drop_unrelated_warnings(view, NULL);
    value_list values = device_values(view);
    const char *pattern = option_value(call, OPT_ONLY);
    if (pattern)
        values = values_that_fit(call->diags, &values, pattern);
    if (call->format == FORMAT_JSON)
        print_values_as_json(call->memory, &view->label, &values);
    else if (call->format == FORMAT_TSV)
        print_values_as_tsv(&values);
    else
        print_values(call->memory, &view->label, &values);
    return EXIT_FINE;
}

const command SHOW_COMMAND = {
    .name = "show",
    .operands = "[SOURCE]",
    .summary = "list every cvar that is set, with its value and who set it",
    .details = "SOURCE may be a blob, which is then answered by the runtime.",
    .example = "cvarc show MyGame --profile Android_Low",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS, TAKES_BOOT_OPTIONS, TAKES(ONLY)},
    .formats = {PRINTS(TSV), PRINTS(JSON)},
    .run = run_show,
};

/* ---- explain ---- */

static exit_code explain_texture_group(const invocation *call, const device_view *view, const char *name)
{
    texture_explanation answer;
    if (!explain_texture(view, name, &answer))
        return EXIT_FOUND_FAULT;
    drop_unrelated_warnings(view, name);
    if (call->format == FORMAT_JSON)
        print_texture_explanation_as_json(call->memory, &view->label, &answer);
    else
        print_texture_explanation(call->memory, &view->label, &answer);
    return EXIT_FINE;
}

static exit_code run_explain(invocation *call)
{
    const char *name = operand(call, 0);
    if (!*name) {
        report(call->diags, CODE_USAGE, NOWHERE, "the cvar's name is empty");
        return EXIT_CANNOT_RUN;
    }
    const device_view *view = boot_given_device(call, operand(call, 1));
    if (view && names_texture_group(view, name))
        return explain_texture_group(call, view, name);
    explanation answer;
    if (!view || !explain_cvar(view, name, &answer))
        return EXIT_FOUND_FAULT;
    drop_unrelated_warnings(view, name);
    if (call->format == FORMAT_JSON)
        print_explanation_as_json(call->memory, &view->label, &answer);
    else
        print_explanation(call->memory, &view->label, &answer);
    return EXIT_FINE;
}

const command EXPLAIN_COMMAND = {
    .name = "explain",
    .operands = "CVAR [SOURCE]",
    .summary = "say which line gives a cvar its value, and why the others lose",
    .details = "Lists the winner and every loser with its file, line, tag and route, and then the lines that name the "
               "cvar where this boot never looks. CVAR may also be a texture group, such as TEXTUREGROUP_World.",
    .example = "cvarc explain r.ShadowQuality MyGame --profile Android_Low",
    .fewest_operands = 1,
    .most_operands = 2,
    .options = {TAKES_TREE_OPTIONS, TAKES_BOOT_OPTIONS},
    .formats = {PRINTS(JSON)},
    .run = run_explain,
};

/* ---- where ---- */

static void print_where_answer(const invocation *call, const survey *found)
{
    if (call->format == FORMAT_TSV)
        print_survey_as_tsv(found);
    else if (call->format == FORMAT_CSV)
        print_survey_as_csv(found);
    else if (call->format == FORMAT_JSON)
        print_survey_as_json(call->memory, found);
    else
        print_survey(found, option_value(call, OPT_ALL) != NULL);
}

/* Narrows the request to the profile of the device that is named. NULL after reporting why. */
static const query_source *open_for_where(invocation *call, survey_request *request)
{
    if (!names_a_device(call))
        return facts_have_devices(call->diags, &request->asked.facts, request->list_path)
                   ? open_given_source(call, operand(call, 1))
                   : NULL;
    question asked;
    const query_source *from = open_for_device(call, operand(call, 1), &asked);
    const device_view *view = from ? choose_device(from, &asked) : NULL;
    if (!view)
        return NULL;
    *request = (survey_request){.pattern = request->pattern, .device_facts = view->facts};
    PUSH(call->memory, request->asked.platforms, view->label.platform);
    PUSH(call->memory, request->profiles, view->label.profile);
    return from;
}

static exit_code run_where(invocation *call)
{
    survey_request request = {.pattern = operand(call, 0),
                              .asked = {.platforms = call->values[OPT_PLATFORM], .facts = call->values[OPT_FACT]},
                              .profiles = call->values[OPT_PROFILE],
                              .list_path = option_value(call, OPT_DEVICES)};
    const query_source *from = open_for_where(call, &request);
    survey found;
    if (!from || !survey_cvars(from, &request, &found))
        return EXIT_FOUND_FAULT;
    print_where_answer(call, &found);
    return EXIT_FINE;
}

const command WHERE_COMMAND = {
    .name = "where",
    .operands = "PATTERN [SOURCE]",
    .summary = "list each value that a cvar has, who sets it, and which profiles get it",
    .details = "In PATTERN, * stands for any text and ? for one character; put it in quotes. With --devices, also each "
               "value's share of those devices. SOURCE may be a blob.",
    .example = "cvarc where \"r.Shadow.*\" MyGame --platform Android",
    .fewest_operands = 1,
    .most_operands = 2,
    .options = {TAKES_TREE_OPTIONS, TAKES_LIVE_OPTIONS, TAKES(PROFILE), TAKES(SET), TAKES(USER_SETTINGS), TAKES(STATE),
                TAKES(OVERLAY), TAKES_DEVICE_NAMES, TAKES(FACT), TAKES(ALL)},
    .formats = {PRINTS(TSV), PRINTS(CSV), PRINTS(JSON)},
    .run = run_where,
    .repeating = {TAKES(PLATFORM), TAKES(PROFILE)},
};

/* ---- match ---- */

static void print_match_answer(const invocation *call, const matches *found, bool is_list)
{
    format wanted = call->format;
    if (wanted == FORMAT_TSV)
        print_matches_as_tsv(found);
    else if (wanted == FORMAT_CSV)
        print_matches_as_csv(found);
    else if (wanted == FORMAT_JSON)
        (is_list ? print_matches_as_json : print_match_as_json)(found);
    else if (is_list)
        print_matches(found, option_value(call, OPT_ALL) != NULL);
    else
        print_match(found);
}

static void print_totals_by(const invocation *call, const matches *found, const char *column)
{
    device_group_list groups;
    if (!group_devices(call->diags, found, column, &groups))
        return;
    if (call->format == FORMAT_JSON)
        print_totals_as_json(found, column, &groups);
    else if (call->format == FORMAT_TEXT)
        print_totals(found, column, &groups, option_value(call, OPT_ALL) != NULL);
    else
        print_totals_as_rows(call->memory, column, &groups, call->format == FORMAT_CSV);
}

/* The manifest's list serves where nothing else is described. False after reporting that nothing is. */
static bool find_devices_to_match(const invocation *call, const query_source *from, question *asked)
{
    bool wants_list = option_value(call, OPT_BY) != NULL;
    bool is_one_device = names_a_device(call) || (asked->facts.count > 0 && !wants_list && !asked->device_list);
    if (option_value(call, OPT_LOG) && asked->device_list)
        report(call->diags, CODE_USAGE, NOWHERE, "--log describes one device, so it cannot go with --devices");
    else if (is_one_device && wants_list)
        report(call->diags, CODE_USAGE, NOWHERE, "--by sums up a list, so it cannot go with --device or --log");
    else if (option_value(call, OPT_LOG) && asked->facts.count == 0 && !has_logged_rule_facts(asked))
        with_cure(call->diags,
                  report(call->diags, CODE_USAGE, NOWHERE, "this log does not list the facts that rules read"),
                  "only an Android game's does; `cvarc show --log` takes the profile that a log names");
    else if (is_one_device || asked->device_list)
        return true;
    else if (wants_list || (from->project && from->project->manifest.devices_at.file))
        return (asked->device_list = list_of_manifest(from)) != NULL;
    else
        report(call->diags, CODE_USAGE, NOWHERE,
               "describe a device with --fact NAME=TEXT, --device NAME or --log FILE, or many with --devices FILE");
    return false;
}

static exit_code run_match(invocation *call)
{
    question asked;
    const query_source *from = open_for_device(call, operand(call, 0), &asked);
    matches found;
    if (!from || !find_devices_to_match(call, from, &asked) || !match_devices(from, &asked, asked.device_list, &found))
        return EXIT_FOUND_FAULT;
    if (option_value(call, OPT_BY))
        print_totals_by(call, &found, option_value(call, OPT_BY));
    else
        print_match_answer(call, &found, asked.device_list && !asked.device);
    return EXIT_FINE;
}

const command MATCH_COMMAND = {
    .name = "match",
    .operands = "[SOURCE] --fact NAME=TEXT... | --device NAME | --log FILE | --devices CSV",
    .summary = "say which profile a device gets, and why",
    .details = "With --devices, a line for each device and then a summary, or with --by only totals. The list may be "
               "Google Play's device "
               "export. An ExpectedProfile column makes any other "
               "result fail.",
    .example = "cvarc match MyGame --platform Android --fact 'GpuFamily=Zeta 650' --fact TotalPhysicalGB=6",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS, TAKES(FACT), TAKES_DEVICE_NAMES, TAKES(BY), TAKES(ALL)},
    .formats = {PRINTS(TSV), PRINTS(CSV), PRINTS(JSON)},
    .run = run_match,
};

/* ---- ini ---- */

static exit_code run_ini(invocation *call)
{
    ini_question asked = {.type = option_value(call, OPT_TYPE),
                          .section = option_value(call, OPT_SECTION),
                          .key = option_value(call, OPT_KEY),
                          .platforms = call->values[OPT_PLATFORM]};
    if (!asked.type)
        report(call->diags, CODE_USAGE, NOWHERE,
               "say which ini, such as --type Engine, --type Scalability or --type DeviceProfiles");
    else if (asked.key && !asked.section)
        report(call->diags, CODE_USAGE, NOWHERE, "--key needs --section");
    if (call->diags->cannot_run)
        return EXIT_CANNOT_RUN;
    project *opened = open_tree(call, operand(call, 0));
    section_list sections = {0};
    if (!opened || !merged_sections(opened, &asked, &sections))
        return EXIT_FOUND_FAULT;
    bool shows_fates = option_value(call, OPT_WHY) != NULL;
    if (call->format == FORMAT_JSON)
        print_sections_as_json(call->memory, &sections, shows_fates);
    else
        print_sections(call->memory, &sections, shows_fates);
    return EXIT_FINE;
}

const command INI_COMMAND = {
    .name = "ini",
    .operands = "[SOURCE] --type TYPE",
    .summary = "print merged ini data",
    .details = "Merges the layers of one ini type for one platform, as the engine does.",
    .example = "cvarc ini MyGame --platform Android --type Scalability --section ShadowQuality@0 --why",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS, TAKES_LIVE_OPTIONS, TAKES(TYPE), TAKES(SECTION), TAKES(KEY), TAKES(WHY),
                TAKES(USER_SETTINGS)},
    .formats = {PRINTS(JSON)},
    .run = run_ini,
};

/* ---- inspect ---- */

static exit_code run_inspect(invocation *call)
{
    setup options = {.source = operand(call, 0), .overlays = call->values[OPT_OVERLAY]};
    bool as_json = call->format == FORMAT_JSON;
    cvc_slice bytes;
    cvc_blob alone;
    if (!read_bytes(call->run, options.source, &bytes))
        return EXIT_FOUND_FAULT;
    if (options.overlays.count == 0 && opens_as_overlay(bytes, &alone)) {
        print_overlay_contents(call->memory, &alone, as_json);
        return EXIT_FINE;
    }
    const query_source *from = open_blob_source(call->run, &options, &(name_list){0});
    if (from && options.overlays.count > 0)
        from = with_overlays_merged(from, &(fact_list){0});
    if (!from)
        return EXIT_FOUND_FAULT;
    print_blob_contents(call->memory, from, as_json);
    return EXIT_FINE;
}

const command INSPECT_COMMAND = {
    .name = "inspect",
    .operands = "BLOB",
    .summary = "validate a blob and say what is in it",
    .details = "Prints the header, the counts and the size of each section. BLOB may be an overlay. With --overlay, "
               "the counts are those of the game with its overlays.",
    .example = "cvarc inspect Android.cvb",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {TAKES(OVERLAY)},
    .formats = {PRINTS(JSON)},
    .run = run_inspect,
};

/* ---- verify ---- */

static exit_code run_verify(invocation *call)
{
    verify_request request = {operand(call, 0), setup_of(call, operand(call, 1)), question_of(call)};
    const char *log_path = option_value(call, OPT_LOG);
    const engine_log *log = log_path ? take_logged_device(call->run, log_path, &request.device) : NULL;
    if (log_path && !log)
        return EXIT_CANNOT_RUN;
    if (log)
        complete_setup(call->memory, log, &request.setup);
    verify_outcome result = verify_evidence(call->run, &request);
    bool has_failed = has_errors(call->run); /* The session forgets a finding once it is printed. */
    print_earliest_remarks(call->run, result.leading_findings);
    if (!result.was_compared || has_failed || call->diags->cannot_run)
        return EXIT_CANNOT_RUN;
    if (call->format == FORMAT_JSON)
        print_verdicts_as_json(call->memory, &result.label, &result.found);
    else
        print_verdicts(call->memory, &result.label, &result.found, option_value(call, OPT_ALL) != NULL);
    return result.found.verdicts[VERDICT_DIFFERS].count > 0 ? EXIT_FOUND_FAULT : EXIT_FINE;
}

const command VERIFY_COMMAND = {
    .name = "verify",
    .operands = "LOG [SOURCE]",
    .summary = "compare the prediction with a real engine's log or cvar dump",
    .details = "LOG is a boot log, logcat output or the CSV of DumpCVars. A log supplies the version, platform, build, "
               "profile, bucket and launch switches, unless options name them. Exits with 1 if anything differs.",
    .example = "cvarc verify Saved/Logs/MyGame.log MyGame --engine UE_5.4/Engine",
    .fewest_operands = 1,
    .most_operands = 2,
    .options = {TAKES_TREE_OPTIONS, TAKES(PROFILE), TAKES(BUCKET), TAKES_DEVICE_NAMES, TAKES(USER_SETTINGS),
                TAKES(ALL)},
    .formats = {PRINTS(JSON)},
    .run = run_verify,
};
