/* The runtime, given a blob, must end up exactly where the compiler's trace does.
 * Arguments: a folder to write in, and the folder of real config trees. */
#include "../unit/support.h"
#include "boot/trace.h"
#include "emit/bake.h"
#include "query/blob_boot.h"
#include "tree_generator.h"

enum { TREES = 360, SHIPPED_TREES = 120, LEVEL_CHANGES = 5 };

static const char *scratch_folder;
static const char *corpus_folder;

typedef struct pair {
    const char *label;
    trace *trace;
    cvc_blob blob;
    cvc_registry *registry;
    cvc_var **vars; /* By cvar. */
} pair;

/* A cvar that is limited, or counts levels, is never a bool: the trace would read it as any number. */
static cvc_type type_for(const cvar *target)
{
    static const cvc_type types[] = {CVC_TYPE_STRING, CVC_TYPE_INT, CVC_TYPE_FLOAT, CVC_TYPE_BOOL};
    bool can_be_bool = !target->is_limited && !target->is_sg_named;
    return types[target->id % (COUNT_OF(types) - !can_be_bool)];
}

static bool fits(const setting *item, cvc_type type)
{
    return !item || cvc_value_fits(cvc_slice_of(item->value->text), type);
}

/* The trace limits a value as it is written, and a typed variable as it is read. They agree if reading loses nothing.
 */
static bool is_limited_alike(const trace *t, const cvar *target, cvc_type type)
{
    limit_pair limits = limits_of(t, target);
    const event *chosen = unclamped_winner(t, target);
    if (type == CVC_TYPE_STRING || (!limits.min && !limits.max))
        return true;
    bool is_known = chosen ? fits(chosen->setting, type) : target->schema && target->schema->default_text;
    return is_known && fits(limits.min, type) && fits(limits.max, type);
}

static bool reads_as(const cvc_var *var, cvc_type type, cvc_number expected)
{
    if (type == CVC_TYPE_FLOAT)
        return !(cvc_get_float(var) < expected.as_float || cvc_get_float(var) > expected.as_float);
    return type == CVC_TYPE_BOOL ? cvc_get_bool(var) == (expected.as_int != 0) : cvc_get_int(var) == expected.as_int;
}

static void compare_winner(const pair *both, const cvar *target)
{
    const trace *t = both->trace;
    const cvc_var *var = both->vars[target->id];
    cvc_type type = target->group ? CVC_TYPE_STRING : type_for(target);
    if (!is_limited_alike(t, target, type))
        return;
    const event *winner = winner_of(t, target);
    cvc_layer layer = {0};
    for (uint32_t i = 0; cvc_get_layer(both->registry, var, i, &layer) == CVC_OK && !layer.wins;)
        i++;
    bool is_set = layer.source != CVC_FROM_DEFAULT;
    bool is_clamped_level = target->group && !target->group->is_resolution && layer.source == CVC_FROM_HOST;
    const char *text = is_clamped_level ? cvc_get_text(both->registry, var, layer.buffer) : layer.text;
    cvc_limit_kind kind;
    cvc_limit limit;
    if (deciding_limit_of(both->registry, var, &kind, &limit)) {
        is_set = true;
        text = cvc_get_text(both->registry, var, layer.buffer);
        assert_true(same_value(new_value(t->model->memory, cvc_slice_of(text)),
                               new_value(t->model->memory, cvc_slice_of(limit.text))));
        text = limit.text;
    }
    bool agrees = is_set == (winner != NULL);
    if (agrees && winner) {
        const cvar_value *expected = winner->setting->value;
        agrees = layer.set_by == winner->set_by &&
                 (type == CVC_TYPE_STRING ? strcmp(text, expected->text) == 0 : reads_as(var, type, expected->number));
    }
    if (!agrees)
        fail_msg("%s, %s, %s: the %s %s is '%s' by %s in the runtime, and '%s' by %s in the trace", both->label,
                 t->profile->name, cvc_bucket_name(t->bucket), cvc_type_name(type), target->name, text,
                 cvc_set_by_name(layer.set_by), winner ? winner->setting->value->text : "unset",
                 winner ? cvc_set_by_name(winner->set_by) : "nothing");
}

static void compare_winners(const pair *both)
{
    EACH(cvar *const, item, both->trace->model->cvars)
        compare_winner(both, *item);
}

/* What an unset would uncover must be right too, and so must a host's plain assignment of every entry. */
static void compare_entries(const pair *both, uint32_t row)
{
    enum { TAGS = CVC_BY_CONSOLE / CVC_BY_DEVICE_DEFAULT + 1 };
    const trace *t = both->trace;
    arena memory = {0};
    const char **held = NEW_ARRAY(&memory, const char *, t->model->cvars.count *TAGS);
    cvc_set_by strongest = CVC_BY_CONSTRUCTOR;
    cvc_walk walk;
    assert_int_equal(cvc_walk_all(&walk, &both->blob, row, t->bucket), CVC_OK);
    for (cvc_entry entry; cvc_walk_next(&walk, &entry); strongest = entry.set_by) {
        assert_true(entry.set_by >= strongest);
        held[find_cvar(t->model, entry.name)->id * TAGS + entry.set_by / CVC_BY_DEVICE_DEFAULT] = entry.text;
    }
    for (size_t i = 0; i < t->model->cvars.count * TAGS; i++) {
        const event *holder =
            holder_of(t, t->model->cvars.items[i / TAGS], (cvc_set_by)(i % TAGS * CVC_BY_DEVICE_DEFAULT));
        if (holder ? !held[i] || strcmp(held[i], holder->setting->value->text) != 0 : held[i] != NULL)
            fail_msg("%s, %s: the blob has another value of %s at tag %zu", both->label, t->profile->name,
                     t->model->cvars.items[i / TAGS]->name, i % TAGS * CVC_BY_DEVICE_DEFAULT);
    }
    arena_free(&memory);
}

static void change_levels(const pair *both, uint64_t *seed)
{
    static const cvc_set_by tags[] = {CVC_BY_GAME_SETTING, CVC_BY_CONSOLE};
    const model *m = both->trace->model;
    for (int i = 0; i < LEVEL_CHANGES; i++) {
        const group *g = m->groups.items[random_below(seed, m->groups.count)];
        const char *text =
            arena_format(m->memory, "%d", ((int)random_below(seed, 8) - 1) * (g->is_resolution ? 25 : 1));
        cvc_set_by set_by = RANDOM_ITEM(seed, tags);
        int32_t level = cvc_value_parse_int(cvc_slice_of(text));
        bool is_clamped = !g->is_resolution && m->dialect->groups_come_from_sections;
        const char *held =
            is_clamped ? arena_format(m->memory, "%d", cvc_value_clamp(level, 0, g->level_count - 1)) : text;
        trace_set_text(both->trace, g->cvar, held, set_by, NOWHERE);
        assert_true(cvc_set_text(both->registry, both->vars[g->cvar->id], text, set_by, 0) >= 0);
        compare_winners(both);
    }
    EACH(group *, g, m->groups)
        for (size_t i = 0; i < COUNT_OF(tags); i++)
            assert_true(cvc_unset(both->registry, both->vars[(*g)->cvar->id], tags[i], CVC_UNSET_KEEP_BLOB) >= 0);
}

/* `added` may be NULL. */
static void start_runtime(pair *both, const model *m, const cvc_overlay *added)
{
    assert_int_equal(cvc_create(NULL, &both->registry), CVC_OK);
    assert_int_equal(cvc_load_blob(both->registry, &both->blob, NULL, CVC_BUCKET_DEFAULT), CVC_OK);
    if (added)
        assert_int_equal(cvc_add_overlay(both->registry, added), CVC_OK);
    both->vars = NEW_ARRAY(m->memory, cvc_var *, m->cvars.count);
    EACH(cvar *const, item, m->cvars) {
        cvc_var_desc desc = {.name = (*item)->name, .type = type_for(*item), .flags = CVC_FLAG_SCALABILITY};
        desc.default_text = (*item)->schema ? (*item)->schema->default_text : NULL;
        both->vars[(*item)->id] = cvc_find(both->registry, desc.name);
        if (!both->vars[(*item)->id])
            assert_true(cvc_register(both->registry, &desc, &both->vars[(*item)->id]) >= 0);
    }
}

/* With a seed, levels are changed after each boot. Returns how many boots were compared. */
static size_t compare_project(const setup *options, const char *platform_name, const char *label, uint64_t *seed)
{
    session run;
    session_start(&run);
    project *p = open_project(&run, options);
    platform *target = p ? choose_platform(p, platform_name) : NULL;
    const model *m = target ? build_model(p, target) : NULL;
    bake_options how = options_for_build(p ? p->build : BUILD_DEVELOPMENT);
    pair both = {.label = label};
    cvc_slice bytes;
    if (!m || !bake_blob(m, &how, &bytes) || !open_baked(m, bytes, &both.blob)) {
        fail_msg("%s does not bake for %s: %s", label, platform_name, LAST(run.diags.findings)->message);
        return 0;
    }
    both.trace = trace_start(m);
    start_runtime(&both, m, NULL);
    size_t boots = m->platform_profiles.count * CVC_BUCKET_COUNT;
    for (size_t i = 0; i < boots; i++) {
        const profile *chosen = m->platform_profiles.items[i / CVC_BUCKET_COUNT];
        cvc_bucket bucket = (cvc_bucket)(i % CVC_BUCKET_COUNT);
        assert_true(trace_profile(both.trace, chosen, bucket));
        assert_int_equal(cvc_apply_profile(both.registry, chosen->name, bucket), CVC_OK);
        compare_winners(&both);
        compare_entries(&both, (uint32_t)(i / CVC_BUCKET_COUNT));
        if (seed)
            change_levels(&both, seed);
    }
    cvc_destroy(both.registry);
    session_end(&run);
    return boots;
}

static void generated_trees_agree_at_boot_and_after_level_changes(void **state)
{
    (void)state;
    static const char *const launches[] = {"", "", "-dpcvars=r.V3=9,sg.ShadowQuality=1 -forcedpcvars=r.V4=9",
                                           "-DPFragments=F0,F1"};
    for (uint64_t number = 0; number < TREES; number++) {
        session writer;
        session_start(&writer);
        uint64_t seed = number;
        const dialect *rules = &DIALECTS[number % 2 ? random_below(&seed, DIALECT_COUNT) : 0];
        const char *folder = path_join(&writer.arena, scratch_folder, rules->needs_engine ? "unreal" : "native");
        generate_tree(&writer, folder, rules, &seed);
        setup options = {
            .source = folder, .dialect = rules->name, .build = random_below(&seed, 4) ? "development" : "shipping"};
        options.launch = RANDOM_ITEM(&seed, launches);
        assert_true(compare_project(&options, "Android",
                                    arena_format(&writer.arena, "seed %u in %s", (unsigned)number, rules->name),
                                    &seed) > 0);
        session_end(&writer);
    }
}

static const model *android_model(session *run, const setup *options)
{
    project *opened = open_project(run, options);
    assert_non_null(opened);
    const model *built = build_model(opened, choose_platform(opened, "Android"));
    assert_non_null(built);
    return built;
}

static void set_overlays_list(trace *replay, const setting_list *list)
{
    EACH(const setting, item, *list)
        if (!item->cvar->is_cheat && find_cvar(replay->model, item->cvar->name))
            trace_set_text(replay, find_cvar(replay->model, item->cvar->name), item->value->text,
                           item->cvar->group ? CVC_BY_SCALABILITY : CVC_BY_PLUGIN_HIGH_PRIORITY, NOWHERE);
}

/* An overlay's entries as plain sets after boot, those of ancestors first. */
static void set_overlays_entries(trace *replay, const overlay *added, const profile *at)
{
    if (!at) {
        set_overlays_list(replay, added->console_variables);
        return;
    }
    set_overlays_entries(replay, added, at->parent);
    const profile *named = find_profile(added->model, at->name);
    if (named) {
        set_overlays_list(replay, &named->own[PLAIN_LIST]);
        set_overlays_list(replay, &named->own[replay->bucket]);
    }
}

/* Flips states in the runtime, in any order, and has the trace's boots enter those that are then active. */
static void change_states(const pair *both, uint64_t *seed)
{
    const model *built = both->trace->model;
    name_list *active = &built->project->setup.states;
    cvc_state_info info;
    for (uint32_t left = random_below(seed, 4); left > 0; left--) {
        assert_int_equal(cvc_get_state(both->registry, random_below(seed, built->states.count), &info), CVC_OK);
        assert_int_equal((info.is_active ? cvc_leave_state : cvc_enter_state)(both->registry, info.name), CVC_OK);
    }
    active->count = 0;
    for (uint32_t i = 0; cvc_get_state(both->registry, i, &info) == CVC_OK; i++)
        if (info.is_active)
            PUSH(built->memory, *active, built->states.items[i]->name);
}

/* `added` may be NULL. */
static void compare_lives(const pair *both, const overlay *added, uint64_t *seed)
{
    static const cvc_bucket buckets[] = {CVC_BUCKET_DEFAULT, CVC_BUCKET_SMALLEST};
    const model *built = both->trace->model;
    for (size_t i = 0; i < built->platform_profiles.count * COUNT_OF(buckets); i++) {
        const profile *chosen = built->platform_profiles.items[i / COUNT_OF(buckets)];
        cvc_bucket bucket = buckets[i % COUNT_OF(buckets)];
        assert_int_equal(cvc_apply_profile(both->registry, chosen->name, bucket), CVC_OK);
        change_states(both, seed);
        assert_true(trace_profile(both->trace, chosen, bucket));
        if (added)
            set_overlays_entries(both->trace, added, chosen);
        compare_winners(both);
        if (!added && both->trace->states.count == 0)
            compare_entries(both, (uint32_t)(i / COUNT_OF(buckets)));
        change_levels(both, seed);
    }
}

/* The answer for an overlay comes from a twin of the game, which has the overlay's levels and state as layers. */
static void compare_shipped_tree(const char *folder, const char *label, uint64_t *seed)
{
    session run;
    session twin_run;
    session_start(&run);
    session_start(&twin_run);
    arena *memory = &run.arena;
    const model *game = android_model(&run, &(setup){.source = folder});
    pair both = {.label = label, .blob = *bake_in_memory(game), .trace = trace_start(game)};
    start_runtime(&both, game, NULL);
    compare_lives(&both, NULL, seed);
    cvc_destroy(both.registry);

    platform_list platforms = {0};
    PUSH(memory, platforms, game->platform);
    game->project->setup.states.count = 0;
    overlay_list overlays = read_overlays(game->project, &platforms, path_join(memory, folder, "Overlay"));
    assert_int_equal(overlays.count, 1);
    baked_list results = bake_overlays(&overlays, CVC_BY_PLUGIN_HIGH_PRIORITY, true);
    assert_int_equal(results.count, 1);

    setup options = {.source = folder};
    PUSH(memory, options.layers, arena_format(memory, "Scalability=%s/Overlay/Levels.ini", folder));
    PUSH(memory, options.layers, arena_format(memory, "DeviceProfiles=%s/Overlay/States.ini", folder));
    const model *twin = android_model(&twin_run, &options);
    both.label = arena_format(memory, "%s with its overlay", label);
    both.trace = trace_start(twin);
    cvc_slice bytes = results.items[0].bytes;
    start_runtime(&both, twin, &(cvc_overlay){.name = "added", .bytes = bytes.start, .size = bytes.length});
    compare_lives(&both, overlays.items, seed);
    cvc_destroy(both.registry);
    session_end(&twin_run);
    session_end(&run);
}

static void defaults_limits_states_and_overlays_agree(void **state)
{
    (void)state;
    for (uint64_t number = 0; number < SHIPPED_TREES; number++) {
        session writer;
        session_start(&writer);
        uint64_t seed = number;
        const char *folder = path_join(&writer.arena, scratch_folder, "shipped");
        generate_shipped_tree(&writer, folder, &seed);
        compare_shipped_tree(folder, arena_format(&writer.arena, "seed %u", (unsigned)number), &seed);
        session_end(&writer);
    }
}

static void real_projects_agree_on_every_profile_and_bucket(void **state)
{
    (void)state;
    if (os_kind_of(corpus_folder) != OS_FOLDER)
        skip();
    session run;
    session_start(&run);
    cvc_slice rest;
    cvc_slice line;
    size_t boots = 0;
    assert_true(read_bytes(&run, path_join(&run.arena, corpus_folder, "projects.tsv"), &rest));
    for (cvc_text_cut(&rest, '\n', &line); cvc_text_cut(&rest, '\n', &line);) {
        const char *cells[3];
        for (size_t i = 0; i < COUNT_OF(cells); i++) {
            cvc_slice cell;
            cvc_text_cut(&line, '\t', &cell);
            cells[i] = arena_copy(&run.arena, cell);
        }
        setup options = {.source = path_join(&run.arena, corpus_folder, cells[0]),
                         .engine = path_join(&run.arena, corpus_folder, cells[1]),
                         .dialect = cells[2]};
        boots +=
            compare_project(&options, "Windows", cells[0], NULL) + compare_project(&options, "Android", cells[0], NULL);
    }
    print_message("compared %zu boots\n", boots);
    assert_true(boots > 0);
    session_end(&run);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_trees_agree_at_boot_and_after_level_changes),
        cmocka_unit_test(defaults_limits_states_and_overlays_agree),
        cmocka_unit_test(real_projects_agree_on_every_profile_and_bucket),
    };
    if (argc != 3)
        return 2;
    scratch_folder = argv[1];
    corpus_folder = argv[2];
    return cmocka_run_group_tests(tests, NULL, NULL);
}
