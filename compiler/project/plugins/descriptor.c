/* Copies the few fields that matter out of a descriptor's JSON, under either generation's names. */
#include "project/plugins/descriptor.h"

#include "rules/value.h"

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

plugin_descriptor plugin_descriptor_of(arena *memory, const dialect *rules, const cJSON *root)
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
