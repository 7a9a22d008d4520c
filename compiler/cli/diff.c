/* `cvarc diff`. */
#include "cli/commands.h"
#include "cli/inputs.h"
#include "diff/compare.h"
#include "output/changes.h"

enum { CHANGES_PER_KIND = 100 };

static void print_result(const invocation *call, const comparison *result)
{
    size_t most = option_value(call, OPT_ALL) ? SIZE_MAX : CHANGES_PER_KIND;
    if (call->format == FORMAT_JSON)
        print_changes_as_json(result);
    else if (call->format == FORMAT_MARKDOWN)
        print_changes_as_markdown(result, most);
    else
        print_changes(result, most);
}

static exit_code run_diff(invocation *call)
{
    diff_request request = {
        .setup = setup_of(call, operand(call, 0)),
        .second_source = operand(call, 1),
        .base = option_value(call, OPT_BASE),
        .against_engine = option_value(call, OPT_AGAINST_ENGINE),
        .against_profile = option_value(call, OPT_AGAINST),
        .against_layers = call->values[OPT_AGAINST_LAYER],
        .against_sets = call->values[OPT_AGAINST_SET],
        .against_hotfix = option_value(call, OPT_AGAINST_HOTFIX),
        .against_overlays = call->values[OPT_AGAINST_OVERLAY],
        .devices = option_value(call, OPT_DEVICES),
        .device = option_value(call, OPT_DEVICE),
        .log = option_value(call, OPT_LOG),
        .facts = call->values[OPT_FACT],
        .platforms = call->values[OPT_PLATFORM],
        .profiles = call->values[OPT_PROFILE],
        .bucket = option_value(call, OPT_BUCKET),
        .only = option_value(call, OPT_ONLY),
    };
    const comparison *result = compare_sources(call->run, &request);
    /* Exit code 1 means "different", so a fault in the input must not give it. */
    if (!result)
        return EXIT_CANNOT_RUN;
    print_result(call, result);
    return result->changes.count > 0 ? EXIT_FOUND_FAULT : EXIT_FINE;
}

const command DIFF_COMMAND = {
    .name = "diff",
    .operands = "[SOURCE [SOURCE]]",
    .summary = "list what differs between two trees, blobs, engines or profiles",
    .details = "Compares effective values on every platform, profile and bucket, and also levels and device rules. A "
               "SOURCE may be a tree, a blob or a folder of blobs. One is enough with --base or any --against option. "
               "--overlay and --state apply to both sides; --against-overlay shows what an overlay changes. With "
               "--devices, also the devices that get another profile or bucket. "
               "Exits with 0 if they are the same, 1 if they differ, and 2 for any error.",
    .example = "cvarc diff Before After --format markdown",
    .most_operands = 2,
    .options = {TAKES_TREE_OPTIONS, TAKES(PROFILE), TAKES(BASE), TAKES(AGAINST), TAKES(AGAINST_ENGINE),
                TAKES(AGAINST_LAYER), TAKES(AGAINST_SET), TAKES(AGAINST_HOTFIX), TAKES(AGAINST_OVERLAY),
                TAKES_LIVE_OPTIONS, TAKES_DEVICE_NAMES, TAKES(FACT), TAKES(BUCKET), TAKES(STATE), TAKES(OVERLAY),
                TAKES(ONLY), TAKES(ALL)},
    .formats = {PRINTS(JSON), PRINTS(MARKDOWN)},
    .run = run_diff,
    .repeating = {TAKES(PLATFORM), TAKES(PROFILE)},
};
