/* Edits are tried on a copy of the draft, along with the fixes that they bring to light. The copy is kept if it has no
 * new warning, and after deletions only if every result is the same too. Otherwise the edits are tried in halves. */
#include "fix/fix.h"

#include "check/checks.h"
#include "syntax/stray_characters.h"

/* Each trial checks the whole project, so these bound the work on a tree where many edits fail. */
enum { MOST_ROUNDS = 32, MOST_PASSES = 32, MOST_FAILED_TRIALS = 64 };

typedef struct fixer {
    arena *memory;
    const fix_request *request;
    survey *kept;
    fix_records fixed;
    map reasons; /* By an offer's key: why it was withheld. */
    size_t failed_trials;
} fixer;

typedef struct key_range {
    const char *const *items;
    size_t count;
} key_range;

typedef struct trial {
    survey *latest; /* The fixer's own until an edit is made. */
    map wanted;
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

static const char *lasting(const fixer *job, const char *text)
{
    return arena_copy(job->memory, cvc_slice_of(text));
}

static bool is_deletion(const tracked_finding *offer)
{
    return offer->found->code == CODE_IDLE_ENTRY;
}

static fix_record record_of(const fixer *job, survey *from, const tracked_finding *offer, const char *text)
{
    const source *file = offer->found->at.file ? offer->found->at.file : offer->found->edits.items->file;
    return (fix_record){offer->found->code, lasting(job, file->path), lasting(job, target_of(from, file)), offer->line,
                        lasting(job, text)};
}

/* A deleted line is quoted, since nothing else is left of it. */
static const char *what_was_fixed(survey *from, const tracked_finding *offer)
{
    if (!is_deletion(offer))
        return offer->found->message;
    cvc_slice line = cvc_text_trim(span_text(offer->found->at.file, offer->found->edits.items->replaced));
    return arena_format(&from->run.arena, "'%.*s' changes no value or tag", (int)line.length, line.start);
}

static cvc_slice line_of_edit(survey *from, const text_edit *edit)
{
    uint32_t line = position_of(&from->run.arena, edit->file, edit->replaced.start).line;
    return cvc_slice_of(key_of_line(from, (place){edit->file, line}));
}

static text_edits *edits_to_file(survey *from, round_edits *round, const source *file)
{
    const char *target = target_of(from, file);
    EACH(file_edits, known, round->files)
        if (strcmp(known->target, target) == 0)
            return &known->edits;
    PUSH(&from->run.arena, round->files, (file_edits){.target = target});
    return &LAST(round->files).edits;
}

/* A line takes one finding's edits in a round. The others wait for the next, which sees the line as it has become. */
static bool take_edits(survey *from, round_edits *round, const finding *found)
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

static bool is_part_of_trial(const fixer *job, const trial *attempt, const tracked_finding *offer)
{
    cvc_slice key = cvc_slice_of(offer->key);
    bool came_to_light = !map_find(&job->kept->offered, key) && !is_deletion(offer) && !attempt->deletes;
    return came_to_light || map_find(&attempt->wanted, key);
}

static void drop_latest(const fixer *job, trial *attempt)
{
    if (attempt->latest != job->kept)
        end_survey(attempt->latest);
}

/* False once there is nothing more to do. */
static bool run_round(const fixer *job, trial *attempt)
{
    survey *from = attempt->latest;
    round_edits round = {.taken_lines.exact = true};
    EACH(const tracked_finding, offer, from->offers)
        if (is_part_of_trial(job, attempt, offer) && take_edits(from, &round, offer->found))
            PUSH(job->memory, attempt->fixed, record_of(job, from, offer, what_was_fixed(from, offer)));
    draft files = copy_draft(job->memory, &from->files);
    EACH(const file_edits, file, round.files)
        if (!attempt->failure)
            attempt->failure = edit_draft(job->memory, &files, lasting(job, file->target), &file->edits);
    if (round.files.count == 0 || attempt->failure)
        return false;
    drop_latest(job, attempt);
    attempt->latest = start_survey(job->memory, job->request, files);
    return true;
}

static effects effects_between(arena *memory, const survey *projects_from, const draft *before, const draft *after)
{
    effects found = start_effects(memory);
    EACH(project *const, opened, projects_from->checked.projects)
        compare_drafts(&found, &(*opened)->setup, before, after);
    return found;
}

static bool has_same_results(const survey *before, const survey *after)
{
    arena scratch = {0};
    effects found = effects_between(&scratch, before, &before->files, &after->files);
    bool is_same = found.is_complete && found.changes->changes.count == 0;
    end_effects(&found);
    arena_free(&scratch);
    return is_same;
}

static void withhold(fixer *job, const char *key, const char *reason)
{
    map_put(job->memory, &job->reasons, key, arena_copy(job->memory, cvc_slice_of(reason)));
}

static const char *reason_from(const fixer *job, const finding *added)
{
    return arena_format(job->memory, "the fix would bring a new %s: %s [%s]", severity_name(added->severity),
                        added->message, CODES[added->code].name);
}

/* A new warning mostly names the line whose edit brought it, which saves searching for that. */
static void withhold_named_lines(fixer *job, trial *attempt, const tracked_findings *added)
{
    arena scratch = {0};
    map by_line = {.exact = true};
    EACH(tracked_finding, warning, *added)
        map_put(&scratch, &by_line, warning->line_key, warning);
    EACH(const tracked_finding, offer, job->kept->offers) {
        const tracked_finding *warning = map_get(&by_line, offer->line_key);
        if (warning && map_find(&attempt->wanted, cvc_slice_of(offer->key)))
            withhold(job, lasting(job, offer->key), reason_from(job, warning->found));
    }
    arena_free(&scratch);
}

static void judge_trial(fixer *job, trial *attempt)
{
    if (attempt->failure || attempt->latest == job->kept)
        return;
    tracked_findings added = added_warnings(job->kept, attempt->latest);
    if (added.count > 0) {
        attempt->failure = reason_from(job, added.items->found);
        withhold_named_lines(job, attempt, &added);
    } else if (attempt->deletes && !has_same_results(job->kept, attempt->latest)) {
        attempt->failure = "the results are not the same without this line";
    }
}

/* Keeps the edits of these offers, or returns why not. */
static const char *try_together(fixer *job, const name_list *keys, bool deletes)
{
    arena scratch = {0};
    trial attempt = {.latest = job->kept, .wanted.exact = true, .deletes = deletes};
    EACH(const char *const, key, *keys)
        map_insert(&scratch, &attempt.wanted, cvc_slice_of(*key));
    for (size_t rounds = 1; !attempt.failure && run_round(job, &attempt); rounds++)
        if (rounds == MOST_ROUNDS)
            attempt.failure = "each fix calls for another";
    judge_trial(job, &attempt);
    arena_free(&scratch);
    if (attempt.failure) {
        drop_latest(job, &attempt);
        return attempt.failure;
    }
    if (attempt.latest != job->kept)
        end_survey(job->kept);
    job->kept = attempt.latest;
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

static void try_offers(fixer *job, key_range keys, bool deletes)
{
    name_list open = not_withheld(job, keys);
    if (open.count == 0 || job->failed_trials >= MOST_FAILED_TRIALS)
        return;
    size_t withheld_before = job->reasons.count;
    const char *failure = try_together(job, &open, deletes);
    if (!failure)
        return;
    job->failed_trials++;
    size_t half = open.count / 2;
    if (job->reasons.count > withheld_before) {
        try_offers(job, (key_range){open.items, open.count}, deletes);
    } else if (open.count == 1) {
        withhold(job, open.items[0], failure);
    } else {
        try_offers(job, (key_range){open.items, half}, deletes);
        try_offers(job, (key_range){open.items + half, open.count - half}, deletes);
    }
}

/* Returns whether it fixed anything. */
static bool try_all(fixer *job, bool deletes)
{
    name_list keys = {0};
    EACH(const tracked_finding, offer, job->kept->offers)
        if (is_deletion(offer) == deletes)
            PUSH(job->memory, keys, lasting(job, offer->key));
    size_t fixed_before = job->fixed.count;
    job->failed_trials = 0;
    try_offers(job, (key_range){keys.items, keys.count}, deletes);
    return job->fixed.count > fixed_before;
}

/* Lines are deleted only when all else is fixed, since a fix can give a line something to do. */
static bool run_pass(fixer *job)
{
    job->reasons = (map){.exact = true};
    return try_all(job, false) || try_all(job, true);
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
    EACH(const tracked_finding, offer, job->kept->offers) {
        const char *reason = map_get(&job->reasons, offer->key);
        PUSH(job->memory, result->withheld,
             record_of(job, job->kept, offer, reason ? reason : "too many other fixes failed before it was tried"));
    }
}

/* Such a name is no cvar's, so its going is not worth a line beside the value that it now sets. */
static void drop_mangled_names(comparison *result)
{
    size_t kept = 0;
    EACH(change *const, item, result->changes) {
        const change *changed = *item;
        bool is_of_cvar = changed->kind == CHANGE_VALUE || changed->kind == CHANGE_LEVEL;
        if (!is_of_cvar || changed->after || !(is_mangled(changed->subject) || has_stray_character(changed->subject)))
            result->changes.items[kept++] = *item;
    }
    result->changes.count = kept;
}

fix_result fix_findings(arena *memory, const fix_request *request)
{
    fixer job = {.memory = memory, .request = request, .kept = start_survey(memory, request, (draft){0})};
    name_list read_only = {0};
    EACH(const char *const, path, job.kept->read_only)
        PUSH(memory, read_only, lasting(&job, *path));
    for (size_t passes = 0; passes < MOST_PASSES && run_pass(&job);)
        passes++;

    fix_result result = {.last_check = job.kept};
    const project *first = job.kept->checked.checked.project;
    result.project_folder = os_absolute(memory, first && first->game.root ? first->game.root : ".");
    list_leftovers(&job, &result);
    EACH(const char *const, path, job.kept->read_only)
        add_name_once(memory, &read_only, *path);
    EACH(const char *const, path, read_only)
        PUSH(memory, result.skipped, (skipped_file){*path, "it is read-only; check it out, or make it writable"});
    draft originals = {0};
    EACH(const draft_file, file, job.kept->files) {
        const char *failure = request->is_dry_run ? NULL : save_draft_file(memory, file);
        if (failure) {
            PUSH(memory, result.skipped, (skipped_file){file->path, lasting(&job, failure)});
            continue;
        }
        PUSH(memory, result.files, *file);
        PUSH(memory, originals, (draft_file){.target = file->target, .after = file->before});
    }
    EACH(const fix_record, record, job.fixed)
        if (find_draft_file(&result.files, record->target))
            PUSH(memory, result.fixed, *record);
    SORT(result.fixed, compare_records);
    SORT(result.withheld, compare_records);
    result.effects =
        result.files.count > 0 ? effects_between(memory, job.kept, &originals, &result.files) : start_effects(memory);
    drop_mangled_names(result.effects.changes);
    return result;
}

void end_fix(fix_result *result)
{
    end_effects(&result->effects);
    end_survey(result->last_check);
}
