/* `cvarc inspect`. */
#include "cli/commands.h"
#include "output/answers.h"
#include "query/overlays.h"
#include "query/query.h"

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
