/* Finds the root of the texture groups and their names, and resolves a profile's entries when they are asked for. */
#include "model/textures.h"

#include "base/caps.h"
#include "project/sections.h"

#include <stdlib.h>

static bool has_entries(const ini_section *section)
{
    for (size_t i = 0; section && i < section->entries.count; i++)
        if (is_texture_key(section->entries.items[i]->key))
            return true;
    return false;
}

static bool engine_writes_entries(const ini_section *section)
{
    for (size_t i = 0; section && i < section->records.count; i++)
        if (section->records.items[i].at.file->is_engine && is_texture_key(section->records.items[i].key))
            return true;
    return false;
}

/* The engine's own file shows which root it reads better than its version does. */
static void find_root(texture_table *table)
{
    const project *opened = table->model->project;
    const ini_section *global = config_section(table->profiles, TEXTURE_ROOT_PROFILE PROFILE_SUFFIX);
    const ini_section *settings = config_section(table->profiles, TEXTURE_SETTINGS_SECTION);
    table->root_is_profile =
        engine_writes_entries(global) || (opened->dialect->texture_root_is_profile && !engine_writes_entries(settings));
    if (table->root_is_profile) {
        bool is_for_release = opened->build == BUILD_SHIPPING || opened->build == BUILD_TEST;
        table->root_section = global;
        table->skips_root = is_for_release && opened->dialect->release_skips_texture_root;
        return;
    }
    const ini_section *replacement = config_section(table->profiles, TEXTURE_PROFILE_SECTION);
    table->root_section = has_entries(replacement) ? replacement : settings;
}

const parsed_texture *parse_texture_line(texture_table *table, const ini_record *record)
{
    map_slot *slot = map_insert(table->memory, table->parsed, cvc_slice_of(record->value));
    if (!slot->pointer)
        slot->pointer = parse_texture_entry(table->memory, table->model->dialect, &table->defaults, record->value);
    return slot->pointer;
}

uint32_t find_texture_group(const texture_table *table, cvc_slice name)
{
    const map_slot *slot = name.length > 0 ? map_find(&table->group_numbers, name) : NULL;
    return slot ? (uint32_t)slot->number : NO_TEXTURE_GROUP;
}

uint32_t counted_texture_group(const texture_table *table, const parsed_texture *parsed)
{
    uint32_t named = find_texture_group(table, parsed->group);
    bool falls_to_world = named == NO_TEXTURE_GROUP && !table->model->dialect->takes_any_texture_group;
    return falls_to_world ? 0 : named;
}

static void append_group(texture_table *table, const char *name)
{
    map_insert(table->memory, &table->group_numbers, cvc_slice_of(name))->number = table->groups.count;
    PUSH(table->memory, table->groups, name);
}

/* False if there is no room for it. */
static bool add_group(texture_table *table, cvc_slice name, place at)
{
    if (name.length == 0 || find_texture_group(table, name) != NO_TEXTURE_GROUP)
        return true;
    if (table->groups.count == MAX_TEXTURE_GROUPS) {
        report(table->diags, CODE_LIMIT, at, "there are more than the limit of %d texture groups", MAX_TEXTURE_GROUPS);
        return false;
    }
    append_group(table, arena_copy(table->memory, name));
    return true;
}

/* A studio's own build of the engine may have more groups, which its own file then names. */
static bool add_named_groups(texture_table *table, const ini_section *section)
{
    bool takes_any = table->model->dialect->takes_any_texture_group;
    for (size_t i = 0; section && i < section->records.count; i++) {
        const ini_record *record = &section->records.items[i];
        bool declares_group = takes_any ? record->fate == FATE_LIVE : record->at.file->is_engine;
        if (declares_group && is_texture_key(record->key) &&
            !add_group(table, parse_texture_line(table, record)->group, record->at))
            return false;
    }
    return true;
}

static const ini_section *section_of_profile(const texture_table *table, const profile *chosen)
{
    if (!chosen->section || table->profiles == table->model->device_profiles)
        return chosen->section;
    return config_section(table->profiles, chosen->section->name);
}

static bool has_any_entry(const texture_table *table)
{
    bool found = has_entries(table->root_section);
    for (size_t i = 0; !found && i < table->model->profiles.count; i++)
        found = has_entries(section_of_profile(table, table->model->profiles.items[i]));
    return found;
}

static void name_groups(texture_table *table)
{
    const model *built = table->model;
    name_list stock = stock_texture_groups(table->memory, built->dialect);
    map_reserve(table->memory, &table->group_numbers, stock.count);
    EACH(const char *const, name, stock)
        append_group(table, *name);
    const manifest *settings = &built->project->manifest;
    EACH(const char *const, name, settings->texture_groups)
        if (!add_group(table, cvc_slice_of(*name), (place){settings->source, 0}))
            return;
    if (!add_named_groups(table, table->root_section) || !built->dialect->takes_any_texture_group)
        return;
    EACH(profile *const, item, built->profiles)
        if (!add_named_groups(table, section_of_profile(table, *item)))
            return;
}

static int compare_entries(const void *one, const void *other)
{
    const texture_entry *left = one;
    const texture_entry *right = other;
    if (left->counts_as != right->counts_as)
        return left->counts_as < right->counts_as ? -1 : 1;
    return (left->record > right->record) - (left->record < right->record);
}

/* The engine sorts a profile's entries, fills the gaps from the parent, and looks a group up by its position. So a
 * duplicate takes the next group's place, and pushes the entries after it on until there is a gap. */
static void push_duplicates_on(texture_list *list)
{
    for (size_t i = 1; i < list->entries.count; i++) {
        texture_entry *entry = &list->entries.items[i];
        if (entry->serves <= entry[-1].serves)
            entry->serves = entry[-1].serves + 1;
    }
}

static void keep_last_duplicates(texture_list *list)
{
    size_t kept = 0;
    EACH(const texture_entry, entry, list->entries) {
        kept -= kept > 0 && list->entries.items[kept - 1].counts_as == entry->counts_as;
        list->entries.items[kept++] = *entry;
    }
    list->entries.count = kept;
}

/* `parent` itself if the section has no entries. */
static const texture_list *read_list(texture_table *table, const ini_section *section, const texture_list *parent)
{
    if (!section || !has_entries(section))
        return parent;
    texture_list *list = NEW(table->memory, texture_list);
    *list = (texture_list){.section = section, .parent = parent, .index = table->list_count++};
    RESERVE(table->memory, list->entries, section->entries.count);
    EACH(const ini_record *const, record, section->entries) {
        if (!is_texture_key((*record)->key))
            continue;
        const parsed_texture *parsed = parse_texture_line(table, *record);
        uint32_t group_number = counted_texture_group(table, parsed);
        if (group_number != NO_TEXTURE_GROUP)
            PUSH(table->memory, list->entries, (texture_entry){*record, parsed, group_number, group_number});
    }
    SORT(list->entries, compare_entries);
    if (table->model->dialect->takes_any_texture_group)
        keep_last_duplicates(list);
    else
        push_duplicates_on(list);
    return list;
}

static texture_table *open_table(arena *memory, diagnostics *diags, map *parsed, const model *built, config *profiles)
{
    texture_table *table = NEW(memory, texture_table);
    *table = (texture_table){.model = built, .memory = memory, .diags = diags, .parsed = parsed, .profiles = profiles};
    parsed->exact = true;
    table->defaults = default_texture_values(built->dialect);
    find_root(table);
    if (!has_any_entry(table))
        return table;
    name_groups(table);
    table->lists = NEW_ARRAY(table->memory, const texture_list *, built->profiles.count);
    table->root = read_list(table, table->root_section, NULL);
    return table;
}

texture_table *open_textures_in(const model *built, config *profiles)
{
    return open_table(built->memory, built->diags, &built->project->parsed_textures, built, profiles);
}

texture_table *open_textures_apart(arena *memory, diagnostics *diags, const model *built)
{
    return open_table(memory, diags, NEW(memory, map), built, built->device_profiles);
}

texture_table *open_textures(const model *built)
{
    return open_textures_in(built, built->device_profiles);
}

const texture_list *textures_of_profile(texture_table *table, const profile *chosen)
{
    if (table->groups.count == 0)
        return NULL;
    if (!chosen)
        return table->skips_root ? NULL : table->root;
    const texture_list **known = &table->lists[chosen->index];
    if (*known)
        return *known;
    const ini_section *section = section_of_profile(table, chosen);
    if (section && section == table->root_section)
        *known = table->root;
    else
        *known = read_list(table, section, textures_of_profile(table, chosen->parent));
    return *known;
}

static int compare_served(const void *group_number, const void *entry)
{
    uint32_t wanted = *(const uint32_t *)group_number;
    uint32_t served = ((const texture_entry *)entry)->serves;
    return (wanted > served) - (wanted < served);
}

const texture_entry *find_texture_entry(const texture_list *list, uint32_t group_number, const texture_list **owner)
{
    for (; list; list = list->parent) {
        const texture_entry *found =
            bsearch(&group_number, list->entries.items, list->entries.count, sizeof *found, compare_served);
        if (found && owner)
            *owner = list;
        if (found)
            return found;
    }
    return NULL;
}

const texture_values *values_of_entry(const texture_table *table, const texture_entry *entry)
{
    return entry ? &entry->parsed->values : &table->defaults;
}

bool textures_follow_bucket(const model *built)
{
    return !is_editor_session(built->project);
}
