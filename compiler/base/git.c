/* Objects come one at a time from a single `git cat-file`, so the cost follows what is read, not the repository's size.
 * Names of revisions go to its standard input, where none can pass for an option. */
#include "base/git.h"

#include <stdlib.h>

/* ---- Running git ---- */

static void stop_server(void *held)
{
    git_server *server = held;
    server->is_running = false;
    server->has_succeeded = os_end_program(&server->program);
}

/* `arguments` ends at NULL. Returns the reason for a failure. */
static const char *start_git(const repository *repo, git_server *server, const char *const *arguments,
                             bool keeps_errors)
{
    /* A hook inherits these. They would tie git to one repository, or change how it talks. */
    static const char *const variables[] = {"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_FLUSH",
                                            "GIT_LITERAL_PATHSPECS"};
    name_list dropped = {0};
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        PUSH(repo->memory, dropped, variables[i]);
    if (!repo->has_hooks_index)
        PUSH(repo->memory, dropped, "GIT_INDEX_FILE");
    name_list words = {0};
    PUSH(repo->memory, words, "git");
    PUSH(repo->memory, words, "-C");
    PUSH(repo->memory, words, repo->top);
    for (; *arguments; arguments++)
        PUSH(repo->memory, words, *arguments);
    const char *failure = os_start_program(repo->memory, &words, &dropped, keeps_errors, &server->program);
    server->next = server->end = 0;
    server->is_running = !failure;
    if (server->is_running)
        hold(server, stop_server);
    return failure;
}

/* What has come and is not yet taken. Empty once the command has ended. */
static cvc_slice unread_output(git_server *server)
{
    if (server->next == server->end && server->is_running) {
        server->next = 0;
        server->end = os_read_from_program(&server->program, server->unread, sizeof server->unread);
        if (server->end == 0)
            release_held(server);
    }
    return cvc_slice_at(server->unread + server->next, server->end - server->next);
}

/* `into` may be NULL, to skip them. False if there are fewer. */
static bool take_bytes(git_server *server, size_t count, buffer *into)
{
    for (cvc_slice come; count > 0 && (come = unread_output(server)).length > 0;) {
        size_t taken = come.length < count ? come.length : count;
        if (into)
            buffer_add(into, cvc_slice_at(come.start, taken));
        server->next += taken;
        count -= taken;
    }
    return count == 0;
}

/* The text before the next `end`. NULL if the output stops first. */
static char *take_field(git_server *server, arena *memory, char end)
{
    buffer field = {.memory = memory};
    for (cvc_slice come, before; (come = unread_output(server)).length > 0;) {
        bool is_whole = cvc_text_cut(&come, end, &before);
        buffer_add(&field, before);
        server->next += before.length + is_whole;
        if (is_whole)
            return arena_copy(memory, buffer_slice(&field));
    }
    return NULL;
}

typedef struct git_reply {
    const char *failure; /* Why git could not be started. */
    bool has_succeeded;
    cvc_slice output;
} git_reply;

static git_reply run_git(const repository *repo, const char *const *arguments, bool keeps_errors)
{
    git_server once = {0};
    buffer output = {.memory = repo->memory};
    const char *failure = start_git(repo, &once, arguments, keeps_errors);
    take_bytes(&once, SIZE_MAX, &output);
    return (git_reply){failure, once.has_succeeded, buffer_slice(&output)};
}

static const char *first_line(arena *memory, cvc_slice output)
{
    const char *at = output.start;
    return arena_copy(memory, take_line(&at));
}

/* Empty if git fails. */
static const char *ask_rev_parse(const repository *repo, const char *question)
{
    git_reply reply = run_git(repo, (const char *[]){"rev-parse", question, NULL}, false);
    return reply.has_succeeded ? first_line(repo->memory, reply.output) : "";
}

/* Starts the command if it has not started, or has given up on an earlier request. */
static void send_request(const repository *repo, git_server *server, const char *const *arguments, cvc_slice request)
{
    if (server->is_running || !start_git(repo, server, arguments, false))
        os_write_to_program(&server->program, request);
}

/* ---- Repositories ---- */

repository *open_submodule(arena *memory, const char *top)
{
    repository *repo = NEW(memory, repository);
    repo->memory = memory;
    repo->top = top;
    return repo;
}

static void report_missing_repository(session *run, const repository *probe, const char *folder, place option)
{
    git_reply reply = run_git(probe, (const char *[]){"rev-parse", "--show-toplevel", NULL}, true);
    if (reply.failure)
        with_cure(&run->diags, report(&run->diags, CODE_CANNOT_READ, option, "cannot run git: %s", reply.failure),
                  "install git and put it on the PATH, or compare with a copy of the project: --base FOLDER");
    else
        with_cure(&run->diags,
                  report(&run->diags, CODE_CANNOT_READ, option, "git finds no repository for '%s': %s", folder,
                         first_line(&run->arena, reply.output)),
                  "without git, compare with a copy of the project: --base FOLDER");
}

/* Empty if the folder is in no working tree. */
static const char *top_above(arena *memory, const char *folder)
{
    const char *top = ask_rev_parse(open_submodule(memory, folder), "--show-toplevel");
    return *top ? os_absolute(memory, top) : top;
}

repository *open_repository(session *run, const char *folder, place option)
{
    arena *memory = &run->arena;
    const char *absolute = os_absolute(memory, folder);
    const char *top = top_above(memory, absolute);
    if (!*top) {
        report_missing_repository(run, open_submodule(memory, absolute), folder, option);
        return NULL;
    }
    const char *here = os_absolute(memory, ".");
    const char *current_top = path_below(top, here) ? top : top_above(memory, here);
    repository *repo = open_submodule(memory, top);
    bool is_nested = *current_top && current_top != top && path_below(current_top, top);
    if (is_nested && *ask_rev_parse(repo, "--show-superproject-working-tree"))
        repo->top = current_top;
    repo->has_hooks_index = repo->top == current_top;
    return repo;
}

void close_repository(repository *repo)
{
    if (repo->objects.is_running)
        release_held(&repo->objects);
    if (repo->ignore_rules.is_running)
        release_held(&repo->ignore_rules);
}

bool is_shallow(repository *repo)
{
    return strcmp(ask_rev_parse(repo, "--is-shallow-repository"), "true") == 0;
}

bool is_ignored_by_git(repository *repo, const char *path)
{
    enum { SOURCE, LINE, PATTERN, PATH, FIELDS };
    static const char *const arguments[] = {"check-ignore", "--stdin", "-z", "--verbose", "--non-matching", NULL};
    const char *request = arena_format(repo->memory, "./%s", path_below(repo->top, path));
    send_request(repo, &repo->ignore_rules, arguments, cvc_slice_at(request, strlen(request) + 1));
    const char *fields[FIELDS];
    for (size_t i = 0; i < FIELDS; i++)
        fields[i] = take_field(&repo->ignore_rules, repo->memory, '\0');
    return fields[PATH] && fields[PATTERN] && *fields[PATTERN] && *fields[PATTERN] != '!';
}

/* ---- Objects ---- */

typedef struct git_object {
    const char *id; /* NULL if there is no such object. */
    size_t size;
    cvc_slice bytes; /* Empty if it is above the limit. */
} git_object;

/* The answer is "<id> <type> <size>" and then the bytes, or else "<name> missing" or "<name> ambiguous". */
static git_object read_object(repository *repo, arena *memory, const char *name, size_t limit)
{
    static const char *const arguments[] = {"cat-file", "--batch", NULL};
    git_server *server = &repo->objects;
    send_request(repo, server, arguments, cvc_slice_of(arena_format(memory, "%s\n", name)));
    char *header = take_field(server, memory, '\n');
    const char *last_word = header ? strrchr(header, ' ') : NULL;
    if (!last_word || !is_all_digits(last_word + 1))
        return (git_object){0};
    size_t size = (size_t)strtoull(last_word + 1, NULL, 10);
    header[strcspn(header, " ")] = '\0';
    buffer bytes = {.memory = memory};
    bool is_whole = take_bytes(server, size, size <= limit ? &bytes : NULL) && take_bytes(server, 1, NULL);
    return (git_object){is_whole ? header : NULL, size, buffer_slice(&bytes)};
}

const char *find_commit(repository *repo, const char *name)
{
    enum { LONGEST_NAME = 2048 }; /* A request must fit the pipe, in case git has ended and never reads it. */
    if (strpbrk(name, "\r\n") || strlen(name) > LONGEST_NAME)
        return NULL;
    const char *id = read_object(repo, repo->memory, name, 0).id;
    return id ? read_object(repo, repo->memory, arena_format(repo->memory, "%s^{commit}", id), 0).id : NULL;
}

static git_kind kind_of_mode(cvc_slice mode)
{
    if (cvc_text_equals(mode, "40000") || cvc_text_equals(mode, "040000"))
        return GIT_FOLDER;
    if (cvc_text_equals(mode, "160000"))
        return GIT_SUBMODULE;
    return cvc_text_equals(mode, "120000") ? GIT_LINK : GIT_FILE;
}

/* Each entry of a tree is "<mode> <name>", a NUL, and the id as bytes. */
bool read_git_folder(repository *repo, const char *id, git_entries *entries)
{
    arena *memory = repo->memory;
    git_object folder = read_object(repo, memory, arena_format(memory, "%s^{tree}", id), SIZE_MAX);
    size_t id_size = strlen(id) / 2;
    for (cvc_slice rest = folder.bytes, mode, name; folder.id && rest.length > 0;
         rest = cvc_slice_from(rest, id_size)) {
        if (!cvc_text_cut(&rest, ' ', &mode) || !cvc_text_cut(&rest, '\0', &name) || rest.length < id_size)
            return false;
        buffer digits = {.memory = memory};
        for (size_t i = 0; i < id_size; i++)
            buffer_add_format(&digits, "%02x", (unsigned char)rest.start[i]);
        PUSH(memory, *entries, (git_entry){arena_copy(memory, name), buffer_text(&digits), kind_of_mode(mode), false});
    }
    return folder.id != NULL;
}

/* Each entry is "<mode> <id> <stage>", a tab, the path and a NUL. */
bool read_git_index(repository *repo, git_entries *entries)
{
    git_reply reply = run_git(repo, (const char *[]){"ls-files", "--stage", "-z", NULL}, false);
    for (cvc_slice rest = reply.output, path, mode, id, stage; cvc_text_cut(&rest, '\0', &path);) {
        if (!cvc_text_cut(&path, ' ', &mode) || !cvc_text_cut(&path, ' ', &id) || !cvc_text_cut(&path, '\t', &stage))
            return false;
        PUSH(repo->memory, *entries,
             (git_entry){path.start, arena_copy(repo->memory, id), kind_of_mode(mode), !cvc_text_equals(stage, "0")});
    }
    return reply.has_succeeded;
}

const char *read_git_file(repository *repo, arena *memory, const char *id, const char *path, size_t limit,
                          cvc_slice *bytes, bool *too_large)
{
    git_object file = read_object(repo, memory, id, limit);
    *bytes = file.bytes;
    *too_large = file.size > limit;
    if (!file.id)
        return "git lacks its contents";
    if (!cvc_text_starts_with(file.bytes, "version https://git-lfs."))
        return NULL;
    const char *as_path = arena_format(memory, "--path=%s", path_below(repo->top, path));
    git_reply filtered = run_git(repo, (const char *[]){"cat-file", "--filters", as_path, id, NULL}, false);
    *bytes = filtered.output;
    *too_large = filtered.output.length > limit;
    return filtered.has_succeeded ? NULL : "Git LFS cannot fetch it";
}
