/* Keeps each change once however many profiles and platforms have it, and says in a few words which those are. */
#include "diff/pair.h"

#include "base/caps.h"
#include "model/live_changes.h"

comparison *new_comparison(arena *memory)
{
    comparison *result = NEW(memory, comparison);
    *result = (comparison){
        .memory = memory, .buckets = CVB_ALL_BUCKETS, .changes_by_key.exact = true, .listed_lines.exact = true};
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

/* An Unreal engine always has groups. */
bool hides_textures(const diff_side *side)
{
    bool is_exact;
    const dialect *rules = dialect_named(side->info.dialect, &is_exact);
    return !has_textures(side->blob) && !side->model && !(rules && rules->takes_any_texture_group);
}

place place_of_origin(const platform_pair *pair, int side, const char *origin, uint32_t line)
{
    if (!origin)
        return NOWHERE;
    arena *memory = pair->comparison->memory;
    map_slot *slot = map_insert_copy(memory, &pair->sides[side]->sources_by_origin, cvc_slice_of(origin));
    if (!slot->pointer) {
        source *named = slot->pointer = source_named(memory, slot->key);
        named->is_engine = is_engine_origin(origin);
    }
    return (place){slot->pointer, line};
}

/* ---- Noting changes ---- */

static cvc_slice key_of(arena *memory, const change *wanted)
{
    const char *texts[] = {wanted->subject, wanted->group,     wanted->before,
                           wanted->after,   wanted->before_by, wanted->after_by};
    buffer key = {.memory = memory};
    buffer_add_format(&key, "%d %d %u %d", (int)wanted->kind, (int)wanted->level, wanted->buckets, wanted->is_aimed);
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
    const platform_pair *whole = pair->general ? pair->general : pair;
    const diff_side *side = whole->sides[AFTER];
    wanted.is_aimed = pair->general != NULL;
    change *changed = intern_change(result, pair->scratch, &wanted);
    if (changed->scopes.count == 0 || LAST(changed->scopes).side != side)
        PUSH(result->memory, changed->scopes,
             (change_scope){.platform = side->info.platform, .side = side, .compared = whole->profiles.count});
    return changed;
}

static bool has_profile(const change_scope *scope, uint32_t profile_row)
{
    EACH(const uint32_t, row, scope->profiles)
        if (*row == profile_row)
            return true;
    return false;
}

bool has_change(const platform_pair *pair, const change *wanted, uint32_t profile_row)
{
    const map_slot *slot = map_find(&pair->comparison->changes_by_key, key_of(pair->scratch, wanted));
    const change *noted = slot ? slot->pointer : NULL;
    return noted && LAST(noted->scopes).side == pair->sides[AFTER] && has_profile(&LAST(noted->scopes), profile_row);
}

void note_in_scope(const platform_pair *pair, change *changed, uint32_t profile_row)
{
    change_scope *scope = &LAST(changed->scopes);
    /* Profiles come one after the other, but again for each cohort. */
    bool is_latest = scope->profiles.count > 0 && LAST(scope->profiles) == profile_row;
    if (!is_latest && !(changed->is_aimed && has_profile(scope, profile_row)))
        PUSH(pair->comparison->memory, scope->profiles, profile_row);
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

void note_old_line(change *changed, place at)
{
    if (!changed->own_line.file && is_in_project(at))
        changed->own_line = at;
}

void note_lone(const platform_pair *pair, int side, change wanted, const char *detail, place at)
{
    wanted.lines_are_old = side == BEFORE;
    *(side == BEFORE ? &wanted.before : &wanted.after) = detail;
    note_line(pair, note_change(pair, wanted), at);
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

bool touches_project(const change *changed)
{
    EACH(const place, at, changed->lines)
        if (is_in_project(*at))
            return true;
    return changed->own_line.file != NULL;
}

/* ---- Scopes in words ---- */

enum { MOST_NAMED = 3, MOST_PHRASES = 3 };

name_list scope_profiles(arena *memory, const change_scope *scope)
{
    name_list names = {0};
    EACH(const uint32_t, index, scope->profiles)
        PUSH(memory, names, profile_name_at(scope->side, *index));
    return names;
}

typedef struct lineage {
    uint32_t touched_below; /* Itself included. */
    bool is_touched;
} lineage;

/* The parent plus one. A blob's parents are only informative, so a chain of them may go round. */
static uint32_t step_up(const diff_side *side, uint32_t at, size_t *depth)
{
    return ++*depth <= MAX_INHERITANCE ? side->parents[at - 1] : 0;
}

static lineage *trace_lineage(arena *memory, const change_scope *scope)
{
    lineage *marks = NEW_ARRAY(memory, lineage, scope->side->info.profile_count);
    EACH(const uint32_t, index, scope->profiles) {
        size_t depth = 0;
        marks[*index].is_touched = true;
        for (uint32_t at = *index + 1; at; at = step_up(scope->side, at, &depth))
            marks[at - 1].touched_below++;
    }
    return marks;
}

/* The touched profiles that have no touched ancestor. */
static name_list topmost(arena *memory, const change_scope *scope, const lineage *marks)
{
    name_list names = {0};
    EACH(const uint32_t, index, scope->profiles) {
        size_t depth = 0;
        uint32_t at = scope->side->parents[*index];
        while (at && !marks[at - 1].is_touched)
            at = step_up(scope->side, at, &depth);
        if (!at)
            PUSH(memory, names, profile_name_at(scope->side, *index));
    }
    return names;
}

/* NULL if they have none. */
static const char *common_ancestor(const change_scope *scope, const lineage *marks)
{
    size_t depth = 0;
    for (uint32_t at = scope->profiles.items[0] + 1; at; at = step_up(scope->side, at, &depth))
        if (marks[at - 1].touched_below == scope->profiles.count)
            return profile_name_at(scope->side, at - 1);
    return NULL;
}

static const char *profiles_phrase(arena *memory, const comparison *result, const change_scope *scope)
{
    size_t count = scope->profiles.count;
    if (count == 0)
        return "";
    if (count == scope->compared && count > 1 && result->only_profiles.count == 0)
        return "every profile";
    name_list names = scope_profiles(memory, scope);
    if (count < MOST_NAMED)
        return join_names(memory, &names, MOST_NAMED);
    const lineage *marks = trace_lineage(memory, scope);
    name_list tops = topmost(memory, scope, marks);
    const char *ancestor = common_ancestor(scope, marks);
    if (tops.count == count && (count <= MOST_NAMED || !ancestor))
        return join_names(memory, &names, MOST_NAMED);
    return arena_format(memory, "%zu profiles under %s", count,
                        tops.count > MOST_NAMED && ancestor ? ancestor : join_names(memory, &tops, MOST_NAMED));
}

/* Platforms on which the same words describe the profiles. */
typedef struct scope_phrase {
    const char *profiles;
    name_list platforms;
} scope_phrase;

static const char *phrase_text(arena *memory, const comparison *result, const scope_phrase *said)
{
    bool is_everywhere = said->platforms.count == result->platform_count;
    const char *platforms = join_names(memory, &said->platforms, MOST_NAMED + 1);
    if (!*said->profiles)
        return is_everywhere ? "" : platforms;
    return is_everywhere ? said->profiles : arena_format(memory, "%s (%s)", said->profiles, platforms);
}

static void add_phrases(buffer *out, arena *scratch, const comparison *result, const change *changed)
{
    VECTOR(scope_phrase) phrases = {.items = NEW_ARRAY(scratch, scope_phrase, changed->scopes.count)};
    map by_text = {.exact = true};
    EACH(const change_scope, scope, changed->scopes) {
        const char *text = profiles_phrase(scratch, result, scope);
        map_slot *slot = map_insert(scratch, &by_text, cvc_slice_of(text));
        if (slot->number == 0) {
            phrases.items[phrases.count++].profiles = text;
            slot->number = phrases.count;
        }
        PUSH(scratch, phrases.items[slot->number - 1].platforms, scope->platform);
    }
    size_t unsaid = 0;
    for (size_t i = 0; i < phrases.count; i++) {
        if (i < MOST_PHRASES)
            buffer_add_format(out, "%s%s", i > 0 ? "; " : "", phrase_text(scratch, result, &phrases.items[i]));
        else
            unsaid += phrases.items[i].platforms.count;
    }
    if (unsaid > 0)
        buffer_add_format(out, "; more on %zu other platform%s", unsaid, plural(unsaid));
}

const char *scope_text(const comparison *result, const change *changed)
{
    arena scratch = {0};
    buffer out = {.memory = result->memory};
    if (!result->against)
        add_phrases(&out, &scratch, result, changed);
    if (changed->buckets)
        buffer_add_format(&out, "%s%s", out.count > 0 ? ", " : "", buckets_text(&scratch, changed->buckets));
    if (changed->is_aimed && changed->kind != CHANGE_DEVICE)
        buffer_add_format(&out, "%swhere an overlay's rule fits", out.count > 0 ? ", " : "");
    arena_free(&scratch);
    return buffer_text(&out);
}
