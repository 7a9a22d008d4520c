/* Finds the plugins of a project and its engine. */
#ifndef CVARC_PROJECT_PLUGIN_SEARCH_H
#define CVARC_PROJECT_PLUGIN_SEARCH_H

#include "project/project.h"

/* The engine's plugin that runs Android's device rules. */
#define ANDROID_SELECTOR "AndroidDeviceProfileSelector"

typedef struct name_filter {
    name_list allowed, denied;
    bool is_explicit; /* An empty `allowed` lets nothing pass. */
} name_filter;

/* An item of a descriptor's `Plugins`. */
typedef struct plugin_reference {
    const char *name;
    bool is_enabled, is_optional;
    bool asks_for_version;
    int version;
    name_filter platforms, supported_platforms, targets, configurations;
    name_list targets_on_request; /* For these, the game loads it later, if at all. */
} plugin_reference;

typedef VECTOR(plugin_reference) plugin_references;

/* All zero says nothing. */
typedef struct plugin_descriptor {
    plugin_references references;
    name_filter supported_platforms;
    int version;
    bool has_default, is_on_by_default;
    bool is_explicitly_loaded, is_extension;

    /* Of a .uproject. */
    bool disables_engine_plugins;
    name_list more_folders;
} plugin_descriptor;

typedef struct plugin {
    const char *name; /* For a platform extension, that of the plugin which it extends. */
    const char *folder, *descriptor_path;
    const tree *owner;
    const char *platform; /* Whose Platforms/ folder it lies in, or empty. */
    bool is_restricted;   /* It lies under Restricted/. */
    plugin_descriptor descriptor;
} plugin;

typedef struct plugin_catalog {
    VECTOR(plugin) plugins;    /* The engine's and then the project's, each sorted by path. */
    VECTOR(plugin) extensions; /* The same for platform extensions. */
    plugin_descriptor uproject;

    /* Caches. */
    map choices_by_platform; /* For project/plugins/choice.c. */
    map plugins_by_layer;    /* By the path of a file that has been listed as a layer. */
} plugin_catalog;

bool passes_filter(const name_filter *filter, const char *name);

/* Searches once, and reads every descriptor. */
plugin_catalog *find_plugins(project *opened);

/* Reports a name that no plugin has, and returns false. */
bool require_plugin(project *opened, const char *name, place named_at);

#endif
