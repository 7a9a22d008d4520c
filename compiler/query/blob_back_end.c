/* Answers from a blob. The real runtime boots it, so the values are those that a game reads. */
#include "emit/doubts.h"
#include "query/back_end.h"
#include "query/blob_boot.h"
#include "query/devices/rule_trial.h"

enum { MALLOC_ALIGNMENT = 16, LARGE_BLOCK = 4096 };

static cvc_blob_info info_of(const query_source *from)
{
    cvc_blob_info info;
    cvc_blob_describe(from->blob, &info);
    return info;
}

/* The names were checked against the blob when it was opened. */
static platform_list baked_platform(const query_source *from, const name_list *names)
{
    (void)names;
    platform_list only = {0};
    PUSH(&from->run->arena, only, NEW(&from->run->arena, platform));
    only.items[0]->name = info_of(from).platform;
    return only;
}

static bool open_platform(device_view *view, platform *target, const question *asked)
{
    (void)asked;
    cvc_blob_info info = info_of(view->source);
    view->label = (boot_label){.platform = target->name, .build = info.build, .dialect = info.dialect};
    return true;
}

static const cvc_blob *own_rules(const device_view *view)
{
    return view->source->blob;
}

static listed_profiles baked_profiles(const device_view *view)
{
    listed_profiles profiles = {0};
    uint32_t default_row = info_of(view->source).default_profile;
    cvc_profile_info item;
    for (uint32_t row = 0; cvc_blob_profile(view->source->blob, row, &item) == CVC_OK; row++)
        PUSH(view->memory, profiles,
             (listed_profile){.name = item.name,
                              .parent = item.parent,
                              .device_type = item.device_type,
                              .is_default = row == default_row});
    return profiles;
}

static void take_row(device_view *view, uint32_t row)
{
    cvc_profile_info chosen;
    cvc_blob_profile(view->source->blob, row, &chosen);
    view->label.profile = chosen.name;
}

static bool take_named_profile(device_view *view, const char *name)
{
    uint32_t row;
    if (cvc_blob_find_profile(view->source->blob, name, &row) == CVC_OK) {
        take_row(view, row);
        return true;
    }
    name_list names = {0};
    listed_profiles profiles = baked_profiles(view);
    EACH(const listed_profile, item, profiles)
        PUSH(view->memory, names, item->name);
    report_unknown(view->diags, NOWHERE, "profile", name, names.items, names.count);
    return false;
}

static bool take_own_profile(device_view *view)
{
    const char *launch = view->source->setup.launch;
    cvc_slice launched;
    if (!launch || !cvc_text_launch_profile(cvc_slice_of(launch), &launched)) {
        take_row(view, info_of(view->source).default_profile);
        return true;
    }
    rulebook book = open_rulebook(view->memory, view->source->blob, NULL);
    fact_list facts = {0};
    cvc_match match;
    read_facts(view->diags, &(question){0}, launch, book.blob, &facts);
    if (!match_facts(view->diags, &book, &facts, NOWHERE, &match))
        return false;
    take_row(view, match.profile);
    view->bucket = match.bucket;
    return true;
}

static void doubt_profile(const device_view *view, const char *profile_name)
{
    uint32_t row;
    if (cvc_blob_find_profile(view->source->blob, profile_name, &row) == CVC_OK)
        report_profile_doubts(view->diags, view->source->blob, row);
}

static void doubt_values(const device_view *view, const char *cvar_name)
{
    report_value_doubts(view->diags, view->source->blob, cvar_name);
}

static void doubt_selection(const device_view *view)
{
    report_selection_doubts(view->diags, view->source->blob);
}

/* The registry lives in the session's arena like every answer, so nothing has to destroy it. Each boot borrows a large
 * undo log, so large blocks are used again. */
typedef struct block_header {
    size_t size;
    struct block_header *next_free;
} block_header;

typedef struct registry_heap {
    arena *memory;
    block_header *free_blocks;
} registry_heap;

static void *allocate_in_arena(void *user, size_t size)
{
    registry_heap *heap = user;
    for (block_header **link = &heap->free_blocks; size >= LARGE_BLOCK && *link; link = &(*link)->next_free) {
        block_header *block = *link;
        if (block->size >= size) {
            *link = block->next_free;
            return block + 1;
        }
    }
    char *start = (char *)arena_uninitialized(heap->memory, sizeof(block_header) + MALLOC_ALIGNMENT + size);
    start += sizeof(block_header);
    block_header *aligned = (void *)(start + MALLOC_ALIGNMENT - (uintptr_t)start % MALLOC_ALIGNMENT);
    aligned[-1].size = size;
    return aligned;
}

static void release_in_arena(void *user, void *bytes)
{
    registry_heap *heap = user;
    block_header *block = (block_header *)bytes - 1;
    if (block->size >= LARGE_BLOCK) {
        block->next_free = heap->free_blocks;
        heap->free_blocks = block;
    }
}

static bool start_registry(device_view *view)
{
    registry_heap *heap = NEW(view->memory, registry_heap);
    heap->memory = view->memory;
    cvc_desc desc = {.allocator = {allocate_in_arena, release_in_arena, heap}};
    if (cvc_create(&desc, &view->registry) != CVC_OK)
        out_of_memory();
    return boot_registry(view, view->registry, REGISTER_AS_TEXT);
}

static bool start_platform(device_view *view)
{
    take_row(view, info_of(view->source).default_profile);
    return start_registry(view);
}

static void start_watching(cvar_watch *watch)
{
    const device_view *view = watch->view;
    const cvc_blob *blob = view->source->blob;
    map by_name = {0};
    EACH(watched_cvar, target, *watch) {
        target->handle = cvc_find(view->registry, target->name);
        map_put(watch->memory, &by_name, target->name, target);
    }
    watch->by_number = NEW_ARRAY(watch->memory, watched_cvar *, cvb_count(blob, CVB_NAMES));
    for (uint32_t row = 0; row < cvb_count(blob, CVB_NAMES); row++)
        watch->by_number[row] = map_get(&by_name, cvb_name(blob, row));
}

/* Buckets that share a stack may still have other limits. */
static unsigned buckets_alike(const cvc_blob *blob, uint32_t row, cvc_bucket bucket)
{
    if (cvb_count(blob, CVB_PATCHES) > 0)
        return 1U << bucket;
    uint32_t stack = cvb_field(blob, CVB_PROFILES, row, CVB_PROFILE_STACKS + (size_t)bucket);
    unsigned alike = 0;
    for (size_t other = 0; other < CVC_BUCKET_COUNT; other++)
        alike |= (unsigned)(cvb_field(blob, CVB_PROFILES, row, CVB_PROFILE_STACKS + other) == stack) << other;
    return alike;
}

/* Rows of CVB_SPAN_REFS. */
typedef struct ref_range {
    uint32_t first, end;
} ref_range;

static ref_range refs_of_stack(const cvc_blob *blob, uint32_t stack)
{
    uint32_t first = cvb_field(blob, CVB_STACKS, stack, CVB_FIRST);
    return (ref_range){first, first + cvb_field(blob, CVB_STACKS, stack, CVB_LENGTH)};
}

static void touch_spans(cvar_watch *watch, const cvc_blob *blob, ref_range refs)
{
    for (uint32_t ref = refs.first; ref < refs.end; ref++) {
        uint32_t span = cvb_field(blob, CVB_SPAN_REFS, ref, 0);
        uint32_t first = cvb_field(blob, CVB_SPANS, span, CVB_FIRST);
        for (uint32_t entry = first; entry < first + cvb_field(blob, CVB_SPANS, span, CVB_LENGTH); entry++)
            touch_watched(watch, cvb_field(blob, CVB_ENTRIES, entry, CVB_ENTRY_NAME));
    }
}

/* Spans that both stacks have, in the same order, change nothing by themselves. */
static void touch_difference(cvar_watch *watch, const cvc_blob *blob, uint32_t stack)
{
    ref_range old = refs_of_stack(blob, watch->stack);
    ref_range now = refs_of_stack(blob, stack);
    for (uint32_t ref = now.first; ref < now.end; ref++) {
        uint32_t twin = old.first;
        while (twin < old.end && cvb_field(blob, CVB_SPAN_REFS, twin, 0) != cvb_field(blob, CVB_SPAN_REFS, ref, 0))
            twin++;
        if (twin == old.end) {
            touch_spans(watch, blob, (ref_range){ref, ref + 1});
        } else {
            touch_spans(watch, blob, (ref_range){old.first, twin});
            old.first = twin + 1;
        }
    }
    touch_spans(watch, blob, old);
}

/* Otherwise a boot may go through patches, or apply levels that were not baked. */
static bool boots_from_stack_alone(const query_source *from)
{
    const setup *options = &from->setup;
    bool host_sets_values = options->launch || options->user_settings || options->sets.count > 0;
    return !host_sets_values && from->overlays.count == 0 && cvb_count(from->blob, CVB_PATCHES) == 0;
}

static unsigned visit(cvar_watch *watch, const char *profile_name)
{
    device_view *view = watch->view;
    const cvc_blob *blob = view->source->blob;
    uint32_t row = 0;
    cvc_blob_find_profile(blob, profile_name, &row);
    take_row(view, row);
    cvc_status status = cvc_apply_profile(view->registry, profile_name, view->bucket);
    if (status == CVC_ERR_NO_MEMORY)
        out_of_memory();
    if (status < 0) {
        report(view->diags, CODE_BAD_BLOB, NOWHERE, "%s: %s", profile_name, cvc_status_text(status));
        return 0;
    }
    uint32_t stack = cvb_field(blob, CVB_PROFILES, row, CVB_PROFILE_STACKS + (size_t)view->bucket);
    if (boots_from_stack_alone(view->source))
        touch_difference(watch, blob, stack);
    else
        EACH(watched_cvar, target, *watch)
            PUSH(watch->memory, watch->touched, target);
    watch->stack = stack;
    return buckets_alike(blob, row, view->bucket);
}

static const char *name_of(const cvc_var *var)
{
    cvc_var_info info;
    cvc_describe(var, &info);
    return info.name;
}

/* The path is the one that the blob keeps as the origin. Equal lines are equal places. */
static place place_of_line(const device_view *view, const char *file, uint32_t line)
{
    if (!file)
        return NOWHERE;
    arena *lasting = &view->source->run->arena;
    map_slot *slot = map_insert_copy(lasting, view->origins, BYTES_OF(file));
    if (!slot->pointer)
        slot->pointer = source_named(lasting, file);
    return (place){slot->pointer, line};
}

static held_limit limit_held(const device_view *view, cvc_limit_kind limit_kind, const cvc_limit *limit)
{
    list_kind kind = limit_kind == CVC_LIMIT_MIN ? LIST_MIN : LIST_MAX;
    buffer owner = {.memory = view->memory};
    buffer_add_text(&owner, LIST_KEYS[kind]);
    if (limit->state)
        buffer_add_format(&owner, " of state %s", limit->state);
    else if (limit->profile)
        buffer_add_format(&owner, " of profile %s", limit->profile);
    if (limit->overlay)
        buffer_add_format(&owner, " in overlay %s", limit->overlay);
    return (held_limit){
        kind,           limit->text,         buffer_text(&owner), place_of_line(view, limit->file, limit->line),
        limit->decides, limit->state != NULL};
}

static const char *route_of_layer(arena *memory, const cvc_layer *layer)
{
    if (layer->state && layer->overlay)
        return arena_format(memory, "state %s in overlay %s", layer->state, layer->overlay);
    if (layer->state || layer->overlay)
        return arena_format(memory, layer->state ? "state %s" : "overlay %s",
                            layer->state ? layer->state : layer->overlay);
    return layer->source == CVC_FROM_BLOB ? "baked" : "given at run time";
}

/* Such a group is at its default level without any entry saying so. */
static bool is_overlays_group(const device_view *view, const cvc_var *var)
{
    const cvc_blob *game = view->source->game_blob;
    cvc_group_info info;
    for (uint32_t i = game ? cvb_count(game, CVB_GROUPS) : 0;
         game && cvc_blob_group(view->source->blob, i, &info) == CVC_OK; i++)
        if (same_name(info.cvar, name_of(var)))
            return true;
    return false;
}

static bool value_of(const device_view *view, const cvc_var *var, held_value *found)
{
    cvc_layer layer;
    cvc_limit_kind kind;
    cvc_limit limit;
    bool is_set = winning_layer(view->registry, var, &layer);
    if (deciding_limit_of(view->registry, var, &kind, &limit)) {
        held_limit held = limit_held(view, kind, &limit);
        *found =
            (held_value){name_of(var), held.value, is_set ? layer.set_by : CVC_BY_CONSTRUCTOR, held.at, held.route};
        return true;
    }
    if (!is_set && is_overlays_group(view, var)) {
        const char *level = copy_text(view->memory, cvc_get_text(view->registry, var, layer.buffer));
        *found = (held_value){name_of(var), level, CVC_BY_CONSTRUCTOR, NOWHERE, NULL};
        return true;
    }
    if (!is_set)
        return false;
    *found = (held_value){name_of(var), copy_text(view->memory, layer.text), layer.set_by,
                          place_of_line(view, layer.file, layer.line), NULL};
    return true;
}

static value_list registered_values(const device_view *view)
{
    value_list values = {0};
    held_value found;
    size_t cursor = 0;
    for (const cvc_var *var; (var = cvc_next(view->registry, &cursor)) != NULL;)
        if (value_of(view, var, &found))
            PUSH(view->memory, values, found);
    return values;
}

static bool find_value(const device_view *view, const char *name, held_value *found)
{
    const cvc_var *var = cvc_find(view->registry, name);
    return var && value_of(view, var, found);
}

static bool read_watched(const device_view *view, const void *var, held_value *held,
                         held_limit limits[LIMIT_KIND_COUNT])
{
    value_of(view, var, held);
    cvc_limit limit;
    for (cvc_limit_kind kind = CVC_LIMIT_MIN; kind <= CVC_LIMIT_MAX; kind++)
        if (cvc_get_limit(view->registry, var, kind, &limit) == CVC_OK)
            limits[kind] = limit_held(view, kind, &limit);
    return limits[CVC_LIMIT_MIN].value || limits[CVC_LIMIT_MAX].value;
}

static const char *loss_reason(arena *memory, const cvc_layer *loser, const held_value *winner)
{
    if (loser->set_by == winner->set_by)
        return "a value given at run time beats a baked one";
    return arena_format(memory, "%s outranks %s", cvc_set_by_name(winner->set_by), cvc_set_by_name(loser->set_by));
}

/* Strongest first, and without layer 0, which is the default. */
static contender_list contenders_of(const device_view *view, const cvc_var *var)
{
    contender_list sets = {0};
    held_value winner;
    if (!value_of(view, var, &winner))
        return sets;
    if (winner.limit)
        PUSH(view->memory, sets,
             (contender){winner.value, cvc_set_by_name(winner.set_by), winner.at, winner.limit, NULL});
    cvc_layer layer;
    uint32_t count = 1;
    while (cvc_get_layer(view->registry, var, count, &layer) == CVC_OK)
        count++;
    while (--count > 0 && cvc_get_layer(view->registry, var, count, &layer) == CVC_OK) {
        contender set = {.value = winner.value,
                         .set_by = cvc_set_by_name(layer.set_by),
                         .at = place_of_line(view, layer.file, layer.line),
                         .route = route_of_layer(view->memory, &layer)};
        if (!layer.wins || winner.limit) {
            set.value = copy_text(view->memory, layer.text);
            set.reason = layer.wins ? "past the limit" : loss_reason(view->memory, &layer, &winner);
        }
        PUSH(view->memory, sets, set);
    }
    return sets;
}

/* It looks through all variables, because cvc_find passes over a name that could not be registered. */
static bool explain_from_layers(const device_view *view, const char *name, explanation *found)
{
    size_t cursor = 0;
    const cvc_var *var = cvc_next(view->registry, &cursor);
    while (var && !same_name(name_of(var), name))
        var = cvc_next(view->registry, &cursor);
    if (!var)
        return false;
    found->name = name_of(var);
    found->sets = contenders_of(view, var);
    cvc_limit limit;
    for (cvc_limit_kind kind = CVC_LIMIT_MIN; kind <= CVC_LIMIT_MAX; kind++)
        if (cvc_get_limit(view->registry, var, kind, &limit) == CVC_OK)
            PUSH(view->memory, found->limits, limit_held(view, kind, &limit));
    cvc_schema_entry entry;
    for (uint32_t i = 0; cvc_blob_schema(view->source->blob, i, &entry) == CVC_OK; i++) {
        if (same_name(entry.name, name)) {
            found->default_text = entry.default_text;
            found->help = entry.help;
        }
    }
    return true;
}

static name_list known_names(const device_view *view)
{
    name_list known = {0};
    size_t cursor = 0;
    for (const cvc_var *var; (var = cvc_next(view->registry, &cursor)) != NULL;)
        PUSH(view->memory, known, name_of(var));
    SORT(known, compare_name_items);
    return known;
}

static device_textures baked_textures(const device_view *view, int32_t quality_level)
{
    uint32_t row = 0;
    cvc_blob_find_profile(view->source->blob, view->label.profile, &row);
    return textures_of_blob(view->memory, view->source->blob, row, view->bucket, quality_level);
}

/* A blob keeps only winners. */
static void find_texture_losers(const device_view *view, texture_explanation *found)
{
    (void)view;
    (void)found;
}

static value_list values_of_level(const device_view *view, uint32_t index, int32_t level, int32_t level_count)
{
    const cvc_blob *blob = view->source->blob;
    value_list values = {0};
    uint32_t ref;
    if (!cvc_format_level_span(blob, index, level, level_count, &ref))
        return values;
    uint32_t span = cvb_field(blob, CVB_SPAN_REFS, ref, 0);
    for (uint32_t i = 0; i < cvb_field(blob, CVB_SPANS, span, CVB_LENGTH); i++) {
        cvc_entry entry;
        cvc_format_entry(blob, cvb_field(blob, CVB_SPANS, span, CVB_FIRST) + i, &entry);
        PUSH(view->memory, values,
             (held_value){entry.name, entry.text, CVC_BY_SCALABILITY, place_of_line(view, entry.file, entry.line),
                          NULL});
    }
    return values;
}

static value_list level_values(const device_view *view, const listed_group *listed, int32_t level)
{
    const cvc_blob *blob = view->source->blob;
    cvc_group_info baked;
    for (uint32_t i = 0; cvc_blob_group(blob, i, &baked) == CVC_OK; i++)
        if (same_name(baked.name, listed->name))
            return values_of_level(view, i, level, listed->level_count);
    return (value_list){0};
}

static name_list members_of(const device_view *view, uint32_t index, int32_t level_count)
{
    name_list members = {0};
    for (int32_t level = 0; level < level_count; level++) {
        value_list values = values_of_level(view, index, level, level_count);
        EACH(const held_value, item, values)
            PUSH(view->memory, members, item->name);
    }
    return members;
}

static const cvar_value *limit_value(const device_view *view, const char *name, cvc_limit_kind kind)
{
    const cvc_var *var = cvc_find(view->registry, name);
    cvc_limit limit;
    if (!var || cvc_get_limit(view->registry, var, kind, &limit) != CVC_OK)
        return NULL;
    return new_value(view->memory, cvc_slice_of(limit.text));
}

/* Whether a limit gives a member the same value at every level that the player can choose. */
static bool is_flattened(const device_view *view, uint32_t index, const cvc_group_state *state, const char *name)
{
    limit_values limits = {limit_value(view, name, CVC_LIMIT_MIN), limit_value(view, name, CVC_LIMIT_MAX),
                           cvc_format_detail(view->source->blob, name, CVB_UNLIMITED)};
    const cvar_value *holder = NULL;
    for (int32_t level = state->min_level; level <= state->max_level; level++) {
        const cvar_value *reached = NULL;
        value_list values = values_of_level(view, index, level, state->level_count);
        EACH(const held_value, item, values)
            if (same_name(item->name, name))
                reached = limit_reached(limits, new_value(view->memory, cvc_slice_of(item->value)));
        if (!reached || (holder && holder != reached))
            return false;
        holder = reached;
    }
    return true;
}

/* The runtime tells a menu only of the limits on the level itself. */
static bool is_locked_by_limits(const device_view *view, uint32_t index, const cvc_group_state *state,
                                const name_list *members)
{
    if (state->level_count <= 1 || state->min_level == state->max_level)
        return state->level_count > 1;
    EACH(const char *const, name, *members) {
        held_value member;
        bool is_pinned = find_value(view, *name, &member) && cvc_pins_member(member.set_by);
        if (!is_pinned && !is_flattened(view, index, state, *name))
            return false;
    }
    return members->count > 0 && !state->is_locked;
}

static listed_groups baked_groups(const device_view *view)
{
    const cvc_blob *blob = view->source->blob;
    const cvc_registry *registry = view->registry;
    listed_groups groups = {0};
    bool has_resolution = registry ? uses_resolution(registry, blob) : cvb_behaves(blob, CVB_USES_RESOLUTION);
    if (has_resolution) {
        PUSH(view->memory, groups, (listed_group){.name = "ResolutionQuality"});
        PUSH(view->memory, LAST(groups).members, cvb_name(blob, cvb_meta(blob, CVB_META_RESOLUTION_TARGET)));
    }
    cvc_group_info baked;
    for (uint32_t i = 0; cvc_blob_group(blob, i, &baked) == CVC_OK; i++) {
        /* A profile may give the group another number of levels. */
        cvc_group_state state = {.level_count = baked.level_count, .default_level = baked.default_level};
        if (registry)
            cvc_get_group(registry, i, &state);
        PUSH(view->memory, groups,
             (listed_group){.name = baked.name,
                            .level_count = state.level_count,
                            .default_level = state.default_level,
                            .members = members_of(view, i, state.level_count)});
        LAST(groups).is_locked_by_limits = registry && is_locked_by_limits(view, i, &state, &LAST(groups).members);
    }
    return groups;
}

const back_end BLOB_BACK_END = {
    .platforms = baked_platform,
    .open_platform = open_platform,
    .rules = own_rules,
    .take_named_profile = take_named_profile,
    .take_own_profile = take_own_profile,
    .report_profile_doubts = doubt_profile,
    .report_selection_doubts = doubt_selection,
    .report_value_doubts = doubt_values,
    .start = start_registry,
    .values = registered_values,
    .find_value = find_value,
    .explain = explain_from_layers,
    .known_names = known_names,
    .textures = baked_textures,
    .find_texture_losers = find_texture_losers,
    .start_platform = start_platform,
    .start_watch = start_watching,
    .visit = visit,
    .read_watched = read_watched,
    .level_values = level_values,
    .groups = baked_groups,
    .profiles = baked_profiles,
};
