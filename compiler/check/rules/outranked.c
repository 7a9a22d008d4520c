/* Lines and options that lose to something stronger. */
#include "boot/locks.h"
#include "check/checks.h"
#include "project/layers/layer_names.h"
#include "query/explain.h"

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

static void start_tallies(checker *check)
{
    tallies *all = check->state;
    all->settings = NEW_ARRAY(check->memory, setting_tally, check->model->setting_count + 1);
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
    note_profile(check->memory, &tally->losses, check->trace->profile);
}

static void tally_lock(checker *check, const group *quality_group, const event *pin)
{
    setting_tally *tally = setting_tally_of(check, pin->setting);
    tally->locked = tally->locked ? tally->locked : quality_group;
    if (tally->locked == quality_group)
        note_profile(check->memory, &tally->locks, check->trace->profile);
}

static void tally_pin(checker *check, const event *pin)
{
    member_tally *tally = member_tally_of(check, pin->cvar);
    tally->pinned_boots++;
    tally->has_several_pins |= tally->pin && tally->pin != pin->setting;
    if (!tally->pin || (!is_in_project(tally->pin->at) && is_in_project(pin->setting->at))) {
        tally->pin = pin->setting;
        tally->pin_set_by = pin->set_by;
    }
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
        bool is_accepted_line = !set->cause && set->outcome <= OUTCOME_OUTRANKED && set->setting->id > 0;
        if (!is_accepted_line)
            continue;
        bool may_never_win =
            is_checked(check->diags, set->setting->at) && !setting_tally_of(check, set->setting)->has_effect;
        if (set->cvar->group || may_never_win)
            tally_setting(check, set);
    }
    EACH(group *const, quality_group, check->model->groups)
        tally_group(check, *quality_group);
}

static bool is_pinned_everywhere(const checker *check, const cvar *member)
{
    return check->boots > 0 && member_tally_of(check, member)->pinned_boots == check->boots;
}

static bool is_platform_file(const checker *check, place at)
{
    EACH(const char *const, name, check->model->platform->chain)
        if (at.file && cvc_text_contains(cvc_slice_of(path_name(at.file->path)), cvc_slice_of(*name)))
            return true;
    return false;
}

static void cure_outranked_level(checker *check, finding *found, const member_tally *tally)
{
    const setting *pin = tally->pin;
    const char *platform_name = check->model->platform->name;
    const char *winners = tally->has_several_pins ? "the lines that win" : "the line that wins";
    if (!is_in_project(pin->at))
        with_cure(check->diags, found, "remove the engine's entry with a '-' line in the project's [%s]",
                  pin->list->section ? pin->list->section->name : pin->list->name);
    else if (is_platform_file(check, pin->at))
        with_cure(check->diags, found,
                  "if the level should decide, remove %s; values for %s alone go in the levels of %s", winners,
                  platform_name, usual_layer_path(check->memory, platform_name, "Scalability"));
    else
        with_cure(check->diags, found, "if the level should decide, remove %s", winners);
}

static void report_outranked_level(checker *check, const setting *item)
{
    member_tally *tally = member_tally_of(check, item->cvar);
    if (!tally->pin || check->is_outranked[item->cvar->id] || !is_pinned_everywhere(check, item->cvar) ||
        same_value(tally->pin->value, item->value))
        return;
    check->is_outranked[item->cvar->id] = true;
    const setting *pin = tally->pin;
    finding *found =
        report_about(check->diags, CODE_LEVEL_OUTRANKED, item->at, item->cvar->name,
                     "%s=%s in [%s] never applies, whatever the profile: on %s, %s holds it at %s with the tag %s%s",
                     item->cvar->name, item->value->text, item->list->name, check->model->platform->name,
                     place_text(check->memory, pin->at), pin->value->text, cvc_set_by_name(tally->pin_set_by),
                     tally->has_several_pins ? ", as other lines do on other profiles" : "");
    found->profiles = check->boot_profiles;
    with_cause(found, pin->at.file ? pin->at.file->path : NULL);
    soften_off_target(check, with_cited(found, pin->at, "wins"));
    if (is_loss_after_boot(check->model, item->at, pin->at))
        found->severity = SEVERITY_NOTE;
    cure_outranked_level(check, found, tally);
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
        with_cure(check->diags, found, "set %s from a device profile instead", quality_group->cvar->name);
    } else {
        const char *what =
            quality_group->members.count == 1
                ? arena_format(check->memory, "this line holds %s, the only cvar that it drives", pin->cvar->name)
                : arena_format(check->memory, "all %zu cvars that it drives are held, %s by this line",
                               quality_group->members.count, pin->cvar->name);
        found = report(check->diags, CODE_OPTION_LOCKED, pin->at, "the %s option does nothing on %s: %s",
                       quality_group->name, where, what);
        with_cure(check->diags, found, "set %s instead of its members", quality_group->cvar->name);
    }
    found->profiles = tally->locks;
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
    soften_off_target(check, with_other(found, winner->at, "wins"));
    if (is_loss_after_boot(check->model, item->at, winner->at))
        found->severity = SEVERITY_NOTE;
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
    finding *found =
        report(check->diags, CODE_SAVED_LEVELS_WIN, setting_tally_of(check, loser)->beaten_by->at,
               "the shipped [ScalabilityGroups] cancel the level that %s pick%s for %s", profiles_text(check, profiles),
               profiles->count == 1 ? "s" : "", join_names(check->memory, groups, 3));
    found->profiles = *profiles;
    soften_off_target(check, with_other(found, loser->at, "loses"));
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

static void note_pins(checker *check, const group *quality_group)
{
    EACH(cvar *const, member, quality_group->members) {
        const member_tally *tally = member_tally_of(check, *member);
        if (tally->pin && !check->is_outranked[(*member)->id] && is_checked(check->diags, tally->pin->at) &&
            !setting_tally_of(check, tally->pin)->locked)
            report(check->diags, CODE_PINNED_MEMBER, tally->pin->at,
                   "this line%s %s, so the levels of %s do not move it%s",
                   tally->has_several_pins ? " and others hold" : " holds", (*member)->name, quality_group->name,
                   is_pinned_everywhere(check, *member) ? "" : " on some profiles");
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
    with_cure(check->diags, found, "set it from a device profile instead");
}

static void report_outranked(checker *check)
{
    const model *config_model = check->model;
    EACH(setting_list *const, list, config_model->lists)
        for (size_t i = 0; (*list)->route == ROUTE_LEVEL && is_level_read(check->trace, *list) && i < (*list)->count;
             i++)
            if (is_checked(check->diags, (*list)->items[i].at) && !is_mangled((*list)->items[i].cvar->name))
                report_outranked_level(check, &(*list)->items[i]);
    report_cancelled_levels(check);
    EACH(setting_list *const, list, config_model->lists) {
        EACH(const setting, item, **list) {
            const setting_tally *tally = setting_tally_of(check, item);
            if (!is_checked(check->diags, item->at) || is_mangled(item->cvar->name))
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
}

const check_row OUTRANKED_CHECK = {
    .before_boots = start_tallies,
    .per_boot = tally_boot,
    .per_platform = report_outranked,
    .platform_state_size = sizeof(tallies),
};
