/* Lines and options that lose to something stronger. */
#include "check/checks.h"
#include "option_lock.h"

/* What became of a setting over all boots. */
typedef struct setting_tally {
    const setting *beaten_by;
    name_list losses; /* The profiles on which another value beat it. */
    cvc_set_by set_by, beaten_set_by;
    bool has_effect; /* It won somewhere, or lost to the same value. */
    name_list locks; /* The profiles on which it completes the lock on `locked`. */
    const group *locked;
} setting_tally;

/* How often something stronger than a level held a member. */
typedef struct member_tally {
    size_t pinned_boots;
    const setting *pin; /* The project's, if there is one. */
    cvc_set_by pin_set_by;
    bool has_several_pins;
} member_tally;

typedef struct tallies {
    setting_tally *settings; /* By id. */
    member_tally *members;   /* By cvar. */
} tallies;

static void start_tallies(checker *c)
{
    tallies *all = c->state;
    all->settings = NEW_ARRAY(c->memory, setting_tally, c->model->setting_count + 1);
    all->members = NEW_ARRAY(c->memory, member_tally, c->model->cvars.count);
}

static setting_tally *setting_tally_of(const checker *c, const setting *item)
{
    const tallies *all = c->state;
    return &all->settings[item->id];
}

static member_tally *member_tally_of(const checker *c, const cvar *member)
{
    const tallies *all = c->state;
    return &all->members[member->id];
}

static void tally_setting(checker *c, const event *set)
{
    const setting *item = set->setting;
    const event *winner = winner_of(c->trace, set->cvar);
    setting_tally *tally = setting_tally_of(c, item);
    if (!winner || same_value(winner->setting->value, item->value)) {
        tally->has_effect = true;
        return;
    }
    if (!tally->beaten_by) {
        tally->beaten_by = winner->setting;
        tally->set_by = set->set_by;
        tally->beaten_set_by = winner->set_by;
    }
    note_profile(c->memory, &tally->losses, c->trace->profile);
}

static void tally_lock(checker *c, const group *g, const event *pin)
{
    setting_tally *tally = setting_tally_of(c, pin->setting);
    tally->locked = tally->locked ? tally->locked : g;
    if (tally->locked == g)
        note_profile(c->memory, &tally->locks, c->trace->profile);
}

static void tally_group(checker *c, const group *g)
{
    const event *blamed = NULL;
    size_t pinned = 0;
    EACH(cvar *const, member, g->members) {
        const event *winner = winner_of(c->trace, *member);
        if (!winner || !cvc_pins_member(winner->set_by) || (*member)->group)
            continue;
        member_tally *tally = member_tally_of(c, *member);
        pinned++;
        tally->pinned_boots++;
        tally->has_several_pins |= tally->pin && tally->pin != winner->setting;
        if (!tally->pin || (!is_in_project(tally->pin->at) && is_in_project(winner->setting->at))) {
            tally->pin = winner->setting;
            tally->pin_set_by = winner->set_by;
        }
        blamed = blamed && is_in_project(blamed->setting->at) ? blamed : winner;
    }
    const event *level = winner_of(c->trace, g->cvar);
    bool is_set_directly = level && !level->via;
    cvc_lock lock = cvc_option_lock(is_set_directly ? level->set_by : CVC_BY_CONSTRUCTOR, g->members.count, pinned);
    if (is_set_directly && lock == CVC_LOCK_LEVEL)
        tally_lock(c, g, level);
    else if (blamed && lock == CVC_LOCK_MEMBERS && group_is_in_use(c->model, g))
        tally_lock(c, g, blamed);
}

static void tally_boot(checker *c, bool is_device)
{
    if (!is_device)
        return;
    for (size_t i = 1; i < c->trace->events.count; i++) {
        const event *set = &c->trace->events.items[i];
        bool is_accepted_line = !set->cause && set->outcome <= OUTCOME_OUTRANKED && set->setting->id > 0;
        if (!is_accepted_line)
            continue;
        bool may_never_win = is_checked(c->diags, set->setting->at) && !setting_tally_of(c, set->setting)->has_effect;
        if (set->cvar->group || may_never_win)
            tally_setting(c, set);
    }
    EACH(group *const, g, c->model->groups)
        tally_group(c, *g);
}

static bool is_pinned_everywhere(const checker *c, const cvar *member)
{
    return c->boots > 0 && member_tally_of(c, member)->pinned_boots == c->boots * member->listing_groups;
}

static void report_outranked_level(checker *c, const setting *item)
{
    member_tally *tally = member_tally_of(c, item->cvar);
    if (!tally->pin || c->is_outranked[item->cvar->id] || !is_pinned_everywhere(c, item->cvar) ||
        same_value(tally->pin->value, item->value))
        return;
    c->is_outranked[item->cvar->id] = true;
    const setting *pin = tally->pin;
    finding *found = report_about(
        c->diags, CODE_LEVEL_OUTRANKED, item->at, item->cvar->name,
        "%s=%s in [%s] never applies, on any profile of %s: %s holds it at %s with the tag %s%s", item->cvar->name,
        item->value->text, item->list->name, c->model->platform->name, place_text(c->memory, pin->at), pin->value->text,
        cvc_set_by_name(tally->pin_set_by), tally->has_several_pins ? ", as other lines do on other profiles" : "");
    found->profiles = c->boot_profiles;
    soften_off_target(c, with_other(found, pin->at, "wins"));
    with_cure(c->diags, found,
              is_in_project(pin->at) ? "move that value into the levels, and remove the line that wins"
                                     : "remove the engine's entry with a '-' line in the project");
    setting_tally_of(c, pin)->locked = NULL;
}

static void report_lock(checker *c, const setting *pin, const setting_tally *tally)
{
    const group *g = tally->locked;
    const char *where = profiles_text(c, &tally->locks);
    finding *found;
    if (pin->cvar->group) {
        found = report(c->diags, CODE_OPTION_LOCKED, pin->at,
                       "the %s option does nothing on %s: this line outranks the menu and every profile's level",
                       g->name, where);
        with_cure(c->diags, found, "set %s from a device profile instead", g->cvar->name);
    } else {
        const char *what =
            g->members.count == 1
                ? arena_format(c->memory, "this line holds %s, the only cvar that it drives", pin->cvar->name)
                : arena_format(c->memory, "all %zu cvars that it drives are held, %s by this line", g->members.count,
                               pin->cvar->name);
        found =
            report(c->diags, CODE_OPTION_LOCKED, pin->at, "the %s option does nothing on %s: %s", g->name, where, what);
        with_cure(c->diags, found, "set %s instead of its members", g->cvar->name);
    }
    found->profiles = tally->locks;
}

static bool is_platform_file(const checker *c, place at)
{
    EACH(const char *const, name, c->model->platform->chain)
        if (at.file && cvc_text_contains(cvc_slice_of(path_name(at.file->path)), cvc_slice_of(*name)))
            return true;
    return false;
}

/* A general line that one platform overrides is how the system is meant to be used. */
static bool is_meant_override(const checker *c, const setting *loser, const setting *winner)
{
    route kind = winner->list->route;
    bool winner_is_narrow = is_profile_list(winner->list) || is_platform_file(c, winner->at) ||
                            (winner->list->is_startup && has_prefix(winner->list->name, "Startup_"));
    bool loser_is_narrow = loser->list->route != ROUTE_SECTION || is_platform_file(c, loser->at) ||
                           c->model->project->manifest.platforms.count == 1;
    bool is_for_developers = winner->list->is_startup && is_in_project(winner->at);
    return (winner_is_narrow && !loser_is_narrow) || is_for_developers || kind == ROUTE_LAUNCH ||
           has_prefix(winner->list->name, "SystemSettingsEditor");
}

static void report_never_winning(checker *c, const setting *item, const setting_tally *tally)
{
    const setting *winner = tally->beaten_by;
    if (is_meant_override(c, item, winner))
        return;
    const char *why = tally->beaten_set_by > tally->set_by
                          ? arena_format(c->memory, "%s outranks %s", cvc_set_by_name(tally->beaten_set_by),
                                         cvc_set_by_name(tally->set_by))
                          : arena_format(c->memory, "[%s] is applied later", winner->list->name);
    finding *found =
        report(c->diags, CODE_NEVER_WINS, item->at, "%s=%s never applies: it is %s on %s, because %s", item->cvar->name,
               item->value->text, winner->value->text, profiles_text(c, &tally->losses), why);
    found->profiles = tally->losses;
    soften_off_target(c, with_other(found, winner->at, "wins"));
    with_cure(c->diags, found,
              is_in_project(winner->at) ? "keep one of the two lines"
                                        : "set it where the engine does, or at a stronger rank");
}

static void report_cancelled(checker *c, const setting *loser, const name_list *groups, const name_list *profiles)
{
    finding *found =
        report(c->diags, CODE_SAVED_LEVELS_WIN, setting_tally_of(c, loser)->beaten_by->at,
               "the shipped [ScalabilityGroups] cancel the level that %s pick%s for %s", profiles_text(c, profiles),
               profiles->count == 1 ? "s" : "", join_names(c->memory, groups, 3));
    found->profiles = *profiles;
    soften_off_target(c, with_other(found, loser->at, "loses"));
    with_cure(c->diags, found,
              "remove these lines, or move them to the GameUserSettings ini of a platform that has no such profiles");
}

static void report_cancelled_levels(checker *c)
{
    VECTOR(const setting *) losers = {0};
    const setting *first = NULL;
    const setting *saved = NULL;
    name_list groups = {0};
    name_list profiles = {0};
    map seen = {0};
    EACH(setting_list *const, list, c->model->lists) {
        for (size_t i = 0; (*list)->has_sg_names && i < (*list)->count; i++) {
            const setting *item = &(*list)->items[i];
            const setting_tally *tally = setting_tally_of(c, item);
            if ((*list)->route == ROUTE_SAVED_LEVEL || !tally->beaten_by ||
                tally->beaten_by->list->route != ROUTE_SAVED_LEVEL || !is_checked(c->diags, tally->beaten_by->at))
                continue;
            if (!saved || tally->beaten_by->at.line < saved->at.line ||
                (!is_in_project(first->at) && is_in_project(item->at))) {
                first = item;
                saved = tally->beaten_by;
            }
            PUSH(c->memory, losers, item);
            add_name_once(c->memory, &groups, item->cvar->group->name);
            EACH(const char *const, name, tally->losses)
                if (map_insert(c->memory, &seen, cvc_slice_of(*name))->number++ == 0)
                    PUSH(c->memory, profiles, *name);
        }
    }
    if (!saved)
        return;
    report_cancelled(c, first, &groups, &profiles);
    begin_parts(c->diags);
    EACH(const setting *const, loser, losers) {
        const char *name = (*loser)->cvar->group->name;
        report_cancelled(c, *loser, &(name_list){&name, 1, 1}, &setting_tally_of(c, *loser)->losses);
    }
    end_parts(c->diags);
}

static void note_pins(checker *c, const group *g)
{
    EACH(cvar *const, member, g->members) {
        const member_tally *tally = member_tally_of(c, *member);
        if (tally->pin && !c->is_outranked[(*member)->id] && is_checked(c->diags, tally->pin->at) &&
            !setting_tally_of(c, tally->pin)->locked)
            report(c->diags, CODE_PINNED_MEMBER, tally->pin->at, "this line%s %s, so the levels of %s do not move it%s",
                   tally->has_several_pins ? " and others hold" : " holds", (*member)->name, g->name,
                   is_pinned_everywhere(c, *member) ? "" : " on some profiles");
    }
}

static bool is_early_group_set(const checker *c, const setting *item)
{
    EACH(const staged_list, staged, c->model->early)
        if (staged->list == item->list)
            return item->cvar->group && !c->model->dialect->groups_come_from_sections;
    return false;
}

static void report_early_group_set(checker *c, const setting *item)
{
    const event *now = winner_of(c->trace, item->cvar);
    const char *effect = "its level is never applied";
    if (c->model->dialect->forces_default_levels)
        effect = same_value(now->setting->value, item->value)
                     ? "it takes effect only by being the default"
                     : arena_format(c->memory, "the engine then resets it to %s", now->setting->value->text);
    finding *found = report(c->diags, CODE_EARLY_GROUP_SET, item->at,
                            "%s is set before the groups exist, so %s, and no profile or menu can change it",
                            item->cvar->name, effect);
    with_cure(c->diags, found, "set it from a device profile instead");
}

static void report_outranked(checker *c)
{
    const model *m = c->model;
    EACH(setting_list *const, list, m->lists)
        for (size_t i = 0; (*list)->route == ROUTE_LEVEL && is_level_read(c->trace, *list) && i < (*list)->count; i++)
            if (is_checked(c->diags, (*list)->items[i].at) && !is_mangled((*list)->items[i].cvar->name))
                report_outranked_level(c, &(*list)->items[i]);
    report_cancelled_levels(c);
    EACH(setting_list *const, list, m->lists) {
        EACH(const setting, item, **list) {
            const setting_tally *tally = setting_tally_of(c, item);
            if (!is_checked(c->diags, item->at) || is_mangled(item->cvar->name))
                continue;
            if (item->cvar->group && is_early_group_set(c, item))
                report_early_group_set(c, item);
            else if (tally->locked)
                report_lock(c, item, tally);
            else if (tally->beaten_by && !tally->has_effect && !item->cvar->group &&
                     tally->beaten_by->list != item->list)
                report_never_winning(c, item, tally);
        }
    }
    EACH(group *const, g, m->groups)
        note_pins(c, *g);
}

const check_row OUTRANKED_CHECK = {
    .before_boots = start_tallies,
    .per_boot = tally_boot,
    .per_platform = report_outranked,
    .platform_state_size = sizeof(tallies),
};
