/* Random histories on random blobs, against a model that is too simple to share the registry's mistakes. */
#include "support.h"

enum { GROUPS = 3, RESOLUTION = GROUPS, TARGET, NAMES = TARGET + 6 };
enum { LEVELS = 3, DEFAULT_LEVEL = 1, PROFILES = 3, BLOBS = 2, TAGS = 16, RANGE_MAX = 60 };
enum { ABSENT = -99, SCALABILITY = 1, GAME_SETTING = 2, DEVICE_PROFILE = 6, STARTUP = 9, SEEDS = 150, STEPS = 80 };

static const char *const NAME[NAMES] = {
    "sg.A", "sg.B", "sg.C", "sg.ResolutionQuality", "r.ScreenPercentage", "r.A", "r.B", "r.C", "r.D", "r.E"};
static const char *const PROFILE[PROFILES] = {"P0", "P1", "P2"};
static const int SPAN_TAG[] = {SCALABILITY, DEVICE_PROFILE, STARTUP};

typedef struct model_blob {
    bool sticky;
    int levels[GROUPS][LEVELS][NAMES];
    int profiles[PROFILES][COUNT(SPAN_TAG)][NAMES];
    built_blob built;
} model_blob;

typedef struct model {
    uint64_t seed;
    model_blob blobs[BLOBS];
    const model_blob *blob;
    uint32_t profile;
    int from_blob[NAMES][TAGS], from_host[NAMES][TAGS];
    cvc_var_desc descs[NAMES];
    bool registered[NAMES];
    world late;  /* Its variables register at random times. */
    world early; /* Its variables register first. */
} model;

/* ---- The model ---- */

static bool accepts(const model *m, int name, int tag)
{
    if (name <= RESOLUTION || !m->registered[name])
        return true;
    if (m->descs[name].flags == CVC_FLAG_CHEAT)
        return tag == STARTUP;
    return tag != SCALABILITY || m->descs[name].flags == CVC_FLAG_SCALABILITY;
}

/* Twice the tag, plus one for the host's value; -1 for the default. */
static int winning_rank(const model *m, int name)
{
    for (int tag = TAGS - 1; tag >= 0; tag--) {
        if (m->from_host[name][tag] != ABSENT)
            return 2 * tag + 1;
        if (m->from_blob[name][tag] != ABSENT && accepts(m, name, tag))
            return 2 * tag;
    }
    return -1;
}

static int clamped(int value, int max)
{
    value = value < 0 ? 0 : value;
    return value > max ? max : value;
}

static int raw_value(const model *m, int name)
{
    int rank = winning_rank(m, name);
    if (rank < 0)
        return name < GROUPS ? DEFAULT_LEVEL : 0;
    return rank % 2 ? m->from_host[name][rank / 2] : m->from_blob[name][rank / 2];
}

static int expected_value(const model *m, int name)
{
    if (name < GROUPS && !m->blob->sticky)
        return clamped(raw_value(m, name), LEVELS - 1);
    bool ranged = name > RESOLUTION && m->registered[name] && m->descs[name].max > 0;
    return ranged ? clamped(raw_value(m, name), RANGE_MAX) : raw_value(m, name);
}

static int listed_value(const model *m, int group, int name)
{
    if (group != RESOLUTION)
        return m->blob->levels[group][clamped(raw_value(m, group), LEVELS - 1)][name];
    int percentage = clamped(raw_value(m, RESOLUTION), 100);
    return name == TARGET && (percentage > 0 || m->blob->sticky) ? percentage : ABSENT;
}

static bool is_member(const model *m, int group, int name)
{
    for (int level = 0; group != RESOLUTION && level < LEVELS; level++)
        if (m->blob->levels[group][level][name] != ABSENT)
            return true;
    return group == RESOLUTION && name == TARGET;
}

static void apply_group(model *m, int group)
{
    for (int name = TARGET; name < NAMES; name++) {
        int value = listed_value(m, group, name);
        if (value == ABSENT && (m->blob->sticky || !is_member(m, group, name)))
            continue;
        for (int other = GROUPS - 1; value == ABSENT && other >= 0; other--)
            value = listed_value(m, other, name);
        m->from_blob[name][SCALABILITY] = value != ABSENT ? value : listed_value(m, RESOLUTION, name);
    }
}

static void boot(model *m)
{
    for (int name = 0; name < NAMES; name++) {
        for (int tag = 0; tag < TAGS; tag++)
            m->from_blob[name][tag] = ABSENT;
        for (size_t span = 0; span < COUNT(SPAN_TAG); span++)
            m->from_blob[name][SPAN_TAG[span]] = m->blob->profiles[m->profile][span][name];
    }
    for (int i = 0; i <= GROUPS; i++) {
        int group = i == 0 ? RESOLUTION : i - 1;
        if (winning_rank(m, group) % 2 == 1)
            apply_group(m, group);
    }
}

/* ---- Random input ---- */

static int roll(model *m, int limit)
{
    return (int)next_random(&m->seed, (uint32_t)limit);
}

static int random_value(model *m, int name)
{
    return name < GROUPS ? roll(m, LEVELS + 2) - 1 : roll(m, 14) * 10 - 10;
}

static const char *random_entries(model *m, int first_name, int *values, char text[256])
{
    size_t length = 0;
    text[0] = '\0';
    for (int name = 0; name < NAMES; name++) {
        values[name] = name >= first_name && roll(m, 3) == 0 ? random_value(m, name) : ABSENT;
        if (values[name] != ABSENT)
            length += (size_t)snprintf(text + length, 256 - length, "%s=%d ", NAME[name], values[name]);
    }
    return text;
}

static void make_blob(model *m, model_blob *blob)
{
    char texts[GROUPS * LEVELS + PROFILES * COUNT(SPAN_TAG)][256];
    size_t used = 0;
    blob->sticky = roll(m, 2);
    blob_plan plan = {.behaviour = blob->sticky ? UNREAL : NATIVE, .narrow = roll(m, 2)};
    for (int group = 0; group < GROUPS; group++) {
        plan.groups[group] = (group_plan){.name = NAME[group], .default_level = DEFAULT_LEVEL};
        for (int level = 0; level < LEVELS; level++)
            plan.groups[group].levels[level] = random_entries(m, TARGET, blob->levels[group][level], texts[used++]);
    }
    for (int profile = 0; profile < PROFILES; profile++) {
        plan.profiles[profile].name = PROFILE[profile];
        for (size_t span = 0; span < COUNT(SPAN_TAG); span++)
            plan.profiles[profile].spans[span] = (span_plan){
                (cvc_set_by)(SPAN_TAG[span] * 10), random_entries(m, 0, blob->profiles[profile][span], texts[used++])};
    }
    blob->built = build_blob(&plan);
    assert_int_equal(blob->built.status, CVC_OK);
}

static void register_name(const model *m, world *w, int name)
{
    assert_int_equal(cvc_register(w->registry, &m->descs[name], NULL), CVC_OK);
}

static void load_into(const model *m, world *w)
{
    assert_int_equal(cvc_load_blob(w->registry, &m->blob->built.blob, PROFILE[m->profile], CVC_BUCKET_DEFAULT), CVC_OK);
}

static void start(model *m, uint64_t seed)
{
    static const uint32_t flags[] = {CVC_FLAG_SCALABILITY, CVC_FLAG_SCALABILITY, 0, CVC_FLAG_CHEAT};
    memset(m, 0, sizeof *m);
    m->seed = seed;
    open_world(&m->late);
    open_world(&m->early);
    for (int name = 0; name < NAMES; name++) {
        m->descs[name] = (cvc_var_desc){.name = NAME[name], .type = name == RESOLUTION ? CVC_TYPE_FLOAT : CVC_TYPE_INT};
        m->descs[name].flags = flags[roll(m, COUNT(flags))];
        m->descs[name].max = roll(m, 2) * RANGE_MAX;
        register_name(m, &m->early, name);
        for (int tag = 0; tag < TAGS; tag++)
            m->from_host[name][tag] = ABSENT;
    }
    for (int i = 0; i < BLOBS; i++)
        make_blob(m, &m->blobs[i]);
    m->blob = m->blobs;
    boot(m);
    load_into(m, &m->late);
    load_into(m, &m->early);
}

/* ---- Steps ---- */

static void set_in(world *w, int name, int tag, int value)
{
    char text[16];
    snprintf(text, sizeof text, "%d", value);
    assert_true(cvc_set_named(w->registry, NAME[name], text, (cvc_set_by)(tag * 10), 0) >= 0);
    clear(&w->log);
}

static void set_in_model(model *m, int name, int tag, int value)
{
    m->from_host[name][tag] = value;
    if (name <= RESOLUTION && winning_rank(m, name) == 2 * tag + 1)
        apply_group(m, name);
}

static void step_set(model *m, int name, int tag)
{
    int value = random_value(m, name);
    set_in_model(m, name, tag, value);
    set_in(&m->late, name, tag, value);
    set_in(&m->early, name, tag, value);
}

static void step_level(model *m, int group)
{
    int level = random_value(m, group);
    set_in_model(m, group, GAME_SETTING, clamped(level, LEVELS - 1));
    bool wins = winning_rank(m, group) == 2 * GAME_SETTING + 1;
    assert_int_equal(cvc_set_level(m->late.registry, NAME[group], level) != CVC_OUTRANKED, wins);
    assert_int_equal(cvc_set_level(m->early.registry, NAME[group], level) != CVC_OUTRANKED, wins);
}

static void unset_in(world *w, int name, int tag, bool keep_blob)
{
    cvc_var *var = find_any(w, NAME[name]);
    assert_true(!var || cvc_unset(w->registry, var, (cvc_set_by)(tag * 10), keep_blob ? CVC_UNSET_KEEP_BLOB : 0) >= 0);
}

static void step_unset(model *m, int name, int tag)
{
    bool keep_blob = roll(m, 2);
    int before = winning_rank(m, name);
    m->from_host[name][tag] = ABSENT;
    if (!keep_blob)
        m->from_blob[name][tag] = ABSENT;
    if (name <= RESOLUTION && winning_rank(m, name) != before)
        apply_group(m, name);
    unset_in(&m->late, name, tag, keep_blob);
    unset_in(&m->early, name, tag, keep_blob);
}

static void expect_same(const world *a, const world *b)
{
    static transcript first;
    static transcript second;
    snapshot(a->registry, &first);
    snapshot(b->registry, &second);
    assert_string_equal(first.text, second.text);
}

static void expect_fresh_boot(const model *m)
{
    static world fresh;
    open_world(&fresh);
    for (int name = 0; name < NAMES; name++) {
        if (m->registered[name])
            register_name(m, &fresh, name);
        for (int tag = 0; tag < TAGS; tag++)
            if (m->from_host[name][tag] != ABSENT)
                set_in(&fresh, name, tag, m->from_host[name][tag]);
    }
    load_into(m, &fresh);
    expect_same(&m->late, &fresh);
    close_world(&fresh);
}

static void step_switch(model *m, bool swaps)
{
    if (swaps)
        m->blob = &m->blobs[roll(m, BLOBS)];
    else
        m->profile = (uint32_t)roll(m, PROFILES);
    boot(m);
    cvc_registry *registries[] = {m->late.registry, m->early.registry};
    for (size_t i = 0; i < COUNT(registries); i++)
        assert_int_equal(swaps ? cvc_swap_blob(registries[i], &m->blob->built.blob)
                               : cvc_apply_profile(registries[i], PROFILE[m->profile], CVC_BUCKET_DEFAULT),
                         CVC_OK);
    expect_fresh_boot(m);
}

static void step_register(model *m, int name)
{
    if (!m->registered[name])
        register_name(m, &m->late, name);
    m->registered[name] = true;
}

static void step(model *m)
{
    static const int tags[] = {0, SCALABILITY, SCALABILITY, GAME_SETTING, DEVICE_PROFILE, STARTUP, TAGS - 1};
    int name = roll(m, NAMES);
    int tag = tags[roll(m, COUNT(tags))];
    int kind = roll(m, 16);
    if (kind < 4)
        step_set(m, name, tag);
    else if (kind < 10)
        step_unset(m, name, tag);
    else if (kind < 13)
        step_level(m, name % GROUPS);
    else if (kind < 15)
        step_switch(m, kind == 14);
    else
        step_register(m, name);
    clear(&m->late.log);
    clear(&m->early.log);
}

static void expect_model(const model *m, int seed, int steps)
{
    for (int name = 0; name < NAMES; name++) {
        const cvc_var *var = find_any(&m->late, NAME[name]);
        int rank = winning_rank(m, name);
        cvc_var_info info = {0};
        if (var)
            cvc_describe(var, &info);
        int value = var ? cvc_get_int(var) : 0;
        if (value != expected_value(m, name) || (int)info.set_by != rank / 2 * 10)
            fail_msg("seed %d, step %d: %s is %d at %d, not %d at %d", seed, steps, NAME[name], value, info.set_by,
                     expected_value(m, name), rank / 2 * 10);
    }
}

static void the_registry_follows_the_model(void **state)
{
    static model m;
    (void)state;
    for (int seed = 1; seed <= SEEDS; seed++) {
        start(&m, (uint64_t)seed);
        for (int steps = 0; steps < STEPS; steps++) {
            step(&m);
            expect_model(&m, seed, steps);
        }
        for (int name = 0; name < NAMES; name++)
            step_register(&m, name);
        expect_same(&m.late, &m.early);
        close_world(&m.late);
        close_world(&m.early);
        for (int i = 0; i < BLOBS; i++)
            free_blob(&m.blobs[i].built);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_registry_follows_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
