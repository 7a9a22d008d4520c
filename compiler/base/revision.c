/* A path is followed name by name, since the links on its way are the revision's and not the disk's. A folder is read
 * from git when it is first entered. */
#include "base/revision.h"

enum { MOST_LINKS = 40, HOLLOW_DEPTH = 2, SHORT_ID = 7 };

typedef struct git_node {
    git_kind kind;
    const char *id; /* NULL for a folder that has been read. */
    repository *repo;
    name_list names;
    map children;
} git_node;

/* What a path leads to. */
typedef struct destination {
    const char *absolute;
    const char *twin;    /* The same place in the working tree. NULL outside the repository. */
    repository *repo;    /* The innermost around it. */
    git_node *node;      /* NULL if the revision lacks it. */
    const char *outside; /* Where the other files have it, if they are the ones to ask. */
} destination;

struct revision {
    arena *memory;
    diagnostics *diags;
    file_system files;
    const file_system *outside;
    const char *mount; /* The absolute path of its top. */
    const char *label; /* A commit's short path for that. NULL for the index. */
    destination top;
    VECTOR(repository *) repositories;
    map destinations, unstaged;
    size_t links_followed;
};

/* ---- Nodes ---- */

static git_node *new_node(arena *memory, repository *repo, git_kind kind, const char *id)
{
    git_node *made = NEW(memory, git_node);
    *made = (git_node){.kind = kind, .id = id, .repo = repo, .children.exact = true};
    return made;
}

static git_node *add_child(arena *memory, git_node *folder, cvc_slice name, git_kind kind, const char *id)
{
    map_slot *slot = map_insert_copy(memory, &folder->children, name);
    if (!slot->pointer) {
        slot->pointer = new_node(memory, folder->repo, kind, id);
        PUSH(memory, folder->names, slot->key);
    }
    return slot->pointer;
}

static os_kind kind_outside(const revision *self, const char *path)
{
    return self->outside->kind_of(self->outside->user, self->memory, path);
}

/* False if it is not checked out. It is then empty, as it is in the working tree. */
static bool enter_submodule(revision *self, git_node *folder, const char *twin)
{
    if (os_kind_of(path_join(self->memory, twin, ".git")) == OS_MISSING) {
        if (os_kind_of(twin) == OS_MISSING)
            report(self->diags, CODE_ASSUMED, NOWHERE, "the submodule '%s' is gone, so its files are left out", twin);
        return false;
    }
    folder->repo = open_submodule(self->memory, twin);
    PUSH(self->memory, self->repositories, folder->repo);
    return true;
}

static void read_folder(revision *self, git_node *folder, const char *twin)
{
    const char *id = folder->id;
    bool is_submodule = folder->kind == GIT_SUBMODULE;
    folder->id = NULL;
    git_entries entries = {0};
    if (!id || (is_submodule && !enter_submodule(self, folder, twin)))
        return;
    if (!read_git_folder(folder->repo, id, &entries))
        with_cure(self->diags,
                  report(self->diags, CODE_CANNOT_READ, option_place(self->memory, twin),
                         "git lacks %s, which is this %s in the revision", id, is_submodule ? "submodule" : "folder"),
                  "fetch it: git -C \"%s\" fetch origin %s", folder->repo->top, id);
    EACH(const git_entry, entry, entries)
        add_child(self->memory, folder, cvc_slice_of(entry->path), entry->kind, entry->id);
}

static bool is_folder(const git_node *node)
{
    return node && (node->kind == GIT_FOLDER || node->kind == GIT_SUBMODULE);
}

/* ---- Following a path ---- */

static destination follow(revision *self, const char *path);

static name_list names_outside(const revision *self, const char *folder)
{
    name_list names = {0};
    if (kind_outside(self, folder) == OS_FOLDER)
        self->outside->list(self->outside->user, self->memory, folder, &names);
    return names;
}

/* Git knows no folder that holds only what it ignores, such as a Plugins/ with nothing but bought plugins. */
static bool holds_ignored(const revision *self, repository *repo, const char *folder, int depth)
{
    name_list names = names_outside(self, folder);
    EACH(const char *, name, names) {
        const char *path = path_join(self->memory, folder, *name);
        if (**name != '.' &&
            (is_ignored_by_git(repo, path) || (depth > 1 && holds_ignored(self, repo, path, depth - 1))))
            return true;
    }
    return false;
}

static destination step_outside(revision *self, const char *path)
{
    const char *real = self->outside->absolute(self->outside->user, self->memory, path);
    if (strcmp(path, self->mount) == 0 || strcmp(real, self->mount) == 0)
        return self->top;
    if (path_below(self->mount, real) && strcmp(real, path) != 0)
        return follow(self, real);
    return (destination){.absolute = real, .outside = real};
}

static destination follow_link(revision *self, destination link)
{
    cvc_slice target;
    bool too_large;
    bool is_broken = self->links_followed >= MOST_LINKS ||
                     read_git_file(link.repo, self->memory, link.node->id, link.twin, SIZE_MAX, &target, &too_large);
    link.node = NULL;
    if (is_broken)
        return link;
    self->links_followed++;
    destination found = follow(self, path_join(self->memory, path_folder(self->memory, link.absolute), target.start));
    self->links_followed--;
    return found;
}

/* For a name that the revision lacks. */
static destination step_to_untracked(revision *self, const destination *folder, destination next)
{
    if (kind_outside(self, next.twin) == OS_MISSING)
        return next;
    const char *real = self->outside->absolute(self->outside->user, self->memory, next.twin);
    bool is_other_case = same_name(real, next.twin) && strcmp(path_name(real), path_name(next.twin)) != 0;
    if (is_other_case)
        return follow(self, path_join(self->memory, folder->absolute, path_name(real)));
    if (map_get(&self->unstaged, real) || is_ignored_by_git(next.repo, next.twin))
        next.outside = next.twin;
    else if (holds_ignored(self, next.repo, next.twin, HOLLOW_DEPTH))
        next.node = new_node(self->memory, next.repo, GIT_FOLDER, NULL);
    return next;
}

static destination step_into(revision *self, const destination *folder, const char *name)
{
    const char *absolute = path_step(self->memory, folder->absolute, name);
    if (!*name || strcmp(name, ".") == 0)
        return *folder;
    if (strcmp(name, "..") == 0)
        return follow(self, absolute);
    if (!folder->twin)
        return step_outside(self, absolute);
    destination next = {
        .absolute = absolute, .twin = path_join(self->memory, folder->twin, name), .repo = folder->repo};
    if (folder->outside) {
        next.outside = next.twin;
        return next;
    }
    if (is_folder(folder->node)) {
        read_folder(self, folder->node, folder->twin);
        next.repo = folder->node->repo;
        next.node = map_get(&folder->node->children, name);
    }
    if (!next.node)
        return step_to_untracked(self, folder, next);
    return next.node->kind == GIT_LINK ? follow_link(self, next) : next;
}

static destination follow(revision *self, const char *path)
{
    if (self->label && strcmp(path, self->label) == 0)
        return self->top;
    const destination *known = map_get(&self->destinations, path);
    if (known)
        return *known;
    destination *found = NEW(self->memory, destination);
    const char *folder = path_folder(self->memory, path);
    if (strcmp(folder, path) == 0) {
        *found = step_outside(self, path);
    } else {
        destination parent = follow(self, folder);
        *found = step_into(self, &parent, path_name(path));
    }
    map_insert_copy(self->memory, &self->destinations, cvc_slice_of(path))->pointer = found;
    return *found;
}

/* ---- The file system ---- */

/* The interface promises callers that nothing changes, but a revision remembers what it has read. */
typedef struct revision_user {
    revision *self;
} revision_user;

static revision *revision_of(const void *user)
{
    return ((const revision_user *)user)->self;
}

static destination destination_of(revision *self, const char *path)
{
    bool is_elsewhere = self->label && !path_below(self->label, path) && !path_below(self->mount, path);
    return is_elsewhere ? (destination){.outside = path} : follow(self, path);
}

static os_kind kind_in_revision(const void *user, arena *memory, const char *path)
{
    revision *self = revision_of(user);
    destination found = destination_of(self, path);
    if (found.outside)
        return self->outside->kind_of(self->outside->user, memory, found.outside);
    if (!found.node)
        return OS_MISSING;
    return is_folder(found.node) ? OS_FOLDER : OS_FILE;
}

static const char *list_in_revision(const void *user, arena *memory, const char *folder, name_list *names)
{
    revision *self = revision_of(user);
    destination found = destination_of(self, folder);
    if (found.outside)
        return self->outside->list(self->outside->user, memory, found.outside, names);
    if (!is_folder(found.node))
        return "git has no such folder";
    read_folder(self, found.node, found.twin);
    EACH(const char *, name, found.node->names)
        PUSH(memory, *names, *name);
    name_list on_disk = names_outside(self, found.twin);
    EACH(const char *, name, on_disk) {
        if (**name == '.' || map_get(&found.node->children, *name))
            continue;
        destination untracked = follow(self, path_join(self->memory, found.absolute, *name));
        if (untracked.outside || untracked.node)
            PUSH(memory, *names, *name);
    }
    return NULL;
}

static const char *read_in_revision(const void *user, arena *memory, const char *path, size_t limit, cvc_slice *bytes,
                                    bool *too_large)
{
    revision *self = revision_of(user);
    destination found = destination_of(self, path);
    if (found.outside)
        return self->outside->read(self->outside->user, memory, found.outside, limit, bytes, too_large);
    *too_large = false;
    if (!found.node || is_folder(found.node))
        return self->label ? "the revision has no such file" : "no such file is staged";
    return read_git_file(found.repo, memory, found.node->id, found.twin, limit, bytes, too_large);
}

static const char *absolute_in_revision(const void *user, arena *memory, const char *path)
{
    revision *self = revision_of(user);
    const char *absolute = destination_of(self, path).absolute;
    return absolute ? absolute : self->outside->absolute(self->outside->user, memory, path);
}

const file_system *files_of_revision(revision *opened)
{
    return &opened->files;
}

/* ---- Opening ---- */

static revision *new_revision(session *run, repository *repo, const char *mount, const char *id)
{
    arena *memory = &run->arena;
    revision *self = NEW(memory, revision);
    revision_user *user = NEW(memory, revision_user);
    user->self = self;
    *self = (revision){
        .memory = memory,
        .diags = &run->diags,
        .files = {kind_in_revision, list_in_revision, read_in_revision, absolute_in_revision, user},
        .outside = run->files,
        .mount = mount,
        .top = {.absolute = mount, .twin = repo->top, .repo = repo, .node = new_node(memory, repo, GIT_FOLDER, id)},
        .destinations.exact = true,
        .unstaged.exact = true};
    PUSH(memory, self->repositories, repo);
    return self;
}

revision *open_commit(session *run, repository *repo, const char *id)
{
    /* Beside the working tree, so that a path which leaves the repository leads to the same place from both. */
    const char *label = arena_format(&run->arena, "@%.*s", SHORT_ID, id);
    revision *self = new_revision(run, repo, path_join(&run->arena, path_folder(&run->arena, repo->top), label), id);
    self->label = label;
    return self;
}

static void add_staged(revision *self, const git_entry *entry)
{
    git_node *folder = self->top.node;
    cvc_slice rest = cvc_slice_of(entry->path);
    cvc_slice name;
    while (cvc_text_cut(&rest, '/', &name))
        folder = add_child(self->memory, folder, name, GIT_FOLDER, NULL);
    add_child(self->memory, folder, name, entry->kind, entry->id);
}

revision *open_index(session *run, repository *repo, const name_list *unstaged, place option)
{
    git_entries entries = {0};
    if (!read_git_index(repo, &entries)) {
        report(&run->diags, CODE_CANNOT_READ, option, "git cannot read the index of '%s'", repo->top);
        return NULL;
    }
    revision *self = new_revision(run, repo, repo->top, NULL);
    EACH(const git_entry, entry, entries) {
        if (entry->is_unmerged) {
            with_cure(&run->diags,
                      report(&run->diags, CODE_CANNOT_READ, option, "the merge of '%s' is not finished", entry->path),
                      "resolve it, and stage it with `git add`");
            return NULL;
        }
        add_staged(self, entry);
    }
    EACH(const char *const, path, *unstaged)
        map_put(self->memory, &self->unstaged, absolute_path(run, *path), self);
    return self;
}

void close_revision(revision *opened)
{
    if (opened)
        EACH(repository *, repo, opened->repositories)
            close_repository(*repo);
}

const char *path_in_revision(revision *opened, const char *path)
{
    const char *real = opened->outside->absolute(opened->outside->user, opened->memory, path);
    const char *rest = path_below(opened->top.twin, real);
    if (!rest)
        return NULL;
    const char *top = opened->label ? opened->label : opened->mount;
    const char *own = *rest ? path_join(opened->memory, top, rest) : top;
    return follow(opened, own).outside ? NULL : own;
}
