/* Answers from a tree: the platform's model is built, and its boot is replayed as a trace. */
#include "boot/locks.h"
#include "emit/bake.h"
#include "model/model.h"
#include "project/sections.h"
#include "query/back_end.h"

#include <assert.h>

static platform_list tree_platforms(const query_source *from, const name_list *names)
{
    return platforms_named_or_all(from->project, names);
}

static bool open_platform(device_view *view, platform *target, const question *asked)
{
    project *opened = view->source->project;
    model_options options = {.profile = asked->profile};
    if (!asked->profile && asked->logged_profile)
        options = (model_options){.profile = asked->logged_profile, .makes_missing_profile = true};
    view->model = build_model_with(opened, target, options);
    if (!view->model)
        return false;
    view->label =
        (boot_label){.platform = target->name, .build = BUILD_NAMES[opened->build], .dialect = opened->dialect->name};
    view->profile_is_forced = view->model->profile_is_forced;
    return true;
}

static const cvc_blob *baked_rules(const device_view *view)
{
    return bake_in_memory(view->model);
}

static void take(device_view *view, const profile *chosen)
{
    view->profile = chosen;
    view->label.profile = chosen->name;
}

/* Even one that belongs to another platform. */
static bool take_named_profile(device_view *view, const char *name)
{
    const model *built = view->model;
    const profile *found = find_profile(built, name);
    if (!found) {
        name_list names = {0};
        EACH(profile *const, item, built->platform_profiles)
            PUSH(view->memory, names, (*item)->name);
        report_unknown(view->diags, NOWHERE, "profile", name, names.items, names.count);
        return false;
    }
    if (!found->is_on_platform)
        report(view->diags, CODE_ASSUMED, NOWHERE, "'%s' is a profile for %s, but is applied here to the config of %s",
               found->name, found->device_type, built->platform->name);
    take(view, found);
    return true;
}

static bool take_own_profile(device_view *view)
{
    take(view, view->model->default_profile);
    return true;
}

/* The engine boots a profile that has no section, so its entries show up as differences and not as an error. */
void take_logged_profile(device_view *view, const char *name, place logged_at)
{
    assert(view->model);
    const profile *chosen = find_profile(view->model, name);
    bool is_made_up = !chosen->section && !chosen->is_on_platform;
    if (is_made_up)
        report_about(view->diags, CODE_ASSUMED, logged_at, "profile",
                     "the config has no profile '%s', so it is taken to be empty", name);
    take(view, chosen);
}

static void doubt_profile(const device_view *view, const char *profile_name)
{
    warn_of_matching_rules(view->model, find_profile(view->model, profile_name));
}

static void doubt_values(const device_view *view, const char *cvar_name)
{
    warn_of_config_rules(view->model, cvar_name);
}

static void doubt_selection(const device_view *view)
{
    note_if_game_may_choose(view->model);
}

static bool start_trace(device_view *view)
{
    view->trace = trace_start(view->model);
    return trace_profile(view->trace, view->profile, view->bucket);
}

static bool start_platform(device_view *view)
{
    return view->model != NULL;
}

static void start_watching(cvar_watch *watch)
{
    const model *built = watch->view->model;
    bool *wanted = NEW_ARRAY(watch->memory, bool, built->cvars.count);
    watch->by_number = NEW_ARRAY(watch->memory, watched_cvar *, built->cvars.count);
    EACH(watched_cvar, item, *watch) {
        const cvar *target = item->handle = find_cvar(built, item->name);
        if (target) {
            wanted[target->id] = true;
            watch->by_number[target->id] = item;
        }
    }
    watch->view->trace = trace_start_in(watch->memory, built->diags, built, wanted);
}

static unsigned visit(cvar_watch *watch, const char *profile_name)
{
    device_view *view = watch->view;
    const trace *boot = view->trace;
    take(view, find_profile(view->model, profile_name));
    if (!trace_profile(view->trace, view->profile, view->bucket))
        return 0;
    for (size_t number = boot->before_profile.events; number < boot->events.count; number++)
        touch_watched(watch, boot->events.items[number].cvar->id);
    EACH(cvar *const, target, boot->limited)
        touch_watched(watch, (*target)->id);
    return boot->buckets;
}

static bool value_of(const device_view *view, const cvar *target, held_value *found)
{
    const event *winner = winner_of(view->trace, target);
    if (!winner)
        return false;
    *found = (held_value){target->name, winner->setting->value->text, winner->set_by, winner->setting->at, NULL};
    if (winner->outcome == OUTCOME_LIMITED)
        found->limit = limit_route(view->memory, winner->setting);
    return true;
}

static value_list traced_values(const device_view *view)
{
    value_list values = {0};
    held_value found;
    EACH(cvar *const, item, view->model->cvars)
        if (value_of(view, *item, &found))
            PUSH(view->memory, values, found);
    return values;
}

static bool find_value(const device_view *view, const char *name, held_value *found)
{
    const cvar *target = find_cvar(view->model, name);
    return target && value_of(view, target, found);
}

static held_limit limit_held(const device_view *view, const setting *limit)
{
    const event *winner = winner_of(view->trace, limit->cvar);
    return (held_limit){.kind = limit->list->kind,
                        .value = limit->value->text,
                        .route = limit_route(view->memory, limit),
                        .at = limit->at,
                        .decides = winner && winner->setting == limit,
                        .is_of_state = limit->list->route == ROUTE_STATE};
}

static bool read_watched(const device_view *view, const void *handle, held_value *held,
                         held_limit limits[LIMIT_KIND_COUNT])
{
    const cvar *target = handle;
    value_of(view, target, held);
    if (!target->is_limited)
        return false;
    limit_pair pair = limits_of(view->trace, target);
    if (pair.min)
        limits[CVC_LIMIT_MIN] = limit_held(view, pair.min);
    if (pair.max)
        limits[CVC_LIMIT_MAX] = limit_held(view, pair.max);
    return pair.min || pair.max;
}

static void add_limit(const device_view *view, const setting *limit, explanation *found)
{
    if (limit)
        PUSH(view->memory, found->limits, limit_held(view, limit));
}

/* The renderer's own choice is not emulated, since it depends on the display. */
static void note_if_engine_chooses_resolution(const device_view *view)
{
    static const char FALLBACK[] = "r.ScreenPercentage.Default";
    const model *built = view->model;
    const event *percentage = winner_of(view->trace, built->resolution_target);
    bool is_zero = !percentage || percentage->setting->value->number.as_float <= 0;
    if (!is_zero || !built->dialect->needs_engine || !built->dialect->resolution_starts_at_zero)
        return;
    buffer cure = {.memory = view->memory};
    buffer_add_text(&cure, "for a fixed percentage, give sg.ResolutionQuality one, or choose mode 0");
    EACH(cvar *const, item, built->cvars) {
        const event *set = has_prefix((*item)->name, FALLBACK) ? winner_of(view->trace, *item) : NULL;
        if (set)
            buffer_add_format(&cure, "\n%s is %s here, from %s", (*item)->name, set->setting->value->text,
                              place_text(view->memory, set->setting->at));
    }
    with_cure(view->diags,
              report(view->diags, CODE_ASSUMED, NOWHERE,
                     "at a resolution of 0 the engine chooses, by a mode such as %s.Desktop.Mode: 0 takes %s, and 1, "
                     "a desktop's default, follows the display's resolution",
                     FALLBACK, FALLBACK),
              "%s", buffer_text(&cure));
}

static bool explain_from_trace(const device_view *view, const char *name, explanation *found)
{
    const cvar *target = find_cvar(view->model, name);
    const schema_entry *entry = map_get(&view->source->project->schema.by_name, name);
    found->name = name;
    if (entry)
        *found = (explanation){.name = entry->name, .default_text = entry->default_text, .help = entry->help};
    found->mentions = find_mentions(view->trace, found->name);
    if (target) {
        found->name = target->name;
        found->sets = list_contenders(view->trace, target);
        add_limit(view, limits_of(view->trace, target).min, found);
        add_limit(view, limits_of(view->trace, target).max, found);
    }
    if (target && (target == view->model->resolution_target || target == view->model->resolution->cvar))
        note_if_engine_chooses_resolution(view);
    EACH(const contender, item, found->mentions.merged_away)
        PUSH(view->memory, found->sets, *item);
    size_t line_count = found->sets.count + found->mentions.elsewhere.count + found->mentions.in_other_profiles;
    return target || entry || line_count > 0;
}

static name_list known_names(const device_view *view)
{
    name_list known = {0};
    EACH(cvar *const, item, view->model->cvars)
        PUSH(view->memory, known, (*item)->name);
    EACH(schema_entry *const, item, view->source->project->schema.entries)
        PUSH(view->memory, known, (*item)->name);
    return known;
}

static device_textures modelled_textures(const device_view *view, int32_t quality_level)
{
    texture_table *table = open_textures(view->model);
    return textures_of_list(view->memory, table, textures_of_profile(table, view->profile), view->bucket,
                            quality_level);
}

static const char *texture_loss_reason(arena *memory, const device_texture *winner, const ini_section *section,
                                       const ini_record *record)
{
    if (record->fate != FATE_LIVE)
        return merge_reason(memory, record);
    if (!winner->section)
        return "this build does not read it";
    if (winner->section != section->name)
        return arena_format(memory, "[%s] has an entry of its own", winner->section);
    return "a duplicate";
}

/* `unread` says why no line of the section counts, or is NULL. */
static void add_texture_losers(arena *memory, texture_table *table, const ini_section *section, const char *unread,
                               texture_explanation *found)
{
    uint32_t group_number = find_texture_group(table, cvc_slice_of(found->texture.name));
    for (size_t i = section ? section->records.count : 0; i-- > 0;) {
        const ini_record *record = &section->records.items[i];
        if (!is_texture_key(record->key) || record->fate == FATE_COMMAND || same_place(record->at, found->texture.at))
            continue;
        const parsed_texture *parsed = parse_texture_line(table, record);
        if (counted_texture_group(table, parsed) != group_number)
            continue;
        PUSH(memory, found->losers,
             (contender){.value = record->value,
                         .at = record->at,
                         .route = arena_format(memory, "[%s]", section->name),
                         .reason = unread ? unread : texture_loss_reason(memory, &found->texture, section, record)});
        if (!unread && !found->nearest_loser && record->fate <= FATE_REMOVED) {
            found->nearest_loser = &parsed->values;
            found->nearest_loser_at = record->at;
        }
    }
}

static void find_texture_losers(const device_view *view, texture_explanation *found)
{
    texture_table *table = open_textures(view->model);
    for (const profile *at = view->profile; at && (!at->section || at->section != table->root_section); at = at->parent)
        add_texture_losers(view->memory, table, at->section, NULL, found);
    add_texture_losers(view->memory, table, table->root_section, NULL, found);
    /* Later engines rename the first to the second as they read it. */
    static const char *const tried_in_vain[] = {TEXTURE_SETTINGS_SECTION, TEXTURE_ROOT_PROFILE PROFILE_SUFFIX,
                                                "SystemSettings"};
    for (size_t i = 0; i < COUNT_OF(tried_in_vain); i++)
        add_texture_losers(view->memory, table, config_section(view->model->engine, tried_in_vain[i]),
                           "never read: groups come only from the DeviceProfiles ini", found);
}

/* A refused line sets nothing. */
static value_list values_of_level(arena *memory, const setting_list *list)
{
    value_list values = {0};
    for (size_t i = 0; list && i < list->count; i++) {
        const setting *item = &list->items[i];
        if (refusal_of(item->cvar, CVC_BY_SCALABILITY, false) == CVC_NOT_REFUSED)
            PUSH(memory, values, (held_value){item->cvar->name, item->value->text, CVC_BY_SCALABILITY, item->at, NULL});
    }
    return values;
}

static value_list level_values(const device_view *view, const listed_group *listed, int32_t level)
{
    const group *found = find_group(view->model, cvc_slice_of(listed->name));
    return values_of_level(view->memory, level_list(found, level, listed->level_count));
}

/* What the group can set: a level beyond its count makes no member. */
static name_list members_of(const model *built, const group *listed, int32_t level_count)
{
    name_list members = {0};
    if (listed->is_resolution)
        PUSH(built->memory, members, built->resolution_target->name);
    for (int32_t level = 0; level < level_count; level++) {
        value_list values = values_of_level(built->memory, level_list(listed, level, level_count));
        EACH(const held_value, item, values)
            PUSH(built->memory, members, item->name);
    }
    return members;
}

static listed_groups traced_groups(const device_view *view)
{
    const model *built = view->model;
    const trace *boot = view->trace ? view->trace : trace_start(view->model);
    listed_groups groups = {0};
    EACH(group *const, entry, built->groups) {
        const group *item = *entry;
        if (!group_is_in_use(built, item))
            continue;
        int32_t level_count = level_count_of(boot, item);
        PUSH(view->memory, groups,
             (listed_group){.name = item->name,
                            .level_count = level_count,
                            .default_level = default_level_of(boot, item),
                            .members = members_of(built, item, level_count),
                            .is_locked_by_limits = lock_of(boot, item).limit != NULL});
    }
    return groups;
}

static listed_profiles modelled_profiles(const device_view *view)
{
    listed_profiles profiles = {0};
    EACH(profile *const, item, view->model->platform_profiles) {
        const profile *own = *item;
        const char *parent = own->parent ? own->parent->name : own->parent_name;
        PUSH(view->memory, profiles,
             (listed_profile){.name = own->name,
                              .parent = parent ? parent : "",
                              .device_type = own->device_type ? own->device_type : "",
                              .is_default = own == view->model->default_profile,
                              .is_only_named = !own->section});
    }
    return profiles;
}

const back_end TREE_BACK_END = {
    .platforms = tree_platforms,
    .open_platform = open_platform,
    .rules = baked_rules,
    .take_named_profile = take_named_profile,
    .take_own_profile = take_own_profile,
    .report_profile_doubts = doubt_profile,
    .report_selection_doubts = doubt_selection,
    .report_value_doubts = doubt_values,
    .start = start_trace,
    .values = traced_values,
    .find_value = find_value,
    .explain = explain_from_trace,
    .known_names = known_names,
    .textures = modelled_textures,
    .find_texture_losers = find_texture_losers,
    .start_platform = start_platform,
    .start_watch = start_watching,
    .visit = visit,
    .read_watched = read_watched,
    .level_values = level_values,
    .groups = traced_groups,
    .profiles = modelled_profiles,
};
