/* Finds a game feature's files, and lays the files that come after boot over a config. */
#include "project/layers/live_layers.h"

#include "project/layers/hotfix_files.h"
#include "project/plugins/choice.h"
#include "rules/value.h"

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
    const char *word = cvc_value_of_word(cvc_slice_of(found->value));
    return cvc_value_parse_int(cvc_slice_of(word ? word : found->value)) != 0;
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
