/* Runs `check` for the editor, and keeps the models that it built for the questions that follow. */
#include "lsp/analysis.h"

#include "base/caps.h"
#include "base/file_system.h"
#include "base/findings/baseline.h"
#include "editor/line_outcomes.h"

void start_over_buffers(session *run, const document *open)
{
    session_start(run);
    VECTOR(memory_file) buffers = {0};
    for (; open; open = open->next)
        if (open->key)
            PUSH(&run->arena, buffers, (memory_file){open->key, open->text->text});
    memory_files *overlay = NEW(&run->arena, memory_files);
    *overlay = (memory_files){buffers.items, buffers.count, &DISK};
    file_system *files = NEW(&run->arena, file_system);
    *files = file_system_of(overlay);
    run->files = files;
}

static bool keep_model(void *user, const model *built)
{
    analysis *done = user;
    PUSH(&done->run.arena, done->view.models, built);
    return true;
}

static void index_source(analysis *done, source *file)
{
    arena *memory = &done->run.arena;
    if (!file)
        return;
    source_line(memory, (place){file, 1});
    if (map_get(&done->keys_by_path, file->path))
        return;
    bool is_file = file->text.length > 0 || kind_of_path(&done->run, file->path) == OS_FILE;
    if (!is_file)
        return;
    char *key = copy_text(memory, absolute_path(&done->run, file->path));
    map_put(memory, &done->keys_by_path, file->path, key);
    if (!map_get(&done->sources_by_key, key))
        map_put(memory, &done->sources_by_key, key, file);
}

static void index_sources(analysis *done)
{
    /* A file can be read twice, and the settings point into the copy that was parsed. */
    EACH(const ini_file *const, file, done->view.files)
        index_source(done, (*file)->source);
    EACH(source *const, file, done->run.sources)
        index_source(done, *file);
    EACH(finding *const, item, done->checked.findings.shown) {
        index_source(done, (*item)->at.file);
        index_source(done, (*item)->other.file);
    }
}

static void use_baseline(analysis *done, const char *path)
{
    forget_findings(&done->run);
    apply_baseline(&done->run, path, &done->checked.findings);
    EACH(finding *const, failure, done->run.diags.findings)
        PUSH(&done->run.arena, done->checked.findings.shown, *failure);
}

static bool seems_to_lack_engine(const session *run, const project *opened)
{
    if (opened && opened->engine.config)
        return false;
    return run->diags.kept[CODE_NO_ENGINE] + run->diags.kept[CODE_DIALECT_NEEDED] > 0;
}

manifest_choices choices_of_manifest(const char *root, const document *open)
{
    session run;
    start_over_buffers(&run, open);
    manifest_choices choices = {0};
    project *opened = find_path(&run, root, MANIFEST_NAME) ? open_project(&run, &(setup){.source = root}) : NULL;
    if (opened && !opened->manifest.dialect && !opened->engine.config)
        load_config(opened, platform_named(opened, ""), "Engine"); /* Its sections may give Unreal away. */
    if (opened) {
        choices.settles_engine = !seems_to_lack_engine(&run, opened);
        choices.settles_dialect =
            opened->manifest.dialect || (choices.settles_engine && !opened->dialect->needs_engine);
    }
    session_end(&run);
    return choices;
}

analysis *analyse(const analysis_options *options, const document *open)
{
    arena home = {0};
    analysis *done = NEW(&home, analysis);
    *done = (analysis){.home = home, .sources_by_key.exact = true, .keys_by_path.exact = true};
    start_over_buffers(&done->run, open);
    setup own_setup = options->setup;
    const char **borrowed[] = {&own_setup.source, &own_setup.engine, &own_setup.dialect};
    for (size_t i = 0; i < COUNT_OF(borrowed); i++)
        *borrowed[i] = copy_text(&done->run.arena, *borrowed[i]);

    check_options checks = {.platforms = options->platforms,
                            .allows_empty = true,
                            .ignores_baseline = options->baseline != NULL,
                            .visit_model = keep_model,
                            .user = done};
    done->checked = check_project(&done->run, &own_setup, &checks);
    done->is_whole = done->checked.project && done->run.diags.fatal_count == 0;
    done->lacks_engine = seems_to_lack_engine(&done->run, done->checked.project);
    if (done->checked.project)
        done->engine_release = engine_release(done->checked.project);
    if (options->baseline)
        use_baseline(done, options->baseline);
    done->view.project = done->checked.project;
    if (done->view.project)
        done->view.files = parsed_files(done->view.project);
    prepare_to_follow(&done->view);
    index_sources(done);
    done->run.files = &DISK; /* The buffers do not last. */
    return done;
}

void free_analysis(analysis *done)
{
    if (!done)
        return;
    arena home = done->home;
    session_end(&done->run);
    arena_free(&home);
}

source *source_of_file(const analysis *done, const char *key)
{
    return key ? map_get(&done->sources_by_key, key) : NULL;
}

const char *key_of_source(const analysis *done, const source *file)
{
    return file ? map_get(&done->keys_by_path, file->path) : NULL;
}

static bool has_changed_on_disk(const source *file)
{
    arena scratch = {0};
    cvc_slice bytes;
    bool too_large;
    bool is_same = !os_read(&scratch, file->path, MAX_FILE_SIZE, &bytes, &too_large) && !too_large &&
                   bytes.length == file->bytes.length && memcmp(bytes.start, file->bytes.start, bytes.length) == 0;
    arena_free(&scratch);
    return !is_same;
}

static bool are_same_names(const name_list *names, const name_list *others)
{
    bool are_same = names->count == others->count;
    for (size_t i = 0; are_same && i < names->count; i++)
        are_same = strcmp(names->items[i], others->items[i]) == 0;
    return are_same;
}

bool is_outdated(const analysis *done, document *open)
{
    EACH(source *const, file, done->run.sources) {
        const char *key = key_of_source(done, *file);
        if (key && !document_of_file(open, key) && has_changed_on_disk(*file))
            return true;
    }
    session now;
    start_over_buffers(&now, open);
    session then = done->run; /* It has each listing already, so asking again adds nothing to it. */
    bool is_same = true;
    EACH(const char *const, folder, done->run.folders_listed)
        is_same = is_same && are_same_names(list_folder(&now, *folder), list_folder(&then, *folder));
    session_end(&now);
    return !is_same;
}
