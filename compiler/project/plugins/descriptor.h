/* What a .uplugin and a .uproject say about which plugins are on. */
#ifndef CVARC_PROJECT_PLUGIN_DESCRIPTOR_H
#define CVARC_PROJECT_PLUGIN_DESCRIPTOR_H

#include "base/json.h"
#include "syntax/dialect.h"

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

/* A field of the wrong kind counts as absent, as it does for the engine. */
plugin_descriptor plugin_descriptor_of(arena *memory, const dialect *rules, const cJSON *root);

bool passes_filter(const name_filter *filter, const char *name);

#endif
