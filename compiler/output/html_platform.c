/* One platform of the page. Profiles go in tree order, and each boot holds only what differs from the one before. */
#include "option_lock.h"
#include "output/html.h"

typedef VECTOR(const profile *) profile_list;

typedef struct platform_writer {
    page *page;
    arena *scratch;
    trace *trace;
    merged_away lost;
    cJSON *profiles, *boots;
    size_t boot_count;
    VECTOR(const cvar *) rows;
    uint32_t *row_of;       /* By cvar. */
    profile_list *children; /* By profile. */
    uint32_t *explanations; /* By row, in the latest boot. */
    uint32_t *shared;       /* By row: its explanation where no profile touches it, once known. */
    map explanations_by_events;
    VECTOR(uintptr_t) key;
} platform_writer;

/* Wording an explanation is slow and most recur, so it is looked up by everything that its words depend on. */
static uint32_t recall_explanation(platform_writer *w, const cvar *target)
{
    const trace *t = w->trace;
    const event *winner = winner_of(t, target);
    w->key.count = 0;
    PUSH(w->scratch, w->key, target->id);
    for (const event *at = last_event(t, target); at; at = event_at(t, at->previous)) {
        unsigned facts = (unsigned)at->set_by << 16 | (unsigned)at->outcome << 8;
        PUSH(w->scratch, w->key, (uintptr_t)at->setting);
        PUSH(w->scratch, w->key, (uintptr_t)at->via);
        PUSH(w->scratch, w->key, at->cause ? (uintptr_t)event_at(t, at->cause)->setting : 0);
        PUSH(w->scratch, w->key, facts | (at->via == t->profile ? 2U : 0U) | (at == winner ? 1U : 0U));
    }
    EACH(const lost_line, item, w->lost.by_cvar[target->id])
        if (is_lost_in_boot(&w->lost, item))
            PUSH(w->scratch, w->key, (uintptr_t)item);
    if (w->key.count == 1)
        return 0;
    map_slot *slot = map_insert_copy(w->scratch, &w->explanations_by_events,
                                     cvc_slice_at((const char *)w->key.items, w->key.count * sizeof *w->key.items));
    if (slot->number == 0)
        slot->number = page_explanation(w->page, t, &w->lost, target);
    return (uint32_t)slot->number;
}

static uint32_t explanation_of(platform_writer *w, size_t row)
{
    const cvar *target = w->rows.items[row];
    const event *last = last_event(w->trace, target);
    if (w->lost.by_cvar[target->id].count > 0)
        return recall_explanation(w, target);
    if (!last)
        return 0;
    if (last >= w->trace->events.items + w->trace->before_profile.events)
        return recall_explanation(w, target);
    if (w->shared[row] == 0)
        w->shared[row] = recall_explanation(w, target);
    return w->shared[row];
}

static cvc_lock lock_of(const trace *t, const group *option)
{
    size_t pinned_count = 0;
    EACH(cvar *const, member, option->members) {
        const event *winner = winner_of(t, *member);
        pinned_count += winner && cvc_pins_member(winner->set_by);
    }
    const event *level = winner_of(t, option->cvar);
    return cvc_option_lock(level ? level->set_by : CVC_BY_CONSTRUCTOR, option->members.count, pinned_count);
}

/* The level whose section this boot applies, plus one; 0 if it is none of those that the page lists. */
static uint32_t level_of(const trace *t, const group *g)
{
    const event *level = g->index > 0 ? winner_of(t, g->cvar) : NULL;
    if (!level)
        return 0;
    return (uint32_t)cvc_value_clamp(level->setting->value->number.as_int, 0, level_count_of(t, g) - 1) + 1;
}

static size_t first_group(const model *m)
{
    return m->uses_resolution ? 0 : 1;
}

static void add_boot(platform_writer *w)
{
    const model *m = w->trace->model;
    arena scratch = {0};
    number_list changes = {0};
    number_list levels = {0};
    number_list locks = {0};
    merged_away_follow(&w->lost, w->trace);
    for (size_t row = 0, previous = 0; row < w->rows.count; row++) {
        uint32_t explanation = explanation_of(w, row);
        if (explanation == w->explanations[row])
            continue;
        PUSH(&scratch, changes, (uint32_t)(row - previous));
        PUSH(&scratch, changes, explanation);
        w->explanations[row] = explanation;
        previous = row;
    }
    for (size_t i = first_group(m); i < m->groups.count; i++) {
        PUSH(&scratch, levels, level_of(w->trace, m->groups.items[i]));
        PUSH(&scratch, locks, lock_of(w->trace, m->groups.items[i]));
    }
    cJSON *boot = json_object(w->boots, NULL);
    json_numbers(boot, "changes", &changes);
    json_numbers(boot, "levels", &levels);
    json_numbers(boot, "locks", &locks);
    w->boot_count++;
    arena_free(&scratch);
}

static bool add_boots(platform_writer *w, const profile *chosen, cJSON *entry)
{
    uint32_t boots[CVC_BUCKET_COUNT] = {0};
    cvc_bucket buckets[CVC_BUCKET_COUNT];
    for (size_t i = 0, count = distinct_buckets(chosen, buckets); i < count; i++) {
        if (!trace_profile(w->trace, chosen, buckets[i]))
            return false;
        for (unsigned bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
            if (shares_result(chosen, buckets[i], bucket))
                boots[bucket] = (uint32_t)w->boot_count;
        add_boot(w);
    }
    json_numbers(entry, "boots", &(number_list){boots, CVC_BUCKET_COUNT, 0});
    return true;
}

static bool add_profiles(platform_writer *w, const profile_list *siblings, size_t depth)
{
    const model *m = w->trace->model;
    EACH(const profile *const, item, *siblings) {
        const profile *chosen = *item;
        cJSON *entry = json_object(w->profiles, NULL);
        json_text(entry, "name", chosen->name);
        json_count(entry, "depth", depth);
        if (chosen == m->default_profile)
            json_bool(entry, "isDefault", true);
        if (chosen->matching_rules && !launch_value(m->project, "DPFragments="))
            json_bool(entry, "lacksFragments", true);
        if (!add_boots(w, chosen, entry) || !add_profiles(w, &w->children[chosen->index], depth + 1))
            return false;
    }
    return true;
}

/* Returns the roots. An ancestor that belongs to another platform is passed over. */
static profile_list link_children(platform_writer *w, const model *m)
{
    profile_list roots = {0};
    w->children = NEW_ARRAY(w->scratch, profile_list, m->profiles.count);
    EACH(profile *const, item, m->platform_profiles) {
        const profile *parent = (*item)->parent;
        while (parent && !parent->is_on_platform)
            parent = parent->parent;
        profile_list *siblings = parent ? &w->children[parent->index] : &roots;
        PUSH(w->scratch, *siblings, *item);
    }
    return roots;
}

static int compare_cvars(const void *a, const void *b)
{
    return compare_names((*(const cvar *const *)a)->name, (*(const cvar *const *)b)->name);
}

static void add_cvars(platform_writer *w, const model *m, cJSON *entry)
{
    number_list names = {0};
    number_list schema_texts = {0};
    EACH(cvar *const, item, m->cvars)
        PUSH(w->scratch, w->rows, *item);
    SORT(w->rows, compare_cvars);
    w->row_of = NEW_ARRAY(w->scratch, uint32_t, m->cvars.count);
    w->explanations = NEW_ARRAY(w->scratch, uint32_t, m->cvars.count);
    w->shared = NEW_ARRAY(w->scratch, uint32_t, m->cvars.count);
    for (uint32_t row = 0; row < w->rows.count; row++) {
        const cvar *target = w->rows.items[row];
        w->row_of[target->id] = row;
        PUSH(w->scratch, names, page_text(w->page, target->name));
        if (!target->schema)
            continue;
        PUSH(w->scratch, schema_texts, row);
        PUSH(w->scratch, schema_texts, page_text(w->page, target->schema->default_text));
        PUSH(w->scratch, schema_texts, page_text(w->page, target->schema->help));
    }
    json_numbers(entry, "cvars", &names);
    json_numbers(entry, "schema", &schema_texts);
}

static void add_level(platform_writer *w, cJSON *entry, const setting_list *list)
{
    number_list fields = {0};
    for (size_t i = 0; list && i < list->count; i++) {
        const setting *item = &list->items[i];
        PUSH(w->scratch, fields, w->row_of[item->cvar->id]);
        PUSH(w->scratch, fields, page_text(w->page, item->value->text));
        PUSH(w->scratch, fields, page_text(w->page, item->at.file ? item->at.file->path : NULL));
        PUSH(w->scratch, fields, item->at.line);
    }
    json_bool(entry, "isCine", list && has_suffix(list->name, "@Cine"));
    json_numbers(entry, "entries", &fields);
}

static void add_group(platform_writer *w, cJSON *entry, const group *g)
{
    number_list members = {0};
    EACH(cvar *const, member, g->members)
        PUSH(w->scratch, members, w->row_of[(*member)->id]);
    json_text(entry, "name", g->name);
    json_count(entry, "cvar", w->row_of[g->cvar->id]);
    json_numbers(entry, "members", &members);
    cJSON *levels = json_array(entry, "levels");
    int32_t count = g->index > 0 ? level_count_of(w->trace, g) : 0;
    for (int32_t level = 0; level < count; level++)
        add_level(w, json_object(levels, NULL), level_list(g, level, count));
}

bool page_add_platform(page *out, model *m)
{
    arena scratch = {0};
    platform_writer w = {
        .page = out, .scratch = &scratch, .trace = trace_start(m), .explanations_by_events.exact = true};
    cJSON *entry = json_object(out->platforms, NULL);
    json_text(entry, "name", m->platform->name);
    w.lost = index_merged_away(&scratch, m);
    add_cvars(&w, m, entry);
    cJSON *groups = json_array(entry, "groups");
    for (size_t i = first_group(m); i < m->groups.count; i++)
        add_group(&w, json_object(groups, NULL), m->groups.items[i]);
    w.profiles = json_array(entry, "profiles");
    w.boots = json_array(entry, "boots");
    profile_list roots = link_children(&w, m);
    bool ok = add_profiles(&w, &roots, 0);
    arena_free(&scratch);
    return ok;
}
