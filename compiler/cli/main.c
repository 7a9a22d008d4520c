/* The command's entry, and its end when memory runs out. */
#include "cli/commands.h"

typedef struct process {
    int argc;
    char **argv;
    exit_code status;
} process;

static void run_process(void *user)
{
    process *own = user;
    own->status = run_command_line(own->argc, own->argv);
}

int main(int argc, char **argv)
{
    process own = {argc, argv, EXIT_CANNOT_RUN};
    if (!run_guarded(run_process, &own))
        fputs("cvarc: error: out of memory\n", stderr);
    return (int)own.status;
}
