/* Tells a tree from a blob and a folder of blobs, and opens each to suit the other side. */
#include "diff/sources.h"

#include "query/logged_device.h"

bool take_running_options(diff_job *job)
{
    setup *options = &job->asked.setup;
    if (options->overlays.count + options->states.count + job->asked.against_overlays.count == 0)
        return true;
    running_options *taken = job->running = NEW(job->memory, running_options);
    taken->states = options->states;
    job->result->running = taken;
    if (!read_overlay_files(job->run, &options->overlays, &taken->overlays[0]))
        return false;
    EACH(const overlay_file, file, taken->overlays[0])
        PUSH(job->memory, taken->overlays[1], *file);
    options->overlays = options->states = (name_list){0};
    return read_overlay_files(job->run, &job->asked.against_overlays, &taken->overlays[1]);
}

static bool is_blob_folder(session *run, const char *path)
{
    return kind_of_path(run, path) == OS_FOLDER && find_by_extension(run, path, ".cvb") &&
           !find_path(run, path, "Config") && !find_path(run, path, "cvarc.yaml") &&
           !find_by_extension(run, path, ".ini") && !find_by_extension(run, path, ".uproject");
}

static void add_blob(diff_job *job, diff_source *from, const char *path, const name_list *platforms)
{
    /* The options of a tree are for the other source. */
    setup options = {.source = path, .build = job->asked.setup.build, .dialect = job->asked.setup.dialect};
    const query_source *opened = open_blob_source(job->run, &options, platforms);
    if (!opened)
        return;
    diff_side *side = new_side(job->memory, opened->blob, NULL);
    if (map_get(&from->blobs, side->info.platform))
        report(job->diags, CODE_USAGE, option_place(job->memory, path),
               "this folder has another blob for %s; name the one to compare", side->info.platform);
    map_put(job->memory, &from->blobs, side->info.platform, side);
    PUSH(job->memory, from->platforms, side->info.platform);
}

static void open_blobs(diff_job *job, diff_source *from)
{
    from->is_one_blob = names_blob(job->run, from->path);
    if (from->is_one_blob) {
        job->asked.platforms = last_value_only(job->diags, "platform", &job->asked.platforms);
        add_blob(job, from, from->path, &job->asked.platforms);
        return;
    }
    if (!is_blob_folder(job->run, from->path))
        return;
    /* --platform picks from a folder, so it does not contradict the other blobs there. */
    const name_list any_platform = {0};
    const name_list *names = list_folder(job->run, from->path);
    EACH(const char *const, name, *names)
        if (has_suffix(*name, ".cvb"))
            add_blob(job, from, path_join(job->memory, from->path, *name), &any_platform);
}

static const diff_side *first_blob(const diff_source *from)
{
    return from->blobs.count > 0 ? map_get(&from->blobs, from->platforms.items[0]) : NULL;
}

static bool has_preview(const diff_request *asked)
{
    return asked->against_layers.count > 0 || asked->against_sets.count > 0 || asked->against_hotfix;
}

bool changes_second_tree(const diff_request *asked)
{
    return asked->against_engine || has_preview(asked);
}

static name_list joined_lists(arena *memory, const name_list *first, const name_list *second)
{
    name_list all = {0};
    EACH(const char *const, item, *first)
        PUSH(memory, all, *item);
    EACH(const char *const, item, *second)
        PUSH(memory, all, *item);
    return all;
}

static setup second_setup(arena *memory, const diff_request *asked)
{
    setup options = asked->setup;
    if (asked->against_engine)
        options.engine = asked->against_engine;
    if (asked->against_hotfix)
        options.hotfix = asked->against_hotfix;
    options.layers = joined_lists(memory, &options.layers, &asked->against_layers);
    options.sets = joined_lists(memory, &options.sets, &asked->against_sets);
    return options;
}

/* A tree is read as the build that the other side was baked for, unless --build says otherwise. */
static void open_tree_source(diff_job *job, diff_source *from, const diff_source *other, setup options)
{
    options.source = from->given;
    const diff_side *baked = first_blob(other);
    if (baked && !options.build)
        options.build = baked->info.build;
    from->project = open_project(job->run, &options);
    const name_list any_platform = {0};
    if (!from->project)
        return;
    platform_list all = platforms_named_or_all(from->project, &any_platform);
    EACH(platform *, item, all)
        PUSH(job->memory, from->platforms, (*item)->name);
}

static void refuse_options_without_a_tree(diff_job *job)
{
    if (!first_blob(&job->sources[1]))
        return;
    place at = option_place(job->memory, job->sources[1].path);
    if (job->asked.against_engine)
        refuse_tree_option(job->diags, at, "against-engine");
    if (has_preview(&job->asked))
        report(job->diags, CODE_USAGE, at,
               "--against-layer, --against-set and --against-hotfix need the project's folder, not a blob");
    if (!first_blob(&job->sources[0]))
        return;
    refuse_tree_options(job->diags, at, &job->asked.setup);
    if (job->asked.setup.launch)
        refuse_tree_option(job->diags, at, "launch");
}

/* A blob was baked without the log's build and switches, and so a tree is read without them too. */
static void take_log(diff_job *job)
{
    const engine_log *log = job->asked.log ? take_logged_device(job->run, job->asked.log, &job->device) : NULL;
    if (log && !first_blob(&job->sources[0]) && !first_blob(&job->sources[1]))
        complete_setup(job->memory, log, &job->asked.setup);
}

/* The base's files reach the present ones too, so one session reads both sides. */
static bool open_base_and_present(diff_job *job)
{
    diff_source *before = &job->sources[0];
    diff_source *present = &job->sources[1];
    const diff_request *asked = &job->asked;
    present->given = asked->setup.source;
    present->path = present->given ? present->given : ".";
    if (asked->second_source || asked->against_engine || names_blob(job->run, present->given)) {
        report(job->diags, CODE_USAGE, NOWHERE,
               "--base compares one project with its earlier self, so it takes no blob, "
               "no second SOURCE and no --against-engine");
        return false;
    }
    take_log(job);
    open_tree_source(job, present, before, second_setup(job->memory, asked));
    if (!present->project || !find_base_side(present->project, asked->base, &job->base))
        return false;
    if (!job->base.exists) {
        report(job->diags, CODE_EMPTY_INPUT, option_place(job->memory, "--base"), "%s is older than this project",
               asked->base);
        return false;
    }
    job->run->files = job->base.files;
    before->given = before->path = job->base.setup.source;
    if (job->base.revision)
        before->path = arena_format(job->memory, "%s, as %s", asked->base, before->given);
    setup options = asked->setup;
    options.present = present->project;
    open_tree_source(job, before, present, options);
    return job->diags->fatal_count == 0;
}

/* As when one side is a bare copy of Config/. Nearly every difference would then be the engine's. */
static void warn_if_one_lacks_engine(diff_job *job)
{
    for (size_t i = 0; i < 2; i++) {
        const project *bare = job->sources[i].project;
        const project *other = job->sources[1 - i].project;
        if (!bare || !other || bare->engine.config || bare->setup.dialect || bare->manifest.dialect)
            continue;
        if (other->dialect->needs_engine && !bare->dialect->needs_engine)
            with_cure(job->diags,
                      report(job->diags, CODE_NO_ENGINE, NOWHERE,
                             "'%s' is read as native, with no engine, and '%s' as %s, so they differ by that too",
                             job->sources[i].path, job->sources[1 - i].path, other->dialect->name),
                      "to give both the same engine and dialect, run `cvarc diff \"%s\" --base \"%s\"`",
                      job->sources[1 - i].path, job->sources[i].path);
    }
}

bool open_sources(diff_job *job)
{
    if (job->asked.base)
        return open_base_and_present(job);
    diff_source *sources = job->sources;
    const diff_request *asked = &job->asked;
    sources[0].given = asked->setup.source;
    sources[1].given = asked->second_source ? asked->second_source : asked->setup.source;
    for (size_t i = 0; i < 2; i++)
        sources[i].path = sources[i].given ? sources[i].given : ".";
    open_blobs(job, &sources[0]);
    open_blobs(job, &sources[1]);
    refuse_options_without_a_tree(job);
    take_log(job);
    if (job->diags->fatal_count > 0)
        return false;
    if (!first_blob(&sources[0]))
        open_tree_source(job, &sources[0], &sources[1], asked->setup);
    if (!asked->second_source && !changes_second_tree(asked))
        sources[1] = sources[0];
    else if (!first_blob(&sources[1]))
        open_tree_source(job, &sources[1], &sources[0], second_setup(job->memory, asked));
    warn_if_one_lacks_engine(job);
    return job->diags->fatal_count == 0;
}

void close_sources(diff_job *job)
{
    close_base_side(&job->base);
    const project *earlier = job->asked.base ? job->sources[0].project : NULL;
    if (!earlier)
        return;
    size_t kept = 0;
    EACH(finding *, item, job->diags->findings)
        if ((*item)->is_fatal || !(*item)->at.file || !path_below(earlier->game.root, (*item)->at.file->path))
            job->diags->findings.items[kept++] = *item;
    job->diags->findings.count = kept;
}

const char *source_label(arena *memory, const diff_source *from)
{
    const project *opened = from->project;
    const diff_side *baked = first_blob(from);
    if (!opened)
        return baked ? arena_format(memory, "%s (%s, %s)", from->path, baked->info.build, baked->info.dialect) : "";
    const char *engine = opened->engine.root ? arena_format(memory, ", engine %s", opened->engine.root) : "";
    return arena_format(memory, "%s (%s, %s%s)", from->path, BUILD_NAMES[opened->build], opened->dialect->name, engine);
}

const char *preview_text(arena *memory, const diff_request *asked)
{
    name_list parts = {0};
    EACH(const char *const, layer, asked->against_layers)
        PUSH(memory, parts, arena_format(memory, "layer %s", *layer));
    if (asked->against_hotfix)
        PUSH(memory, parts, arena_format(memory, "hotfix %s", asked->against_hotfix));
    EACH(const char *const, path, asked->against_overlays)
        PUSH(memory, parts, arena_format(memory, "overlay %s", *path));
    EACH(const char *const, assignment, asked->against_sets)
        PUSH(memory, parts, *assignment);
    return parts.count > 0 ? arena_format(memory, " with %s", join_names(memory, &parts, parts.count)) : "";
}
