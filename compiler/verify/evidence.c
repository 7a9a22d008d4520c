/* Reads a log or a dump, works out which boot it is of, and has the two compared. */
#include "verify/verify.h"

#include "query/logged_device.h"

typedef struct verify_job {
    session *run;
    diagnostics *diags;
    verify_request asked;
    verify_outcome outcome;
} verify_job;

/* ---- The boot that a log describes ---- */

/* The editor shows itself by a section that precedes the first level. */
static bool shows_build(const engine_log *log)
{
    EACH(const logged, line, log->lines)
        if (line->kind == LOGGED_SECTION && strchr(line->name, '@'))
            return true;
    return log->is_editor || log->names_executable;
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
    complete_setup(&job->run->arena, log, &asked->setup);
    complete_question(&job->run->arena, log, &asked->device);
    project *opened = open_project(job->run, &asked->setup);
    if (!opened)
        return NULL;
    if (warn_of_other_release(opened, log))
        job->outcome.leading_findings = job->diags->findings.count;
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
