/* Runs other programs, on Windows. */
#include "base/os/win32.h"

#include <wchar.h>

/* A program splits its own command line. Backslashes are doubled only before a quote. */
static wchar_t *command_line_of(arena *memory, const name_list *words)
{
    buffer line = {.memory = memory};
    EACH(const char *const, word, *words) {
        buffer_add_text(&line, line.count > 0 ? " \"" : "\"");
        for (const char *at = *word; *at; at++) {
            char after_run = at[strspn(at, "\\")];
            if (*at == '"' || (*at == '\\' && (after_run == '"' || after_run == '\0')))
                buffer_add_char(&line, '\\');
            buffer_add_char(&line, *at);
        }
        buffer_add_char(&line, '"');
    }
    return wide(memory, buffer_text(&line));
}

/* Windows would look in the current folder first, where anyone who can commit could have put a program. */
static const wchar_t *program_on_path(arena *memory, const char *name)
{
    const char *folders = os_environment(memory, "PATH");
    for (cvc_slice rest = cvc_slice_of(folders ? folders : ""), item; rest.length > 0;) {
        cvc_text_cut(&rest, ';', &item);
        const char *path = arena_format(memory, "%s\\%s.exe", arena_copy(memory, cvc_text_unquote(item)), name);
        if (item.length > 0 && os_is_absolute(path) && os_kind_of(path) == OS_FILE)
            return wide(memory, path);
    }
    return NULL;
}

static void free_environment(void *block)
{
    FreeEnvironmentStringsW(block);
}

static wchar_t *environment_without(arena *memory, const name_list *dropped)
{
    VECTOR(wchar_t) kept = {0};
    wchar_t *block = GetEnvironmentStringsW();
    if (!block)
        out_of_memory();
    hold(block, free_environment);
    for (const wchar_t *entry = block; *entry; entry += wcslen(entry) + 1) {
        char *name = narrow(memory, entry);
        name[strcspn(name, "=")] = '\0';
        size_t length = has_name(dropped, name) ? 0 : wcslen(entry) + 1;
        for (size_t i = 0; i < length; i++)
            PUSH(memory, kept, entry[i]);
    }
    release_held(block);
    PUSH(memory, kept, L'\0');
    PUSH(memory, kept, L'\0');
    return kept.items;
}

static HANDLE handle_of(intptr_t number)
{
    return (HANDLE)number; /* NOLINT(performance-no-int-to-ptr): a handle is a number, and points at nothing */
}

static void close_handles(const HANDLE *handles, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (handles[i] && handles[i] != INVALID_HANDLE_VALUE)
            CloseHandle(handles[i]);
}

const char *os_start_program(arena *memory, const name_list *words, const name_list *dropped, bool keeps_errors,
                             os_program *started)
{
    const wchar_t *path = program_on_path(memory, words->items[0]);
    if (!path)
        return reason_for(ERROR_FILE_NOT_FOUND);
    wchar_t *line = command_line_of(memory, words);
    wchar_t *environment = environment_without(memory, dropped);
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    HANDLE own[2] = {NULL, NULL}; /* To its input, and from its output. */
    HANDLE nowhere = CreateFileW(L"NUL", GENERIC_WRITE, SHARE_ALL, &inherited, OPEN_EXISTING, 0, NULL);
    BOOL has_pipes =
        CreatePipe(&start.hStdInput, &own[0], &inherited, 0) && CreatePipe(&own[1], &start.hStdOutput, &inherited, 0) &&
        SetHandleInformation(own[0], HANDLE_FLAG_INHERIT, 0) && SetHandleInformation(own[1], HANDLE_FLAG_INHERIT, 0);
    start.hStdError = keeps_errors ? start.hStdOutput : nowhere;
    PROCESS_INFORMATION process = {0};
    DWORD flags = CREATE_UNICODE_ENVIRONMENT | CREATE_NO_WINDOW;
    const char *failure = failure_unless(
        has_pipes && CreateProcessW(path, line, NULL, NULL, TRUE, flags, environment, NULL, &start, &process));
    const HANDLE handed_over[] = {start.hStdInput, start.hStdOutput, nowhere, process.hThread};
    close_handles(handed_over, COUNT_OF(handed_over));
    if (failure)
        close_handles(own, COUNT_OF(own));
    /* Here a write to a closed pipe just fails, so the far end need not stay open. */
    *started =
        (os_program){.process = (intptr_t)process.hProcess, .input = (intptr_t)own[0], .output = (intptr_t)own[1]};
    return failure;
}

void os_write_to_program(const os_program *program, cvc_slice bytes)
{
    DWORD written = 0;
    while (bytes.length > 0 && WriteFile(handle_of(program->input), bytes.start, (DWORD)bytes.length, &written, NULL))
        bytes = cvc_slice_from(bytes, written);
}

size_t os_read_from_program(const os_program *program, char *bytes, size_t room)
{
    DWORD count = 0;
    /* A read of nothing is not the end: the program may have written nothing. */
    while (count == 0)
        if (!ReadFile(handle_of(program->output), bytes, (DWORD)room, &count, NULL))
            return 0;
    return count;
}

bool os_end_program(const os_program *program)
{
    CloseHandle(handle_of(program->input));
    CloseHandle(handle_of(program->output));
    DWORD status = 1;
    WaitForSingleObject(handle_of(program->process), INFINITE);
    GetExitCodeProcess(handle_of(program->process), &status);
    CloseHandle(handle_of(program->process));
    return status == 0;
}
