/* Finds plugins, and copies the few fields that matter out of their descriptors. */
#include "project/plugins/search.h"

#include "project/descriptor.h"
#include "rules/value.h"

/* ---- Descriptors, under either generation's names ---- */

static bool is_true(const cJSON *object, const char *key)
{
    const cJSON *item = cJSON_GetObjectItem(object, key);
    if (cJSON_IsString(item)) {
        const char *word = cvc_value_of_word(cvc_slice_of(item->valuestring));
        return cvc_value_parse_int(cvc_slice_of(word ? word : item->valuestring)) != 0;
    }
    return cJSON_IsTrue(item) || (cJSON_IsNumber(item) && item->valueint != 0);
}

static int version_in(const cJSON *object)
{
    const cJSON *item = cJSON_GetObjectItem(object, "Version");
    return cJSON_IsNumber(item) ? item->valueint : 0;
}

/* NULL if the array is empty or there is none. */
static const cJSON *first_item(const cJSON *object, const char *key)
{
    const cJSON *array = cJSON_GetObjectItem(object, key);
    return cJSON_IsArray(array) ? array->child : NULL;
}

static name_list names_in(arena *memory, const cJSON *object, const char *key)
{
    name_list names = {0};
    for (const cJSON *item = first_item(object, key); item; item = item->next)
        if (cJSON_IsString(item))
            PUSH(memory, names, copy_text(memory, item->valuestring));
    return names;
}

typedef struct list_keys {
    const char *allow, *old_allow, *deny, *old_deny;
} list_keys;

static name_filter filter_in(arena *memory, const dialect *rules, const cJSON *object, list_keys keys)
{
    bool has_allow = rules->has_allow_lists && cJSON_HasObjectItem(object, keys.allow);
    bool has_deny = rules->has_allow_lists && cJSON_HasObjectItem(object, keys.deny);
    return (name_filter){.allowed = names_in(memory, object, has_allow ? keys.allow : keys.old_allow),
                         .denied = names_in(memory, object, has_deny ? keys.deny : keys.old_deny)};
}

static name_filter supported_platforms_in(arena *memory, const cJSON *object)
{
    return (name_filter){.allowed = names_in(memory, object, "SupportedTargetPlatforms"),
                         .is_explicit = is_true(object, "HasExplicitPlatforms")};
}

static plugin_reference reference_of(arena *memory, const dialect *rules, const cJSON *item, const char *name)
{
    static const list_keys platforms = {"PlatformAllowList", "WhitelistPlatforms", "PlatformDenyList",
                                        "BlacklistPlatforms"};
    static const list_keys targets = {"TargetAllowList", "WhitelistTargets", "TargetDenyList", "BlacklistTargets"};
    static const list_keys configurations = {"TargetConfigurationAllowList", "WhitelistTargetConfigurations",
                                             "TargetConfigurationDenyList", "BlacklistTargetConfigurations"};
    plugin_reference made = {.name = copy_text(memory, name),
                             .is_enabled = is_true(item, "Enabled"),
                             .is_optional = is_true(item, "Optional"),
                             .platforms = filter_in(memory, rules, item, platforms),
                             .supported_platforms = supported_platforms_in(memory, item),
                             .targets = filter_in(memory, rules, item, targets),
                             .configurations = filter_in(memory, rules, item, configurations)};
    made.platforms.is_explicit = made.supported_platforms.is_explicit;
    if (rules->plugins_have_versions) {
        made.asks_for_version = cJSON_IsNumber(cJSON_GetObjectItem(item, "Version"));
        made.version = version_in(item);
    }
    if (rules->has_targets_on_request)
        made.targets_on_request = names_in(memory, item, "TargetsToExplicitlyLoad");
    return made;
}

/* A field of the wrong kind counts as absent, as it does for the engine. */
static plugin_descriptor plugin_descriptor_of(arena *memory, const dialect *rules, const cJSON *root)
{
    plugin_descriptor made = {.supported_platforms = supported_platforms_in(memory, root),
                              .version = rules->plugins_have_versions ? version_in(root) : 0,
                              .has_default = cJSON_HasObjectItem(root, "EnabledByDefault") != 0,
                              .is_on_by_default = is_true(root, "EnabledByDefault"),
                              .is_explicitly_loaded = is_true(root, "ExplicitlyLoaded"),
                              .is_extension = is_true(root, "bIsPluginExtension"),
                              .disables_engine_plugins = is_true(root, "DisableEnginePluginsByDefault"),
                              .more_folders = names_in(memory, root, "AdditionalPluginDirectories")};
    for (const cJSON *item = first_item(root, "Plugins"); item; item = item->next) {
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(item, "Name"));
        if (name)
            PUSH(memory, made.references, reference_of(memory, rules, item, name));
    }
    return made;
}

bool passes_filter(const name_filter *filter, const char *name)
{
    bool allows_all = filter->allowed.count == 0 && !filter->is_explicit;
    return (allows_all || has_name(&filter->allowed, name)) && !has_name(&filter->denied, name);
}

/* ---- The walk. It stops at each plugin, whose content and source can be enormous ---- */

#define DESCRIPTOR_EXTENSION ".uplugin"

typedef struct plugin_walk {
    project *project;
    plugin_catalog *found;
    const tree *owner;
    const char *platform;
    bool is_restricted;
    map entered; /* Absolute paths, since links can form a circle. */
} plugin_walk;

/* Nobody can mend the engine's files, so one bad descriptor there must not stop the work. */
static cJSON *read_engines_descriptor(project *opened, const plugin *item)
{
    place fault;
    cJSON *root = try_descriptor_at(opened->run, item->descriptor_path, &fault);
    if (!root && fault.file)
        with_cure(opened->diags,
                  report(opened->diags, CODE_BAD_PLUGIN, fault,
                         "the descriptor of the engine's plugin %s is not a valid JSON object, so the plugin is taken "
                         "to be off by default and to need no others",
                         item->name),
                  "repair or remove the plugin");
    return root;
}

static void add_plugin(plugin_walk *walk, const char *folder, const char *path)
{
    project *opened = walk->project;
    plugin made = {.name = without_suffix(opened->memory, path_name(path), DESCRIPTOR_EXTENSION),
                   .folder = folder,
                   .descriptor_path = path,
                   .owner = walk->owner,
                   .platform = walk->platform,
                   .is_restricted = walk->is_restricted};
    cJSON *root = walk->owner->is_engine ? read_engines_descriptor(opened, &made) : read_descriptor(opened->run, path);
    made.descriptor = plugin_descriptor_of(opened->memory, opened->dialect, root);
    release_held(root);
    if (made.descriptor.is_extension) {
        made.name = without_suffix(opened->memory, made.name, arena_format(opened->memory, "_%s", made.platform));
        PUSH(opened->memory, walk->found->extensions, made);
    } else {
        PUSH(opened->memory, walk->found->plugins, made);
    }
}

/* Returns whether the folder is a plugin's. Most are named after their descriptor, and need no listing. */
static bool add_plugins_in(plugin_walk *walk, const char *folder)
{
    session *run = walk->project->run;
    const char *usual = arena_format(&run->arena, "%s/%s" DESCRIPTOR_EXTENSION, folder, path_name(folder));
    if (kind_of_path(run, usual) == OS_FILE) {
        add_plugin(walk, folder, usual);
        return true;
    }
    bool is_plugin = false;
    const name_list *names = list_folder(run, folder);
    EACH(const char *const, name, *names) {
        if (**name != '.' && has_suffix(*name, DESCRIPTOR_EXTENSION)) {
            add_plugin(walk, folder, path_join(&run->arena, folder, *name));
            is_plugin = true;
        }
    }
    return is_plugin;
}

/* `top` may be NULL. */
static void search_below(plugin_walk *walk, const char *top, const char *platform_name)
{
    session *run = walk->project->run;
    name_list queue = {0};
    if (top)
        PUSH(&run->arena, queue, top);
    walk->platform = platform_name;
    for (size_t next = 0; next < queue.count; next++) {
        const char *folder = queue.items[next];
        if (add_plugins_in(walk, folder))
            continue;
        const name_list *names = list_folder(run, folder);
        if (names->count == 0 || !map_add(&run->arena, &walk->entered, absolute_path(run, folder)))
            continue;
        EACH(const char *const, name, *names)
            if (**name != '.')
                PUSH(&run->arena, queue, path_join(&run->arena, folder, *name));
    }
}

/* `root` may be NULL. */
static void search_root(plugin_walk *walk, const char *root)
{
    session *run = walk->project->run;
    search_below(walk, find_path(run, root, "Plugins"), "");
    const char *platforms = find_path(run, root, "Platforms");
    const name_list *names = platforms ? list_folder(run, platforms) : &(name_list){0};
    EACH(const char *const, name, *names)
        search_below(walk, find_path(run, path_join(&run->arena, platforms, *name), "Plugins"), *name);
}

static void search_tree(plugin_walk *walk, const tree *owner)
{
    session *run = walk->project->run;
    walk->owner = owner;
    search_root(walk, owner->root);
    const char *restricted = find_path(run, owner->root, "Restricted");
    const name_list *kinds = restricted ? list_folder(run, restricted) : &(name_list){0};
    walk->is_restricted = true;
    EACH(const char *const, kind, *kinds)
        search_root(walk, path_join(&run->arena, restricted, *kind));
    walk->is_restricted = false;
}

static void search_additional_folder(plugin_walk *walk, const char *written)
{
    project *opened = walk->project;
    const char *relative = with_forward_slashes(opened->memory, cvc_slice_of(written));
    const char *folder = os_is_absolute(relative) ? relative : find_path(opened->run, opened->game.root, relative);
    if (folder && kind_of_path(opened->run, folder) == OS_FOLDER)
        search_below(walk, folder, "");
    else
        report(opened->diags, CODE_BAD_PLUGIN, option_place(opened->memory, opened->uproject),
               "AdditionalPluginDirectories names '%s', which is not here, so its plugins are missing", written);
}

/* A malformed one is an error only if there are plugins for it to decide on. */
static void read_uproject(project *opened, plugin_catalog *found)
{
    place fault;
    cJSON *root = try_descriptor_at(opened->run, opened->uproject, &fault);
    bool matters = found->plugins.count > 0 || (fault.file && strstr(fault.file->text.start, "PluginDirectories"));
    if (!root && matters)
        root = read_descriptor(opened->run, opened->uproject);
    found->uproject = plugin_descriptor_of(opened->memory, opened->dialect, root);
    release_held(root);
}

static int compare_plugins(const void *first, const void *second)
{
    const plugin *left = first;
    const plugin *right = second;
    if (left->owner != right->owner)
        return left->owner->is_engine ? -1 : 1;
    return compare_names(left->descriptor_path, right->descriptor_path);
}

static bool require_in(project *opened, const plugin_catalog *found, const char *name, place named_at)
{
    name_list names = {0};
    EACH(const plugin, item, found->plugins) {
        if (same_name(item->name, name))
            return true;
        PUSH(opened->memory, names, item->name);
    }
    report_unknown(opened->diags, named_at, "plugin", name, names.items, names.count);
    return false;
}

/* An engine folder that holds only config lacks its plugins, and then a name cannot be judged. */
static void check_manifest_names(project *opened, const plugin_catalog *found)
{
    bool may_lack_plugins = opened->dialect->needs_engine && !find_path(opened->run, opened->engine.root, "Plugins");
    name_list names = {0};
    EACH(const plugin, item, found->plugins)
        PUSH(opened->memory, names, item->name);
    EACH(const plugin_entry, entry, opened->manifest.plugins) {
        if (!may_lack_plugins)
            require_in(opened, found, entry->name, entry->at);
        else if (!has_name(&names, entry->name) && !same_name(entry->name, ANDROID_SELECTOR))
            report(opened->diags, CODE_IGNORED_OPTION, entry->at,
                   "the project has no plugin '%s', and the engine's plugins are not here%s", entry->name,
                   did_you_mean(opened->memory, nearest_name(entry->name, names.items, names.count)));
    }
}

/* Another engine's plugins/ holds none of Unreal's, and is not worth a walk. */
static bool may_have_plugins(const project *opened)
{
    return opened->dialect->needs_engine || opened->uproject || opened->manifest.plugins.count > 0 ||
           opened->setup.features.count > 0;
}

plugin_catalog *find_plugins(project *opened)
{
    if (opened->plugins)
        return opened->plugins;
    plugin_catalog *found = opened->plugins = NEW(opened->memory, plugin_catalog);
    found->plugins_by_layer.exact = true;
    if (!may_have_plugins(opened))
        return found;
    plugin_walk walk = {.project = opened, .found = found, .entered.exact = true};
    search_tree(&walk, &opened->engine);
    search_tree(&walk, &opened->game);
    search_below(&walk, find_path(opened->run, opened->game.root, "Mods"), "");
    if (opened->uproject)
        read_uproject(opened, found);
    EACH(const char *, written, found->uproject.more_folders)
        search_additional_folder(&walk, *written);
    SORT(found->plugins, compare_plugins);
    SORT(found->extensions, compare_plugins);
    check_manifest_names(opened, found);
    return found;
}

bool require_plugin(project *opened, const char *name, place named_at)
{
    return require_in(opened, find_plugins(opened), name, named_at);
}
