/* Finds entries that can be deleted without changing a value or a tag. Each platform that reads a line gives its
 * verdict, and one that needs the line keeps it.
 *
 * Only entries of one kind are compared, so one that repeats a level's value stays: it pins that value. Of entries that
 * repeat each other the weakest is the one that is needed, so all the idle ones can be deleted together. */
#include "check/rules/idle_notes.h"
#include "model/textures.h"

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

/* ---- What merging made of a section ---- */

static bool is_replaced_plainly(const ini_record *record)
{
    return record->fate == FATE_REPLACED && record->op == '=' && record->by->op == '=' && !is_list_key(record->key);
}

/* Judges what merging made of each line. Where the keys are cvars, that is all there is to judge. */
static void judge_section(check_run *run, const ini_section *section, bool keys_are_cvars)
{
    if (!is_in_project(section_place(section)))
        return;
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
        use_of_line(index->check->run, record->at)->is_editors = true;
        bool is_entry = is_cvars_key(record->key) || is_texture_key(record->key);
        if (!is_entry || (record->op != '-' && waiting.count == 0))
            continue;
        map_slot *slot = map_insert(&index->scratch, &waiting, pair_key(index, record));
        if (record->op == '-') {
            slot->pointer = record;
        } else if (slot->pointer) {
            lines->removals[i] = slot->pointer;
            slot->pointer = NULL;
            line_use *removal = use_of_line(index->check->run, lines->removals[i]->at);
            use_of_line(index->check->run, record->at)->removal = removal;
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
        use_of_line(run, header)->part = part;
        use_of_line(run, header)->is_editors = true;
    }
}

static void judge_profile(entry_index *index, const profile_lines *lines)
{
    const profile *owner = lines->owner;
    keep_entries_below_missed_removals(index, lines);
    keep_tier_table(index, lines);
    judge_textures(index, lines);
    judge_headers(index, lines);
    for (unsigned bucket = 0, judged = 0; bucket < CVC_BUCKET_COUNT; bucket++) {
        if (has_bucket(judged, bucket))
            continue;
        judged |= buckets_like(owner, bucket);
        judge_lists(index, owner, LIST_CVARS, (int)bucket);
        judge_lists(index, owner, LIST_DEFAULTS, (int)bucket);
    }
}

static void index_entries(entry_index *index)
{
    const model *built = index->check->model;
    index->earlier = NEW_ARRAY(&index->scratch, const setting *, (size_t)built->setting_count + 1);
    index->is_restorable = NEW_ARRAY(&index->scratch, bool, (size_t)built->setting_count + 1);
    index->stamps = NEW_ARRAY(&index->scratch, size_t, built->cvars.count);
    index->order_matters = NEW_ARRAY(&index->scratch, bool, built->cvars.count);
    EACH(setting_list *const, list, built->lists) {
        if (is_profile_list(*list))
            index_list(index, *list);
        EACH(const setting, member, **list)
            if ((*list)->group && member->cvar->listing_groups > 1)
                index->order_matters[(*list)->group->cvar->id] = true;
    }
}

static void judge_profiles(checker *check)
{
    entry_index index = {.check = check,
                         .last_in_list.exact = true,
                         .among_siblings.exact = true,
                         .textures = open_textures(check->model)};
    index_entries(&index);
    VECTOR(profile_lines) profiles = {0};
    EACH(profile *const, item, check->model->profiles) {
        if (!(*item)->is_prepared)
            continue;
        PUSH(&index.scratch, profiles, read_profile_lines(&index, *item));
        for (size_t i = 0; i < LISTS_PER_PROFILE; i++)
            find_restorable(&index, &LAST(profiles), &(*item)->own[i]);
        if ((*item)->parent)
            compare_with_siblings(&index, *item);
    }
    EACH(const profile_lines, lines, profiles)
        judge_profile(&index, lines);
    arena_free(&index.scratch);
}

static void judge_platform(checker *check)
{
    if (!seeks_idle_entries(check->run))
        return;
    EACH(setting_list *const, item, check->model->lists) {
        const setting_list *list = *item;
        bool is_applied_at_boot = !list->occasion && list->route != ROUTE_SAVED_LEVEL && !list->is_players;
        if (!is_profile_list(list) && list->section && is_applied_at_boot)
            judge_section(check->run, list->section, list->route != ROUTE_STATE);
    }
    EACH(group *const, quality_group, check->model->groups)
        if (!(*quality_group)->is_resolution)
            keep_level_table(check, *quality_group);
    EACH(profile *const, item, check->model->profiles)
        if ((*item)->is_prepared)
            judge_section(check->run, (*item)->section, false);
    judge_profiles(check);
}

const check_row IDLE_ENTRIES_CHECK = {
    .per_platform = judge_platform, .after_weighing = report_idle_entries, .run_state_size = sizeof(line_uses)};
