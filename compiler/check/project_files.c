/* Walks a project's folders, and works out from each file's name which layer it is meant to be. */
#include "check/project_files.h"

#include "project/layers/layer_names.h"
#include "project/load.h"
#include "project/sections.h"

/* The folder that names the platform, from an origin such as Project/Config/Android/Custom/X/AndroidEngine.ini.
 * False if layers are never in such a folder. */
static bool platform_folder(arena *memory, const char *origin, const char **name)
{
    name_list folders = {0};
    for (cvc_slice rest = cvc_slice_of(origin), part; cvc_text_cut(&rest, '/', &part);)
        PUSH(memory, folders, arena_copy(memory, part));
    if (folders.count >= 4 && same_name(folders.items[folders.count - 2], "Custom"))
        folders.count -= 2;
    size_t at = folders.count > 3 && same_name(folders.items[2], "Platforms") ? 3 : 2;
    *name = folders.count > at ? folders.items[at] : "";
    return folders.count >= 2 && (same_name(folders.items[1], "Platforms") ? folders.count == 4 : folders.count <= 3);
}

static const char *type_by_name(const project *opened, const char *platform_name, const char *stem)
{
    if (*platform_name && !manifest_platform(&opened->manifest, platform_name)) {
        /* A folder with a device type's name, such as Win64, is no platform's. */
        const char *canonical = platform_of_device_type(platform_name);
        if (!canonical || !same_name(canonical, platform_name))
            return NULL;
    }
    return type_of_layer_file(opened, platform_name, stem);
}

bool open_file_check(check_run *run, const char *path, file_check *out)
{
    project *opened = run->project;
    if (!has_suffix(path, ".ini") && !has_suffix(path, ".ini.txt"))
        return false;
    *out = (file_check){.run = run, .project = opened, .was_read = was_read(opened->run, path)};
    bool is_startup = same_name(path_name(path), STARTUP_TYPE ".ini");
    out->file = load_ini(opened, &opened->game, path, NULL, is_startup);
    if (!out->file)
        return false;
    if (platform_folder(opened->memory, out->file->source->origin, &out->platform)) {
        const char *type = type_by_name(opened, out->platform, without_suffix(opened->memory, path_name(path), ".ini"));
        out->type = type && (is_layered_type(opened, type) || same_name(type, STARTUP_TYPE)) ? type : NULL;
    }
    return true;
}

bool open_saved_check(check_run *run, const extra_file *saved, file_check *out)
{
    *out = (file_check){.run = run,
                        .project = run->project,
                        .platform = "",
                        .type = saved->type,
                        .was_read = true,
                        .is_saved_copy = true};
    out->file = load_ini(run->project, NULL, saved->path, saved->type, true);
    return out->file != NULL;
}

bool open_plugin_check(check_run *run, const plugin_file *merged, file_check *out)
{
    *out = (file_check){.run = run,
                        .project = run->project,
                        .platform = merged->platform,
                        .type = merged->type,
                        .was_read = was_read(run->project->run, merged->path)};
    out->file = merged->type ? load_ini(run->project, &run->project->game, merged->path, merged->type, false) : NULL;
    return out->file != NULL;
}

static void visit_files_in(project *opened, const char *folder, void (*visit)(void *user, const char *path), void *user)
{
    const name_list *names = list_folder(opened->run, folder);
    EACH(const char *const, name, *names) {
        const char *path = path_join(opened->memory, folder, *name);
        if (kind_of_path(opened->run, path) == OS_FILE)
            visit(user, path);
    }
}

void walk_checked_files(project *opened, void (*visit)(void *user, const char *path), void *user)
{
    walk_project_files(opened, visit, user);
    if (opened->game.root != opened->game.config)
        visit_files_in(opened, opened->game.root, visit, user);
    const char *platforms = find_path(opened->run, opened->game.root, "Platforms");
    if (!platforms)
        return;
    const name_list *names = list_folder(opened->run, platforms);
    EACH(const char *const, name, *names)
        visit_files_in(opened, path_join(opened->memory, platforms, *name), visit, user);
}
