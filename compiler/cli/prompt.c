/* Reads the console's lines, from a terminal or from a pipe. */
#include "cli/prompt.h"
#include "output/terminal.h"

#include "base/os.h"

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

void read_console_lines(cvc_console *console, bool (*on_line)(void *user, const char *line), void *user)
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
