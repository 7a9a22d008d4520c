/* Finds an overlay's files, and tells from each one's path which platform it is for. */
#include "project/layers/overlay_files.h"

#include "project/sections.h"

typedef struct overlay_walk {
    project *project;
    const tree *owner;
    name_list platforms;
    layer_list files;
} overlay_walk;

bool is_overlay_folder(project *opened, const char *folder)
{
    os_kind kind = kind_of_path(opened->run, folder);
    if (kind == OS_FOLDER)
        return true;
    place at = option_place(opened->memory, folder);
    if (kind == OS_FILE)
        report(opened->diags, CODE_USAGE, at, "`bake --overlay` takes the folder that holds the ini files, not a file");
    else
        report(opened->diags, CODE_CANNOT_READ, at, "there is no such folder");
    return false;
}

static bool names_platform(overlay_walk *walk, const char *name)
{
    return *name && (has_name(&walk->platforms, name) || is_plausible_platform(walk->project, name));
}

/* That of a folder on the way, or the one in a name such as AndroidEngine.ini. Empty if there is none. */
static const char *platform_of_file(overlay_walk *walk, const char *path)
{
    arena *memory = walk->project->memory;
    cvc_slice rest = cvc_slice_of(path + strlen(walk->owner->root));
    for (cvc_slice part; cvc_text_cut(&rest, '/', &part);)
        if (names_platform(walk, arena_copy(memory, part)))
            return arena_copy(memory, part);
    const char *stem = without_suffix(memory, path_name(path), ".ini");
    for (size_t i = 0; i < BOOT_TYPE_COUNT; i++) {
        const char *prefix = without_suffix(memory, stem, STOCK_TYPES[i]);
        if (has_suffix(stem, STOCK_TYPES[i]) && !same_name(prefix, "Default") && names_platform(walk, prefix))
            return prefix;
    }
    return "";
}

static void add_file(void *user, const char *path)
{
    overlay_walk *walk = user;
    if (has_suffix(path, ".ini"))
        PUSH(walk->project->memory, walk->files,
             (layer_file){
                 .path = path, .owner = walk->owner, .type = OVERLAY_TYPE, .platform = platform_of_file(walk, path)});
}

static void take_files_of(const overlay_walk *walk, const char *platform_name, layer_list *layers)
{
    EACH(const layer_file, file, walk->files)
        if (same_name(file->platform, platform_name))
            PUSH(walk->project->memory, *layers, *file);
}

config *load_overlay_files(project *opened, const platform *target, const char *folder)
{
    tree *owner = NEW(opened->memory, tree);
    *owner = (tree){.root = folder};
    overlay_walk walk = {.project = opened, .owner = owner, .platforms = list_platforms(opened)};
    EACH(const char *const, name, target->chain)
        PUSH(opened->memory, walk.platforms, *name);
    walk_files(opened->run, folder, add_file, &walk);
    layer_list layers = {0};
    take_files_of(&walk, "", &layers);
    EACH(const char *const, name, target->chain)
        take_files_of(&walk, *name, &layers);
    return load_layers(opened, OVERLAY_TYPE, layers.items, layers.count);
}
