/* Finds the files of hotfixes, game features and overlays, and lays them over a config. */
#include "project/layers/live_layers.h"

#include "project/descriptor.h"
#include "project/layers/layer_names.h"
#include "project/plugins/choice.h"
#include "project/sections.h"
#include "rules/value.h"

/* ---- Hotfixes ---- */

/* A hotfix's file is called [<prefix>_][Branch-<name>_][Ver-<number>_]<audience><type>.ini, where the audience is
 * Default, DedicatedServer or <build name>_. */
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

static void add_hotfix_file(void *user, const char *path)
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

/* In the order in which the game applies them. Empty without --hotfix. */
static layer_list list_hotfix_files(project *opened, const platform *target)
{
    layer_list files = {0};
    if (!opened->setup.hotfix)
        return files;
    hotfix_search search = {.project = opened,
                            .target = target,
                            .build_name = build_name_of(opened, target->name),
                            .prefix = launched_prefix(opened)};
    read_build_marks(&search);
    walk_files(opened->run, opened->setup.hotfix, add_hotfix_file, &search);
    SORT(search.found, compare_files);
    EACH(const hotfix_file, file, search.found)
        PUSH(opened->memory, files, (layer_file){.path = file->path, .type = file->type, .platform = ""});
    if (files.count == 0 && !opened->diags->is_checking)
        report(opened->diags, CODE_IGNORED_OPTION, option_place(opened->memory, "--hotfix"),
               "no file of this hotfix is for %s", search.build_name);
    return files;
}

/* ---- Game features ---- */

typedef struct feature_search {
    project *project;
    const plugin *plugin;
    bool takes_any_type;
    live_layer_list *found;
} feature_search;

/* One of the cvars that choose how layers work, as the Engine ini gives it. */
static bool is_switched_on(project *opened, platform *target, const char *name, bool by_default)
{
    config *engine = load_config(opened, target, "Engine");
    const ini_record *found = section_last(config_section(engine, "ConsoleVariables"), name);
    if (!found)
        found = section_last(config_section(engine, "SystemSettings"), name);
    if (!found)
        return by_default;
    return cvc_value_parse_int(word_as_number(cvc_slice_of(found->value))) != 0;
}

static bool features_are_dynamic(project *opened, platform *target)
{
    return opened->dialect->has_dynamic_layers &&
           is_switched_on(opened, target, "ini.UseNewDynamicLayers", opened->dialect->layers_are_dynamic);
}

bool is_dynamic_layer(project *opened, platform *target, const live_layer *layer)
{
    if (layer->feature)
        return features_are_dynamic(opened, target);
    return opened->dialect->layers_are_dynamic ||
           (opened->dialect->has_dynamic_layers &&
            is_switched_on(opened, target, "ini.UseNewDynamicLayersForHotfix", false));
}

static bool is_feature_type(const feature_search *search, const char *type)
{
    if (search->takes_any_type)
        return *type;
    return same_name(type, "Engine") || same_name(type, "Game") || same_name(type, "Input") ||
           (same_name(type, "DeviceProfiles") && search->project->dialect->plugins_have_platform_files);
}

/* `folder` may be NULL. */
static void add_feature_files(const feature_search *search, const char *folder, const char *platform_name)
{
    project *opened = search->project;
    const char *feature = search->plugin->name;
    const char *prefix = arena_format(opened->memory, "%s%s", platform_name, feature);
    const name_list *names = folder ? list_folder(opened->run, folder) : &(name_list){0};
    EACH(const char *const, name, *names) {
        if (!has_prefix(*name, prefix) || !has_suffix(*name + strlen(prefix), ".ini"))
            continue;
        layer_file file = {.path = path_join(opened->memory, folder, *name),
                           .owner = search->plugin->owner,
                           .type = without_suffix(opened->memory, *name + strlen(prefix), ".ini"),
                           .platform = platform_name};
        if (is_feature_type(search, file.type))
            PUSH(opened->memory, *search->found, (live_layer){file, feature});
        else if (*file.type)
            report(opened->diags, CODE_UNREAD_FILE, option_place(opened->memory, file.path),
                   "in %s a game feature has no %s ini, so this file does nothing", opened->dialect->name, file.type);
    }
}

/* Game code may activate one that is off by default, so only the lists of platforms and targets hold it back. */
static void add_feature(project *opened, platform *target, const char *name, live_layer_list *found)
{
    place at = option_place(opened->memory, "--feature");
    const plugin_choice *choice = map_get(&choose_plugins(opened, &target->chain)->by_name, name);
    if (!choice) {
        require_plugin(opened, name, at);
        return;
    }
    if (!opened->dialect->has_game_features) {
        report(opened->diags, CODE_IGNORED_OPTION, at, "%s has no game features", opened->dialect->name);
        return;
    }
    if (choice->is_ruled_out) {
        report(opened->diags, CODE_IGNORED_OPTION, at, "%s cannot be activated: %s", name, choice->reason);
        return;
    }
    feature_search search = {opened, choice->plugin, features_are_dynamic(opened, target), found};
    const char *folder = find_path(opened->run, choice->plugin->folder, "Config");
    size_t count_before = found->count;
    add_feature_files(&search, folder, "");
    if (opened->dialect->plugins_have_platform_files)
        EACH(const char *const, platform_name, target->chain)
            add_feature_files(&search, find_path(opened->run, folder, *platform_name), *platform_name);
    if (found->count == count_before)
        report(opened->diags, CODE_IGNORED_OPTION, at, "%s has no file to activate, such as Config/%sEngine.ini", name,
               choice->plugin->name);
}

/* ---- Both, in order ---- */

/* A hotfix of the type "<Feature>Engine" is one for that feature's Engine file, and waits until it is active. */
static bool hand_to_feature(project *opened, layer_file *file)
{
    if (!opened->dialect->layers_are_dynamic || is_layered_type(opened, file->type))
        return true;
    EACH(const plugin, item, find_plugins(opened)->plugins) {
        if (!has_prefix(file->type, item->name) || !is_layered_type(opened, file->type + strlen(item->name)))
            continue;
        file->type += strlen(item->name);
        if (has_name(&opened->setup.features, item->name))
            return true;
        report(opened->diags, CODE_ASSUMED, option_place(opened->memory, file->path),
               "this waits until the game feature %s is active; add --feature %s", item->name, item->name);
        return false;
    }
    return true;
}

live_layer_list list_live_layers(project *opened, platform *target)
{
    live_layer_list found = {0};
    name_list features = {0};
    EACH(const char *const, name, opened->setup.features)
        add_name_once(opened->memory, &features, *name);
    EACH(const char *const, name, features)
        add_feature(opened, target, *name, &found);
    layer_list hotfix = list_hotfix_files(opened, target);
    EACH(layer_file, file, hotfix)
        if (hand_to_feature(opened, file))
            PUSH(opened->memory, found, (live_layer){*file, NULL});
    return found;
}

config *config_after_boot(project *opened, platform *target, const char *type, const live_layer *layers, size_t count)
{
    config *at_boot = load_config(opened, target, type);
    config *merged = at_boot;
    for (size_t i = 0; i < count; i++) {
        if (!same_name(layers[i].file.type, type))
            continue;
        if (merged == at_boot)
            merged = config_copy(at_boot);
        config *own = load_layers(opened, type, &layers[i].file, 1);
        EACH(const ini_file *const, file, own->files)
            config_add_file(merged, *file, MERGE_LAYER);
    }
    return merged;
}

/* ---- Overlays ---- */

typedef struct overlay_walk {
    project *project;
    const tree *owner;
    name_list platforms;
    layer_list files;
} overlay_walk;

bool is_overlay_folder(project *opened, const char *folder)
{
    os_kind kind = kind_of_path(opened->run, folder);
    if (kind == OS_FOLDER)
        return true;
    place at = option_place(opened->memory, folder);
    if (kind == OS_FILE)
        report(opened->diags, CODE_USAGE, at, "`bake --overlay` takes the folder that holds the ini files, not a file");
    else
        report(opened->diags, CODE_CANNOT_READ, at, "there is no such folder");
    return false;
}

static bool names_platform(overlay_walk *walk, const char *name)
{
    return *name && (has_name(&walk->platforms, name) || is_plausible_platform(walk->project, name));
}

/* That of a folder on the way, or the one in a name such as AndroidEngine.ini. Empty if there is none. */
static const char *platform_of_file(overlay_walk *walk, const char *path)
{
    arena *memory = walk->project->memory;
    cvc_slice rest = cvc_slice_of(path + strlen(walk->owner->root));
    for (cvc_slice part; cvc_text_cut(&rest, '/', &part);)
        if (names_platform(walk, arena_copy(memory, part)))
            return arena_copy(memory, part);
    const char *stem = without_suffix(memory, path_name(path), ".ini");
    for (size_t i = 0; i < BOOT_TYPE_COUNT; i++) {
        const char *prefix = without_suffix(memory, stem, STOCK_TYPES[i]);
        if (has_suffix(stem, STOCK_TYPES[i]) && !same_name(prefix, "Default") && names_platform(walk, prefix))
            return prefix;
    }
    return "";
}

static void add_file(void *user, const char *path)
{
    overlay_walk *walk = user;
    if (has_suffix(path, ".ini"))
        PUSH(walk->project->memory, walk->files,
             (layer_file){
                 .path = path, .owner = walk->owner, .type = OVERLAY_TYPE, .platform = platform_of_file(walk, path)});
}

static void take_files_of(const overlay_walk *walk, const char *platform_name, layer_list *layers)
{
    EACH(const layer_file, file, walk->files)
        if (same_name(file->platform, platform_name))
            PUSH(walk->project->memory, *layers, *file);
}

config *load_overlay_files(project *opened, const platform *target, const char *folder)
{
    tree *owner = NEW(opened->memory, tree);
    *owner = (tree){.root = folder};
    overlay_walk walk = {.project = opened, .owner = owner, .platforms = list_platforms(opened)};
    EACH(const char *const, name, target->chain)
        PUSH(opened->memory, walk.platforms, *name);
    walk_files(opened->run, folder, add_file, &walk);
    layer_list layers = {0};
    take_files_of(&walk, "", &layers);
    EACH(const char *const, name, target->chain)
        take_files_of(&walk, *name, &layers);
    return load_layers(opened, OVERLAY_TYPE, layers.items, layers.count);
}
