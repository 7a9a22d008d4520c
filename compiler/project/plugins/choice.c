/* The first to name a plugin decides on it. Then each plugin that is on turns on those that it needs. */
#include "project/plugins/choice.h"

typedef struct chooser {
    project *project;
    const name_list *chain;
    const char *platform, *target, *configuration; /* As descriptors spell them. `platform` may be NULL. */
    plugin_choices *choices;
    VECTOR(plugin_choice *) turned_on;
    map missing;
    name_list excepted; /* The patterns of -ExceptPlugins=. */
} chooser;

static bool lies_on_chain(const chooser *work, const plugin *item)
{
    return !*item->platform || has_name(work->chain, item->platform);
}

/* The engine's plugins are listed first, so a later one with another owner is the project's. */
static bool hides(const plugin *later, const plugin *earlier)
{
    return later->owner != earlier->owner || later->descriptor.version > earlier->descriptor.version;
}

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
        if (!slot->pointer || hides(item, slot->pointer))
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

static void find_android_selector(chooser *work)
{
    arena *memory = work->project->memory;
    plugin_choices *choices = work->choices;
    choices->android_selector = map_get(&choices->by_name, ANDROID_SELECTOR);
    if (choices->android_selector)
        return;
    plugin *stand_in = NEW(memory, plugin);
    *stand_in = (plugin){.name = ANDROID_SELECTOR,
                         .owner = &work->project->engine,
                         .descriptor = {.has_default = true, .is_on_by_default = true}};
    choices->android_selector = NEW(memory, plugin_choice);
    choices->android_selector->plugin = stand_in;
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
    if (!item->folder)
        return NULL;
    const char *usual = path_join(&run->arena, item->folder, "Config");
    return kind_of_path(run, usual) == OS_FOLDER ? usual : find_path(run, item->folder, "Config");
}

static void take_asked_version(const chooser *work, plugin_choice *choice, const plugin_reference *reference)
{
    if (!reference->asks_for_version || choice->plugin->descriptor.version == reference->version)
        return;
    EACH(const plugin, item, work->project->plugins->plugins)
        if (item->descriptor.version == reference->version && same_name(item->name, reference->name) &&
            lies_on_chain(work, item))
            choice->plugin = item;
}

static void turn_on(chooser *work, plugin_choice *choice, const plugin_reference *reference, const char *reason)
{
    arena *memory = work->project->memory;
    take_asked_version(work, choice, reference);
    choice->is_on = supports_platform(work, choice);
    choice->is_ruled_out = !choice->is_on;
    if (!choice->is_on) {
        choice->reason = arena_format(memory, "its SupportedTargetPlatforms lack %s", work->platform);
        return;
    }
    if (has_name(&reference->targets_on_request, work->target)) {
        choice->is_on_request = true;
        choice->reason = arena_format(memory, "%s, with TargetsToExplicitlyLoad for %s", reason, work->target);
        return;
    }
    choice->is_on_request = choice->plugin->descriptor.is_explicitly_loaded;
    choice->reason = reason;
    choice->config_folder = config_folder_of(work->project->run, choice->plugin);
    choice->has_joined = true;
    PUSH(memory, work->turned_on, choice);
}

static void note_missing(chooser *work, const plugin_reference *reference)
{
    arena *memory = work->project->memory;
    name_list *names = reference->is_optional ? &work->choices->missing_optional : &work->choices->missing;
    const char *key = arena_format(memory, "%d%s", reference->is_optional, reference->name);
    if (map_add(memory, &work->missing, key))
        PUSH(memory, *names, reference->name);
}

/* NULL if there is no such plugin. */
static plugin_choice *choice_named(chooser *work, const plugin_reference *reference, bool is_wanted)
{
    plugin_choice *choice = map_get(&work->choices->by_name, reference->name);
    if (!choice && is_wanted)
        note_missing(work, reference);
    return same_name(reference->name, ANDROID_SELECTOR) ? work->choices->android_selector : choice;
}

static void decide(chooser *work, const plugin_reference *reference, const char *decider)
{
    arena *memory = work->project->memory;
    const char *excluded = excluded_by(work, reference);
    plugin_choice *choice = choice_named(work, reference, reference->is_enabled && !excluded);
    if (!choice || choice->is_named)
        return;
    choice->is_named = true;
    if (!reference->is_enabled) {
        choice->reason = arena_format(memory, "%s turns it off", decider);
    } else if (excluded) {
        choice->is_ruled_out = true;
        choice->reason = arena_format(memory, "%s leaves it out for %s", decider, excluded);
    } else {
        turn_on(work, choice, reference, arena_format(memory, "%s turns it on", decider));
    }
}

/* ---- Launch switches ---- */

/* The engine reads only the first switch of a name. */
static name_list patterns_of_switch(project *opened, const char *name)
{
    name_list patterns = {0};
    cvc_slice rest = opened->launch;
    cvc_slice items = {0};
    cvc_text_next_switch(&rest, name, &items);
    for (cvc_slice item; items.length > 0;) {
        cvc_text_cut(&items, ',', &item);
        PUSH(opened->memory, patterns, arena_copy(opened->memory, cvc_text_trim(item)));
    }
    if (cvc_text_next_switch(&rest, name, &items))
        report(opened->diags, CODE_IGNORED_OPTION, NOWHERE, "%s reads only the first -%s", opened->dialect->name, name);
    return patterns;
}

static bool is_wildcard(const chooser *work, const char *pattern)
{
    return work->project->dialect->plugin_switches_take_wildcards && strpbrk(pattern, "*?");
}

static bool is_excepted(const chooser *work, const char *name)
{
    EACH(const char *const, pattern, work->excepted)
        if (is_wildcard(work, *pattern) ? name_fits(*pattern, name) : same_name(*pattern, name))
            return true;
    const plugin_choice *choice = map_get(&work->choices->by_name, name);
    return choice && choice->plugin->is_restricted &&
           cvc_text_has_switch(work->project->launch, "ExceptRestrictedPlugins");
}

static void decide_by_name(chooser *work, const char *name, bool is_enabled, const char *decider)
{
    if (!is_enabled || !is_excepted(work, name))
        decide(work, &(plugin_reference){.name = name, .is_enabled = is_enabled}, decider);
}

static void decide_by_wildcard(chooser *work, const char *pattern, bool is_enabled, const char *decider)
{
    EACH(const plugin_choice, choice, *work->choices)
        if (name_fits(pattern, choice->plugin->name))
            decide_by_name(work, choice->plugin->name, is_enabled, decider);
    bool has_stand_in = !map_get(&work->choices->by_name, ANDROID_SELECTOR);
    if (has_stand_in && name_fits(pattern, ANDROID_SELECTOR))
        decide_by_name(work, ANDROID_SELECTOR, is_enabled, decider);
}

static void warn_of_unmatched(project *opened, const char *decider, const char *pattern)
{
    name_list names = {0};
    EACH(const plugin, item, opened->plugins->plugins) {
        if (same_name(pattern, item->name))
            return;
        PUSH(opened->memory, names, item->name);
    }
    if (strpbrk(pattern, "*?"))
        report(opened->diags, CODE_IGNORED_OPTION, NOWHERE, "%s%s is left out: cvarc knows of no wildcards there in %s",
               decider, pattern, opened->dialect->name);
    else if (!same_name(pattern, ANDROID_SELECTOR))
        report(opened->diags, CODE_IGNORED_OPTION, NOWHERE, "%s%s is left out: the given folders have no such plugin%s",
               decider, pattern, did_you_mean(opened->memory, nearest_name(pattern, names.items, names.count)));
}

static void decide_by_switch(chooser *work, const char *name, bool is_enabled)
{
    const char *decider = arena_format(work->project->memory, "-%s", name);
    name_list patterns = patterns_of_switch(work->project, name);
    EACH(const char *const, pattern, patterns) {
        if (is_wildcard(work, *pattern)) {
            decide_by_wildcard(work, *pattern, is_enabled, decider);
        } else if (**pattern) {
            warn_of_unmatched(work->project, decider, *pattern);
            decide_by_name(work, *pattern, is_enabled, decider);
        }
    }
}

static void decide_by_launch(chooser *work)
{
    work->excepted = patterns_of_switch(work->project, "ExceptPlugins=");
    if (cvc_text_has_switch(work->project->launch, "EnableAllPlugins"))
        decide_by_wildcard(work, "*", true, "-EnableAllPlugins");
    else
        decide_by_switch(work, "EnablePlugins=", true);
    decide_by_switch(work, "DisablePlugins=", false);
}

/* ---- The project's own word ---- */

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
    if (choice->is_named)
        return;
    const plugin_descriptor *own = &choice->plugin->descriptor;
    bool is_engines = choice->plugin->owner->is_engine;
    bool is_on = own->has_default ? own->is_on_by_default : !is_engines;
    if (!is_on)
        choice->reason = "it is off by default";
    else if (is_engines && uproject->disables_engine_plugins)
        choice->reason = "the .uproject has DisableEnginePluginsByDefault";
    else
        turn_on(work, choice, &(plugin_reference){0}, "it is on by default");
}

static void decide_by_project(chooser *work, const plugin_descriptor *uproject)
{
    decide_by_manifest(work);
    EACH(const plugin_reference, reference, uproject->references)
        decide(work, reference, "the .uproject");
    EACH(plugin_choice, choice, *work->choices)
        decide_by_default(work, choice, uproject);
    if (!work->choices->android_selector->plugin->folder)
        decide_by_default(work, work->choices->android_selector, uproject);
}

/* Even one that the project turns off. */
static void turn_on_needed(chooser *work, const plugin *user)
{
    EACH(const plugin_reference, reference, user->descriptor.references) {
        bool is_needed = reference->is_enabled && !excluded_by(work, reference);
        plugin_choice *needed = is_needed ? choice_named(work, reference, true) : NULL;
        if (!needed || needed->has_joined)
            continue;
        needed->is_named = true;
        turn_on(work, needed, reference, arena_format(work->project->memory, "%s needs it", user->name));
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
    find_android_selector(&work);
    decide_by_launch(&work);
    /* Despite its name, this switch passes over the project's plugins too. */
    if (cvc_text_has_switch(opened->launch, "NoEnginePlugins"))
        decide_by_wildcard(&work, "*", false, "-NoEnginePlugins");
    else
        decide_by_project(&work, &catalog->uproject);
    for (size_t next = 0; next < work.turned_on.count; next++) {
        const plugin_choice *user = work.turned_on.items[next];
        turn_on_needed(&work, user->plugin);
        EACH(const plugin *const, extension, user->extensions)
            turn_on_needed(&work, *extension);
    }
    return work.choices;
}
