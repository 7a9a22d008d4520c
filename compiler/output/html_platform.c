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
static uint32_t recall_explanation(platform_writer *out, const cvar *target)
{
    const trace *boot = out->trace;
    const event *winner = winner_of(boot, target);
    out->key.count = 0;
    PUSH(out->scratch, out->key, target->id);
    for (const event *at = last_event(boot, target); at; at = event_at(boot, at->previous)) {
        unsigned facts = (unsigned)at->set_by << 16 | (unsigned)at->outcome << 8;
        PUSH(out->scratch, out->key, (uintptr_t)at->setting);
        PUSH(out->scratch, out->key, (uintptr_t)at->via);
        PUSH(out->scratch, out->key, at->cause ? (uintptr_t)event_at(boot, at->cause)->setting : 0);
        PUSH(out->scratch, out->key, facts | (at->via == boot->profile ? 2U : 0U) | (at == winner ? 1U : 0U));
    }
    EACH(const lost_line, item, out->lost.by_cvar[target->id])
        if (is_lost_in_boot(&out->lost, item))
            PUSH(out->scratch, out->key, (uintptr_t)item);
    if (out->key.count == 1)
        return 0;
    map_slot *slot =
        map_insert_copy(out->scratch, &out->explanations_by_events,
                        cvc_slice_at((const char *)out->key.items, out->key.count * sizeof *out->key.items));
    if (slot->number == 0)
        slot->number = page_explanation(out->page, boot, &out->lost, target);
    return (uint32_t)slot->number;
}

static uint32_t explanation_of(platform_writer *out, size_t row)
{
    const cvar *target = out->rows.items[row];
    const event *last = last_event(out->trace, target);
    if (out->lost.by_cvar[target->id].count > 0)
        return recall_explanation(out, target);
    if (!last)
        return 0;
    if (last >= out->trace->events.items + out->trace->before_profile.events)
        return recall_explanation(out, target);
    if (out->shared[row] == 0)
        out->shared[row] = recall_explanation(out, target);
    return out->shared[row];
}

static cvc_lock lock_of(const trace *boot, const group *option)
{
    size_t pinned_count = 0;
    EACH(cvar *const, member, option->members) {
        const event *winner = winner_of(boot, *member);
        pinned_count += winner && cvc_pins_member(winner->set_by);
    }
    const event *level = winner_of(boot, option->cvar);
    return cvc_option_lock(level ? level->set_by : CVC_BY_CONSTRUCTOR, option->members.count, pinned_count);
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
    const model *built = out->trace->model;
    arena scratch = {0};
    number_list changes = {0};
    number_list levels = {0};
    number_list locks = {0};
    merged_away_follow(&out->lost, out->trace);
    for (size_t row = 0, previous = 0; row < out->rows.count; row++) {
        uint32_t explanation = explanation_of(out, row);
        if (explanation == out->explanations[row])
            continue;
        PUSH(&scratch, changes, (uint32_t)(row - previous));
        PUSH(&scratch, changes, explanation);
        out->explanations[row] = explanation;
        previous = row;
    }
    EACH(group *const, item, built->groups) {
        if (!group_is_in_use(built, *item))
            continue;
        PUSH(&scratch, levels, level_of(out->trace, *item));
        PUSH(&scratch, locks, lock_of(out->trace, *item));
    }
    cJSON *boot = json_object(out->boots, NULL);
    json_numbers(boot, "changes", &changes);
    json_numbers(boot, "levels", &levels);
    json_numbers(boot, "locks", &locks);
    out->boot_count++;
    arena_free(&scratch);
}

static bool add_boots(platform_writer *out, const profile *chosen, cJSON *entry)
{
    uint32_t boots[CVC_BUCKET_COUNT] = {0};
    cvc_bucket buckets[CVC_BUCKET_COUNT];
    for (size_t i = 0, count = distinct_buckets(chosen, buckets); i < count; i++) {
        if (!trace_profile(out->trace, chosen, buckets[i]))
            return false;
        for (unsigned bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
            if (shares_result(chosen, buckets[i], bucket))
                boots[bucket] = (uint32_t)out->boot_count;
        add_boot(out);
    }
    json_numbers(entry, "boots", &(number_list){boots, CVC_BUCKET_COUNT, 0});
    return true;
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
        if (chosen->matching_rules && !launch_value(built->project, "DPFragments="))
            json_bool(entry, "lacksFragments", true);
        if (!add_boots(out, chosen, entry) || !add_profiles(out, &out->children[chosen->index], depth + 1))
            return false;
    }
    return true;
}

/* Returns the roots. An ancestor that belongs to another platform is passed over. */
static profile_list link_children(platform_writer *out, const model *built)
{
    profile_list roots = {0};
    out->children = NEW_ARRAY(out->scratch, profile_list, built->profiles.count);
    EACH(profile *const, item, built->platform_profiles) {
        const profile *parent = (*item)->parent;
        while (parent && !parent->is_on_platform)
            parent = parent->parent;
        profile_list *siblings = parent ? &out->children[parent->index] : &roots;
        PUSH(out->scratch, *siblings, *item);
    }
    return roots;
}

static int compare_cvars(const void *a, const void *b)
{
    return compare_names((*(const cvar *const *)a)->name, (*(const cvar *const *)b)->name);
}

static void add_cvars(platform_writer *out, const model *built, cJSON *entry)
{
    number_list names = {0};
    number_list schema_texts = {0};
    EACH(cvar *const, item, built->cvars)
        PUSH(out->scratch, out->rows, *item);
    SORT(out->rows, compare_cvars);
    out->row_of = NEW_ARRAY(out->scratch, uint32_t, built->cvars.count);
    out->explanations = NEW_ARRAY(out->scratch, uint32_t, built->cvars.count);
    out->shared = NEW_ARRAY(out->scratch, uint32_t, built->cvars.count);
    for (uint32_t row = 0; row < out->rows.count; row++) {
        const cvar *target = out->rows.items[row];
        out->row_of[target->id] = row;
        PUSH(out->scratch, names, page_text(out->page, target->name));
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
        PUSH(out->scratch, fields, page_text(out->page, item->at.file ? item->at.file->path : NULL));
        PUSH(out->scratch, fields, item->at.line);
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
    cJSON *levels = json_array(entry, "levels");
    int32_t count = option->is_resolution ? 0 : level_count_of(out->trace, option);
    for (int32_t level = 0; level < count; level++)
        add_level(out, json_object(levels, NULL), level_list(option, level, count));
}

bool page_add_platform(page *out, const model *built)
{
    arena scratch = {0};
    platform_writer writing = {
        .page = out, .scratch = &scratch, .trace = trace_start(built), .explanations_by_events.exact = true};
    cJSON *entry = json_object(out->platforms, NULL);
    json_text(entry, "name", built->platform->name);
    writing.lost = index_merged_away(&scratch, built);
    add_cvars(&writing, built, entry);
    cJSON *groups = json_array(entry, "groups");
    EACH(group *const, item, built->groups)
        if (group_is_in_use(built, *item))
            add_group(&writing, json_object(groups, NULL), *item);
    writing.profiles = json_array(entry, "profiles");
    writing.boots = json_array(entry, "boots");
    profile_list roots = link_children(&writing, built);
    bool ok = add_profiles(&writing, &roots, 0);
    arena_free(&scratch);
    return ok;
}
