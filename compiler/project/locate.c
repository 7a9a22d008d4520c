/* A project's root is marked by a manifest or a .uproject. Failing both, a Config/ with Default*.ini files marks it.
 * The folders above SOURCE are only peeked at: they are no inputs of a build step, and need not be readable. */
#include "project/locate.h"

#define MANIFEST_NAME "cvarc.yaml"

typedef bool root_test(arena *memory, const char *folder);

static bool is_file_of_kind(arena *memory, const char *folder, const char *name, const char *extension)
{
    return *name != '.' && has_suffix(name, extension) && os_kind_of(path_join(memory, folder, name)) != OS_FOLDER;
}

const char *find_by_extension(session *run, const char *folder, const char *extension)
{
    const name_list *names = list_folder(run, folder);
    EACH(const char *const, name, *names)
        if (is_file_of_kind(&run->arena, folder, *name, extension))
            return path_join(&run->arena, folder, *name);
    return NULL;
}

const char *find_folder(session *run, const char *folder, const char *relative)
{
    const char *path = find_path(run, folder, relative);
    return path && os_kind_of(path) == OS_FOLDER ? path : NULL;
}

static name_list peek_at(arena *memory, const char *folder)
{
    name_list names = {0};
    return os_list(memory, folder, &names) ? (name_list){0} : names;
}

static bool has_project_file(arena *memory, const char *folder)
{
    name_list names = peek_at(memory, folder);
    EACH(const char *, name, names)
        if (same_name(*name, MANIFEST_NAME) || is_file_of_kind(memory, folder, *name, ".uproject"))
            return true;
    return false;
}

static bool has_ini_starting(arena *memory, const char *folder, const char *prefix)
{
    name_list names = peek_at(memory, folder);
    EACH(const char *, name, names)
        if (has_prefix(*name, prefix) && is_file_of_kind(memory, folder, *name, ".ini"))
            return true;
    return false;
}

static const char *peek_config_folder(arena *memory, const char *folder)
{
    name_list names = peek_at(memory, folder);
    EACH(const char *, name, names)
        if (same_name(*name, "Config"))
            return path_join(memory, folder, *name);
    return NULL;
}

static bool has_default_layers(arena *memory, const char *folder)
{
    const char *config = peek_config_folder(memory, folder);
    return config && has_ini_starting(memory, config, "Default");
}

static const char *without_final_separators(arena *memory, const char *path)
{
    while (!*path_name(path) && strlen(path_folder(memory, path)) < strlen(path))
        path = path_folder(memory, path);
    return path;
}

static bool ends_in_own_name(const char *folder)
{
    const char *name = path_name(folder);
    return *name && strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
}

/* By the path as it is written, so that a Config/ that is a link still leads to its project. NULL at the top. */
static const char *parent_of(arena *memory, const char *folder)
{
    const char *parent = ends_in_own_name(folder) ? path_folder(memory, folder) : path_join(memory, folder, "..");
    bool is_top = os_kind_of(parent) != OS_FOLDER || os_is_same_file(parent, folder);
    return is_top ? NULL : without_final_separators(memory, parent);
}

static bool is_named_for_config(arena *memory, const char *folder)
{
    const char *name = path_name(ends_in_own_name(folder) ? folder : os_absolute(memory, folder));
    return same_name(name, "Config") || same_name(name, "Platforms") || same_name(name, "Restricted");
}

/* The nearest root that has `folder` in its Config/, Platforms/ or Restricted/. */
static const char *root_around(arena *memory, const char *folder, root_test *is_root)
{
    for (const char *parent; (parent = parent_of(memory, folder)) != NULL; folder = parent)
        if (is_named_for_config(memory, folder) && is_root(memory, parent))
            return parent;
    return NULL;
}

static const char *root_above(arena *memory, const char *folder, root_test *is_root)
{
    do
        folder = parent_of(memory, folder);
    while (folder && !is_root(memory, folder));
    return folder;
}

/* A project without Config/ has its layers beside the manifest, and its platforms' folders beside those. */
static const char *flat_root_around(arena *memory, const char *folder)
{
    const char *parent = parent_of(memory, folder);
    if (!parent || peek_config_folder(memory, folder) || has_ini_starting(memory, folder, "Default"))
        return NULL;
    bool is_flat = !peek_config_folder(memory, parent) && has_ini_starting(memory, parent, "Default");
    return is_flat && has_project_file(memory, parent) ? parent : NULL;
}

/* The project whose config `folder` is a part of, or NULL. */
static const char *owner_of(arena *memory, const char *folder)
{
    const char *root = root_around(memory, folder, has_project_file);
    if (!root)
        root = root_around(memory, os_absolute(memory, folder), has_project_file);
    if (!root)
        root = root_around(memory, folder, has_default_layers);
    return root ? root : flat_root_around(memory, folder);
}

static const char *root_for_folder(session *run, const char *given)
{
    arena *memory = &run->arena;
    const char *folder = without_final_separators(memory, given);
    const char *root = has_project_file(memory, folder) ? NULL : owner_of(memory, folder);
    if (!root)
        return given;
    bool is_spare_copy = has_ini_starting(memory, folder, "Default") && !is_named_for_config(memory, folder);
    if (is_spare_copy)
        report(&run->diags, CODE_ASSUMED, option_place(memory, given),
               "this folder is part of the project in '%s', so that project is read", root);
    return root;
}

static const char *root_for_current_folder(session *run)
{
    arena *memory = &run->arena;
    if (has_project_file(memory, "."))
        return ".";
    const char *root = root_above(memory, ".", has_project_file);
    bool has_own_config = peek_config_folder(memory, ".") || has_ini_starting(memory, ".", "");
    if (!root && !has_own_config)
        root = root_above(memory, ".", has_default_layers);
    if (!root)
        return root_for_folder(run, ".");
    if (has_own_config && !owner_of(memory, "."))
        with_cure(
            &run->diags,
            report(&run->diags, CODE_ASSUMED, NOWHERE, "no SOURCE was given, so this is the project in '%s'", root),
            "give `.` as SOURCE to read this folder on its own");
    return root;
}

/* Fills in the root, and the manifest or the .uproject if that is what was given. */
static bool locate_from_file(session *run, const char *given, project_location *found)
{
    arena *memory = &run->arena;
    const char *folder = path_folder(memory, given);
    if (has_suffix(given, ".uproject"))
        *found = (project_location){.root = folder, .uproject = given};
    else if (has_suffix(given, ".yaml") || has_suffix(given, ".yml"))
        *found = (project_location){.root = folder, .manifest = given};
    else if (has_suffix(given, ".ini"))
        found->root = has_project_file(memory, folder) ? folder : owner_of(memory, folder);
    if (!found->root)
        with_cure(&run->diags,
                  report(&run->diags, CODE_USAGE, option_place(memory, given),
                         "this is not a source that this command can read"),
                  "give a project folder, a config folder, a cvarc.yaml or a .uproject");
    return found->root != NULL;
}

static const char *find_uproject(session *run, const char *root)
{
    const char *first = find_by_extension(run, root, ".uproject");
    const name_list *names = list_folder(run, root);
    EACH(const char *const, name, *names)
        if (is_file_of_kind(&run->arena, root, *name, ".uproject") && strcmp(*name, path_name(first)) != 0)
            with_cure(&run->diags,
                      report(&run->diags, CODE_ASSUMED, option_place(&run->arena, first),
                             "this is taken as the project, and '%s' beside it is not read", *name),
                      "give the .uproject that you mean as SOURCE");
    return first;
}

bool locate_project(session *run, const char *given, project_location *found)
{
    *found = (project_location){0};
    if (!given) {
        found->root = root_for_current_folder(run);
    } else if (os_kind_of(given) == OS_FOLDER) {
        found->root = root_for_folder(run, given);
    } else if (os_kind_of(given) == OS_MISSING) {
        report(&run->diags, CODE_CANNOT_READ, option_place(&run->arena, given), "there is no such file or folder");
        return false;
    } else if (!locate_from_file(run, given, found)) {
        return false;
    }

    if (!found->manifest)
        found->manifest = find_path(run, found->root, MANIFEST_NAME);
    if (!found->uproject)
        found->uproject = find_uproject(run, found->root);
    const char *config = find_folder(run, found->root, "Config");
    found->config = config ? config : found->root;
    found->is_bare = !config && !found->manifest && !found->uproject && !find_by_extension(run, found->root, ".ini");
    return true;
}
