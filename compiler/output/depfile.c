/* Writes a depfile in the part of the syntax that Make, Ninja and CMake share. */
#include "output/answers.h"

#include <ctype.h>

/* To Make these mean a variable, a recipe, an order, a pattern, a wildcard, an escape, a home folder and a
 * member of an archive. */
static bool make_misreads(const char *path, const char *at)
{
    return strchr("=;|%[\\", *at) || (*at == '~' && at == path) || strcmp(at, ")") == 0;
}

/* Ninja takes each of these for the end of a path. */
static bool ninja_misreads(const char *path, const char *at)
{
    (void)path;
    return strchr("\"&'*;<>?^`|", *at) || iscntrl((unsigned char)*at);
}

/* No escape for these characters is read by both tools. One warning will do, as the paths share their folders. */
static void warn_of_first_misread(session *run, const name_list *paths, const char *tool,
                                  bool (*misreads)(const char *path, const char *at), const char *consequence)
{
    EACH(const char *const, path, *paths) {
        for (const char *at = *path; *at; at++) {
            if (os_is_separator(*at) || !misreads(*path, at))
                continue;
            with_cure(&run->diags,
                      report(&run->diags, CODE_IGNORED_OPTION, option_place(&run->arena, "--depfile"),
                             "%s cannot follow '%s', because of its '%c'", tool, *path, *at),
                      "under %s, %s; rename it, or give a relative path that leaves that part out", tool, consequence);
            return;
        }
    }
}

static void check_paths(session *run, const name_list *targets, const name_list *inputs)
{
    name_list paths = {0};
    EACH(const char *const, path, *targets)
        PUSH(&run->arena, paths, *path);
    EACH(const char *const, path, *inputs)
        PUSH(&run->arena, paths, *path);
    EACH(const char *, path, paths) {
        if (strpbrk(*path, "\t\r\n")) {
            report(&run->diags, CODE_CANNOT_WRITE, option_place(&run->arena, *path),
                   "a depfile cannot name a path with a tab or a line end");
            return;
        }
    }
    warn_of_first_misread(run, &paths, "Make", make_misreads, "the build may stop or miss a change");
    warn_of_first_misread(run, &paths, "Ninja", ninja_misreads, "this step may run in every build");
}

/* The escapes that Make, Ninja and CMake all read. */
static void add_path(buffer *out, const char *path)
{
    for (const char *at = path; *at; at++) {
        bool is_drive_colon = at == path + 1 && os_is_absolute(path) && !os_is_separator(*path);
        if (*at == ' ' || *at == '#' || (*at == ':' && !is_drive_colon))
            buffer_add_char(out, '\\');
        else if (*at == '$')
            buffer_add_char(out, '$');
        if (os_is_separator(*at))
            buffer_add_char(out, '/');
        else
            buffer_add_char(out, *at);
    }
}

/* A final slash keeps Make from building the folder `game` out of game.c, but it would build `./` out of `.o`. */
static const char *folder_for_make(arena *memory, const char *folder)
{
    if (strcmp(folder, ".") == 0 || strcmp(folder, "./") == 0)
        return ".";
    return *path_name(folder) ? arena_format(memory, "%s/", folder) : folder;
}

/* A folder is an input because its time changes when a file appears in it or goes. */
static name_list inputs_of(session *run)
{
    name_list inputs = {0};
    EACH(const char *, path, run->files_read)
        PUSH(&run->arena, inputs, *path);
    EACH(const char *, path, run->folders_listed)
        PUSH(&run->arena, inputs, folder_for_make(&run->arena, *path));
    SORT(inputs, compare_name_items);
    return inputs;
}

cvc_slice depfile_text(session *run, const name_list *targets)
{
    buffer out = {.memory = &run->arena};
    name_list inputs = inputs_of(run);
    check_paths(run, targets, &inputs);
    EACH(const char *const, path, *targets) {
        add_path(&out, *path);
        buffer_add_char(&out, path == &LAST(*targets) ? ':' : ' ');
    }
    EACH(const char *, path, inputs) {
        buffer_add_text(&out, " \\\n  ");
        add_path(&out, *path);
    }
    buffer_add_text(&out, "\n\n");
    /* An empty rule for each, or Make would stop at an input that has gone. CMake 3.21 and 3.22 misread a colon that
     * ends its line. */
    EACH(const char *, path, inputs) {
        add_path(&out, *path);
        buffer_add_text(&out, ": \n");
    }
    return buffer_slice(&out);
}
