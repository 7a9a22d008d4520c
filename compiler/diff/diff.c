/* Keeps each change once however many profiles and platforms have it. */
#include "diff/diff.h"

#include "model/live_changes.h"

comparison *new_comparison(arena *memory)
{
    comparison *result = NEW(memory, comparison);
    *result = (comparison){
        .memory = memory, .buckets = ALL_BUCKETS, .changes_by_key.exact = true, .listed_lines.exact = true};
    return result;
}

static void index_sources(arena *memory, diff_side *side, const config *merged)
{
    EACH(const ini_file *const, layer, merged->files)
        if ((*layer)->source->origin)
            map_put(memory, &side->sources_by_origin, (*layer)->source->origin, (*layer)->source);
}

diff_side *new_side(arena *memory, const cvc_blob *blob, const model *from_tree)
{
    diff_side *side = NEW(memory, diff_side);
    *side = (diff_side){.blob = blob, .model = from_tree, .sources_by_origin.exact = true};
    cvc_blob_describe(blob, &side->info);
    side->parents = NEW_ARRAY(memory, uint32_t, side->info.profile_count);
    cvc_profile_info info;
    for (uint32_t i = 0, parent; cvc_blob_profile(blob, i, &info) == CVC_OK; i++)
        side->parents[i] = cvc_blob_find_profile(blob, info.parent, &parent) == CVC_OK ? parent + 1 : 0;
    cvc_group_info listed;
    for (uint32_t i = side->info.group_count; i-- > 0 && cvc_blob_group(blob, i, &listed) == CVC_OK;)
        map_insert(memory, &side->groups_by_name, cvc_slice_of(listed.name))->number = i;
    if (!from_tree)
        return side;
    EACH(config *const, merged, from_tree->platform->configs)
        index_sources(memory, side, *merged);
    EACH(config *const, merged, from_tree->startup_files)
        index_sources(memory, side, *merged);
    for (size_t i = 0; from_tree->live && i < from_tree->live->files.count; i++)
        index_sources(memory, side, from_tree->live->files.items[i]);
    return side;
}

bool find_blob_group(const diff_side *side, const char *name, uint32_t *index)
{
    const map_slot *slot = map_find(&side->groups_by_name, cvc_slice_of(name));
    *index = slot ? (uint32_t)slot->number : 0;
    return slot != NULL;
}

place place_of_origin(const platform_pair *pair, diff_side *side, const char *origin, uint32_t line)
{
    if (!origin)
        return NOWHERE;
    map_slot *slot = map_insert(pair->comparison->memory, &side->sources_by_origin, cvc_slice_of(origin));
    if (!slot->pointer) {
        source *named = slot->pointer = source_named(pair->comparison->memory, origin);
        named->is_engine = is_engine_origin(origin);
    }
    return (place){slot->pointer, line};
}

static cvc_slice key_of(arena *memory, const change *wanted)
{
    const char *texts[] = {wanted->subject, wanted->group,     wanted->before,
                           wanted->after,   wanted->before_by, wanted->after_by};
    buffer key = {.memory = memory};
    buffer_add_format(&key, "%d %d %u", (int)wanted->kind, (int)wanted->level, wanted->buckets);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        buffer_add_char(&key, texts[i] ? '+' : '-');
        buffer_add_text(&key, texts[i] ? texts[i] : "");
        buffer_add_char(&key, '\0');
    }
    return buffer_slice(&key);
}

static change *intern_change(comparison *result, arena *scratch, const change *wanted)
{
    map_slot *slot = map_insert_copy(result->memory, &result->changes_by_key, key_of(scratch, wanted));
    if (!slot->pointer) {
        change *made = slot->pointer = NEW(result->memory, change);
        *made = *wanted;
        made->order = result->changes.count;
        PUSH(result->memory, result->changes, made);
    }
    return slot->pointer;
}

change *note_change(const platform_pair *pair, change wanted)
{
    comparison *result = pair->comparison;
    change *changed = intern_change(result, pair->scratch, &wanted);
    if (changed->scopes.count == 0 || LAST(changed->scopes).side != pair->after)
        PUSH(result->memory, changed->scopes,
             (change_scope){
                 .platform = pair->after->info.platform, .side = pair->after, .compared = pair->profiles.count});
    return changed;
}

void note_line(const platform_pair *pair, change *changed, place at)
{
    comparison *result = pair->comparison;
    if (!at.file || (changed->lines.count > 0 && same_place(LAST(changed->lines), at)))
        return;
    result->has_engine_lines |= at.file->is_engine;
    /* By path, because each blob has sources of its own. */
    const char *key = arena_format(pair->scratch, "%zu %u %s", changed->order, (unsigned)at.line, at.file->path);
    if (map_add_copy(result->memory, &result->listed_lines, cvc_slice_of(key)))
        PUSH(result->memory, changed->lines, at);
}

void note_lone_platform(comparison *result, const char *name, bool is_added)
{
    change wanted = {.kind = CHANGE_PLATFORM, .subject = name};
    *(is_added ? &wanted.after : &wanted.before) = "";
    intern_change(result, result->memory, &wanted);
}

static int compare_changes(const void *a, const void *b)
{
    const change *left = *(change *const *)a;
    const change *right = *(change *const *)b;
    int order = (int)left->kind - (int)right->kind;
    if (order == 0 && left->kind == CHANGE_LEVEL)
        order = compare_names(left->group, right->group);
    if (order == 0)
        order = (left->share < right->share) - (left->share > right->share);
    if (order == 0)
        order = (int)(left->level - right->level);
    if (order == 0 && left->kind != CHANGE_RULE)
        order = compare_names(left->subject, right->subject);
    return order != 0 ? order : (left->order > right->order) - (left->order < right->order);
}

void sort_changes(comparison *result)
{
    SORT(result->changes, compare_changes);
}
