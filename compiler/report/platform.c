/* One platform of the page: its cvars, groups and profiles. Profiles go in tree order, in which neighbours are alike,
 * so that the timelines seldom change. */
#include "boot/locks.h"
#include "query/explain.h"
#include "query/textures.h"
#include "report/recording.h"

/* ---- Limits and states ---- */

/* Limits and the lines of states have one form: a cvar, the key of its list, a value, a place and a route. */
static void add_line(page *out, arena *scratch, number_list *lines, const setting *line)
{
    PUSH(scratch, *lines, page_text(out, line->cvar->name));
    PUSH(scratch, *lines, page_text(out, LIST_KEYS[line->list->kind]));
    PUSH(scratch, *lines, page_text(out, line->value->text));
    page_place(out, scratch, lines, line->at);
    PUSH(scratch, *lines, page_text(out, is_limit_list(line->list) ? limit_route(scratch, line) : NULL));
}

static uint32_t page_limits(page *out, const trace *boot)
{
    arena scratch = {0};
    number_list lines = {0};
    EACH(cvar *const, target, boot->limited) {
        limit_pair limits = limits_of(boot, *target);
        if (limits.min)
            add_line(out, &scratch, &lines, limits.min);
        if (limits.max)
            add_line(out, &scratch, &lines, limits.max);
    }
    uint32_t list = intern_numbers(out->memory, &out->lists, &lines);
    arena_free(&scratch);
    return list;
}

static bool is_active(const trace *boot, const game_state *state)
{
    EACH(const game_state *const, active, boot->states)
        if (*active == state)
            return true;
    return false;
}

/* `boot` is any of the platform's. */
static void page_add_states(page *out, const trace *boot, cJSON *entry)
{
    arena scratch = {0};
    cJSON *states = json_array(entry, "states");
    EACH(const game_state *const, state, boot->model->states) {
        number_list lines = {0};
        for (size_t kind = 0; kind < LIST_KIND_COUNT; kind++)
            EACH(const setting, line, *(*state)->lists[kind])
                add_line(out, &scratch, &lines, line);
        cJSON *described = json_object(states, NULL);
        json_text(described, "name", (*state)->name);
        json_text(described, "place", place_text(&scratch, (*state)->at));
        json_bool(described, "isActive", is_active(boot, *state));
        json_numbers(described, "lines", &lines);
    }
    arena_free(&scratch);
}

/* ---- Texture groups ---- */

typedef struct texture_recorder {
    page *page;
    arena *scratch;
    texture_table *table;
    map groups_by_device, rows_by_entry;
    number_list fields, rows; /* Working space. */
} texture_recorder;

/* NULL if the config has no texture group. */
static texture_recorder *start_recording_textures(page *out, arena *scratch, const model *built, cJSON *entry)
{
    texture_table *table = open_textures(built);
    if (table->groups.count == 0)
        return NULL;
    texture_recorder *recorder = NEW(scratch, texture_recorder);
    *recorder = (texture_recorder){
        .page = out, .scratch = scratch, .table = table, .groups_by_device.exact = true, .rows_by_entry.exact = true};
    cJSON *shared = json_object(entry, "textures");
    json_names(shared, "groups", &table->groups);
    cJSON *names = json_array(shared, "fields");
    cJSON *defaults = json_array(shared, "defaults");
    for (cvb_texture_field field = 0; field < built->dialect->texture_field_count; field++) {
        json_text(names, NULL, cvc_texture_field_name(field));
        json_text(defaults, NULL, texture_value_text(scratch, &table->defaults, field));
    }
    json_text(shared, "unreadRoot", table->skips_root && table->root ? table->root_section->name : "");
    return recorder;
}

static uint32_t word_row(texture_recorder *recorder, const device_textures *all, const device_texture *item)
{
    page *out = recorder->page;
    arena *scratch = recorder->scratch;
    recorder->fields.count = 0;
    page_place(out, scratch, &recorder->fields, item->at);
    PUSH(scratch, recorder->fields, page_text(out, item->section));
    PUSH(scratch, recorder->fields, page_text(out, item->written_for));
    for (cvb_texture_field field = 0; field < all->field_count; field++) {
        if (same_texture_value(&item->used, &all->defaults, field))
            continue;
        PUSH(scratch, recorder->fields, field);
        PUSH(scratch, recorder->fields, page_text(out, texture_value_text(scratch, &item->used, field)));
    }
    return intern_numbers(out->memory, &out->lists, &recorder->fields);
}

/* An entry is known by its place, and a device changes only its numbers. */
static uint32_t row_of(texture_recorder *recorder, const device_textures *all, const device_texture *item)
{
    if (!item->has_entry && memcmp(item->used.numbers, item->entry.numbers, sizeof item->used.numbers) == 0)
        return 0;
    const uint64_t entry[] = {(uintptr_t)item->at.file, item->at.line, (uintptr_t)item->name};
    char key[sizeof entry + sizeof item->used.numbers];
    memcpy(key, entry, sizeof entry);
    memcpy(key + sizeof entry, item->used.numbers, sizeof item->used.numbers);
    map_slot *slot = map_insert_copy(recorder->scratch, &recorder->rows_by_entry, BYTES_OF(key));
    if (slot->number == 0)
        slot->number = word_row(recorder, all, item);
    return (uint32_t)slot->number;
}

/* Most profiles share their groups, and are given the same list. `bucket` is any that gives this boot. */
static uint32_t record_textures(texture_recorder *recorder, const trace *boot, cvc_bucket bucket)
{
    const texture_list *list = textures_of_profile(recorder->table, boot->profile);
    int32_t quality_level = texture_quality_of(boot);
    const uint64_t key[] = {(uintptr_t)list, bucket, (uint32_t)quality_level};
    map_slot *slot = map_insert_copy(recorder->scratch, &recorder->groups_by_device, BYTES_OF(key));
    if (slot->number > 0)
        return (uint32_t)slot->number;

    arena brief = {0};
    device_textures all = textures_of_list(&brief, recorder->table, list, bucket, quality_level);
    recorder->rows.count = 0;
    EACH(const device_texture, item, all)
        PUSH(recorder->scratch, recorder->rows, row_of(recorder, &all, item));
    arena_free(&brief);
    slot->number = intern_numbers(recorder->page->memory, &recorder->page->lists, &recorder->rows);
    return (uint32_t)slot->number;
}

/* ---- Profiles, cvars and groups ---- */

typedef VECTOR(const profile *) profile_list;

typedef struct recorded_group {
    timeline level, lock, cut_below, cut_above;
} recorded_group;

typedef struct platform_writer {
    page *page;
    arena *scratch;
    trace *trace;
    value_recorder *values;
    texture_recorder *textures; /* May be NULL. */
    timeline limits;
    cJSON *profiles;
    uint32_t boot_count;
    uint32_t *row_of;       /* By cvar. */
    profile_list *children; /* By profile. */
    number_list *places;    /* By profile. */
    recorded_group *groups;
} platform_writer;

/* As page/levels.js numbers them. */
typedef enum lock_reason { NOT_LOCKED, LOCKED_BY_LEVEL, LOCKED_BY_PINS, LOCKED_BY_LIMITS } lock_reason;

static lock_reason reason_of(option_lock lock)
{
    if (lock.level)
        return LOCKED_BY_LEVEL;
    if (lock.pin)
        return LOCKED_BY_PINS;
    return lock.limit ? LOCKED_BY_LIMITS : NOT_LOCKED;
}

/* The level whose section this boot applies, plus one; 0 if it is none of those that the page lists. */
static uint32_t level_of(const trace *boot, const group *option)
{
    const event *level = option->is_resolution ? NULL : winner_of(boot, option->cvar);
    if (!level)
        return 0;
    return (uint32_t)cvc_value_clamp(level->setting->value->number.as_int, 0, level_count_of(boot, option) - 1) + 1;
}

static void add_boot(platform_writer *out)
{
    uint32_t boot = out->boot_count++;
    record_values(out->values, boot);
    extend_timeline(out->scratch, &out->limits, boot, page_limits(out->page, out->trace));
    EACH(group *const, item, out->trace->model->groups) {
        recorded_group *recorded = &out->groups[(*item)->index];
        extend_timeline(out->scratch, &recorded->level, boot, level_of(out->trace, *item));
        extend_timeline(out->scratch, &recorded->lock, boot, reason_of(lock_of(out->trace, *item)));
        if ((*item)->is_resolution)
            continue;
        level_range allowed = allowed_levels(out->trace, *item);
        extend_timeline(out->scratch, &recorded->cut_below, boot, (uint32_t)allowed.lowest);
        extend_timeline(out->scratch, &recorded->cut_above, boot, (uint32_t)(allowed.count - 1 - allowed.highest));
    }
}

static bool add_boots(platform_writer *out, const profile *chosen, cJSON *entry)
{
    uint32_t boots[CVC_BUCKET_COUNT] = {0};
    uint32_t textures[CVC_BUCKET_COUNT] = {0};
    for (unsigned left = CVB_ALL_BUCKETS; trace_next_boot(out->trace, chosen, &left);) {
        for (unsigned bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++) {
            if (!has_bucket(out->trace->buckets, bucket))
                continue;
            boots[bucket] = out->boot_count;
            if (out->textures)
                textures[bucket] = record_textures(out->textures, out->trace, (cvc_bucket)bucket);
        }
        add_boot(out);
    }
    json_numbers(entry, "boots", &(number_list){boots, CVC_BUCKET_COUNT, 0});
    json_numbers(entry, "textures", &(number_list){textures, out->textures ? CVC_BUCKET_COUNT : 0, 0});
    return !out->trace->failed;
}

static bool add_profiles(platform_writer *out, const profile_list *siblings, size_t depth)
{
    const model *built = out->trace->model;
    EACH(const profile *const, item, *siblings) {
        const profile *chosen = *item;
        cJSON *entry = json_object(out->profiles, NULL);
        json_text(entry, "name", chosen->name);
        json_count(entry, "depth", depth);
        if (chosen == built->default_profile)
            json_bool(entry, "isDefault", true);
        if (!chosen->is_on_platform)
            json_bool(entry, "isOnlyParent", true);
        const char *doubt = doubt_of_profile(built->memory, built, chosen).message;
        if (doubt)
            json_count(entry, "doubt", page_text(out->page, doubt));
        json_numbers(entry, "places", &out->places[chosen->index]);
        if (!add_boots(out, chosen, entry) || !add_profiles(out, &out->children[chosen->index], depth + 1))
            return false;
    }
    return true;
}

static int compare_profiles(const void *a, const void *b)
{
    return compare_names((*(const profile *const *)a)->name, (*(const profile *const *)b)->name);
}

/* Returns the roots, and marks each profile of the tree. An ancestor of another device type is in it too. */
static profile_list link_children(platform_writer *out, const model *built, bool *is_listed)
{
    profile_list roots = {0};
    out->children = NEW_ARRAY(out->scratch, profile_list, built->profiles.count);
    EACH(profile *const, item, built->platform_profiles) {
        for (const profile *at = *item; at && !is_listed[at->index]; at = at->parent) {
            is_listed[at->index] = true;
            profile_list *siblings = at->parent ? &out->children[at->parent->index] : &roots;
            PUSH(out->scratch, *siblings, at);
        }
    }
    SORT(roots, compare_profiles);
    EACH(profile *const, item, built->profiles)
        SORT(out->children[(*item)->index], compare_profiles);
    return roots;
}

/* Each profile's section, and then the rules that choose it. */
static void gather_places(platform_writer *out, const model *built, const bool *is_listed)
{
    out->places = NEW_ARRAY(out->scratch, number_list, built->profiles.count);
    EACH(profile *const, item, built->profiles)
        if (is_listed[(*item)->index])
            page_place(out->page, out->scratch, &out->places[(*item)->index], (*item)->section ? (*item)->at : NOWHERE);
    EACH(const rule, item, built->rules) {
        const profile *chosen = item->profile_name ? find_profile(built, item->profile_name) : NULL;
        if (chosen)
            page_place(out->page, out->scratch, &out->places[chosen->index], item->at);
    }
}

static int compare_cvars(const void *a, const void *b)
{
    return compare_names((*(const cvar *const *)a)->name, (*(const cvar *const *)b)->name);
}

static void add_cvars(platform_writer *out, const model *built, cJSON *entry)
{
    VECTOR(const cvar *) rows = {0};
    number_list names = {0};
    cJSON *timelines = json_array(entry, "timelines");
    number_list schema_texts = {0};
    EACH(cvar *const, item, built->cvars)
        PUSH(out->scratch, rows, *item);
    SORT(rows, compare_cvars);
    out->row_of = NEW_ARRAY(out->scratch, uint32_t, built->cvars.count);
    for (uint32_t row = 0; row < rows.count; row++) {
        const cvar *target = rows.items[row];
        out->row_of[target->id] = row;
        PUSH(out->scratch, names, page_text(out->page, target->name));
        json_numbers(timelines, NULL, &recorded_timeline(out->values, target)->changes);
        if (!target->schema)
            continue;
        PUSH(out->scratch, schema_texts, row);
        PUSH(out->scratch, schema_texts, page_text(out->page, target->schema->default_text));
        PUSH(out->scratch, schema_texts, page_text(out->page, target->schema->help));
    }
    json_numbers(entry, "cvars", &names);
    json_numbers(entry, "schema", &schema_texts);
}

static void add_level(platform_writer *out, cJSON *entry, const setting_list *list)
{
    number_list fields = {0};
    for (size_t i = 0; list && i < list->count; i++) {
        const setting *item = &list->items[i];
        PUSH(out->scratch, fields, out->row_of[item->cvar->id]);
        PUSH(out->scratch, fields, page_text(out->page, item->value->text));
        page_place(out->page, out->scratch, &fields, item->at);
    }
    json_bool(entry, "isCine", list && has_suffix(list->name, "@Cine"));
    json_numbers(entry, "entries", &fields);
}

static void add_group(platform_writer *out, cJSON *entry, const group *option)
{
    number_list members = {0};
    EACH(cvar *const, member, option->members)
        PUSH(out->scratch, members, out->row_of[(*member)->id]);
    json_text(entry, "name", option->name);
    json_count(entry, "cvar", out->row_of[option->cvar->id]);
    json_numbers(entry, "members", &members);
    json_numbers(entry, "level", &out->groups[option->index].level.changes);
    json_numbers(entry, "lock", &out->groups[option->index].lock.changes);
    json_numbers(entry, "cutBelow", &out->groups[option->index].cut_below.changes);
    json_numbers(entry, "cutAbove", &out->groups[option->index].cut_above.changes);
    cJSON *levels = json_array(entry, "levels");
    int32_t count = option->is_resolution ? 0 : level_count_of(out->trace, option);
    for (int32_t level = 0; level < count; level++)
        add_level(out, json_object(levels, NULL), level_list(option, level, count));
}

static bool add_platform(platform_writer *out, const model *built, cJSON *entry)
{
    out->values = start_recording_values(out->page, out->scratch, built);
    if (!out->values)
        return false;
    out->trace = recorded_trace(out->values);
    out->groups = NEW_ARRAY(out->scratch, recorded_group, built->groups.count);
    json_text(entry, "name", built->platform->name);
    out->textures = start_recording_textures(out->page, out->scratch, built, entry);
    out->profiles = json_array(entry, "profiles");
    bool *is_listed = NEW_ARRAY(out->scratch, bool, built->profiles.count);
    profile_list roots = link_children(out, built, is_listed);
    gather_places(out, built, is_listed);
    if (!add_profiles(out, &roots, 0))
        return false;
    json_count(entry, "bootCount", out->boot_count);
    json_numbers(entry, "limits", &out->limits.changes);
    page_add_states(out->page, out->trace, entry);

    /* A group is listed with the levels that it has before any profile. */
    trace_rewind(out->trace, out->trace->before_profile);
    add_cvars(out, built, entry);
    cJSON *groups = json_array(entry, "groups");
    EACH(group *const, item, built->groups)
        if (group_is_in_use(built, *item))
            add_group(out, json_object(groups, NULL), *item);
    return true;
}

bool page_add_platform(page *out, const model *built)
{
    arena scratch = {0};
    platform_writer writing = {.page = out, .scratch = &scratch};
    EACH(const ini_file *const, file, built->device_profiles->files)
        *MAP_OBJECT(out->memory, &out->profile_files, BYTES_OF((*file)->source), const ini_file *) = *file;
    bool is_added = add_platform(&writing, built, json_object(out->platforms, NULL));
    arena_free(&scratch);
    return is_added;
}
