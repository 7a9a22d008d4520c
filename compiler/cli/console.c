#include "base/outputs.h"
#include "cli/blob_boot.h"
#include "cli/commands.h"
#include "cli/prompt.h"
#include "output/terminal.h"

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
    stage_output(state->call->run, arena_copy(state->call->memory, cvc_slice_of(path)), cvc_slice_at(text, length));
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

exit_code run_console(invocation *call)
{
    const char *path = operand(call, 0);
    if (os_kind_of(path) == OS_FOLDER) {
        with_cure(
            call->diags,
            report(call->diags, CODE_USAGE, option_place(call->memory, path), "the console needs a blob, not a folder"),
            "make one with `cvarc bake`");
        return EXIT_CANNOT_RUN;
    }
    const cvc_blob *blob = open_blob(call, path);
    if (!blob)
        return EXIT_FOUND_FAULT;
    cvc_desc desc = {.log = print_log,
                     .disable_cheats =
                         same_name(cvb_text(blob, CVB_META, 0, CVB_META_BUILD), BUILD_NAMES[BUILD_SHIPPING])};
    shell state = {call, blob, NULL, NULL};
    if (cvc_create(&desc, &state.registry) != CVC_OK ||
        cvc_console_create(state.registry, &(cvc_console_desc){.user = &state, .write_file = write_dump},
                           &state.console) != CVC_OK)
        out_of_memory();
    if (boot_registry(call, state.registry, blob, REGISTER_AS_SCHEMA)) {
        boot_label label = label_of_registry(state.registry);
        print_remarks(call->run);
        if (os_is_terminal(stdin) && os_is_terminal(stdout))
            print_line(call->memory, stdout, DIM, "On %s. Help lists the commands, and exit leaves.",
                       label_text(call->memory, &label));
        read_console_lines(state.console, run_line, &state);
    }
    cvc_console_destroy(state.console);
    cvc_destroy(state.registry);
    return EXIT_FINE;
}
