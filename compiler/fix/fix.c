/* Edits are tried on a copy of the draft, along with the fixes that they bring to light. The copy is kept if it has no
 * new warning in any view, and after deletions only if every result is the same too. Otherwise the edits are tried in
 * halves. */
#include "fix/fix.h"

#include "syntax/traps.h"

/* Each trial checks the whole project, so these bound the work on a tree where many edits fail. */
enum { MOST_ROUNDS = 32, MOST_PASSES = 32, MOST_FAILED_TRIALS = 64 };

typedef struct fixer {
    arena *memory;
    checked_draft *original, *kept;
    checked_draft *proved; /* While deletions are kept on trust, the draft from before them. Otherwise NULL. */
    fix_records fixed;
    map reasons; /* By an offer's key: why it was withheld. */
    size_t failed_trials;
    bool has_cured; /* Some edit that was kept is no deletion, so values may have changed. */
} fixer;

typedef struct key_range {
    const char *const *items;
    size_t count;
} key_range;

typedef struct trial {
    checked_draft *latest; /* The fixer's own until an edit is made. */
    map wanted;
    map revived; /* The keys of the lines under a header that was edited. */
    bool deletes;
    fix_records fixed;
    const char *failure;
} trial;

/* The edits of one round to one file. */
typedef struct file_edits {
    const char *target;
    text_edits edits;
} file_edits;

typedef struct round_edits {
    VECTOR(file_edits) files;
    map taken_lines;
} round_edits;

static bool is_deletion(const tracked_finding *offer)
{
    return has_trait(offer->found->code, DELETES_LINES);
}

static fix_record record_of(const fixer *job, viewed_draft *from, const tracked_finding *offer, const char *text)
{
    const source *file = offer->found->at.file ? offer->found->at.file : offer->found->edits.items->file;
    return (fix_record){
        offer->found->code, copy_text(job->memory, file->path), copy_text(job->memory, target_of(from, file)),
        offer->line,        copy_text(job->memory, text),       is_deletion(offer) ? offer->found->edits.count : 0};
}

/* A deleted line is quoted, since nothing else is left of it. */
static const char *what_was_fixed(viewed_draft *from, const tracked_finding *offer)
{
    if (!is_deletion(offer))
        return offer->found->message;
    cvc_slice line = cvc_text_trim(span_text(offer->found->at.file, offer->found->edits.items->replaced));
    return arena_format(&from->run.arena, "'%.*s' changes no value or tag", (int)line.length, line.start);
}

static cvc_slice line_of_edit(viewed_draft *from, const text_edit *edit)
{
    uint32_t line = position_of(&from->run.arena, edit->file, edit->replaced.start).line;
    return cvc_slice_of(key_of_line(from, (place){edit->file, line}));
}

static text_edits *edits_to_file(viewed_draft *from, round_edits *round, const source *file)
{
    const char *target = target_of(from, file);
    EACH(file_edits, known, round->files)
        if (strcmp(known->target, target) == 0)
            return &known->edits;
    PUSH(&from->run.arena, round->files, (file_edits){.target = target});
    return &LAST(round->files).edits;
}

/* A line takes one finding's edits in a round. The others wait for the next, which sees the line as it has become. */
static bool take_edits(viewed_draft *from, round_edits *round, const finding *found)
{
    arena *memory = &from->run.arena;
    EACH(const text_edit, edit, found->edits)
        if (map_find(&round->taken_lines, line_of_edit(from, edit)))
            return false;
    EACH(const text_edit, edit, found->edits) {
        map_insert(memory, &round->taken_lines, line_of_edit(from, edit));
        text_edits *edits = edits_to_file(from, round, edit->file);
        PUSH(memory, *edits, *edit);
    }
    return true;
}

/* A header's cure brings its lines to life, and their faults are not the cure's. */
static void note_revived_lines(const fixer *job, trial *attempt, viewed_draft *from, const text_edit *edit)
{
    arena *memory = &from->run.arena;
    place at = {edit->file, position_of(memory, edit->file, edit->replaced.start).line};
    if (!is_like_header(source_line(memory, at)))
        return;
    do {
        map_put(job->memory, &attempt->revived, copy_text(job->memory, key_of_line(from, at)), attempt);
        at.line++;
    } while (at.line <= edit->file->line_starts.count && !is_like_header(source_line(memory, at)));
}

static bool is_part_of_trial(const fixer *job, const trial *attempt, const tracked_finding *offer)
{
    if (map_find(&attempt->wanted, cvc_slice_of(offer->key)))
        return true;
    const finding *earlier = map_get(&checked_in(job->kept, ASKED_VIEW)->findings_by_key, offer->key);
    bool came_to_light = !(earlier && earlier->edits.count > 0) && is_deletion(offer) == attempt->deletes;
    /* Further deletions join only to save a proof, so not while a failure is being searched for. */
    bool may_join = !attempt->deletes || job->failed_trials == 0;
    return came_to_light && may_join && is_offered_to_team(attempt->latest, offer);
}

static void drop_draft(const fixer *job, checked_draft *done)
{
    if (done != job->kept && done != job->original && done != job->proved)
        end_checked_draft(done);
}

/* False once there is nothing more to do. */
static bool run_round(const fixer *job, trial *attempt)
{
    viewed_draft *from = checked_in(attempt->latest, ASKED_VIEW);
    round_edits round = {.taken_lines.exact = true};
    EACH(const tracked_finding, offer, from->offers) {
        if (!is_part_of_trial(job, attempt, offer) || !take_edits(from, &round, offer->found))
            continue;
        PUSH(job->memory, attempt->fixed, record_of(job, from, offer, what_was_fixed(from, offer)));
        if (!attempt->deletes)
            note_revived_lines(job, attempt, from, offer->found->edits.items);
    }
    draft files = copy_draft(job->memory, &attempt->latest->files);
    EACH(const file_edits, file, round.files)
        if (!attempt->failure)
            attempt->failure = edit_draft(job->memory, &files, copy_text(job->memory, file->target), &file->edits);
    if (round.files.count == 0 || attempt->failure)
        return false;
    drop_draft(job, attempt->latest);
    attempt->latest = start_checked_draft(job->original, files);
    return true;
}

/* NULL if every view gives the same results. */
static const char *difference_between(const fixer *job, checked_draft *before, checked_draft *after)
{
    arena scratch = {0};
    effects found = effects_between(&scratch, before, after);
    const char *label = found.views.count > 0 ? found.views.items->label : NULL;
    const char *difference = NULL;
    if (label)
        difference = arena_format(job->memory, "with %s, the results are not the same without this line", label);
    else if (found.views.count > 0)
        difference = "the results are not the same without this line";
    else if (found.gaps.count > 0)
        difference = "it cannot be proved that the results are the same without this line";
    arena_free(&scratch);
    return difference;
}

static void withhold(fixer *job, const char *key, const char *reason)
{
    map_put(job->memory, &job->reasons, key, copy_text(job->memory, reason));
}

static const char *reason_from(const fixer *job, const finding *added, size_t view)
{
    const char *label = view == ASKED_VIEW ? NULL : job->kept->views->items[view].label;
    return arena_format(job->memory, "%sthe fix would bring a new %s: %s [%s]",
                        label ? arena_format(job->memory, "with %s, ", label) : "", severity_name(added->severity),
                        added->message, CODES[added->code].name);
}

/* A new warning mostly names the line whose edit brought it, which saves searching for that. */
static void withhold_named_lines(fixer *job, trial *attempt, const tracked_findings *added, size_t view)
{
    arena scratch = {0};
    map by_line = {.exact = true};
    EACH(tracked_finding, warning, *added)
        map_put(&scratch, &by_line, warning->line_key, warning);
    const viewed_draft *asked = checked_in(job->kept, ASKED_VIEW);
    EACH(const tracked_finding, offer, asked->offers) {
        const tracked_finding *warning = map_get(&by_line, offer->line_key);
        if (warning && map_find(&attempt->wanted, cvc_slice_of(offer->key)))
            withhold(job, copy_text(job->memory, offer->key), reason_from(job, warning->found, view));
    }
    arena_free(&scratch);
}

static void judge_trial(fixer *job, trial *attempt)
{
    if (attempt->failure || attempt->latest == job->kept)
        return;
    const project_views *views = job->kept->views;
    for (size_t view = 0; view < views->count && !attempt->failure; view++) {
        /* A variant whose results stay the same has nothing new to warn of. */
        if (attempt->deletes && view != views->items[view].main_view)
            continue;
        tracked_findings added = added_warnings(job->kept, attempt->latest, &attempt->revived, view);
        if (added.count > 0) {
            attempt->failure = reason_from(job, added.items->found, view);
            withhold_named_lines(job, attempt, &added, view);
        }
    }
    if (!attempt->failure && attempt->deletes && !job->proved)
        attempt->failure = difference_between(job, job->kept, attempt->latest);
}

/* Keeps the edits of these offers, or returns why not. */
static const char *try_together(fixer *job, const name_list *keys, bool deletes)
{
    arena scratch = {0};
    trial attempt = {.latest = job->kept, .wanted.exact = true, .revived.exact = true, .deletes = deletes};
    EACH(const char *const, key, *keys)
        map_insert(&scratch, &attempt.wanted, cvc_slice_of(*key));
    for (size_t rounds = 1; !attempt.failure && run_round(job, &attempt); rounds++)
        if (rounds == MOST_ROUNDS)
            attempt.failure = "each fix calls for another";
    judge_trial(job, &attempt);
    arena_free(&scratch);
    if (attempt.failure) {
        drop_draft(job, attempt.latest);
        return attempt.failure;
    }
    checked_draft *outdated = job->kept;
    job->kept = attempt.latest;
    job->has_cured |= !deletes;
    drop_draft(job, outdated);
    EACH(const fix_record, record, attempt.fixed)
        PUSH(job->memory, job->fixed, *record);
    return NULL;
}

static name_list not_withheld(const fixer *job, key_range keys)
{
    name_list open = {0};
    EACH(const char *const, key, keys)
        if (!map_get(&job->reasons, *key))
            PUSH(job->memory, open, *key);
    return open;
}

static bool try_offers(fixer *job, key_range keys, bool deletes);

/* For offers that fail together. If one half is kept, the fault is in the other, so that is not tried whole. */
static void try_halves(fixer *job, key_range keys, bool deletes)
{
    size_t half = keys.count / 2;
    key_range rest = {keys.items + half, keys.count - half};
    if (try_offers(job, (key_range){keys.items, half}, deletes) && rest.count > 1)
        try_halves(job, rest, deletes);
    else
        try_offers(job, rest, deletes);
}

/* Returns whether they were all kept at the first try. */
static bool try_offers(fixer *job, key_range keys, bool deletes)
{
    name_list open = not_withheld(job, keys);
    if (open.count == 0 || job->failed_trials >= MOST_FAILED_TRIALS)
        return false;
    size_t withheld_before = job->reasons.count;
    const char *failure = try_together(job, &open, deletes);
    if (!failure)
        return true;
    job->failed_trials++;
    if (job->reasons.count > withheld_before)
        try_offers(job, (key_range){open.items, open.count}, deletes);
    else if (open.count == 1)
        withhold(job, open.items[0], failure);
    else
        try_halves(job, (key_range){open.items, open.count}, deletes);
    return false;
}

/* Comparing results costs more than a check and seldom fails, so it is done once for all that bring no warning. Only if
 * that fails is each trial compared. */
static void try_deletions(fixer *job, key_range keys)
{
    checked_draft *before = job->kept;
    size_t fixed_before = job->fixed.count;
    job->proved = before;
    try_offers(job, keys, true);
    job->proved = NULL;
    checked_draft *after = job->kept;
    if (after == before || !difference_between(job, before, after)) {
        drop_draft(job, before);
        return;
    }
    job->kept = before;
    job->fixed.count = fixed_before;
    job->failed_trials++;
    drop_draft(job, after);
    try_offers(job, keys, true);
}

/* Returns whether it fixed anything. */
static bool try_all(fixer *job, bool deletes)
{
    name_list keys = {0};
    const viewed_draft *asked = checked_in(job->kept, ASKED_VIEW);
    EACH(const tracked_finding, offer, asked->offers) {
        if (!is_offered_to_team(job->kept, offer))
            withhold(job, copy_text(job->memory, offer->key),
                     "only a personal file or an option of this run calls for it");
        else if (is_deletion(offer) == deletes)
            PUSH(job->memory, keys, copy_text(job->memory, offer->key));
    }
    size_t fixed_before = job->fixed.count;
    job->failed_trials = 0;
    if (deletes)
        try_deletions(job, (key_range){keys.items, keys.count});
    else
        try_offers(job, (key_range){keys.items, keys.count}, false);
    return job->fixed.count > fixed_before;
}

/* Any edit may have cleared the way for a cure, but more deletions do not help a deletion that was withheld. */
static void forget_withheld_cures(fixer *job)
{
    map kept_reasons = {.exact = true};
    const viewed_draft *asked = checked_in(job->kept, ASKED_VIEW);
    EACH(const tracked_finding, offer, asked->offers) {
        const map_slot *reason = map_find(&job->reasons, cvc_slice_of(offer->key));
        if (reason && is_deletion(offer))
            map_put(job->memory, &kept_reasons, reason->key, reason->pointer);
    }
    job->reasons = kept_reasons;
}

/* Lines are deleted only when all else is fixed, since a fix can give a line something to do. */
static bool run_pass(fixer *job)
{
    forget_withheld_cures(job);
    if (!try_all(job, false))
        return try_all(job, true);
    job->reasons = (map){.exact = true};
    return true;
}

static int compare_records(const void *left_item, const void *right_item)
{
    const fix_record *left = left_item;
    const fix_record *right = right_item;
    int order = strcmp(left->path, right->path);
    if (order == 0)
        order = (left->line > right->line) - (left->line < right->line);
    return order != 0 ? order : (int)left->code - (int)right->code;
}

static void list_leftovers(const fixer *job, fix_result *result)
{
    viewed_draft *asked = checked_in(job->kept, ASKED_VIEW);
    EACH(const tracked_finding, offer, asked->offers) {
        const char *reason = map_get(&job->reasons, offer->key);
        PUSH(job->memory, result->withheld,
             record_of(job, asked, offer, reason ? reason : "too many other fixes failed before it was tried"));
    }
    SORT(result->withheld, compare_records);
    name_list read_only = {0};
    const name_list *lists[] = {&checked_in(job->original, ASKED_VIEW)->read_only, &asked->read_only};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        EACH(const char *const, path, *lists[i])
            add_name_once(job->memory, &read_only, copy_text(job->memory, *path));
    EACH(const char *const, path, read_only)
        PUSH(job->memory, result->skipped, (skipped_file){*path, "it is read-only; check it out, or make it writable"});
}

static void save_files(const fixer *job, bool is_dry_run, fix_result *result)
{
    EACH(const draft_file, file, job->kept->files) {
        const char *failure = is_dry_run ? NULL : save_draft_file(job->memory, file);
        if (failure) {
            PUSH(job->memory, result->skipped, (skipped_file){file->path, copy_text(job->memory, failure)});
            continue;
        }
        PUSH(job->memory, result->files, *file);
        /* Views of the original that are yet to be checked must not see the new text. */
        PUSH(job->memory, job->original->files, (draft_file){.target = file->target, .after = file->before});
    }
    EACH(const fix_record, record, job->fixed)
        if (find_draft_file(&result->files, record->target))
            PUSH(job->memory, result->fixed, *record);
    SORT(result->fixed, compare_records);
}

fix_result fix_findings(arena *memory, const fix_request *request)
{
    checked_draft *original = check_the_original(memory, request, NEW(memory, project_views));
    fixer job = {.memory = memory, .original = original, .kept = original, .reasons.exact = true};
    for (size_t passes = 0; passes < MOST_PASSES && run_pass(&job);)
        passes++;

    const viewed_draft *asked = checked_in(original, ASKED_VIEW);
    const project *first = asked->checked.checked.project;
    fix_result result = {.original = original, .fixed_draft = job.kept, .could_check = !asked->run.diags.cannot_run};
    result.project_folder = os_absolute(memory, first && first->game.root ? first->game.root : ".");
    list_leftovers(&job, &result);
    save_files(&job, request->is_dry_run, &result);
    bool is_saved_whole = result.files.count == job.kept->files.count;
    if (!is_saved_whole) {
        end_checked_draft(job.kept);
        result.fixed_draft = start_checked_draft(original, result.files);
    }
    if (result.files.count > 0 && (job.has_cured || !is_saved_whole))
        result.effects = effects_between(memory, original, result.fixed_draft);
    return result;
}

void end_fix(fix_result *result)
{
    end_checked_draft(result->fixed_draft);
    end_checked_draft(result->original);
}
