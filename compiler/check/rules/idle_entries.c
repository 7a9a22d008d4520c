/* Finds entries that can be deleted without changing a value or a tag. Each platform that reads a line gives its
 * verdict, and one that needs the line keeps it.
 *
 * Only entries of one kind are compared, so one that repeats a level's value stays: it pins that value. Of entries that
 * repeat each other the weakest is the one that is needed, so all the idle ones can be deleted together. */
#include "base/findings/waivers.h"
#include "check/checks.h"
#include "model/textures.h"
#include "project/plugins/files.h"

typedef struct line_use {
    place at;
    place because; /* The line that makes it idle, on the first platform. A texture group's defaults have none. */
    bool is_idle, is_repeat, is_needed, has_warning;
    bool is_table_row;        /* It is written out to be read beside others, even if it repeats a value. */
    bool is_editors;          /* It stands in a profile that the editor saved. */
    bool goes_with_another;   /* It is deleted along with an entry or a header. */
    struct line_use *removal; /* The editor's removal that makes room for this entry. The two go together. */
    const ini_part *part;     /* Of a header. */
} line_use;

typedef struct line_uses {
    map by_line;
    VECTOR(line_use *) all;
} line_uses;

/* The entries of one platform's profiles. */
typedef struct entry_index {
    checker *check;
    arena scratch;
    map last_in_list;        /* By a list and a cvar. */
    const setting **earlier; /* By setting: the one before it in its list, for the same cvar. */
    bool *is_restorable;     /* By setting: deleting it with its removal brings the same entry back. */
    size_t *stamps, stamp;   /* By cvar, to judge each once for a profile and bucket. */
    bool *order_matters;     /* By cvar: it is a group's, and another group sets one of its members too. */
    map among_siblings;      /* By a parent and a cvar or a texture group: a `sibling_values`. */
    texture_table *textures;
} entry_index;

typedef struct sibling_values {
    const void *first; /* A cvar_value or a texture_values. */
    bool differ;
} sibling_values;

/* What the judges of one profile share. */
typedef struct profile_lines {
    const profile *owner;
    bool *is_editors;             /* These are by record. */
    const ini_record **removals;  /* The editor's removal above an entry, or NULL. */
    const ini_record **displaced; /* What a line removed or replaced, or NULL. */
} profile_lines;

/* Options that add lines can make one idle that the project itself needs, and so can lines that were not read. */
static bool is_wanted(const check_run *run)
{
    const project *opened = run->project;
    const setup *given = &opened->setup;
    bool has_added_lines = given->layers.count + given->saved.count > 0 || given->launch;
    bool lacks_engine = opened->uproject && !opened->engine.config;
    return run->finds_idle_entries && !run->has_named_platforms && !has_added_lines && !lacks_engine;
}

static line_use *use_of(check_run *run, place at)
{
    line_uses *uses = run->state;
    arena *memory = run->project->memory;
    uses->by_line.exact = true;
    const uintptr_t key[] = {(uintptr_t)at.file, at.line};
    map_slot *slot = map_insert_copy(memory, &uses->by_line, BYTES_OF(key));
    if (!slot->pointer) {
        PUSH(memory, uses->all, NEW(memory, line_use));
        LAST(uses->all)->at = at;
        slot->pointer = LAST(uses->all);
    }
    return slot->pointer;
}

static void note_needed(check_run *run, place at)
{
    if (is_in_project(at))
        use_of(run, at)->is_needed = true;
}

static void note_idle(check_run *run, place at, place because, bool is_repeat)
{
    line_use *use = is_in_project(at) ? use_of(run, at) : NULL;
    if (use && !use->is_idle) {
        use->is_idle = true;
        use->because = because;
        use->is_repeat = is_repeat;
    }
}

static void note_table_row(check_run *run, place at)
{
    if (is_in_project(at))
        use_of(run, at)->is_table_row = true;
}

/* ---- What merging made of a section ---- */

static bool is_replaced_plainly(const ini_record *record)
{
    return record->fate == FATE_REPLACED && record->op == '=' && record->by->op == '=' && !is_list_key(record->key);
}

/* Judges what merging made of each line. Where the keys are cvars, that is all there is to judge. */
static void judge_section(check_run *run, const ini_section *section, bool keys_are_cvars)
{
    arena scratch = {0};
    bool *is_repeat = NEW_ARRAY(&scratch, bool, section->records.count);
    bool *is_undone = NEW_ARRAY(&scratch, bool, section->records.count);
    EACH(const ini_record, record, section->records) {
        size_t index = (size_t)(record - section->records.items);
        bool is_entry = keys_are_cvars || is_list_key(record->key);
        if (is_entry && record->fate == FATE_DUPLICATE) {
            note_idle(run, record->at, record->by->at, true);
            continue;
        }
        if (keys_are_cvars && is_replaced_plainly(record)) {
            bool is_same = strcmp(record->value, record->by->value) == 0;
            is_repeat[record->by - section->records.items] = is_same;
            is_undone[index] = !is_same && is_in_project(record->by->at);
            /* The editor's Project Settings write such a class whole, and would put the line back. */
            if (is_same && *section->name == '/' && !is_in_project(record->at))
                note_needed(run, record->by->at);
            else if (is_same)
                note_idle(run, record->by->at, record->at, true);
            else if (is_undone[index])
                note_idle(run, record->at, record->by->at, false);
        } else if (record->fate == FATE_REPLACED && (keys_are_cvars || !is_texture_key(record->key))) {
            note_needed(run, record->by->at);
        }
        bool is_profiles_entry = !keys_are_cvars && (is_entry || is_texture_key(record->key));
        bool is_judged_by_profile = is_profiles_entry && record->fate == FATE_LIVE;
        if (!is_repeat[index] && !is_undone[index] && !is_judged_by_profile)
            note_needed(run, record->at);
    }
    arena_free(&scratch);
}

static bool has_projects_part(const setting_list *level)
{
    return level && level->section && is_in_project(section_place(level->section));
}

/* A project that writes several levels of a group has made a table, whose rows may well agree with the engine's. */
static void keep_level_table(const checker *check, const group *quality_group)
{
    int32_t count = level_count_of(check->trace, quality_group);
    size_t written = 0;
    for (int32_t level = 0; level < count; level++)
        written += has_projects_part(level_list(quality_group, level, count));
    for (int32_t level = 0; written > 1 && level < count; level++) {
        const setting_list *list = level_list(quality_group, level, count);
        if (!has_projects_part(list))
            continue;
        EACH(const ini_record, record, list->section->records)
            if (record->by && record->by->at.file != record->at.file)
                note_table_row(check->run, record->by->at);
    }
}

/* ---- The editor's removals ---- */

/* What ties an entry to the removal above it. The editor removes a texture group in the engine's spelling. */
static cvc_slice pair_key(entry_index *index, const ini_record *record)
{
    if (is_texture_key(record->key))
        return parse_texture_line(index->textures, record)->group;
    return cvc_slice_of(arena_format(&index->scratch, "%s=%s", record->key, record->value));
}

static void pair_removals(entry_index *index, profile_lines *lines, size_t first, size_t count)
{
    ini_record *records = lines->owner->section->records.items;
    map waiting = {.exact = true};
    for (size_t i = first; i < first + count; i++) {
        ini_record *record = &records[i];
        lines->is_editors[i] = true;
        use_of(index->check->run, record->at)->is_editors = true;
        bool is_entry = is_cvars_key(record->key) || is_texture_key(record->key);
        if (!is_entry || (record->op != '-' && waiting.count == 0))
            continue;
        map_slot *slot = map_insert(&index->scratch, &waiting, pair_key(index, record));
        if (record->op == '-') {
            slot->pointer = record;
        } else if (slot->pointer) {
            lines->removals[i] = slot->pointer;
            slot->pointer = NULL;
            line_use *removal = use_of(index->check->run, lines->removals[i]->at);
            use_of(index->check->run, record->at)->removal = removal;
        }
    }
}

static profile_lines read_profile_lines(entry_index *index, const profile *owner)
{
    const ini_records *records = &owner->section->records;
    profile_lines lines = {owner, NEW_ARRAY(&index->scratch, bool, records->count),
                           NEW_ARRAY(&index->scratch, const ini_record *, records->count),
                           NEW_ARRAY(&index->scratch, const ini_record *, records->count)};
    size_t first = 0;
    EACH(const ini_part, part, owner->section->parts) {
        if (hand_at(&index->check->run->copies, (place){part->file->source, part->number}) != TYPED_BY_AUTHOR)
            pair_removals(index, &lines, first, part->count);
        first += part->count;
    }
    EACH(const ini_record, record, *records)
        if (record->fate == FATE_REMOVED || record->fate == FATE_REPLACED)
            lines.displaced[record->by - records->items] = record;
    return lines;
}

static size_t number_of(const profile_lines *lines, const ini_record *record)
{
    return (size_t)(record - lines->owner->section->records.items);
}

/* The entry that comes back if this one and its removal are deleted. May be NULL. */
static const ini_record *restored_record(const profile_lines *lines, const ini_record *entry)
{
    const ini_record *removal = lines->removals[number_of(lines, entry)];
    return removal ? lines->displaced[number_of(lines, removal)] : NULL;
}

/* The line that would hold a setting once the editor's pairs were gone, which gives its place in the list. */
static const ini_record *record_without_pairs(const profile_lines *lines, const setting *item)
{
    const ini_record *restored = restored_record(lines, item->record);
    return restored ? restored : item->record;
}

/* A pair moves an entry to the end of its list. That matters among entries for one cvar, and among groups that share a
 * member. */
static void find_restorable(entry_index *index, const profile_lines *lines, const setting_list *list)
{
    map reordered = {.exact = true};
    bool are_groups_reordered = false;
    const ini_record *last_group = NULL;
    EACH(const setting, item, *list) {
        const ini_record *held = record_without_pairs(lines, item);
        const setting *earlier = index->earlier[item->id];
        if (earlier && record_without_pairs(lines, earlier) > held)
            map_insert(&index->scratch, &reordered, BYTES_OF(item->cvar));
        if (index->order_matters[item->cvar->id]) {
            are_groups_reordered |= last_group && last_group > held;
            last_group = held;
        }
    }
    EACH(const setting, item, *list) {
        const ini_record *restored = restored_record(lines, item->record);
        bool keeps_order = !map_find(&reordered, BYTES_OF(item->cvar)) &&
                           !(are_groups_reordered && index->order_matters[item->cvar->id]);
        index->is_restorable[item->id] = restored && keeps_order;
        if (index->is_restorable[item->id])
            note_idle(index->check->run, item->at, restored->at, true);
    }
}

/* ---- A profile's cvars ---- */

static void keep_setting(const entry_index *index, const setting *item)
{
    if (!index->is_restorable[item->id])
        note_needed(index->check->run, item->at);
}

static void index_list(entry_index *index, const setting_list *list)
{
    EACH(setting, item, *list) {
        const void *const key[] = {list, item->cvar};
        map_slot *slot = map_insert_copy(&index->scratch, &index->last_in_list, BYTES_OF(key));
        index->earlier[item->id] = slot->pointer;
        slot->pointer = item;
        /* A fragment may be picked where no boot tells. */
        if (list->route == ROUTE_FRAGMENT || is_limit_list(list))
            note_needed(index->check->run, item->at);
    }
}

/* The entries for one cvar that a profile has and inherits, met from the strongest down. */
typedef struct descent {
    const cvar *target;
    const setting *weakest_alike; /* Of those that have the winner's text, with no other in between. */
    bool has_ended;
} descent;

static void descend_lists(const entry_index *index, descent *walk, const list_sequence *lists, bool are_own)
{
    check_run *run = index->check->run;
    for (size_t i = lists->count; i-- > 0;) {
        const void *const key[] = {lists->items[i], walk->target};
        const map_slot *slot = map_find(&index->last_in_list, BYTES_OF(key));
        for (const setting *item = slot ? slot->pointer : NULL; item && (are_own || !walk->has_ended);
             item = index->earlier[item->id]) {
            const setting *stronger = walk->weakest_alike;
            walk->has_ended |= stronger && strcmp(stronger->value->text, item->value->text) != 0;
            if (stronger && !walk->has_ended)
                note_idle(run, stronger->at, item->at, true);
            else if (stronger && are_own && is_in_project(stronger->at))
                note_idle(run, item->at, stronger->at, false);
            else if (stronger && are_own)
                keep_setting(index, item);
            if (!walk->has_ended)
                walk->weakest_alike = item;
        }
    }
}

static void judge_cvar(const entry_index *index, const profile *owner, list_kind kind, int bucket, const cvar *target)
{
    descent walk = {.target = target};
    for (const profile *at = owner; at && !walk.has_ended; at = at->parent) {
        descend_lists(index, &walk, lists_of(at, kind, bucket), at == owner);
        descend_lists(index, &walk, lists_of(at, kind, PLAIN_LIST), at == owner);
    }
    if (walk.weakest_alike)
        keep_setting(index, walk.weakest_alike);
}

/* A cvar that the profile's own lists leave out fares as in its parent, so inherited entries cost nothing. */
static void judge_lists(entry_index *index, const profile *owner, list_kind kind, int bucket)
{
    const list_sequence *own[] = {lists_of(owner, kind, bucket), lists_of(owner, kind, PLAIN_LIST)};
    index->stamp++;
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        EACH(const setting_list *const, list, *own[i]) {
            EACH(const setting, item, **list) {
                if (index->order_matters[item->cvar->id])
                    keep_setting(index, item);
                else if (index->stamps[item->cvar->id] != index->stamp)
                    judge_cvar(index, owner, kind, bucket, item->cvar);
                index->stamps[item->cvar->id] = index->stamp;
            }
        }
    }
}

static cvc_slice cvar_name_of(const ini_record *entry)
{
    return cvc_slice_at(entry->value, strcspn(entry->value, "="));
}

/* Left alone, a removal that misses would be a warning. */
static void keep_entries_below_missed_removals(entry_index *index, const profile_lines *lines)
{
    map missed = {0};
    EACH(const ini_record, record, lines->owner->section->records) {
        bool is_unpaired_entry = record->fate == FATE_LIVE && !lines->removals[number_of(lines, record)];
        if (record->fate == FATE_MISSED && is_list_key(record->key))
            map_insert(&index->scratch, &missed, cvar_name_of(record));
        else if (is_unpaired_entry && missed.count > 0 && map_find(&missed, cvar_name_of(record)))
            note_needed(index->check->run, record->at);
    }
}

/* ---- Tiers ---- */

/* `subject` is a cvar, or the name of a texture group as the table holds it. */
static sibling_values *siblings_of(entry_index *index, const profile *owner, const void *subject)
{
    const void *const key[] = {owner->parent, subject};
    return MAP_OBJECT(&index->scratch, &index->among_siblings, BYTES_OF(key), sibling_values);
}

static bool same_texture_values(const texture_values *one, const texture_values *other)
{
    for (cvb_texture_field field = 0; one != other && field < CVB_TEXTURE_FIELD_COUNT; field++)
        if (!same_texture_value(one, other, field))
            return false;
    return true;
}

/* NULL if the profile has no entries of its own. */
static const texture_list *own_textures(const entry_index *index, const profile *owner)
{
    const texture_list *list = textures_of_profile(index->textures, owner);
    return list && list->section == owner->section ? list : NULL;
}

static void compare_with_siblings(entry_index *index, const profile *owner)
{
    EACH(const setting, item, owner->own[PLAIN_LIST]) {
        sibling_values *values = siblings_of(index, owner, item->cvar);
        if (!values->first)
            values->first = item->value;
        values->differ |= !same_value(values->first, item->value);
    }
    const texture_list *list = own_textures(index, owner);
    for (size_t i = 0; list && i < list->entries.count; i++) {
        const texture_entry *entry = &list->entries.items[i];
        sibling_values *values = siblings_of(index, owner, index->textures->groups.items[entry->counts_as]);
        if (!values->first)
            values->first = &entry->parsed->values;
        values->differ |= !same_texture_values(values->first, &entry->parsed->values);
    }
}

/* Tiers are read side by side, so an author's entry stays where a sibling gives its cvar another value. */
static void keep_tier_table(entry_index *index, const profile_lines *lines)
{
    const profile *owner = lines->owner;
    EACH(const ini_record, record, owner->section->records) {
        bool repeats_other_file = record->fate == FATE_DUPLICATE && record->by->at.file != record->at.file;
        bool is_authors = is_in_project(record->at) && !lines->is_editors[number_of(lines, record)];
        if (!is_authors || !is_cvars_key(record->key) || (record->fate != FATE_LIVE && !repeats_other_file))
            continue;
        const cvar *target = find_cvar(index->check->model, arena_copy(&index->scratch, cvar_name_of(record)));
        if (siblings_of(index, owner, target)->differ)
            note_table_row(index->check->run, record->at);
    }
}

/* ---- A profile's texture groups ---- */

/* Otherwise an entry is unknown or doubled, and deleting any could shift the others. */
static bool has_one_entry_for_each_group(const texture_table *table, const texture_list *list)
{
    size_t live = 0;
    EACH(const ini_record *const, record, list->section->entries)
        live += is_texture_key((*record)->key);
    EACH(const texture_entry, entry, list->entries)
        if (find_texture_group(table, entry->parsed->group) != entry->serves)
            return false;
    return live == list->entries.count;
}

/* A studio's engine may read what ours skips, so an entry with a slip equals only its own text. */
static bool same_texture_entry(const parsed_texture *one, const parsed_texture *other)
{
    bool are_sound = one->slips.count == 0 && other->slips.count == 0;
    return one == other || (are_sound && same_texture_values(&one->values, &other->values));
}

static bool has_default_values(const texture_table *table, const parsed_texture *parsed)
{
    return parsed->slips.count == 0 && same_texture_values(&parsed->values, &table->defaults);
}

/* Whether some build of the game gives this profile the defaults in place of the root's entries. */
static bool may_skip_root(const texture_table *table, const profile *owner)
{
    const profile *root = find_profile(table->model, TEXTURE_ROOT_PROFILE);
    return table->root_is_profile && table->model->dialect->release_skips_texture_root &&
           !(root && inherits_from(owner, root));
}

/* Whether the group is the same without the entry. If so, `repeated` is the line that then serves it, or NOWHERE. */
static bool repeats_texture(const entry_index *index, const profile_lines *lines, const texture_list *list,
                            const texture_entry *entry, place *repeated)
{
    texture_table *table = index->textures;
    const ini_record *record = entry->record;
    const ini_record *earlier = restored_record(lines, record);
    if (!earlier)
        earlier = lines->displaced[number_of(lines, record)];
    if (earlier) {
        const parsed_texture *parsed = parse_texture_line(table, earlier);
        *repeated = earlier->at;
        return find_texture_group(table, parsed->group) == entry->serves && same_texture_entry(entry->parsed, parsed);
    }
    if (list == table->root)
        return false;
    const texture_list *source_list = NULL;
    const texture_entry *inherited = find_texture_entry(list->parent, entry->serves, &source_list);
    *repeated = inherited ? inherited->record->at : NOWHERE;
    bool may_get_defaults = !inherited || (source_list == table->root && may_skip_root(table, lines->owner));
    if (may_get_defaults && !has_default_values(table, entry->parsed))
        return false;
    return !inherited || same_texture_entry(entry->parsed, inherited->parsed);
}

static void judge_textures(entry_index *index, const profile_lines *lines)
{
    check_run *run = index->check->run;
    const texture_list *list = own_textures(index, lines->owner);
    if (!list)
        return;
    if (!has_one_entry_for_each_group(index->textures, list)) {
        EACH(const ini_record *const, record, list->section->entries)
            if (is_texture_key((*record)->key))
                note_needed(run, (*record)->at);
        return;
    }
    EACH(const texture_entry, entry, list->entries) {
        place at = entry->record->at;
        place repeated;
        if (!is_in_project(at))
            continue;
        if (!repeats_texture(index, lines, list, entry, &repeated)) {
            note_needed(run, at);
            continue;
        }
        note_idle(run, at, repeated, true);
        if (lines->is_editors[number_of(lines, entry->record)])
            continue;
        bool is_in_own_table =
            list->entries.count > 1 && (!is_in_project(repeated) || lines->displaced[number_of(lines, entry->record)]);
        if (is_in_own_table || siblings_of(index, lines->owner, index->textures->groups.items[entry->serves])->differ)
            note_table_row(run, at);
    }
}

/* ---- Whole profiles ---- */

/* Whether a line such as DeviceType= says what the engine says, or is blank where the engine is silent. */
static bool repeats_property(const profile_lines *lines, const ini_record *record)
{
    const ini_record *earlier = lines->displaced[number_of(lines, record)];
    if (record->op != '=')
        return false;
    if (earlier)
        return !is_in_project(earlier->at) && same_name(earlier->value, record->value);
    return !*record->value || (same_name(record->key, "bIsVisibleForAssets") && same_name(record->value, "False"));
}

/* The header of the editor's copy, with its type and its parent, is idle if the engine has the same profile. */
static void judge_headers(const entry_index *index, const profile_lines *lines)
{
    check_run *run = index->check->run;
    const ini_section *section = lines->owner->section;
    const ini_part *engines = section->parts.items;
    const ini_record *record = section->records.items;
    EACH(const ini_part, part, section->parts) {
        bool is_copy =
            engines->file->source->is_engine && part->count > 0 && lines->is_editors[number_of(lines, record)];
        for (const ini_record *end = record + part->count; record < end; record++)
            if (is_copy && !is_cvars_key(record->key) && !is_texture_key(record->key))
                is_copy = repeats_property(lines, record);
        place header = {part->file->source, part->number};
        if (!is_copy) {
            note_needed(run, header);
            continue;
        }
        note_idle(run, header, (place){engines->file->source, engines->number}, true);
        use_of(run, header)->part = part;
        use_of(run, header)->is_editors = true;
    }
}

static void judge_profile(entry_index *index, const profile_lines *lines)
{
    const profile *owner = lines->owner;
    judge_section(index->check->run, owner->section, false);
    keep_entries_below_missed_removals(index, lines);
    keep_tier_table(index, lines);
    judge_textures(index, lines);
    judge_headers(index, lines);
    cvc_bucket buckets[CVC_BUCKET_COUNT];
    for (size_t i = 0, count = distinct_buckets(owner, buckets); i < count; i++) {
        judge_lists(index, owner, LIST_CVARS, (int)buckets[i]);
        judge_lists(index, owner, LIST_DEFAULTS, (int)buckets[i]);
    }
}

static void judge_profiles(entry_index *index)
{
    VECTOR(profile_lines) profiles = {0};
    EACH(profile *const, item, index->check->model->profiles) {
        if (!(*item)->is_prepared)
            continue;
        PUSH(&index->scratch, profiles, read_profile_lines(index, *item));
        for (size_t i = 0; i < LISTS_PER_PROFILE; i++)
            find_restorable(index, &LAST(profiles), &(*item)->own[i]);
        if ((*item)->parent)
            compare_with_siblings(index, *item);
    }
    EACH(const profile_lines, lines, profiles)
        judge_profile(index, lines);
}

static void judge_platform(checker *check)
{
    if (!is_wanted(check->run))
        return;
    const model *built = check->model;
    entry_index index = {
        .check = check, .last_in_list.exact = true, .among_siblings.exact = true, .textures = open_textures(built)};
    index.earlier = NEW_ARRAY(&index.scratch, const setting *, (size_t)built->setting_count + 1);
    index.is_restorable = NEW_ARRAY(&index.scratch, bool, (size_t)built->setting_count + 1);
    index.stamps = NEW_ARRAY(&index.scratch, size_t, built->cvars.count);
    index.order_matters = NEW_ARRAY(&index.scratch, bool, built->cvars.count);
    EACH(setting_list *const, item, built->lists) {
        const setting_list *list = *item;
        if (is_profile_list(list))
            index_list(&index, list);
        else if (list->section && !list->occasion && list->route != ROUTE_SAVED_LEVEL && !list->is_players)
            judge_section(check->run, list->section, list->route != ROUTE_STATE);
        EACH(const setting, member, *list)
            if (list->group && member->cvar->listing_groups > 1)
                index.order_matters[list->group->cvar->id] = true;
    }
    EACH(group *const, quality_group, built->groups)
        if (!(*quality_group)->is_resolution)
            keep_level_table(check, *quality_group);
    judge_profiles(&index);
    arena_free(&index.scratch);
}

/* ---- The notes ---- */

/* A comment beside the entry stays. One that the dialect may have joined or cut is left to its author, and so is one
 * below a waiver, which would pass to the next line. In the editor's line, a comment is a copy too. */
static bool find_deletion(arena *memory, const line_use *use, text_span *deleted)
{
    place at = use->at;
    const char *line = arena_copy(memory, source_line(memory, at));
    cvc_slice codes;
    if (strpbrk(line, "{|\\") || waiver_codes(source_line(memory, (place){at.file, at.line - 1}), &codes))
        return false;
    *deleted = line_span_with_end(memory, at);
    if (use->is_editors)
        return true;
    size_t comment = strcspn(line, ";");
    bool is_within_quotes = memchr(line, '"', comment) && strchr(line + comment, '"');
    if (line[comment] && !is_within_quotes)
        deleted->end = deleted->start + (uint32_t)comment;
    return line[comment] || (!strchr(line, '#') && !strstr(line, "//"));
}

static bool is_comment_line(arena *memory, place at)
{
    return cvc_text_starts_with(cvc_text_trim(source_line(memory, at)), ";");
}

/* Whether a comment stands above the line, with only other entries between. */
static bool is_under_comment(arena *memory, place at)
{
    enum { LONGEST_PARAGRAPH = 50 };
    for (uint32_t start = at.line--; at.line > 0 && start - at.line <= LONGEST_PARAGRAPH; at.line--) {
        cvc_slice above = cvc_text_trim(source_line(memory, at));
        if (above.length == 0 || above.start[0] == '[')
            return false;
        if (is_comment_line(memory, at))
            return true;
    }
    return false;
}

static bool is_idle(const check_run *run, const line_use *use)
{
    bool has_warning = use->has_warning || (use->removal && use->removal->has_warning);
    /* A plugin's file is its maker's, and what it repeats may not be there in another game. */
    bool involves_plugin = plugin_of_layer(run->project, use->at.file) ||
                           (use->because.file && plugin_of_layer(run->project, use->because.file));
    if (!use->is_idle || use->is_needed || has_warning || involves_plugin || use->at.line == 0)
        return false;
    bool repeats_engine = use->is_repeat && !is_in_project(use->because);
    bool is_explained = repeats_engine && !use->is_editors && is_under_comment(run->project->memory, use->at);
    return !is_explained && !(use->is_table_row && use->is_repeat);
}

/* The number of the last line of a copy that can go whole, or 0. One with a comment in or above it cannot. */
static uint32_t last_line_of_idle_copy(check_run *run, const line_use *header)
{
    arena *memory = run->project->memory;
    const ini_part *part = header->part;
    const ini_line *lines = lines_of_block(part->file, &(ini_block){.first = part->first, .count = part->count});
    size_t unpaired_removals = 0;
    for (uint32_t i = 0; i < part->count; i++) {
        const line_use *use = use_of(run, (place){header->at.file, lines[i].number});
        bool is_entry = lines[i].op != '-' && (is_cvars_key(lines[i].key) || is_texture_key(lines[i].key));
        unpaired_removals += lines[i].op == '-';
        unpaired_removals -= use->removal != NULL;
        text_span deleted;
        bool goes_whole =
            find_deletion(memory, use, &deleted) && deleted.end == line_span_with_end(memory, use->at).end;
        if (lines[i].number != part->number + 1 + i || !goes_whole || use->has_warning ||
            (is_entry && !is_idle(run, use)))
            return 0;
    }
    if (unpaired_removals > 0 || is_comment_line(memory, (place){header->at.file, part->number - 1}))
        return 0;
    return part->number + part->count;
}

static finding *note_idle_line(diagnostics *diags, const line_use *use, const char *what)
{
    const char *reason = "it repeats the defaults";
    if (use->because.file)
        reason = arena_format(diags->memory, "it %s %s", use->is_repeat ? "repeats" : "always loses to",
                              place_text(diags->memory, use->because));
    finding *found = report(diags, CODE_IDLE_ENTRY, use->at, "this %s changes no value or tag: %s", what, reason);
    return with_other(found, use->because, use->is_repeat ? "repeated" : "wins");
}

static void report_idle_copy(check_run *run, const line_use *header)
{
    diagnostics *diags = run->project->diags;
    source *file = header->at.file;
    uint32_t last = last_line_of_idle_copy(run, header);
    if (last == 0)
        return;
    finding *found = note_idle_line(diags, header, "copy of a profile, which the editor saved,");
    with_cure(diags, found, "delete the section");
    bool is_blank_below = source_line(diags->memory, (place){file, last + 1}).length == 0;
    for (place at = header->at; at.line <= last + is_blank_below; at.line++) {
        text_span line = line_span_with_end(diags->memory, at);
        if (line.end > line.start)
            with_edit(diags, found, (text_edit){file, line, ""});
        use_of(run, at)->goes_with_another = true;
    }
}

static void report_idle_entry(diagnostics *diags, const line_use *use)
{
    finding *found = note_idle_line(diags, use, "entry");
    if (use->removal)
        with_cure(diags, found, "delete the line, and its removal on line %u", (unsigned)use->removal->at.line);
    else
        with_cure(diags, found, "delete the line");
    text_span entry;
    text_span removal;
    if (!find_deletion(diags->memory, use, &entry) ||
        (use->removal && !find_deletion(diags->memory, use->removal, &removal)))
        return;
    with_edit(diags, found, (text_edit){use->at.file, entry, ""});
    if (use->removal)
        with_edit(diags, found, (text_edit){use->at.file, removal, ""});
}

/* A line with a warning was meant to do something, and needs that cure instead. */
static void keep_warned_lines(check_run *run)
{
    EACH(finding *const, item, run->project->diags->findings) {
        const place places[] = {(*item)->at, (*item)->other};
        for (size_t i = 0; (*item)->severity <= SEVERITY_WARNING && i < COUNT_OF(places); i++)
            if (is_in_project(places[i]))
                use_of(run, places[i])->has_warning = true;
    }
}

static void report_idle_entries(check_run *run)
{
    diagnostics *diags = run->project->diags;
    const line_uses *uses = run->state;
    if (!is_wanted(run) || diags->fatal_count > 0)
        return;
    keep_warned_lines(run);
    for (size_t i = 0; i < uses->all.count; i++)
        if (uses->all.items[i]->part && is_idle(run, uses->all.items[i]))
            report_idle_copy(run, uses->all.items[i]);
    EACH(line_use *const, use, uses->all)
        if (!(*use)->part && !(*use)->goes_with_another && is_idle(run, *use))
            report_idle_entry(diags, *use);
}

const check_row IDLE_ENTRIES_CHECK = {
    .per_platform = judge_platform, .once = report_idle_entries, .run_state_size = sizeof(line_uses)};
