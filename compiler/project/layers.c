#include "project/layers.h"

#include "base/caps.h"
#include "project/load.h"
#include "project/overrides.h"
#include "project/sections.h"

#define SERVER_PLATFORM "DedicatedServer"

typedef enum layer_need { ALWAYS, IF_GENERATED, IF_CUSTOM } layer_need;

/* The file is <prefix><platform><type>.ini. */
typedef struct layer {
    bool is_engine, is_per_platform;
    layer_need need;
    const char *prefix;
} layer;

static const layer LAYERS[] = {
    {true, false, ALWAYS, "Base"},
    {true, true, ALWAYS, "Base"},
    {false, false, ALWAYS, "Default"},
    {false, false, IF_GENERATED, "Generated"},
    {false, false, IF_CUSTOM, "Default"},
    {true, true, ALWAYS, ""},
    {false, true, ALWAYS, ""},
    {false, true, IF_GENERATED, "Generated"},
    {false, true, IF_CUSTOM, ""},
};

typedef struct loader {
    project *project;
    config *merged;
    name_list chain;
    const char *custom; /* The folder "Custom/<name>/", or NULL. */
} loader;

static bool stays_inside(project *p, const tree *owner, const char *path)
{
    const char *root = path_join(p->memory, absolute_path(p->run, owner->root), "");
    const char *absolute = absolute_path(p->run, path);
    /* Only the file system knows whether names that differ in letter case are one folder. */
    return has_prefix(absolute, root) &&
           is_same_file(p->run, arena_copy(p->memory, cvc_slice_at(absolute, strlen(root))), root);
}

/* The file that a first line "#!path" names, if it is there. */
static const char *included_path(project *p, const tree *owner, const ini_file *file)
{
    place at = {file->source, 1};
    if (!p->dialect->has_includes || !cvc_text_starts_with(file->source->text, "#!"))
        return NULL;
    const char *name = with_forward_slashes(p->memory, cvc_text_trim(cvc_slice_from(source_line(p->memory, at), 2)));
    const char *path = probe_path(p->run, path_folder(p->memory, file->source->path), name);
    if (!path || kind_of_path(p->run, path) != OS_FILE)
        report(p->diags, CODE_IGNORED_LINE, at, "there is no file '%s' to include, so this line is ignored", name);
    else if (owner && !stays_inside(p, &p->game, path) && !(p->engine.root && stays_inside(p, &p->engine, path)))
        with_cure(p->diags,
                  report(p->diags, CODE_IGNORED_LINE, at,
                         "'%s' is outside the given folders, so cvarc does not include it, though the engine would",
                         name),
                  "move the file into the project, or name it with --layer");
    else
        return path;
    return NULL;
}

static void merge_file(loader *l, const tree *owner, const char *path)
{
    project *p = l->project;
    const ini_file *nested[MAX_NESTING + 1];
    size_t depth = 0;
    while (path && (nested[depth] = load_ini(p, owner, path, l->merged->type, false)) != NULL) {
        place at = {nested[depth]->source, 1};
        path = included_path(p, owner, nested[depth++]);
        for (size_t i = 0; path && i < depth; i++) {
            if (is_same_file(p->run, path, nested[i]->source->path)) {
                report(p->diags, CODE_CYCLE, at, "this includes '%s', which leads back here", path_name(path));
                path = NULL;
            }
        }
        if (path && depth > MAX_NESTING) {
            report(p->diags, CODE_LIMIT, at, "includes nest deeper than the limit of %d levels", MAX_NESTING);
            path = NULL;
        }
    }
    while (depth > 0)
        config_add_file(l->merged, nested[--depth], MERGE_LAYER);
}

/* A project inside the engine's folder keeps its restricted files under the engine's Restricted/. */
static const char *restricted_root(project *p, const tree *owner, const char *kind)
{
    const char *folder = find_path(p->run, find_path(p->run, owner->root, "Restricted"), kind);
    const char *engines = find_path(p->run, find_path(p->run, p->engine.root, "Restricted"), kind);
    if (owner->is_engine || !engines || !stays_inside(p, &p->engine, owner->root))
        return folder;
    return find_path(p->run, engines,
                     absolute_path(p->run, owner->root) + strlen(absolute_path(p->run, p->engine.root)));
}

/* The tree's own root, then each restricted one that this build reads. Any may be NULL. */
static void list_roots(project *p, const tree *owner, const char *roots[4])
{
    bool skips_no_redist = p->dialect->cooked_skips_no_redist && p->build != BUILD_EDITOR;
    roots[0] = owner->root;
    roots[1] = restricted_root(p, owner, "NotForLicensees");
    roots[2] = skips_no_redist ? NULL : restricted_root(p, owner, "NoRedist");
    roots[3] = p->dialect->has_limited_access ? restricted_root(p, owner, "LimitedAccess") : NULL;
}

static void merge_from(loader *l, const layer *which, const char *folder, const char *platform_name)
{
    project *p = l->project;
    if (!folder)
        return;
    const char *custom = which->need == IF_CUSTOM ? l->custom : "";
    const char *path = find_path(
        p->run, folder, arena_format(p->memory, "%s%s%s%s.ini", custom, which->prefix, platform_name, l->merged->type));
    if (p->dialect->reads_plain_file_names && strcmp(which->prefix, "Default") == 0) {
        const char *plain = find_path(p->run, folder, arena_format(p->memory, "%s%s.ini", custom, l->merged->type));
        if (path && plain)
            with_cure(p->diags,
                      report(p->diags, CODE_AMBIGUOUS_FILE, option_place(p->memory, plain),
                             "this and %s are two names for the same layer", path_name(path)),
                      "merge them into one");
        path = path ? path : plain;
    }
    merge_file(l, which->is_engine ? &p->engine : &p->game, path);
}

static void merge_layer(loader *l, const layer *which)
{
    project *p = l->project;
    const tree *owner = which->is_engine ? &p->engine : &p->game;
    const char *roots[4];
    list_roots(p, owner, roots);
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        const char *folder = i == 0 ? owner->config : find_path(p->run, roots[i], "Config");
        if (!which->is_per_platform) {
            merge_from(l, which, folder, "");
            continue;
        }
        EACH(const char *, name, l->chain)
            merge_from(l, which, same_name(*name, SERVER_PLATFORM) ? folder : find_path(p->run, folder, *name), *name);
    }
    for (size_t i = 0; which->is_per_platform && i < COUNT_OF(roots); i++)
        EACH(const char *, name, l->chain)
            merge_from(l, which,
                       find_path(p->run, find_path(p->run, find_path(p->run, roots[i], "Platforms"), *name), "Config"),
                       *name);
}

static void add_raw_file(project *p, config *merged, const tree *owner, const char *path, const char *type,
                         merge_mode mode)
{
    const ini_file *file = path ? load_ini(p, owner, path, type, true) : NULL;
    if (file)
        config_add_file(merged, file, mode);
}

config *load_config(project *p, platform *target, const char *type)
{
    EACH(config *, known, target->configs)
        if (same_name((*known)->type, type))
            return *known;
    config *merged = config_new(p->memory, type);
    PUSH(p->memory, target->configs, merged);

    loader l = {.project = p, .merged = merged};
    EACH(const char *, name, target->chain)
        PUSH(p->memory, l.chain, *name);
    if (p->target == TARGET_SERVER)
        PUSH(p->memory, l.chain, SERVER_PLATFORM);
    const char *custom = p->dialect->has_custom_layers ? launch_value(p, "CustomConfig=") : NULL;
    l.custom = custom ? arena_format(p->memory, "Custom/%s/", custom) : NULL;

    add_raw_file(p, merged, &p->engine, find_path(p->run, p->engine.config, "Base.ini"), NULL, MERGE_LAYER);
    for (size_t i = 0; i < COUNT_OF(LAYERS); i++)
        if (LAYERS[i].need == ALWAYS ||
            (LAYERS[i].need == IF_CUSTOM ? l.custom != NULL : p->dialect->has_generated_layers))
            merge_layer(&l, &LAYERS[i]);
    merge_file(&l, &p->game, find_path(p->run, p->game.config, arena_format(p->memory, "User%s.ini", type)));
    EACH(const extra_file, extra, p->layers)
        if (same_name(extra->type, type))
            merge_file(&l, NULL, extra->path);
    EACH(const extra_file, extra, p->saved)
        if (same_name(extra->type, type))
            add_raw_file(p, merged, NULL, extra->path, type, MERGE_SAVED);
    add_launch_overrides(p, merged);
    return merged;
}

config *load_raw_file(project *p, const tree *owner, const char *path)
{
    config *merged = config_new(p->memory, "");
    add_raw_file(p, merged, owner, path, NULL, MERGE_LAYER);
    return merged;
}

config_list load_startup_files(project *p)
{
    const tree *owners[] = {&p->engine, &p->game, NULL};
    const char *paths[] = {
        find_path(p->run, p->engine.config, STARTUP_TYPE ".ini"),
        p->dialect->reads_plain_file_names ? find_path(p->run, p->game.config, STARTUP_TYPE ".ini") : NULL,
        p->dialect->has_cvars_ini_switch ? launch_value(p, "cvarsini=") : NULL,
    };
    config_list files = {0};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (!paths[i])
            continue;
        PUSH(p->memory, files, config_new(p->memory, STARTUP_TYPE));
        add_raw_file(p, LAST(files), owners[i], paths[i], STARTUP_TYPE, MERGE_LAYER);
    }
    return files;
}
