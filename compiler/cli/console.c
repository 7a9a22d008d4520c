/* `console`: the runtime's own console, on a blob that is booted as the options describe. */
#include "base/guard.h"
#include "base/outputs.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "cli/prompt.h"
#include "output/answers.h"
#include "output/findings.h"
#include "output/terminal.h"
#include "query/blob_boot.h"

typedef struct shell {
    invocation *call;
    const cvc_blob *blob;
    cvc_registry *registry;
    cvc_console *console;
} shell;

static void print_reply(void *user, const char *line)
{
    (void)user;
    print_styled(stdout, PLAIN, line);
    putchar('\n');
}

static void print_log(void *user, cvc_log_level level, const char *message)
{
    (void)user;
    if (level == CVC_LOG_VERBOSE)
        return;
    fflush(stdout);
    print_styled(stderr, DIM, message);
    fputc('\n', stderr);
}

static bool write_dump(void *user, const char *path, const char *text, size_t length)
{
    const shell *state = user;
    stage_output(state->call->run, copy_text(state->call->memory, path), cvc_slice_at(text, length));
    return commit_outputs(state->call->run);
}

static bool run_line(void *user, const char *line)
{
    const shell *state = user;
    cvc_slice typed = cvc_text_trim(cvc_slice_of(line));
    if (cvc_text_equals(typed, "exit") || cvc_text_equals(typed, "quit"))
        return false;
    if (cvc_console_input(state->console, line, NULL, &(cvc_output){print_reply, NULL}) == CVC_ERR_NO_MEMORY)
        out_of_memory();
    register_resolution_target(state->registry, state->blob);
    cvc_flush(state->registry);
    fflush(stdout);
    return true;
}

static void close_shell(void *held)
{
    shell *state = held;
    cvc_console_destroy(state->console);
    cvc_destroy(state->registry);
}

static void run_shell(invocation *call, const device_view *view)
{
    shell state = {.call = call, .blob = view->source->blob};
    cvc_desc desc = {.log = print_log, .disable_cheats = hides_cheats(state.blob)};
    cvc_console_desc console_desc = {.user = &state, .write_file = write_dump};
    hold(&state, close_shell);
    if (cvc_create(&desc, &state.registry) != CVC_OK ||
        cvc_console_create(state.registry, &console_desc, &state.console) != CVC_OK)
        out_of_memory();
    if (boot_registry(view, state.registry, REGISTER_AS_SCHEMA)) {
        print_remarks(call->run);
        if (os_is_terminal(stdin) && os_is_terminal(stdout))
            print_line(call->memory, stdout, DIM, "On %s. Help lists the commands, and exit leaves.",
                       label_text(call->memory, &view->label));
        read_console_lines(state.console, run_line, &state);
    }
    release_held(&state);
}

static exit_code run_console(invocation *call)
{
    setup options = setup_of(call, operand(call, 0));
    if (kind_of_path(call->run, options.source) == OS_FOLDER) {
        place at = option_place(call->memory, options.source);
        with_cure(call->diags, report(call->diags, CODE_USAGE, at, "the console needs a blob, not a folder"),
                  "make one with `cvarc bake`");
        return EXIT_CANNOT_RUN;
    }
    question asked = question_of(call);
    const query_source *from = open_blob_source(call->run, &options, &asked.platforms);
    const device_view *view = from ? choose_device(from, &asked) : NULL;
    if (!view)
        return EXIT_FOUND_FAULT;
    run_shell(call, view);
    return EXIT_FINE;
}

const command CONSOLE_COMMAND = {
    .name = "console",
    .operands = "BLOB",
    .summary = "open the runtime's console on a blob",
    .details = "On a terminal it has line editing, completion and history; from a pipe it prints plain replies. Type "
               "Help for the commands, and exit to leave.",
    .example = "cvarc console Android.cvb --profile Android_Low",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {TAKES_BLOB_BOOT_OPTIONS, TAKES(PLATFORM), TAKES(BUILD), TAKES(DIALECT), TAKES(LAUNCH)},
    .run = run_console,
};
