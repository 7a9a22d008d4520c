/* Puts the events of a trace into words: how each set came about, and why it lost. */
#include "query/explain.h"

static const char *profile_route(const trace *boot, const event *set)
{
    arena *memory = boot->memory;
    const setting_list *list = set->setting->list;
    const char *owner =
        arena_format(memory, "%s %s", is_own_set(boot, set) ? "profile" : "parent profile", set->via->name);
    if (list->route == ROUTE_FRAGMENT)
        owner = arena_format(memory, "fragment %s of %s", list->name, owner);
    return list->bucket == PLAIN_LIST
               ? owner
               : arena_format(memory, "%s, bucket %s", owner, cvc_bucket_name((cvc_bucket)list->bucket));
}

static const char *cause_text(const trace *boot, const event *cause)
{
    arena *memory = boot->memory;
    const setting *selector = cause->setting;
    const char *text = arena_format(memory, "%s=%s", selector->cvar->name, clipped(memory, selector->value->text, 20));
    if (cause->outcome == OUTCOME_LIMITED)
        return arena_format(memory, "the limit %s at %s", text, place_text(memory, selector->at));
    if (selector->at.file)
        return arena_format(memory, "%s at %s", text, place_text(memory, selector->at));
    return arena_format(memory, "%s, %s", text,
                        selector->list->route == ROUTE_DEFAULT_LEVEL ? "the default"
                                                                     : "set again with the saved settings");
}

const char *limit_route(arena *memory, const setting *limit)
{
    const setting_list *list = limit->list;
    const char *owner = list->route == ROUTE_FRAGMENT ? "fragment" : "profile";
    const char *text = arena_format(memory, "%s of %s %s", LIST_KEYS[list->kind],
                                    list->route == ROUTE_STATE ? "state" : owner, list->name);
    if (list->bucket == PLAIN_LIST)
        return text;
    return arena_format(memory, "%s, bucket %s", text, cvc_bucket_name((cvc_bucket)list->bucket));
}

const char *route_text(const trace *boot, const event *set)
{
    arena *memory = boot->memory;
    const setting_list *list = set->setting->list;
    const event *cause = event_at(boot, set->cause);
    if (set->outcome == OUTCOME_UNSET)
        return arena_format(memory, "unset by %s", cause_text(boot, cause));
    if (set->outcome == OUTCOME_LIMITED)
        return limit_route(memory, set->setting);
    switch (list->route) {
    case ROUTE_SECTION:
        if (list->occasion)
            return arena_format(memory, "[%s], applied after boot by %s", list->name, list->occasion);
        return arena_format(memory, "[%s]", list->name);
    case ROUTE_LEVEL:
        return arena_format(memory, "[%s], %s %s", list->name,
                            cause->cvar->group == list->group ? "chosen by" : "uncovered by", cause_text(boot, cause));
    case ROUTE_PROFILE:
    case ROUTE_FRAGMENT:
        return profile_route(boot, set);
    case ROUTE_STATE:
        return arena_format(memory, "state %s", list->name);
    case ROUTE_LAUNCH:
        return "launch switch";
    case ROUTE_DEFAULT_LEVEL:
        return "the group's default";
    case ROUTE_SAVED_LEVEL:
        return set->setting->at.file ? "[ScalabilityGroups]" : "set again with the saved settings";
    case ROUTE_RESOLUTION:
        return arena_format(memory, "follows %s", cause_text(boot, cause));
    case ROUTE_WRITE_BACK:
        return "put back when the changed profile was applied again";
    case ROUTE_CONSOLE:
        break;
    }
    return "the console, after boot";
}

static const char *overridden_text(const trace *boot, const event *set)
{
    arena *memory = boot->memory;
    for (const event *at = last_event(boot, set->cvar); at; at = event_at(boot, at->previous)) {
        if (!at->via || at->outcome == OUTCOME_OVERRIDDEN || at->setting->list->kind != set->setting->list->kind)
            continue;
        if (at->setting->list == set->setting->list)
            return "a later entry of the same list overrides it";
        return arena_format(memory, "overridden by %s", profile_route(boot, at));
    }
    return "overridden by the launch switch";
}

const char *loss_text(const trace *boot, const event *set)
{
    arena *memory = boot->memory;
    const event *winner = winner_of(boot, set->cvar);
    if (set == winner)
        return NULL;
    switch ((outcome)set->outcome) {
    case OUTCOME_OVERRIDDEN:
        return overridden_text(boot, set);
    case OUTCOME_NOT_SCALABILITY:
        return "refused: the cvar lacks the scalability flag";
    case OUTCOME_CHEAT:
        return set->cvar->is_late ? "refused: a cheat cvar that registers late adopts nothing"
                                  : "refused: only [Startup] may set a cheat cvar";
    case OUTCOME_DISPLACED:
        return "the cvar registers late, and its placeholder kept an earlier value";
    case OUTCOME_LIMITED:
        return "the value that it clamped has been replaced";
    case OUTCOME_UNSET:
        return "no level listed it then";
    case OUTCOME_ACCEPTED:
    case OUTCOME_OUTRANKED:
        break;
    }
    const event *chosen = unclamped_winner(boot, set->cvar);
    if (set == chosen)
        return arena_format(memory, "%s the limit", winner->setting->list->kind == LIST_MAX ? "above" : "below");
    if (!chosen && set->via && boot->model->live)
        return "undone when the changed profile was applied again";
    if (!chosen || (chosen->set_by == CVC_BY_DEVICE_DEFAULT && set->set_by > chosen->set_by))
        return "unset again: the group's present level does not list it";
    if (winner->set_by == set->set_by && set->setting->list->route == ROUTE_STATE &&
        chosen->setting->list != set->setting->list && chosen->setting->list->route == ROUTE_STATE)
        return arena_format(memory, "state %s is declared later", chosen->setting->list->name);
    if (winner->set_by > set->set_by)
        return arena_format(memory, "%s outranks %s", cvc_set_by_name(winner->set_by), cvc_set_by_name(set->set_by));
    return winner->set_by == set->set_by ? "replaced by a later set of the same rank"
                                         : "replaced on the placeholder of a late cvar";
}

static int compare_events(const void *first, const void *second)
{
    const event *left = *(const event *const *)first;
    const event *right = *(const event *const *)second;
    if (left->set_by != right->set_by)
        return right->set_by - left->set_by;
    /* A profile's lists are issued strongest first; everything else, weakest first. */
    return left->via && right->via ? (left > right) - (left < right) : (left < right) - (left > right);
}

static contender contender_of(const trace *boot, const event *set)
{
    return (contender){set->setting->value->text, cvc_set_by_name(set->set_by), set->setting->at, route_text(boot, set),
                       loss_text(boot, set)};
}

/* Some sections run twice, or are read again after boot, and their lines are listed once. */
static bool is_first_of_its_line(arena *memory, map *listed, const setting *item)
{
    const uint64_t of_line[] = {(uintptr_t)item->at.file, item->at.line};
    bool has_line = item->record && item->at.line > 0;
    return map_add_copy(memory, listed, has_line ? BYTES_OF(of_line) : BYTES_OF(item));
}

event_refs contending_sets(arena *memory, const trace *boot, const cvar *target)
{
    const event *winner = winner_of(boot, target);
    event_refs losers = {0};
    map listed = {.exact = true};
    event_refs list = {0};
    if (winner) {
        PUSH(memory, list, winner);
        is_first_of_its_line(memory, &listed, winner->setting);
    }
    const event *chosen = unclamped_winner(boot, target);
    if (chosen && chosen != winner) {
        PUSH(memory, list, chosen);
        is_first_of_its_line(memory, &listed, chosen->setting);
    }
    for (const event *at = last_event(boot, target); at; at = event_at(boot, at->previous))
        if (at->outcome != OUTCOME_UNSET && at->outcome != OUTCOME_LIMITED &&
            is_first_of_its_line(memory, &listed, at->setting))
            PUSH(memory, losers, at);
    SORT(losers, compare_events);
    EACH(const event *, loser, losers)
        PUSH(memory, list, *loser);
    return list;
}

contender_list list_contenders(const trace *boot, const cvar *target)
{
    event_refs sets = contending_sets(boot->memory, boot, target);
    contender_list list = {0};
    EACH(const event *const, set, sets)
        PUSH(boot->memory, list, contender_of(boot, *set));
    return list;
}
