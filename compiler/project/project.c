/* Opens a project: settles its folders, options, dialect and schema. No ini file is read yet. */
#include "project/project.h"

#include "project/descriptor.h"
#include "project/engine_search.h"
#include "project/sections.h"

void report_unknown(diagnostics *diags, place at, const char *kind, const char *name, const char *const *choices,
                    size_t count)
{
    const char *nearest = nearest_name(name, choices, count);
    if (!nearest)
        nearest = name_that_holds(name, choices, count);
    finding *found =
        report(diags, CODE_UNKNOWN_NAME, at, "there is no %s '%s'%s", kind, name, did_you_mean(diags->memory, nearest));
    name_list all = {0};
    for (size_t i = 0; i < count; i++)
        PUSH(diags->memory, all, choices[i]);
    if (!nearest && count > 0)
        with_cure(diags, found, "choose from %s", join_names(diags->memory, &all, 16));
}

void report_unknown_dialect(diagnostics *diags, place at, const char *name)
{
    int major;
    int minor;
    if (parse_engine_version(name + strcspn(name, "0123456789"), &major, &minor)) {
        report(diags, CODE_UNKNOWN_NAME, at, "there is no dialect '%s'; did you mean 'ue%d.%d'?", name, major, minor);
        return;
    }
    name_list names = {0};
    for (size_t i = 0; i < DIALECT_COUNT; i++)
        PUSH(diags->memory, names, DIALECTS[i].name);
    report_unknown(diags, at, "dialect", name, names.items, names.count);
}

const char *launch_value(const project *opened, const char *name)
{
    cvc_slice rest = opened->launch;
    cvc_slice value;
    return cvc_text_next_switch(&rest, name, &value) && value.length > 0 ? arena_copy(opened->memory, value) : NULL;
}

bool is_editor_session(const project *opened)
{
    return opened->build == BUILD_EDITOR && !cvc_text_has_switch(opened->launch, "game") &&
           !cvc_text_has_switch(opened->launch, "server") && !launch_value(opened, "run=");
}

bool is_inside_tree(project *opened, const tree *owner, const char *path)
{
    if (!owner->root)
        return false;
    const char *root = path_join(opened->memory, absolute_path(opened->run, owner->root), "");
    const char *absolute = absolute_path(opened->run, path);
    /* Only the file system knows whether names that differ in letter case are one folder. */
    return has_prefix(absolute, root) &&
           is_same_file(opened->run, arena_copy(opened->memory, cvc_slice_at(absolute, strlen(root))), root);
}

const char *type_that_boot_reads(const project *opened, const char *section)
{
    section_role role = role_of_section(opened, "", section);
    const char *level = strchr(section, '@');
    bool is_sure = role.kind != SECTION_LEVEL || is_all_digits(level + 1) || same_name(level + 1, "Cine");
    return role.kind != SECTION_OTHER && role.kind != SECTION_STATE && is_sure ? role.home : NULL;
}

bool is_layered_type(const project *opened, const char *type)
{
    bool is_known = has_prefix(type, "Editor");
    for (size_t i = 0; i < STOCK_TYPE_COUNT; i++)
        is_known |= same_name(type, STOCK_TYPES[i]);
    return is_known || is_manifest_type(&opened->manifest, type);
}

/* NULL if the project is to be read without one. */
static const char *associated_engine(project *opened)
{
    bool is_exact;
    const char *name = opened->setup.dialect ? opened->setup.dialect : opened->manifest.dialect;
    const dialect *named = name ? dialect_named(name, &is_exact) : NULL;
    if (!opened->setup.finds_engine || (named && !named->needs_engine))
        return NULL;
    found_engine found = find_engine(opened->run, opened->uproject);
    if (found.folder)
        report(opened->diags, CODE_ASSUMED, option_place(opened->memory, opened->uproject),
               "using the engine in '%s', because %s", found.folder, found.account);
    return found.folder;
}

/* Adds to `cure` the engine that a search finds, or else why it finds none. */
static void cure_with_engine(project *opened, finding *missing, const char *cure)
{
    found_engine found = find_engine(opened->run, opened->uproject);
    if (found.folder && !opened->engine.root)
        with_cure(opened->diags, missing,
                  "pass --engine \"%s\", or put that under `engine:` in cvarc.yaml\n"
                  "%s, but a build step uses only an engine that is named",
                  found.folder, found.account);
    else if (found.account && !opened->engine.root)
        with_cure(opened->diags, missing, "%s\n%s", cure, found.account);
    else
        with_cure(opened->diags, missing, "%s", cure);
}

static void locate_engine(project *opened)
{
    const char *given = opened->setup.engine ? opened->setup.engine : opened->manifest.engine;
    opened->engine.is_engine = true;
    if (!given && opened->manifest.unset_engine_variable)
        report_unset_variable(opened->diags, opened->manifest.engine_at, opened->manifest.unset_engine_variable);
    else if (!given)
        given = associated_engine(opened);
    if (!given)
        return;
    opened->engine.root =
        find_folder(opened->run, given, "Engine/Config") ? find_folder(opened->run, given, "Engine") : given;
    opened->engine.config = find_folder(opened->run, opened->engine.root, "Config");
    if (opened->engine.config)
        return;
    place at = opened->setup.engine ? option_place(opened->memory, "--engine") : opened->manifest.engine_at;
    if (kind_of_path(opened->run, given) == OS_FOLDER)
        with_cure(opened->diags,
                  report(opened->diags, CODE_CANNOT_READ, at, "'%s' holds neither Config/ nor Engine/Config/", given),
                  "name the Engine folder, or its parent");
    else
        report(opened->diags, CODE_CANNOT_READ, at, "there is no engine folder '%s'", given);
}

const char *find_build_version(project *opened)
{
    return find_path(opened->run, opened->engine.root, "Build/Build.version");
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

const char *engine_release(project *opened)
{
    const char *path = find_build_version(opened);
    cJSON *root = path ? try_descriptor(opened->run, path) : NULL;
    const char *release = release_in(opened->memory, root);
    release_held(root);
    return release;
}

/* "ueX.Y" from Build.version or from a .uproject, or NULL. */
static const char *version_in(project *opened, const char *path)
{
    cJSON *root = path ? read_descriptor(opened->run, path) : NULL;
    const char *version = release_in(opened->memory, root);
    if (!version)
        version = cJSON_GetStringValue(cJSON_GetObjectItem(root, "EngineAssociation"));
    int major;
    int minor;
    bool is_version = version && parse_engine_version(version, &major, &minor);
    release_held(root);
    return is_version ? arena_format(opened->memory, "ue%d.%d", major, minor) : NULL;
}

static void choose_dialect(project *opened, const char *uproject)
{
    const char *name = opened->setup.dialect ? opened->setup.dialect : opened->manifest.dialect;
    place at = opened->setup.dialect ? option_place(opened->memory, "--dialect") : opened->manifest.dialect_at;
    const char *witnesses[] = {name ? NULL : find_build_version(opened), uproject};
    size_t failures = opened->diags->fatal_count;
    for (size_t i = 0; !name && i < COUNT_OF(witnesses); i++)
        if ((name = version_in(opened, witnesses[i])) != NULL)
            at = option_place(opened->memory, witnesses[i]);
    if (opened->diags->fatal_count > failures)
        return;
    name = name ? name : opened->setup.last_dialect;
    if (!name && (uproject || opened->engine.root)) {
        cure_with_engine(opened,
                         report(opened->diags, CODE_DIALECT_NEEDED,
                                option_place(opened->memory, uproject ? uproject : opened->engine.root),
                                "this does not say which version of the engine it is"),
                         "pass --dialect, such as --dialect ue5.4, or put `dialect:` in cvarc.yaml");
        return;
    }

    bool exact;
    opened->dialect = dialect_named(name ? name : "native", &exact);
    if (!opened->dialect) {
        report_unknown_dialect(opened->diags, at, name);
    } else if (!exact) {
        report(opened->diags, CODE_VERSION_OUTSIDE_TABLE, at,
               "%s has no dialect of its own; using the nearest, %s, which may differ", name, opened->dialect->name);
    }
}

static void note_if_engine_differs(project *opened)
{
    if (!opened->uproject || !opened->engine.config || !opened->dialect->needs_engine)
        return;
    cJSON *root = try_descriptor(opened->run, opened->uproject);
    const char *association = cJSON_GetStringValue(cJSON_GetObjectItem(root, "EngineAssociation"));
    int major;
    int minor;
    bool names_version = association && parse_engine_version(association, &major, &minor);
    release_held(root);
    const char *release = names_version ? engine_release(opened) : NULL;
    int engine_major;
    int engine_minor;
    if (!release || !parse_engine_version(release, &engine_major, &engine_minor))
        return;
    if (engine_major != major || engine_minor != minor)
        with_cure(opened->diags,
                  report(opened->diags, CODE_ASSUMED, option_place(opened->memory, opened->uproject),
                         "this project is for %d.%d, but the answers are for the engine in '%s', which is %s", major,
                         minor, opened->engine.root, release),
                  "name a %d.%d engine, unless you are moving the project to this one", major, minor);
}

static void warn_of_missing_engine(project *opened)
{
    if (lacks_engine(opened))
        cure_with_engine(
            opened,
            report(opened->diags, CODE_NO_ENGINE, NOWHERE,
                   "there is no engine folder, so the engine's own levels, profiles and settings are missing"),
            "pass --engine DIR, or put `engine:` in cvarc.yaml");
    else if (opened->dialect->needs_base_ini && !find_path(opened->run, opened->engine.config, "Base.ini"))
        report(opened->diags, CODE_NO_ENGINE, option_place(opened->memory, opened->engine.config),
               "there is no Base.ini, without which %s does not start; is this the whole engine folder?",
               opened->dialect->name);
}

static size_t option_choice(project *opened, const char *kind, const char *given, const char *const *names,
                            size_t count, size_t fallback)
{
    for (size_t i = 0; given && i < count; i++)
        if (same_name(given, names[i]))
            return i;
    if (given)
        report_unknown(opened->diags, NOWHERE, kind, given, names, count);
    return fallback;
}

/* A game may have types of its own, so only a slip for one of boot's is refused. */
static void refuse_misspelt_type(project *opened, const char *type, place at)
{
    const char *meant =
        nearest_name(type + (has_prefix(type, "Default") ? strlen("Default") : 0), STOCK_TYPES, BOOT_TYPE_COUNT);
    if (meant && !same_name(meant, type) && !is_manifest_type(&opened->manifest, type))
        report(opened->diags, CODE_UNKNOWN_NAME, at, "there is no ini type '%s'%s", type,
               did_you_mean(opened->memory, meant));
}

static extra_file split_extra_file(project *opened, const char *option, const char *text)
{
    const char *equals = strchr(text, '=');
    if (!equals || equals == text || !equals[1]) {
        report(opened->diags, CODE_USAGE, NOWHERE, "%s takes TYPE=FILE, such as Engine=Extra.ini, not '%s'", option,
               text);
        return (extra_file){"", ""};
    }
    if (kind_of_path(opened->run, equals + 1) == OS_MISSING)
        report(opened->diags, CODE_CANNOT_READ, option_place(opened->memory, equals + 1), "there is no such file");
    const char *type = arena_copy(opened->memory, cvc_slice_at(text, (size_t)(equals - text)));
    refuse_misspelt_type(opened, type, option_place(opened->memory, option));
    return (extra_file){type, equals + 1};
}

static void read_options(project *opened)
{
    const setup *options = &opened->setup;
    opened->build =
        (build_kind)option_choice(opened, "build", options->build, BUILD_NAMES, BUILD_COUNT, opened->manifest.build);
    opened->target =
        (target_kind)option_choice(opened, "target", options->target, TARGET_NAMES, TARGET_COUNT, TARGET_GAME);
    opened->launch = cvc_slice_of(options->launch ? options->launch : "");
    warn_of_left_out_switches(opened->diags, options->launch);
    EACH(const layer_entry, entry, opened->manifest.layers)
        refuse_misspelt_type(opened, entry->type, entry->at);
    EACH(const char *const, text, options->layers)
        PUSH(opened->memory, opened->layers, split_extra_file(opened, "--layer", *text));
    EACH(const char *const, text, options->saved)
        PUSH(opened->memory, opened->saved, split_extra_file(opened, "--saved", *text));
    if (options->hotfix && kind_of_path(opened->run, options->hotfix) != OS_FOLDER)
        with_cure(opened->diags,
                  report(opened->diags, CODE_CANNOT_READ, option_place(opened->memory, options->hotfix),
                         "there is no such folder"),
                  "give --hotfix the folder that holds files such as DefaultEngine.ini");
    if (options->user_settings)
        PUSH(opened->memory, opened->saved,
             (extra_file){is_editor_session(opened) ? "EditorSettings" : "GameUserSettings", options->user_settings});
}

static void note_file(void *user, const char *path)
{
    *(bool *)user |= has_suffix(path, ".ini");
}

void walk_project_files(project *opened, void (*visit)(void *user, const char *path), void *user)
{
    static const name_list none = {0};
    /* Where the folder itself is the config folder, it may hold Saved/, an engine or a build as well. */
    const name_list *names = opened->is_bare ? &none : list_folder(opened->run, opened->game.config);
    EACH(const char *const, name, *names) {
        const char *path = path_join(opened->memory, opened->game.config, *name);
        bool has_own_walk = same_name(*name, "Platforms") ||
                            (opened->uproject && (same_name(*name, "Plugins") || same_name(*name, "Mods")));
        bool is_foreign =
            **name == '.' || same_name(*name, "Saved") || (has_own_walk && opened->game.config == opened->game.root);
        if (kind_of_path(opened->run, path) == OS_FILE)
            visit(user, path);
        else if (!is_foreign && !find_path(opened->run, path, "Config"))
            walk_files(opened->run, path, visit, user);
    }
    const char *platforms = find_path(opened->run, opened->game.root, "Platforms");
    names = platforms ? list_folder(opened->run, platforms) : &none;
    EACH(const char *const, name, *names) {
        const char *folder = find_folder(opened->run, path_join(opened->memory, platforms, *name), "Config");
        if (folder)
            walk_files(opened->run, folder, visit, user);
    }
}

static bool has_ini_files(project *opened)
{
    bool found = opened->layers.count > 0 || opened->manifest.layers.count > 0 ||
                 find_by_extension(opened->run, opened->game.config, ".ini");
    if (!found)
        walk_project_files(opened, note_file, &found);
    return found || (opened->uproject && find_folder(opened->run, opened->game.root, "Plugins"));
}

/* A platform that both manifests list keeps its own entry, since that may be what the change is about. */
static void take_present_surroundings(project *opened, const project *present)
{
    opened->engine = present->engine;
    opened->dialect = present->dialect;
    EACH(const platform_entry, entry, present->manifest.platforms)
        if (!manifest_platform(&opened->manifest, entry->name))
            PUSH(opened->memory, opened->manifest.platforms,
                 (platform_entry){.name = entry->name, .parent = entry->parent, .at = entry->at});
}

project *open_project(session *run, const setup *options)
{
    project *opened = NEW(&run->arena, project);
    *opened = (project){
        .run = run, .memory = &run->arena, .diags = &run->diags, .setup = *options, .parsed_files.exact = true};
    size_t failures = run->diags.fatal_count;
    project_location found;
    if (!locate_project(run, options->source, &found))
        return NULL;
    opened->game = (tree){found.root, found.config, false};
    opened->is_bare = found.is_bare;
    opened->uproject = found.uproject;
    if (found.manifest)
        read_manifest(run, found.manifest, &opened->manifest);
    read_options(opened);
    if (options->present)
        take_present_surroundings(opened, options->present);
    else
        locate_engine(opened);
    if (run->diags.fatal_count > failures)
        return NULL;

    if (!has_ini_files(opened)) {
        place at = option_place(opened->memory, opened->game.config);
        if (opened->engine.config || options->present)
            report(opened->diags, CODE_ASSUMED, at, "there are no ini files here, so only the engine's are read");
        else
            with_cure(opened->diags, report(opened->diags, CODE_EMPTY_INPUT, at, "there are no ini files here"),
                      "give a project folder, which holds Config/; `cvarc init` starts a new one");
    }
    if (!options->present)
        choose_dialect(opened, found.uproject);
    const name_list *schemas = options->schemas.count > 0 ? &options->schemas : &opened->manifest.schemas;
    EACH(const char *const, path, *schemas)
        read_schema(run, *path, &opened->schema);
    if (run->diags.fatal_count > failures)
        return NULL;
    if (options->present)
        return opened;
    warn_of_missing_engine(opened);
    note_if_engine_differs(opened);
    return run->diags.fatal_count > failures ? NULL : opened;
}
