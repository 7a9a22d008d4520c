/* Sorts paths by the project that each belongs to. Nothing here reads a file. */
#include "project/operands.h"

#include "project/platforms.h"
#include "project/sections.h"

typedef struct sorting {
    session *run;
    const setup *shared;
    named_projects projects;
    map by_folder; /* An absolute root or folder of saved copies, to its place in `projects`, from 1. */
} sorting;

static named_project *project_for(sorting *all, const char *folder, const char *source_path)
{
    arena *memory = &all->run->arena;
    size_t index = map_index(memory, &all->by_folder, cvc_slice_of(absolute_path(all->run, folder)));
    if (index == all->projects.count) {
        PUSH(memory, all->projects, (named_project){.setup = *all->shared});
        LAST(all->projects).setup.source = source_path;
    }
    return &all->projects.items[index];
}

/* The folder that holds Saved/, if `folder` is a Saved/Config. */
static const char *game_of_saved_config(arena *memory, const char *folder)
{
    const char *parent = path_folder(memory, folder);
    bool is_saved_config = same_name(path_name(folder), "Config") && same_name(path_name(parent), "Saved");
    return is_saved_config ? path_folder(memory, parent) : NULL;
}

static void refuse_saved(session *run, const char *path, const char *reason)
{
    with_cure(&run->diags, report(&run->diags, CODE_USAGE, option_place(&run->arena, path), "%s", reason),
              "give the game's project as SOURCE, and each saved copy as --saved TYPE=FILE, such as --saved "
              "Engine=Engine.ini");
}

/* `folder` is Saved/Config/<Platform>. `only` is one file in it, or NULL for all. Returns whether it has any. */
static bool add_saved_copies(sorting *all, const char *game, const char *folder, const char *only)
{
    session *run = all->run;
    name_list copies = {0};
    name_list files = {0};
    for (size_t i = 0; i < STOCK_TYPE_COUNT; i++) {
        const char *path = find_path(run, folder, arena_format(&run->arena, "%s.ini", STOCK_TYPES[i]));
        if (!path)
            continue;
        PUSH(&run->arena, copies, arena_format(&run->arena, "%s=%s", STOCK_TYPES[i], path));
        if (!only || is_same_file(run, path, only))
            PUSH(&run->arena, files, absolute_path(run, path));
    }
    if (files.count == 0)
        return false;
    if (!all->shared->engine && !is_project_root(run, game)) {
        refuse_saved(run, folder,
                     "these are a game's saved copies, and there is no project or --engine to lay them over");
        return true;
    }
    named_project *named = project_for(all, folder, game);
    EACH(const char *, file, files)
        PUSH(&run->arena, named->files, *file);
    EACH(const char *const, given, all->shared->saved)
        PUSH(&run->arena, copies, *given);
    named->setup.saved = copies;
    const char *name = path_name(folder);
    named->platform_name = platform_of_device_type(name);
    if (!named->setup.build && has_suffix(name, "Editor") && !has_suffix(name, "NoEditor"))
        named->setup.build = BUILD_NAMES[BUILD_EDITOR];
    return true;
}

/* Returns whether the path is Saved/, its Config/, a platform's folder in that, or a file in one. */
static bool add_if_saved(sorting *all, const char *path)
{
    session *run = all->run;
    arena *memory = &run->arena;
    bool is_file = kind_of_path(run, path) == OS_FILE;
    const char *folder = is_file ? path_folder(memory, path) : without_final_separators(run, path);
    const char *configs = same_name(path_name(folder), "Saved") ? find_folder(run, folder, "Config") : folder;
    const char *game = game_of_saved_config(memory, path_folder(memory, folder));
    bool has_copies = false;
    if (game) {
        has_copies = add_saved_copies(all, game, folder, is_file ? path : NULL);
    } else if (!is_file && configs && (game = game_of_saved_config(memory, configs)) != NULL) {
        const name_list *names = list_folder(run, configs);
        EACH(const char *const, name, *names)
            has_copies |= add_saved_copies(all, game, path_join(memory, configs, *name), NULL);
    }
    if (game && !has_copies)
        refuse_saved(run, path, "there is no saved copy here of a file that boot reads, such as Engine.ini");
    return game != NULL;
}

static bool is_projects_own_file(const char *path)
{
    return has_suffix(path, ".uproject") || same_name(path_name(path), MANIFEST_NAME);
}

static void add_path(sorting *all, const char *path, bool is_alone)
{
    session *run = all->run;
    os_kind kind = kind_of_path(run, path);
    if (kind != OS_MISSING && (add_if_saved(all, path) || add_if_saved(all, absolute_path(run, path))))
        return;
    bool is_yaml = has_suffix(path, ".yaml") || has_suffix(path, ".yml");
    bool is_source = kind != OS_FILE || is_projects_own_file(path) || (is_alone && is_yaml);
    const char *root = is_source ? NULL : project_holding(run, path);
    if (root && (has_suffix(path, ".ini") || is_yaml)) {
        named_project *named = project_for(all, root, root);
        PUSH(&run->arena, named->files, absolute_path(run, path));
    } else if (is_source || (is_alone && (!root || has_suffix(path, ".cvb")))) {
        /* Opening it says what is wrong with one that is no source. */
        const char *folder = kind == OS_FILE ? path_folder(&run->arena, path) : path;
        named_project *named = project_for(all, folder, path);
        named->is_whole = true;
    } else if (has_suffix(path, ".ini")) {
        report(&run->diags, CODE_ASSUMED, option_place(&run->arena, path),
               "this file is in no project's config, so it is not checked");
    }
}

named_projects projects_named_by(session *run, const setup *shared, const name_list *paths)
{
    sorting all = {.run = run, .shared = shared, .by_folder.exact = true};
    if (paths->count == 0 && !add_if_saved(&all, absolute_path(run, ".")))
        project_for(&all, ".", NULL)->is_whole = true;
    EACH(const char *const, path, *paths)
        add_path(&all, *path, paths->count == 1);
    return all.projects;
}
