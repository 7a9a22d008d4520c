/* A project's root is marked by a manifest or a .uproject. Failing both, a Config/ with Default*.ini files marks it.
 * The folders above SOURCE are only peeked at: they are no inputs of a build step, and need not be readable. */
#include "project/locate.h"

static bool is_file_of_kind(session *run, const char *folder, const char *name, const char *extension)
{
    return *name != '.' && has_suffix(name, extension) &&
           kind_of_path(run, path_join(&run->arena, folder, name)) != OS_FOLDER;
}

const char *find_by_extension(session *run, const char *folder, const char *extension)
{
    const name_list *names = list_folder(run, folder);
    EACH(const char *const, name, *names)
        if (is_file_of_kind(run, folder, *name, extension))
            return path_join(&run->arena, folder, *name);
    return NULL;
}

const char *find_folder(session *run, const char *folder, const char *relative)
{
    const char *path = find_path(run, folder, relative);
    return path && kind_of_path(run, path) == OS_FOLDER ? path : NULL;
}

static name_list peek_at(session *run, const char *folder)
{
    name_list names = {0};
    return run->files->list(run->files->user, &run->arena, folder, &names) ? (name_list){0} : names;
}

static bool has_project_file(session *run, const char *folder)
{
    name_list names = peek_at(run, folder);
    EACH(const char *, name, names)
        if (same_name(*name, MANIFEST_NAME) || is_file_of_kind(run, folder, *name, ".uproject"))
            return true;
    return false;
}

static bool has_ini_starting(session *run, const char *folder, const char *prefix)
{
    name_list names = peek_at(run, folder);
    EACH(const char *, name, names)
        if (has_prefix(*name, prefix) && is_file_of_kind(run, folder, *name, ".ini"))
            return true;
    return false;
}

static const char *peek_config_folder(session *run, const char *folder)
{
    name_list names = peek_at(run, folder);
    EACH(const char *, name, names)
        if (same_name(*name, "Config"))
            return path_join(&run->arena, folder, *name);
    return NULL;
}

static bool has_default_layers(session *run, const char *folder)
{
    const char *config = peek_config_folder(run, folder);
    return config && has_ini_starting(run, config, "Default");
}

const char *without_final_separators(session *run, const char *path)
{
    while (!*path_name(path) && strlen(path_folder(&run->arena, path)) < strlen(path))
        path = path_folder(&run->arena, path);
    return path;
}

static bool ends_in_own_name(const char *folder)
{
    const char *name = path_name(folder);
    return *name && strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
}

/* By the path as it is written, so that a Config/ that is a link still leads to its project. NULL at the top. */
static const char *parent_of(session *run, const char *folder)
{
    const char *parent =
        ends_in_own_name(folder) ? path_folder(&run->arena, folder) : path_join(&run->arena, folder, "..");
    bool is_top = kind_of_path(run, parent) != OS_FOLDER || is_same_file(run, parent, folder);
    return is_top ? NULL : without_final_separators(run, parent);
}

static bool is_named_for_config(session *run, const char *folder)
{
    const char *name = path_name(ends_in_own_name(folder) ? folder : absolute_path(run, folder));
    return same_name(name, "Config") || same_name(name, "Platforms") || same_name(name, "Restricted");
}

/* The nearest root that has `folder` in its Config/, Platforms/ or Restricted/. */
static const char *root_around(session *run, const char *folder, root_test *is_root)
{
    for (const char *parent; (parent = parent_of(run, folder)) != NULL; folder = parent)
        if (is_named_for_config(run, folder) && is_root(run, parent))
            return parent;
    return NULL;
}

const char *root_above(session *run, const char *folder, root_test *is_root)
{
    do
        folder = parent_of(run, folder);
    while (folder && !is_root(run, folder));
    return folder;
}

/* A project without Config/ has its layers beside the manifest, and its platforms' folders beside those. */
static const char *flat_root_around(session *run, const char *folder)
{
    const char *parent = parent_of(run, folder);
    if (!parent || peek_config_folder(run, folder) || has_ini_starting(run, folder, "Default"))
        return NULL;
    bool is_flat = !peek_config_folder(run, parent) && has_ini_starting(run, parent, "Default");
    return is_flat && has_project_file(run, parent) ? parent : NULL;
}

/* The project whose config `folder` is a part of, or NULL. */
static const char *owner_of(session *run, const char *folder)
{
    const char *root = root_around(run, folder, has_project_file);
    if (!root)
        root = root_around(run, absolute_path(run, folder), has_project_file);
    if (!root)
        root = root_around(run, folder, has_default_layers);
    return root ? root : flat_root_around(run, folder);
}

bool is_project_root(session *run, const char *folder)
{
    return has_project_file(run, folder) || has_default_layers(run, folder);
}

const char *project_holding(session *run, const char *file)
{
    const char *folder = path_folder(&run->arena, file);
    if (has_project_file(run, folder))
        return folder;
    const char *owner = owner_of(run, folder);
    bool is_plugin = owner && find_by_extension(run, owner, ".uplugin");
    const char *above = !owner || is_plugin ? root_above(run, folder, has_project_file) : NULL;
    return above ? above : owner;
}

static const char *root_for_folder(session *run, const char *given)
{
    const char *folder = without_final_separators(run, given);
    const char *root = has_project_file(run, folder) ? NULL : owner_of(run, folder);
    if (!root)
        return given;
    bool is_spare_copy = has_ini_starting(run, folder, "Default") && !is_named_for_config(run, folder);
    if (is_spare_copy)
        report(&run->diags, CODE_ASSUMED, option_place(&run->arena, given),
               "this folder is part of the project in '%s', so that project is read", root);
    return root;
}

static const char *root_for_current_folder(session *run)
{
    if (has_project_file(run, "."))
        return ".";
    const char *root = root_above(run, ".", has_project_file);
    bool has_own_config = peek_config_folder(run, ".") || has_ini_starting(run, ".", "");
    if (!root && !has_own_config)
        root = root_above(run, ".", has_default_layers);
    if (!root)
        return root_for_folder(run, ".");
    if (has_own_config && !owner_of(run, "."))
        with_cure(
            &run->diags,
            report(&run->diags, CODE_ASSUMED, NOWHERE, "no SOURCE was given, so this is the project in '%s'", root),
            "give `.` as SOURCE to read this folder on its own");
    return root;
}

/* Fills in the root, and the manifest or the .uproject if that is what was given. */
static bool locate_from_file(session *run, const char *given, project_location *found)
{
    const char *folder = path_folder(&run->arena, given);
    if (has_suffix(given, ".uproject"))
        *found = (project_location){.root = folder, .uproject = given};
    else if (has_suffix(given, ".yaml") || has_suffix(given, ".yml"))
        *found = (project_location){.root = folder, .manifest = given};
    else if (has_suffix(given, ".ini"))
        found->root = has_project_file(run, folder) ? folder : owner_of(run, folder);
    if (!found->root)
        with_cure(&run->diags,
                  report(&run->diags, CODE_USAGE, option_place(&run->arena, given),
                         "this is not a source that this command can read"),
                  "give a project folder, a config folder, a cvarc.yaml or a .uproject");
    return found->root != NULL;
}

static const char *find_uproject(session *run, const char *root)
{
    const char *first = find_by_extension(run, root, ".uproject");
    const name_list *names = list_folder(run, root);
    EACH(const char *const, name, *names)
        if (is_file_of_kind(run, root, *name, ".uproject") && strcmp(*name, path_name(first)) != 0)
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
    } else if (kind_of_path(run, given) == OS_FOLDER) {
        found->root = root_for_folder(run, given);
    } else if (kind_of_path(run, given) == OS_MISSING) {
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

name_list find_source_folders(session *run, const char *game, const char *engine)
{
    const char *nested = probe_path(run, engine, "Engine/Source");
    const char *candidates[] = {probe_path(run, game, "Source"), nested ? nested : probe_path(run, engine, "Source")};
    name_list folders = {0};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i] && kind_of_path(run, candidates[i]) == OS_FOLDER)
            PUSH(&run->arena, folders, candidates[i]);
    return folders;
}
