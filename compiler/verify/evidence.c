/* Reads a log or a dump, works out which boot it is of, and has the two compared. */
#include "verify/verify.h"

typedef struct verify_job {
    session *run;
    diagnostics *diags;
    verify_request asked;
    verify_outcome outcome;
} verify_job;

/* ---- The boot that a log describes ---- */

static const char *build_of(const engine_log *log)
{
    /* The editor's own sections may be lost with the log's start. */
    bool has_editors_profile =
        log->profile && has_suffix(log->profile, "Editor") && !has_suffix(log->profile, "NoEditor");
    if (log->is_editor || (has_editors_profile && !log->has_start))
        return BUILD_NAMES[BUILD_EDITOR];
    if (!log->configuration)
        return NULL;
    bool is_named = same_name(log->configuration, "Test") || same_name(log->configuration, "Shipping");
    return is_named ? log->configuration : BUILD_NAMES[BUILD_DEVELOPMENT];
}

static const char *target_of(const engine_log *log)
{
    if (log->is_editor || !log->profile)
        return NULL;
    if (has_suffix(log->profile, "Server"))
        return TARGET_NAMES[TARGET_SERVER];
    return has_suffix(log->profile, "Client") ? TARGET_NAMES[TARGET_CLIENT] : NULL;
}

/* The editor shows itself by a section that precedes the first level. */
static bool shows_build(const engine_log *log)
{
    EACH(const logged, line, log->lines)
        if (line->kind == LOGGED_SECTION && strchr(line->name, '@'))
            return true;
    return log->is_editor || log->names_executable;
}

static void fill_in(const char **option, const char *logged_value)
{
    if (!*option)
        *option = logged_value;
}

static void complete_request(arena *memory, verify_request *asked, const engine_log *log)
{
    if (log->platform && asked->device.platforms.count == 0)
        PUSH(memory, asked->device.platforms, log->platform);
    fill_in(&asked->setup.build, build_of(log));
    fill_in(&asked->setup.target, target_of(log));
    fill_in(&asked->setup.launch, log->command_line);
    asked->setup.launch = with_logged_fragments(memory, log, asked->setup.launch);
    fill_in(&asked->device.bucket, log->bucket);
    if (log->version)
        asked->setup.last_dialect = arena_format(memory, "ue%s", log->version);
    asked->device.logged_profile = log->profile;
    asked->device.logged_at = (place){log->file, log->profile_line};
}

/* Engine config changes in every patch, so this can explain every difference. */
static void warn_of_other_release(verify_job *job, project *opened, const engine_log *log)
{
    const char *ours = log->release ? engine_release(opened) : NULL;
    if (!ours || same_name(ours, log->release) || same_name(ours, log->version))
        return;
    finding *found = report_about(job->diags, CODE_ASSUMED, (place){log->file, log->version_line}, "release",
                                  "this log is from Unreal %s, but the engine's folder is %s, so its config may differ",
                                  log->release, ours);
    with_cure(job->diags, found, "pass --engine with the folder of Unreal %s", log->release);
    job->outcome.leading_findings = job->diags->findings.count;
}

static void note_other_dialect(const project *opened, const engine_log *log)
{
    bool is_exact;
    if (log->version && dialect_named(opened->setup.last_dialect, &is_exact) != opened->dialect)
        report_about(opened->diags, CODE_ASSUMED, (place){log->file, log->version_line}, "version",
                     "this log is from Unreal %s, but the config is read as %s", log->version, opened->dialect->name);
}

static void note_gaps(const device_view *view, const engine_log *log, bool guesses_bucket)
{
    if (!log->has_start)
        report_about(view->diags, CODE_ASSUMED, (place){log->file, 0}, "start",
                     "this log lacks the start of boot, so only the rest is compared");
    if (guesses_bucket)
        report_about(view->diags, CODE_ASSUMED, (place){log->file, 0}, "bucket",
                     "this log names no memory bucket, so this is %s", view->label.bucket);
    if (log->next_boot_line)
        report_about(view->diags, CODE_ASSUMED, (place){log->file, log->next_boot_line}, "boots",
                     "another boot starts here; only the first is compared");
}

static void take_saved_levels(const device_view *view, const engine_log *log)
{
    size_t count = adopt_logged_levels(view->trace, log, is_editor_session(view->source->project));
    if (count > 0)
        report_about(view->diags, CODE_ASSUMED, (place){log->file, 0}, "levels",
                     "the saved level%s of %zu group%s came from this log, as no --user-settings was given",
                     plural(count), count, plural(count));
}

static const device_view *logged_boot(verify_job *job, const engine_log *log, guesses *guessed)
{
    verify_request *asked = &job->asked;
    guessed->build = !asked->setup.build && !shows_build(log);
    complete_request(&job->run->arena, asked, log);
    project *opened = open_project(job->run, &asked->setup);
    if (!opened)
        return NULL;
    warn_of_other_release(job, opened, log);
    note_other_dialect(opened, log);
    device_view *view = choose_device(source_of_project(opened), &asked->device);
    if (!view)
        return NULL;
    bool guesses_bucket = !asked->device.bucket && view->profile->bucket_mask;
    bool guesses_profile = !asked->device.profile && !log->profile && !view->profile_is_forced;
    guessed->profile = !log->has_start && (guesses_profile || guesses_bucket);
    note_gaps(view, log, guesses_bucket);
    view->trace = trace_start(view->model);
    if (!asked->setup.user_settings)
        take_saved_levels(view, log);
    return trace_profile(view->trace, view->profile, view->bucket) ? view : NULL;
}

/* ---- Comparing ---- */

static void refuse_empty(diagnostics *diags, source *file)
{
    with_cure(diags, report(diags, CODE_EMPTY_INPUT, (place){file, 0}, "there is nothing to compare here"),
              "give a log that starts at boot, from a build that logs, or the file that `DumpCVars -csv` writes");
}

static const device_view *compare_dump(verify_job *job, source *file)
{
    dump_rows rows;
    if (!read_dump(job->diags, file, &rows))
        return NULL;
    project *opened = open_project(job->run, &job->asked.setup);
    const device_view *view = opened ? boot_device(source_of_project(opened), &job->asked.device) : NULL;
    if (view)
        job->outcome.found = verify_dump(view->trace, file, &rows);
    return view;
}

static const device_view *compare_log(verify_job *job, source *file)
{
    engine_log log = read_log(&job->run->arena, file);
    if (log.lines.count == 0) {
        refuse_empty(job->diags, file);
        return NULL;
    }
    guesses guessed = {0};
    const device_view *view = logged_boot(job, &log, &guessed);
    if (view)
        job->outcome.found = verify_log(view->trace, &log, guessed);
    return view;
}

/* The log of a crash can end in NULs, and what precedes them is still good. */
static source *read_evidence(session *run, const char *path)
{
    decoded how;
    source *file = read_source(run, path, DECODE_AS_MEANT, &how);
    if (!file || !how.lost_text)
        return file;
    if (is_dump(file)) {
        report(&run->diags, CODE_BAD_INPUT, (place){file, 0}, "this dump is damaged: it holds a NUL byte");
        return NULL;
    }
    report_about(&run->diags, CODE_ASSUMED, (place){file, 0}, "text", "this is read only up to its first NUL byte");
    return file;
}

verify_outcome verify_evidence(session *run, const verify_request *request)
{
    verify_job job = {.run = run, .diags = &run->diags, .asked = *request};
    source *file = read_evidence(run, request->evidence);
    if (!file)
        return job.outcome;
    const device_view *view = is_dump(file) ? compare_dump(&job, file) : compare_log(&job, file);
    if (!view)
        return job.outcome;
    job.outcome.label = view->label;
    job.outcome.was_compared = job.outcome.found.compared > 0;
    if (!job.outcome.was_compared)
        refuse_empty(job.diags, file);
    return job.outcome;
}
