/* Device rules that can never choose what they name. */
#include "check/checks.h"
#include "model/conditions.h"
#include "model/facts.h"
#include "project/sections.h"

enum { MOST_RIVALS = 256 }; /* Compared with one rule under one condition. */

/* Conditions that must have the same outcome are one of these. */
typedef struct test {
    size_t uses;
    size_t held_by;       /* The latest rule that has it, plus one. */
    VECTOR(size_t) keyed; /* Earlier rules whose rarest condition this is. */
} test;

typedef VECTOR(test *) test_list;

static test_list tests_of(checker *check, const rule *item, map *known)
{
    test_list tests = {0};
    const test *capture = NULL;
    EACH(const condition, part, item->conditions) {
        /* A condition on captured text is the same only after the same pattern. */
        buffer key = {.memory = check->memory};
        buffer_add_format(&key, "%p ", part->fact ? NULL : (const void *)capture);
        add_condition_meaning(&key, part->fact, part->compare, part->operand);
        map_slot *slot = map_insert(check->memory, known, buffer_slice(&key));
        test *found = slot->pointer = slot->pointer ? slot->pointer : NEW(check->memory, test);
        found->uses++;
        capture = part->compare == CVB_REGEX ? found : capture;
        PUSH(check->memory, tests, found);
    }
    return tests;
}

/* The first earlier rule whose conditions this one has too, or `index` itself. */
static size_t first_hider(const test_list *tests, size_t index, size_t first_catch_all)
{
    size_t hider = first_catch_all < index ? first_catch_all : index;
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

static void report_hidden_rule(checker *check, const rule *hidden, const rule *hider)
{
    finding *found = report(check->diags, CODE_HIDDEN_RULE, hidden->at,
                            "this rule can never win: the earlier rule for %s, at %s, takes every device that it fits",
                            hider->profile_name, place_text(check->memory, hider->at));
    with_other(found, hider->at, "wins");
    with_cure(check->diags, found,
              hider->at.file == hidden->at.file
                  ? "move this rule above that one"
                  : "remove that rule with -MatchProfile= and its exact text, and add it again below this one");
    if (same_name(hidden->profile_name, hider->profile_name))
        found->severity = SEVERITY_NOTE;
}

static void find_hidden_rules(checker *check)
{
    const model *config_model = check->model;
    map known = {.exact = true};
    test_list *tests = NEW_ARRAY(check->memory, test_list, config_model->rules.count);
    for (size_t i = 0; i < config_model->rules.count; i++)
        tests[i] = tests_of(check, &config_model->rules.items[i], &known);
    size_t first_catch_all = SIZE_MAX;
    for (size_t i = 0; i < config_model->rules.count; i++) {
        const rule *item = &config_model->rules.items[i];
        size_t hider = item->problem ? i : first_hider(tests, i, first_catch_all);
        if (hider < i && is_checked(check->diags, item->at))
            report_hidden_rule(check, item, &config_model->rules.items[hider]);
        if (hider < i || item->problem)
            continue;
        test *rarest = NULL;
        EACH(test *, own, tests[i])
            rarest = !rarest || (*own)->uses < rarest->uses ? *own : rarest;
        if (rarest)
            PUSH(check->memory, rarest->keyed, i);
        else
            first_catch_all = i;
    }
}

static void check_rule(checker *check, const rule *item, const name_list *facts)
{
    const model *config_model = check->model;
    if (!find_profile(config_model, item->profile_name)->section) {
        finding *found = report(
            check->diags, CODE_RULE_WITHOUT_PROFILE, item->at,
            "there is no profile '%s', so the devices that this rule fits boot without one%s", item->profile_name,
            did_you_mean(check->memory, nearest_section(config_model, item->profile_name, PROFILE_SUFFIX)));
        with_cure(check->diags, found, "add [%s" PROFILE_SUFFIX "], or name another profile", item->profile_name);
    }
    EACH(const condition, part, item->conditions) {
        const char *nearest =
            part->fact && !has_name(facts, part->fact) ? nearest_name(part->fact, facts->items, facts->count) : NULL;
        if (nearest && edit_distance(part->fact, nearest, 2) <= 2)
            report(check->diags, CODE_UNKNOWN_FACT, item->at, "no device has a fact '%s'%s", part->fact,
                   did_you_mean(check->memory, nearest));
    }
}

static finding *note_unselected(checker *check, const name_list *profiles)
{
    const char *platform_name = check->model->platform->name;
    return report_about(check->diags, CODE_UNSELECTED_PROFILES, find_profile(check->model, profiles->items[0])->at,
                        platform_name, "on %s, no rule selects %s; only the game's code or -dp= can", platform_name,
                        join_names(check->memory, profiles, 3));
}

static void check_rules(checker *check)
{
    const model *config_model = check->model;
    name_list facts = known_facts(check->memory, NULL);
    EACH(const rule, item, config_model->rules)
        if (!item->problem && is_checked(check->diags, item->at))
            check_rule(check, item, &facts);
    find_hidden_rules(check);

    name_list unselected = unselected_profiles(config_model);
    if (unselected.count > 0)
        note_unselected(check, &unselected)->profiles = unselected;
    begin_parts(check->diags);
    for (size_t i = 1; i < unselected.count; i++)
        note_unselected(check, &(name_list){&unselected.items[i], 1, 1});
    end_parts(check->diags);
}

const check_row RULES_CHECK = {.per_platform = check_rules};
