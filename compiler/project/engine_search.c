/* An empty association means an engine that the project lies inside, and one with a slash is a path. Any other is a
 * version or the id of a build, which the machine's lists map to a folder. */
#include "project/engine_search.h"

#include "project/descriptor.h"
#include "project/locate.h"
#include "syntax/parse.h"

#define BUILDS_KEY "Software\\Epic Games\\Unreal Engine\\Builds"
#define MAC_SETTINGS "Library/Application Support/"
#define LAUNCHER_LIST "Epic/UnrealEngineLauncher/LauncherInstalled.dat"
#define BUILD_LIST "Epic/UnrealEngine/Install.ini"

static void read_launcher_list(session *run, const char *path, os_settings *installs)
{
    cJSON *root = try_descriptor(run, path);
    const cJSON *list = cJSON_GetObjectItem(root, "InstallationList");
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(item, "AppName"));
        const char *folder = cJSON_GetStringValue(cJSON_GetObjectItem(item, "InstallLocation"));
        if (name && folder)
            PUSH(&run->arena, *installs, (os_setting){copy_text(&run->arena, name), copy_text(&run->arena, folder)});
    }
    release_held(root);
}

/* As native reads it, since Unreal's own rules would take the braces of an id for syntax. */
static void read_build_list(session *run, const char *path, os_settings *installs)
{
    bool is_exact;
    source *text = read_source(run, path, DECODE_AS_MEANT, NULL);
    if (!text)
        return;
    const ini_file *file = read_ini(&run->arena, text, dialect_named("native", &is_exact), true);
    EACH(const ini_block, block, file->blocks) {
        const ini_line *lines = lines_of_block(file, block);
        for (size_t i = 0; same_name(block->section, "Installations") && i < block->count; i++)
            PUSH(&run->arena, *installs, (os_setting){lines[i].key, lines[i].value});
    }
}

static const struct {
    const char *variable, *path;
    void (*read)(session *run, const char *path, os_settings *installs);
} LISTS[] = {
    {"ProgramData", LAUNCHER_LIST, read_launcher_list},
    {"HOME", ".config/" BUILD_LIST, read_build_list},
    {"HOME", MAC_SETTINGS LAUNCHER_LIST, read_launcher_list},
    {"HOME", MAC_SETTINGS BUILD_LIST, read_build_list},
};

/* An id comes with and without braces and dashes, and a version with and without "UE_". */
static const char *plain_id(arena *memory, const char *id)
{
    buffer plain = {.memory = memory};
    for (const char *at = id + (has_prefix(id, "UE_") ? strlen("UE_") : 0); *at; at++)
        if (!strchr("{}-", *at))
            buffer_add_char(&plain, *at);
    return buffer_text(&plain);
}

static bool holds_engine(session *run, const char *folder)
{
    const char *config = probe_path(run, folder, "Engine/Config");
    return config && kind_of_path(run, config) == OS_FOLDER;
}

/* A list keeps engines that have been deleted, so one that is gone does not end the search. */
static void search_list(session *run, const char *id, const os_settings *installs, const char *list,
                        found_engine *found)
{
    arena *memory = &run->arena;
    EACH(const os_setting, install, *installs) {
        if (found->folder || !same_name(plain_id(memory, install->name), plain_id(memory, id)))
            continue;
        const char *folder = with_forward_slashes(memory, cvc_slice_of(install->text));
        if (holds_engine(run, folder))
            *found = (found_engine){folder, arena_format(memory, "%s lists it as '%s'", list, id), false};
        else
            found->account =
                arena_format(memory, "%s lists '%s' at '%s', which has no Engine/Config/", list, id, folder);
    }
}

static found_engine search_lists(session *run, const char *id)
{
    arena *memory = &run->arena;
    found_engine found = {.account = arena_format(memory, "no engine '%s' is registered on this machine", id)};
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        const char *base = os_environment(memory, LISTS[i].variable);
        const char *path =
            base ? path_join(memory, with_forward_slashes(memory, cvc_slice_of(base)), LISTS[i].path) : NULL;
        os_settings installs = {0};
        if (path && kind_of_path(run, path) == OS_FILE)
            LISTS[i].read(run, path, &installs);
        search_list(run, id, &installs, path, &found);
    }
    os_settings builds = os_user_registry(memory, BUILDS_KEY);
    search_list(run, id, &builds, "the Windows registry", &found);
    return found;
}

static found_engine search_beside(session *run, const char *project_folder, const char *association)
{
    arena *memory = &run->arena;
    if (!*association) {
        const char *folder = root_above(run, project_folder, holds_engine);
        if (folder)
            return (found_engine){folder, "the project lies inside it", true};
        return (found_engine){.account = "EngineAssociation is empty, and no folder above the project has an engine"};
    }
    const char *folder = path_join(memory, project_folder, with_forward_slashes(memory, cvc_slice_of(association)));
    if (holds_engine(run, folder))
        return (found_engine){folder, "EngineAssociation gives its path", !os_is_absolute(association)};
    return (found_engine){.account = arena_format(memory, "'%s' has no Engine/Config/", folder)};
}

static found_engine search(session *run, const char *uproject)
{
    cJSON *root = try_descriptor(run, uproject);
    if (!root)
        return (found_engine){0};
    const char *written = cJSON_GetStringValue(cJSON_GetObjectItem(root, "EngineAssociation"));
    const char *association = copy_text(&run->arena, written ? written : "");
    release_held(root);
    if (!*association || strpbrk(association, "/\\"))
        return search_beside(run, path_folder(&run->arena, uproject), association);
    return search_lists(run, association);
}

found_engine find_engine(session *run, const char *uproject)
{
    if (!uproject)
        return (found_engine){0};
    session searching;
    session_start(&searching);
    searching.files = run->files;
    found_engine found = search(&searching, uproject);
    found.folder = copy_text(&run->arena, found.folder);
    found.account = copy_text(&run->arena, found.account);
    session_end(&searching);
    return found;
}
