/* One table says how layers are named, so that loading, finding platforms and `check` agree on it. */
#include "project/layers/layer_names.h"

#include "project/sections.h"
#include "project/text_links.h"

#include <assert.h>

static const struct {
    const char *text;
    bool goes_with_platform, is_only_in_engine;
} PREFIXES[] = {
    [PREFIX_NONE] = {"", true, false},
    [PREFIX_BASE] = {"Base", true, true},
    [PREFIX_GENERATED] = {"Generated", true, false},
    [PREFIX_DEFAULT] = {"Default", false, false},
    [PREFIX_USER] = {"User", false, false},
    [PREFIX_PLUGIN_OVERRIDE] = {"PluginOverride", false, false},
};

const char *layer_file_name(arena *memory, layer_prefix prefix, const char *platform_name, const char *type)
{
    assert(PREFIXES[prefix].goes_with_platform || !*platform_name);
    return arena_format(memory, "%s%s%s.ini", PREFIXES[prefix].text, platform_name, type);
}

/* NULL unless something follows the prefix. */
static const char *after_prefix(const char *text, const char *prefix)
{
    return text && has_prefix(text, prefix) && text[strlen(prefix)] ? text + strlen(prefix) : NULL;
}

const char *type_of_layer_file(const project *opened, const char *platform_name, const char *stem)
{
    bool is_shared = !*platform_name;
    if (has_prefix(stem, PREFIXES[PREFIX_PLUGIN_OVERRIDE].text) && !opened->dialect->has_plugin_overrides)
        return NULL;
    const char *type = NULL;
    for (size_t i = PREFIX_NONE + 1; !type && i < COUNT_OF(PREFIXES); i++)
        if (!PREFIXES[i].is_only_in_engine && (is_shared || PREFIXES[i].goes_with_platform))
            type = after_prefix(after_prefix(stem, PREFIXES[i].text), platform_name);
    if (!type)
        type = after_prefix(stem, is_shared ? SERVER_PLATFORM : platform_name);
    if (!is_shared)
        return type;
    if (type)
        return same_name(type, STARTUP_TYPE) ? NULL : type; /* That file has no layers. */
    return opened->dialect->reads_plain_file_names ? stem : NULL;
}

bool holds_layer(project *opened, const char *folder, const char *platform_name)
{
    if (!folder)
        return false;
    if (leads_nowhere(opened->run, folder))
        return true; /* It may. Whatever loads this platform reports it. */
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
        for (size_t type = 0; PREFIXES[i].goes_with_platform && type < STOCK_TYPE_COUNT; type++)
            if (probe_path(opened->run, folder,
                           layer_file_name(opened->memory, (layer_prefix)i, platform_name, STOCK_TYPES[type])))
                return true;
    return is_text_link(opened->run, folder);
}

const char *usual_layer_path(arena *memory, const char *platform_name, const char *type)
{
    const char *name = layer_file_name(memory, *platform_name ? PREFIX_NONE : PREFIX_DEFAULT, platform_name, type);
    bool has_own_folder = *platform_name && !same_name(platform_name, SERVER_PLATFORM);
    return path_join(memory, has_own_folder ? path_join(memory, "Config", platform_name) : "Config", name);
}
