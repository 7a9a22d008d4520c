/* The first to name a plugin decides on it. Then each plugin that is on turns on those that it needs. */
#include "project/plugins/choice.h"

typedef struct chooser {
    project *project;
    const name_list *chain;
    const char *platform, *target, *configuration; /* As descriptors spell them. `platform` may be NULL. */
    plugin_choices *choices;
    VECTOR(plugin_choice *) turned_on;
    map missing;
} chooser;

static bool lies_on_chain(const chooser *work, const plugin *item)
{
    return !*item->platform || has_name(work->chain, item->platform);
}

/* A project's plugin hides the engine's of the same name. Otherwise the first one stays. */
static void gather_plugins(chooser *work, const plugin_catalog *catalog)
{
    arena *memory = work->project->memory;
    plugin_choices *choices = work->choices;
    RESERVE(memory, *choices, catalog->plugins.count); /* So that they do not move. */
    map_reserve(memory, &choices->by_name, catalog->plugins.count);
    EACH(plugin, item, catalog->plugins) {
        if (!lies_on_chain(work, item))
            continue;
        map_slot *slot = map_insert(memory, &choices->by_name, cvc_slice_of(item->name));
        const plugin *rival = slot->pointer;
        if (!rival || rival->owner != item->owner)
            slot->pointer = item;
    }
    EACH(const plugin, item, catalog->plugins) {
        if (map_get(&choices->by_name, item->name) != item)
            continue;
        PUSH(memory, *choices, (plugin_choice){.plugin = item});
        map_put(memory, &choices->by_name, item->name, &LAST(*choices));
    }
    EACH(const char *const, platform_name, *work->chain) {
        EACH(const plugin, extension, catalog->extensions) {
            plugin_choice *extended = map_get(&choices->by_name, extension->name);
            if (extended && same_name(extension->platform, *platform_name))
                PUSH(memory, extended->extensions, extension);
        }
    }
}

static bool is_supported(const chooser *work, const name_filter *supported)
{
    return !work->platform || work->project->build == BUILD_EDITOR || passes_filter(supported, work->platform);
}

/* A platform extension adds the platforms that it lists. */
static bool supports_platform(const chooser *work, const plugin_choice *choice)
{
    bool supports = is_supported(work, &choice->plugin->descriptor.supported_platforms);
    EACH(const plugin *const, extension, choice->extensions)
        supports |= has_name(&(*extension)->descriptor.supported_platforms.allowed, work->platform);
    return supports;
}

/* What the reference's lists leave out of this build, or NULL. */
static const char *excluded_by(const chooser *work, const plugin_reference *reference)
{
    if (work->platform && !passes_filter(&reference->platforms, work->platform))
        return work->platform;
    if (!is_supported(work, &reference->supported_platforms))
        return work->platform;
    if (!passes_filter(&reference->targets, work->target))
        return work->target;
    return passes_filter(&reference->configurations, work->configuration) ? NULL : work->configuration;
}

/* An engine turns on hundreds of plugins, and the usual spelling saves listing each one's folder. */
static const char *config_folder_of(session *run, const plugin *item)
{
    const char *usual = path_join(&run->arena, item->folder, "Config");
    return kind_of_path(run, usual) == OS_FOLDER ? usual : find_path(run, item->folder, "Config");
}

static void turn_on(chooser *work, plugin_choice *choice, const char *reason)
{
    choice->is_on = supports_platform(work, choice);
    choice->is_ruled_out = !choice->is_on;
    choice->reason = reason;
    if (!choice->is_on) {
        choice->reason = arena_format(work->project->memory, "its SupportedTargetPlatforms lack %s", work->platform);
        return;
    }
    choice->config_folder = config_folder_of(work->project->run, choice->plugin);
    PUSH(work->project->memory, work->turned_on, choice);
}

/* NULL if there is no such plugin. */
static plugin_choice *choice_named(chooser *work, const char *name, bool is_wanted)
{
    arena *memory = work->project->memory;
    plugin_choice *choice = map_get(&work->choices->by_name, name);
    if (!choice && is_wanted && map_insert(memory, &work->missing, cvc_slice_of(name))->number++ == 0)
        PUSH(memory, work->choices->missing, name);
    return choice;
}

static void decide(chooser *work, const plugin_reference *reference, const char *decider)
{
    arena *memory = work->project->memory;
    const char *excluded = excluded_by(work, reference);
    plugin_choice *choice = choice_named(work, reference->name, reference->is_enabled && !excluded);
    if (!choice || choice->is_named)
        return;
    choice->is_named = true;
    if (!reference->is_enabled) {
        choice->reason = arena_format(memory, "%s turns it off", decider);
    } else if (excluded) {
        choice->is_ruled_out = true;
        choice->reason = arena_format(memory, "%s leaves it out for %s", decider, excluded);
    } else {
        turn_on(work, choice, arena_format(memory, "%s turns it on", decider));
    }
}

static void decide_by_switch(chooser *work, const char *name, bool is_enabled)
{
    arena *memory = work->project->memory;
    for (cvc_slice rest = work->project->launch, items, item; cvc_text_next_switch(&rest, name, &items);) {
        while (items.length > 0) {
            cvc_text_cut(&items, ',', &item);
            plugin_reference reference = {.name = arena_copy(memory, cvc_text_trim(item)), .is_enabled = is_enabled};
            decide(work, &reference, arena_format(memory, "-%s", name));
        }
    }
}

static void decide_by_manifest(chooser *work)
{
    EACH(const plugin_entry, entry, work->project->manifest.plugins) {
        plugin_reference reference = {.name = entry->name, .is_enabled = entry->is_on};
        EACH(const char *const, name, entry->platforms)
            reference.is_enabled |=
                work->chain->count == 0 || has_name(work->chain, *name) || same_name(*name, work->platform);
        decide(work, &reference, "cvarc.yaml");
    }
}

static void decide_by_default(chooser *work, plugin_choice *choice, const plugin_descriptor *uproject)
{
    const plugin_descriptor *own = &choice->plugin->descriptor;
    bool is_engines = choice->plugin->owner->is_engine;
    bool is_on = own->has_default ? own->is_on_by_default : !is_engines;
    if (!is_on)
        choice->reason = "it is off by default";
    else if (is_engines && uproject->disables_engine_plugins)
        choice->reason = "the .uproject has DisableEnginePluginsByDefault";
    else
        turn_on(work, choice, "it is on by default");
}

/* Even one that the project turns off. */
static void turn_on_needed(chooser *work, const plugin *user)
{
    EACH(const plugin_reference, reference, user->descriptor.references) {
        bool is_needed = reference->is_enabled && !excluded_by(work, reference);
        plugin_choice *needed = is_needed ? choice_named(work, reference->name, true) : NULL;
        if (!needed || needed->is_on)
            continue;
        needed->is_named = true;
        turn_on(work, needed, arena_format(work->project->memory, "%s needs it", user->name));
    }
}

static chooser start_choosing(project *opened, const name_list *chain)
{
    static const char *const targets[TARGET_COUNT] = {"Game", "Client", "Server"};
    static const char *const configurations[BUILD_COUNT] = {"Development", "Test", "Shipping", "Development"};
    chooser work = {.project = opened,
                    .chain = chain,
                    .target = opened->build == BUILD_EDITOR ? "Editor" : targets[opened->target],
                    .configuration = configurations[opened->build],
                    .choices = NEW(opened->memory, plugin_choices)};
    if (chain->count > 0)
        work.platform = same_name(LAST(*chain), "Windows") ? "Win64" : LAST(*chain);
    return work;
}

const plugin_choices *choose_plugins(project *opened, const name_list *chain)
{
    plugin_catalog *catalog = find_plugins(opened);
    const char *platform_name = chain->count > 0 ? LAST(*chain) : "";
    const plugin_choices *known = map_get(&catalog->choices_by_platform, platform_name);
    if (known)
        return known;
    chooser work = start_choosing(opened, chain);
    map_put(opened->memory, &catalog->choices_by_platform, platform_name, work.choices);
    gather_plugins(&work, catalog);
    decide_by_switch(&work, "EnablePlugins=", true);
    decide_by_switch(&work, "DisablePlugins=", false);
    decide_by_manifest(&work);
    EACH(const plugin_reference, reference, catalog->uproject.references)
        decide(&work, reference, "the .uproject");
    EACH(plugin_choice, choice, *work.choices)
        if (!choice->is_named)
            decide_by_default(&work, choice, &catalog->uproject);
    for (size_t next = 0; next < work.turned_on.count; next++) {
        const plugin_choice *user = work.turned_on.items[next];
        turn_on_needed(&work, user->plugin);
        EACH(const plugin *const, extension, user->extensions)
            turn_on_needed(&work, *extension);
    }
    return work.choices;
}
