/* Files of the project's plugins that hold boot's sections, under a name that the engine never merges; and
 * the platforms that the manifest names for plugins and layers. */
#include "project/plugins/files.h"

#include "check/checks.h"
#include "project/layers/layer_names.h"
#include "project/load.h"

static void add_cure(project *opened, finding *found, const plugin_file *file, const char *type)
{
    bool is_for_platform = *file->platform && !strchr(file->platform, '/');
    if (is_for_platform && !opened->dialect->plugins_have_platform_files)
        with_cure(opened->diags, found, "%s reads no plugin's platform files; move it to the project's %s",
                  opened->dialect->name, usual_layer_path(opened->memory, file->platform, type));
    else if (is_for_platform && !file->plugin->descriptor.is_extension)
        with_cure(opened->diags, found, "move it to the plugin's %s",
                  usual_layer_path(opened->memory, file->platform, type));
    else
        with_cure(opened->diags, found, "move it to the plugin's Config/%s%s.ini",
                  is_for_platform ? file->platform : "", type);
}

static void check_unmerged_file(project *opened, const plugin_file *file)
{
    const ini_file *parsed = load_ini(opened, &opened->game, file->path, NULL, false);
    bool is_own_config = has_suffix(without_suffix(opened->memory, file->path, ".ini"), file->plugin->name);
    for (size_t i = 0; parsed && i < parsed->blocks.count; i++) {
        const ini_block *block = &parsed->blocks.items[i];
        const char *type = block->count > 0 ? type_that_boot_reads(opened, block->section) : NULL;
        if (!type)
            continue;
        place at = {parsed->source, lines_of_block(parsed, block)->number};
        finding *found = report(opened->diags, CODE_UNREAD_FILE, at,
                                "the engine merges no plugin's file of this name, so [%s] does nothing%s",
                                block->section, is_own_config ? " unless the plugin's code applies it" : "");
        add_cure(opened, found, file, is_layered_type(opened, type) ? type : "Engine");
        return;
    }
}

static bool may_be_game_feature(const plugin *item)
{
    return item->descriptor.is_explicitly_loaded ||
           cvc_text_contains(cvc_slice_of(item->folder), cvc_slice_of("/GameFeatures/"));
}

static void check_named_platform(project *opened, const char *name, place at)
{
    const char *meant = misspelt_platform(opened, name);
    if (meant)
        report(opened->diags, CODE_UNKNOWN_PLATFORM, at, "there is no platform '%s'%s", name,
               did_you_mean(opened->memory, meant));
}

static void check_manifests_platforms(project *opened)
{
    EACH(const plugin_entry, entry, opened->manifest.plugins)
        EACH(const char *const, name, entry->platforms)
            check_named_platform(opened, *name, entry->at);
    EACH(const layer_entry, entry, opened->manifest.layers)
        if (entry->platform)
            check_named_platform(opened, entry->platform, entry->at);
}

/* The engine refuses or picks one, unless their versions tell them apart. */
static void check_plugin_copies(project *opened)
{
    const plugin_choices *choices = choose_plugins(opened, &(name_list){0});
    const plugin_catalog *catalog = find_plugins(opened);
    EACH(const plugin, item, catalog->plugins) {
        const plugin_choice *choice = item->owner->is_engine ? NULL : map_get(&choices->by_name, item->name);
        const plugin *used = choice ? choice->plugin : item;
        bool is_meant = opened->dialect->plugins_have_versions && used->descriptor.version != item->descriptor.version;
        if (used == item || used->owner != item->owner || !same_name(used->platform, item->platform) || is_meant)
            continue;
        finding *found =
            report(opened->diags, CODE_PLUGIN_CONFLICT, option_place(opened->memory, item->descriptor_path),
                   "two folders hold the plugin %s, and only one is read: cvarc takes '%s', and not '%s'", item->name,
                   used->folder, item->folder);
        with_cure(opened->diags, found, "delete the stale copy, or move it out of Plugins/");
        if (!find_folder(opened->run, used->folder, "Config") && !find_folder(opened->run, item->folder, "Config"))
            found->severity = SEVERITY_NOTE;
    }
}

static void check_plugin_files(check_run *run)
{
    project *opened = run->project;
    check_manifests_platforms(opened);
    check_plugin_copies(opened);
    plugin_files files = list_project_plugin_files(opened);
    EACH(const plugin_file, file, files) {
        bool is_activated = file->is_features && (may_be_game_feature(file->plugin) ||
                                                  has_name(&opened->setup.features, file->plugin->name));
        if (!file->type && !is_activated)
            check_unmerged_file(opened, file);
    }
}

const check_row PLUGIN_FILES_CHECK = {.once = check_plugin_files};
