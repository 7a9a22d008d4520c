/* Walks a log's boot, matching each line to an event; then asks which events the log should have shown and did not;
 * then compares final values. A cvar gets one verdict, and its first difference is the one reported. */
#include "verify/scopes.h"

#define REGISTERS_LATE "registers late: its entries agree, but the log cannot show which one it adopts"
#define SET_ELSEWHERE "also set by code, a plugin or something else outside the config"
#define NOT_SHOWN "set by a line that this log would not show"
#define BEFORE_LOG "set before the log starts"
#define AFTER_LOG "the log ends before boot does"
#define PROFILE_UNKNOWN "depends on the profile and the bucket, which --profile and --bucket can supply"

/* What the log says about one name. */
typedef struct evidence {
    const logged *proof; /* The line with its latest known value. */
    cvc_set_by proof_tag;
    const char *doubt; /* Why its final value is unknown. */
    bool is_logged, is_late, differs;
    bool takes_config, takes_levels; /* It is registered, and is no cheat; and has the scalability flag. */
    bool has_fraction, was_rejected;
    bool has_unshown_winner;
} evidence;

typedef struct log_walk {
    const trace *trace;
    const engine_log *log;
    arena *memory;
    scope_index index;
    verification result;
    map evidence, rejections;
    unsigned rejecting_tags; /* Those that this log shows rejecting something. */

    guesses guessed;

    /* The part of boot that the log covers. */
    step first_step;
    const event *first_seen, *last_seen;

    step step;
    scope *outer;     /* The section or the profile that is open. */
    scope *level;     /* The level that was opened inside it. */
    bool is_foreign;  /* The open section is none of boot's. */
    bool is_skipping; /* The open level has been reported as a whole. */
    bool has_started, has_ended, has_gap;
    bool knows_child;
    const profile *child; /* Whose parent the log names next. */
} log_walk;

static evidence *evidence_of(log_walk *w, const char *name)
{
    map_slot *slot = map_insert(w->memory, &w->evidence, cvc_slice_of(name));
    return slot->pointer ? slot->pointer : (slot->pointer = NEW(w->memory, evidence));
}

static void doubt(log_walk *w, const char *name, const char *reason)
{
    evidence *known = evidence_of(w, name);
    known->doubt = known->doubt ? known->doubt : reason;
}

/* `line` and `ours` may each be NULL. */
static void differ(log_walk *w, const char *name, const logged *line, const event *ours, const char *reason)
{
    evidence *known = evidence_of(w, name);
    verdict made = {.name = name, .reason = reason};
    if (line) {
        made.theirs = line->kind == LOGGED_SECTION ? strchr(line->name, '@') + 1 : line->value;
        made.their_at = (place){w->log->file, line->line};
    }
    if (!known->differs)
        add_verdict(&w->result, VERDICT_DIFFERS, w->trace, ours, made);
    known->differs = true;
}

static const char *scope_text(const log_walk *w, const scope *within)
{
    if (*within->name)
        return arena_format(w->memory, "[%s]", within->name);
    return within->step == STEP_PROFILE ? "the profile" : "[SystemSettings]";
}

static const event *winner_before(const trace *t, const event *set)
{
    return set->previous ? event_at(t, event_at(t, set->previous)->winner) : NULL;
}

/* ---- What a log that is cut at either end covers ---- */

static void reach(log_walk *w, const event *seen)
{
    if (!w->first_seen)
        w->first_seen = seen;
    if (!w->last_seen || seen > w->last_seen)
        w->last_seen = seen;
}

static bool precedes_log(const log_walk *w, const event *set)
{
    if (w->log->has_start || set->step > w->first_step)
        return false;
    const expectation *expected = w->index.by_event[set - w->trace->events.items];
    bool has_header = expected && expected->scope->is_logged && *expected->scope->name;
    return !has_header && (set->step < w->first_step || !w->first_seen || set < w->first_seen);
}

static bool follows_log(const log_walk *w, const event *set)
{
    bool is_whole = w->step == STEP_CONSOLE_VARIABLES && (w->log->goes_on || w->has_gap);
    if (is_whole || set->step < w->step)
        return false;
    /* Removed lines can reorder a section, so one that is cut may still hold any entry. [ConsoleVariables] is
     * judged by its order all the same, since a whole boot ends there too. */
    const expectation *expected = w->index.by_event[set - w->trace->events.items];
    const scope *open = w->level ? w->level : w->outer;
    bool is_in_cut_section = expected && expected->scope == open && *open->name && w->step != STEP_CONSOLE_VARIABLES;
    return is_in_cut_section || set->step > w->step || !w->last_seen || set > w->last_seen;
}

static bool covers(const log_walk *w, const event *set)
{
    return !precedes_log(w, set) && !follows_log(w, set);
}

/* From the profile on, which levels are applied and which sets win depends on the profile. */
static bool rests_on_guess(const log_walk *w, step when)
{
    return w->guessed.profile && when >= STEP_PROFILE;
}

/* ---- Following the log from scope to scope ---- */

static void enter(log_walk *w, step when, scope *outer)
{
    w->step = when;
    w->outer = outer;
    w->level = NULL;
    w->is_foreign = w->is_skipping = w->has_gap = false;
    w->has_started = true;
    if (outer)
        outer->is_logged = true;
}

static void enter_profile(log_walk *w)
{
    if (w->step >= STEP_DEFAULT_LEVELS && w->step <= STEP_SAVED_SETTINGS)
        enter(w, STEP_PROFILE, find_scope(&w->index, STEP_PROFILE, ""));
}

static void open_level(log_walk *w, const logged *header, const group *g)
{
    const scope *as_default = find_scope(&w->index, STEP_DEFAULT_LEVELS, header->name);
    bool repeats_default = w->step == STEP_DEFAULT_LEVELS && as_default && as_default->is_logged;
    if (w->step < STEP_DEFAULT_LEVELS)
        enter(w, STEP_DEFAULT_LEVELS, NULL);
    else if (repeats_default || (w->step == STEP_PROFILE && !is_announced(w->log, header, g)))
        enter(w, STEP_SAVED_SETTINGS, NULL);
    w->level = find_scope(&w->index, w->step, header->name);
    w->has_ended = w->has_gap && (!w->level || w->level->is_logged);
    w->is_foreign = false;
    w->is_skipping = !w->level;
    if (w->has_ended)
        return;
    evidence_of(w, g->cvar->name)->is_logged = true;
    if (w->level) {
        w->level->is_logged = true;
        reach(w, w->level->selector);
        evidence_of(w, g->cvar->name)->proof = header;
    } else if (rests_on_guess(w, w->step)) {
        doubt(w, g->cvar->name, PROFILE_UNKNOWN);
    } else if (!evidence_of(w, g->cvar->name)->doubt) {
        differ(w, g->cvar->name, header, find_selector(&w->index, w->step, g),
               arena_format(w->memory, "the engine applied [%s]%s", header->name,
                            w->step == STEP_SAVED_SETTINGS ? " as a saved level, which --user-settings can supply"
                                                           : ", and the config does not lead there"));
    }
}

static void open_section(log_walk *w, const logged *header)
{
    const group *g = group_of_section(w->trace->model, header->name);
    scope *known = find_section(&w->index, header);
    if (w->log->has_start && !w->has_started) {
        /* Some engines apply a section of boot once before it, and from 5.1 the second run would be silent. */
        w->is_foreign = !known;
        w->outer = known;
    } else if (g) {
        open_level(w, header, g);
    } else if (known && known->step >= w->step && !(w->has_gap && known->is_logged)) {
        enter(w, known->step, known);
    } else {
        w->is_foreign = true;
        w->has_ended = w->has_gap;
    }
}

/* A log that starts inside the profile has lost the nearer parents. */
static const profile *child_of(const profile *leaf, const char *parent_name)
{
    for (const profile *child = leaf; child; child = child->parent)
        if (same_name(child->parent_name ? child->parent_name : "", parent_name))
            return child;
    return leaf;
}

static void check_parent(log_walk *w, const logged *line)
{
    if (!w->child || w->step != STEP_PROFILE || w->guessed.profile)
        return;
    const profile *child = w->knows_child ? w->child : child_of(w->child, line->name);
    w->knows_child = true;
    const char *ours = child->parent_name ? child->parent_name : "";
    bool agrees = same_name(ours, line->name);
    w->child = agrees ? child->parent : NULL;
    if (agrees && !*ours)
        return;
    add_verdict(&w->result, agrees ? VERDICT_AGREES : VERDICT_DIFFERS, w->trace, NULL,
                (verdict){.name = arena_format(w->memory, "BaseProfileName of %s", child->name),
                          .reason = agrees ? NULL : "the engine went up to another parent",
                          .theirs = line->name,
                          .their_at = {w->log->file, line->line},
                          .ours = ours,
                          .our_at = child->parent_at.file ? child->parent_at : child->at});
}

/* ---- Logged sets ---- */

/* The line belongs to the open level or, since nothing closes that, to what is around it. */
static expectation *best_match(log_walk *w, const logged *line,
                               expectation *(*find)(const scope_index *, const scope *, const logged *))
{
    bool is_switch =
        same_name(line->name, w->trace->model->profile_levels_switch->name) && w->step == STEP_DEFAULT_LEVELS;
    expectation *inner = find(&w->index, w->level, line);
    expectation *outer = find(&w->index, is_switch ? find_scope(&w->index, STEP_PROFILE, "") : w->outer, line);
    return inner && (!inner->is_seen || !outer || outer->is_seen) ? inner : outer;
}

static void note_match(log_walk *w, const logged *line, expectation *match)
{
    evidence *known = evidence_of(w, line->name);
    cvc_set_by tag = (cvc_set_by)match->event->set_by;
    bool is_result = line->kind == LOGGED_CHANGE;
    match->is_seen = true;
    /* A line that is cut short may match the wrong entry, and the switch is set out of turn. */
    if (line->value && match->event->cvar != w->trace->model->profile_levels_switch)
        reach(w, match->event);
    if (!line->value)
        doubt(w, line->name, "its line in the log is cut short");
    else if (rests_on_guess(w, w->step))
        doubt(w, line->name, PROFILE_UNKNOWN);
    else if (is_result && match->event->outcome != OUTCOME_ACCEPTED && !match->event->cvar->is_late)
        differ(w, line->name, line, match->event, "the engine accepted this set, and the config makes it lose");
    if (is_result || !known->proof || tag >= known->proof_tag) {
        known->proof = line;
        known->proof_tag = tag;
    }
}

static void note_registration(log_walk *w, const logged *line, const expectation *match)
{
    evidence *known = evidence_of(w, line->name);
    bool is_set = line->kind == LOGGED_ATTEMPT || line->kind == LOGGED_CHANGE;
    known->is_logged = true;
    known->is_late |= line->kind == LOGGED_DEFERRED || line->kind == LOGGED_LATE_ENTRY;
    known->takes_config |= is_set && w->step != STEP_STARTUP;
    known->takes_levels |= is_set && match && match->event->set_by == CVC_BY_SCALABILITY;
    known->has_fraction |= line->value && strchr(line->value, '.');
}

static bool may_be_editors(const log_walk *w, const logged *line)
{
    return w->guessed.build && w->step == STEP_SYSTEM_SETTINGS &&
           section_last(config_section(w->trace->model->engine, "SystemSettingsEditor"), line->name);
}

static void check_set(log_walk *w, const logged *line)
{
    expectation *match = best_match(w, line, find_by_value);
    expectation *namesake = match ? match : best_match(w, line, find_by_name);
    w->has_ended = w->has_gap && !match && (!namesake || namesake->is_seen);
    if (w->has_ended)
        return;
    note_registration(w, line, namesake);
    w->result.compared++;
    const scope *open = w->level ? w->level : w->outer;
    if (match) {
        note_match(w, line, match);
    } else if (w->guessed.profile && (w->step == STEP_PROFILE || w->is_skipping)) {
        doubt(w, line->name, PROFILE_UNKNOWN);
    } else if (may_be_editors(w, line)) {
        doubt(w, line->name, "the log ends before it shows whether this is the editor, which --build can say");
    } else if (w->is_skipping || !open) {
        doubt(w, line->name, "listed by a level that differs");
    } else if (namesake) {
        namesake->is_seen = true;
        differ(w, line->name, line, namesake->event,
               arena_format(w->memory, "%s gave the engine another value", scope_text(w, namesake->scope)));
    } else if (!evidence_of(w, line->name)->doubt || line->kind != LOGGED_ATTEMPT) {
        differ(w, line->name, line, NULL,
               arena_format(w->memory, "the engine set it in %s%s%s, and the config does not", scope_text(w, open),
                            w->level && w->outer ? " or " : "", w->level && w->outer ? scope_text(w, w->outer) : ""));
    }
}

/* ---- Rejections ---- */

/* `held` is CVC_BY_ANY for any set with that tag, whatever became of it. */
static const char *rejection_key(log_walk *w, const char *name, cvc_set_by tried, cvc_set_by held)
{
    return arena_format(w->memory, "%d %d %s", (int)tried, (int)held, name);
}

static void index_rejections(log_walk *w)
{
    const trace *t = w->trace;
    for (size_t i = 1; i < t->events.count; i++) {
        event *set = &t->events.items[i];
        cvc_set_by tag = (cvc_set_by)set->set_by;
        if (set->outcome != OUTCOME_OVERRIDDEN)
            map_put(w->memory, &w->rejections, rejection_key(w, set->cvar->name, tag, CVC_BY_ANY), set);
        if (set->outcome == OUTCOME_OUTRANKED)
            map_put(w->memory, &w->rejections,
                    rejection_key(w, set->cvar->name, tag, (cvc_set_by)event_at(t, set->winner)->set_by), set);
    }
}

static void check_rejection(log_walk *w, const logged *line)
{
    const model *m = w->trace->model;
    const cvar *target = find_cvar(m, line->name);
    evidence *known = evidence_of(w, line->name);
    const event *tried = map_get(&w->rejections, rejection_key(w, line->name, line->tried, CVC_BY_ANY));
    bool agrees = map_get(&w->rejections, rejection_key(w, line->name, line->tried, line->held)) != NULL;
    /* Saved settings reach these without a line of their own. */
    bool may_be_saved = !tried && target && (target->group || target == m->resolution_target);
    bool is_boots = (w->outer || w->level) && line->tried != CVC_BY_GAME_SETTING && !w->has_gap && !w->is_skipping;
    known->was_rejected = true;
    w->rejecting_tags |= TAG_BIT(line->held);
    w->result.compared += agrees;
    if (agrees || may_be_saved || !is_boots || rests_on_guess(w, w->step))
        return;
    bool holder_is_logged = known->proof && known->proof_tag >= line->held;
    bool holder_would_be_logged = w->log->has_start && known->proof && line->held <= CVC_BY_DEVICE_PROFILE;
    if (tried && !holder_is_logged && !holder_would_be_logged)
        doubt(w, line->name, SET_ELSEWHERE);
    else if (!known->doubt)
        differ(w, line->name, line, tried,
               arena_format(w->memory, "the engine rejected a set by %s in favour of %s, and the config has no such %s",
                            cvc_set_by_name(line->tried), cvc_set_by_name(line->held), tried ? "clash" : "set"));
}

static void follow(log_walk *w, const logged *line)
{
    w->has_gap |= line->follows_gap && w->step == STEP_CONSOLE_VARIABLES;
    if (line->kind == LOGGED_PROFILE || line->kind == LOGGED_PARENT || line->kind == LOGGED_ENTRY ||
        line->kind == LOGGED_LATE_ENTRY || line->kind == LOGGED_CONFIG_RULE)
        enter_profile(w);
    if (line->kind == LOGGED_START)
        enter(w, STEP_SYSTEM_SETTINGS, find_scope(&w->index, STEP_SYSTEM_SETTINGS, ""));
    else if (line->kind == LOGGED_SECTION)
        open_section(w, line);
    else if (line->kind == LOGGED_PARENT)
        check_parent(w, line);
    else if (line->kind == LOGGED_PROFILE)
        w->knows_child = true;
    else if (w->is_foreign || (!w->has_started && !w->outer) || line->kind == LOGGED_CONFIG_RULE)
        doubt(w, line->name, SET_ELSEWHERE);
    else if (line->kind == LOGGED_REJECTION)
        check_rejection(w, line);
    else
        check_set(w, line);
}

/* Returns the first line to follow. Those above it belong to a section whose header is lost. */
static size_t join_boot(log_walk *w)
{
    foothold first = find_foothold(w->trace->model, w->log);
    for (size_t i = 0; i < first.index; i++) {
        const logged *line = &w->log->lines.items[i];
        const scope *known = line->kind == LOGGED_SECTION ? find_section(&w->index, line) : NULL;
        if (known)
            first = (foothold){i, known->step};
    }
    w->first_step = first.step;
    if (first.step >= STEP_DEFAULT_LEVELS)
        enter(w, first.step, first.step == STEP_PROFILE ? find_scope(&w->index, STEP_PROFILE, "") : NULL);
    return first.index;
}

/* ---- What the log should have shown ---- */

/* From 5.1 a set is logged only if it changes the converted value, or is the first. */
static bool changes_value(const evidence *known, const event *before, const event *set)
{
    if (!before)
        return true;
    const cvar_value *old = before->setting->value;
    const cvar_value *now = set->setting->value;
    cvc_type type = set->cvar->schema ? set->cvar->schema->type : CVC_TYPE_UNKNOWN;
    if (same_value(old, now) || same_name(old->text, now->text))
        return false;
    if (type == CVC_TYPE_BOOL)
        return old->number.as_bool != now->number.as_bool;
    if (old->number.as_int != now->number.as_int || type == CVC_TYPE_STRING)
        return true;
    bool floats_differ = old->number.as_float < now->number.as_float || old->number.as_float > now->number.as_float;
    if (floats_differ)
        return type == CVC_TYPE_FLOAT || (type != CVC_TYPE_INT && known->has_fraction);
    return !cvc_text_is_digit(*old->text) && !cvc_text_is_digit(*now->text) && !old->number.as_bool;
}

/* Whether the engine might have skipped the entry for its cvar's flags, or made no sound for an unregistered name. */
static bool may_be_skipped(const log_walk *w, const evidence *known, const event *set)
{
    if (set->set_by == CVC_BY_SCALABILITY ? known->takes_levels : known->takes_config)
        return false;
    /* The engine speaks of its first refusal only, and an earlier entry for this name may have been that. */
    const event *earlier = event_at(w->trace, set->previous);
    if (earlier && earlier->set_by == set->set_by && precedes_log(w, earlier) && !set->via)
        return true;
    bool shows_unregistered = w->log->has_deferrals || w->log->has_changes || set->via;
    bool asserts = w->trace->model->project->build != BUILD_TEST && w->trace->model->project->build != BUILD_SHIPPING;
    return !shows_unregistered || w->log->has_refusals || !asserts || same_name(set->cvar->name, "con.DebugEarlyCheat");
}

typedef enum silence { EXPECTED, UNINFORMATIVE, TELLING } silence;

static silence judge_silence(const log_walk *w, const evidence *known, const event *set)
{
    const engine_log *log = w->log;
    if (set->outcome == OUTCOME_CHEAT || set->outcome == OUTCOME_NOT_SCALABILITY)
        return EXPECTED;
    if (known->doubt || (set->step == STEP_PROFILE && set->setting->list->route == ROUTE_SECTION))
        return UNINFORMATIVE;
    if ((set->via && !log->has_attempts) || (known->is_late && log->has_deferrals))
        return TELLING;
    if (log->has_attempts)
        return may_be_skipped(w, known, set) ? UNINFORMATIVE : TELLING;
    const event *before = winner_before(w->trace, set);
    if (set->outcome != OUTCOME_ACCEPTED)
        return before && w->rejecting_tags & TAG_BIT(before->set_by) && !known->was_rejected &&
                       !may_be_skipped(w, known, set)
                   ? TELLING
                   : EXPECTED;
    bool may_follow_lost_level = w->first_step >= STEP_SAVED_SETTINGS && before && before->set_by == CVC_BY_SCALABILITY;
    if (!log->has_changes || may_follow_lost_level)
        return UNINFORMATIVE;
    if (!changes_value(known, before, set))
        return same_value(before->setting->value, set->setting->value) ? EXPECTED : UNINFORMATIVE;
    return may_be_skipped(w, known, set) ? UNINFORMATIVE : TELLING;
}

static void check_missing_level(log_walk *w, const scope *level)
{
    const char *name = level->selector->cvar->name;
    const evidence *known = evidence_of(w, name);
    bool is_written = level->selector->setting->record != NULL;
    bool is_next_line = level->selector == w->last_seen && w->step == level->step;
    if (is_next_line)
        return;
    /* An early or modified engine can lack a group that its version normally has. */
    if (known->is_late || (!known->is_logged && !is_written))
        doubt(w, name, "this engine applies no level of the group");
    else if (!known->doubt)
        differ(w, name, NULL, level->selector,
               arena_format(w->memory, "the config applies [%s], and the engine did not", level->name));
}

static void check_silences(log_walk *w)
{
    const trace *t = w->trace;
    EACH(scope *, level, w->index.levels)
        if (!(*level)->is_logged && covers(w, (*level)->selector) && !rests_on_guess(w, (*level)->step))
            check_missing_level(w, *level);
    for (size_t i = 1; i < t->events.count; i++) {
        const expectation *expected = w->index.by_event[i];
        const event *set = &t->events.items[i];
        if (!expected || expected->is_seen)
            continue;
        bool is_covered = expected->scope->is_logged && covers(w, set) && !rests_on_guess(w, expected->scope->step);
        silence meaning = is_covered ? judge_silence(w, evidence_of(w, set->cvar->name), set) : UNINFORMATIVE;
        if (meaning == TELLING)
            differ(w, set->cvar->name, NULL, set,
                   arena_format(w->memory, "the config sets it in %s, and the log shows no such set",
                                scope_text(w, expected->scope)));
        else if (meaning == UNINFORMATIVE && set == winner_of(t, set->cvar))
            evidence_of(w, set->cvar->name)->has_unshown_winner = true;
    }
}

/* ---- Final values ---- */

static const char *final_doubt(const log_walk *w, const evidence *known, const event *winner)
{
    if (known->is_late)
        return REGISTERS_LATE;
    if (known->doubt)
        return known->doubt;
    if (w->step < STEP_CONSOLE_VARIABLES || follows_log(w, winner))
        return AFTER_LOG;
    if (w->guessed.profile)
        return PROFILE_UNKNOWN;
    if (precedes_log(w, winner))
        return BEFORE_LOG;
    bool is_engines_own = !w->index.by_event[winner - w->trace->events.items];
    if (!known->is_logged && w->log->has_attempts && !is_engines_own)
        return "never logged, so it registers late or not at all";
    if (known->has_unshown_winner)
        return NOT_SHOWN;
    bool is_level = known->proof && known->proof->kind == LOGGED_SECTION;
    return !known->proof || (is_engines_own && !is_level && !winner->cvar->group) ? NOT_SHOWN : NULL;
}

static void check_final_value(log_walk *w, const event *winner)
{
    const char *name = winner->cvar->name;
    const evidence *known = evidence_of(w, name);
    const logged *proof = known->proof;
    verdict made = {.name = name, .reason = final_doubt(w, known, winner)};
    if (known->differs)
        return;
    if (made.reason || !proof) {
        add_verdict(&w->result, VERDICT_UNPROVEN, w->trace, winner, made);
        return;
    }
    /* A level's header has been compared already. */
    bool is_level = proof->kind == LOGGED_SECTION;
    made.theirs = is_level ? strchr(proof->name, '@') + 1 : proof->value;
    made.their_at = (place){w->log->file, proof->line};
    const char *word = cvc_value_of_word(cvc_slice_of(made.theirs));
    const cvar_value *theirs = new_value(w->memory, cvc_text_trim(cvc_slice_of(word ? word : made.theirs)));
    const cvar_value *ours = winner->setting->value;
    if (is_level || same_value(ours, theirs) || prints_as(ours, theirs->text))
        add_verdict(&w->result, VERDICT_AGREES, w->trace, winner, made);
    else
        differ(w, name, proof, winner, "the engine ended boot with another value");
}

static void check_thresholds(log_walk *w)
{
    model *m = w->trace->model;
    const ini_section *section = config_section(m->engine, "PlatformMemoryBuckets");
    /* The last number of the line is always 0. */
    for (int bucket = 0; w->log->thresholds && bucket < CVC_BUCKET_SMALLEST; bucket++) {
        const char *name = cvc_bucket_name((cvc_bucket)bucket);
        const char *label = arena_format(w->memory, "%sMinGB=", name);
        const char *found = strstr(w->log->thresholds, label);
        if (!found)
            continue;
        long theirs = cvc_value_parse_int(cvc_slice_of(found + strlen(label)));
        const char *key = arena_format(w->memory, "%sMemoryBucket_MinGB", name);
        const ini_record *record = section_last(section, key);
        bool agrees = theirs == (long)m->bucket_min_gb[bucket];
        add_verdict(&w->result, agrees ? VERDICT_AGREES : VERDICT_DIFFERS, w->trace, NULL,
                    (verdict){.name = key,
                              .reason = agrees ? NULL : "the engine had another threshold",
                              .theirs = arena_format(w->memory, "%ld", theirs),
                              .their_at = {w->log->file, w->log->bucket_line},
                              .ours = record ? record->value : "0",
                              .our_at = record ? record->at : NOWHERE});
    }
}

verification verify_log(const trace *t, const engine_log *log, guesses guessed)
{
    log_walk w = {.trace = t, .log = log, .memory = t->model->memory, .index = index_scopes(t), .child = t->profile};
    w.guessed = guessed;
    w.knows_child = log->has_start;
    index_rejections(&w);
    for (size_t i = log->has_start ? 0 : join_boot(&w); i < log->lines.count && !w.has_ended; i++)
        follow(&w, &log->lines.items[i]);
    check_silences(&w);
    check_thresholds(&w);
    EACH(cvar *const, item, t->model->cvars)
        if (winner_of(t, *item))
            check_final_value(&w, winner_of(t, *item));
    return w.result;
}
