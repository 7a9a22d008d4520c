/* `cvarc verify`. */
#include "base/findings/triage.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/answers.h"
#include "output/findings.h"

static exit_code run_verify(invocation *call)
{
    verify_request request = {operand(call, 0), setup_of(call, operand(call, 1)), question_of(call)};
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
    .options = {TAKES_TREE_OPTIONS, TAKES(PROFILE), TAKES(BUCKET), TAKES(USER_SETTINGS), TAKES(ALL)},
    .formats = {PRINTS(JSON)},
    .run = run_verify,
};
