/* Lines and options that lose to something stronger. */
#include "boot/locks.h"
#include "check/deserving.h"
#include "check/rules/cures.h"
#include "query/explain.h"
#include "syntax/traps.h"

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
    const setting *pin; /* The one that is most to blame. */
    cvc_set_by pin_set_by;
    name_list held; /* The profiles on which that very line holds it. */
    bool has_several_pins;
    size_t engines_boots, last_engines_boot; /* In how many a line of the engine's would hold it too, and the latest. */
} member_tally;

typedef struct tallies {
    setting_tally *settings; /* By id. */
    member_tally *members;   /* By cvar. */
    uint64_t *chosen_levels; /* By group: a bit for each level that some device boots with. */
} tallies;

static void start_tallies(checker *check)
{
    tallies *all = check->state;
    all->settings = NEW_ARRAY(check->memory, setting_tally, check->model->setting_count + 1);
    all->chosen_levels = NEW_ARRAY(check->memory, uint64_t, check->model->groups.count);
    all->members = NEW_ARRAY(check->memory, member_tally, check->model->cvars.count);
}

static setting_tally *setting_tally_of(const checker *check, const setting *item)
{
    const tallies *all = check->state;
    return &all->settings[item->id];
}

static member_tally *member_tally_of(const checker *check, const cvar *member)
{
    const tallies *all = check->state;
    return &all->members[member->id];
}

static void tally_setting(checker *check, const event *set)
{
    const setting *item = set->setting;
    const event *winner = winner_of(check->trace, set->cvar);
    /* A limit is blamed only for a value that would otherwise win. */
    const event *chosen = unclamped_winner(check->trace, set->cvar);
    winner = chosen && chosen != set ? chosen : winner;
    setting_tally *tally = setting_tally_of(check, item);
    if (!winner || same_value(winner->setting->value, item->value)) {
        tally->has_effect = true;
        return;
    }
    if (!tally->beaten_by) {
        tally->beaten_by = winner->setting;
        tally->set_by = set->set_by;
        tally->beaten_set_by = winner->set_by;
    }
    note_booted(check, &tally->losses);
}

static void tally_lock(checker *check, const group *quality_group, const event *pin)
{
    setting_tally *tally = setting_tally_of(check, pin->setting);
    tally->locked = tally->locked ? tally->locked : quality_group;
    if (tally->locked == quality_group)
        note_booted(check, &tally->locks);
}

/* Of several lines that hold a member, the one to name is the project's, and one that devices get. */
static int blame_of(const checker *check, const setting *pin)
{
    if (!is_in_project(pin->at))
        return 0;
    return is_of_unreached_profile(check, pin->list->section) ? 1 : 2;
}

static void tally_pin(checker *check, const event *pin)
{
    member_tally *tally = member_tally_of(check, pin->cvar);
    tally->pinned_boots++;
    tally->has_several_pins |= tally->pin && tally->pin != pin->setting;
    if (!tally->pin || (tally->pin != pin->setting && blame_of(check, pin->setting) > blame_of(check, tally->pin))) {
        tally->pin = pin->setting;
        tally->pin_set_by = pin->set_by;
        tally->held.count = 0;
    }
    if (tally->pin == pin->setting && is_in_project(pin->setting->at))
        note_booted(check, &tally->held);
}

static void tally_engines_pin(checker *check, const cvar *member)
{
    member_tally *tally = member_tally_of(check, member);
    tally->engines_boots += tally->last_engines_boot != check->boots;
    tally->last_engines_boot = check->boots;
}

static void tally_chosen_level(checker *check, const group *quality_group)
{
    const tallies *all = check->state;
    const event *chosen = quality_group->is_resolution ? NULL : winner_of(check->trace, quality_group->cvar);
    int32_t level = chosen ? chosen->setting->value->number.as_int : -1;
    if (level >= 0 && level < level_count_of(check->trace, quality_group))
        all->chosen_levels[quality_group->index] |= UINT64_C(1) << level;
}

static void tally_group(checker *check, const group *quality_group)
{
    /* A profile that fixes the level does what profiles are for. */
    option_lock lock = lock_of(check->trace, quality_group);
    if (lock.level && !lock.level->via)
        tally_lock(check, quality_group, lock.level);
    else if (lock.pin && !lock.pin->cvar->group && group_is_in_use(check->model, quality_group))
        tally_lock(check, quality_group, lock.pin);
}

static void tally_boot(checker *check, bool is_device)
{
    if (!is_device)
        return;
    for (size_t i = 1; i < check->trace->events.count; i++) {
        const event *set = &check->trace->events.items[i];
        bool may_pin = cvc_pins_member(set->set_by) && set->cvar->listing_groups > 0 && !set->cvar->group;
        if (may_pin && set == pin_of(check->trace, set->cvar))
            tally_pin(check, set);
        if (may_pin && set->setting->at.file && !is_in_project(set->setting->at))
            tally_engines_pin(check, set->cvar);
        bool is_accepted_line = !set->cause && set->outcome <= OUTCOME_OUTRANKED && set->setting->id > 0;
        if (!is_accepted_line)
            continue;
        bool may_never_win =
            is_checked(check->diags, set->setting->at) && !setting_tally_of(check, set->setting)->has_effect;
        if (set->cvar->group || may_never_win)
            tally_setting(check, set);
    }
    EACH(group *const, quality_group, check->model->groups) {
        tally_group(check, *quality_group);
        tally_chosen_level(check, *quality_group);
    }
}

/* Such a name has a finding of its own, and it makes no difference which of its lines wins. */
static bool is_no_cvar(const checker *check, const cvar *named)
{
    return is_mangled(named->name) || (!named->schema && retired_in(check->model->dialect, named->name));
}

static bool is_authors(const checker *check, const setting *item)
{
    return is_authored(check->run, check->model->platform, item->at);
}

/* Whether the engine holds the cvar without this line of the project's. */
static bool is_engines_pin(const checker *check, const setting *pin)
{
    return member_tally_of(check, pin->cvar)->engines_boots == check->boots || retunes_engines_line(pin);
}

static void report_outranked_level(checker *check, const setting *item)
{
    member_tally *tally = member_tally_of(check, item->cvar);
    if (!tally->pin || check->is_outranked[item->cvar->id] || !check->is_held[item->cvar->id] ||
        same_value(tally->pin->value, item->value))
        return;
    check->is_outranked[item->cvar->id] = true;
    const setting *pin = tally->pin;
    bool is_meant = is_meant_pin(check, pin, item) || is_loss_after_boot(check->model, item->at, pin->at);
    /* A note on one platform must not stand in for the warning that the line gets on another. */
    const char *subject = arena_format(check->memory, is_meant ? "%s, as meant" : "%s", item->cvar->name);
    finding *found =
        report_about(check->diags, CODE_LEVEL_OUTRANKED, item->at, subject,
                     "%s=%s in [%s] never applies, whatever the profile: on %s, %s holds it at %s with the tag %s%s",
                     item->cvar->name, bare_value(check, item), item->list->name, check->model->platform->name,
                     place_text(check->memory, pin->at), bare_value(check, pin), cvc_set_by_name(tally->pin_set_by),
                     tally->has_several_pins ? ", as other lines do on other profiles" : "");
    found->profiles = check->boot_profiles;
    with_cause(found, pin->at.file ? pin->at.file->path : NULL);
    with_cited(found, pin->at, "wins");
    if (is_meant)
        as_meant(found);
    cure_outranked_level(check, found, pin, item);
    setting_tally_of(check, pin)->locked = NULL;
}

static void report_lock(checker *check, const setting *pin, const setting_tally *tally)
{
    const group *quality_group = tally->locked;
    const char *where = profiles_text(check, &tally->locks);
    finding *found;
    if (pin->cvar->group) {
        found = report(check->diags, CODE_OPTION_LOCKED, pin->at,
                       "the %s option does nothing on %s: this line outranks the menu and every profile's level",
                       quality_group->name, where);
        cure_group_set(check, found, pin);
    } else {
        const char *what =
            quality_group->members.count == 1
                ? arena_format(check->memory, "this line holds %s, the only cvar that it drives", pin->cvar->name)
                : arena_format(check->memory, "all %zu cvars that it drives are held, %s by this line",
                               quality_group->members.count, pin->cvar->name);
        found = report(check->diags, CODE_OPTION_LOCKED, pin->at, "the %s option does nothing on %s: %s",
                       quality_group->name, where, what);
        cure_locked_option(check, found, quality_group, pin);
    }
    found->profiles = tally->locks;
    if (!pin->cvar->group && is_engines_pin(check, pin))
        as_engines(found);
    if (is_meant_lock(check, pin, tally->locks.count))
        as_meant(found);
}

/* A general line that one platform overrides is how the system is meant to be used. */
static bool is_meant_override(const checker *check, const setting *loser, const setting *winner)
{
    route kind = winner->list->route;
    bool winner_is_narrow = is_profile_list(winner->list) || is_platform_file(check, winner->at) ||
                            (winner->list->is_startup && has_prefix(winner->list->name, "Startup_"));
    bool loser_is_narrow = loser->list->route != ROUTE_SECTION || is_platform_file(check, loser->at) ||
                           check->model->project->manifest.platforms.count == 1;
    bool is_for_developers = winner->list->is_startup && is_in_project(winner->at);
    return (winner_is_narrow && !loser_is_narrow) || is_for_developers || kind == ROUTE_LAUNCH ||
           has_prefix(winner->list->name, "SystemSettingsEditor");
}

static void report_never_winning(checker *check, const setting *item, const setting_tally *tally)
{
    const setting *winner = tally->beaten_by;
    if (is_meant_override(check, item, winner))
        return;
    const char *why = tally->beaten_set_by > tally->set_by
                          ? arena_format(check->memory, "%s outranks %s", cvc_set_by_name(tally->beaten_set_by),
                                         cvc_set_by_name(tally->set_by))
                          : arena_format(check->memory, "[%s] is applied later", winner->list->name);
    if (is_limit_list(winner->list))
        why = arena_format(check->memory, "the %s clamps it", limit_route(check->memory, winner));
    finding *found =
        report(check->diags, CODE_NEVER_WINS, item->at, "%s=%s never applies: it is %s on %s, because %s",
               item->cvar->name, item->value->text, winner->value->text, profiles_text(check, &tally->losses), why);
    found->profiles = tally->losses;
    with_other(found, winner->at, "wins");
    if (is_loss_after_boot(check->model, item->at, winner->at))
        as_meant(found);
    if (item->list->kind == LIST_DEFAULTS && !is_limit_list(winner->list))
        with_cure(check->diags, found, "every other line beats a default; make that one a default too, or remove one");
    else if (is_in_project(winner->at) || !winner->list->section)
        with_cure(check->diags, found, "keep one of the two lines");
    else
        with_cure(check->diags, found, "set it in %s, as the engine does, or with a stronger tag",
                  winner->list->is_startup ? "[ConsoleVariables]"
                                           : arena_format(check->memory, "[%s]", winner->list->section->name));
}

static void report_cancelled(checker *check, const setting *loser, const name_list *groups, const name_list *profiles)
{
    place at = setting_tally_of(check, loser)->beaten_by->at;
    finding *found =
        report(check->diags, CODE_SAVED_LEVELS_WIN, at,
               "the shipped [ScalabilityGroups] cancel the level that %s pick%s for %s", profiles_text(check, profiles),
               profiles->count == 1 ? "s" : "", join_names(check->memory, groups, 3));
    found->profiles = *profiles;
    with_other(with_cause(found, at.file->path), loser->at, "loses");
    with_cure(check->diags, found,
              "to let each profile choose, remove these lines; to keep these levels, remove the profiles' entries");
}

static void report_cancelled_levels(checker *check)
{
    VECTOR(const setting *) losers = {0};
    const setting *first = NULL;
    const setting *saved = NULL;
    name_list groups = {0};
    name_list profiles = {0};
    map seen = {0};
    EACH(setting_list *const, list, check->model->lists) {
        for (size_t i = 0; (*list)->has_sg_names && i < (*list)->count; i++) {
            const setting *item = &(*list)->items[i];
            const setting_tally *tally = setting_tally_of(check, item);
            if ((*list)->route == ROUTE_SAVED_LEVEL || !tally->beaten_by ||
                tally->beaten_by->list->route != ROUTE_SAVED_LEVEL || !is_checked(check->diags, tally->beaten_by->at))
                continue;
            if (!saved || tally->beaten_by->at.line < saved->at.line ||
                (!is_in_project(first->at) && is_in_project(item->at))) {
                first = item;
                saved = tally->beaten_by;
            }
            PUSH(check->memory, losers, item);
            add_name_once(check->memory, &groups, item->cvar->group->name);
            EACH(const char *const, name, tally->losses)
                if (map_add(check->memory, &seen, *name))
                    PUSH(check->memory, profiles, *name);
        }
    }
    if (!saved)
        return;
    report_cancelled(check, first, &groups, &profiles);
    begin_parts(check->diags);
    EACH(const setting *const, loser, losers) {
        const char *name = (*loser)->cvar->group->name;
        report_cancelled(check, *loser, &(name_list){&name, 1, 1}, &setting_tally_of(check, *loser)->losses);
    }
    end_parts(check->diags);
}

/* What the levels give a member, from the lowest of them that lists it to the highest. */
typedef struct value_range {
    const setting *lowest, *highest;
    bool varies;
} value_range;

static value_range range_over_levels(const checker *check, const group *quality_group, const cvar *member,
                                     uint64_t levels)
{
    value_range range = {0};
    int32_t count = level_count_of(check->trace, quality_group);
    for (int32_t level = 0; level < count; level++) {
        const setting_list *list = levels >> level & 1 ? level_list(quality_group, level, count) : NULL;
        for (size_t i = 0; list && i < list->count; i++) {
            if (list->items[i].cvar != member)
                continue;
            range.highest = &list->items[i];
            if (!range.lowest)
                range.lowest = range.highest;
            range.varies |= !same_value(range.lowest->value, range.highest->value);
        }
    }
    return range;
}

static bool has_authors_level(const checker *check, const group *quality_group)
{
    int32_t count = level_count_of(check->trace, quality_group);
    for (int32_t level = 0; level < count; level++) {
        const setting_list *list = level_list(quality_group, level, count);
        for (size_t i = 0; list && i < list->count; i++)
            if (is_authors(check, &list->items[i]))
                return true;
    }
    return false;
}

/* Whether the value turns a feature off, or is a budget. A profile's is taken for one unless it gives the weakest
 * device the sizes that the strongest gets. Where no device is known to lose by it, so is any that costs as little as
 * the lowest level. */
static bool is_saving(const setting *pin, value_range range, bool devices_scale)
{
    enum { SMALLEST_SIZE = 8 };
    double lowest = range.lowest->value->number.as_float;
    double highest = range.highest->value->number.as_float;
    double pinned = pin->value->number.as_float;
    if (is_profile_list(pin->list))
        return pinned < highest || highest < lowest || highest < SMALLEST_SIZE;
    if (devices_scale)
        return pinned == 0 && (highest > lowest || lowest == 0);
    return highest > lowest ? pinned <= lowest : pinned >= lowest;
}

/* Whoever holds many members of a group has chosen one look for it. */
static bool holds_many_members(const checker *check, const group *quality_group)
{
    enum { MANY = 4 };
    size_t count = 0;
    EACH(cvar *const, member, quality_group->members) {
        const setting *pin = member_tally_of(check, *member)->pin;
        count += pin && is_in_project(pin->at) && check->is_held[(*member)->id];
    }
    return count >= MANY;
}

/* One line of the author's defeats levels that are the engine's, in a game that plainly scales the group: its devices
 * boot with levels that differ in the member, or it has tuned the group's levels. */
static void report_frozen_member(checker *check, const group *quality_group, const cvar *member)
{
    const tallies *all = check->state;
    const member_tally *tally = member_tally_of(check, member);
    const setting *pin = tally->pin;
    bool holds_on_most = 2 * tally->held.count > check->boot_profiles.count;
    if (!holds_on_most || is_no_cvar(check, member) || check->is_outranked[member->id] || !check->is_held[member->id] ||
        setting_tally_of(check, pin)->locked || !is_authors(check, pin) || is_engines_pin(check, pin))
        return;
    bool is_for_trying = pin->list->is_startup || pin->list->occasion || pin->list->route == ROUTE_LAUNCH;
    value_range range = range_over_levels(check, quality_group, member, all->chosen_levels[quality_group->index]);
    bool devices_scale = range.varies;
    if (!devices_scale && !holds_many_members(check, quality_group) && has_authors_level(check, quality_group))
        range = range_over_levels(check, quality_group, member, UINT64_MAX);
    if (!range.varies || is_for_trying || is_saving(pin, range, devices_scale) || is_chosen_technique(pin) ||
        is_among_many_pins(check, pin) || is_meant_lock(check, pin, check->boot_profiles.count))
        return;
    check->is_outranked[member->id] = true;
    finding *found = report_about(
        check->diags, CODE_LEVEL_OUTRANKED, pin->at, member->name,
        "this line holds %s at %s on %s, so the levels of %s%s, which go from %s to %s, never apply: %s outranks them",
        member->name, bare_value(check, pin), profiles_text(check, &tally->held), quality_group->name,
        devices_scale ? " that they choose" : "", bare_value(check, range.lowest), bare_value(check, range.highest),
        cvc_set_by_name(tally->pin_set_by));
    found->profiles = tally->held;
    with_other(found, range.lowest->at, "loses");
    cure_outranked_level(check, found, pin, range.lowest);
}

static void note_pins(checker *check, const group *quality_group)
{
    EACH(cvar *const, member, quality_group->members) {
        const member_tally *tally = member_tally_of(check, *member);
        if (tally->pin && !check->is_outranked[(*member)->id] && is_checked(check->diags, tally->pin->at) &&
            !setting_tally_of(check, tally->pin)->locked)
            report(check->diags, CODE_PINNED_MEMBER, tally->pin->at,
                   "this line%s %s, so the levels of %s do not move it%s",
                   tally->has_several_pins ? " and others hold" : " holds", (*member)->name, quality_group->name,
                   check->is_held[(*member)->id] ? "" : " on some profiles");
    }
}

static bool is_early_group_set(const checker *check, const setting *item)
{
    EACH(const staged_list, staged, check->model->early)
        if (staged->list == item->list)
            return item->cvar->group && !check->model->dialect->groups_come_from_sections;
    return false;
}

static void report_early_group_set(checker *check, const setting *item)
{
    const event *now = winner_of(check->trace, item->cvar);
    const char *effect = "its level is never applied";
    if (check->model->dialect->forces_default_levels)
        effect = same_value(now->setting->value, item->value)
                     ? "it takes effect only by being the default"
                     : arena_format(check->memory, "the engine then resets it to %s", now->setting->value->text);
    finding *found = report(check->diags, CODE_EARLY_GROUP_SET, item->at,
                            "%s is set before the groups exist, so %s, and no profile or menu can change it",
                            item->cvar->name, effect);
    cure_group_set(check, found, item);
}

/* Either the project's lines where the author wrote one of the two, or all the others that are checked. */
static void report_outranked_levels(checker *check, bool of_author)
{
    EACH(setting_list *const, list, check->model->lists) {
        if ((*list)->route != ROUTE_LEVEL || !is_level_read(check->trace, *list))
            continue;
        EACH(const setting, item, **list) {
            const setting *pin = member_tally_of(check, item->cvar)->pin;
            if (!pin || !is_checked(check->diags, item->at) || is_no_cvar(check, item->cvar))
                continue;
            bool is_authors_doing = is_in_project(item->at) && (is_authors(check, item) || is_authors(check, pin));
            if (is_authors_doing == of_author)
                report_outranked_level(check, item);
        }
    }
}

static void report_outranked(checker *check)
{
    const model *config_model = check->model;
    EACH(cvar *const, item, config_model->cvars)
        check->is_held[(*item)->id] = check->boots > 0 && member_tally_of(check, *item)->pinned_boots == check->boots;
    report_outranked_levels(check, true);
    EACH(group *const, quality_group, config_model->groups)
        EACH(cvar *const, member, (*quality_group)->members)
            if (!(*quality_group)->is_resolution)
                report_frozen_member(check, *quality_group, *member);
    report_cancelled_levels(check);
    EACH(setting_list *const, list, config_model->lists) {
        EACH(const setting, item, **list) {
            const setting_tally *tally = setting_tally_of(check, item);
            if (!is_checked(check->diags, item->at) || is_no_cvar(check, item->cvar))
                continue;
            if (item->cvar->group && is_early_group_set(check, item))
                report_early_group_set(check, item);
            else if (tally->locked)
                report_lock(check, item, tally);
            else if (tally->beaten_by && !tally->has_effect && !item->cvar->group &&
                     tally->beaten_by->list != item->list)
                report_never_winning(check, item, tally);
        }
    }
    EACH(group *const, quality_group, config_model->groups)
        note_pins(check, *quality_group);
    report_outranked_levels(check, false);
}

const check_row OUTRANKED_CHECK = {
    .before_boots = start_tallies,
    .per_boot = tally_boot,
    .per_platform = report_outranked,
    .platform_state_size = sizeof(tallies),
};
