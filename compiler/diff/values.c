/* Compares what cvars hold: after boot, for each profile and bucket, and in each level of each group. */
#include "diff/limits.h"
#include "diff/running.h"
#include "diff/winners.h"
#include "rules/limit_rule.h"

enum { BEFORE, AFTER, SIDES };

/* One way in which one cvar differs, before it is known which buckets do. */
typedef struct delta {
    change shape;
    change *by_buckets[2]; /* The latest that it became: for all buckets, and for some. */
    unsigned buckets;      /* Of the profile at hand. */
    place noted;           /* The latest line of its change for all buckets, which the next profile often shares. */
} delta;

typedef struct placed_delta {
    delta *delta;
    place at;
} placed_delta;

typedef VECTOR(placed_delta) delta_list;

/* A cvar that either blob names. */
typedef struct compared_cvar {
    const char *name;
    const char *defaults[SIDES];
    bool is_text;
    uint32_t name_rows[SIDES]; /* Plus one; 0 until a stack has named it. */
    cvc_entry held[SIDES];     /* Without text where it is not set. */
    uint64_t touched_in;       /* The latest pass that may have changed what it holds. */
    placed_delta difference;   /* While it is among those that differ. */
} compared_cvar;

typedef VECTOR(compared_cvar *) cvar_list;

/* The buckets of one profile that share their stacks on both sides, and so are compared once. */
typedef struct bucket_set {
    uint64_t stacks;
    unsigned buckets;
    delta_list deltas;
} bucket_set;

typedef struct comparer {
    const platform_pair *pair;
    arena *scratch;
    diff_side *sides[SIDES];
    map cvars_by_name, deltas;
    bucket_set sets[CVC_BUCKET_COUNT];
    compared_cvar **cvars_by_offset[SIDES]; /* Names are interned, so an offset in the text stands for one. */
    cvar_list cvars, touched, differing;
    uint64_t pass;
    winners *stacks[SIDES];
    cvar_list overridden[SIDES]; /* Those that hold something else than their stack's winner. */
    map limit_patches[SIDES];
} comparer;

static compared_cvar *cvar_named(comparer *job, int side, const char *name)
{
    const char *text = (const char *)job->sides[side]->blob->tables[CVB_TEXT].rows;
    compared_cvar **known = &job->cvars_by_offset[side][name - text];
    if (*known)
        return *known;
    map_slot *slot = map_insert(job->scratch, &job->cvars_by_name, cvc_slice_of(name));
    if (!slot->pointer) {
        PUSH(job->scratch, job->cvars, NEW(job->scratch, compared_cvar));
        LAST(job->cvars)->name = name;
        slot->pointer = LAST(job->cvars);
    }
    return *known = slot->pointer;
}

static void start_side(comparer *job, int side)
{
    const cvc_blob *blob = job->sides[side]->blob;
    job->cvars_by_offset[side] = NEW_ARRAY(job->scratch, compared_cvar *, cvb_count(blob, CVB_TEXT));
    job->stacks[side] = new_winners(job->scratch, blob);
    job->limit_patches[side] = index_limit_patches(job->scratch, blob);
    cvc_schema_entry entry;
    for (uint32_t i = 0; cvc_blob_schema(blob, i, &entry) == CVC_OK; i++) {
        compared_cvar *declared = cvar_named(job, side, entry.name);
        declared->defaults[side] = entry.default_text;
        declared->is_text |= entry.type == CVC_TYPE_STRING;
    }
}

static cvar_value value_of_text(const char *text)
{
    const char *word = cvc_value_of_word(cvc_slice_of(text));
    return (cvar_value){word ? word : text, cvc_value_parse(cvc_slice_of(text)), 0};
}

static bool same_text_or_number(const compared_cvar *target, const char *a, const char *b)
{
    if (!a || !b)
        return a == b;
    if (strcmp(a, b) == 0)
        return true;
    cvar_value left = value_of_text(a);
    cvar_value right = value_of_text(b);
    return !target->is_text && same_value(&left, &right);
}

static void touch(comparer *job, compared_cvar *target)
{
    if (target->touched_in != job->pass)
        PUSH(job->scratch, job->touched, target);
    target->touched_in = job->pass;
}

static void hold_winner(comparer *job, int side, compared_cvar *target)
{
    uint32_t name_row = target->name_rows[side];
    if (name_row == 0 || !winning_entry(job->stacks[side], name_row - 1, &target->held[side]))
        target->held[side].text = NULL;
    touch(job, target);
}

/* A pass starts from the stacks of the pass before, and looks again only at the cvars that it touches. */
static void start_pass(comparer *job)
{
    job->pass++;
    job->touched.count = 0;
    for (int side = 0; side < SIDES; side++) {
        EACH(compared_cvar *const, target, job->overridden[side])
            hold_winner(job, side, *target);
        job->overridden[side].count = 0;
    }
}

/* For this pass only. */
static void hold_entry(comparer *job, int side, const cvc_entry *entry)
{
    compared_cvar *target = cvar_named(job, side, entry->name);
    target->held[side] = *entry;
    PUSH(job->scratch, job->overridden[side], target);
    touch(job, target);
}

static void take_entries(comparer *job, int side, cvc_walk *walk)
{
    cvc_entry entry;
    while (cvc_walk_next(walk, &entry))
        hold_entry(job, side, &entry);
}

static const cvc_entry *held_on(const compared_cvar *target, int side)
{
    return target->held[side].text ? &target->held[side] : NULL;
}

/* What a device gets is the limit, where the winner or the default lies past it. */
static void clamp_entries(comparer *job, int side, uint32_t profile_index, cvc_bucket bucket)
{
    arena scratch = {0};
    patch_entries limits =
        limits_of_profile(&scratch, job->sides[side], &job->limit_patches[side], profile_index, bucket);
    EACH(const patch_entry, limit, limits) {
        compared_cvar *target = cvar_named(job, side, limit->entry.name);
        const cvc_entry *held = held_on(target, side);
        const char *text = held ? held->text : target->defaults[side];
        cvc_entry clamped = limit->entry;
        clamped.set_by = held ? held->set_by : CVC_BY_CONSTRUCTOR;
        if (!text || !cvc_limits_reach(clamped.set_by))
            continue;
        cvar_value present = value_of_text(text);
        cvar_value bound = value_of_text(clamped.text);
        if (is_numeric(&present) && (limit->kind == LIST_MIN ? is_below(&present, &bound) : is_below(&bound, &present)))
            hold_entry(job, side, &clamped);
    }
    arena_free(&scratch);
}

/* The line behind the new value, or behind the old one where there is no new one. */
static place line_behind(const comparer *job, const compared_cvar *target)
{
    int side = held_on(target, AFTER) ? AFTER : BEFORE;
    return place_of_origin(job->pair, job->sides[side], target->held[side].file, target->held[side].line);
}

/* A cvar that nothing sets has its default, where a schema gives one. */
static void read_state(const compared_cvar *target, int side, const char **text, const char **by)
{
    const cvc_entry *entry = held_on(target, side);
    *text = entry ? entry->text : target->defaults[side];
    *by = *text ? cvc_set_by_name(entry ? entry->set_by : CVC_BY_CONSTRUCTOR) : NULL;
}

static bool is_plainly_same(const compared_cvar *target)
{
    const cvc_entry *before = held_on(target, BEFORE);
    const cvc_entry *after = held_on(target, AFTER);
    if (!before || !after)
        return before == after;
    return before->set_by == after->set_by && strcmp(before->text, after->text) == 0;
}

/* NULL if the cvar does not differ. */
static delta *delta_of(comparer *job, const compared_cvar *target)
{
    change shape = {.subject = target->name, .lines_are_old = !held_on(target, AFTER)};
    read_state(target, BEFORE, &shape.before, &shape.before_by);
    read_state(target, AFTER, &shape.after, &shape.after_by);
    const void *const key[] = {target, shape.before, shape.after, shape.before_by, shape.after_by};
    map_slot *slot = map_insert_copy(job->scratch, &job->deltas, BYTES_OF(key));
    if (slot->pointer)
        return slot->pointer;
    shape.kind = same_text_or_number(target, shape.before, shape.after) ? CHANGE_SET_BY : CHANGE_VALUE;
    if (shape.kind == CHANGE_SET_BY && shape.before_by == shape.after_by)
        return NULL;
    delta *made = slot->pointer = NEW(job->scratch, delta);
    made->shape = shape;
    return made;
}

static uint32_t stack_of(const diff_side *side, uint32_t profile_index, unsigned bucket)
{
    return cvb_field(side->blob, CVB_PROFILES, profile_index, CVB_PROFILE_STACKS + (size_t)bucket);
}

static void take_values(comparer *job, int side, uint32_t profile_index, cvc_bucket bucket)
{
    const diff_side *from = job->sides[side];
    if (from->registry) {
        arena scratch = {0};
        entry_list values = running_values(&scratch, job->pair->comparison->running, from, profile_index, bucket);
        EACH(const cvc_entry, entry, values)
            hold_entry(job, side, entry);
        arena_free(&scratch);
        return;
    }
    const row_list *changed = move_to_stack(job->stacks[side], stack_of(from, profile_index, bucket));
    EACH(const uint32_t, name_row, *changed) {
        compared_cvar *target = cvar_named(job, side, cvb_name(from->blob, *name_row));
        target->name_rows[side] = *name_row + 1;
        hold_winner(job, side, target);
    }
    if (job->limit_patches[side].count > 0)
        clamp_entries(job, side, profile_index, bucket);
}

static void update_differing(comparer *job)
{
    size_t kept = 0;
    EACH(compared_cvar *const, target, job->differing)
        if ((*target)->touched_in != job->pass)
            job->differing.items[kept++] = *target;
    job->differing.count = kept;
    EACH(compared_cvar *const, target, job->touched) {
        delta *found = is_plainly_same(*target) ? NULL : delta_of(job, *target);
        if (found) {
            (*target)->difference = (placed_delta){found, line_behind(job, *target)};
            PUSH(job->scratch, job->differing, *target);
        }
    }
}

static void list_deltas(comparer *job, profile_pair profiles, cvc_bucket bucket, delta_list *list)
{
    const uint32_t indices[SIDES] = {profiles.before, profiles.after};
    start_pass(job);
    for (int side = 0; side < SIDES; side++)
        take_values(job, side, indices[side], bucket);
    update_differing(job);
    list->count = 0;
    EACH(compared_cvar *const, target, job->differing)
        PUSH(job->scratch, *list, (*target)->difference);
}

static void note_delta(comparer *job, const placed_delta *item, uint32_t profile_index)
{
    delta *found = item->delta;
    found->shape.buckets = found->buckets == job->pair->comparison->buckets ? 0 : found->buckets;
    change **latest = &found->by_buckets[found->shape.buckets != 0];
    if (!*latest || (*latest)->buckets != found->shape.buckets)
        *latest = note_change(job->pair, found->shape);
    change_scope *scope = &LAST((*latest)->scopes);
    if (scope->profiles.count == 0 || LAST(scope->profiles) != profile_index)
        PUSH(job->pair->comparison->memory, scope->profiles, profile_index);
    if (found->shape.buckets != 0 || !same_place(found->noted, item->at))
        note_line(job->pair, *latest, item->at);
    found->noted = found->shape.buckets == 0 ? item->at : found->noted;
}

/* Fills `sets`, and returns how many there are. */
static size_t gather_buckets(comparer *job, profile_pair profiles)
{
    size_t count = 0;
    for (unsigned bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++) {
        if (!(job->pair->comparison->buckets >> bucket & 1))
            continue;
        uint64_t stacks = (uint64_t)stack_of(job->sides[BEFORE], profiles.before, bucket) << 32 |
                          stack_of(job->sides[AFTER], profiles.after, bucket);
        /* Buckets that share a stack may still have other limits. */
        if (job->limit_patches[BEFORE].count + job->limit_patches[AFTER].count > 0)
            stacks = bucket;
        bucket_set *set = job->sets;
        while (set < job->sets + count && set->stacks != stacks)
            set++;
        if (set == job->sets + count) {
            count++;
            set->stacks = stacks;
            set->buckets = 0;
            list_deltas(job, profiles, (cvc_bucket)bucket, &set->deltas);
        }
        set->buckets |= 1U << bucket;
    }
    return count;
}

static void compare_profile(comparer *job, profile_pair profiles)
{
    size_t count = gather_buckets(job, profiles);
    for (size_t i = 0; i < count; i++)
        EACH(const placed_delta, item, job->sets[i].deltas)
            item->delta->buckets = 0;
    for (size_t i = 0; i < count; i++)
        EACH(const placed_delta, item, job->sets[i].deltas)
            item->delta->buckets |= job->sets[i].buckets;
    for (size_t i = 0; i < count; i++)
        EACH(const placed_delta, item, job->sets[i].deltas)
            note_delta(job, item, profiles.after);
}

/* False once neither side has the level. */
static bool compare_level(comparer *job, const char *group_name, int32_t level)
{
    bool exists = false;
    start_pass(job);
    for (int side = 0; side < SIDES; side++) {
        const cvc_blob *blob = job->sides[side]->blob;
        cvc_walk walk;
        uint32_t index;
        if (find_blob_group(job->sides[side], group_name, &index) &&
            cvc_walk_level(&walk, blob, index, level) == CVC_OK) {
            take_entries(job, side, &walk);
            exists = true;
        }
    }
    EACH(compared_cvar *, target, job->touched) {
        const cvc_entry *before = held_on(*target, BEFORE);
        const cvc_entry *after = held_on(*target, AFTER);
        change wanted = {.kind = CHANGE_LEVEL,
                         .subject = (*target)->name,
                         .group = group_name,
                         .level = level,
                         .before = before ? before->text : NULL,
                         .after = after ? after->text : NULL,
                         .lines_are_old = !after};
        if (!same_text_or_number(*target, wanted.before, wanted.after))
            note_line(job->pair, note_change(job->pair, wanted), line_behind(job, *target));
    }
    return exists;
}

/* A group that is gone has no levels to list. */
static void compare_levels(comparer *job)
{
    /* A level is compared on its own, without the last profile's stack under it. */
    EACH(compared_cvar *const, target, job->cvars) {
        for (int side = 0; side < SIDES; side++) {
            (*target)->name_rows[side] = 0;
            (*target)->held[side].text = NULL;
        }
    }
    cvc_group_info info;
    for (uint32_t i = 0; cvc_blob_group(job->sides[AFTER]->blob, i, &info) == CVC_OK; i++)
        for (int32_t level = 0; compare_level(job, info.name, level);)
            level++;
}

static void compare_defaults(const comparer *job)
{
    EACH(compared_cvar *const, item, job->cvars) {
        const compared_cvar *target = *item;
        change wanted = {.kind = CHANGE_DEFAULT,
                         .subject = target->name,
                         .before = target->defaults[BEFORE],
                         .after = target->defaults[AFTER]};
        if (!wanted.before || !wanted.after || same_text_or_number(target, wanted.before, wanted.after))
            continue;
        const model *tree_after = job->sides[AFTER]->model;
        const schema_entry *entry = tree_after ? map_get(&tree_after->project->schema.by_name, target->name) : NULL;
        note_line(job->pair, note_change(job->pair, wanted), entry ? entry->at : NOWHERE);
    }
}

void compare_values(const platform_pair *pair)
{
    comparer job = {.pair = pair, .scratch = pair->scratch, .sides = {pair->before, pair->after}, .deltas.exact = true};
    start_side(&job, AFTER);
    start_side(&job, BEFORE);
    EACH(const profile_pair, profiles, pair->profiles)
        compare_profile(&job, *profiles);
    compare_defaults(&job);
    if (pair->comparison->only_profiles.count == 0)
        compare_levels(&job);
}
