/* A project's profile entries that lose to the engine's entries in the profiles below them. A child is meant to beat
 * its parent, so this speaks only where the project chose that parent, or where hardly any device is left. */
#include "check/deserving.h"

/* The entry that a profile's plain lists end up giving one cvar. Counts are of the profiles that rules select. */
typedef struct profile_entry {
    const setting *item;
    const profile *owner;
    struct profile_entry *inherited;    /* That of the nearest ancestor that has one. */
    size_t overridden;                  /* How many at or under the owner get another entry. */
    size_t lost_to_engine;              /* How many of those get one of the engine's. */
    const struct profile_entry *winner; /* One of those, with another value. */
    name_list overriders;               /* The owners of all such. */
    bool is_beaten_by_moved;
} profile_entry;

typedef VECTOR(profile_entry *) entry_list;

typedef struct profile_survey {
    checker *check;
    size_t *selected_under; /* By profile, itself included. */
    entry_list entries;     /* Those of one profile are side by side. */
    map by_owner_and_cvar;
} profile_survey;

static size_t *count_selected(const model *built)
{
    size_t *counts = NEW_ARRAY(built->memory, size_t, built->profiles.count);
    bool *is_counted = NEW_ARRAY(built->memory, bool, built->profiles.count);
    EACH(const rule, item, built->rules) {
        const profile *selected = item->profile_name ? find_profile(built, item->profile_name) : NULL;
        if (!selected || is_counted[selected->index])
            continue;
        is_counted[selected->index] = true;
        for (const profile *at = selected; at; at = at->parent)
            counts[at->index]++;
    }
    return counts;
}

/* By cvar: whether the engine's profiles set it. */
static bool *find_engines_cvars(const model *built)
{
    bool *is_engines = NEW_ARRAY(built->memory, bool, built->cvars.count);
    EACH(setting_list *const, list, built->lists)
        for (size_t i = 0; is_profile_list(*list) && i < (*list)->count; i++)
            is_engines[(*list)->items[i].cvar->id] |= !is_in_project((*list)->items[i].at);
    return is_engines;
}

static void add_entry(profile_survey *survey, const profile *owner, const setting *item)
{
    arena *memory = survey->check->memory;
    const size_t key[] = {owner->index, item->cvar->id};
    map_slot *slot = map_insert_copy(memory, &survey->by_owner_and_cvar, BYTES_OF(key));
    if (!slot->pointer) {
        slot->pointer = NEW(memory, profile_entry);
        PUSH(memory, survey->entries, slot->pointer);
    }
    *(profile_entry *)slot->pointer = (profile_entry){.item = item, .owner = owner};
}

static void gather_entries(profile_survey *survey)
{
    const model *built = survey->check->model;
    const bool *is_engines = find_engines_cvars(built);
    EACH(profile *const, owner, built->profiles)
        EACH(const setting_list *const, list, (*owner)->lists[PLAIN_LIST])
            EACH(const setting, item, **list)
                if (is_engines[item->cvar->id])
                    add_entry(survey, *owner, item);
    EACH(profile_entry *const, entry, survey->entries) {
        for (const profile *at = (*entry)->owner->parent; at && !(*entry)->inherited; at = at->parent) {
            const size_t key[] = {at->index, (*entry)->item->cvar->id};
            const map_slot *slot = map_find(&survey->by_owner_and_cvar, BYTES_OF(key));
            (*entry)->inherited = slot ? slot->pointer : NULL;
        }
        if ((*entry)->inherited)
            (*entry)->inherited->overridden += survey->selected_under[(*entry)->owner->index];
    }
}

/* ---- A profile that was moved under a new parent ---- */

/* The parent that the engine's files give a profile. May be NULL. */
static const profile *engines_parent(const model *built, const profile *child)
{
    const char *name = "";
    for (size_t i = 0; child->section && i < child->section->records.count; i++) {
        const ini_record *record = &child->section->records.items[i];
        if (!is_in_project(record->at) && same_name(record->key, "BaseProfileName"))
            name = record->value;
    }
    return find_profile(built, name);
}

static bool was_ancestor(const model *built, const profile *child, const profile *ancestor)
{
    /* The project may have cut a circle that the engine's own parents form. */
    for (size_t i = 0; child && child != ancestor && i < built->profiles.count; i++)
        child = engines_parent(built, child);
    return child == ancestor;
}

/* Whether the engine's entry keeps out a value that the project asked for by choosing the profile's parent. */
static bool defeats_new_parent(const model *built, const profile_entry *entry)
{
    const profile_entry *offered = entry->inherited;
    if (!offered || is_in_project(entry->item->at) || !is_in_project(entry->owner->parent_at) ||
        entry->item->list->route != ROUTE_PROFILE || same_value(offered->item->value, entry->item->value))
        return false;
    bool is_meant = is_in_project(offered->item->at) || entry->item->cvar->group;
    for (const profile *at = entry->owner->parent; is_meant && at != offered->owner->parent; at = at->parent)
        is_meant = !was_ancestor(built, entry->owner, at);
    return is_meant;
}

static void report_moved_profile(checker *check, const entry_list *kept)
{
    const profile_entry *first = kept->items[0];
    name_list others = {0};
    buffer removals = {.memory = check->memory};
    EACH(profile_entry *const, entry, *kept) {
        (*entry)->inherited->is_beaten_by_moved = true;
        buffer_add_format(&removals, "\n-%s=%s", (*entry)->item->record->key, (*entry)->item->record->value);
        if (*entry != first)
            PUSH(check->memory, others, (*entry)->item->cvar->name);
    }
    finding *found =
        report(check->diags, CODE_BEATEN_BY_ENGINE, first->owner->parent_at,
               "%s keeps the engine's own entries under its new parent, so %s is %s and not the %s of %s%s%s",
               first->owner->name, first->item->cvar->name, first->item->value->text,
               first->inherited->item->value->text, first->inherited->owner->name,
               others.count > 0 ? "; the same goes for " : "", join_names(check->memory, &others, 2));
    PUSH(check->memory, found->profiles, first->owner->name);
    with_other(with_cause(found, "new parent"), first->item->at, "wins");
    with_cure(check->diags, found, "to get the parent's values, add to this section:%s", buffer_text(&removals));
    /* A parent above a whole platform holds what platforms share, and each is expected to refine that. */
    if (!engines_parent(check->model, first->owner) || is_meant_for_others(check, found->at))
        as_meant(found);
}

static void find_moved_profiles(const profile_survey *survey)
{
    entry_list kept = {0};
    for (size_t i = 0; i < survey->entries.count; i++) {
        profile_entry *entry = survey->entries.items[i];
        if (defeats_new_parent(survey->check->model, entry))
            PUSH(survey->check->memory, kept, entry);
        bool is_owners_last = i + 1 == survey->entries.count || survey->entries.items[i + 1]->owner != entry->owner;
        if (!is_owners_last)
            continue;
        if (kept.count > 0 && hand_at(&survey->check->run->copies, entry->owner->parent_at) == TYPED_BY_AUTHOR)
            report_moved_profile(survey->check, &kept);
        kept.count = 0;
    }
}

/* ---- A value that the engine's children override ---- */

static size_t reach_of(const profile_survey *survey, const profile_entry *entry)
{
    return survey->selected_under[entry->owner->index] - entry->overridden;
}

/* Merging drops a line that says what the engine's does, but the project has chosen that value all the same. */
static bool is_repeated_by_project(const setting *engines)
{
    EACH(const ini_record, record, engines->list->section->records)
        if (record->fate == FATE_DUPLICATE && record->by == engines->record && is_in_project(record->at))
            return true;
    return false;
}

static void tally_engines_wins(const profile_survey *survey)
{
    EACH(profile_entry *const, entry, survey->entries) {
        if (is_in_project((*entry)->item->at) || reach_of(survey, *entry) == 0)
            continue;
        profile_entry *loser = (*entry)->inherited;
        while (loser && !is_in_project(loser->item->at))
            loser = loser->inherited;
        if (!loser || is_repeated_by_project((*entry)->item))
            continue;
        loser->lost_to_engine += reach_of(survey, *entry);
        if (same_value(loser->item->value, (*entry)->item->value))
            continue;
        loser->winner = loser->winner ? loser->winner : *entry;
        PUSH(survey->check->memory, loser->overriders, (*entry)->owner->name);
    }
}

static void report_overridden_root(const profile_survey *survey, const profile_entry *entry)
{
    checker *check = survey->check;
    const setting *item = entry->item;
    size_t selected = survey->selected_under[entry->owner->index];
    bool loses_on_most = 2 * entry->lost_to_engine > selected;
    if (!entry->winner || !loses_on_most || entry->is_beaten_by_moved)
        return;
    finding *found = report(check->diags, CODE_BEATEN_BY_ENGINE, item->at,
                            "the engine's own profiles override %s=%s on %zu of the %zu profiles under %s that rules "
                            "select; %s sets it to %s",
                            item->cvar->name, item->value->text, entry->lost_to_engine, selected, entry->owner->name,
                            entry->winner->owner->name, entry->winner->item->value->text);
    with_other(found, entry->winner->item->at, "wins");
    with_cure(check->diags, found, "if it is meant for them too, repeat the line in %s",
              join_names(check->memory, &entry->overriders, 8));
    bool reaches_hardly_any = 10 * reach_of(survey, entry) <= selected;
    /* Tiers exist to choose levels, so a level in a parent that the project put above them is only a fallback. */
    bool is_fallback_level = item->cvar->group && !entry->owner->section->parts.items[0].file->source->is_engine;
    if (!reaches_hardly_any || is_fallback_level || is_meant_for_others(check, found->at))
        as_meant(found);
}

static bool has_projects_profile(const model *built)
{
    EACH(profile *const, item, built->profiles)
        if ((*item)->is_prepared && is_in_project((*item)->at))
            return true;
    return false;
}

static void check_engine_profiles(checker *check)
{
    if (!check->model->project->engine.config || !has_projects_profile(check->model))
        return;
    profile_survey survey = {check, count_selected(check->model), .by_owner_and_cvar.exact = true};
    gather_entries(&survey);
    find_moved_profiles(&survey);
    tally_engines_wins(&survey);
    EACH(profile_entry *const, entry, survey.entries)
        report_overridden_root(&survey, *entry);
}

const check_row ENGINE_PROFILES_CHECK = {.per_platform = check_engine_profiles};
