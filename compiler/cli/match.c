/* `match`: which profile a device gets, or each device of a list. */
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/answers.h"

static void print_result(const invocation *call, const matches *found, bool is_list)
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

static exit_code run_match(invocation *call)
{
    const char *list_path = option_value(call, OPT_DEVICES);
    question asked = question_of(call);
    if (!list_path && asked.facts.count == 0) {
        report(call->diags, CODE_USAGE, NOWHERE,
               "describe a device with --fact NAME=TEXT, or many with --devices FILE");
        return EXIT_CANNOT_RUN;
    }
    const query_source *from = open_given_source(call, operand(call, 0));
    matches found;
    if (!from || !match_devices(from, &asked, list_path, &found))
        return EXIT_FOUND_FAULT;
    print_result(call, &found, list_path != NULL);
    return EXIT_FINE;
}

const command MATCH_COMMAND = {
    .name = "match",
    .operands = "[SOURCE] --fact NAME=TEXT... | --devices CSV",
    .summary = "say which profile a device gets, and why",
    .details = "With --devices, a line for each device and then a summary. The list may be Google Play's device "
               "export. An ExpectedProfile column makes any other "
               "result fail.",
    .example = "cvarc match MyGame --platform Android --fact 'GpuFamily=Zeta 650' --fact TotalPhysicalGB=6",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS, TAKES(FACT), TAKES(DEVICES), TAKES(ALL)},
    .formats = {PRINTS(TSV), PRINTS(CSV), PRINTS(JSON)},
    .run = run_match,
};
