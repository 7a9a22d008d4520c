/* Boot merges a plugin's Config/<T>.ini and, in later engines, its platform files. No other name counts. */
#include "project/plugins/files.h"

#include "project/layers/layer_names.h"
#include "project/sections.h"

typedef struct plugin_layer_search {
    project *project;
    const char *type;
    const plugin *plugin;
    layer_list found;
} plugin_layer_search;

static void look_in(plugin_layer_search *search, const tree *owner, const char *folder, const char *platform_name)
{
    project *opened = search->project;
    if (!folder)
        return;
    const char *path =
        find_path(opened->run, folder, layer_file_name(opened->memory, PREFIX_NONE, platform_name, search->type));
    if (!path)
        return;
    PUSH(opened->memory, search->found,
         (layer_file){.path = path, .owner = owner, .type = search->type, .platform = platform_name});
    map_insert(opened->memory, &opened->plugins->plugins_by_layer, cvc_slice_of(path))->number =
        (size_t)(search->plugin - opened->plugins->plugins.items);
}

static void add_layers_of(plugin_layer_search *search, const name_list *chain, const plugin_choice *choice)
{
    project *opened = search->project;
    const tree *owner = choice->plugin->owner;
    const char *folder = choice->config_folder;
    search->plugin = choice->plugin;
    look_in(search, owner, folder, "");
    if (!opened->dialect->plugins_have_platform_files)
        return;
    EACH(const char *const, name, *chain)
        look_in(search, owner, find_path(opened->run, folder, *name), *name);
    if (opened->target == TARGET_SERVER)
        look_in(search, owner, folder, SERVER_PLATFORM);
    EACH(const plugin *const, extension, choice->extensions)
        look_in(search, (*extension)->owner, find_path(opened->run, (*extension)->folder, "Config"),
                (*extension)->platform);
}

layer_list list_plugin_layers(project *opened, const name_list *chain, const char *type)
{
    plugin_layer_search search = {.project = opened, .type = type};
    const plugin_choices *choices = choose_plugins(opened, chain);
    EACH(const plugin_choice, choice, *choices)
        if (is_merged_at_boot(choice))
            add_layers_of(&search, chain, choice);
    return search.found;
}

/* ---- Two plugins, one key ---- */

const plugin *plugin_of_layer(const project *opened, const source *file)
{
    const map_slot *slot = map_find(&opened->plugins->plugins_by_layer, cvc_slice_of(file->path));
    return slot ? &opened->plugins->plugins.items[slot->number] : NULL;
}

/* What a line gives a single value to: its key, or the cvar of a profile's entry. NULL for other lists' entries. */
static const char *subject_of(arena *memory, const ini_record *record)
{
    bool holds_value = record->fate == FATE_LIVE || record->fate == FATE_REPLACED;
    if (holds_value && is_cvars_key(record->key))
        return arena_format(memory, "%.*s in %s", (int)strcspn(record->value, "="), record->value, record->key);
    return holds_value && record->op == '=' ? record->key : NULL;
}

static void report_conflict(project *opened, const char *subject, const ini_record *earlier, const ini_record *later)
{
    const plugin *loser = plugin_of_layer(opened, earlier->at.file);
    const plugin *winner = plugin_of_layer(opened, later->at.file);
    const char *outcome = loser->owner == winner->owner ? "the engine merges them in no fixed order, so either may win"
                                                        : "the project's plugin wins";
    finding *found = report(opened->diags, CODE_PLUGIN_CONFLICT, later->at, "the plugins %s and %s both set %s; %s",
                            loser->name, winner->name, subject, outcome);
    with_cure(opened->diags, with_other(found, earlier->at, "also set"), "set it in only one of them");
}

static void find_conflicts_in(project *opened, const ini_section *section)
{
    map latest = {0}; /* By subject, the index of a record plus one. */
    for (size_t i = 0; i < section->records.count; i++) {
        const ini_record *record = &section->records.items[i];
        const plugin *owner = plugin_of_layer(opened, record->at.file);
        const char *subject = owner ? subject_of(opened->memory, record) : NULL;
        if (!subject)
            continue;
        map_slot *slot = map_insert(opened->memory, &latest, cvc_slice_of(subject));
        const ini_record *earlier = slot->number > 0 ? &section->records.items[slot->number - 1] : NULL;
        slot->number = i + 1;
        if (earlier && plugin_of_layer(opened, earlier->at.file) != owner && strcmp(earlier->value, record->value) != 0)
            report_conflict(opened, subject, earlier, record);
    }
}

void warn_of_plugin_conflicts(project *opened, config *merged)
{
    if (find_plugins(opened)->plugins_by_layer.count < 2)
        return;
    EACH(ini_section *, section, merged->sections) {
        size_t plugin_parts = 0;
        EACH(const ini_part, part, (*section)->parts)
            plugin_parts += plugin_of_layer(opened, part->file->source) != NULL;
        const char *home = plugin_parts > 1 ? type_that_boot_reads(opened, (*section)->name) : NULL;
        if (home && same_name(home, merged->type))
            find_conflicts_in(opened, config_merge(merged, *section));
    }
}

/* ---- All of a plugin's files ---- */

typedef struct plugin_file_walk {
    project *project;
    const plugin *plugin;
    const char *config_folder;
    plugin_files found;
} plugin_file_walk;

static void add_file(void *user, const char *path)
{
    plugin_file_walk *walk = user;
    project *opened = walk->project;
    if (!has_suffix(path, ".ini"))
        return;
    plugin_file file = {.plugin = walk->plugin, .path = path, .platform = ""};
    const char *folder = path_folder(opened->memory, path);
    const char *stem = without_suffix(opened->memory, path_name(path), ".ini");
    bool is_at_top = strcmp(folder, walk->config_folder) == 0;
    if (!is_at_top)
        file.platform = folder + strlen(walk->config_folder) + 1;
    else if (walk->plugin->descriptor.is_extension)
        file.platform = walk->plugin->platform;

    const char *prefix = !*file.platform && has_prefix(stem, SERVER_PLATFORM) ? SERVER_PLATFORM : file.platform;
    if (has_prefix(stem, prefix) && (!*prefix || opened->dialect->plugins_have_platform_files)) {
        stem += strlen(prefix);
        file.type = is_layered_type(opened, stem) ? stem : NULL;
        file.is_features = !file.type && has_prefix(stem, walk->plugin->name);
    }
    PUSH(opened->memory, walk->found, file);
}

static void add_files_of(plugin_file_walk *walk, const plugin *item)
{
    session *run = walk->project->run;
    walk->plugin = item;
    walk->config_folder = item->owner->is_engine ? NULL : find_folder(run, item->folder, "Config");
    if (walk->config_folder)
        walk_files(run, walk->config_folder, add_file, walk);
}

plugin_files list_project_plugin_files(project *opened)
{
    plugin_file_walk walk = {.project = opened};
    const plugin_catalog *catalog = find_plugins(opened);
    EACH(const plugin, item, catalog->plugins)
        add_files_of(&walk, item);
    EACH(const plugin, item, catalog->extensions)
        add_files_of(&walk, item);
    return walk.found;
}

const char *why_plugin_file_is_unread(project *opened, const name_list *chain, const plugin_file *file)
{
    const char *name = file->plugin->name;
    const plugin_choice *choice = map_get(&choose_plugins(opened, chain)->by_name, name);
    if (file->is_features)
        return arena_format(opened->memory, "read only when the game activates %s; try --feature %s", name, name);
    if (!file->type)
        return "no plugin's file of this name is merged";
    if (choice && !file->plugin->descriptor.is_extension && choice->plugin != file->plugin)
        return arena_format(opened->memory, "the engine takes the plugin %s from %s", name, choice->plugin->folder);
    if (!choice || is_merged_at_boot(choice))
        return NULL;
    if (choice->is_on)
        return arena_format(opened->memory, "the plugin %s is loaded only when the game asks for it", name);
    return arena_format(opened->memory, "the plugin %s is off: %s", name, choice->reason);
}
