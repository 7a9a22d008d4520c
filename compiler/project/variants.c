/* Most of the twelve pairs of a build and a target read the same files in the same way, so listing their layers, which
 * is cheap, tells the few that are worth loading. */
#include "project/variants.h"

#include "project/layers/layer_list.h"
#include "project/layers/layer_names.h"
#include "project/platforms.h"
#include "project/plugins/search.h"
#include "project/sections.h"

name_list personal_files(project *opened)
{
    name_list paths = {0};
    const name_list *names = list_folder(opened->run, opened->game.config);
    EACH(const char *const, name, *names) {
        const char *type = type_of_layer_file(opened, "", without_suffix(opened->memory, *name, ".ini"));
        if (type && is_layered_type(opened, type) &&
            same_name(*name, layer_file_name(opened->memory, PREFIX_USER, "", type)))
            PUSH(opened->memory, paths, path_join(opened->memory, opened->game.config, *name));
    }
    return paths;
}

typedef struct variant_search {
    project *project;
    platform_list platforms;
    name_list custom_configs;     /* Starts with the empty name, for none. */
    map known_boots[BUILD_COUNT]; /* By layers_key. */
    map own_boots;                /* Those of the variant that was opened. */
    const name_list *edited;
    map layer_verdicts; /* By path, for bears_on_boot. */
    variant_list found;
} variant_search;

static void note_custom_config(void *user, const char *path)
{
    variant_search *search = user;
    arena *memory = search->project->memory;
    const char *folder = path_folder(memory, path);
    if (same_name(path_name(path_folder(memory, folder)), "Custom"))
        add_name_once(memory, &search->custom_configs, path_name(folder));
}

/* Good only for listing layers. It shares the descriptors of plugins, which are slow to read, and no cache. */
static project *listing_project(project *opened, build_kind build, target_kind target, const char *launch)
{
    project *other = NEW(opened->memory, project);
    *other = *opened;
    other->build = build;
    other->target = target;
    other->launch = cvc_slice_of(launch ? launch : "");
    other->parsed_files = (map){.exact = true};
    other->platforms_by_name = other->parsed_textures = (map){0};
    other->plugins = NEW(opened->memory, plugin_catalog);
    *other->plugins = *find_plugins(opened);
    other->plugins->choices_by_platform = other->plugins->plugins_by_layer = (map){0};
    return other;
}

/* Many layers of plugins and custom configs hold only what other systems read. */
static bool bears_on_boot(variant_search *search, const layer_file *layer)
{
    enum { UNKNOWN, BEARS, IDLE };
    project *opened = search->project;
    map_slot *slot = map_insert(opened->memory, &search->layer_verdicts, cvc_slice_of(layer->path));
    if (slot->number != UNKNOWN)
        return slot->number == BEARS;
    const ini_file *file = load_ini(opened, layer->owner, layer->path, layer->type, layer->is_raw);
    bool may_hide_sections = !file || !layer->type || cvc_text_starts_with(file->source->text, "#!");
    bool bears = may_hide_sections || has_name(search->edited, absolute_path(opened->run, layer->path));
    for (size_t i = 0; !bears && i < file->blocks.count; i++)
        bears = role_of_section(opened, layer->type, file->blocks.items[i].section).is_at_home;
    slot->number = bears ? BEARS : IDLE;
    return bears;
}

/* The platform's name, and the paths of the layers that its boot reads. */
static const char *layers_key(variant_search *search, project *listed, const platform *target)
{
    buffer key = {.memory = listed->memory};
    buffer_add_text(&key, target->name);
    for (size_t i = 0; i < BOOT_TYPE_COUNT; i++) {
        layer_list layers = list_layers(listed, &target->chain, STOCK_TYPES[i]);
        EACH(const layer_file, layer, layers) {
            if (same_name(STOCK_TYPES[i], "Engine") && !bears_on_boot(search, layer))
                continue;
            buffer_add_char(&key, '\n');
            buffer_add_text(&key, layer->path);
        }
    }
    return buffer_text(&key);
}

static bool has_editor(const project *opened, const platform *target)
{
    return !opened->dialect->needs_engine || is_desktop_platform(target->name);
}

static void try_variant(variant_search *search, build_kind build, target_kind target, const char *custom_config)
{
    project *opened = search->project;
    variant tried = {.build = build, .setup = without_options(&opened->setup, IS_WHAT_IF)};
    tried.setup.build = BUILD_NAMES[build];
    tried.setup.target = TARGET_NAMES[target];
    buffer label = {.memory = opened->memory};
    buffer_add_format(&label, "--build %s --target %s", tried.setup.build, tried.setup.target);
    if (*custom_config) {
        tried.setup.launch = arena_format(opened->memory, "-CustomConfig=\"%s\"", custom_config);
        buffer_add_format(&label, " --launch=%s", tried.setup.launch);
    }
    tried.label = buffer_text(&label);
    project *listed = listing_project(opened, build, target, tried.setup.launch);
    /* A test build has the cvars of a development build and the texture groups of a shipping one. */
    build_kind steps = build == BUILD_TEST ? BUILD_DEVELOPMENT : build;
    tried.has_same_layers = true;
    EACH(platform *const, item, search->platforms) {
        if (build == BUILD_EDITOR && !has_editor(opened, *item))
            continue;
        const char *key = layers_key(search, listed, *item);
        if (!map_add(opened->memory, &search->known_boots[steps], key))
            continue;
        PUSH(opened->memory, tried.platforms, (*item)->name);
        tried.has_same_layers &= map_find(&search->own_boots, cvc_slice_of(key)) != NULL;
    }
    if (tried.platforms.count > 0)
        PUSH(opened->memory, search->found, tried);
}

variant_list other_variants(project *opened, const name_list *edited)
{
    variant_search search = {
        .project = opened, .edited = edited, .platforms = platforms_named_or_all(opened, &(name_list){0})};
    PUSH(opened->memory, search.custom_configs, "");
    if (opened->dialect->has_custom_layers)
        walk_project_files(opened, note_custom_config, &search);
    EACH(platform *const, item, search.platforms) {
        const char *key = layers_key(&search, opened, *item);
        map_add(opened->memory, &search.known_boots[opened->build], key);
        map_add(opened->memory, &search.own_boots, key);
    }
    EACH(const char *const, custom_config, search.custom_configs)
        for (target_kind target = TARGET_GAME; target < TARGET_COUNT; target++)
            for (build_kind build = BUILD_DEVELOPMENT; build < BUILD_COUNT; build++)
                try_variant(&search, build, target, *custom_config);
    return search.found;
}
