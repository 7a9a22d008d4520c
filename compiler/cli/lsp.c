/* `lsp`: the language server, on standard input and output. */
#include "cli/commands.h"
#include "cli/inputs.h"
#include "lsp/server.h"

static size_t read_input(void *user, char *bytes, size_t room)
{
    (void)user;
    return os_read_input(bytes, room);
}

static bool has_input(void *user)
{
    (void)user;
    return os_has_input();
}

static void write_output(void *user, cvc_slice bytes)
{
    (void)user;
    fwrite(bytes.start, 1, bytes.length, stdout);
    fflush(stdout);
}

static exit_code run_lsp(invocation *call)
{
    if (os_is_terminal(stdin))
        fputs("cvarc: this is a language server, for an editor to start; press Ctrl+C to leave\n", stderr);
    channel *link = NEW(call->memory, channel);
    link->read = read_input;
    link->has_input = has_input;
    link->write = write_output;
    analysis_options options = {.setup = setup_of(call, NULL),
                                .platforms = call->values[OPT_PLATFORM],
                                .baseline = option_value(call, OPT_BASELINE)};
    device_choice device = {.profile = option_value(call, OPT_PROFILE), .bucket = option_value(call, OPT_BUCKET)};
    return serve(link, &options, &device) ? EXIT_FINE : EXIT_FOUND_FAULT;
}

const command LSP_COMMAND = {
    .name = "lsp",
    .operands = "",
    .summary = "serve an editor: findings as you type, hovers, hints and completion",
    .details =
        "Speaks the Language Server Protocol on standard input and output. It finds each open file's project, and "
        "reads unsaved text in place of the disk's. Hints follow --profile and --bucket until the editor chooses.",
    .example = "cvarc lsp --engine ../UnrealEngine",
    .options = {TAKES_TREE_OPTIONS, TAKES(PROFILE), TAKES(BUCKET), TAKES(BASELINE), TAKES(STDIO)},
    .run = run_lsp,
    .repeating = {TAKES(PLATFORM)},
};
