/* Random histories of states, overlays, profiles and sets. After every step the registry has to equal a fresh boot with
 * what is still active, and a model that computes each value from nothing but that. */
#include "life_support.h"

/* Group N has the members GROUPS + 2N and the one after it. The last group, and each second member, only overlays have.
 * In some games, every group lists SHARED. */
enum { GROUPS = 3, GAME_GROUPS = 2, SHARED = 3 * GROUPS, NAMES = SHARED + 3 };
enum { LEVELS = 3, DEFAULT_LEVEL = 1, PROFILES = 3, STATES = 3, OVERLAYS = 3, ABSENT = -99, SEEDS = 60, STEPS = 60 };

/* In games with details, this value of the last name means no bound, and the one before it allows only these. */
enum { UNBOUNDED_NAME = NAMES - 1, UNLIMITED = 20, LISTED_NAME = NAMES - 2 };
#define LISTED_VALUES "0 10 20 30 40"

static const char *const NAME[NAMES] = {"sg.A", "sg.B", "sg.C", "r.A0",     "r.A1", "r.B0",
                                        "r.B1", "r.C0", "r.C1", "r.Shared", "r.P",  "r.Q"};
static const char *const PROFILE[PROFILES] = {"P0", "P1", "P2"}; /* Each is the parent of the next. */
static const char *const STATE[STATES] = {"S0", "S1", "S2"};
static const char *const OVERLAY[OVERLAYS] = {"O0", "O1", "O2"};
static const char *const LEVEL_NAME[LEVELS] = {"Low", "Mid", "High"}; /* Of the first group, in games with details. */
static const cvc_set_by HOST_TAG[] = {CVC_BY_GAME_SETTING, CVC_BY_GAME_OVERRIDE, CVC_BY_COMMANDLINE};

typedef struct model_patch {
    int values[NAMES], min[NAMES], max[NAMES];
} model_patch;

typedef struct model_overlay {
    int profile;
    cvc_set_by set_by;
    model_patch patch;
    int levels[LEVELS][NAMES];
    built_blob built;
} model_overlay;

typedef struct model {
    uint64_t seed;
    char texts[128][160];
    size_t text_count;

    bool shares, has_details;
    int levels[LEVELS][NAMES];
    model_patch profiles[PROFILES], states[STATES];
    model_overlay overlays[OVERLAYS];
    built_blob game;

    int profile;
    bool is_active[STATES];
    int added[OVERLAYS], added_count;
    int from_host[NAMES][COUNT(HOST_TAG)];
    world world;
} model;

/* ---- The model ---- */

static int group_of(int name)
{
    return name >= GROUPS && name < SHARED ? (name - GROUPS) / 2 : ABSENT;
}

static cvc_set_by tag_for(int name, cvc_set_by of_others)
{
    return name < GROUPS ? CVC_BY_SCALABILITY : of_others;
}

typedef struct contest {
    int value, tag, min, max;
} contest;

static void offer(contest *best, int value, cvc_set_by set_by)
{
    if (value != ABSENT && (int)set_by >= best->tag) {
        best->value = value;
        best->tag = (int)set_by;
    }
}

/* A contest holds its limits as ranks. */
static int rank(const model *m, int name, int value)
{
    return m->has_details && name == UNBOUNDED_NAME && value == UNLIMITED ? INT32_MAX : value;
}

static void replace_limits(const model *m, contest *best, const model_patch *patch, int name)
{
    best->min = patch->min[name] == ABSENT ? best->min : rank(m, name, patch->min[name]);
    best->max = patch->max[name] == ABSENT ? best->max : rank(m, name, patch->max[name]);
}

static contest start_contest(const model *m, int profile, int name)
{
    contest best = {name < GROUPS ? DEFAULT_LEVEL : 0, CVC_BY_CONSTRUCTOR, INT32_MIN, INT32_MAX};
    if (name == GAME_GROUPS)
        best.tag = CVC_BY_SCALABILITY;
    offer(&best, m->profiles[profile].values[name], tag_for(name, CVC_BY_DEVICE_DEFAULT));
    for (int ancestor = 0; ancestor <= profile; ancestor++)
        replace_limits(m, &best, &m->profiles[ancestor], name);
    return best;
}

static int outcome(const model *m, contest best, int name)
{
    best.value = rank(m, name, best.value);
    if (best.tag < CVC_BY_COMMANDLINE) {
        best.value = best.value < best.min ? best.min : best.value;
        best.value = best.value > best.max ? best.max : best.value;
    }
    if (best.value == INT32_MAX)
        return UNLIMITED;
    return name < GROUPS && best.value >= LEVELS ? LEVELS - 1 : best.value;
}

static void offer_states(const model *m, contest *best, int name)
{
    for (int state = 0; state < STATES; state++) {
        const model_patch *patch = &m->states[state];
        if (!m->is_active[state])
            continue;
        offer(best, patch->values[name], CVC_BY_GAME_OVERRIDE);
        if (patch->min[name] != ABSENT && rank(m, name, patch->min[name]) > best->min)
            best->min = rank(m, name, patch->min[name]);
        if (patch->max[name] != ABSENT && rank(m, name, patch->max[name]) < best->max)
            best->max = rank(m, name, patch->max[name]);
    }
}

/* `level` is that of the name's group, or ABSENT. */
static contest hold_contest(const model *m, int name, int level)
{
    contest best = start_contest(m, m->profile, name);
    if (level != ABSENT)
        offer(&best, m->levels[level][name], CVC_BY_SCALABILITY);
    for (int i = 0; i < m->added_count; i++) {
        const model_overlay *overlay = &m->overlays[m->added[i]];
        if (level != ABSENT)
            offer(&best, overlay->levels[level][name], CVC_BY_SCALABILITY);
        if (overlay->profile <= m->profile) {
            offer(&best, overlay->patch.values[name], tag_for(name, overlay->set_by));
            replace_limits(m, &best, &overlay->patch, name);
        }
    }
    offer_states(m, &best, name);
    for (size_t tag = 0; tag < COUNT(HOST_TAG); tag++)
        offer(&best, m->from_host[name][tag], HOST_TAG[tag]);
    return best;
}

static void expect_model(const model *m, int seed, int step)
{
    for (int name = 0; name < NAMES; name++) {
        int group = group_of(name);
        if (name == SHARED || (name == GAME_GROUPS && m->added_count == 0))
            continue;
        contest best =
            hold_contest(m, name, group == ABSENT ? ABSENT : outcome(m, hold_contest(m, group, ABSENT), group));
        const cvc_var *var = cvc_find(m->world.registry, NAME[name]);
        cvc_var_info info;
        cvc_describe(var, &info);
        if (cvc_get_int(var) != outcome(m, best, name) || (int)info.set_by != best.tag)
            fail_msg("seed %d, step %d: %s is %d at %d, not %d at %d", seed, step, NAME[name], cvc_get_int(var),
                     info.set_by, outcome(m, best, name), best.tag);
    }
}

/* ---- Random blobs ---- */

static int roll(model *m, int limit)
{
    return (int)next_random(&m->seed, (uint32_t)limit);
}

static int random_value(model *m, int name)
{
    return name < GROUPS ? roll(m, LEVELS + 1) : roll(m, 9) * 10;
}

static void roll_values(model *m, int *values, int odds)
{
    for (int name = 0; name < NAMES; name++)
        values[name] = roll(m, odds) == 0 ? random_value(m, name) : ABSENT;
}

static void roll_patch(model *m, model_patch *patch)
{
    roll_values(m, patch->values, 4);
    roll_values(m, patch->min, 7);
    roll_values(m, patch->max, 4);
}

static char *new_text(model *m)
{
    assert_true(m->text_count < COUNT(m->texts));
    return m->texts[m->text_count++];
}

static const char *append_entries(char *text, const int *values, int first_name, int end)
{
    for (int name = first_name; name < end; name++)
        if (values[name] != ABSENT)
            snprintf(text + strlen(text), 32, "%s=%d ", NAME[name], values[name]);
    return text;
}

static const char *entries_of(model *m, const int *values, int first_name, int end)
{
    return append_entries(new_text(m), values, first_name, end);
}

static const char *append_members(const model *m, char *text, const int *values, int group)
{
    if (m->shares)
        snprintf(text + strlen(text), 32, "%s=%d ", NAME[SHARED], 100 * group + values[SHARED]);
    return append_entries(text, values, GROUPS + 2 * group, GROUPS + 2 * group + 2);
}

static group_plan plan_group(model *m, int group, int levels[LEVELS][NAMES])
{
    group_plan plan = {.name = NAME[group], .default_level = DEFAULT_LEVEL};
    for (int level = 0; level < LEVELS; level++)
        plan.levels[level] = append_members(m, new_text(m), levels[level], group);
    return plan;
}

static patch_plan plan_limits(model *m, const model_patch *patch)
{
    return (patch_plan){.min = entries_of(m, patch->min, 0, NAMES), .max = entries_of(m, patch->max, 0, NAMES)};
}

/* As the compiler does, with the levels that the profile's limits allow. */
static profile_plan bake_profile(model *m, int profile)
{
    const int *values = m->profiles[profile].values;
    char *levels = new_text(m);
    append_entries(levels, values, 0, GROUPS);
    for (int group = 0; group < GAME_GROUPS; group++)
        append_members(m, levels, m->levels[outcome(m, start_contest(m, profile, group), group)], group);
    return (profile_plan){
        .name = PROFILE[profile],
        .spans = {{CVC_BY_DEVICE_DEFAULT, entries_of(m, values, GROUPS, NAMES)}, {CVC_BY_SCALABILITY, levels}}};
}

static void make_game(model *m)
{
    blob_plan plan = {.behaviour = NATIVE, .narrow = roll(m, 2), .has_origins = roll(m, 2), .parents = "P2=P1 P1=P0"};
    for (int level = 0; level < LEVELS; level++) {
        roll_values(m, m->levels[level], 1);
        for (int name = GROUPS; name < SHARED; name++)
            if (group_of(name) == GAME_GROUPS || (name - GROUPS) % 2 == 1 || roll(m, 4) == 0)
                m->levels[level][name] = ABSENT;
    }
    for (int group = 0; group < GAME_GROUPS; group++)
        plan.groups[group] = plan_group(m, group, m->levels);
    for (int profile = 0; profile < PROFILES; profile++) {
        roll_patch(m, &m->profiles[profile]);
        plan.profiles[profile] = bake_profile(m, profile);
        plan.patches[profile] = plan_limits(m, &m->profiles[profile]);
        plan.patches[profile].profile = PROFILE[profile];
    }
    for (int state = 0; state < STATES; state++) {
        patch_plan *patch = &plan.patches[PROFILES + state];
        roll_patch(m, &m->states[state]);
        *patch = plan_limits(m, &m->states[state]);
        patch->state = STATE[state];
        patch->spans[0] = (span_plan){CVC_BY_GAME_OVERRIDE, entries_of(m, m->states[state].values, 0, NAMES)};
    }
    const detail_plan details[] = {{"r.OldP", CVB_RENAMED_TO, NAME[LISTED_NAME]},
                                   {NAME[LISTED_NAME], CVB_ALLOWED_VALUE, LISTED_VALUES},
                                   {NAME[UNBOUNDED_NAME], CVB_UNLIMITED, "20"},
                                   {NAME[0], CVB_LEVEL_NAME, "Low Mid High"}};
    if (m->has_details)
        memcpy(plan.details, details, sizeof details);
    m->game = build_blob(&plan);
}

static void make_overlay(model *m, model_overlay *overlay)
{
    static const cvc_set_by tags[] = {CVC_BY_PLUGIN_HIGH_PRIORITY, CVC_BY_GAME_OVERRIDE, CVC_BY_HOTFIX};
    blob_plan plan = {.overlay_platform = "Test", .narrow = roll(m, 2), .has_origins = roll(m, 2)};
    overlay->profile = roll(m, PROFILES);
    overlay->set_by = tags[roll(m, COUNT(tags))];
    roll_patch(m, &overlay->patch);
    plan.patches[0] = plan_limits(m, &overlay->patch);
    plan.patches[0].profile = PROFILE[overlay->profile];
    plan.patches[0].spans[0] = (span_plan){CVC_BY_SCALABILITY, entries_of(m, overlay->patch.values, 0, GROUPS)};
    plan.patches[0].spans[1] = (span_plan){overlay->set_by, entries_of(m, overlay->patch.values, GROUPS, NAMES)};
    for (int level = 0; level < LEVELS; level++)
        roll_values(m, overlay->levels[level], 3);
    for (int group = 0; group < GROUPS; group++)
        plan.groups[GROUPS - 1 - group] = plan_group(m, group, overlay->levels);
    overlay->built = build_blob(&plan);
}

/* ---- Steps ---- */

static void set_in(world *w, int name, size_t tag, int value)
{
    cvc_var *var = find_any(w, NAME[name]);
    if (value == ABSENT)
        assert_true(cvc_unset(w->registry, var, HOST_TAG[tag], CVC_UNSET_KEEP_BLOB) >= 0);
    else
        assert_true(cvc_set_int(w->registry, var, value, HOST_TAG[tag], 0) >= 0);
    clear(&w->log);
}

static void add_in(const model *m, world *w, int overlay)
{
    const built_blob *built = &m->overlays[overlay].built;
    cvc_overlay added = {.name = OVERLAY[overlay], .bytes = built->bytes, .size = built->size};
    assert_int_equal(cvc_add_overlay(w->registry, &added), CVC_OK);
}

/* The host's values come first, the states in the reverse of their order, and a switch has the last word. */
static void boot_afresh(const model *m, world *w)
{
    open_world(w);
    for (int name = 0; name < NAMES; name++) {
        add_var(w, NAME[name], CVC_TYPE_INT, CVC_FLAG_SCALABILITY);
        for (size_t tag = 0; tag < COUNT(HOST_TAG); tag++)
            set_in(w, name, tag, m->from_host[name][tag]);
    }
    assert_int_equal(cvc_load_blob(w->registry, &m->game.blob, NULL, CVC_BUCKET_DEFAULT), CVC_OK);
    for (int state = STATES; state-- > 0;)
        assert_true(!m->is_active[state] || cvc_enter_state(w->registry, STATE[state]) == CVC_OK);
    for (int i = 0; i < m->added_count; i++)
        add_in(m, w, m->added[i]);
    assert_int_equal(cvc_apply_profile(w->registry, PROFILE[m->profile], CVC_BUCKET_DEFAULT), CVC_OK);
}

static void expect_fresh_boot(const model *m, int seed, int step)
{
    static world fresh;
    static transcript expected;
    static transcript actual;
    boot_afresh(m, &fresh);
    snapshot(fresh.registry, &expected);
    snapshot(m->world.registry, &actual);
    close_world(&fresh);
    if (strcmp(expected.text, actual.text) != 0)
        fail_msg("seed %d, step %d: a fresh boot gives\n%s\nbut the history\n%s", seed, step, expected.text,
                 actual.text);
}

static void step_switch(model *m, int profile)
{
    m->profile = profile;
    assert_int_equal(cvc_apply_profile(m->world.registry, PROFILE[profile], CVC_BUCKET_DEFAULT), CVC_OK);
}

static void step_set(model *m, int name, size_t tag)
{
    m->from_host[name][tag] = roll(m, 2) ? random_value(m, name) : ABSENT;
    /* A choice past the last level becomes that level once it has been kept by name. */
    if (m->has_details && name == 0 && tag == 0 && m->from_host[name][tag] == LEVELS)
        m->from_host[name][tag] = LEVELS - 1;
    set_in(&m->world, name, tag, m->from_host[name][tag]);
    /* Until the next boot, a member of two groups follows the one that the host set last. */
    if (m->shares && name < GROUPS)
        step_switch(m, m->profile);
}

/* Loads a level by its name and an option by its former name. A refused value then goes, as a fresh boot has none. */
static void step_load(model *m)
{
    char text[80];
    int level = roll(m, LEVELS);
    int value = random_value(m, LISTED_NAME);
    bool is_allowed = value <= 40;
    snprintf(text, sizeof text, "[CVars]\n%s=%s\nr.OldP=%d\n", NAME[0], LEVEL_NAME[level], value);
    assert_int_equal(cvc_load_settings(m->world.registry, text, strlen(text)), is_allowed ? CVC_OK : CVC_SKIPPED);
    for (int name = 0; name < NAMES; name++)
        m->from_host[name][0] = ABSENT;
    m->from_host[0][0] = level;
    m->from_host[LISTED_NAME][0] = is_allowed ? value : ABSENT;
    expect_model(m, -1, -1);
    set_in(&m->world, LISTED_NAME, 0, m->from_host[LISTED_NAME][0]);
}

static void step_state(model *m, int state)
{
    m->is_active[state] = !m->is_active[state];
    assert_int_equal((m->is_active[state] ? cvc_enter_state : cvc_leave_state)(m->world.registry, STATE[state]),
                     CVC_OK);
}

static void step_overlay(model *m, int overlay, bool adds)
{
    int kept = 0;
    for (int i = 0; i < m->added_count; i++)
        if (m->added[i] != overlay)
            m->added[kept++] = m->added[i];
    if (adds) {
        m->added[kept++] = overlay;
        add_in(m, &m->world, overlay);
    } else {
        assert_int_equal(cvc_remove_overlay(m->world.registry, OVERLAY[overlay]),
                         kept < m->added_count ? CVC_OK : CVC_ERR_NOT_FOUND);
    }
    m->added_count = kept;
}

static void take_step(model *m)
{
    int kind = roll(m, 16);
    int name = roll(m, 2) ? roll(m, GROUPS) : roll(m, NAMES);
    if (kind == 0 && m->has_details)
        step_load(m);
    else if (kind < 6)
        step_state(m, roll(m, STATES));
    else if (kind < 11)
        step_set(m, name, (size_t)roll(m, 2) ? 0 : (size_t)roll(m, COUNT(HOST_TAG)));
    else if (kind < 15)
        step_overlay(m, roll(m, OVERLAYS), kind == 14);
    else
        step_switch(m, roll(m, PROFILES));
}

static void start(model *m, int seed)
{
    memset(m, 0, sizeof *m);
    m->seed = (uint64_t)seed;
    m->shares = seed % 3 == 0;
    m->has_details = seed % 2 == 0;
    make_game(m);
    for (int overlay = 0; overlay < OVERLAYS; overlay++)
        make_overlay(m, &m->overlays[overlay]);
    for (int name = 0; name < NAMES; name++)
        for (size_t tag = 0; tag < COUNT(HOST_TAG); tag++)
            m->from_host[name][tag] = ABSENT;
    boot_afresh(m, &m->world);
}

static void any_history_equals_a_fresh_boot_and_the_model(void **state)
{
    static model m;
    (void)state;
    for (int seed = 1; seed <= SEEDS; seed++) {
        start(&m, seed);
        for (int step = 0; step < STEPS; step++) {
            take_step(&m);
            expect_model(&m, seed, step);
            expect_fresh_boot(&m, seed, step);
        }
        close_world(&m.world);
        free_blob(&m.game);
        for (int overlay = 0; overlay < OVERLAYS; overlay++)
            free_blob(&m.overlays[overlay].built);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_history_equals_a_fresh_boot_and_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
