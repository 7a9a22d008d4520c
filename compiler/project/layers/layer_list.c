/* Unreal's hierarchy of config files is a table of steps, each of which is looked for in several folders. */
#include "project/layers/layer_list.h"

#include "project/layers/layer_names.h"
#include "project/plugins/files.h"
#include "project/sections.h"

#include <assert.h>

enum { ROOT_COUNT = 4 };

typedef struct hierarchy_step {
    layer_prefix prefix;
    bool is_engine, is_per_platform;
    bool is_custom; /* It is in Custom/<name>/, and read only if the launch names one. */
} hierarchy_step;

static const hierarchy_step HIERARCHY[] = {
    {.prefix = PREFIX_BASE, .is_engine = true},
    {.prefix = PREFIX_BASE, .is_engine = true, .is_per_platform = true},
    {.prefix = PREFIX_DEFAULT},
    {.prefix = PREFIX_GENERATED},
    {.prefix = PREFIX_DEFAULT, .is_custom = true},
    {.prefix = PREFIX_NONE, .is_engine = true, .is_per_platform = true},
    {.prefix = PREFIX_NONE, .is_per_platform = true},
    {.prefix = PREFIX_GENERATED, .is_per_platform = true},
    {.prefix = PREFIX_NONE, .is_per_platform = true, .is_custom = true},
};

typedef struct layer_search {
    project *project;
    const char *type;
    name_list chain;
    const char *custom_name; /* May be NULL. */
    layer_list found;
} layer_search;

/* Does nothing for a layer without a path. */
static void add_layer(arena *memory, layer_list *list, layer_file item)
{
    item.platform = item.platform ? item.platform : "";
    if (item.path)
        PUSH(memory, *list, item);
}

/* A project inside the engine's folder keeps its restricted files under the engine's Restricted/. */
static const char *restricted_root(project *opened, const tree *owner, const char *kind)
{
    const char *folder = find_path(opened->run, find_path(opened->run, owner->root, "Restricted"), kind);
    const char *engines = find_path(opened->run, find_path(opened->run, opened->engine.root, "Restricted"), kind);
    if (owner->is_engine || !engines || !is_inside_tree(opened, &opened->engine, owner->root))
        return folder;
    return find_path(opened->run, engines,
                     absolute_path(opened->run, owner->root) + strlen(absolute_path(opened->run, opened->engine.root)));
}

/* The tree's own root, then each restricted one that this build reads. Any may be NULL. */
static void list_roots(project *opened, const tree *owner, const char *roots[ROOT_COUNT])
{
    bool skips_no_redist = opened->dialect->cooked_skips_no_redist && opened->build != BUILD_EDITOR;
    roots[0] = owner->root;
    roots[1] = restricted_root(opened, owner, "NotForLicensees");
    roots[2] = skips_no_redist ? NULL : restricted_root(opened, owner, "NoRedist");
    roots[3] = opened->dialect->has_limited_access ? restricted_root(opened, owner, "LimitedAccess") : NULL;
}

static const tree *owner_of_step(const project *opened, const hierarchy_step *step)
{
    return step->is_engine ? &opened->engine : &opened->game;
}

static const char *find_layer(const layer_search *search, const hierarchy_step *step, const char *folder,
                              layer_prefix prefix, const char *platform_name)
{
    project *opened = search->project;
    const char *name = layer_file_name(opened->memory, prefix, platform_name, search->type);
    if (step->is_custom)
        name = arena_format(opened->memory, "Custom/%s/%s", search->custom_name, name);
    return find_path(opened->run, folder, name);
}

static void look_in(layer_search *search, const hierarchy_step *step, const char *folder, const char *platform_name)
{
    project *opened = search->project;
    if (!folder)
        return;
    const char *path = find_layer(search, step, folder, step->prefix, platform_name);
    bool may_lack_prefix = opened->dialect->reads_plain_file_names && step->prefix == PREFIX_DEFAULT;
    const char *plain = may_lack_prefix ? find_layer(search, step, folder, PREFIX_NONE, "") : NULL;
    if (path && plain)
        with_cure(opened->diags,
                  report(opened->diags, CODE_AMBIGUOUS_FILE, option_place(opened->memory, plain),
                         "this and %s are two names for the same layer", path_name(path)),
                  "merge them into one");
    add_layer(opened->memory, &search->found,
              (layer_file){.path = path ? path : plain,
                           .owner = owner_of_step(opened, step),
                           .type = search->type,
                           .platform = platform_name});
}

static void add_step(layer_search *search, const hierarchy_step *step)
{
    project *opened = search->project;
    const tree *owner = owner_of_step(opened, step);
    const char *roots[ROOT_COUNT];
    list_roots(opened, owner, roots);
    for (size_t i = 0; i < ROOT_COUNT; i++) {
        const char *folder = i == 0 ? owner->config : find_path(opened->run, roots[i], "Config");
        if (!step->is_per_platform) {
            look_in(search, step, folder, "");
            continue;
        }
        EACH(const char *, name, search->chain)
            look_in(search, step,
                    same_name(*name, SERVER_PLATFORM) ? folder : find_layer_folder(opened->run, folder, *name), *name);
    }
    for (size_t i = 0; step->is_per_platform && i < ROOT_COUNT; i++) {
        EACH(const char *, name, search->chain) {
            const char *platforms = find_layer_folder(opened->run, roots[i], "Platforms");
            const char *extension = find_layer_folder(opened->run, platforms, *name);
            look_in(search, step, find_layer_folder(opened->run, extension, "Config"), *name);
        }
    }
}

static layer_list list_hierarchy(project *opened, const name_list *chain, const char *type)
{
    layer_search search = {.project = opened, .type = type};
    EACH(const char *const, name, *chain)
        PUSH(opened->memory, search.chain, *name);
    if (opened->target == TARGET_SERVER)
        PUSH(opened->memory, search.chain, SERVER_PLATFORM);
    if (opened->dialect->has_custom_layers)
        search.custom_name = launch_value(opened, "CustomConfig=");

    const char *base = find_path(opened->run, opened->engine.config, "Base.ini");
    add_layer(opened->memory, &search.found, (layer_file){.path = base, .owner = &opened->engine, .is_raw = true});
    for (const hierarchy_step *step = HIERARCHY; step < HIERARCHY + COUNT_OF(HIERARCHY); step++) {
        bool is_left_out = (step->is_custom && !search.custom_name) ||
                           (step->prefix == PREFIX_GENERATED && !opened->dialect->has_generated_layers);
        if (!is_left_out)
            add_step(&search, step);
    }
    look_in(&search, &(hierarchy_step){.prefix = PREFIX_USER}, opened->game.config, "");
    return search.found;
}

static void add_extra_layers(project *opened, layer_list *layers, const name_list *chain, const char *type)
{
    EACH(const layer_entry, entry, opened->manifest.layers)
        if (same_name(entry->type, type) && (!entry->platform || has_name(chain, entry->platform)))
            add_layer(
                opened->memory, layers,
                (layer_file){.path = entry->path, .owner = &opened->game, .type = type, .platform = entry->platform});
    EACH(const extra_file, extra, opened->layers)
        if (same_name(extra->type, type))
            add_layer(opened->memory, layers, (layer_file){.path = extra->path, .type = type});
}

static void add_layers(arena *memory, layer_list *layers, layer_list more)
{
    EACH(const layer_file, item, more)
        PUSH(memory, *layers, *item);
}

static void add_plugin_layers(project *opened, layer_list *layers, const name_list *chain, const char *type)
{
    add_layers(opened->memory, layers, list_plugin_layers(opened, chain, type));
    if (!opened->dialect->has_plugin_overrides)
        return;
    const char *name = layer_file_name(opened->memory, PREFIX_PLUGIN_OVERRIDE, "", type);
    const char *path = find_path(opened->run, opened->game.config, name);
    add_layer(opened->memory, layers, (layer_file){.path = path, .owner = &opened->game, .type = type});
}

layer_list list_layers(project *opened, const name_list *chain, const char *type)
{
    assert(opened->dialect && type);
    layer_list saved = {0};
    EACH(const extra_file, extra, opened->saved)
        if (same_name(extra->type, type))
            add_layer(opened->memory, &saved,
                      (layer_file){.path = extra->path, .type = type, .mode = MERGE_SAVED, .is_raw = true});
    bool plugins_come_last = opened->dialect->plugins_beat_saved_copy && saved.count > 0;

    layer_list layers = list_hierarchy(opened, chain, type);
    if (!plugins_come_last)
        add_plugin_layers(opened, &layers, chain, type);
    add_extra_layers(opened, &layers, chain, type);
    add_layers(opened->memory, &layers, saved);
    if (plugins_come_last)
        add_plugin_layers(opened, &layers, chain, type);
    return layers;
}

layer_list list_startup_files(project *opened)
{
    const tree *owners[] = {&opened->engine, &opened->game, NULL};
    const char *paths[] = {
        find_path(opened->run, opened->engine.config, STARTUP_TYPE ".ini"),
        opened->dialect->reads_plain_file_names ? find_path(opened->run, opened->game.config, STARTUP_TYPE ".ini")
                                                : NULL,
        opened->dialect->has_cvars_ini_switch ? launch_value(opened, "cvarsini=") : NULL,
    };
    layer_list files = {0};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        add_layer(opened->memory, &files,
                  (layer_file){.path = paths[i], .owner = owners[i], .type = STARTUP_TYPE, .is_raw = true});
    return files;
}
