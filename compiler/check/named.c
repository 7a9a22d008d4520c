/* A line's fate depends on the other files, so each project is checked whole, and its findings are then narrowed. */
#include "check/named.h"

#include "base/findings/baseline.h"
#include "project/base_side.h"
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
        bool is_involved = !is_about_run && (is_named(&filter, found->at.file) ||
                                             (found->other.file && is_named(&filter, found->other.file)));
        /* A finding that is left out must not speak for a line that is kept. */
        found->is_excused = !found->is_fatal && !is_about_run && !is_involved;
        if (!found->is_excused)
            PUSH(&run->arena, kept, found);
    }
    findings->unexcused = kept;
}

/* ---- Against a base ---- */

static bool has_finding_of(const triage *findings, code which)
{
    EACH(finding *const, item, findings->unexcused)
        if ((*item)->code == which)
            return true;
    return false;
}

/* A change may well be the cure of a base that cannot be checked, so that is no failure. */
static void note_unchecked_base(session *run, const session *earlier, triage *findings)
{
    const char *reason = "it has no such project";
    EACH(finding *const, item, earlier->diags.findings)
        if ((*item)->is_fatal)
            reason = (*item)->message;
    finding *note = report(&run->diags, CODE_ASSUMED, NOWHERE,
                           "the base cannot be checked in full, so old findings may be among these: %s", reason);
    PUSH(&run->arena, findings->unexcused, note);
}

static void leave_out_base(project *present, check_options options, const char *given, triage *findings)
{
    base_side base;
    if (!find_base_side(present, given, &base)) {
        present->diags->cannot_run = true;
        return;
    }
    session earlier;
    session_start(&earlier);
    earlier.files = base.files;
    options.allows_empty = options.ignores_baseline = true;
    options.baseline = NULL;
    options.finds_idle_entries = has_finding_of(findings, CODE_IDLE_ENTRY);
    check_result checked = {0};
    if (base.exists)
        checked = check_project(&earlier, &base.setup, &options);
    if (earlier.diags.fatal_count > 0)
        note_unchecked_base(present->run, &earlier, findings);
    excuse_earlier_findings(present->run, &checked.findings.unexcused, findings);
    session_end(&earlier);
    close_base_side(&base);
}

/* The files that options name are wanted whether or not they are staged. */
static name_list paths_of_options(arena *memory, const setup *given, const check_options *options)
{
    name_list paths = {0};
    const char *single[] = {given->engine, given->hotfix, given->user_settings, options->baseline};
    for (size_t i = 0; i < COUNT_OF(single); i++)
        if (single[i])
            PUSH(memory, paths, single[i]);
    const name_list *typed[] = {&given->layers, &given->saved};
    for (size_t i = 0; i < COUNT_OF(typed); i++)
        EACH(const char *const, item, *typed[i])
            PUSH(memory, paths, *item + strcspn(*item, "=") + (strchr(*item, '=') != NULL));
    EACH(const char *const, path, given->schemas)
        PUSH(memory, paths, *path);
    return paths;
}

/* Makes the session read the staged files. NULL after reporting why. */
static revision *read_from_index(session *run, const setup *shared, const check_options *options,
                                 const name_list *paths)
{
    place at = option_place(&run->arena, "--staged");
    const char *folder = paths->count > 0 ? paths->items[0] : ".";
    while (kind_of_path(run, folder) != OS_FOLDER && strcmp(path_folder(&run->arena, folder), folder) != 0)
        folder = path_folder(&run->arena, folder);
    repository *repo = open_repository(run, folder, at);
    name_list unstaged = paths_of_options(&run->arena, shared, options);
    revision *index = repo ? open_index(run, repo, &unstaged, at) : NULL;
    if (index)
        run->files = files_of_revision(index);
    return index;
}

/* ---- Each project, and all together ---- */

static check_result check_one(session *run, const named_project *named, check_options options, check_scope scope,
                              revision *index)
{
    if (named->platform_name && options.platforms.count == 0)
        PUSH(&run->arena, options.platforms, named->platform_name);
    if (named->platform_name)
        report(&run->diags, CODE_ASSUMED, NOWHERE,
               "the files of %s under Saved/ are read as saved copies, as with --saved", named->platform_name);
    bool has_base = scope.base || scope.is_staged;
    options.mentions_sources &= named->is_whole && !has_base;
    options.finds_stale_entries &= named->is_whole && !has_base;
    check_options without_baseline = options;
    without_baseline.baseline = NULL;
    without_baseline.ignores_baseline = true;
    size_t first_own = run->diags.findings.count;
    check_result result = check_project(run, &named->setup, &without_baseline);
    if (!result.project || (index && !root_in_revision(result.project, index, "--staged")))
        return result;
    if (!named->is_whole && !scope.keeps_all) {
        note_unread(run, &named->files);
        result.findings = judge_findings(run);
        narrow(run, &named->files, first_own, &result.findings);
    }
    use_baseline_of(result.project, &options, &result.findings);
    options.guess = result.guess;
    if (has_base && !run->diags.cannot_run)
        leave_out_base(result.project, options, scope.base, &result.findings);
    return result;
}

/* The caller prints these after the sessions have ended. */
static void keep_failures(session *run, const session *other)
{
    EACH(finding *const, item, other->diags.findings) {
        const finding *found = *item;
        if (!other->diags.cannot_run || !found->is_fatal)
            continue;
        run->diags.cannot_run = true;
        place at = NOWHERE;
        if (found->at.file)
            at = option_place(&run->arena, copy_text(&run->arena, place_text(&run->arena, found->at)));
        finding *copy = report(&run->diags, found->code, at, "%s", found->message);
        if (found->cure)
            with_cure(&run->diags, copy, "%s", found->cure);
    }
}

named_result check_named(session *run, const setup *shared, const check_options *options, const name_list *paths,
                         check_scope scope)
{
    named_result result = {0};
    if (scope.is_staged && (result.index = read_from_index(run, shared, options, paths)) == NULL)
        return result;
    named_projects projects = projects_named_by(run, shared, paths);
    if (projects.count > 1 && scope.base && os_kind_of(scope.base) == OS_FOLDER)
        report(&run->diags, CODE_USAGE, NOWHERE, "a folder is the base of one project, and these are %zu",
               projects.count);
    if (projects.count == 0 && !run->diags.cannot_run)
        report(&run->diags, CODE_ASSUMED, NOWHERE, "none of these files is a project's config, so none is checked");
    if (projects.count == 0 || run->diags.cannot_run) {
        result.checked.findings = judge_findings(run);
        return result;
    }
    result.checked = check_one(run, &projects.items[0], *options, scope, result.index);
    if (result.checked.project)
        PUSH(&run->arena, result.projects, result.checked.project);
    triage *all = &result.checked.findings;
    for (size_t i = 1; i < projects.count; i++) {
        session *other = NEW(&run->arena, session);
        session_start(other);
        other->files = run->files;
        PUSH(&run->arena, result.sessions, other);
        check_result checked = check_one(other, &projects.items[i], *options, scope, result.index);
        if (checked.project)
            PUSH(&run->arena, result.projects, checked.project);
        triage more = checked.findings;
        keep_failures(run, other);
        EACH(finding *const, item, more.unexcused)
            PUSH(&run->arena, all->unexcused, *item);
        all->waived += more.waived;
        all->in_baseline += more.in_baseline;
        all->in_base += more.in_base;
        all->unlisted_parts += more.unlisted_parts;
    }
    choose_shown(run, all);
    return result;
}

void end_named(named_result *result)
{
    EACH(session *const, other, result->sessions)
        session_end(*other);
    close_revision(result->index);
}
