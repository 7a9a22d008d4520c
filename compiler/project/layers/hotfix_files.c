/* A hotfix's file is called [<prefix>_][Branch-<name>_][Ver-<number>_]<audience><type>.ini, where the audience is
 * Default, DedicatedServer or <build name>_. */
#include "project/layers/hotfix_files.h"

#include "project/descriptor.h"
#include "project/layers/layer_names.h"

typedef enum audience { FOR_ALL, FOR_SERVERS, FOR_THIS_BUILD, FOR_OTHERS, FOR_NOBODY } audience;

typedef struct hotfix_file {
    const char *path, *type;
    const char *branch, *version; /* NULL if the name has no such mark. */
    audience audience;
} hotfix_file;

typedef struct hotfix_search {
    project *project;
    const platform *target;
    const char *build_name;
    const char *prefix, *branch, *version; /* Each may be NULL. */
    VECTOR(hotfix_file) found;
} hotfix_search;

/* Takes "<mark><text>_" off the front of a name, and returns the text or NULL. */
static const char *take_mark(arena *memory, const char **name, const char *mark)
{
    const char *end = has_prefix(*name, mark) ? strchr(*name, '_') : NULL;
    if (!end)
        return NULL;
    const char *start = *name + strlen(mark);
    *name = end + 1;
    return arena_copy(memory, cvc_slice_at(start, (size_t)(end - start)));
}

/* Whether some build of some platform has this name. Win64, or Windows for a ue4 game, is a slip. */
static bool names_other_build(const hotfix_search *search, const char *name)
{
    const char *meant = platform_of_device_type(name);
    if (!meant || !is_plausible_platform(search->project, meant))
        return false;
    const project *opened = search->project;
    bool is_games_build = opened->target == TARGET_GAME && opened->build != BUILD_EDITOR;
    return !same_name(meant, search->target->name) || !is_games_build || has_suffix(name, "Client") ||
           has_suffix(name, "Server") || (has_suffix(name, "Editor") && !has_suffix(name, "NoEditor"));
}

static audience take_audience(const hotfix_search *search, const char **name)
{
    if (has_prefix(*name, "Default")) {
        *name += strlen("Default");
        return FOR_ALL;
    }
    if (has_prefix(*name, SERVER_PLATFORM)) {
        *name += strlen(SERVER_PLATFORM);
        return search->project->target == TARGET_SERVER ? FOR_SERVERS : FOR_OTHERS;
    }
    const char *build_name = take_mark(search->project->memory, name, "");
    if (!build_name)
        return FOR_NOBODY;
    if (same_name(build_name, search->build_name))
        return FOR_THIS_BUILD;
    return names_other_build(search, build_name) ? FOR_OTHERS : FOR_NOBODY;
}

/* A branch is written in full, or as what follows the last plus of "++Depot+Name". */
static bool is_own_branch(const hotfix_search *search, const char *branch)
{
    const char *last_plus = search->branch ? strrchr(search->branch, '+') : NULL;
    return search->branch && (same_name(branch, search->branch) || (last_plus && same_name(branch, last_plus + 1)));
}

/* Says so if not, since the game's own build may well be another than the engine folder's. */
static bool fits_marks(const hotfix_search *search, const hotfix_file *file)
{
    project *opened = search->project;
    place at = option_place(opened->memory, file->path);
    if (file->branch && !is_own_branch(search, file->branch)) {
        with_cure(opened->diags,
                  report(opened->diags, CODE_IGNORED_OPTION, at,
                         "this is left out: it is for the branch %s, which the engine's Build.version does not name",
                         file->branch),
                  "to see its effect, take the branch out of its name");
        return false;
    }
    if (file->version && !(search->version && same_name(file->version, search->version))) {
        with_cure(opened->diags,
                  report(opened->diags, CODE_IGNORED_OPTION, at,
                         "this is left out: it is only for builds with the network changelist %s", file->version),
                  "to see its effect, add --launch -networkversionoverride=%s", file->version);
        return false;
    }
    return true;
}

static void warn_of_name(const hotfix_search *search, const char *path)
{
    project *opened = search->project;
    const char *prefix = search->prefix ? search->prefix : "";
    const ini_file *parsed = load_ini(opened, NULL, path, NULL, false);
    if (!parsed)
        return;
    place at = {parsed->source, parsed->blocks.count > 0 ? parsed->blocks.items[0].number : 1};
    with_cure(opened->diags,
              report(opened->diags, CODE_UNREAD_FILE, at, "the game takes no hotfix of this name, so it does nothing"),
              "put it at the top of the hotfix's folder, with a name such as %sDefaultEngine.ini or %s%s_Engine.ini",
              prefix, prefix, search->build_name);
}

static void add_file(void *user, const char *path)
{
    hotfix_search *search = user;
    project *opened = search->project;
    const char *name = path_name(path);
    if (!has_suffix(name, ".ini"))
        return;
    bool is_at_top = strcmp(path, path_join(opened->memory, opened->setup.hotfix, name)) == 0;
    bool has_own_prefix = !search->prefix || has_prefix(name, search->prefix);
    hotfix_file file = {.path = path, .audience = FOR_NOBODY};
    if (is_at_top && has_own_prefix) {
        name += search->prefix ? strlen(search->prefix) : 0;
        file.branch = take_mark(opened->memory, &name, "Branch-");
        file.version = take_mark(opened->memory, &name, "Ver-");
        file.audience = take_audience(search, &name);
        file.type = without_suffix(opened->memory, name, ".ini");
    }
    if (file.audience == FOR_NOBODY || !*file.type)
        warn_of_name(search, path);
    else if (file.audience != FOR_OTHERS && fits_marks(search, &file))
        PUSH(opened->memory, search->found, file);
}

/* Within an audience: unmarked, Branch, Ver, both. */
static int order_of(const hotfix_file *file)
{
    return 4 * (int)file->audience + 2 * (file->version != NULL) + (file->branch != NULL);
}

static int compare_files(const void *first, const void *second)
{
    const hotfix_file *left = first;
    const hotfix_file *right = second;
    return order_of(left) != order_of(right) ? order_of(left) - order_of(right)
                                             : compare_names(left->path, right->path);
}

static void read_build_marks(hotfix_search *search)
{
    project *opened = search->project;
    const char *path = find_build_version(opened);
    cJSON *root = path ? try_descriptor(opened->run, path) : NULL;
    const char *branch = cJSON_GetStringValue(cJSON_GetObjectItem(root, "BranchName"));
    const cJSON *changelist = cJSON_GetObjectItem(root, "CompatibleChangelist");
    if (!cJSON_IsNumber(changelist) || changelist->valueint == 0)
        changelist = cJSON_GetObjectItem(root, "Changelist");
    search->branch = copy_text(opened->memory, branch);
    search->version = launch_value(opened, "networkversionoverride=");
    if (!search->version && cJSON_IsNumber(changelist))
        search->version = arena_format(opened->memory, "%d", changelist->valueint);
    release_held(root);
}

/* With its underscore. NULL if there is none. */
static const char *launched_prefix(project *opened)
{
    const char *prefix = launch_value(opened, "HOTFIXPREFIX=");
    if (prefix && opened->build == BUILD_SHIPPING) {
        report(opened->diags, CODE_IGNORED_OPTION, NOWHERE, "a shipping build ignores -HOTFIXPREFIX=");
        return NULL;
    }
    return prefix && !has_suffix(prefix, "_") ? arena_format(opened->memory, "%s_", prefix) : prefix;
}

layer_list list_hotfix_files(project *opened, const platform *target)
{
    layer_list files = {0};
    if (!opened->setup.hotfix)
        return files;
    hotfix_search search = {.project = opened,
                            .target = target,
                            .build_name = build_name_of(opened, target->name),
                            .prefix = launched_prefix(opened)};
    read_build_marks(&search);
    walk_files(opened->run, opened->setup.hotfix, add_file, &search);
    SORT(search.found, compare_files);
    EACH(const hotfix_file, file, search.found)
        PUSH(opened->memory, files, (layer_file){.path = file->path, .type = file->type, .platform = ""});
    if (files.count == 0 && !opened->diags->is_checking)
        report(opened->diags, CODE_IGNORED_OPTION, option_place(opened->memory, "--hotfix"),
               "no file of this hotfix is for %s", search.build_name);
    return files;
}
