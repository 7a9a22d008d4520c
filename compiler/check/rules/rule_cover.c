/* Looks for a device that a rule fits and no earlier rule does.
 *
 * It assumes the rule's conditions, and asks the automata for facts that meet them. If an earlier rule may take that
 * device, one of its conditions has to fail, so each is assumed false in turn and the search goes on. The rule is
 * hidden if every such branch contradicts itself. What cannot be reasoned about, such as a hash, can go either way. */
#include "check/rules/rule_cover.h"

#include "model/model.h"
#include "pattern/witness.h"
#include "rules/value.h"

enum {
    STEPS_PER_RULE = 1000000,
    STEPS_PER_PLATFORM = 20 * STEPS_PER_RULE,
    MOST_ASSUMPTIONS = 256,
    MOST_RIVALS = 256 /* Of the rules that are keyed by one test, those that a later rule is compared with. */
};

typedef enum truth { UNDECIDED, HOLDS, FAILS } truth;

/* A text that conditions look at: a fact, or what one pattern captures. */
typedef struct subject {
    VECTOR(struct test *) assumed;
    witness_text witness; /* It meets the assumed tests that have a program. */
    size_t witness_number;
    bool has_only_digits, is_version;
} subject;

/* Conditions that must have the same outcome are one of these. */
typedef struct test {
    subject *about;
    subject *captured; /* Only of a pattern. */
    cvb_compare compare;
    const char *operand;
    const pattern_program *program; /* NULL unless it is a pattern or an equality. */
    truth assumed;
    bool matches; /* The witness of the number below. */
    size_t tried_witness;

    size_t uses;
    size_t held_by;       /* The latest rule that has it, plus one. */
    VECTOR(size_t) keyed; /* Earlier rules whose rarest test this is. */
} test;

typedef VECTOR(test *) test_list;

struct rule_prover {
    const model *model;
    test_list *tests; /* By rule. */
    bool *is_out;     /* By rule: it is malformed or hidden, and so hides nothing itself. */
    size_t first_catch_all, witness_count, platform_steps_left;
    size_t cure_steps_left; /* Apart, so that cures never cost a finding. */

    /* For one proof. */
    arena scratch;
    size_t steps_left, assumption_count;
    bool *is_hider;
};

/* ---- Conditions as tests ---- */

static bool is_ordering(cvb_compare compare)
{
    return compare < CVB_REGEX;
}

static bool is_inequality(cvb_compare compare)
{
    return compare == CVB_NOT_EQUAL || compare == CVB_NOT_EQUAL_IGNORE;
}

/* A short rule's pattern fails on an absent fact even if it matches the empty text, which no automaton can say. */
static bool differs_when_absent(const condition *part, arena *memory)
{
    size_t steps_left = STEPS_PER_RULE;
    return part->compare == CVB_SHORT_REGEX &&
           matches_witness(memory, &part->pattern->program, &(witness_text){0}, &steps_left);
}

/* Whether a short rule compares the operand by its value. */
static bool is_quantity(const subject *about, const char *operand)
{
    int order;
    return cvc_format_short_order(cvc_slice_of(operand), cvc_slice_of(operand), about->is_version, &order);
}

static test *new_test(arena *memory, const condition *part, subject *about)
{
    test *made = NEW(memory, test);
    *made = (test){.about = about, .compare = part->compare, .operand = part->operand};
    bool equals_text = part->compare == CVB_SHORT_EQUAL && !is_quantity(about, part->operand);
    if (part->pattern && part->pattern->compiles && !differs_when_absent(part, memory))
        made->program = &part->pattern->program;
    else if (part->compare == CVB_EQUAL || part->compare == CVB_EQUAL_IGNORE || is_inequality(part->compare) ||
             equals_text)
        made->program = program_for_text(memory, part->operand);
    if (cvb_is_pattern(part->compare)) {
        made->captured = NEW(memory, subject);
        made->captured->is_version = about->is_version;
        made->captured->has_only_digits = made->program && captures_only_digits(made->program);
    }
    return made;
}

static subject *subject_named(arena *memory, map *subjects, const char *fact)
{
    subject *named = MAP_OBJECT(memory, subjects, cvc_slice_of(fact), subject);
    named->is_version = cvc_format_is_version_fact(fact);
    return named;
}

static test_list tests_of(arena *memory, const rule *item, map *known, map *subjects)
{
    test_list tests = {0};
    subject *capture = subject_named(memory, subjects, "\n");
    EACH(const condition, part, item->conditions) {
        subject *about = part->fact ? subject_named(memory, subjects, part->fact) : capture;
        buffer key = {.memory = memory};
        buffer_add(&key, BYTES_OF(about));
        add_condition_meaning(&key, part->fact, part->compare, part->operand);
        map_slot *slot = map_insert(memory, known, buffer_slice(&key));
        test *found = slot->pointer = slot->pointer ? slot->pointer : new_test(memory, part, about);
        found->uses++;
        capture = found->captured ? found->captured : capture;
        PUSH(memory, tests, found);
    }
    return tests;
}

rule_prover *start_rule_prover(const model *built)
{
    rule_prover *prover = NEW(built->memory, rule_prover);
    *prover = (rule_prover){.model = built,
                            .tests = NEW_ARRAY(built->memory, test_list, built->rules.count),
                            .is_out = NEW_ARRAY(built->memory, bool, built->rules.count),
                            .first_catch_all = SIZE_MAX,
                            .platform_steps_left = STEPS_PER_PLATFORM,
                            .cure_steps_left = STEPS_PER_PLATFORM / 4};
    map known = {.exact = true};
    map subjects = {0};
    for (size_t i = 0; i < built->rules.count; i++)
        prover->tests[i] = tests_of(built->memory, &built->rules.items[i], &known, &subjects);
    return prover;
}

/* ---- Whether the assumptions about one subject can all be true ---- */

static bool order_agrees(const test *ordering, int order)
{
    return cvb_order_fits(ordering->compare, order) == (ordering->assumed == HOLDS);
}

static bool orders_numbers(const test *item)
{
    return item->compare >= CVB_LESS && item->compare <= CVB_GREATER_EQUAL && *item->operand &&
           is_all_digits(item->operand);
}

/* Whether a text just below `pivot`, equal to it or just above it, going by `side`, meets the assumed orderings. */
static bool fits_orderings(const subject *about, const char *pivot, int side, bool is_number)
{
    EACH(test *const, item, about->assumed) {
        if (is_number ? !orders_numbers(*item) : !is_ordering((*item)->compare))
            continue;
        int order = cvc_text_compare(cvc_slice_of(pivot), cvc_slice_of((*item)->operand));
        if (is_number) {
            float left = cvc_value_parse_float(cvc_slice_of(pivot));
            float right = cvc_value_parse_float(cvc_slice_of((*item)->operand));
            order = (left > right) - (left < right);
        }
        if (!order_agrees(*item, order != 0 ? order : side))
            return false;
    }
    return true;
}

static bool orders_quantities(const test *item)
{
    return item->compare >= CVB_SHORT_EQUAL && item->compare != CVB_SHORT_REGEX &&
           is_quantity(item->about, item->operand);
}

static bool fits_short_orderings(const subject *about, const char *pivot, int side)
{
    EACH(test *const, item, about->assumed) {
        int order;
        if (!orders_quantities(*item))
            continue;
        cvc_format_short_order(cvc_slice_of(pivot), cvc_slice_of((*item)->operand), about->is_version, &order);
        if (!order_agrees(*item, order != 0 ? order : side))
            return false;
    }
    return true;
}

/* Unless one of them needs a quantity, the fact may be absent or a word. */
static bool can_meet_short_orderings(const subject *about)
{
    bool needs_quantity = false;
    EACH(test *const, item, about->assumed) {
        if (!orders_quantities(*item))
            continue;
        needs_quantity |= (*item)->assumed == HOLDS && (*item)->compare != CVB_SHORT_NOT_EQUAL;
        for (int side = -1; side <= 1; side++)
            if (fits_short_orderings(about, (*item)->operand, side))
                return true;
    }
    return !needs_quantity;
}

/* A number is ordered by its value, and any other text by its letters. Only the places around the operands differ. */
static bool can_meet_orderings(rule_prover *prover, const subject *about)
{
    spend_steps(&prover->steps_left, about->assumed.count * about->assumed.count);
    if (!can_meet_short_orderings(about))
        return false;
    if (fits_orderings(about, "", 0, false) || fits_orderings(about, "0", 0, true))
        return true;
    EACH(test *const, item, about->assumed) {
        for (int side = -1; side <= 1; side++) {
            if (orders_numbers(*item) && fits_orderings(about, (*item)->operand, side, true))
                return true;
            if (!about->has_only_digits && fits_orderings(about, (*item)->operand, side, false))
                return true;
        }
    }
    return false;
}

/* Also gives the subject a new witness. True if it cannot tell. */
static bool can_meet_patterns(rule_prover *prover, subject *about)
{
    pattern_demands demands = {0};
    EACH(test *const, item, about->assumed) {
        bool must_match = ((*item)->assumed == HOLDS) != is_inequality((*item)->compare);
        if ((*item)->program)
            PUSH(&prover->scratch, demands, (pattern_demand){(*item)->program, must_match});
    }
    about->witness_number = ++prover->witness_count;
    return find_witness(&prover->scratch, &demands, &prover->steps_left, &about->witness) != SEARCH_NONE_EXISTS;
}

/* ---- The search ---- */

static void assume(rule_prover *prover, test *item, truth outcome)
{
    item->assumed = outcome;
    PUSH(prover->model->memory, item->about->assumed, item);
    prover->assumption_count++;
}

/* It must be its subject's latest. */
static void retract(rule_prover *prover, test *item)
{
    item->assumed = UNDECIDED;
    item->about->assumed.count--;
    prover->assumption_count--;
}

static bool may_hold(rule_prover *prover, test *item)
{
    if (item->assumed != UNDECIDED || !item->program)
        return item->assumed != FAILS;
    if (item->tried_witness != item->about->witness_number + 1) {
        item->tried_witness = item->about->witness_number + 1;
        item->matches = matches_witness(&prover->scratch, item->program, &item->about->witness, &prover->steps_left);
    }
    return item->matches != is_inequality(item->compare);
}

/* The first rule that may take the device that the witnesses describe, or `index` if no earlier one does. */
static size_t first_taker(rule_prover *prover, size_t index)
{
    for (size_t earlier = 0; earlier < index && prover->steps_left > 0; earlier++) {
        spend_steps(&prover->steps_left, 1);
        bool may_fit = !prover->is_out[earlier];
        for (size_t i = 0; may_fit && i < prover->tests[earlier].count; i++)
            may_fit = may_hold(prover, prover->tests[earlier].items[i]);
        if (may_fit)
            return earlier;
    }
    return index;
}

static bool may_be_reached(rule_prover *prover, size_t index);

static bool may_be_reached_without(rule_prover *prover, size_t index, test *failing)
{
    subject *about = failing->about;
    witness_text witness = about->witness;
    size_t witness_number = about->witness_number;
    assume(prover, failing, FAILS);
    bool is_possible = can_meet_orderings(prover, about) && (!failing->program || can_meet_patterns(prover, about));
    bool is_reached = is_possible && may_be_reached(prover, index);
    retract(prover, failing);
    about->witness = witness;
    about->witness_number = witness_number;
    return is_reached;
}

/* Whether a device that meets the assumptions may get past the rules before `index`. True if it cannot tell. */
static bool may_be_reached(rule_prover *prover, size_t index)
{
    size_t taker = first_taker(prover, index);
    if (taker == index || prover->steps_left == 0 || prover->assumption_count > MOST_ASSUMPTIONS)
        return true;
    prover->is_hider[taker] = true;
    EACH(test *const, item, prover->tests[taker])
        if ((*item)->assumed == UNDECIDED && may_be_reached_without(prover, index, *item))
            return true;
    return false;
}

/* Assumes a rule's tests, and gives its subjects their witnesses. False if no device fits it. */
static bool assume_rule(rule_prover *prover, size_t index, test_list *own)
{
    EACH(test *const, item, prover->tests[index]) {
        if ((*item)->assumed == UNDECIDED) {
            assume(prover, *item, HOLDS);
            PUSH(&prover->scratch, *own, *item);
        }
    }
    bool fits_some_device = true;
    EACH(test *const, item, *own) {
        subject *about = (*item)->about;
        if (fits_some_device && *item == LAST(about->assumed))
            fits_some_device = can_meet_orderings(prover, about) && can_meet_patterns(prover, about);
    }
    return fits_some_device;
}

static void retract_rule(rule_prover *prover, test_list *own)
{
    while (own->count > 0) {
        test *item = own->items[--own->count];
        retract(prover, item);
        item->about->witness = (witness_text){0};
        item->about->witness_number = 0;
    }
}

static bool search_for_device(rule_prover *prover, size_t index)
{
    test_list own = {0};
    bool is_reached = !assume_rule(prover, index, &own) || may_be_reached(prover, index);
    retract_rule(prover, &own);
    return is_reached;
}

static rule_refs prove_hidden(rule_prover *prover, size_t index)
{
    rule_refs hiders = {0};
    if (prover->platform_steps_left < STEPS_PER_RULE || prover->tests[index].count > MOST_ASSUMPTIONS)
        return hiders;
    prover->steps_left = STEPS_PER_RULE;
    prover->is_hider = NEW_ARRAY(&prover->scratch, bool, index + 1);
    bool is_hidden = !search_for_device(prover, index);
    for (size_t i = 0; is_hidden && i < index; i++)
        if (prover->is_hider[i])
            PUSH(prover->model->memory, hiders, &prover->model->rules.items[i]);
    prover->platform_steps_left -= STEPS_PER_RULE - prover->steps_left;
    arena_free(&prover->scratch);
    return hiders;
}

/* ---- The plain case, which needs no automata and so has no allowance ---- */

/* The first earlier rule whose conditions this one has too, or `index` itself. */
static size_t first_subset(const rule_prover *prover, size_t index)
{
    const test_list *tests = prover->tests;
    size_t hider = prover->first_catch_all < index ? prover->first_catch_all : index;
    EACH(test *const, own, tests[index])
        (*own)->held_by = index + 1;
    EACH(test *const, own, tests[index]) {
        for (size_t i = 0; i < (*own)->keyed.count && i < MOST_RIVALS && (*own)->keyed.items[i] < hider; i++) {
            bool has_all = true;
            EACH(test *const, theirs, tests[(*own)->keyed.items[i]])
                has_all &= (*theirs)->held_by == index + 1;
            hider = has_all ? (*own)->keyed.items[i] : hider;
        }
    }
    return hider;
}

static void key_by_rarest_test(rule_prover *prover, size_t index)
{
    test *rarest = NULL;
    EACH(test *, own, prover->tests[index])
        rarest = !rarest || (*own)->uses < rarest->uses ? *own : rarest;
    if (rarest)
        PUSH(prover->model->memory, rarest->keyed, index);
    else
        prover->first_catch_all = index;
}

rule_refs find_hiders(rule_prover *prover, size_t index)
{
    const rule *rules = prover->model->rules.items;
    rule_refs hiders = {0};
    size_t subset = rules[index].problem ? index : first_subset(prover, index);
    if (subset < index)
        PUSH(prover->model->memory, hiders, &rules[subset]);
    else if (!rules[index].problem && is_in_project(rules[index].at))
        hiders = prove_hidden(prover, index);
    prover->is_out[index] = rules[index].problem || hiders.count > 0;
    if (!prover->is_out[index])
        key_by_rarest_test(prover, index);
    return hiders;
}

/* ---- What a hidden rule has to get past ---- */

static bool may_have_outcome(rule_prover *prover, test *item, truth outcome, bool tries_patterns)
{
    if (item->assumed != UNDECIDED)
        return item->assumed == outcome;
    subject *about = item->about;
    witness_text witness = about->witness;
    size_t witness_number = about->witness_number;
    assume(prover, item, outcome);
    bool is_possible = can_meet_orderings(prover, about) && (!tries_patterns || can_meet_patterns(prover, about));
    retract(prover, item);
    about->witness = witness;
    about->witness_number = witness_number;
    return is_possible;
}

/* Whether a rule may take the plainest device of the assumed one. Any two unanchored patterns match some text together,
 * but no GPU is called "Adreno Mali". */
static bool may_take_witness(rule_prover *prover, size_t index)
{
    spend_steps(&prover->steps_left, 1);
    EACH(test *const, item, prover->tests[index]) {
        bool is_free = (*item)->about->assumed.count == 0;
        if (!is_free && (!may_hold(prover, *item) || !may_have_outcome(prover, *item, HOLDS, false)))
            return false;
    }
    return true;
}

static bool takes_all_of_assumed(rule_prover *prover, size_t index)
{
    EACH(test *const, item, prover->tests[index])
        if (may_have_outcome(prover, *item, FAILS, (*item)->program != NULL))
            return false;
    return true;
}

/* A rule is about the fact of its first condition, and the others only narrow it. */
static bool is_about_fact_of(const rule_prover *prover, size_t other, size_t index)
{
    EACH(test *const, item, prover->tests[index])
        if (prover->tests[other].count > 0 && prover->tests[other].items[0]->about == (*item)->about)
            return true;
    return false;
}

/* Marks the rules from `first` up to `end` that may take the assumed one's device. */
static void mark_takers(rule_prover *prover, size_t first, size_t end, bool *is_taker)
{
    for (size_t other = first; other < end && prover->steps_left > 0; other++)
        is_taker[other] = is_taker[other] || may_take_witness(prover, other);
}

static bool may_lose_device_to(rule_prover *prover, const obstacles *earlier)
{
    EACH(const obstacle, item, *earlier)
        if (may_take_witness(prover, (size_t)(item->rule - prover->model->rules.items)))
            return true;
    return false;
}

obstacles find_obstacles(rule_prover *prover, size_t index, const rule_refs *hiders)
{
    const rule *rules = prover->model->rules.items;
    obstacles found = {0};
    if (prover->cure_steps_left < STEPS_PER_RULE || prover->tests[index].count > MOST_ASSUMPTIONS)
        return found;
    prover->steps_left = STEPS_PER_RULE;
    bool *is_hider = NEW_ARRAY(&prover->scratch, bool, index + 1);
    bool *is_taker = NEW_ARRAY(&prover->scratch, bool, index + 1);
    bool *is_follower = NEW_ARRAY(&prover->scratch, bool, index + 1);
    EACH(const rule *const, hider, *hiders)
        is_hider[*hider - rules] = true;
    test_list own = {0};
    assume_rule(prover, index, &own);
    mark_takers(prover, 0, index, is_taker);
    retract_rule(prover, &own);

    for (size_t other = 0; other < index && prover->steps_left > 0; other++) {
        if (!rules[other].problem && assume_rule(prover, other, &own)) {
            /* A rule about other facts, such as a headset's make, is first on purpose. */
            bool overlaps =
                is_about_fact_of(prover, other, index) && (is_taker[other] || may_take_witness(prover, index));
            bool is_rival = is_hider[other] || overlaps;
            if (is_rival || is_follower[other] || may_lose_device_to(prover, &found)) {
                PUSH(prover->model->memory, found,
                     (obstacle){.rule = &rules[other],
                                .is_rival = is_rival,
                                .is_hider = is_hider[other],
                                .is_hidden = prover->is_out[other],
                                .is_narrower = is_rival && takes_all_of_assumed(prover, index)});
                mark_takers(prover, other + 1, index, is_follower);
            }
        }
        retract_rule(prover, &own);
    }
    if (prover->steps_left == 0)
        found.count = 0;
    prover->cure_steps_left -= STEPS_PER_RULE - prover->steps_left;
    arena_free(&prover->scratch);
    return found;
}
