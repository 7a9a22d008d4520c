/* Works out what --base means for one project. */
#include "project/base_side.h"

/* A branch may well have the name of some folder, but hardly that of a project's. */
static bool is_base_folder(session *run, const char *given)
{
    if (!given || os_kind_of(given) != OS_FOLDER)
        return false;
    bool can_be_revision = *given != '.' && !os_is_absolute(given) && !has_suffix(given, "/");
    return !can_be_revision || is_project_root(run, given) || find_path(run, given, "Config") ||
           find_by_extension(run, given, ".ini");
}

static bool take_folder(project *present, const char *given, base_side *found)
{
    session *run = present->run;
    place at = option_place(present->memory, "--base");
    project_location location;
    if (!locate_project(run, given, &location))
        return false;
    if (location.is_bare) {
        with_cure(present->diags, report(present->diags, CODE_EMPTY_INPUT, at, "there is no project in '%s'", given),
                  "name the folder that holds the earlier Config/");
        return false;
    }
    if (is_same_file(run, location.root, present->game.root)) {
        with_cure(present->diags, report(present->diags, CODE_USAGE, at, "'%s' is this very project", given),
                  "name a copy of it from before the change; for a branch of that name, write \"%s^0\"", given);
        return false;
    }
    found->setup.source = given;
    found->exists = true;
    return true;
}

static void report_unknown_revision(project *present, repository *repo, const char *given)
{
    diagnostics *diags = present->diags;
    place at = option_place(present->memory, "--base");
    given = clipped(present->memory, given, 80);
    if (is_shallow(repo))
        with_cure(
            diags,
            report(diags, CODE_UNKNOWN_NAME, at, "'%s' is no project's folder, and no revision of this shallow clone",
                   given),
            "fetch more history: `git fetch --unshallow`, `fetch-depth: 0` on GitHub, or `GIT_DEPTH: 0` on GitLab");
    else
        with_cure(diags,
                  report(diags, CODE_UNKNOWN_NAME, at, "'%s' is no project's folder, and no revision of '%s'", given,
                         repo->top),
                  "name a commit, a branch or a tag; one that is only on the server needs `git fetch` first");
}

const char *root_in_revision(project *present, revision *opened, const char *option)
{
    const char *root = path_in_revision(opened, present->game.root);
    if (root && path_in_revision(opened, present->game.config))
        return root;
    with_cure(present->diags,
              report(present->diags, CODE_CANNOT_READ, option_place(present->memory, option),
                     "git ignores '%s', or it lies outside the repository", present->game.config),
              "compare with a copy of the project: --base FOLDER");
    return NULL;
}

static bool take_commit(project *present, base_side *found)
{
    arena *memory = present->memory;
    const char *root = root_in_revision(present, found->revision, "--base");
    if (!root)
        return false;
    const file_system *files = found->files = files_of_revision(found->revision);
    found->exists = files->kind_of(files->user, memory, root) == OS_FOLDER;
    found->setup.source = root;
    const char *given = present->setup.source;
    bool names_file = given && !has_suffix(given, ".ini") && kind_of_path(present->run, given) == OS_FILE;
    const char *twin = names_file ? path_join(memory, root, path_name(given)) : NULL;
    if (twin && files->kind_of(files->user, memory, twin) == OS_FILE)
        found->setup.source = twin;
    return true;
}

bool find_base_side(project *present, const char *given, base_side *found)
{
    session *run = present->run;
    *found = (base_side){.setup = present->setup, .files = run->files};
    found->setup.present = present;
    if (is_base_folder(run, given))
        return take_folder(present, given, found);
    repository *repo = open_repository(run, present->game.root, option_place(present->memory, "--base"));
    if (!repo)
        return false;
    const char *id = find_commit(repo, given ? given : "HEAD");
    if (!id) {
        if (given)
            report_unknown_revision(present, repo, given);
        close_repository(repo);
        return !given;
    }
    found->revision = open_commit(run, repo, id);
    if (take_commit(present, found))
        return true;
    close_base_side(found);
    return false;
}

void close_base_side(base_side *side)
{
    close_revision(side->revision);
    side->revision = NULL;
}
