/* `console`: the runtime's own console, on a blob that is booted as the options describe. */
#include "cvarc/console.h"
#include "base/guard.h"
#include "base/os.h"
#include "base/outputs.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/answers.h"
#include "output/findings.h"
#include "output/terminal.h"
#include "query/blob_boot.h"

/* ---- Reading lines: through libedit on a terminal, where it was found, and plainly otherwise ---- */

#define PROMPT "> "

static void read_plain_lines(bool shows_prompt, bool (*on_line)(void *user, const char *line), void *user)
{
    arena memory = {0};
    buffer line = {.memory = &memory};
    for (int c = 0; c != EOF; line.count = 0) {
        fputs(shows_prompt ? PROMPT : "", stdout);
        fflush(stdout);
        while ((c = getchar()) != EOF && c != '\n')
            buffer_add_char(&line, (char)c);
        const char *text = buffer_text(&line);
        if (!on_line(user, has_prefix(text, "\xEF\xBB\xBF") ? text + 3 : text))
            break;
    }
    arena_free(&memory);
}

#ifdef CVARC_HAVE_LIBEDIT

#include <histedit.h>
#include <locale.h>
#include <wchar.h>

enum { HISTORY_SIZE = 500, MOST_COMPLETIONS = 20 };

static const char *prompt_text(EditLine *editor)
{
    (void)editor;
    return PROMPT;
}

static const char *name_of(const cvc_var *var)
{
    cvc_var_info info;
    cvc_describe(var, &info);
    return info.name;
}

static void list_completions(cvc_var *const *found, size_t count)
{
    arena scratch = {0};
    putchar('\n');
    for (size_t i = 0; i < count && i < MOST_COMPLETIONS; i++) {
        cvc_var_info info;
        cvc_describe(found[i], &info);
        print_line(&scratch, stdout, PLAIN, "  %-44s %.*s", info.name, (int)strcspn(info.help, "\n"), info.help);
    }
    if (count > MOST_COMPLETIONS)
        printf("  and %zu more\n", count - MOST_COMPLETIONS);
    arena_free(&scratch);
}

/* What all the names start with. They are sorted, so the first and the last decide. */
static cvc_slice shared_prefix(const char *first, const char *last)
{
    size_t length = 0;
    while (first[length] && cvc_text_lower(first[length]) == cvc_text_lower(last[length]))
        length++;
    return cvc_slice_at(first, length);
}

/* Completes the word before the cursor: by prefix, or else by substring. */
static unsigned char complete(EditLine *editor, wint_t key)
{
    (void)key;
    void *console;
    el_get(editor, EL_CLIENTDATA, &console);
    const LineInfo *line = el_line(editor);
    const char *start = line->cursor;
    while (start > line->buffer && !strchr(" |", start[-1]))
        start--;

    arena memory = {0};
    const char *typed = arena_copy(&memory, cvc_slice_at(start, (size_t)(line->cursor - start)));
    cvc_search search =
        cvc_console_complete(console, typed, CVC_SEARCH_PREFIX, NULL, 0) > 0 ? CVC_SEARCH_PREFIX : CVC_SEARCH_SUBSTRING;
    size_t count = cvc_console_complete(console, typed, search, NULL, 0);
    cvc_var **found = NEW_ARRAY(&memory, cvc_var *, count);
    cvc_console_complete(console, typed, search, found, count);
    cvc_slice shared = count > 0 ? shared_prefix(name_of(found[0]), name_of(found[count - 1])) : cvc_slice_of("");
    if (count == 1 || (search == CVC_SEARCH_PREFIX && shared.length > strlen(typed))) {
        el_deletestr(editor, (int)strlen(typed));
        el_insertstr(editor, arena_format(&memory, "%.*s%s", (int)shared.length, shared.start, count == 1 ? " " : ""));
    } else if (count > 1) {
        list_completions(found, count);
    }
    arena_free(&memory);
    return count > 0 ? CC_REDISPLAY : CC_ERROR;
}

static void read_edited_lines(cvc_console *console, bool (*on_line)(void *user, const char *line), void *user)
{
    setlocale(LC_CTYPE, "");
    EditLine *editor = el_init("cvarc", stdin, stdout, stderr);
    History *past = history_init();
    if (!editor || !past)
        out_of_memory();
    HistEvent happened;
    history(past, &happened, H_SETSIZE, HISTORY_SIZE);
    history(past, &happened, H_SETUNIQUE, 1);
    el_set(editor, EL_CLIENTDATA, console);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_PROMPT, prompt_text);
    el_set(editor, EL_HIST, history, past);
    /* The narrow call copies both texts and never frees them. */
    el_wset(editor, EL_ADDFN, L"complete", L"Complete a name", complete);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    int length;
    for (const char *line; (line = el_gets(editor, &length)) != NULL && on_line(user, line);)
        if (cvc_text_trim(cvc_slice_of(line)).length > 0)
            history(past, &happened, H_ENTER, line);
    history_end(past);
    el_end(editor);
}

#endif

/* Calls `on_line` for each line until it returns false or the input ends. */
static void read_console_lines(cvc_console *console, bool (*on_line)(void *user, const char *line), void *user)
{
    bool is_interactive = os_is_terminal(stdin) && os_is_terminal(stdout);
#ifdef CVARC_HAVE_LIBEDIT
    if (is_interactive) {
        read_edited_lines(console, on_line, user);
        return;
    }
#endif
    (void)console;
    read_plain_lines(is_interactive, on_line, user);
}

/* ---- The command ---- */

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
    if (!names_blob(call->run, options.source)) {
        open_blob_source(call->run, &options, &call->values[OPT_PLATFORM]); /* To say what is wrong with it. */
        return EXIT_FOUND_FAULT;
    }
    question asked;
    const query_source *from = open_for_device(call, options.source, &asked);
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
