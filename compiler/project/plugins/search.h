/* Finds the plugins of a project and its engine. */
#ifndef CVARC_PROJECT_PLUGIN_SEARCH_H
#define CVARC_PROJECT_PLUGIN_SEARCH_H

#include "project/plugins/descriptor.h"
#include "project/project.h"

/* The engine's plugin that runs Android's device rules. */
#define ANDROID_SELECTOR "AndroidDeviceProfileSelector"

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

/* Searches once, and reads every descriptor. */
plugin_catalog *find_plugins(project *opened);

/* Reports a name that no plugin has, and returns false. */
bool require_plugin(project *opened, const char *name, place named_at);

#endif
