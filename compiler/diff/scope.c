/* Says in a few words which profiles, platforms and buckets a change touches. */
#include "diff/diff.h"

#include "base/caps.h"

enum { MOST_NAMED = 3, MOST_PHRASES = 3 };

static const char *profile_name_at(const diff_side *side, uint32_t index)
{
    return cvb_text(side->blob, CVB_PROFILES, index, CVB_PROFILE_NAME);
}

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
typedef struct phrase {
    const char *profiles;
    name_list platforms;
} phrase;

static const char *phrase_text(arena *memory, const comparison *result, const phrase *said)
{
    bool is_everywhere = said->platforms.count == result->platform_count;
    const char *platforms = join_names(memory, &said->platforms, MOST_NAMED + 1);
    if (!*said->profiles)
        return is_everywhere ? "" : platforms;
    return is_everywhere ? said->profiles : arena_format(memory, "%s (%s)", said->profiles, platforms);
}

static void add_phrases(buffer *out, arena *scratch, const comparison *result, const change *changed)
{
    VECTOR(phrase) phrases = {.items = NEW_ARRAY(scratch, phrase, changed->scopes.count)};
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
    arena_free(&scratch);
    return buffer_text(&out);
}
