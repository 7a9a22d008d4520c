/* Every call into the operating system. Paths are UTF-8 and may use `/` everywhere.
 * Calls that can fail return NULL for success, and otherwise the reason in words. */
#ifndef CVARC_OS_H
#define CVARC_OS_H

#include "base/str.h"

#include <stdio.h>

typedef enum os_kind { OS_MISSING, OS_FILE, OS_FOLDER, OS_OTHER } os_kind;

/* Prepares the standard streams, and replaces the arguments with UTF-8 ones where they are not. */
void os_start(arena *memory, int *argc, char ***argv);

os_kind os_kind_of(const char *path);
bool os_is_same_file(const char *a, const char *b);
bool os_is_terminal(FILE *stream);
bool os_is_separator(char c);
bool os_is_absolute(const char *path);

/* In columns. 0 if the stream is no terminal. */
size_t os_terminal_width(FILE *stream);

/* With links resolved and `/` as the separator; `path` itself if it does not exist. */
const char *os_absolute(arena *memory, const char *path);

/* The names in a folder, in no order, without `.` and `..`. */
const char *os_list(arena *memory, const char *folder, name_list *names);

/* Adds the paths that fit a pattern with `*` and `?`, in no order. On Windows, only its last part may have them. */
void os_expand(arena *memory, const char *pattern, name_list *paths);

/* Reads a whole file and ends it with a NUL. A file above `limit` is not read: *too_large is set instead. */
const char *os_read(arena *memory, const char *path, size_t limit, cvc_slice *bytes, bool *too_large);

/* Waits for standard input and takes what has come, as bytes and past stdio's buffer. Gives 0 at its end. */
size_t os_read_input(char *bytes, size_t room);

/* Whether os_read_input would not have to wait. */
bool os_has_input(void);

/* Creates one folder. One that exists is no failure. */
const char *os_make_folder(const char *path);

/* Writes a new file beside `path`, under a name that no other process has, and flushes it to the disk. */
const char *os_write_beside(arena *memory, const char *path, cvc_slice bytes, const char **temporary);

/* Whether a file is marked so, by its mode or its attribute, or is one that this user may not write. */
bool os_is_read_only(const char *path);

/* Gives `to` the mode, the attributes and the access control list of `from`, and its owner where that is allowed. */
const char *os_copy_mode(const char *from, const char *to);

/* Moves `from` over `to` in one step. */
const char *os_replace(const char *from, const char *to);

/* Writes straight into something that cannot be replaced, such as a pipe or a device. */
const char *os_write_through(const char *path, cvc_slice bytes);

/* Sets a file's time of change to now. */
const char *os_touch(const char *path);

void os_remove(const char *path);

/* A variable of the environment, or NULL if it is unset or empty. */
const char *os_environment(arena *memory, const char *name);

/* Another program, with pipes to its standard input and from its standard output. */
typedef struct os_program {
    intptr_t process, input, output;
    intptr_t far_input; /* The program's end. While it is open here, writing to a program that has ended is harmless. */
} os_program;

/* Runs the first word, which is looked for on the PATH, with no shell. It gets this environment, less the variables in
 * `dropped`. Its standard error joins its output if `keeps_errors`, and is otherwise thrown away. */
const char *os_start_program(arena *memory, const name_list *words, const name_list *dropped, bool keeps_errors,
                             os_program *started);

void os_write_to_program(const os_program *program, cvc_slice bytes);

/* Waits, and takes what has come. Gives 0 at the end of the output. */
size_t os_read_from_program(const os_program *program, char *bytes, size_t room);

/* Closes the pipes and waits for the program. Returns whether it succeeded. */
bool os_end_program(const os_program *program);

typedef struct os_setting {
    const char *name, *text;
} os_setting;

typedef VECTOR(os_setting) os_settings;

/* The text values of a key of the user's registry. Only Windows has any. */
os_settings os_user_registry(arena *memory, const char *key);

typedef enum charset { CHARSET_UTF8, CHARSET_UTF16LE, CHARSET_UTF16BE, CHARSET_WINDOWS_1252 } charset;

/* Converts between UTF-8 and another character set as Windows does: half a surrogate pair becomes U+FFFD, and the five
 * bytes that Windows-1252 leaves undefined are the controls with the same numbers. A character that `to` lacks becomes
 * some other one. The result is followed by a NUL. */
const char *os_convert(arena *memory, charset from, charset to, cvc_slice text, cvc_slice *converted);

#endif
