/* `cvarc inspect`. */
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/blob_contents.h"

static exit_code run_inspect(invocation *call)
{
    const cvc_blob *blob = open_blob(call, operand(call, 0));
    if (!blob)
        return EXIT_FOUND_FAULT;
    print_blob_contents(call->memory, blob, call->format == FORMAT_JSON);
    return EXIT_FINE;
}

const command INSPECT_COMMAND = {
    .name = "inspect",
    .operands = "BLOB",
    .summary = "validate a blob and say what is in it",
    .details = "Prints the header, the counts and the size of each section.",
    .example = "cvarc inspect Android.cvb",
    .fewest_operands = 1,
    .most_operands = 1,
    .formats = {PRINTS(JSON)},
    .run = run_inspect,
};
