/* Asks the runtime how a blob's rules fare on a device, and puts that in words. */
#include "query/devices/rule_trial.h"

enum { LONGEST_COMPARED = 80 };

rulebook open_rulebook(arena *memory, const cvc_blob *blob, const model *baked_from)
{
    return (rulebook){memory, blob, baked_from, cvb_count(blob, CVB_RULES),
                      arena_uninitialized(memory, cvc_blob_scratch_size(blob))};
}

place place_of_rule(const rulebook *book, uint32_t index)
{
    cvc_rule_info info;
    if (book->model)
        return book->model->rules.items[index].at;
    cvc_blob_rule(book->blob, index, &info);
    return info.file ? (place){source_named(book->memory, info.file), info.line} : NOWHERE;
}

bool is_engines_rule(const rulebook *book, uint32_t index)
{
    place at = place_of_rule(book, index);
    return at.file && is_engine_origin(at.file->origin);
}

bool match_facts(diagnostics *diags, const rulebook *book, const fact_list *facts, place at, cvc_match *match)
{
    size_t scratch_size = cvc_blob_scratch_size(book->blob);
    if (cvc_blob_match(book->blob, facts->items, facts->count, book->scratch, scratch_size, match) == CVC_OK)
        return true;
    report(diags, CODE_UNKNOWN_NAME, at,
           "the command line or the fact Profile names a profile that this platform lacks");
    return false;
}

rule_trial try_rule(const rulebook *book, uint32_t index, const fact_list *facts)
{
    cvc_rule_info info;
    cvc_profile_info target;
    cvc_blob_rule(book->blob, index, &info);
    cvc_blob_profile(book->blob, info.profile, &target);
    rule_trial trial = {.profile = target.name, .rule = index, .condition_count = info.condition_count};
    cvc_blob_try_rule(book->blob, index, facts->items, facts->count, book->scratch, cvc_blob_scratch_size(book->blob),
                      &trial.held);
    return trial;
}

const char *given_text(const fact_list *facts, const char *name)
{
    const char *text = NULL;
    EACH(const cvc_fact, fact, *facts)
        text = name && same_name(fact->name, name) ? fact->text : text;
    return text;
}

/* How many pairs of neighbouring characters of `text` are in `operand` too. */
static size_t resemblance(const char *text, const char *operand)
{
    cvc_slice within = cvc_slice_of(operand);
    within.length = within.length < LONGEST_COMPARED ? within.length : LONGEST_COMPARED;
    size_t shared = 0;
    for (size_t i = 0; text && i < LONGEST_COMPARED && text[i] && text[i + 1]; i++)
        shared += cvc_text_contains(within, cvc_slice_at(text + i, 2));
    return shared;
}

bool nearest_rule(const rulebook *book, const fact_list *facts, rule_trial *nearest)
{
    size_t best = 0;
    for (uint32_t index = 0; index < book->count; index++) {
        rule_trial trial = try_rule(book, index, facts);
        cvc_condition_info failed;
        size_t score = 1 + (size_t)trial.held * (LONGEST_COMPARED + 1);
        if (cvc_blob_condition(book->blob, index, trial.held, &failed) == CVC_OK)
            score += resemblance(given_text(facts, failed.fact), failed.operand);
        if (score > best) {
            best = score;
            *nearest = trial;
        }
    }
    return best > 0;
}

const char *condition_text(const rulebook *book, uint32_t rule_index, uint32_t index, const fact_list *facts)
{
    cvc_condition_info info;
    cvc_blob_condition(book->blob, rule_index, index, &info);
    const char *text = given_text(facts, info.fact);
    bool is_short_rules = !cvc_text_is_word(*info.comparison);
    const cvc_fact *stand_in = is_short_rules && info.fact && is_memory_fact(info.fact) ? memory_fact_in(facts) : NULL;
    const char *left = "the captured text";
    if (text)
        left = arena_format(book->memory, "%s '%s'", info.fact, clipped(book->memory, text, 60));
    else if (stand_in)
        left = arena_format(book->memory, "%s (from %s '%s')", info.fact, stand_in->name, stand_in->text);
    else if (info.fact)
        left = arena_format(book->memory, "%s (not given)", info.fact);
    return arena_format(book->memory, "%s %s '%s'", left, info.comparison, info.operand);
}

/* ---- Facts that are missing ---- */

/* How many rules were tried in vain. */
static uint32_t rules_before(const rulebook *book, const cvc_match *match)
{
    if (match->chosen_by == CVC_CHOSEN_BY_RULE)
        return match->rule;
    return match->chosen_by == CVC_CHOSEN_BY_DEFAULT ? book->count : 0;
}

/* The fact of the condition that failed. NULL for a capture, and for the command line, which may well be empty. */
static const char *stopping_fact(const rulebook *book, const rule_trial *trial)
{
    cvc_condition_info failed;
    if (cvc_blob_condition(book->blob, trial->rule, trial->held, &failed) != CVC_OK || !failed.fact)
        return NULL;
    return same_name(failed.fact, "CommandLine") ? NULL : failed.fact;
}

/* The size of the memory is known if it is given in any unit. */
static const char *known_text(const fact_list *facts, const char *name)
{
    const cvc_fact *size = is_memory_fact(name) ? memory_fact_in(facts) : NULL;
    return size ? size->text : given_text(facts, name);
}

const char *most_needed_fact(const rulebook *book, const fact_list *facts, const cvc_match *match)
{
    map stop_counts = {0};
    for (uint32_t index = 0; index < rules_before(book, match); index++) {
        rule_trial trial = try_rule(book, index, facts);
        const char *name = stopping_fact(book, &trial);
        const char *text = name ? known_text(facts, name) : NULL;
        if (name && (!text || !*text) &&
            ++map_insert(book->memory, &stop_counts, cvc_slice_of(name))->number > book->count / 2)
            return name;
    }
    return NULL;
}

/* Whether both rules start from one fact, as the variants of a GPU's rule do. */
static bool start_alike(const rulebook *book, uint32_t one, uint32_t other)
{
    cvc_condition_info first[2];
    return cvc_blob_condition(book->blob, one, 0, &first[0]) == CVC_OK &&
           cvc_blob_condition(book->blob, other, 0, &first[1]) == CVC_OK && first[0].fact && first[1].fact &&
           same_name(first[0].fact, first[1].fact);
}

/* The nearest earlier rule for another profile that starts to fit, and then reads a fact that is not given. */
static const char *find_unfinished_rule(const rulebook *book, const fact_list *facts, const cvc_match *match,
                                        rule_trial *trial)
{
    for (uint32_t index = rules_before(book, match); index-- > 0;) {
        if (match->chosen_by == CVC_CHOSEN_BY_RULE && !start_alike(book, index, match->rule))
            continue;
        *trial = try_rule(book, index, facts);
        const char *name = stopping_fact(book, trial);
        if (trial->held > 0 && name && !known_text(facts, name) && !same_name(trial->profile, match->profile_name))
            return name;
    }
    return NULL;
}

finding *as_warning(finding *found)
{
    if (found->severity == SEVERITY_NOTE)
        found->severity = SEVERITY_WARNING;
    return found;
}

void report_missing_fact(diagnostics *diags, const rulebook *book, const fact_list *facts, const cvc_match *match)
{
    rule_trial trial;
    finding *found;
    const char *name = most_needed_fact(book, facts, match);
    if (name) {
        found = as_warning(report(diags, CODE_ASSUMED, NOWHERE,
                                  "too few facts: most rules need %s, and without it this device falls to %s", name,
                                  match->profile_name));
    } else if ((name = find_unfinished_rule(book, facts, match, &trial)) != NULL) {
        found = report(diags, CODE_ASSUMED, NOWHERE,
                       "%s is not given, and with it the rule for %s may fit; without it this is %s", name,
                       trial.profile, match->profile_name);
        if (match->chosen_by == CVC_CHOSEN_BY_DEFAULT)
            as_warning(found);
    } else {
        return;
    }
    with_cure(diags, found, "add --fact %s=TEXT, or give the device's log with --log FILE", name);
}
