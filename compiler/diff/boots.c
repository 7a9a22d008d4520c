/* Asks both sides what each profile and bucket has after boot, and notes where the answers differ. */
#include "diff/pair.h"

#include "project/sections.h"
#include "query/query.h"
#include "query/textures.h"
#include "query/watch.h"

#include <assert.h>

/* One way in which a boot differs, before it is known which buckets do. */
typedef struct delta {
    change shape;
    const profile_pair *seen_on; /* The latest profile that has it, */
    unsigned buckets;            /* and which of its buckets do. */
    change *by_buckets[2];       /* The latest that it became: for all buckets, and for some. */
    place noted; /* The latest line of its change for all buckets, which the next profile often shares. */
} delta;

typedef struct placed_delta {
    delta *delta; /* NULL for no difference. */
    place at;
    place old_at; /* The first side's line, if `at` is the second's. */
} placed_delta;

typedef VECTOR(placed_delta) delta_list;

/* A cvar that both sides watch, with how it differs on the devices at hand. */
typedef struct suspect_cvar {
    const compared_cvar *cvar;
    const watched_cvar *sides[SIDES];
    placed_delta value, limits[LIMIT_KIND_COUNT];
    bool is_listed;
} suspect_cvar;

/* What the two sides have said about one boot. */
typedef struct boot_result {
    delta_list deltas;
    int32_t texture_levels[SIDES];
} boot_result;

typedef struct comparer {
    const platform_pair *pair;
    arena *scratch;
    cvar_watch *watches[SIDES]; /* NULL until a boot is needed. */
    suspect_cvar *suspects;     /* In the order of the watches. */
    const suspect_cvar *texture_quality;
    VECTOR(suspect_cvar *) listed;   /* All that differ now, and maybe others. */
    const boot_result **results;     /* By the number of the boot. NULL until it is asked about. */
    const profile_pair **last_users; /* By the number of the boot. */
    arena profile_memory;            /* For results that no later profile needs. */
    bool compares_textures;
    map cvar_deltas, texture_deltas, texture_results;
    delta_list of_profile;
} comparer;

/* ---- Values and limits ---- */

/* Without a line, as for an option, there is nothing to point at. */
static place line_of(const comparer *job, int side, place at)
{
    if (at.line == 0)
        return NOWHERE;
    return job->watches[side]->view->model ? at : place_of_origin(job->pair, side, at.file->path, at.line);
}

/* A watch gives equal texts one address. `subject` tells a cvar's value from its limits. */
static delta *cvar_delta(comparer *job, const placed_delta *subject, const change *shape)
{
    const void *const key[] = {subject, shape->before, shape->after, shape->before_by, shape->after_by};
    return MAP_OBJECT(job->scratch, &job->cvar_deltas, BYTES_OF(key), delta);
}

/* A cvar that nothing sets has its default, where a schema gives one. */
static void read_value(const suspect_cvar *target, int side, const char **text, const char **by)
{
    const held_value *held = &target->sides[side]->held;
    *text = held->value ? held->value : target->cvar->defaults[side];
    *by = *text ? cvc_set_by_name(held->value ? held->set_by : CVC_BY_CONSTRUCTOR) : NULL;
}

static placed_delta value_difference(comparer *job, const suspect_cvar *target)
{
    int blamed = target->sides[AFTER]->held.value ? AFTER : BEFORE;
    if (!target->sides[blamed]->held.value)
        return (placed_delta){0};
    change shape = {.subject = target->cvar->name, .cvar = target->cvar->name, .lines_are_old = blamed == BEFORE};
    read_value(target, BEFORE, &shape.before, &shape.before_by);
    read_value(target, AFTER, &shape.after, &shape.after_by);
    bool is_same_value = same_cvar_value(target->cvar, shape.before, shape.after);
    if (is_same_value && shape.before_by == shape.after_by)
        return (placed_delta){0};
    shape.kind = is_same_value ? CHANGE_SET_BY : CHANGE_VALUE;
    delta *found = cvar_delta(job, &target->value, &shape);
    if (!found->shape.subject)
        found->shape = shape;
    return (placed_delta){found, line_of(job, blamed, target->sides[blamed]->held.at),
                          line_of(job, BEFORE, target->sides[BEFORE]->held.at)};
}

static placed_delta limit_difference(comparer *job, const suspect_cvar *target, size_t kind)
{
    const held_limit *before = &target->sides[BEFORE]->limits[kind];
    const held_limit *after = &target->sides[AFTER]->limits[kind];
    /* Those of states are compared with the states. */
    bool is_of_profile = (before->value && !before->is_of_state) || (after->value && !after->is_of_state);
    if (!is_of_profile || same_cvar_value(target->cvar, before->value, after->value))
        return (placed_delta){0};
    const held_limit *blamed = after->value ? after : before;
    change shape = {
        .kind = CHANGE_LIMIT, .before = before->value, .after = after->value, .lines_are_old = !after->value};
    delta *found = cvar_delta(job, &target->limits[kind], &shape);
    if (!found->shape.subject) {
        found->shape = shape;
        found->shape.cvar = target->cvar->name;
        found->shape.subject =
            arena_format(job->pair->comparison->memory, "%s %s", target->cvar->name, LIST_KEYS[blamed->kind]);
    }
    return (placed_delta){found, line_of(job, after->value ? AFTER : BEFORE, blamed->at),
                          line_of(job, BEFORE, before->at)};
}

static bool differs(const suspect_cvar *target)
{
    return target->value.delta || target->limits[CVC_LIMIT_MIN].delta || target->limits[CVC_LIMIT_MAX].delta;
}

static void compare_changed(comparer *job, const cvar_watch *watch)
{
    EACH(watched_cvar *const, changed, watch->changed) {
        suspect_cvar *target = &job->suspects[*changed - watch->items];
        target->value = value_difference(job, target);
        for (size_t kind = 0; kind < LIMIT_KIND_COUNT; kind++)
            target->limits[kind] = limit_difference(job, target, kind);
        if (!target->is_listed && differs(target)) {
            target->is_listed = true;
            PUSH(job->scratch, job->listed, target);
        }
    }
}

/* ---- Texture groups ---- */

/* One group on one side. `values` is NULL if the side lacks it. */
typedef struct compared_texture {
    const device_textures *all;
    const texture_values *values;
} compared_texture;

static bool has_field(compared_texture side, cvb_texture_field field)
{
    return side.values && field < side.all->field_count;
}

static bool has_default(compared_texture side, cvb_texture_field field)
{
    return !has_field(side, field) || same_texture_value(side.values, &side.all->defaults, field);
}

static bool field_differs(const compared_texture sides[SIDES], cvb_texture_field field)
{
    if (has_default(sides[BEFORE], field) && has_default(sides[AFTER], field))
        return false;
    bool both_have_it = has_field(sides[BEFORE], field) && has_field(sides[AFTER], field);
    return !both_have_it || !same_texture_value(sides[BEFORE].values, sides[AFTER].values, field);
}

/* A group that a side lacks would have the defaults there. NULL if the side's dialect lacks the field. */
static const char *field_text(arena *memory, compared_texture side, compared_texture other, cvb_texture_field field)
{
    if (!side.values)
        return texture_value_text(memory, &other.all->defaults, field);
    return has_field(side, field) ? texture_value_text(memory, side.values, field) : NULL;
}

/* The shape's texts need not last. */
static void add_texture_delta(comparer *job, arena *scratch, delta_list *found, change shape, const place at[SIDES])
{
    const char *key = arena_format(scratch, "%s\n%s\n%s", shape.subject, shape.before ? shape.before : "",
                                   shape.after ? shape.after : "");
    delta *made = MAP_OBJECT(job->scratch, &job->texture_deltas, cvc_slice_of(key), delta);
    if (!made->shape.subject) {
        arena *memory = job->pair->comparison->memory;
        made->shape = shape;
        made->shape.subject = copy_text(memory, shape.subject);
        made->shape.before = copy_text(memory, shape.before);
        made->shape.after = copy_text(memory, shape.after);
    }
    PUSH(job->scratch, *found, (placed_delta){made, at[shape.lines_are_old ? BEFORE : AFTER], at[BEFORE]});
}

static bool is_plainly_same(const texture_values *one, const texture_values *other)
{
    bool is_same = memcmp(one->numbers, other->numbers, sizeof one->numbers) == 0;
    for (cvb_texture_field field = 0; is_same && field < CVB_TEXTURE_FIELD_COUNT; field++)
        is_same = !one->texts[field] || same_texture_value(one, other, field);
    return is_same;
}

static void compare_texture(comparer *job, arena *scratch, delta_list *found, const device_textures all[SIDES],
                            const device_texture *const groups[SIDES])
{
    compared_texture used[SIDES];
    compared_texture entries[SIDES];
    for (int side = 0; side < SIDES; side++) {
        used[side] = (compared_texture){&all[side], groups[side] ? &groups[side]->used : NULL};
        entries[side] = (compared_texture){&all[side], groups[side] ? &groups[side]->entry : NULL};
    }
    assert(groups[BEFORE] || groups[AFTER]);
    const char *name = groups[AFTER] ? groups[AFTER]->name : groups[BEFORE]->name;
    bool has_new_line = groups[AFTER] && groups[AFTER]->has_entry;
    place at[SIDES] = {NOWHERE, NOWHERE};
    for (int side = 0; side < SIDES; side++)
        if (groups[side] && groups[side]->at.file)
            at[side] = place_of_origin(job->pair, side, groups[side]->at.file->path, groups[side]->at.line);
    bool entries_differ = false;
    for (cvb_texture_field field = 0; field < CVB_TEXTURE_FIELD_COUNT; field++) {
        entries_differ |= field_differs(entries, field);
        if (!field_differs(used, field))
            continue;
        change shape = {.kind = CHANGE_TEXTURE,
                        .subject = arena_format(scratch, "%s.%s", name, cvc_texture_field_name(field)),
                        .before = field_text(scratch, used[BEFORE], used[AFTER], field),
                        .after = field_text(scratch, used[AFTER], used[BEFORE], field),
                        .lines_are_old = !has_new_line};
        add_texture_delta(job, scratch, found, shape, at);
    }
    if (entries_differ && job->pair->sides[BEFORE]->model && job->pair->sides[AFTER]->model)
        add_texture_delta(job, scratch, found, (change){.kind = CHANGE_TEXTURE_GROUPS, .subject = TEXTURE_KEY},
                          (const place[]){NOWHERE, NOWHERE});
}

typedef struct texture_result {
    delta_list deltas;
    bool has_same_entries; /* Then any bucket and any quality level make the same of both sides. */
} texture_result;

static texture_result compare_textures(comparer *job, const profile_pair *profiles, cvc_bucket bucket,
                                       const int32_t quality_levels[SIDES])
{
    arena scratch = {0};
    device_textures all[SIDES];
    for (int side = 0; side < SIDES; side++)
        all[side] = textures_of_blob(&scratch, job->pair->sides[side]->blob, profiles->rows[side],
                                     bucket_on(job->pair, side, bucket), quality_levels[side]);
    bool has_same_rules = !job->pair->comparison->against_bucket &&
                          all[BEFORE].follows_bucket == all[AFTER].follows_bucket &&
                          all[BEFORE].field_count == all[AFTER].field_count;
    texture_result found = {.has_same_entries = has_same_rules && all[BEFORE].count == all[AFTER].count};
    map unpaired = {0};
    EACH(device_texture, item, all[BEFORE])
        map_put(&scratch, &unpaired, item->name, item);
    EACH(const device_texture, item, all[AFTER]) {
        const device_texture *old = map_get(&unpaired, item->name);
        bool has_same_entry = has_same_rules && old && is_plainly_same(&old->entry, &item->entry);
        if (!has_same_entry || quality_levels[BEFORE] != quality_levels[AFTER])
            compare_texture(job, &scratch, &found.deltas, all, (const device_texture *[]){old, item});
        found.has_same_entries &= has_same_entry;
        map_put(&scratch, &unpaired, item->name, NULL);
    }
    EACH(const device_texture, item, all[BEFORE])
        if (map_get(&unpaired, item->name))
            compare_texture(job, &scratch, &found.deltas, all, (const device_texture *[]){item, NULL});
    arena_free(&scratch);
    return found;
}

/* Most profiles have the same lists as some other, so each result is kept. */
static const texture_result *texture_differences(comparer *job, const profile_pair *profiles, cvc_bucket bucket,
                                                 const int32_t quality_levels[SIDES])
{
    struct {
        uint32_t lists[SIDES][CVB_TEXTURE_LIST_COLUMNS];
        int32_t quality_levels[SIDES];
        uint32_t bucket;
    } key = {.quality_levels = {quality_levels[BEFORE], quality_levels[AFTER]}, .bucket = bucket};
    for (int side = 0; side < SIDES; side++) {
        const cvc_blob *blob = job->pair->sides[side]->blob;
        for (size_t column = 0; has_textures(blob) && column < CVB_TEXTURE_LIST_COLUMNS; column++)
            key.lists[side][column] =
                cvb_field(blob, CVB_TEXTURE_LISTS, cvc_format_texture_list(blob, profiles->rows[side]), column);
    }
    size_t known_count = job->texture_results.count;
    texture_result *found = MAP_OBJECT(job->scratch, &job->texture_results, BYTES_OF(key), texture_result);
    if (job->texture_results.count > known_count)
        *found = compare_textures(job, profiles, bucket, quality_levels);
    return found;
}

static bool has_other_texture_entries(comparer *job, const profile_pair *profiles)
{
    const int32_t no_levels[SIDES] = {-1, -1};
    return job->compares_textures &&
           !texture_differences(job, profiles, CVC_BUCKET_DEFAULT, no_levels)->has_same_entries;
}

/* ---- Profiles ---- */

/* Like is compared with like: two traces, or else the runtime on both sides. */
static device_view *view_of_side(const platform_pair *pair, int side)
{
    const diff_side *asked = pair->sides[side];
    if (asked->running)
        return view_of_blob(asked->running);
    if (pair->sides[BEFORE]->model && pair->sides[AFTER]->model)
        return view_of_model(asked->model);
    return view_of_blob(source_of_blob(pair->comparison->run, &(setup){0}, asked->blob));
}

static bool start_watches(comparer *job)
{
    const platform_pair *pair = job->pair;
    name_list names = {0};
    EACH(compared_cvar *const, target, pair->cvars)
        if ((*target)->is_suspect)
            PUSH(job->scratch, names, (*target)->name);
    for (int side = 0; side < SIDES; side++) {
        device_view *view = view_of_side(pair, side);
        if (!prepare_for_watch(view))
            return false;
        job->watches[side] = start_watch(job->scratch, view, &names);
    }
    job->suspects = NEW_ARRAY(job->scratch, suspect_cvar, names.count);
    for (size_t i = 0; i < names.count; i++) {
        job->suspects[i] = (suspect_cvar){.cvar = map_get(&pair->cvars_by_name, names.items[i]),
                                          .sides = {&job->watches[BEFORE]->items[i], &job->watches[AFTER]->items[i]}};
        if (same_name(names.items[i], TEXTURE_QUALITY_CVAR))
            job->texture_quality = &job->suspects[i];
    }
    return true;
}

static void add_cvar_deltas(comparer *job, arena *memory, delta_list *deltas)
{
    size_t kept = 0;
    RESERVE(memory, *deltas, job->listed.count);
    EACH(suspect_cvar *const, item, job->listed) {
        suspect_cvar *target = *item;
        target->is_listed = differs(target);
        if (target->is_listed)
            job->listed.items[kept++] = target;
        if (target->value.delta)
            PUSH(memory, *deltas, target->value);
        for (size_t kind = 0; kind < LIMIT_KIND_COUNT; kind++)
            if (target->limits[kind].delta)
                PUSH(memory, *deltas, target->limits[kind]);
    }
    job->listed.count = kept;
}

/* Gives a result to this bucket's boot, and to those that are sure to be like it. False after reporting why. */
static bool ask_both_sides(comparer *job, const profile_pair *profiles, cvc_bucket bucket)
{
    if (!job->suspects && !start_watches(job))
        return false;
    unsigned alike = CVB_ALL_BUCKETS;
    for (int side = 0; side < SIDES; side++) {
        const char *name = profile_name_at(job->pair->sides[side], profiles->rows[side]);
        unsigned own = visit_device(job->watches[side], name, bucket_on(job->pair, side, bucket));
        if (own == 0)
            return false;
        alike &= own;
    }
    alike |= 1U << bucket;
    arena *memory = &job->profile_memory;
    for (cvc_bucket other = 0; other < CVC_BUCKET_COUNT; other++)
        if (has_bucket(alike, other) && job->last_users[profiles->boots[other]] != profiles)
            memory = job->scratch;
    boot_result *result = NEW(memory, boot_result);
    for (int side = 0; side < SIDES; side++) {
        compare_changed(job, job->watches[side]);
        const suspect_cvar *quality = job->texture_quality;
        result->texture_levels[side] = quality ? texture_quality_in(&quality->sides[side]->held) : -1;
    }
    add_cvar_deltas(job, memory, &result->deltas);
    for (cvc_bucket other = 0; other < CVC_BUCKET_COUNT; other++)
        if (has_bucket(alike, other))
            job->results[profiles->boots[other]] = result;
    return true;
}

static void add_deltas(comparer *job, const profile_pair *profiles, const delta_list *deltas, unsigned buckets)
{
    EACH(const placed_delta, item, *deltas) {
        if (item->delta->seen_on != profiles)
            item->delta->buckets = 0;
        item->delta->seen_on = profiles;
        item->delta->buckets |= buckets;
        PUSH(job->scratch, job->of_profile, *item);
    }
}

static void note_delta(const platform_pair *pair, const placed_delta *item, profile_pair *profiles)
{
    delta *found = item->delta;
    uint32_t row = profiles->rows[AFTER];
    found->shape.buckets = found->buckets == pair->comparison->buckets ? 0 : found->buckets;
    if (pair->general && has_change(pair->general, &found->shape, row))
        return;
    profiles->changed_buckets |= found->buckets;
    change **latest = &found->by_buckets[found->shape.buckets != 0];
    if (!*latest || (*latest)->buckets != found->shape.buckets)
        *latest = note_change(pair, found->shape);
    note_in_scope(pair, *latest, row);
    if (found->shape.buckets != 0 || !same_place(found->noted, item->at))
        note_line(pair, *latest, item->at);
    note_old_line(*latest, item->old_at);
    if (found->shape.buckets == 0)
        found->noted = item->at;
}

/* False after reporting why. */
static bool compare_profile(comparer *job, profile_pair *profiles)
{
    const platform_pair *pair = job->pair;
    bool has_other_entries = has_other_texture_entries(job, profiles);
    unsigned asked = (has_other_entries ? CVB_ALL_BUCKETS : profiles->suspect_buckets) & pair->comparison->buckets;
    unsigned added = 0;
    job->of_profile.count = 0;
    for (cvc_bucket bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++) {
        if (!has_bucket(asked, bucket))
            continue;
        if (!job->results[profiles->boots[bucket]] && !ask_both_sides(job, profiles, bucket))
            return false;
        const boot_result *result = job->results[profiles->boots[bucket]];
        unsigned alike = 0;
        for (cvc_bucket other = 0; other < CVC_BUCKET_COUNT; other++)
            alike |= (unsigned)(job->results[profiles->boots[other]] == result) << other;
        if (!has_bucket(added, bucket))
            add_deltas(job, profiles, &result->deltas, alike & asked);
        added |= alike;
        const int32_t *levels = result->texture_levels;
        if (has_other_entries || (job->compares_textures && levels[BEFORE] != levels[AFTER]))
            add_deltas(job, profiles, &texture_differences(job, profiles, bucket, levels)->deltas, 1U << bucket);
    }
    EACH(const placed_delta, item, job->of_profile)
        note_delta(pair, item, profiles);
    return true;
}

void compare_boots(const platform_pair *pair)
{
    const map exact = {.exact = true};
    comparer job = {.pair = pair,
                    .scratch = pair->scratch,
                    .results = NEW_ARRAY(pair->scratch, const boot_result *, pair->boot_count),
                    .last_users = NEW_ARRAY(pair->scratch, const profile_pair *, pair->boot_count),
                    .compares_textures = !hides_textures(pair->sides[BEFORE]) && !hides_textures(pair->sides[AFTER]),
                    .cvar_deltas = exact,
                    .texture_deltas = exact,
                    .texture_results = exact};
    EACH(const profile_pair, profiles, pair->profiles)
        for (cvc_bucket bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
            job.last_users[profiles->boots[bucket]] = profiles;
    EACH(profile_pair, profiles, pair->profiles) {
        bool is_compared = compare_profile(&job, profiles);
        arena_free(&job.profile_memory);
        if (!is_compared)
            return;
    }
}
