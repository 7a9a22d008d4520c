/* A console over a registry: commands, typed lines, help, completion, history and dumps.
 * The window, the key that opens it and any queueing of lines are the host's.
 * The rules of cvar.h on threads, ownership and failure hold here too: all calls belong to the game thread. */
#ifndef CVC_CONSOLE_H
#define CVC_CONSOLE_H

#include "cvar.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Where replies go, a line at a time, without its line end. `line` is borrowed for the call, during which the device
 * may not write to the registry. */
typedef struct cvc_output {
    void (*print)(void *user, const char *line);
    void *user;
} cvc_output;

/* ---- Commands ---- */

/* Everything in here is borrowed for the call. */
typedef struct cvc_call {
    cvc_registry *registry;
    size_t arg_count;
    const char *const *args;  /* The words after the name. Double quotes group words, and are removed. */
    const char *rest;         /* The same text, as typed. */
    void *context;            /* From whoever ran the line: a world or a player, say. */
    const cvc_output *output; /* May be NULL. */
    void *user;               /* From the command's registration. */
    void *reserved[4];
} cvc_call;

/* Its status becomes that of the line. It may make any call but cvc_destroy and cvc_console_destroy. */
typedef cvc_status (*cvc_command_handler)(const cvc_call *call);

typedef struct cvc_command_desc {
    const char *name, *help;
    cvc_command_handler handler; /* NULL: only help and completion, for a command that the host runs itself. */
    void *user;
    uint32_t flags; /* 0 or CVC_FLAG_CHEAT. */
    void *reserved[4];
} cvc_command_desc;

/* Replaces any command of that name, and takes the name from a blob's entry. Fails with CVC_ERR_CLASH if it is a
 * variable's, and with CVC_ERR_INVALID for no name or another flag. */
CVC_API cvc_status cvc_register_command(cvc_registry *registry, const cvc_command_desc *desc);

/* Safe from the command itself. Fails with CVC_ERR_NOT_FOUND. */
CVC_API cvc_status cvc_unregister_command(cvc_registry *registry, const char *name);

/* Sends `text` to the caller's output device, if there is one, line by line.
 * Fails with CVC_ERR_NO_MEMORY, having sent only the start of a long text. */
CVC_API cvc_status cvc_reply(const cvc_call *call, const char *text);

/* ---- The console ---- */

typedef struct cvc_console cvc_console;

/* Zero in any field selects its default. Read only during cvc_console_create. Hooks borrow their arguments. */
typedef struct cvc_console_desc {
    void *user; /* Handed to each hook. */

    /* Gets each line that the registry does not handle, and returns whether it did. */
    bool (*host_command)(void *user, const char *line, void *context, const cvc_output *output);

    /* Gets the line after `ServerExec`. Sending it, and deciding who may, is up to the host. */
    void (*server_exec)(void *user, const char *line, void *context, const cvc_output *output);

    /* For `scalability auto`. Returns false if it could not measure; the line fails with CVC_ERR_NOT_FOUND. */
    bool (*benchmark)(void *user, float *cpu_score, float *gpu_score);

    /* For `DumpCVars -csv=PATH`. Returns false if it could not write; the line fails with CVC_ERR_INVALID. */
    bool (*write_file)(void *user, const char *path, const char *text, size_t length);

    uint32_t history_size; /* Default: 50 lines. */
    bool echo;             /* Print ">>> LINE <<<" ahead of each reply. */
    void *reserved[8];
} cvc_console_desc;

/* Registers the built-in commands. `desc` may be NULL. The caller owns *out and releases it with cvc_console_destroy,
 * before the registry. Fails, leaving *out NULL, with CVC_ERR_CLASH if the name of a built-in command is taken, as it
 * is by another console. */
CVC_API cvc_status cvc_console_create(cvc_registry *registry, const cvc_console_desc *desc, cvc_console **out);

/* Unregisters the built-in commands. `console` may be NULL. */
CVC_API void cvc_console_destroy(cvc_console *console);

/* Runs one command, as code or a script would: no splitting, echo or history. `context` and `output` may be NULL.
 * Returns the status of the set or of the command's handler. Fails with CVC_ERR_READ_ONLY or CVC_ERR_BAD_VALUE after
 * replying why, and silently with CVC_ERR_UNHANDLED. Sinks wait for the host's next cvc_flush. */
CVC_API cvc_status cvc_console_execute(cvc_console *console, const char *line, void *context, const cvc_output *output);

/* Runs typed input: adds it to the history, splits it at line ends and `|`, drops `//` comments and runs every piece,
 * replying to those that nobody knows. Returns the first failure; the other pieces have still run. */
CVC_API cvc_status cvc_console_input(cvc_console *console, const char *text, void *context, const cvc_output *output);

typedef enum cvc_search {
    CVC_SEARCH_PREFIX = 0,
    CVC_SEARCH_SUBSTRING = 1 /* Every word must occur in the name. A single character is still a prefix. */
} cvc_search;

/* Fills `found` with the first `capacity` variables and commands that complete `typed`, sorted by name, and returns how
 * many there are in all. cvc_describe gives their names and help. Never fails or allocates. */
CVC_API size_t cvc_console_complete(const cvc_console *console, const char *typed, cvc_search search, cvc_var **found,
                                    size_t capacity);

/* The history, oldest first; NULL past the end. To keep it between runs, save these lines and add them again. */
CVC_API const char *cvc_console_history(const cvc_console *console, size_t index);

/* Adds a line as the newest, moving it there if it is a repeat. Returns CVC_UNCHANGED for an empty one. */
CVC_API cvc_status cvc_console_add_history(cvc_console *console, const char *line);

#ifdef __cplusplus
}
#endif

#endif
