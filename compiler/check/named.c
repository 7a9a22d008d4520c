/* A line's fate depends on the other files, so each project is checked whole, and its findings are then narrowed. */
#include "check/named.h"

#include "project/operands.h"

typedef struct file_filter {
    session *run;
    map named;
    map verdicts; /* By a source's path, since resolving one is slow. */
} file_filter;

static bool is_named(file_filter *filter, const source *file)
{
    enum { UNKNOWN, NAMED, OTHER };
    map_slot *slot = map_insert(&filter->run->arena, &filter->verdicts, cvc_slice_of(file->path));
    if (slot->number == UNKNOWN)
        slot->number = map_get(&filter->named, absolute_path(filter->run, file->path)) ? NAMED : OTHER;
    return slot->number == NAMED;
}

/* "No problems found" must not cover a file that nothing looked at. */
static void note_unread(session *run, const name_list *files)
{
    map read = {.exact = true};
    EACH(source *const, file, run->sources)
        if (!(*file)->is_engine)
            map_put(&run->arena, &read, absolute_path(run, (*file)->path), *file);
    EACH(const char *const, path, *files)
        if (has_suffix(*path, ".ini") && !map_get(&read, *path))
            report(&run->diags, CODE_ASSUMED, NOWHERE, "'%s' is no part of its project's config, so it is not checked",
                   *path);
}

static void narrow(session *run, const name_list *files, size_t first_own, triage *findings)
{
    file_filter filter = {.run = run, .named.exact = true, .verdicts.exact = true};
    EACH(const char *const, path, *files)
        map_put(&run->arena, &filter.named, *path, &filter);
    findings->waived = 0;
    EACH(finding *const, item, run->diags.findings)
        findings->waived += (*item)->is_excused && is_in_project((*item)->at) && is_named(&filter, (*item)->at.file);

    finding_list kept = {0};
    EACH(finding *const, item, findings->unexcused) {
        finding *found = *item;
        bool is_about_run = !found->at.file || found->order < first_own;
        /* A finding that is left out must not speak for a line that is kept. */
        found->is_excused = !found->is_fatal && !is_about_run && !is_named(&filter, found->at.file);
        if (!found->is_excused)
            PUSH(&run->arena, kept, found);
    }
    findings->unexcused = kept;
}

static check_result check_one(session *run, const named_project *named, check_options options, bool keeps_all)
{
    if (named->platform_name && options.platforms.count == 0)
        PUSH(&run->arena, options.platforms, named->platform_name);
    if (named->platform_name)
        report(&run->diags, CODE_ASSUMED, NOWHERE,
               "the files of %s under Saved/ are read as saved copies, as with --saved", named->platform_name);
    options.mentions_sources &= named->is_whole;
    size_t first_own = run->diags.findings.count;
    check_result result = check_project(run, &named->setup, &options);
    if (named->is_whole || keeps_all || !result.project)
        return result;
    note_unread(run, &named->files);
    result.findings = judge_findings(run);
    narrow(run, &named->files, first_own, &result.findings);
    return result;
}

/* The caller prints these after the sessions have ended. */
static void keep_failures(session *run, const session *other)
{
    EACH(finding *const, item, other->diags.findings) {
        const finding *found = *item;
        if (CODES[found->code].class != CLASS_STOP)
            continue;
        place at = NOWHERE;
        if (found->at.file)
            at = option_place(&run->arena, copy_text(&run->arena, place_text(&run->arena, found->at)));
        finding *copy = report(&run->diags, found->code, at, "%s", found->message);
        if (found->cure)
            with_cure(&run->diags, copy, "%s", found->cure);
    }
}

named_result check_named(session *run, const setup *shared, const check_options *options, const name_list *paths,
                         bool keeps_all)
{
    named_result result = {0};
    named_projects projects = projects_named_by(run, shared, paths);
    if (projects.count == 0 && !run->diags.cannot_run)
        report(&run->diags, CODE_ASSUMED, NOWHERE, "none of these files is a project's config, so none is checked");
    if (projects.count == 0 || run->diags.cannot_run) {
        result.checked.findings = judge_findings(run);
        return result;
    }
    result.checked = check_one(run, &projects.items[0], *options, keeps_all);
    if (result.checked.project)
        PUSH(&run->arena, result.projects, result.checked.project);
    triage *all = &result.checked.findings;
    for (size_t i = 1; i < projects.count; i++) {
        session *other = NEW(&run->arena, session);
        session_start(other);
        other->files = run->files;
        PUSH(&run->arena, result.sessions, other);
        check_result checked = check_one(other, &projects.items[i], *options, keeps_all);
        if (checked.project)
            PUSH(&run->arena, result.projects, checked.project);
        triage more = checked.findings;
        keep_failures(run, other);
        EACH(finding *const, item, more.unexcused)
            PUSH(&run->arena, all->unexcused, *item);
        all->waived += more.waived;
    }
    choose_shown(run, all);
    return result;
}

void end_named(named_result *result)
{
    EACH(session *const, other, result->sessions)
        session_end(*other);
}
