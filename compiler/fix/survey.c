/* Decides which findings may be fixed: none in the engine's files, in a read-only file, or on an excused line. */
#include "fix/survey.h"

#include "base/findings/waivers.h"
#include "check/baseline.h"

const char *target_of(survey *done, const source *file)
{
    map_slot *slot = map_insert(&done->run.arena, &done->targets, cvc_slice_of(file->path));
    if (!slot->pointer)
        slot->pointer = arena_copy(&done->run.arena, cvc_slice_of(absolute_path(&done->run, file->path)));
    return slot->pointer;
}

const char *key_of_line(survey *done, place at)
{
    const char *target = at.file ? target_of(done, at.file) : "";
    return arena_format(&done->run.arena, "%u %s", (unsigned)original_line(&done->files, target, at.line), target);
}

static void track(survey *done, const finding *found, tracked_findings *list, map *keys)
{
    arena *memory = &done->run.arena;
    tracked_finding tracked = {.found = found, .line_key = key_of_line(done, found->at)};
    tracked.key = arena_format(memory, "%s %s", CODES[found->code].name, tracked.line_key);
    if (found->at.file)
        tracked.line = original_line(&done->files, target_of(done, found->at.file), found->at.line);
    PUSH(memory, *list, tracked);
    map_insert(memory, keys, cvc_slice_of(tracked.key));
}

static void gather_findings(survey *done, const diagnostics *diags, map *excused_lines)
{
    arena *memory = &done->run.arena;
    EACH(finding *const, item, diags->findings) {
        const finding *found = *item;
        if (found->is_excused && is_in_project(found->at))
            map_insert(memory, excused_lines, cvc_slice_of(key_of_line(done, found->at)));
        bool concerns_project = found->is_fatal || !is_engine_only(found);
        if (found->severity <= SEVERITY_WARNING && concerns_project && !is_waived(memory, found))
            track(done, found, &done->warnings, &done->warned);
        done->has_fatal |= found->is_fatal;
    }
}

/* A project's file can be a link to one of the engine's. */
static bool belongs_to_engine(survey *done, const source *file)
{
    EACH(project *const, item, done->checked.projects) {
        project *opened = *item;
        bool holds_project = opened->game.config && is_inside_tree(opened, &opened->engine, opened->game.config);
        if (!holds_project && is_inside_tree(opened, &opened->engine, file->path))
            return true;
    }
    return file->is_engine;
}

static bool is_editable(survey *done, const source *file, map *verdicts)
{
    enum { UNKNOWN, EDITABLE, CLOSED };
    arena *memory = &done->run.arena;
    map_slot *slot = map_insert(memory, verdicts, cvc_slice_of(file->path));
    if (slot->number != UNKNOWN)
        return slot->number == EDITABLE;
    slot->number = CLOSED;
    if (!file->bytes.start || belongs_to_engine(done, file))
        return false;
    bool is_read_only = os_is_read_only(file->path);
    if (is_read_only)
        PUSH(memory, done->read_only, file->path);
    if (!is_read_only || done->edits_read_only)
        slot->number = EDITABLE;
    return slot->number == EDITABLE;
}

static bool may_make_edits(survey *done, const finding *found, const map *excused_lines, map *verdicts)
{
    EACH(const text_edit, edit, found->edits) {
        place at = {edit->file, position_of(&done->run.arena, edit->file, edit->replaced.start).line};
        if (map_find(excused_lines, cvc_slice_of(key_of_line(done, at))) || !is_editable(done, edit->file, verdicts))
            return false;
    }
    return found->edits.count > 0;
}

survey *start_survey(arena *memory, const fix_request *request, draft files)
{
    survey *done = NEW(memory, survey);
    *done = (survey){.files = files, .targets.exact = true, .offered.exact = true, .warned.exact = true};
    done->edits_read_only = request->is_dry_run;
    done->file_system = draft_file_system(&done->files);
    session_start(&done->run);
    done->run.files = &done->file_system;
    done->checked = check_named(&done->run, &request->setup, &request->options, &request->paths, false);
    triage *findings = &done->checked.checked.findings;
    size_t count_before_baseline = done->run.diags.findings.count;
    if (request->baseline && !done->run.diags.cannot_run)
        apply_baseline(&done->run, request->baseline, findings);

    map excused_lines = {.exact = true};
    gather_findings(done, &done->run.diags, &excused_lines);
    EACH(session *const, other, done->checked.sessions)
        gather_findings(done, &(*other)->diags, &excused_lines);
    bool has_baseline_failed = done->run.diags.findings.count > count_before_baseline;
    if (done->run.diags.cannot_run || has_baseline_failed)
        return done;
    map verdicts = {.exact = true};
    EACH(finding *const, item, findings->unexcused) {
        bool is_wanted = (*item)->severity != SEVERITY_NOTE || request->fixes_notes;
        if (is_wanted && may_make_edits(done, *item, &excused_lines, &verdicts))
            track(done, *item, &done->offers, &done->offered);
    }
    return done;
}

void end_survey(survey *done)
{
    end_named(&done->checked);
    session_end(&done->run);
}

tracked_findings added_warnings(const survey *before, survey *after)
{
    /* Counted apart by whether they are excused, since one that drops out of the baseline is new to the user. */
    ptrdiff_t growth[CODE_COUNT][2] = {{0}};
    EACH(const tracked_finding, warning, before->warnings)
        growth[warning->found->code][warning->found->is_excused]--;
    EACH(const tracked_finding, warning, after->warnings)
        growth[warning->found->code][warning->found->is_excused]++;

    tracked_findings added = {0};
    tracked_findings on_old_lines = {0};
    EACH(const tracked_finding, warning, after->warnings) {
        const finding *found = warning->found;
        /* A platform that did not compile was not checked, so its warnings were there all along. */
        bool was_hidden = before->has_fatal && !found->is_fatal;
        if (was_hidden || growth[found->code][found->is_excused] <= 0)
            continue;
        tracked_findings *into = map_find(&before->warned, cvc_slice_of(warning->key)) ? &on_old_lines : &added;
        PUSH(&after->run.arena, *into, *warning);
    }
    return added.count > 0 ? added : on_old_lines;
}
