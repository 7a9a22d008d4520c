/* Finds entries that can be deleted without changing a value or a tag. Each platform that reads a line gives its
 * verdict, and one that needs the line keeps it.
 *
 * Only entries of one kind are compared, so one that repeats a level's value stays: it pins that value. Of entries that
 * repeat each other the weakest is the one that is needed, so all the idle ones can be deleted together. */
#include "base/findings/waivers.h"
#include "check/checks.h"

typedef struct line_use {
    place at;
    place because; /* The line that makes it idle, on the first platform. */
    bool is_repeat, is_needed;
} line_use;

typedef struct line_uses {
    map by_line;
    VECTOR(line_use *) all;
} line_uses;

/* The entries of one platform's profiles. */
typedef struct entry_index {
    checker *check;
    arena scratch;
    map last_in_list;        /* By a list and a cvar. */
    const setting **earlier; /* By setting: the one before it in its list, for the same cvar. */
    size_t *stamps, stamp;   /* By cvar, to judge each once for a profile and bucket. */
    bool *order_matters;     /* By cvar: it is a group's, and another group sets one of its members too. */
} entry_index;

/* Options that add lines can make one idle that the project itself needs, and so can lines that were not read. */
static bool is_wanted(const check_run *run)
{
    const project *opened = run->project;
    const setup *given = &opened->setup;
    bool has_added_lines = given->layers.count + given->saved.count > 0 || given->launch;
    bool lacks_engine = opened->uproject && !opened->engine.config;
    return run->finds_idle_entries && !run->has_named_platforms && !has_added_lines && !lacks_engine;
}

static line_use *use_of(check_run *run, place at)
{
    line_uses *uses = run->state;
    arena *memory = run->project->memory;
    uses->by_line.exact = true;
    const uintptr_t key[] = {(uintptr_t)at.file, at.line};
    map_slot *slot = map_insert_copy(memory, &uses->by_line, BYTES_OF(key));
    if (!slot->pointer) {
        PUSH(memory, uses->all, NEW(memory, line_use));
        LAST(uses->all)->at = at;
        slot->pointer = LAST(uses->all);
    }
    return slot->pointer;
}

static void note_needed(check_run *run, place at)
{
    if (is_in_project(at))
        use_of(run, at)->is_needed = true;
}

static void note_idle(check_run *run, place at, place because, bool is_repeat)
{
    line_use *use = is_in_project(at) ? use_of(run, at) : NULL;
    if (use && !use->because.file) {
        use->because = because;
        use->is_repeat = is_repeat;
    }
}

static bool is_replaced_plainly(const ini_record *record)
{
    return record->fate == FATE_REPLACED && record->op == '=' && record->by->op == '=' && !is_list_key(record->key);
}

/* Judges what merging made of each line. Where the keys are cvars, that is all there is to judge. */
static void judge_section(check_run *run, const ini_section *section, bool keys_are_cvars)
{
    arena scratch = {0};
    bool *is_repeat = NEW_ARRAY(&scratch, bool, section->records.count);
    bool *is_undone = NEW_ARRAY(&scratch, bool, section->records.count);
    EACH(const ini_record, record, section->records) {
        size_t index = (size_t)(record - section->records.items);
        bool is_entry = keys_are_cvars || is_list_key(record->key);
        if (is_entry && record->fate == FATE_DUPLICATE) {
            note_idle(run, record->at, record->by->at, true);
            continue;
        }
        if (keys_are_cvars && is_replaced_plainly(record)) {
            bool is_same = strcmp(record->value, record->by->value) == 0;
            is_repeat[record->by - section->records.items] = is_same;
            is_undone[index] = !is_same && is_in_project(record->by->at);
            if (is_same)
                note_idle(run, record->by->at, record->at, true);
            else if (is_undone[index])
                note_idle(run, record->at, record->by->at, false);
        } else if (record->fate == FATE_REPLACED) {
            note_needed(run, record->by->at);
        }
        bool is_judged_by_profile = !keys_are_cvars && is_entry && record->fate == FATE_LIVE;
        if (!is_repeat[index] && !is_undone[index] && !is_judged_by_profile)
            note_needed(run, record->at);
    }
    arena_free(&scratch);
}

static void index_list(entry_index *index, const setting_list *list)
{
    EACH(setting, item, *list) {
        const void *const key[] = {list, item->cvar};
        map_slot *slot = map_insert_copy(&index->scratch, &index->last_in_list, BYTES_OF(key));
        index->earlier[item->id] = slot->pointer;
        slot->pointer = item;
        /* A fragment may be picked where no boot tells. */
        if (list->route == ROUTE_FRAGMENT || is_limit_list(list))
            note_needed(index->check->run, item->at);
    }
}

/* The entries for one cvar that a profile has and inherits, met from the strongest down. */
typedef struct descent {
    const cvar *target;
    const setting *weakest_alike; /* Of those that have the winner's text, with no other in between. */
    bool has_ended;
} descent;

static void descend_lists(const entry_index *index, descent *walk, const list_sequence *lists, bool are_own)
{
    check_run *run = index->check->run;
    for (size_t i = lists->count; i-- > 0;) {
        const void *const key[] = {lists->items[i], walk->target};
        const map_slot *slot = map_find(&index->last_in_list, BYTES_OF(key));
        for (const setting *item = slot ? slot->pointer : NULL; item && (are_own || !walk->has_ended);
             item = index->earlier[item->id]) {
            const setting *stronger = walk->weakest_alike;
            walk->has_ended |= stronger && strcmp(stronger->value->text, item->value->text) != 0;
            if (stronger && !walk->has_ended)
                note_idle(run, stronger->at, item->at, true);
            else if (stronger && are_own && is_in_project(stronger->at))
                note_idle(run, item->at, stronger->at, false);
            else if (stronger && are_own)
                note_needed(run, item->at);
            if (!walk->has_ended)
                walk->weakest_alike = item;
        }
    }
}

static void judge_cvar(const entry_index *index, const profile *owner, list_kind kind, int bucket, const cvar *target)
{
    descent walk = {.target = target};
    for (const profile *at = owner; at && !walk.has_ended; at = at->parent) {
        descend_lists(index, &walk, lists_of(at, kind, bucket), at == owner);
        descend_lists(index, &walk, lists_of(at, kind, PLAIN_LIST), at == owner);
    }
    if (walk.weakest_alike)
        note_needed(index->check->run, walk.weakest_alike->at);
}

/* A cvar that the profile's own lists leave out fares as in its parent, so inherited entries cost nothing. */
static void judge_lists(entry_index *index, const profile *owner, list_kind kind, int bucket)
{
    const list_sequence *own[] = {lists_of(owner, kind, bucket), lists_of(owner, kind, PLAIN_LIST)};
    index->stamp++;
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        EACH(const setting_list *const, list, *own[i]) {
            EACH(const setting, item, **list) {
                if (index->order_matters[item->cvar->id])
                    note_needed(index->check->run, item->at);
                else if (index->stamps[item->cvar->id] != index->stamp)
                    judge_cvar(index, owner, kind, bucket, item->cvar);
                index->stamps[item->cvar->id] = index->stamp;
            }
        }
    }
}

static cvc_slice cvar_name_of(const ini_record *entry)
{
    return cvc_slice_at(entry->value, strcspn(entry->value, "="));
}

/* The editor saves an entry below a removal of its cvar. Left alone, a removal that misses would be a warning. */
static void keep_entries_below_missed_removals(entry_index *index, const ini_section *section)
{
    map missed = {0};
    EACH(const ini_record, record, section->records) {
        if (record->fate == FATE_MISSED && is_list_key(record->key))
            map_insert(&index->scratch, &missed, cvar_name_of(record));
        else if (record->fate == FATE_LIVE && missed.count > 0 && map_find(&missed, cvar_name_of(record)))
            note_needed(index->check->run, record->at);
    }
}

static void judge_profile(entry_index *index, const profile *owner)
{
    judge_section(index->check->run, owner->section, false);
    keep_entries_below_missed_removals(index, owner->section);
    cvc_bucket buckets[CVC_BUCKET_COUNT];
    for (size_t i = 0, count = distinct_buckets(owner, buckets); i < count; i++) {
        judge_lists(index, owner, LIST_CVARS, (int)buckets[i]);
        judge_lists(index, owner, LIST_DEFAULTS, (int)buckets[i]);
    }
}

static void judge_platform(checker *check)
{
    if (!is_wanted(check->run))
        return;
    const model *built = check->model;
    entry_index index = {.check = check, .last_in_list.exact = true};
    index.earlier = NEW_ARRAY(&index.scratch, const setting *, (size_t)built->setting_count + 1);
    index.stamps = NEW_ARRAY(&index.scratch, size_t, built->cvars.count);
    index.order_matters = NEW_ARRAY(&index.scratch, bool, built->cvars.count);
    EACH(setting_list *const, item, built->lists) {
        const setting_list *list = *item;
        if (is_profile_list(list))
            index_list(&index, list);
        else if (list->section && !list->occasion && list->route != ROUTE_SAVED_LEVEL && !list->is_players)
            judge_section(check->run, list->section, list->route != ROUTE_STATE);
        EACH(const setting, member, *list)
            if (list->group && member->cvar->listing_groups > 1)
                index.order_matters[list->group->cvar->id] = true;
    }
    EACH(profile *const, item, built->profiles)
        if ((*item)->is_prepared)
            judge_profile(&index, *item);
    arena_free(&index.scratch);
}

/* A comment beside the entry stays. One that the dialect may have joined or cut is left to its author, and so is one
 * below a waiver, which would pass to the next line. */
static void add_deletion(diagnostics *diags, finding *found, place at)
{
    const char *line = arena_copy(diags->memory, source_line(diags->memory, at));
    cvc_slice codes;
    if (strpbrk(line, "{|\\") || waiver_codes(source_line(diags->memory, (place){at.file, at.line - 1}), &codes))
        return;
    text_span deleted = line_span_with_end(diags->memory, at);
    size_t comment = strcspn(line, ";");
    if (line[comment])
        deleted.end = deleted.start + (uint32_t)comment;
    else if (strchr(line, '#') || strstr(line, "//"))
        return;
    with_edit(diags, found, (text_edit){at.file, deleted, ""});
}

static void report_idle_entries(check_run *run)
{
    diagnostics *diags = run->project->diags;
    const line_uses *uses = run->state;
    if (!is_wanted(run) || diags->fatal_count > 0)
        return;
    /* A line with a warning was meant to do something, and needs that cure instead. */
    EACH(finding *const, item, diags->findings) {
        if ((*item)->severity > SEVERITY_WARNING)
            continue;
        note_needed(run, (*item)->at);
        note_needed(run, (*item)->other);
    }
    EACH(line_use *const, item, uses->all) {
        const line_use *use = *item;
        if (use->is_needed || !use->because.file || use->at.line == 0)
            continue;
        finding *found =
            report(diags, CODE_IDLE_ENTRY, use->at, "this entry changes no value or tag: it %s %s",
                   use->is_repeat ? "repeats" : "always loses to", place_text(diags->memory, use->because));
        with_cure(diags, with_other(found, use->because, use->is_repeat ? "repeated" : "wins"), "delete the line");
        add_deletion(diags, found, use->at);
    }
}

const check_row IDLE_ENTRIES_CHECK = {
    .per_platform = judge_platform, .once = report_idle_entries, .run_state_size = sizeof(line_uses)};
