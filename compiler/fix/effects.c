/* Bakes each platform of each view from both drafts, and compares the blobs as `diff` does. */
#include "fix/fix.h"

#include "check/checks.h"
#include "emit/bake.h"
#include "project/sections.h"
#include "syntax/traps.h"

#define NOT_COMPILED "Values are not compared on platforms that did not compile before, or do not now."
#define NOT_EVALUATED "Values are not compared on devices whose fragments MatchingRules pick."

typedef struct effect_search {
    arena *memory;
    effects found;
    map listed; /* A key for each change and platform. */
} effect_search;

static bool can_be_baked(viewed_platform *viewed)
{
    if (!viewed->blob)
        viewed->blob = bake_in_memory(viewed->model);
    return viewed->blob != NULL;
}

static void add_entries(buffer *out, const ini_section *section, const char *only_key)
{
    EACH(const ini_record *const, entry, section->entries)
        if (!only_key || same_name((*entry)->key, only_key))
            buffer_add_format(out, "[%s] %s=%s\n", section->name, (*entry)->key, (*entry)->value);
}

/* No blob holds these lines, so they are compared as text. */
static const char *matched_fragments_text(arena *memory, const model *built)
{
    buffer text = {.memory = memory};
    EACH(profile *const, item, built->profiles)
        if ((*item)->matching_rules)
            add_entries(&text, (*item)->section, (*item)->matching_rules->key);
    EACH(ini_section *const, section, built->device_profiles->sections)
        if (text.count > 0 && has_suffix((*section)->name, FRAGMENT_SUFFIX))
            add_entries(&text, config_merge(built->device_profiles, *section), NULL);
    return buffer_text(&text);
}

static viewed_platform *same_platform(const viewed_draft *seen, const viewed_platform *wanted)
{
    EACH(viewed_platform, viewed, seen->platforms)
        if (strcmp(viewed->key, wanted->key) == 0)
            return viewed;
    return NULL;
}

static void compare_platforms(effect_search *search, comparison *changes, viewed_draft *before, viewed_draft *after)
{
    arena *memory = search->memory;
    if (before->has_fatal || after->has_fatal)
        add_name_once(memory, &search->found.gaps, NOT_COMPILED);
    EACH(viewed_platform, edited, after->platforms) {
        viewed_platform *old = same_platform(before, edited);
        if (!old || !can_be_baked(old) || !can_be_baked(edited)) {
            add_name_once(memory, &search->found.gaps, NOT_COMPILED);
            continue;
        }
        compare_platform(changes, new_side(memory, old->blob, old->model),
                         new_side(memory, edited->blob, edited->model));
        if (strcmp(matched_fragments_text(memory, old->model), matched_fragments_text(memory, edited->model)) != 0)
            add_name_once(memory, &search->found.gaps, NOT_EVALUATED);
    }
    sort_changes(changes);
}

/* Such a name is no cvar's, so its going is not worth a line beside the value that it now sets. */
static bool drops_mangled_name(const change *changed)
{
    bool is_of_cvar = changed->kind == CHANGE_VALUE || changed->kind == CHANGE_LEVEL;
    return is_of_cvar && !changed->after && (is_mangled(changed->subject) || has_stray_character(changed->subject));
}

static const char *or_nothing(const char *text)
{
    return text ? text : "";
}

/* Returns whether an earlier view lacks the change on any of its platforms. */
static bool note_listed(effect_search *search, const change *changed)
{
    bool is_new = changed->scopes.count == 0;
    EACH(const change_scope, scope, changed->scopes) {
        const char *key = arena_format(search->memory, "%d %s\n%s %d\n%s\n%s\n%s", (int)changed->kind, scope->platform,
                                       or_nothing(changed->group), (int)changed->level, or_nothing(changed->subject),
                                       or_nothing(changed->before), or_nothing(changed->after));
        is_new |= map_add(search->memory, &search->listed, key);
    }
    return is_new;
}

static void compare_view(effect_search *search, checked_draft *before, checked_draft *after, size_t view)
{
    const char *label = after->views->items[view].label;
    comparison *result = new_comparison(search->memory);
    compare_platforms(search, result, built_in(before, view), built_in(after, view));
    size_t kept = 0;
    EACH(change *const, item, result->changes)
        if ((note_listed(search, *item) || !label) && !drops_mangled_name(*item))
            result->changes.items[kept++] = *item;
    result->changes.count = kept;
    if (kept > 0)
        PUSH(search->memory, search->found.views, (view_changes){label, result});
}

static bool is_booted(checked_draft *of, const draft_file *file)
{
    for (size_t view = 0; view < of->views->count; view++)
        if (map_get(&built_in(of, view)->booted_files, file->target))
            return true;
    return false;
}

effects effects_between(arena *memory, checked_draft *before, checked_draft *after)
{
    effect_search search = {.memory = memory, .listed.exact = true};
    const project_views *views = after->views;
    for (size_t view = 0; view < views->count; view++)
        if (!views->items[view].label)
            compare_view(&search, before, after, view);
    for (size_t view = 0; view < views->count; view++)
        if (views->items[view].label && (may_differ_in(before, view) || may_differ_in(after, view)))
            compare_view(&search, before, after, view);
    EACH(const draft_file, file, after->files) {
        const draft_file *earlier = find_draft_file(&before->files, file->target);
        bool is_edited = !earlier || earlier->after.start != file->after.start;
        if (is_edited && !is_booted(after, file))
            PUSH(memory, search.found.gaps,
                 arena_format(memory, "Values are not compared for %s, which no build reads at boot.", file->path));
    }
    return search.found;
}
