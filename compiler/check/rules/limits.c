/* Limits that cross, that can never matter, or that leave an option of the menu nothing to do. */
#include "boot/locks.h"
#include "check/checks.h"
#include "query/explain.h"

/* What a limit did over all boots. */
typedef struct limit_tally {
    bool lifts_another; /* It replaces an inherited one, so even a limit that clamps nothing has a use. */
    bool is_tighter;    /* Of a state's: than some device's own. */
    const setting *tighter_one;
    const group *locked;
    name_list locks; /* The profiles on which it leaves `locked` nothing to do. */
} limit_tally;

typedef struct limit_tallies {
    limit_tally *by_id;
} limit_tallies;

static limit_tally *tally_of(const checker *check, const setting *limit)
{
    const limit_tallies *all = check->state;
    return &all->by_id[limit->id];
}

static void start_tallies(checker *check)
{
    limit_tallies *all = check->state;
    if (check->model->has_limits)
        all->by_id = NEW_ARRAY(check->memory, limit_tally, check->model->setting_count + 1);
}

static const setting *limit_of_kind(limit_pair pair, list_kind kind)
{
    return kind == LIST_MIN ? pair.min : pair.max;
}

static void report_if_crossed(checker *check, limit_pair pair)
{
    if (!pair.min || !pair.max || !is_below(pair.max->cvar, pair.max->value, pair.min->value))
        return;
    /* The line that is nearer to the device, or else the later one, is the likelier slip. */
    const setting *blamed = pair.min->id > pair.max->id ? pair.min : pair.max;
    if (pair.min->list->section == pair.max->list->section && pair.min->at.file == pair.max->at.file)
        blamed = pair.min->at.line > pair.max->at.line ? pair.min : pair.max;
    const setting *other = blamed == pair.min ? pair.max : pair.min;
    finding *found =
        report(check->diags, CODE_BAD_LIMIT, blamed->at, "the limits of %s cross: %s is %s, and %s is %s, which wins",
               blamed->cvar->name, limit_route(check->memory, pair.min), pair.min->value->text,
               limit_route(check->memory, pair.max), pair.max->value->text);
    with_cure(check->diags, with_other(found, other->at, "the other limit"), "lower the Min, or raise the Max");
}

static void note_lifted(checker *check, const list_sequence *lists)
{
    EACH(const setting_list *const, list, *lists) {
        EACH(const setting, limit, **list) {
            const setting *holding = limit_of_kind(limits_of(check->trace, limit->cvar), (*list)->kind);
            if (holding && holding != limit)
                tally_of(check, holding)->lifts_another = true;
        }
    }
}

static void weigh_states(checker *check)
{
    EACH(const game_state *const, state, check->model->states) {
        for (list_kind kind = LIST_MIN; kind <= LIST_MAX; kind++) {
            EACH(const setting, limit, *(*state)->lists[kind]) {
                limit_pair pair = limits_of(check->trace, limit->cvar);
                tighten_limit(&pair, limit);
                limit_tally *tally = tally_of(check, limit);
                tally->is_tighter |= limit_of_kind(pair, kind) == limit;
                if (!tally->tighter_one)
                    tally->tighter_one = limit_of_kind(pair, kind);
            }
        }
    }
}

static void tally_boot(checker *check, bool is_device)
{
    if (!check->model->has_limits)
        return;
    for (const profile *at = check->trace->profile; at; at = at->parent) {
        for (list_kind kind = LIST_MIN; kind <= LIST_MAX; kind++) {
            note_lifted(check, lists_of(at, kind, PLAIN_LIST));
            note_lifted(check, lists_of(at, kind, (int)check->trace->bucket));
        }
    }
    if (!is_device)
        return;
    EACH(cvar *const, target, check->trace->limited)
        report_if_crossed(check, limits_of(check->trace, *target));
    weigh_states(check);
    EACH(group *const, item, check->model->groups) {
        const setting *limit = lock_of(check->trace, *item).limit;
        if (!limit)
            continue;
        limit_tally *tally = tally_of(check, limit);
        if (!tally->locked)
            tally->locked = *item;
        note_booted(check, &tally->locks);
    }
}

static void report_lock(checker *check, const setting *limit, const limit_tally *tally)
{
    bool is_on_level = limit->cvar->group != NULL;
    const char *cause = is_on_level ? "this limit leaves it one level"
                                    : arena_format(check->memory, "this limit holds %s at %s on every level",
                                                   limit->cvar->name, limit->value->text);
    finding *found = report(check->diags, CODE_OPTION_LOCKED, limit->at, "the %s option does nothing on %s: %s",
                            tally->locked->name, profiles_text(check, &tally->locks), cause);
    found->profiles = tally->locks;
    if (!is_on_level)
        with_cure(check->diags, found, "limit %s instead, so that the menu can show it", tally->locked->cvar->name);
    else if (found->severity == SEVERITY_WARNING)
        found->severity = SEVERITY_NOTE; /* That is how a level is meant to be fixed, and the menu is told. */
}

/* What already ends the cvar's range just where the limit is. NULL if nothing does. A limit beyond that end has a
 * finding of its own. */
static const char *natural_bound(const setting *limit)
{
    const cvar *target = limit->cvar;
    bool is_min = limit->list->kind == LIST_MIN;
    cvc_number written = cvc_value_parse(written_text(limit));
    if (level_named(target, written_text(limit)) >= 0)
        written = limit->value->number;
    if (target->group && !target->group->is_resolution) {
        if (written.as_int != (is_min ? 0 : target->group->level_count - 1))
            return NULL;
        return is_min ? "the group's lowest level" : "the group's highest level";
    }
    const char *end = NULL;
    /* A limit at the end of the range still clamps the value that means no bound. */
    if (target->schema && !target->schema->unlimited)
        end = is_min ? target->schema->min : target->schema->max;
    if (!end || !same_value(limit->value, &(cvar_value){end, cvc_value_parse(cvc_slice_of(end)), 0}))
        return NULL;
    return is_min ? "the schema's minimum" : "the schema's maximum";
}

static void report_if_useless(checker *check, const setting *limit, const limit_tally *tally)
{
    const char *bound = tally->lifts_another ? NULL : natural_bound(limit);
    finding *found = NULL;
    if (bound) {
        found = report(check->diags, CODE_BAD_LIMIT, limit->at, "this limit never clamps %s: %s is %s",
                       limit->cvar->name, limit->value->text, bound);
    } else if (tally->tighter_one && !tally->is_tighter) {
        found = report(check->diags, CODE_BAD_LIMIT, limit->at,
                       "this limit never matters: every profile of %s has one for %s that is as tight, such as %s",
                       check->model->platform->name, limit->cvar->name, tally->tighter_one->value->text);
        with_other(found, tally->tighter_one->at, "as tight");
        /* The same line may well matter on another platform. */
        if (check->model->project->manifest.platforms.count != 1 && found->severity == SEVERITY_WARNING)
            found->severity = SEVERITY_NOTE;
    }
    if (found)
        with_cure(check->diags, found, "tighten it, or remove it");
}

static void check_state(checker *check, const game_state *state)
{
    map highest = {0};
    EACH(const setting, limit, *state->lists[LIST_MAX])
        map_insert(check->memory, &highest, cvc_slice_of(limit->cvar->name))->number =
            (size_t)(limit - state->lists[LIST_MAX]->items);
    EACH(const setting, limit, *state->lists[LIST_MIN]) {
        const map_slot *slot = map_find(&highest, cvc_slice_of(limit->cvar->name));
        if (slot)
            report_if_crossed(check, (limit_pair){limit, &state->lists[LIST_MAX]->items[slot->number]});
    }
}

static void report_limits(checker *check)
{
    EACH(const game_state *const, state, check->model->states)
        check_state(check, *state);
    EACH(setting_list *const, list, check->model->lists) {
        for (size_t i = 0; is_limit_list(*list) && i < (*list)->count; i++) {
            const setting *limit = &(*list)->items[i];
            const limit_tally *tally = tally_of(check, limit);
            if (tally->locked)
                report_lock(check, limit, tally);
            report_if_useless(check, limit, tally);
        }
    }
}

const check_row LIMITS_CHECK = {
    .before_boots = start_tallies,
    .per_boot = tally_boot,
    .per_platform = report_limits,
    .platform_state_size = sizeof(limit_tallies),
};
