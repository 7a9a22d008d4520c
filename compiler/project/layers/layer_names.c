/* What layers are called and where they lie, so that loading, finding platforms and `check` agree on it. */
#include "project/layers/layer_names.h"

#include "project/sections.h"

#include <assert.h>

/* ---- Links that are plain files: one path without a line end, which leads out of its folder or to something ---- */

enum { LONGEST_TARGET = 1024 };

static bool is_link_target(session *run, const char *path, cvc_slice text)
{
    if (text.length == 0 || text.length > LONGEST_TARGET)
        return false;
    const char *target = arena_copy(&run->arena, text);
    if (strcspn(target, "\r\n=[;") < text.length)
        return false;
    return has_prefix(target, "../") ||
           kind_of_path(run, path_join(&run->arena, path_folder(&run->arena, path), target)) != OS_MISSING;
}

/* Empty for a folder, and for a file that is too long to be a link. */
static cvc_slice short_text_of(session *run, const char *path)
{
    cvc_slice text;
    bool too_large;
    bool was_read = kind_of_path(run, path) == OS_FILE &&
                    !run->files->read(run->files->user, &run->arena, path, LONGEST_TARGET, &text, &too_large);
    return was_read && !too_large ? text : cvc_slice_of("");
}

bool is_text_link(session *run, const char *path)
{
    return is_link_target(run, path, short_text_of(run, path));
}

bool refuse_text_link(session *run, const char *path, cvc_slice text)
{
    if (!is_link_target(run, path, text))
        return false;
    with_cure(&run->diags,
              report(&run->diags, CODE_CANNOT_READ, option_place(&run->arena, path),
                     "this looks like a link to '%.*s' that was checked out as a plain file", (int)text.length,
                     text.start),
              "run `git config core.symlinks true` and check it out again, or put a copy of its target here");
    return true;
}

const char *find_layer_folder(session *run, const char *folder, const char *name)
{
    const char *path = find_path(run, folder, name);
    bool may_be_link = path && list_folder(run, path)->count == 0;
    return may_be_link && refuse_text_link(run, path, short_text_of(run, path)) ? NULL : path;
}

/* ---- Names ---- */

static const struct {
    const char *text;
    bool goes_with_platform, is_only_in_engine;
} PREFIXES[] = {
    [PREFIX_NONE] = {"", true, false},
    [PREFIX_BASE] = {"Base", true, true},
    [PREFIX_GENERATED] = {"Generated", true, false},
    [PREFIX_DEFAULT] = {"Default", false, false},
    [PREFIX_USER] = {"User", false, false},
    [PREFIX_PLUGIN_OVERRIDE] = {"PluginOverride", false, false},
};

const char *layer_file_name(arena *memory, layer_prefix prefix, const char *platform_name, const char *type)
{
    assert(PREFIXES[prefix].goes_with_platform || !*platform_name);
    return arena_format(memory, "%s%s%s.ini", PREFIXES[prefix].text, platform_name, type);
}

/* NULL unless something follows the prefix. */
static const char *after_prefix(const char *text, const char *prefix)
{
    return text && has_prefix(text, prefix) && text[strlen(prefix)] ? text + strlen(prefix) : NULL;
}

const char *type_of_layer_file(const project *opened, const char *platform_name, const char *stem)
{
    bool is_shared = !*platform_name;
    if (has_prefix(stem, PREFIXES[PREFIX_PLUGIN_OVERRIDE].text) && !opened->dialect->has_plugin_overrides)
        return NULL;
    const char *type = NULL;
    for (size_t i = PREFIX_NONE + 1; !type && i < COUNT_OF(PREFIXES); i++)
        if (!PREFIXES[i].is_only_in_engine && (is_shared || PREFIXES[i].goes_with_platform))
            type = after_prefix(after_prefix(stem, PREFIXES[i].text), platform_name);
    if (!type)
        type = after_prefix(stem, is_shared ? SERVER_PLATFORM : platform_name);
    if (!is_shared)
        return type;
    if (type)
        return same_name(type, STARTUP_TYPE) ? NULL : type; /* That file has no layers. */
    return opened->dialect->reads_plain_file_names ? stem : NULL;
}

bool holds_layer(project *opened, const char *folder, const char *platform_name)
{
    if (!folder)
        return false;
    if (leads_nowhere(opened->run, folder))
        return true; /* It may. Whatever loads this platform reports it. */
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
        for (size_t type = 0; PREFIXES[i].goes_with_platform && type < STOCK_TYPE_COUNT; type++)
            if (probe_path(opened->run, folder,
                           layer_file_name(opened->memory, (layer_prefix)i, platform_name, STOCK_TYPES[type])))
                return true;
    return is_text_link(opened->run, folder);
}

const char *usual_layer_path(arena *memory, const char *platform_name, const char *type)
{
    const char *name = layer_file_name(memory, *platform_name ? PREFIX_NONE : PREFIX_DEFAULT, platform_name, type);
    bool has_own_folder = *platform_name && !same_name(platform_name, SERVER_PLATFORM);
    return path_join(memory, has_own_folder ? path_join(memory, "Config", platform_name) : "Config", name);
}
