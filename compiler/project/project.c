/* Opens a project: settles its folders, options, dialect and schema. No ini file is read until a config is asked for.
 */
#include "project/project.h"

#include "project/descriptor.h"
#include "project/sections.h"

void report_unknown(diagnostics *diags, place at, const char *kind, const char *name, const char *const *choices,
                    size_t count)
{
    const char *nearest = nearest_name(name, choices, count);
    finding *found =
        report(diags, CODE_UNKNOWN_NAME, at, "there is no %s '%s'%s", kind, name, did_you_mean(diags->memory, nearest));
    name_list all = {0};
    for (size_t i = 0; i < count; i++)
        PUSH(diags->memory, all, choices[i]);
    if (!nearest && count > 0)
        with_cure(diags, found, "choose from %s", join_names(diags->memory, &all, 16));
}

const char *launch_value(const project *p, const char *name)
{
    cvc_slice rest = p->launch;
    cvc_slice value;
    return cvc_text_next_switch(&rest, name, &value) && value.length > 0 ? arena_copy(p->memory, value) : NULL;
}

bool is_editor_session(const project *p)
{
    return p->build == BUILD_EDITOR && !cvc_text_has_switch(p->launch, "game") &&
           !cvc_text_has_switch(p->launch, "server") && !launch_value(p, "run=");
}

bool is_inside_tree(project *p, const tree *owner, const char *path)
{
    if (!owner->root)
        return false;
    const char *root = path_join(p->memory, absolute_path(p->run, owner->root), "");
    const char *absolute = absolute_path(p->run, path);
    /* Only the file system knows whether names that differ in letter case are one folder. */
    return has_prefix(absolute, root) &&
           is_same_file(p->run, arena_copy(p->memory, cvc_slice_at(absolute, strlen(root))), root);
}

static void locate_engine(project *p)
{
    const char *given = p->setup.engine ? p->setup.engine : p->manifest.engine;
    p->engine.is_engine = true;
    if (!given)
        return;
    p->engine.root = find_folder(p->run, given, "Engine/Config") ? find_folder(p->run, given, "Engine") : given;
    p->engine.config = find_folder(p->run, p->engine.root, "Config");
    if (p->engine.config)
        return;
    place at = p->setup.engine ? option_place(p->memory, "--engine") : p->manifest.engine_at;
    if (kind_of_path(p->run, given) == OS_FOLDER)
        with_cure(p->diags,
                  report(p->diags, CODE_CANNOT_READ, at, "'%s' holds neither Config/ nor Engine/Config/", given),
                  "name the Engine folder, or its parent");
    else
        report(p->diags, CODE_CANNOT_READ, at, "there is no engine folder '%s'", given);
}

static const char *find_build_version(project *p)
{
    return find_path(p->run, p->engine.root, "Build/Build.version");
}

/* "X.Y" or "X.Y.Z" from the fields of Build.version, or NULL. */
static const char *release_in(arena *memory, const cJSON *root)
{
    const cJSON *major = cJSON_GetObjectItem(root, "MajorVersion");
    const cJSON *minor = cJSON_GetObjectItem(root, "MinorVersion");
    const cJSON *patch = cJSON_GetObjectItem(root, "PatchVersion");
    if (!cJSON_IsNumber(major) || !cJSON_IsNumber(minor))
        return NULL;
    const char *version = arena_format(memory, "%d.%d", major->valueint, minor->valueint);
    return cJSON_IsNumber(patch) ? arena_format(memory, "%s.%d", version, patch->valueint) : version;
}

const char *engine_release(project *p)
{
    const char *path = find_build_version(p);
    cJSON *root = path ? try_descriptor(p->run, path) : NULL;
    const char *release = release_in(p->memory, root);
    release_held(root);
    return release;
}

/* "ueX.Y" from Build.version or from a .uproject, or NULL. */
static const char *version_in(project *p, const char *path)
{
    cJSON *root = path ? read_descriptor(p->run, path) : NULL;
    const char *version = release_in(p->memory, root);
    if (!version)
        version = cJSON_GetStringValue(cJSON_GetObjectItem(root, "EngineAssociation"));
    int major;
    int minor;
    bool is_version = version && parse_engine_version(version, &major, &minor);
    release_held(root);
    return is_version ? arena_format(p->memory, "ue%d.%d", major, minor) : NULL;
}

static void choose_dialect(project *p, const char *uproject)
{
    const char *name = p->setup.dialect ? p->setup.dialect : p->manifest.dialect;
    place at = p->setup.dialect ? option_place(p->memory, "--dialect") : p->manifest.dialect_at;
    const char *witnesses[] = {name ? NULL : find_build_version(p), uproject};
    size_t failures = p->diags->fatal_count;
    for (size_t i = 0; !name && i < COUNT_OF(witnesses); i++)
        if ((name = version_in(p, witnesses[i])) != NULL)
            at = option_place(p->memory, witnesses[i]);
    if (p->diags->fatal_count > failures)
        return;
    name = name ? name : p->setup.last_dialect;
    if (!name && (uproject || p->engine.root)) {
        with_cure(p->diags,
                  report(p->diags, CODE_DIALECT_NEEDED, option_place(p->memory, uproject ? uproject : p->engine.root),
                         "this does not say which version of the engine it is"),
                  "pass --dialect, such as --dialect ue5.4, or put `dialect:` in cvarc.yaml");
        return;
    }

    bool exact;
    p->dialect = dialect_named(name ? name : "native", &exact);
    if (!p->dialect) {
        name_list names = {0};
        for (size_t i = 0; i < DIALECT_COUNT; i++)
            PUSH(p->memory, names, DIALECTS[i].name);
        report_unknown(p->diags, at, "dialect", name, names.items, names.count);
    } else if (!exact) {
        report(p->diags, CODE_VERSION_OUTSIDE_TABLE, at,
               "%s has no dialect of its own; using the nearest, %s, which may differ", name, p->dialect->name);
    }
}

static void warn_of_missing_engine(project *p)
{
    if (p->dialect->needs_engine && !p->engine.config)
        with_cure(p->diags,
                  report(p->diags, CODE_NO_ENGINE, NOWHERE,
                         "there is no engine folder, so the engine's own levels, profiles and settings are missing"),
                  "pass --engine DIR, or put `engine:` in cvarc.yaml");
    else if (p->dialect->needs_base_ini && !find_path(p->run, p->engine.config, "Base.ini"))
        report(p->diags, CODE_NO_ENGINE, option_place(p->memory, p->engine.config),
               "there is no Base.ini, without which %s does not start; is this the whole engine folder?",
               p->dialect->name);
}

static size_t option_choice(project *p, const char *kind, const char *given, const char *const *names, size_t count,
                            size_t fallback)
{
    for (size_t i = 0; given && i < count; i++)
        if (same_name(given, names[i]))
            return i;
    if (given)
        report_unknown(p->diags, NOWHERE, kind, given, names, count);
    return fallback;
}

static extra_file split_extra_file(project *p, const char *option, const char *text)
{
    const char *equals = strchr(text, '=');
    if (!equals || equals == text || !equals[1]) {
        report(p->diags, CODE_USAGE, NOWHERE, "%s takes TYPE=FILE, such as Engine=Extra.ini, not '%s'", option, text);
        return (extra_file){"", ""};
    }
    if (kind_of_path(p->run, equals + 1) == OS_MISSING)
        report(p->diags, CODE_CANNOT_READ, option_place(p->memory, equals + 1), "there is no such file");
    const char *type = arena_copy(p->memory, cvc_slice_at(text, (size_t)(equals - text)));
    /* A game may have types of its own, so only a slip for one of boot's is refused. */
    const char *meant =
        nearest_name(type + (has_prefix(type, "Default") ? strlen("Default") : 0), STOCK_TYPES, BOOT_TYPE_COUNT);
    if (meant && !same_name(meant, type) && !is_manifest_type(&p->manifest, type))
        report(p->diags, CODE_UNKNOWN_NAME, option_place(p->memory, option), "there is no ini type '%s'%s", type,
               did_you_mean(p->memory, meant));
    return (extra_file){type, equals + 1};
}

static void read_options(project *p)
{
    const setup *options = &p->setup;
    p->build = (build_kind)option_choice(p, "build", options->build, BUILD_NAMES, BUILD_COUNT, p->manifest.build);
    p->target = (target_kind)option_choice(p, "target", options->target, TARGET_NAMES, TARGET_COUNT, TARGET_GAME);
    p->launch = cvc_slice_of(options->launch ? options->launch : "");
    EACH(const char *const, text, options->layers)
        PUSH(p->memory, p->layers, split_extra_file(p, "--layer", *text));
    EACH(const char *const, text, options->saved)
        PUSH(p->memory, p->saved, split_extra_file(p, "--saved", *text));
    if (options->user_settings)
        PUSH(p->memory, p->saved,
             (extra_file){is_editor_session(p) ? "EditorSettings" : "GameUserSettings", options->user_settings});
}

static void note_file(void *user, const char *path)
{
    *(bool *)user |= has_suffix(path, ".ini");
}

void walk_project_files(project *p, void (*visit)(void *user, const char *path), void *user)
{
    static const name_list none = {0};
    /* Where the folder itself is the config folder, it may hold Saved/, an engine or a build as well. */
    const name_list *names = p->is_bare ? &none : list_folder(p->run, p->game.config);
    EACH(const char *const, name, *names) {
        const char *path = path_join(p->memory, p->game.config, *name);
        bool is_foreign = **name == '.' || same_name(*name, "Saved") ||
                          (same_name(*name, "Platforms") && p->game.config == p->game.root);
        if (kind_of_path(p->run, path) == OS_FILE)
            visit(user, path);
        else if (!is_foreign && !find_path(p->run, path, "Config"))
            walk_files(p->run, path, visit, user);
    }
    const char *platforms = find_path(p->run, p->game.root, "Platforms");
    names = platforms ? list_folder(p->run, platforms) : &none;
    EACH(const char *const, name, *names) {
        const char *folder = find_folder(p->run, path_join(p->memory, platforms, *name), "Config");
        if (folder)
            walk_files(p->run, folder, visit, user);
    }
}

static bool has_ini_files(project *p)
{
    bool found = p->layers.count > 0 || find_by_extension(p->run, p->game.config, ".ini");
    if (!found)
        walk_project_files(p, note_file, &found);
    return found;
}

project *open_project(session *run, const setup *options)
{
    project *p = NEW(&run->arena, project);
    *p = (project){
        .run = run, .memory = &run->arena, .diags = &run->diags, .setup = *options, .parsed_files.exact = true};
    size_t failures = run->diags.fatal_count;
    project_location found;
    if (!locate_project(run, options->source, &found))
        return NULL;
    p->game = (tree){found.root, found.config, false};
    p->is_bare = found.is_bare;
    if (found.manifest)
        read_manifest(run, found.manifest, &p->manifest);
    read_options(p);
    locate_engine(p);
    if (run->diags.fatal_count > failures)
        return NULL;

    if (!has_ini_files(p)) {
        place at = option_place(p->memory, p->game.config);
        if (p->engine.config)
            report(p->diags, CODE_ASSUMED, at, "there are no ini files here, so only the engine's are read");
        else
            with_cure(p->diags, report(p->diags, CODE_EMPTY_INPUT, at, "there are no ini files here"),
                      "give a project folder, which holds Config/; `cvarc init` starts a new one");
    }
    choose_dialect(p, found.uproject);
    const name_list *schemas = options->schemas.count > 0 ? &options->schemas : &p->manifest.schemas;
    EACH(const char *const, path, *schemas)
        read_schema(run, *path, &p->schema);
    if (run->diags.fatal_count > failures)
        return NULL;
    warn_of_missing_engine(p);
    return p;
}
