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

static evidence *evidence_of(log_walk *walk, const char *name)
{
    return MAP_OBJECT(walk->memory, &walk->evidence, cvc_slice_of(name), evidence);
}

static void doubt(log_walk *walk, const char *name, const char *reason)
{
    evidence *known = evidence_of(walk, name);
    known->doubt = known->doubt ? known->doubt : reason;
}

/* `line` and `ours` may each be NULL. */
static void differ(log_walk *walk, const char *name, const logged *line, const event *ours, const char *reason)
{
    evidence *known = evidence_of(walk, name);
    verdict made = {.name = name, .reason = reason};
    if (line) {
        made.theirs = line->kind == LOGGED_SECTION ? strchr(line->name, '@') + 1 : line->value;
        made.their_at = (place){walk->log->file, line->line};
    }
    if (!known->differs)
        add_verdict(&walk->result, VERDICT_DIFFERS, walk->trace, ours, made);
    known->differs = true;
}

static const char *scope_text(const log_walk *walk, const scope *within)
{
    if (*within->name)
        return arena_format(walk->memory, "[%s]", within->name);
    return within->step == STEP_PROFILE ? "the profile" : "[SystemSettings]";
}

static const event *winner_before(const trace *boot, const event *set)
{
    return set->previous ? event_at(boot, event_at(boot, set->previous)->winner) : NULL;
}

/* ---- What a log that is cut at either end covers ---- */

static void reach(log_walk *walk, const event *seen)
{
    if (!walk->first_seen)
        walk->first_seen = seen;
    if (!walk->last_seen || seen > walk->last_seen)
        walk->last_seen = seen;
}

static bool precedes_log(const log_walk *walk, const event *set)
{
    if (walk->log->has_start || set->step > walk->first_step)
        return false;
    const expectation *expected = walk->index.by_event[set - walk->trace->events.items];
    bool has_header = expected && expected->scope->is_logged && *expected->scope->name;
    return !has_header && (set->step < walk->first_step || !walk->first_seen || set < walk->first_seen);
}

static bool follows_log(const log_walk *walk, const event *set)
{
    bool is_whole = walk->step == STEP_CONSOLE_VARIABLES && (walk->log->goes_on || walk->has_gap);
    if (is_whole || set->step < walk->step)
        return false;
    /* Removed lines can reorder a section, so one that is cut may still hold any entry. [ConsoleVariables] is
     * judged by its order all the same, since a whole boot ends there too. */
    const expectation *expected = walk->index.by_event[set - walk->trace->events.items];
    const scope *open = walk->level ? walk->level : walk->outer;
    bool is_in_cut_section =
        open && expected && expected->scope == open && *open->name && walk->step != STEP_CONSOLE_VARIABLES;
    return is_in_cut_section || set->step > walk->step || !walk->last_seen || set > walk->last_seen;
}

static bool covers(const log_walk *walk, const event *set)
{
    return !precedes_log(walk, set) && !follows_log(walk, set);
}

/* From the profile on, which levels are applied and which sets win depends on the profile. */
static bool rests_on_guess(const log_walk *walk, step when)
{
    return walk->guessed.profile && when >= STEP_PROFILE;
}

/* ---- Following the log from scope to scope ---- */

static void enter(log_walk *walk, step when, scope *outer)
{
    walk->step = when;
    walk->outer = outer;
    walk->level = NULL;
    walk->is_foreign = walk->is_skipping = walk->has_gap = false;
    walk->has_started = true;
    if (outer)
        outer->is_logged = true;
}

static void enter_profile(log_walk *walk)
{
    if (walk->step >= STEP_DEFAULT_LEVELS && walk->step <= STEP_SAVED_SETTINGS)
        enter(walk, STEP_PROFILE, find_scope(&walk->index, STEP_PROFILE, ""));
}

static void open_level(log_walk *walk, const logged *header, const group *option)
{
    const scope *as_default = find_scope(&walk->index, STEP_DEFAULT_LEVELS, header->name);
    bool repeats_default = walk->step == STEP_DEFAULT_LEVELS && as_default && as_default->is_logged;
    if (walk->step < STEP_DEFAULT_LEVELS)
        enter(walk, STEP_DEFAULT_LEVELS, NULL);
    else if (repeats_default || (walk->step == STEP_PROFILE && !is_announced(walk->log, header, option)))
        enter(walk, STEP_SAVED_SETTINGS, NULL);
    walk->level = find_scope(&walk->index, walk->step, header->name);
    walk->has_ended = walk->has_gap && (!walk->level || walk->level->is_logged);
    walk->is_foreign = false;
    walk->is_skipping = !walk->level;
    if (walk->has_ended)
        return;
    evidence_of(walk, option->cvar->name)->is_logged = true;
    if (walk->level) {
        walk->level->is_logged = true;
        reach(walk, walk->level->selector);
        evidence_of(walk, option->cvar->name)->proof = header;
    } else if (rests_on_guess(walk, walk->step)) {
        doubt(walk, option->cvar->name, PROFILE_UNKNOWN);
    } else if (!evidence_of(walk, option->cvar->name)->doubt) {
        differ(walk, option->cvar->name, header, find_selector(&walk->index, walk->step, option),
               arena_format(walk->memory, "the engine applied [%s]%s", header->name,
                            walk->step == STEP_SAVED_SETTINGS ? " as a saved level, which --user-settings can supply"
                                                              : ", and the config does not lead there"));
    }
}

static void open_section(log_walk *walk, const logged *header)
{
    const group *option = group_of_section(walk->trace->model, header->name);
    scope *known = find_section(&walk->index, header);
    if (walk->log->has_start && !walk->has_started) {
        /* Some engines apply a section of boot once before it, and from 5.1 the second run would be silent. */
        walk->is_foreign = !known;
        walk->outer = known;
    } else if (option) {
        open_level(walk, header, option);
    } else if (known && known->step >= walk->step && !(walk->has_gap && known->is_logged)) {
        enter(walk, known->step, known);
    } else {
        walk->is_foreign = true;
        walk->has_ended = walk->has_gap;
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

static void check_parent(log_walk *walk, const logged *line)
{
    if (!walk->child || walk->step != STEP_PROFILE || walk->guessed.profile)
        return;
    const profile *child = walk->knows_child ? walk->child : child_of(walk->child, line->name);
    walk->knows_child = true;
    const char *ours = child->parent_name ? child->parent_name : "";
    bool agrees = same_name(ours, line->name);
    walk->child = agrees ? child->parent : NULL;
    if (agrees && !*ours)
        return;
    add_verdict(&walk->result, agrees ? VERDICT_AGREES : VERDICT_DIFFERS, walk->trace, NULL,
                (verdict){.name = arena_format(walk->memory, "BaseProfileName of %s", child->name),
                          .reason = agrees ? NULL : "the engine went up to another parent",
                          .theirs = line->name,
                          .their_at = {walk->log->file, line->line},
                          .ours = ours,
                          .our_at = child->parent_at.file ? child->parent_at : child->at});
}

/* ---- Logged sets ---- */

/* The line belongs to the open level or, since nothing closes that, to what is around it. */
static expectation *best_match(log_walk *walk, const logged *line,
                               expectation *(*find)(const scope_index *, const scope *, const logged *))
{
    bool is_switch =
        same_name(line->name, walk->trace->model->profile_levels_switch->name) && walk->step == STEP_DEFAULT_LEVELS;
    expectation *inner = find(&walk->index, walk->level, line);
    expectation *outer = find(&walk->index, is_switch ? find_scope(&walk->index, STEP_PROFILE, "") : walk->outer, line);
    return inner && (!inner->is_seen || !outer || outer->is_seen) ? inner : outer;
}

static void note_match(log_walk *walk, const logged *line, expectation *match)
{
    evidence *known = evidence_of(walk, line->name);
    cvc_set_by tag = (cvc_set_by)match->event->set_by;
    bool is_result = line->kind == LOGGED_CHANGE;
    match->is_seen = true;
    /* A line that is cut short may match the wrong entry, and the switch is set out of turn. */
    if (line->value && match->event->cvar != walk->trace->model->profile_levels_switch)
        reach(walk, match->event);
    if (!line->value)
        doubt(walk, line->name, "its line in the log is cut short");
    else if (rests_on_guess(walk, walk->step))
        doubt(walk, line->name, PROFILE_UNKNOWN);
    else if (is_result && match->event->outcome != OUTCOME_ACCEPTED && !match->event->cvar->is_late)
        differ(walk, line->name, line, match->event, "the engine accepted this set, and the config makes it lose");
    if (is_result || !known->proof || tag >= known->proof_tag) {
        known->proof = line;
        known->proof_tag = tag;
    }
}

static void note_registration(log_walk *walk, const logged *line, const expectation *match)
{
    evidence *known = evidence_of(walk, line->name);
    bool is_set = line->kind == LOGGED_ATTEMPT || line->kind == LOGGED_CHANGE;
    known->is_logged = true;
    known->is_late |= line->kind == LOGGED_DEFERRED || line->kind == LOGGED_LATE_ENTRY;
    known->takes_config |= is_set && walk->step != STEP_STARTUP;
    known->takes_levels |= is_set && match && match->event->set_by == CVC_BY_SCALABILITY;
    known->has_fraction |= line->value && strchr(line->value, '.');
}

static bool may_be_editors(const log_walk *walk, const logged *line)
{
    return walk->guessed.build && walk->step == STEP_SYSTEM_SETTINGS &&
           section_last(config_section(walk->trace->model->engine, "SystemSettingsEditor"), line->name);
}

static void check_set(log_walk *walk, const logged *line)
{
    expectation *match = best_match(walk, line, find_by_value);
    expectation *namesake = match ? match : best_match(walk, line, find_by_name);
    walk->has_ended = walk->has_gap && !match && (!namesake || namesake->is_seen);
    if (walk->has_ended)
        return;
    note_registration(walk, line, namesake);
    walk->result.compared++;
    const scope *open = walk->level ? walk->level : walk->outer;
    if (match) {
        note_match(walk, line, match);
    } else if (walk->guessed.profile && (walk->step == STEP_PROFILE || walk->is_skipping)) {
        doubt(walk, line->name, PROFILE_UNKNOWN);
    } else if (may_be_editors(walk, line)) {
        doubt(walk, line->name, "the log ends before it shows whether this is the editor, which --build can say");
    } else if (walk->is_skipping || !open) {
        doubt(walk, line->name, "listed by a level that differs");
    } else if (namesake) {
        namesake->is_seen = true;
        differ(walk, line->name, line, namesake->event,
               arena_format(walk->memory, "%s gave the engine another value", scope_text(walk, namesake->scope)));
    } else if (!evidence_of(walk, line->name)->doubt || line->kind != LOGGED_ATTEMPT) {
        differ(walk, line->name, line, NULL,
               arena_format(walk->memory, "the engine set it in %s%s%s, and the config does not",
                            scope_text(walk, open), walk->level && walk->outer ? " or " : "",
                            walk->level && walk->outer ? scope_text(walk, walk->outer) : ""));
    }
}

/* ---- Rejections ---- */

/* `held` is CVC_BY_ANY for any set with that tag, whatever became of it. */
static const char *rejection_key(log_walk *walk, const char *name, cvc_set_by tried, cvc_set_by held)
{
    return arena_format(walk->memory, "%d %d %s", (int)tried, (int)held, name);
}

static void index_rejections(log_walk *walk)
{
    const trace *boot = walk->trace;
    for (size_t i = 1; i < boot->events.count; i++) {
        event *set = &boot->events.items[i];
        cvc_set_by tag = (cvc_set_by)set->set_by;
        if (set->outcome != OUTCOME_OVERRIDDEN)
            map_put(walk->memory, &walk->rejections, rejection_key(walk, set->cvar->name, tag, CVC_BY_ANY), set);
        if (set->outcome == OUTCOME_OUTRANKED)
            map_put(walk->memory, &walk->rejections,
                    rejection_key(walk, set->cvar->name, tag, (cvc_set_by)event_at(boot, set->winner)->set_by), set);
    }
}

static void check_rejection(log_walk *walk, const logged *line)
{
    const model *built = walk->trace->model;
    const cvar *target = find_cvar(built, line->name);
    evidence *known = evidence_of(walk, line->name);
    const event *tried = map_get(&walk->rejections, rejection_key(walk, line->name, line->tried, CVC_BY_ANY));
    bool agrees = map_get(&walk->rejections, rejection_key(walk, line->name, line->tried, line->held)) != NULL;
    /* Saved settings reach these without a line of their own. */
    bool may_be_saved = !tried && target && (target->group || target == built->resolution_target);
    bool is_boots =
        (walk->outer || walk->level) && line->tried != CVC_BY_GAME_SETTING && !walk->has_gap && !walk->is_skipping;
    known->was_rejected = true;
    walk->rejecting_tags |= TAG_BIT(line->held);
    walk->result.compared += agrees;
    if (agrees || may_be_saved || !is_boots || rests_on_guess(walk, walk->step))
        return;
    bool holder_is_logged = known->proof && known->proof_tag >= line->held;
    bool holder_would_be_logged = walk->log->has_start && known->proof && line->held <= CVC_BY_DEVICE_PROFILE;
    if (tried && !holder_is_logged && !holder_would_be_logged)
        doubt(walk, line->name, SET_ELSEWHERE);
    else if (!known->doubt)
        differ(walk, line->name, line, tried,
               arena_format(walk->memory,
                            "the engine rejected a set by %s in favour of %s, and the config has no such %s",
                            cvc_set_by_name(line->tried), cvc_set_by_name(line->held), tried ? "clash" : "set"));
}

static void follow(log_walk *walk, const logged *line)
{
    walk->has_gap |= line->follows_gap && walk->step == STEP_CONSOLE_VARIABLES;
    if (line->kind == LOGGED_PROFILE || line->kind == LOGGED_PARENT || line->kind == LOGGED_ENTRY ||
        line->kind == LOGGED_LATE_ENTRY || line->kind == LOGGED_CONFIG_RULE)
        enter_profile(walk);
    if (line->kind == LOGGED_START)
        enter(walk, STEP_SYSTEM_SETTINGS, find_scope(&walk->index, STEP_SYSTEM_SETTINGS, ""));
    else if (line->kind == LOGGED_SECTION)
        open_section(walk, line);
    else if (line->kind == LOGGED_PARENT)
        check_parent(walk, line);
    else if (line->kind == LOGGED_PROFILE)
        walk->knows_child = true;
    else if (walk->is_foreign || (!walk->has_started && !walk->outer) || line->kind == LOGGED_CONFIG_RULE)
        doubt(walk, line->name, SET_ELSEWHERE);
    else if (line->kind == LOGGED_REJECTION)
        check_rejection(walk, line);
    else
        check_set(walk, line);
}

/* Returns the first line to follow. Those above it belong to a section whose header is lost. */
static size_t join_boot(log_walk *walk)
{
    foothold first = find_foothold(walk->trace->model, walk->log);
    for (size_t i = 0; i < first.index; i++) {
        const logged *line = &walk->log->lines.items[i];
        const scope *known = line->kind == LOGGED_SECTION ? find_section(&walk->index, line) : NULL;
        if (known)
            first = (foothold){i, known->step};
    }
    walk->first_step = first.step;
    if (first.step >= STEP_DEFAULT_LEVELS)
        enter(walk, first.step, first.step == STEP_PROFILE ? find_scope(&walk->index, STEP_PROFILE, "") : NULL);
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
static bool may_be_skipped(const log_walk *walk, const evidence *known, const event *set)
{
    if (set->set_by == CVC_BY_SCALABILITY ? known->takes_levels : known->takes_config)
        return false;
    /* The engine speaks of its first refusal only, and an earlier entry for this name may have been that. */
    const event *earlier = event_at(walk->trace, set->previous);
    if (earlier && earlier->set_by == set->set_by && precedes_log(walk, earlier) && !set->via)
        return true;
    bool shows_unregistered = walk->log->has_deferrals || walk->log->has_changes || set->via;
    bool asserts =
        walk->trace->model->project->build != BUILD_TEST && walk->trace->model->project->build != BUILD_SHIPPING;
    return !shows_unregistered || walk->log->has_refusals || !asserts ||
           same_name(set->cvar->name, "con.DebugEarlyCheat");
}

typedef enum silence { EXPECTED, UNINFORMATIVE, TELLING } silence;

static silence judge_silence(const log_walk *walk, const evidence *known, const event *set)
{
    const engine_log *log = walk->log;
    if (set->outcome == OUTCOME_CHEAT || set->outcome == OUTCOME_NOT_SCALABILITY)
        return EXPECTED;
    if (known->doubt || (set->step == STEP_PROFILE && set->setting->list->route == ROUTE_SECTION))
        return UNINFORMATIVE;
    if ((set->via && !log->has_attempts) || (known->is_late && log->has_deferrals))
        return TELLING;
    if (log->has_attempts)
        return may_be_skipped(walk, known, set) ? UNINFORMATIVE : TELLING;
    const event *before = winner_before(walk->trace, set);
    if (set->outcome != OUTCOME_ACCEPTED)
        return before && walk->rejecting_tags & TAG_BIT(before->set_by) && !known->was_rejected &&
                       !may_be_skipped(walk, known, set)
                   ? TELLING
                   : EXPECTED;
    bool may_follow_lost_level =
        walk->first_step >= STEP_SAVED_SETTINGS && before && before->set_by == CVC_BY_SCALABILITY;
    if (!log->has_changes || may_follow_lost_level)
        return UNINFORMATIVE;
    if (!changes_value(known, before, set))
        return same_value(before->setting->value, set->setting->value) ? EXPECTED : UNINFORMATIVE;
    return may_be_skipped(walk, known, set) ? UNINFORMATIVE : TELLING;
}

static void check_missing_level(log_walk *walk, const scope *level)
{
    const char *name = level->selector->cvar->name;
    const evidence *known = evidence_of(walk, name);
    bool is_written = level->selector->setting->record != NULL;
    bool is_next_line = level->selector == walk->last_seen && walk->step == level->step;
    if (is_next_line)
        return;
    /* An early or modified engine can lack a group that its version normally has. */
    if (known->is_late || (!known->is_logged && !is_written))
        doubt(walk, name, "this engine applies no level of the group");
    else if (!known->doubt)
        differ(walk, name, NULL, level->selector,
               arena_format(walk->memory, "the config applies [%s], and the engine did not", level->name));
}

static void check_silences(log_walk *walk)
{
    const trace *boot = walk->trace;
    EACH(scope *, level, walk->index.levels)
        if (!(*level)->is_logged && covers(walk, (*level)->selector) && !rests_on_guess(walk, (*level)->step))
            check_missing_level(walk, *level);
    for (size_t i = 1; i < boot->events.count; i++) {
        const expectation *expected = walk->index.by_event[i];
        const event *set = &boot->events.items[i];
        if (!expected || expected->is_seen)
            continue;
        bool is_covered =
            expected->scope->is_logged && covers(walk, set) && !rests_on_guess(walk, expected->scope->step);
        silence meaning = is_covered ? judge_silence(walk, evidence_of(walk, set->cvar->name), set) : UNINFORMATIVE;
        if (meaning == TELLING)
            differ(walk, set->cvar->name, NULL, set,
                   arena_format(walk->memory, "the config sets it in %s, and the log shows no such set",
                                scope_text(walk, expected->scope)));
        else if (meaning == UNINFORMATIVE && set == winner_of(boot, set->cvar))
            evidence_of(walk, set->cvar->name)->has_unshown_winner = true;
    }
}

/* ---- Final values ---- */

static const char *final_doubt(const log_walk *walk, const evidence *known, const event *winner)
{
    if (known->is_late)
        return REGISTERS_LATE;
    if (known->doubt)
        return known->doubt;
    if (walk->step < STEP_CONSOLE_VARIABLES || follows_log(walk, winner))
        return AFTER_LOG;
    if (walk->guessed.profile)
        return PROFILE_UNKNOWN;
    if (precedes_log(walk, winner))
        return BEFORE_LOG;
    bool is_engines_own = !walk->index.by_event[winner - walk->trace->events.items];
    if (!known->is_logged && walk->log->has_attempts && !is_engines_own)
        return "never logged, so it registers late or not at all";
    if (known->has_unshown_winner)
        return NOT_SHOWN;
    bool is_level = known->proof && known->proof->kind == LOGGED_SECTION;
    return !known->proof || (is_engines_own && !is_level && !winner->cvar->group) ? NOT_SHOWN : NULL;
}

static void check_final_value(log_walk *walk, const event *winner)
{
    const char *name = winner->cvar->name;
    const evidence *known = evidence_of(walk, name);
    const logged *proof = known->proof;
    verdict made = {.name = name, .reason = final_doubt(walk, known, winner)};
    if (known->differs)
        return;
    if (made.reason || !proof) {
        add_verdict(&walk->result, VERDICT_UNPROVEN, walk->trace, winner, made);
        return;
    }
    /* A level's header has been compared already. */
    bool is_level = proof->kind == LOGGED_SECTION;
    made.theirs = is_level ? strchr(proof->name, '@') + 1 : proof->value;
    made.their_at = (place){walk->log->file, proof->line};
    const cvar_value *theirs = new_value(walk->memory, cvc_text_trim(word_as_number(cvc_slice_of(made.theirs))));
    const cvar_value *ours = winner->setting->value;
    if (is_level || same_value(ours, theirs) || prints_as(ours, theirs->text))
        add_verdict(&walk->result, VERDICT_AGREES, walk->trace, winner, made);
    else
        differ(walk, name, proof, winner, "the engine ended boot with another value");
}

static void check_thresholds(log_walk *walk)
{
    const model *built = walk->trace->model;
    const ini_section *section = config_section(built->engine, "PlatformMemoryBuckets");
    /* The last number of the line is always 0. */
    for (int bucket = 0; walk->log->thresholds && bucket < CVC_BUCKET_SMALLEST; bucket++) {
        const char *name = cvc_bucket_name((cvc_bucket)bucket);
        const char *label = arena_format(walk->memory, "%sMinGB=", name);
        const char *found = strstr(walk->log->thresholds, label);
        if (!found)
            continue;
        long theirs = cvc_value_parse_int(cvc_slice_of(found + strlen(label)));
        const char *key = arena_format(walk->memory, "%sMemoryBucket_MinGB", name);
        const ini_record *record = section_last(section, key);
        bool agrees = theirs == (long)built->bucket_min_gb[bucket];
        add_verdict(&walk->result, agrees ? VERDICT_AGREES : VERDICT_DIFFERS, walk->trace, NULL,
                    (verdict){.name = key,
                              .reason = agrees ? NULL : "the engine had another threshold",
                              .theirs = arena_format(walk->memory, "%ld", theirs),
                              .their_at = {walk->log->file, walk->log->bucket_line},
                              .ours = record ? record->value : "0",
                              .our_at = record ? record->at : NOWHERE});
    }
}

verification verify_log(const trace *boot, const engine_log *log, guesses guessed)
{
    log_walk walk = {
        .trace = boot, .log = log, .memory = boot->model->memory, .index = index_scopes(boot), .child = boot->profile};
    walk.guessed = guessed;
    walk.knows_child = log->has_start;
    index_rejections(&walk);
    for (size_t i = log->has_start ? 0 : join_boot(&walk); i < log->lines.count && !walk.has_ended; i++)
        follow(&walk, &log->lines.items[i]);
    check_silences(&walk);
    check_thresholds(&walk);
    EACH(cvar *const, item, boot->model->cvars)
        if (winner_of(boot, *item))
            check_final_value(&walk, winner_of(boot, *item));
    return walk.result;
}
