/* The proof that a rule is hidden, against the runtime's matcher on generated rules and facts. */
#include "check/rules/rule_cover.h"
#include "check_tree.h"
#include "emit/bake.h"
#include "query/devices/rule_trial.h"

enum { RULE_COUNT = 8, ROUNDS = 120 };

#define ONE_OF(seed, choices) ((choices)[random_below(seed, COUNT_OF(choices))])

static void add_condition(buffer *out, const char *fact, const char *compare, const char *operand)
{
    buffer_add_format(out, "%s(SourceType=SRC_%s,CompareType=CMP_%s,MatchString=\"%s\")", LAST(*out) == ')' ? "," : "",
                      fact, compare, operand);
}

/* Short, so that a rule which can win does so on a short text. */
static const char *random_pattern(arena *memory, uint64_t *seed)
{
    static const char *const starts[] = {"", "", "^", "\\\\b"};
    static const char *const pieces[] = {"a", "1", "[a1]", "[^a]", "a+", "1?", "(a| )", " ", "a*?"};
    static const char *const ends[] = {"", "", "$", "\\\\B"};
    const char *start = ONE_OF(seed, starts);
    const char *first = ONE_OF(seed, pieces);
    const char *second = ONE_OF(seed, pieces);
    return arena_format(memory, "%s%s%s%s", start, first, second, ONE_OF(seed, ends));
}

static void add_one_pattern(buffer *out, uint64_t *seed)
{
    add_condition(out, "GpuFamily", "Regex", random_pattern(out->memory, seed));
}

static void add_any_conditions(buffer *out, uint64_t *seed)
{
    static const char *const facts[] = {"GpuFamily", "GlVersion", "PreviousRegexMatch"};
    static const char *const compares[] = {"Equal",   "NotEqual",     "Less",       "LessEqual",
                                           "Greater", "GreaterEqual", "LessIgnore", "EqualIgnore"};
    static const char *const operands[] = {"", "1", "9", "11", "A", "1.5", "01"};
    static const char *const captures[] = {"([0-9]+)", "([0-9]*)$", "(.+)"};
    for (uint32_t left = 1 + random_below(seed, 2); left > 0; left--) {
        const char *fact = ONE_OF(seed, facts);
        if (*fact == 'P')
            add_condition(out, "GlVersion", "Regex", ONE_OF(seed, captures));
        if (random_below(seed, 3) == 0) {
            add_condition(out, fact, "Regex", random_pattern(out->memory, seed));
        } else {
            const char *compare = ONE_OF(seed, compares);
            add_condition(out, fact, compare, ONE_OF(seed, operands));
        }
    }
}

static name_list all_texts(arena *memory, const char *alphabet, size_t longest)
{
    name_list texts = {0};
    PUSH(memory, texts, "");
    for (size_t i = 0; strlen(texts.items[i]) < longest; i++) {
        for (const char *letter = alphabet; *letter; letter++) {
            const char *longer = arena_format(memory, "%s%c", texts.items[i], *letter);
            PUSH(memory, texts, longer);
        }
    }
    return texts;
}

typedef struct experiment {
    void (*add_conditions)(buffer *out, uint64_t *seed);
    name_list families, versions;
    name_list longer_families; /* If there are any, a rule that fits some device and wins on none of these is hidden. */
    size_t hidden, hidden_by_several;
} experiment;

static void run_rules(const model *built, const experiment *plan, bool *fits, bool *wins)
{
    const cvc_blob *blob = bake_in_memory(built);
    assert_non_null(blob);
    rulebook book = open_rulebook(built->memory, blob, built);
    for (size_t i = 0; i < plan->families.count * plan->versions.count; i++) {
        cvc_fact given[] = {{"GpuFamily", plan->families.items[i % plan->families.count]},
                            {"GlVersion", plan->versions.items[i / plan->families.count]}};
        fact_list facts = {given, COUNT_OF(given), COUNT_OF(given)};
        cvc_match match;
        assert_true(match_facts(built->diags, &book, &facts, NOWHERE, &match));
        if (match.chosen_by == CVC_CHOSEN_BY_RULE)
            wins[match.rule] = true;
        for (uint32_t index = 0; plan->longer_families.count > 0 && index < RULE_COUNT; index++)
            fits[index] = fits[index] || try_rule(&book, index, &facts).held == 1;
    }
}

static void run_round(arena *memory, experiment *plan, uint64_t seed)
{
    buffer text = {.memory = memory};
    buffer_add_text(&text, PROFILE "DeviceType=Android\n" RULES);
    for (size_t i = 0; i < RULE_COUNT; i++) {
        buffer_add_text(&text, ".MatchProfile=(Profile=\"Android_Default\",Match=(");
        plan->add_conditions(&text, &seed);
        buffer_add_text(&text, "))\n");
    }
    memory_tree held;
    project *opened =
        memory_tree_open(&held, (test_file[]){{PROFILES_INI, buffer_text(&text)}, {NULL, NULL}}, (setup){0});
    const model *built = build_model(opened, platform_named(opened, "Android"));
    assert_int_equal(built->rules.count, RULE_COUNT);
    bool fits[RULE_COUNT] = {0};
    bool wins[RULE_COUNT] = {0};
    run_rules(built, plan, fits, wins);
    rule_prover *prover = start_rule_prover(built);
    for (size_t i = 0; i < RULE_COUNT; i++) {
        size_t hiders = find_hiders(prover, i).count;
        if (hiders == 0 && fits[i] && !wins[i])
            run_rules(built, &(experiment){.families = plan->longer_families, .versions = plan->versions}, fits, wins);
        if (hiders > 0 ? wins[i] : fits[i] && !wins[i])
            fail_msg("rule %zu has %zu hiders in\n%s", i + 1, hiders, buffer_text(&text));
        plan->hidden += hiders > 0;
        plan->hidden_by_several += hiders > 1;
    }
    memory_tree_end(&held);
}

static void run_experiment(arena *memory, experiment plan)
{
    for (uint32_t round = 0; round < ROUNDS; round++)
        run_round(memory, &plan, round + 1);
    assert_true(plan.hidden > ROUNDS / 2);
    assert_true(plan.hidden_by_several > ROUNDS / 10);
    arena_free(memory);
}

static void a_pattern_is_hidden_exactly_if_it_never_wins(void **state)
{
    (void)state;
    arena memory = {0};
    run_experiment(&memory, (experiment){add_one_pattern, all_texts(&memory, "a1 b-", 4), all_texts(&memory, "", 0),
                                         .longer_families = all_texts(&memory, "a1 b-", 6)});
}

static void no_hidden_rule_wins_on_any_facts(void **state)
{
    (void)state;
    arena memory = {0};
    run_experiment(&memory, (experiment){add_any_conditions, all_texts(&memory, "a19 ", 2),
                                         all_texts(&memory, "A019.-", 2), .hidden = 0});
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_pattern_is_hidden_exactly_if_it_never_wins),
                                       cmocka_unit_test(no_hidden_rule_wins_on_any_facts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
