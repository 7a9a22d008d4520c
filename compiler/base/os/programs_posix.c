/* Runs other programs, on POSIX systems. */
#define _XOPEN_SOURCE 700

#include "base/os/posix.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* Ended by NULL, as exec takes it. */
static char **list_for_exec(arena *memory, const name_list *texts)
{
    char **list = NEW_ARRAY(memory, char *, texts->count + 1);
    for (size_t i = 0; i < texts->count; i++)
        list[i] = copy_text(memory, texts->items[i]);
    return list;
}

static char **environment_without(arena *memory, const name_list *dropped)
{
    name_list kept = {0};
    for (char **entry = environ; *entry; entry++)
        if (!has_name(dropped, arena_copy(memory, cvc_slice_at(*entry, strcspn(*entry, "=")))))
            PUSH(memory, kept, *entry);
    return list_for_exec(memory, &kept);
}

/* No later program may inherit an end, or this one would never see its input close. */
static bool open_pipe(int ends[2])
{
    if (pipe(ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

static int spawn(char **words, char **environment, int input, int output, bool keeps_errors, pid_t *process)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error != 0)
        return error;
    error = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (error == 0)
        error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (error == 0 && keeps_errors)
        error = posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    else if (error == 0)
        error = posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (error == 0)
        error = posix_spawnp(process, words[0], &actions, NULL, words, environment);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

const char *os_start_program(arena *memory, const name_list *words, const name_list *dropped, bool keeps_errors,
                             os_program *started)
{
    assert(words->count > 0);
    char **arguments = list_for_exec(memory, words);
    char **environment = environment_without(memory, dropped);
    int input[2] = {-1, -1};
    int output[2] = {-1, -1};
    pid_t process = 0;
    bool has_pipes = open_pipe(input) && open_pipe(output);
    int error = has_pipes ? spawn(arguments, environment, input[0], output[1], keeps_errors, &process) : errno;
    const int ends[] = {output[1], output[0], input[0], input[1]};
    size_t unwanted = error == 0 ? 1 : COUNT_OF(ends);
    for (size_t i = 0; i < unwanted; i++)
        if (ends[i] >= 0)
            close(ends[i]);
    *started = (os_program){.process = process, .input = input[1], .output = output[0], .far_input = input[0]};
    return error == 0 ? NULL : strerror(error);
}

void os_write_to_program(const os_program *program, cvc_slice bytes)
{
    while (bytes.length > 0) {
        ssize_t written = write((int)program->input, bytes.start, bytes.length);
        if (written < 0 && errno != EINTR)
            return;
        bytes = cvc_slice_from(bytes, written > 0 ? (size_t)written : 0);
    }
}

size_t os_read_from_program(const os_program *program, char *bytes, size_t room)
{
    return read_some((int)program->output, bytes, room);
}

bool os_end_program(const os_program *program)
{
    close((int)program->input);
    close((int)program->far_input);
    close((int)program->output);
    int status = 0;
    while (waitpid((pid_t)program->process, &status, 0) < 0 && errno == EINTR)
        continue;
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}
