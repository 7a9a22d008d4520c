/* `where`: some cvars across every profile. */
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/survey.h"

static void print_result(const invocation *call, const survey *found)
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

static exit_code run_where(invocation *call)
{
    survey_request request = {.pattern = operand(call, 0),
                              .asked = {.platforms = call->values[OPT_PLATFORM], .facts = call->values[OPT_FACT]},
                              .profiles = call->values[OPT_PROFILE],
                              .list_path = option_value(call, OPT_DEVICES)};
    if (!facts_have_devices(call->diags, &request.asked.facts, request.list_path))
        return EXIT_CANNOT_RUN;
    const query_source *from = open_given_source(call, operand(call, 1));
    survey found;
    if (!from || !survey_cvars(from, &request, &found))
        return EXIT_FOUND_FAULT;
    print_result(call, &found);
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
                TAKES(OVERLAY), TAKES(DEVICES), TAKES(FACT), TAKES(ALL)},
    .formats = {PRINTS(TSV), PRINTS(CSV), PRINTS(JSON)},
    .run = run_where,
    .repeating = {TAKES(PLATFORM), TAKES(PROFILE)},
};
