/* `cvarc inspect`. */
#include "cli/commands.h"
#include "output/blob_contents.h"
#include "query/query.h"

static exit_code run_inspect(invocation *call)
{
    const query_source *from = open_blob_source(call->run, &(setup){.source = operand(call, 0)}, &(name_list){0});
    if (!from)
        return EXIT_FOUND_FAULT;
    print_blob_contents(call->memory, from->blob, call->format == FORMAT_JSON);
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
