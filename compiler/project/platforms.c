/* A tree lists its platforms nowhere, so unless the manifest does, they are told from device types and folders. */
#include "project/platforms.h"

#include "base/caps.h"
#include "project/descriptor.h"
#include "project/layers/layer_names.h"
#include "project/load.h"
#include "project/plugins/files.h"
#include "project/sections.h"
#include "rules/value.h"

static const char *const UNREAL_PLATFORMS[] = {"Android", "IOS",  "Linux",    "LinuxAArch64", "LinuxArm64",
                                               "Mac",     "TVOS", "VisionOS", "Windows"};

const char *platform_of_device_type(const char *device_type)
{
    static const char *const build_suffixes[] = {"", "NoEditor", "Editor", "Client", "Server"};
    if (!device_type || same_name(device_type, "None") || !is_platform_name(device_type))
        return NULL;
    if (same_name(device_type, "Win64") || same_name(device_type, "Win32"))
        return "Windows";
    if (has_prefix(device_type, "Android_"))
        return "Android";
    for (size_t i = 0; i < COUNT_OF(UNREAL_PLATFORMS); i++)
        for (size_t j = 0; j < COUNT_OF(build_suffixes) && has_prefix(device_type, UNREAL_PLATFORMS[i]); j++)
            if (same_name(device_type + strlen(UNREAL_PLATFORMS[i]), build_suffixes[j]))
                return UNREAL_PLATFORMS[i];
    return device_type;
}

/* `info_folder` is where DataDrivenPlatformInfo.ini would be, under `folder`. */
static const ini_record *info_in(project *opened, const tree *owner, const char *folder, const char *info_folder,
                                 const char *key)
{
    const char *relative = arena_format(opened->memory, "%s/DataDrivenPlatformInfo.ini", info_folder);
    config *info = load_raw_file(opened, owner, find_path(opened->run, folder, relative));
    return section_last(config_section(info, "DataDrivenPlatformInfo"), key);
}

static const char *extension_config(project *opened, const char *name)
{
    return arena_format(opened->memory, "Platforms/%s/Config", name);
}

static const ini_record *platform_info(project *opened, const char *name, const char *key)
{
    const ini_record *found = NULL;
    if (opened->dialect->project_overrides_platform_info && probe_path(opened->run, opened->game.config, name))
        found = info_in(opened, &opened->game, opened->game.root, extension_config(opened, name), key);
    if (!found)
        found = info_in(opened, &opened->engine, opened->engine.root, extension_config(opened, name), key);
    return found ? found : info_in(opened, &opened->engine, opened->engine.config, name, key);
}

/* One that is only a parent of others, as Unix is. No game runs as it. */
static bool is_fake_platform(project *opened, const char *name)
{
    const ini_record *found = platform_info(opened, name, "bIsFakePlatform");
    return found && cvc_value_parse(cvc_slice_of(found->value)).as_bool;
}

static const char *parent_of(project *opened, const char *name, place *at)
{
    const platform_entry *entry = manifest_platform(&opened->manifest, name);
    if (entry && entry->parent) {
        *at = entry->at;
        return entry->parent;
    }
    const ini_record *found = platform_info(opened, name, "IniParent");
    if (!found || !is_platform_name(found->value))
        return NULL;
    *at = found->at;
    return found->value;
}

platform *platform_named(project *opened, const char *name)
{
    platform *result = map_get(&opened->platforms_by_name, name);
    if (result)
        return result;
    result = NEW(opened->memory, platform);
    result->name = name;
    map_put(opened->memory, &opened->platforms_by_name, name, result);

    name_list upwards = {0};
    for (place at = NOWHERE; name && *name; name = parent_of(opened, name, &at)) {
        if (has_name(&upwards, name)) {
            report(opened->diags, CODE_CYCLE, at, "platform '%s' is its own ancestor", name);
            break;
        }
        if (upwards.count > MAX_INHERITANCE) {
            report(opened->diags, CODE_LIMIT, at, "platform '%s' inherits through more than the limit of %d levels",
                   result->name, MAX_INHERITANCE);
            break;
        }
        PUSH(opened->memory, upwards, name);
    }
    for (size_t i = upwards.count; i-- > 0;)
        PUSH(opened->memory, result->chain, upwards.items[i]);
    return result;
}

config *load_config(project *opened, platform *target, const char *type)
{
    EACH(config *, known, target->configs)
        if (same_name((*known)->type, type))
            return *known;
    layer_list layers = list_layers(opened, &target->chain, type);
    config *merged = load_layers(opened, type, layers.items, layers.count);
    add_launch_overrides(opened, merged);
    if (target->chain.count > 0) /* Without a platform, plugins that never meet are all on. */
        warn_of_plugin_conflicts(opened, merged);
    PUSH(opened->memory, target->configs, merged);
    return merged;
}

static bool has_layer_folder(project *opened, const char *name)
{
    const tree *trees[] = {&opened->game, &opened->engine};
    for (size_t i = 0; i < COUNT_OF(trees); i++) {
        const char *extension = probe_path(opened->run, probe_path(opened->run, trees[i]->root, "Platforms"), name);
        if (holds_layer(opened, probe_path(opened->run, trees[i]->config, name), name) ||
            holds_layer(opened, probe_path(opened->run, trees[i]->root, extension_config(opened, name)), name) ||
            (extension && is_text_link(opened->run, extension)))
            return true;
    }
    return false;
}

static const char *spelling_in(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (same_name(name, names[i]))
            return names[i];
    return NULL;
}

static void add_platform(project *opened, map *seen, name_list *names, const char *name)
{
    if (name && map_add(opened->memory, seen, name) && !is_fake_platform(opened, name))
        PUSH(opened->memory, *names, name);
}

static void add_device_types(project *opened, const char *platform_name, map *seen, name_list *names)
{
    config *profiles = load_config(opened, platform_named(opened, platform_name), "DeviceProfiles");
    EACH(ini_section *, section, profiles->sections) {
        const ini_record *type = has_suffix((*section)->name, PROFILE_SUFFIX)
                                     ? section_last(config_merge(profiles, *section), "DeviceType")
                                     : NULL;
        add_platform(opened, seen, names, type ? platform_of_device_type(type->value) : NULL);
    }
}

static bool is_broken_link(project *opened, const char *path)
{
    return leads_nowhere(opened->run, path) || is_text_link(opened->run, path);
}

/* Config/ holds much besides platforms, so a broken link there counts as one only if its name is known. */
static bool is_stray_link(project *opened, const char *config_folder, const char *name, const map *seen)
{
    const char *path = path_join(opened->memory, config_folder, name);
    bool is_known =
        spelling_in(name, UNREAL_PLATFORMS, COUNT_OF(UNREAL_PLATFORMS)) || map_find(seen, cvc_slice_of(name));
    if (is_known || !is_broken_link(opened, path))
        return false;
    report(opened->diags, CODE_ASSUMED, option_place(opened->memory, path),
           "this link leads nowhere, and is taken not to be a platform's folder");
    return true;
}

static void discover_platforms(project *opened, name_list *names)
{
    map seen = {0};
    add_device_types(opened, "", &seen, names);
    const char *parents[] = {opened->game.config, find_path(opened->run, opened->game.root, "Platforms"),
                             opened->engine.config, find_path(opened->run, opened->engine.root, "Platforms")};
    for (size_t i = 0; i < COUNT_OF(parents); i++) {
        const name_list *folders = parents[i] ? list_folder(opened->run, parents[i]) : &(name_list){0};
        EACH(const char *const, name, *folders) {
            bool is_lost_file =
                strchr(*name, '.') && is_broken_link(opened, path_join(opened->memory, parents[i], *name));
            if (is_lost_file || has_suffix(*name, ".ini") || !has_layer_folder(opened, *name) ||
                !platform_of_device_type(*name))
                continue;
            /* Config/WindowsNoEditor/ is no layer. */
            const char *canonical = platform_of_device_type(*name);
            bool is_in_config = parents[i] == opened->game.config || parents[i] == opened->engine.config;
            if (same_name(canonical, *name) && !(is_in_config && is_stray_link(opened, parents[i], *name, &seen)))
                add_platform(opened, &seen, names, canonical);
        }
    }
}

name_list list_platforms(project *opened)
{
    if (opened->setup.present)
        return list_platforms(opened->setup.present);
    name_list names = {0};
    EACH(const platform_entry, entry, opened->manifest.platforms)
        PUSH(opened->memory, names, entry->name);
    if (names.count == 0)
        discover_platforms(opened, &names);
    if (names.count > MAX_PLATFORMS) {
        report(opened->diags, CODE_LIMIT,
               option_place(opened->memory,
                            opened->manifest.platforms.count > 0 ? opened->manifest.source->path : opened->game.config),
               "there are more than the limit of %d platforms", MAX_PLATFORMS);
        names.count = 1;
    }
    SORT(names, compare_name_items);
    return names;
}

static void add_target_platform(arena *memory, const char *target, name_list *names)
{
    static const char *const desktops[] = {"Windows", "Mac", "Linux"};
    if (same_name(target, "AllDesktop")) {
        for (size_t i = 0; i < COUNT_OF(desktops); i++)
            add_name_once(memory, names, desktops[i]);
    } else if (platform_of_device_type(target)) {
        add_name_once(memory, names, platform_of_device_type(target));
    }
}

name_list declared_platforms(session *run, const char *uproject)
{
    arena *memory = &run->arena;
    name_list names = {0};
    cJSON *root = uproject ? try_descriptor(run, uproject) : NULL;
    const cJSON *targets = cJSON_GetObjectItem(root, "TargetPlatforms");
    for (const cJSON *target = targets ? targets->child : NULL; target; target = target->next)
        if (cJSON_IsString(target))
            add_target_platform(memory, copy_text(memory, target->valuestring), &names);
    release_held(root);

    const char *extensions = names.count > 0 ? find_path(run, path_folder(memory, uproject), "Platforms") : NULL;
    const name_list *folders = extensions ? list_folder(run, extensions) : &(name_list){0};
    EACH(const char *const, name, *folders)
        if (**name != '.' && kind_of_path(run, path_join(memory, extensions, *name)) == OS_FOLDER)
            add_target_platform(memory, *name, &names);
    return names;
}

bool is_unreal_platform(const char *name)
{
    return spelling_in(name, UNREAL_PLATFORMS, COUNT_OF(UNREAL_PLATFORMS)) != NULL;
}

bool is_plausible_platform(project *opened, const char *name)
{
    return manifest_platform(&opened->manifest, name) || is_unreal_platform(name) || has_layer_folder(opened, name);
}

platform *choose_platform(project *opened, const char *name)
{
    const char *mapped = manifest_platform(&opened->manifest, name) ? name : platform_of_device_type(name);
    const char *stock = mapped ? spelling_in(mapped, UNREAL_PLATFORMS, COUNT_OF(UNREAL_PLATFORMS)) : NULL;
    bool is_open = opened->manifest.platforms.count == 0;
    if (is_open && stock && has_layer_folder(opened, stock))
        return platform_named(opened, stock);
    if (is_open && mapped && is_fake_platform(opened, mapped))
        return platform_named(opened, mapped);

    name_list names = list_platforms(opened);
    const char *known = mapped ? spelling_in(mapped, names.items, names.count) : NULL;
    if (known)
        return platform_named(opened, known);
    if (is_open && stock) {
        if (names.count > 0)
            report(opened->diags, CODE_ASSUMED, NOWHERE,
                   "no profile or folder is for %s, so it gets only what all platforms share", stock);
        return platform_named(opened, stock);
    }
    if (mapped && names.count == 0 && !nearest_name(name, UNREAL_PLATFORMS, COUNT_OF(UNREAL_PLATFORMS)))
        return platform_named(opened, name);
    if (names.count > 0)
        report_unknown(opened->diags, NOWHERE, "platform", name, names.items, names.count);
    else
        report_unknown(opened->diags, NOWHERE, "platform", name, UNREAL_PLATFORMS, COUNT_OF(UNREAL_PLATFORMS));
    return NULL;
}

static const char *desktop_suffix(const project *opened)
{
    if (opened->build == BUILD_EDITOR)
        return opened->dialect->game_is_called_no_editor ? "" : "Editor";
    if (opened->target == TARGET_GAME)
        return opened->dialect->game_is_called_no_editor ? "NoEditor" : "";
    return opened->target == TARGET_CLIENT ? "Client" : "Server";
}

bool is_desktop_platform(const char *name)
{
    return same_name(name, "Windows") || same_name(name, "Mac") || has_prefix(name, "Linux");
}

const char *build_name_of(const project *opened, const char *name)
{
    return is_desktop_platform(name) ? arena_format(opened->memory, "%s%s", name, desktop_suffix(opened)) : name;
}

const char *engines_default_profile(const project *opened, const char *name)
{
    return same_name(name, "Android") ? arena_format(opened->memory, "%s_Default", name) : build_name_of(opened, name);
}

const char *misspelt_platform(project *opened, const char *name)
{
    enum { SHORTEST_JUDGED = 5 }; /* Shorter names are all near each other, as PS4 and PS5 are. */
    const char *mapped = platform_of_device_type(name);
    name_list known = {0};
    for (size_t i = 0; i < COUNT_OF(UNREAL_PLATFORMS); i++)
        PUSH(opened->memory, known, UNREAL_PLATFORMS[i]);
    EACH(const platform_entry, entry, opened->manifest.platforms) {
        PUSH(opened->memory, known, entry->name);
        if (entry->parent)
            PUSH(opened->memory, known, entry->parent);
    }
    if (!mapped || has_name(&known, mapped) || strpbrk(name, "0123456789"))
        return NULL;
    const char *nearest = guess_name(name, known.items, known.count, AMONG_SOME).name;
    return nearest && strlen(nearest) >= SHORTEST_JUDGED && !same_name(name, nearest) ? nearest : NULL;
}

/* ---- From the names that a user gave, or none, to the platforms that are worked on ---- */

#define ONLY_PLATFORM "Default"

static platform_list named_platforms(project *opened, const name_list *names)
{
    platform_list chosen = {0};
    map seen = {0};
    EACH(const char *const, name, *names) {
        platform *named = choose_platform(opened, *name);
        if (!named)
            return (platform_list){0};
        if (map_add(opened->memory, &seen, named->name))
            PUSH(opened->memory, chosen, named);
    }
    return chosen;
}

platform_list platforms_named_or_all(project *opened, const name_list *names)
{
    if (names->count > 0)
        return named_platforms(opened, names);
    platform_list chosen = {0};
    name_list all = list_platforms(opened);
    if (all.count == 0)
        PUSH(opened->memory, all, ONLY_PLATFORM);
    EACH(const char *, name, all)
        PUSH(opened->memory, chosen, platform_named(opened, *name));
    return chosen;
}

void refuse_several_platforms(diagnostics *diags, const platform_list *platforms, const char *cure)
{
    name_list names = {0};
    EACH(platform *const, candidate, *platforms)
        PUSH(diags->memory, names, (*candidate)->name);
    finding *found = report(diags, CODE_USAGE, NOWHERE, "which platform? There are %s",
                            join_names(diags->memory, &names, names.count));
    with_cure(diags, found, "%s", cure);
}
