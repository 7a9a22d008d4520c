/* Works out which project each buffer belongs to, and checks a project again when something that it read changes. */
#include "lsp/workspace.h"

#include "lsp/protocol.h"

editor_settings read_settings(const cJSON *given)
{
    static const char *const names[SETTING_COUNT] = {"engine", "dialect", "platform", "profile", "bucket"};
    const cJSON *own = field_at(given, "cvarc");
    editor_settings read = {0};
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        const cJSON *value = field_at(own ? own : given, names[i]);
        if (value)
            read.values[i] = copy_text(&read.memory, cJSON_IsString(value) ? value->valuestring : "");
    }
    return read;
}

static const char *setting_of(const workspace *space, editor_setting which, const char *otherwise)
{
    const char *value = space->configured.values[which];
    if (!value)
        value = space->initial.values[which];
    return value && *value ? value : otherwise;
}

device_choice chosen_device(const workspace *space)
{
    const device_choice *given = &space->command_line_device;
    return (device_choice){.platform = setting_of(space, SETTING_PLATFORM, given->platform),
                           .profile = setting_of(space, SETTING_PROFILE, given->profile),
                           .bucket = setting_of(space, SETTING_BUCKET, given->bucket)};
}

const char *device_text(arena *memory, const device_choice *choice)
{
    buffer text = {.memory = memory};
    if (choice->profile || choice->platform)
        buffer_add_text(&text, choice->profile ? choice->profile : choice->platform);
    if (choice->bucket)
        buffer_add_format(&text, "%sbucket %s", text.count > 0 ? ", " : "", choice->bucket);
    return text.count > 0 ? buffer_text(&text) : NULL;
}

const char *uri_of_source(arena *memory, const workspace *space, const analysis *done, const source *file)
{
    const char *key = key_of_source(done, file);
    if (!key)
        return NULL;
    const document *open = document_of_file(space->documents, key);
    if (open)
        return open->uri;
    /* An editor takes a file for another one if it is reached around a link. */
    bool is_plain = os_is_absolute(file->path) && !strstr(file->path, "/../") && !strstr(file->path, "/./");
    return uri_of_path(memory, is_plain ? file->path : key);
}

/* ---- Checking ---- */

static void set_latest(watched_project *owner, analysis *done)
{
    if (owner->latest != owner->last_whole)
        free_analysis(owner->latest);
    owner->latest = done;
    if (done && done->is_whole) {
        free_analysis(owner->last_whole);
        owner->last_whole = done;
    }
}

typedef struct check_job {
    analysis_options options;
    const document *documents;
    analysis *done;
} check_job;

static void run_check_job(void *user)
{
    check_job *job = user;
    job->done = analyse(&job->options, job->documents);
}

/* VS Code expands neither of these in an extension's settings. */
static const char *path_of_setting(arena *scratch, const workspace *space, const char *text)
{
    static const char FOLDER[] = "${workspaceFolder}";
    const char *folder = space->folders.paths.count > 0 ? space->folders.paths.items[0] : ".";
    if (has_prefix(text, FOLDER))
        return arena_format(scratch, "%s%s", folder, text + strlen(FOLDER));
    const char *home = os_environment(scratch, os_is_absolute("C:/") ? "USERPROFILE" : "HOME");
    bool starts_at_home = text[0] == '~' && (!text[1] || text[1] == '/' || text[1] == '\\');
    if (home && starts_at_home)
        return arena_format(scratch, "%s%s", home, text + 1);
    return path_join(scratch, folder, text);
}

/* A user's settings serve all their projects, so they only fill in what a project's manifest leaves open. */
static void apply_settings(arena *scratch, const workspace *space, setup *options)
{
    const char *engine = setting_of(space, SETTING_ENGINE, NULL);
    const char *dialect_name = setting_of(space, SETTING_DIALECT, NULL);
    if (!engine && !dialect_name)
        return;
    manifest_choices settled = choices_of_manifest(options->source, space->documents);
    if (engine && !settled.settles_engine)
        options->engine = path_of_setting(scratch, space, engine);
    if (dialect_name && !settled.settles_dialect)
        options->dialect = dialect_name;
}

analysis_options options_of_project(arena *scratch, const workspace *space, const watched_project *owner)
{
    analysis_options options = space->command_line;
    options.setup.source = owner->root;
    apply_settings(scratch, space, &options.setup);
    return options;
}

static void check_if_stale(arena *scratch, workspace *space, watched_project *owner)
{
    if (!owner->is_stale)
        return;
    check_job job = {.options = options_of_project(scratch, space, owner), .documents = space->documents};
    space->ran_out_of_memory |= !run_guarded(run_check_job, &job);
    set_latest(owner, job.done);
    owner->is_stale = false;
}

static bool has_read(const watched_project *owner, const document *open)
{
    return (owner->latest && source_of_file(owner->latest, open->key)) ||
           (owner->last_whole && source_of_file(owner->last_whole, open->key));
}

/* ---- Which project a buffer belongs to ---- */

static void make_project(void *user)
{
    watched_project **result = user;
    arena memory = {0};
    watched_project *made = NEW(&memory, watched_project);
    *made = **result;
    made->root = copy_text(&memory, made->root);
    made->key = copy_text(&memory, made->key);
    made->memory = memory;
    *result = made;
}

static watched_project *project_at(arena *scratch, workspace *space, const char *root)
{
    watched_project pattern = {.root = root, .key = resolved_path(scratch, &DISK, root), .is_stale = true};
    watched_project **link = &space->projects;
    while (*link && strcmp((*link)->key, pattern.key) != 0)
        link = &(*link)->next;
    if (*link)
        return *link;
    /* Under its own guard, so that it outlasts a later failure of this message. */
    watched_project *made = &pattern;
    if (!run_guarded(make_project, (void *)&made))
        out_of_memory();
    return *link = made;
}

/* The root of the project that `check PATH` would read, if it has a manifest or a .uproject. */
static const char *root_of(arena *scratch, const workspace *space, const char *path)
{
    session run;
    start_over_buffers(&run, space->documents);
    project_location found;
    bool is_found = locate_project(&run, path, &found) && (found.manifest || found.uproject);
    const char *root = is_found ? copy_text(scratch, found.root) : NULL;
    session_end(&run);
    return root;
}

/* The root of the project that a file lies in, though it may be none of its layers. May be NULL. */
static const char *root_holding(arena *scratch, const workspace *space, const char *path)
{
    session run;
    start_over_buffers(&run, space->documents);
    const char *root = copy_text(scratch, project_holding(&run, path));
    session_end(&run);
    return root;
}

static watched_project *first_reader(arena *scratch, workspace *space, const document *open)
{
    for (watched_project *owner = space->projects; owner; owner = owner->next) {
        check_if_stale(scratch, space, owner);
        if (has_read(owner, open))
            return owner;
    }
    return NULL;
}

/* A file that lies in no project's config, such as a schema or one of the engine's, goes with a project that reads
 * it. That may be one of the editor's folders, or one around the file, with no other buffer open yet. */
static watched_project *reader_of(arena *scratch, workspace *space, const document *open)
{
    watched_project *reader = first_reader(scratch, space, open);
    if (reader)
        return reader;
    name_list folders = {0};
    EACH(const char *const, folder, space->folders.paths)
        PUSH(scratch, folders, *folder);
    for (const char *path = open->text->path; strcmp(path_folder(scratch, path), path) != 0;)
        PUSH(scratch, folders, path = path_folder(scratch, path));
    EACH(const char *const, folder, folders) {
        const char *root = root_of(scratch, space, *folder);
        if (root)
            project_at(scratch, space, root);
    }
    return first_reader(scratch, space, open);
}

static watched_project *project_of(arena *scratch, workspace *space, const document *open)
{
    if (!open->key)
        return NULL;
    const char *path = open->text->path;
    const char *name = path_name(path);
    bool is_ini = has_suffix(name, ".ini");
    bool marks_project = same_name(name, MANIFEST_NAME) || has_suffix(name, ".uproject");
    const char *root = is_ini || marks_project ? root_of(scratch, space, path) : NULL;
    watched_project *reader = root ? NULL : reader_of(scratch, space, open);
    if (!root && !reader && is_ini)
        root = root_holding(scratch, space, path);
    if (!root && !reader && is_ini && has_prefix(name, "Default"))
        root = path_folder(scratch, path);
    return root ? project_at(scratch, space, root) : reader;
}

/* ---- Keeping up ---- */

static void close_unused_projects(workspace *space)
{
    for (watched_project **link = &space->projects; *link;) {
        watched_project *owner = *link;
        const document *user = space->documents;
        while (user && user->project != owner)
            user = user->next;
        if (user) {
            link = &owner->next;
            continue;
        }
        *link = owner->next;
        set_latest(owner, NULL);
        free_analysis(owner->last_whole);
        arena memory = owner->memory;
        arena_free(&memory);
    }
}

void refresh_workspace(arena *scratch, workspace *space)
{
    for (document *open = space->documents; open; open = open->next) {
        open->is_edited = false;
        if (open->is_placed)
            continue;
        open->project = project_of(scratch, space, open);
        open->is_placed = true;
        if (open->project && !has_read(open->project, open))
            open->project->is_stale = true;
    }
    close_unused_projects(space);
    for (watched_project *owner = space->projects; owner; owner = owner->next)
        check_if_stale(scratch, space, owner);
}

void update_document(workspace *space, document *old, document *fresh)
{
    const document *changed = old ? old : fresh;
    for (watched_project *owner = space->projects; owner; owner = owner->next)
        owner->is_stale |= changed->project == owner || has_read(owner, changed);
    /* A manifest decides which engine and schemas its project reads. */
    bool may_bring_files = changed->project && !has_suffix(changed->text->path, ".ini");
    for (document *open = space->documents; open && may_bring_files; open = open->next)
        open->is_placed &= open->project != NULL;
    replace_document(&space->documents, old, fresh);
}

void outdate_everything(workspace *space)
{
    for (watched_project *owner = space->projects; owner; owner = owner->next)
        owner->is_stale = true;
    for (document *open = space->documents; open; open = open->next)
        open->is_placed = false;
}

bool notice_disk_changes(workspace *space)
{
    bool has_changed = false;
    for (watched_project *owner = space->projects; owner && !has_changed; owner = owner->next)
        has_changed = !owner->is_stale && owner->latest && is_outdated(owner->latest, space->documents);
    if (has_changed)
        outdate_everything(space);
    return has_changed;
}

void close_workspace(workspace *space)
{
    while (space->documents)
        replace_document(&space->documents, space->documents, NULL);
    close_unused_projects(space);
    arena_free(&space->initial.memory);
    arena_free(&space->configured.memory);
    arena_free(&space->folders.memory);
}
