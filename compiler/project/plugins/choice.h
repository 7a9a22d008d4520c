/* Which plugins are on for one platform, under the project's build and target, and why. */
#ifndef CVARC_PROJECT_PLUGIN_CHOICE_H
#define CVARC_PROJECT_PLUGIN_CHOICE_H

#include "project/plugins/search.h"

typedef struct plugin_choice {
    const plugin *plugin;
    const char *config_folder;         /* NULL if it has none, or is off. */
    VECTOR(const plugin *) extensions; /* For the platform and its ancestors. */
    bool is_on;
    bool is_on_request; /* It is on, but boot does not load it. */
    bool has_joined;    /* The plugins that it needs are turned on too. */
    bool is_named;      /* Something other than its default decided. */
    bool is_ruled_out;  /* It is off because of a list of platforms, targets or configurations. */
    const char *reason; /* "the .uproject turns it off" */
} plugin_choice;

typedef struct plugin_choices {
    plugin_choice *items; /* In the order of merging. One that another of its name hides is left out. */
    size_t count, capacity;
    map by_name;
    name_list missing;          /* Turned on, but not found. */
    name_list missing_optional; /* The same, where the engine does without them. */

    /* ANDROID_SELECTOR. Where the engine's folder lacks it, one that is on by default stands in. */
    plugin_choice *android_selector;
} plugin_choices;

/* `chain` is a platform's ancestors and then itself. For an empty one, no list of platforms rules a plugin out. */
const plugin_choices *choose_plugins(project *opened, const name_list *chain);

static inline bool is_merged_at_boot(const plugin_choice *choice)
{
    return choice->is_on && !choice->is_on_request;
}

#endif
