/* Replays the boots in which some lines take part. A profile that says nothing about their cvars boots as its parent
 * does, so most profiles need no boot of their own. */
#include "editor/line_outcomes.h"

#include "check/checks.h"
#include "model/textures.h"
#include "query/explain.h"
#include "syntax/traps.h"

typedef struct follower {
    arena *memory;
    const device_choice *choice;
    const source *file;
    uint32_t first, last;
    line_outcomes *lines;
    map *outcome_numbers; /* By line, verdict and winner: its place among the line's outcomes, from 1. */
    diagnostics *unheard; /* The check has reported all that a boot can. */

    /* For one platform. */
    const model *model;
    const bool *is_device; /* By profile. */
    setting_refs settings;
    setting_refs common;   /* Those of them that are in no profile and no state. */
    bool *is_applied;      /* By line. */
    bool is_in_every_boot; /* Some setting is in no profile. */
    map holding;           /* By section: its followed settings. */
    map bearing;           /* The sections that bear on their cvars. */
    map texture_lines;     /* By section: its followed entries of texture groups. */
} follower;

static bool is_followed(const follower *self, place at)
{
    bool is_asked_about = at.file == self->file && at.line >= self->first && at.line <= self->last;
    return is_asked_about && !self->lines[at.line - self->first].misread_name;
}

static bool is_chosen_platform(const model *built, const device_choice *choice)
{
    const profile *chosen = choice->profile ? find_profile(built, choice->profile) : NULL;
    return (!choice->platform || same_name(choice->platform, built->platform->name)) &&
           (!choice->profile || (chosen && chosen->is_on_platform));
}

bool has_device(const tree_view *view, const device_choice *choice)
{
    cvc_bucket bucket;
    if (choice->bucket && cvc_bucket_from_name(choice->bucket, &bucket) != CVC_OK)
        return false;
    EACH(const model *const, built, view->models)
        if (is_chosen_platform(*built, choice))
            return true;
    return false;
}

const char *first_platform_using(arena *memory, const tree_view *view, const source *file, const char *section)
{
    const char *first_reader = NULL;
    EACH(const model *const, built, view->models) {
        if (!model_reads(*built, file))
            continue;
        const profile *owner = find_profile(*built, without_suffix(memory, section, PROFILE_SUFFIX));
        bool is_used = owner && owner->is_prepared;
        EACH(const ini_section *const, rules, (*built)->rule_sections)
            is_used |= same_name((*rules)->name, section);
        if (is_used)
            return (*built)->platform->name;
        first_reader = first_reader ? first_reader : (*built)->platform->name;
    }
    return first_reader;
}

/* The outcome gets its words from the first device that has it. */
static line_outcome *add_outcome(follower *self, uint32_t line, line_verdict verdict, place winner, device_set devices)
{
    line_outcomes *all = &self->lines[line - self->first];
    all->may_hold |= verdict != LINE_LOSES;
    const uint64_t key[] = {line, verdict, (uintptr_t)winner.file, winner.line};
    map_slot *slot = map_insert_copy(self->memory, self->outcome_numbers, BYTES_OF(key));
    if (slot->number == 0) {
        PUSH(self->memory, all->items, (line_outcome){.verdict = verdict, .winner = winner});
        slot->number = all->items.count;
    }
    line_outcome *found = &all->items.items[slot->number - 1];
    if (found->where.count > 0 && LAST(found->where).alike == devices.alike)
        LAST(found->where).buckets |= devices.buckets;
    else
        PUSH(self->memory, found->where, devices);
    return found;
}

/* ---- In a boot ---- */

static bool is_selected(const trace *boot, const setting_list *level)
{
    const event *selector = winner_of(boot, level->group->cvar);
    return selector && level == level_list(level->group, selector->setting->value->number.as_int,
                                           level_count_of(boot, level->group));
}

static void judge_setting(follower *self, const trace *boot, const setting *item, device_set devices)
{
    const event *winner = winner_of(boot, item->cvar);
    bool wins = winner && same_place(winner->setting->at, item->at);
    const event *own = last_event(boot, item->cvar);
    while (own && !same_place(own->setting->at, item->at))
        own = event_at(boot, own->previous);
    bool is_level = item->list->route == ROUTE_LEVEL;
    if (!own && !is_level)
        return;
    self->is_applied[item->at.line - self->first] = true;

    bool is_outranked = winner && winner->set_by > CVC_BY_SCALABILITY;
    bool waits = is_level && !is_outranked && !(own && is_selected(boot, item->list));
    if (wins || waits) {
        add_outcome(self, item->at.line, wins ? LINE_WINS : LINE_WAITS, NOWHERE, devices);
        return;
    }
    line_outcome *loss = add_outcome(self, item->at.line, LINE_LOSES, winner ? winner->setting->at : NOWHERE, devices);
    if (loss->reason)
        return;
    event unselected = {.setting = item, .cvar = item->cvar, .set_by = CVC_BY_SCALABILITY};
    loss->reason = loss_text(boot, own ? own : &unselected);
    loss->winning_value = winner ? winner->setting->value->text : NULL;
}

/* A limit wins if it is in force, whether or not it clamps anything just now. */
static void judge_limit(follower *self, const trace *boot, const setting *item, device_set devices)
{
    limit_pair pair = limits_of(boot, item->cvar);
    const setting *holder = item->list->kind == LIST_MAX ? pair.max : pair.min;
    if (!holder)
        return;
    self->lines[item->at.line - self->first].is_limit = true;
    if (holder == item) {
        add_outcome(self, item->at.line, LINE_WINS, NOWHERE, devices);
        return;
    }
    line_outcome *loss = add_outcome(self, item->at.line, LINE_LOSES, holder->at, devices);
    loss->winning_value = holder->value->text;
    loss->reason = loss->reason ? loss->reason : limit_route(self->memory, holder);
}

static void judge_limit_lists(follower *self, const trace *boot, const list_sequence *lists, device_set devices)
{
    EACH(const setting_list *const, list, *lists)
        EACH(const setting, item, **list)
            if (is_followed(self, item->at))
                judge_limit(self, boot, item, devices);
}

/* It goes by what the boot holds, since a file may have thousands of other profiles. */
static void judge_boot(follower *self, const trace *boot, device_set devices)
{
    EACH(const setting *const, item, self->common)
        judge_setting(self, boot, *item, devices);
    for (size_t i = boot->before_profile.events; i < boot->events.count; i++) {
        const setting *item = boot->events.items[i].setting;
        if (is_followed(self, item->at) && is_profile_list(item->list) && !is_limit_list(item->list))
            judge_setting(self, boot, item, devices);
    }
    for (const profile *owner = boot->profile; owner; owner = owner->parent) {
        for (list_kind kind = LIST_MIN; kind <= LIST_MAX; kind++) {
            judge_limit_lists(self, boot, lists_of(owner, kind, PLAIN_LIST), devices);
            judge_limit_lists(self, boot, lists_of(owner, kind, (int)boot->bucket), devices);
        }
    }
}

static void judge_state(follower *self, trace *boot, const game_state *state, device_set devices)
{
    const map_slot *held = map_find(&self->holding, BYTES_OF(state->section));
    if (!held || !trace_profile(boot, boot->profile, boot->bucket))
        return;
    trace_enter_state(boot, state);
    EACH(const setting *const, item, *(const setting_refs *)held->pointer) {
        self->lines[(*item)->at.line - self->first].state = state->name;
        if (is_limit_list((*item)->list))
            judge_limit(self, boot, *item, devices);
        else
            judge_setting(self, boot, *item, devices);
    }
}

static void follow_boots(follower *self, trace *boot, const profile *booted, const alike_profiles *alike)
{
    cvc_bucket chosen;
    bool is_one_bucket = self->choice->bucket && cvc_bucket_from_name(self->choice->bucket, &chosen) == CVC_OK;
    for (unsigned left = is_one_bucket ? 1U << chosen : CVB_ALL_BUCKETS; trace_next_boot(boot, booted, &left);) {
        device_set devices = {alike, is_one_bucket ? CVB_ALL_BUCKETS : boot->buckets};
        judge_boot(self, boot, devices);
        EACH(const game_state *const, state, self->model->states)
            judge_state(self, boot, *state, devices);
    }
}

/* ---- Which boots are needed ---- */

static bool uses_marked_section(const profile *user, const map *marks)
{
    bool uses = user->section && map_find(marks, BYTES_OF(user->section));
    for (int kind = 0; kind < LIST_KIND_COUNT; kind++)
        for (int bucket = 0; bucket < LISTS_PER_PROFILE; bucket++)
            EACH(const setting_list *const, list, *lists_of(user, (list_kind)kind, bucket))
                uses = uses || map_find(marks, BYTES_OF((*list)->section));
    return uses;
}

/* Itself or an ancestor; NULL if there is none. */
static const profile *nearest_user(const profile *child, const map *marks)
{
    while (child && !uses_marked_section(child, marks))
        child = child->parent;
    return child;
}

/* Gives the cvars of the followed lines, by id. */
static bool *find_settings(follower *self)
{
    bool *is_wanted = NEW_ARRAY(self->memory, bool, self->model->cvars.count);
    EACH(setting_list *const, list, self->model->lists) {
        EACH(const setting, item, **list) {
            if (!is_followed(self, item->at))
                continue;
            if (is_mangled(item->cvar->name) || has_stray_character(item->cvar->name)) {
                self->lines[item->at.line - self->first].misread_name = item->cvar->name;
                continue;
            }
            PUSH(self->memory, self->settings, item);
            is_wanted[item->cvar->id] = true;
            self->is_in_every_boot |= !is_profile_list(*list) || self->model->live;
            if (!is_profile_list(*list) && (*list)->route != ROUTE_STATE)
                PUSH(self->memory, self->common, item);
            setting_refs *held = MAP_OBJECT(self->memory, &self->holding, BYTES_OF((*list)->section), setting_refs);
            PUSH(self->memory, *held, item);
        }
    }
    return is_wanted;
}

/* A member depends on the level of its groups, and on the built-in cvars that say how levels are applied. */
static void find_bearing_sections(follower *self, const bool *is_wanted)
{
    bool *bears = NEW_ARRAY(self->memory, bool, self->model->cvars.count);
    bool depends_on_levels = false;
    bool depends_on_all_groups = false;
    EACH(const setting *const, item, self->settings) {
        const cvar *target = (*item)->cvar;
        depends_on_levels |= target->listing_groups > 0 || target->is_sg_named || target->is_built_in;
        depends_on_all_groups |= target->is_sg_named || target->is_built_in;
    }
    EACH(group *const, owner, self->model->groups) {
        EACH(cvar *const, member, (*owner)->members) {
            bears[(*owner)->cvar->id] |= is_wanted[(*member)->id];
            depends_on_all_groups |= depends_on_levels && (*member)->is_sg_named;
        }
    }
    EACH(cvar *const, item, self->model->cvars) {
        bool steers_levels = (*item)->group ? depends_on_all_groups : (*item)->is_built_in || (*item)->is_sg_named;
        bears[(*item)->id] |= is_wanted[(*item)->id] || (depends_on_levels && steers_levels);
    }
    EACH(setting_list *const, list, self->model->lists) {
        bool is_bearing = false;
        EACH(const setting, item, **list)
            is_bearing |= bears[item->cvar->id];
        if (is_bearing)
            map_add_copy(self->memory, &self->bearing, BYTES_OF((*list)->section));
    }
}

static bool is_counted(const follower *self, const profile *candidate)
{
    const char *chosen = self->choice->profile;
    return chosen ? same_name(chosen, candidate->name) : self->is_device[candidate->index];
}

static void note_doubts(follower *self)
{
    const model *built = self->model;
    const char *of_any = NULL;
    const char *of_holder = NULL;
    EACH(profile *const, user, built->platform_profiles) {
        if ((*user)->matching_rules && !of_any)
            of_any = doubt_of_profile(self->memory, built, *user).message;
        if ((*user)->matching_rules && !of_holder && nearest_user(*user, &self->holding))
            of_holder = doubt_of_profile(self->memory, built, *user).message;
    }
    EACH(const setting *const, item, self->settings) {
        const char **doubt = &self->lines[(*item)->at.line - self->first].doubt;
        if (doubt_concerns_cvar(self->memory, built->config_rules_values, (*item)->cvar->name))
            *doubt = built->config_rules_values.message;
        if (!*doubt)
            *doubt = (*item)->list->route == ROUTE_PROFILE ? of_holder : of_any;
    }
}

static void follow_profiles(follower *self, const bool *is_wanted)
{
    const model *built = self->model;
    size_t none = built->profiles.count;
    alike_profiles *alike = NEW_ARRAY(self->memory, alike_profiles, none + 1); /* By the nearest that bears. */
    trace *boot = NULL;
    EACH(profile *const, item, built->platform_profiles) {
        if (!is_counted(self, *item) || (!self->is_in_every_boot && !nearest_user(*item, &self->holding)))
            continue;
        /* What arrives after boot can name any profile. */
        const profile *nearest = built->live ? *item : nearest_user(*item, &self->bearing);
        alike_profiles *own = &alike[nearest ? nearest->index : none];
        own->platform = built->platform->name;
        PUSH(self->memory, own->profiles, (*item)->name);
        if (own->profiles.count > 1)
            continue;
        boot = boot ? boot : trace_start_in(self->memory, self->unheard, built, is_wanted);
        follow_boots(self, boot, *item, own);
    }
}

/* ---- Among texture groups ---- */

typedef VECTOR(const ini_record *) record_refs;

static void note_texture_line(follower *self, const ini_section *section, const ini_record *record)
{
    record_refs *held = MAP_OBJECT(self->memory, &self->texture_lines, BYTES_OF(section), record_refs);
    PUSH(self->memory, *held, record);
}

static void judge_textures_on(follower *self, texture_table *table, const profile *device)
{
    alike_profiles *alone = NEW(self->memory, alike_profiles);
    alone->platform = self->model->platform->name;
    PUSH(self->memory, alone->profiles, device->name);
    device_set devices = {alone, CVB_ALL_BUCKETS};
    const texture_list *nearest = textures_of_profile(table, device);
    for (const texture_list *list = nearest; list; list = list->parent) {
        const map_slot *held = map_find(&self->texture_lines, BYTES_OF(list->section));
        if (!held)
            continue;
        EACH(const ini_record *const, record, *(const record_refs *)held->pointer) {
            uint32_t group_number = counted_texture_group(table, parse_texture_line(table, *record));
            const texture_entry *winner = find_texture_entry(nearest, group_number, NULL);
            if (winner && winner->record == *record)
                add_outcome(self, (*record)->at.line, LINE_WINS, NOWHERE, devices);
            else if (winner)
                add_outcome(self, (*record)->at.line, LINE_LOSES, winner->record->at, devices)->reason =
                    "a group takes all its fields from one entry";
        }
    }
}

static void follow_textures(follower *self)
{
    if (self->texture_lines.count == 0)
        return;
    texture_table *table = open_textures_apart(self->memory, self->unheard, self->model);
    EACH(profile *const, item, self->model->platform_profiles)
        if (is_counted(self, *item))
            judge_textures_on(self, table, *item);
}

/* ---- In merging, before any boot ---- */

/* A platform's config has the profiles of other platforms too. */
static bool is_read_by_choice(const follower *self, const ini_section *section)
{
    if (!has_suffix(section->name, PROFILE_SUFFIX))
        return true;
    const profile *owner = profile_of_section(self->model, section->name);
    const char *chosen = self->choice->profile;
    return owner && (chosen ? inherits_from(find_profile(self->model, chosen), owner) : owner->is_prepared);
}

static void judge_record(follower *self, const ini_record *record, const alike_profiles *whole_platform)
{
    size_t index = record->at.line - self->first;
    bool is_lost = record->fate == FATE_REPLACED || record->fate == FATE_REMOVED || record->fate == FATE_DUPLICATE;
    if (!is_lost) {
        bool is_judged_by_boots = record->fate == FATE_LIVE && (self->is_applied[index] || is_list_key(record->key));
        /* The engine reads some of these sections as objects too, whose arrays keep every entry. */
        bool is_in_array = !is_list_key(record->key) && record->op == '+';
        self->lines[index].may_hold |= !is_judged_by_boots || is_in_array;
        return;
    }
    line_outcome *loss = add_outcome(self, record->at.line, LINE_LOSES, record->by ? record->by->at : NOWHERE,
                                     (device_set){whole_platform, CVB_ALL_BUCKETS});
    if (loss->reason)
        return;
    loss->is_repeat = record->fate == FATE_DUPLICATE;
    if (loss->is_repeat)
        loss->reason = "that line has the same entry already";
    else
        loss->reason = record->fate == FATE_REMOVED ? "that line removes it" : "that line replaces it";
}

static bool may_hold_followed_line(const follower *self, const ini_section *section)
{
    EACH(const ini_part, part, section->parts) {
        const ini_line *lines = part->file->lines.items;
        if (part->file->source == self->file && part->count > 0 && lines[part->first].number <= self->last &&
            lines[part->first + part->count - 1].number >= self->first)
            return true;
    }
    return false;
}

static void follow_merging(follower *self, const config_list *configs, const alike_profiles *whole_platform)
{
    EACH(config *const, merged, *configs) {
        EACH(ini_section *const, section, (*merged)->sections) {
            if (!may_hold_followed_line(self, *section) || !is_read_by_choice(self, *section))
                continue;
            EACH(const ini_record, record, (*section)->records) {
                if (!is_followed(self, record->at))
                    continue;
                if (record->fate == FATE_LIVE && is_texture_key(record->key) && *merged == self->model->device_profiles)
                    note_texture_line(self, *section, record);
                else
                    judge_record(self, record, whole_platform);
            }
        }
    }
}

static void follow_platform(follower self, const model *built)
{
    self.model = built;
    self.is_device = find_devices(self.memory, built);
    self.is_applied = NEW_ARRAY(self.memory, bool, self.last - self.first + 1);

    const bool *is_wanted = find_settings(&self);
    if (self.settings.count > 0) {
        find_bearing_sections(&self, is_wanted);
        follow_profiles(&self, is_wanted);
        note_doubts(&self);
    }
    alike_profiles *whole_platform = NEW(self.memory, alike_profiles);
    whole_platform->platform = built->platform->name;
    follow_merging(&self, &built->platform->configs, whole_platform);
    follow_merging(&self, &built->startup_files, whole_platform);
    follow_textures(&self);
}

void prepare_to_follow(const tree_view *view)
{
    EACH(const model *const, built, view->models) {
        config_section((*built)->device_profiles, TEXTURE_SETTINGS_SECTION);
        config_section((*built)->device_profiles, TEXTURE_PROFILE_SECTION);
    }
}

line_outcomes *follow_lines(arena *memory, const tree_view *view, const device_choice *choice, const source *file,
                            uint32_t first, uint32_t last)
{
    diagnostics unheard;
    diagnostics_start(&unheard, memory);
    map outcome_numbers = {.exact = true};
    follower self = {.memory = memory,
                     .outcome_numbers = &outcome_numbers,
                     .unheard = &unheard,
                     .choice = choice,
                     .file = file,
                     .first = first,
                     .last = last,
                     .lines = NEW_ARRAY(memory, line_outcomes, last - first + 1),
                     .holding.exact = true,
                     .bearing.exact = true,
                     .texture_lines.exact = true};
    EACH(const model *const, built, view->models)
        if (is_chosen_platform(*built, choice) && model_reads(*built, file))
            follow_platform(self, *built);
    return self.lines;
}
