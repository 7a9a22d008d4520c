/* The runtime, given a blob, must end up exactly where the compiler's trace does.
 * Arguments: a folder to write in, and the folder of real config trees. */
#include "../unit/support.h"
#include "boot/trace.h"
#include "emit/bake.h"
#include "tree_generator.h"

enum { TREES = 360, LEVEL_CHANGES = 5 };

static const char *scratch_folder;
static const char *corpus_folder;

typedef struct pair {
    const char *label;
    trace *trace;
    cvc_blob blob;
    cvc_registry *registry;
    cvc_var **vars; /* By cvar. */
} pair;

static void compare_winners(const pair *both)
{
    const trace *t = both->trace;
    EACH(cvar *const, item, t->model->cvars) {
        const event *winner = winner_of(t, *item);
        cvc_layer layer = {0};
        for (uint32_t i = 0;
             cvc_get_layer(both->registry, both->vars[(*item)->id], i, &layer) == CVC_OK && !layer.wins;)
            i++;
        bool is_set = layer.source != CVC_FROM_DEFAULT;
        bool is_clamped_level =
            is_set && (*item)->group && !(*item)->group->is_resolution && layer.source == CVC_FROM_HOST;
        const char *text =
            is_clamped_level ? cvc_get_text(both->registry, both->vars[(*item)->id], layer.buffer) : layer.text;
        if (winner ? !is_set || strcmp(text, winner->setting->value->text) != 0 || layer.set_by != winner->set_by
                   : is_set)
            fail_msg("%s, %s, %s: %s is '%s' by %s in the runtime, and '%s' by %s in the trace", both->label,
                     t->profile->name, cvc_bucket_name(t->bucket), (*item)->name, text, cvc_set_by_name(layer.set_by),
                     winner ? winner->setting->value->text : "unset",
                     winner ? cvc_set_by_name(winner->set_by) : "nothing");
    }
}

/* What an unset would uncover must be right too, and so must a host's plain assignment of every entry. */
static void compare_entries(const pair *both, uint32_t row)
{
    enum { TAGS = CVC_BY_CONSOLE / CVC_BY_SCALABILITY + 1 };
    const trace *t = both->trace;
    arena memory = {0};
    const char **held = NEW_ARRAY(&memory, const char *, t->model->cvars.count *TAGS);
    cvc_set_by strongest = CVC_BY_CONSTRUCTOR;
    cvc_walk walk;
    assert_int_equal(cvc_walk_all(&walk, &both->blob, row, t->bucket), CVC_OK);
    for (cvc_entry entry; cvc_walk_next(&walk, &entry); strongest = entry.set_by) {
        assert_true(entry.set_by >= strongest);
        held[find_cvar(t->model, entry.name)->id * TAGS + entry.set_by / CVC_BY_SCALABILITY] = entry.text;
    }
    for (size_t i = 0; i < t->model->cvars.count * TAGS; i++) {
        const event *holder =
            holder_of(t, t->model->cvars.items[i / TAGS], (cvc_set_by)(i % TAGS * CVC_BY_SCALABILITY));
        if (holder ? !held[i] || strcmp(held[i], holder->setting->value->text) != 0 : held[i] != NULL)
            fail_msg("%s, %s: the blob has another value of %s at tag %zu", both->label, t->profile->name,
                     t->model->cvars.items[i / TAGS]->name, i % TAGS * CVC_BY_SCALABILITY);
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

static void start_runtime(pair *both, const model *m)
{
    assert_int_equal(cvc_create(NULL, &both->registry), CVC_OK);
    assert_int_equal(cvc_load_blob(both->registry, &both->blob, NULL, CVC_BUCKET_DEFAULT), CVC_OK);
    both->vars = NEW_ARRAY(m->memory, cvc_var *, m->cvars.count);
    EACH(cvar *const, item, m->cvars) {
        cvc_var_desc desc = {.name = (*item)->name, .type = CVC_TYPE_STRING, .flags = CVC_FLAG_SCALABILITY};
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
    start_runtime(&both, m);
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
        cmocka_unit_test(real_projects_agree_on_every_profile_and_bucket),
    };
    if (argc != 3)
        return 2;
    scratch_folder = argv[1];
    corpus_folder = argv[2];
    return cmocka_run_group_tests(tests, NULL, NULL);
}
