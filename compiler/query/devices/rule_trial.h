/* Asks the runtime how a blob's rules fare on a device, and puts that in words. */
#ifndef CVARC_QUERY_RULE_TRIAL_H
#define CVARC_QUERY_RULE_TRIAL_H

#include "model/facts.h"
#include "model/model.h"

typedef struct rulebook {
    arena *memory;
    const cvc_blob *blob;
    const model *model; /* What the blob was baked from, which knows the real paths. May be NULL. */
    uint32_t count;
    void *scratch;
} rulebook;

typedef struct rule_trial {
    const char *profile;
    uint32_t rule, held, condition_count;
} rule_trial;

static inline bool is_engine_origin(const char *origin)
{
    return has_prefix(origin, "Engine/");
}

rulebook open_rulebook(arena *memory, const cvc_blob *blob, const model *baked_from);

/* `at` is blamed if the facts name a profile that the blob lacks. */
bool match_facts(diagnostics *diags, const rulebook *book, const fact_list *facts, place at, cvc_match *match);

/* A rule fits if all its conditions hold. */
rule_trial try_rule(const rulebook *book, uint32_t index, const fact_list *facts);

/* The rule that gets furthest, and among equals the one whose failing condition most resembles the fact.
 * False if there are no rules. */
bool nearest_rule(const rulebook *book, const fact_list *facts, rule_trial *nearest);

/* NULL if the fact is not given. `name` may be NULL. */
const char *given_text(const fact_list *facts, const char *name);

/* A fact that is absent or empty, and at which most of the rules stop that come before the match. May be NULL. */
const char *most_needed_fact(const rulebook *book, const fact_list *facts, const cvc_match *match);

/* For an assumption that most likely gives the wrong profile. */
finding *as_warning(finding *found);

/* Says so if a fact that is not given might have led to another profile. */
void report_missing_fact(diagnostics *diags, const rulebook *book, const fact_list *facts, const cvc_match *match);

/* "GpuFamily 'Zeta 650' Regex 'Zeta 6\d\d'" */
const char *condition_text(const rulebook *book, uint32_t rule_index, uint32_t index, const fact_list *facts);

place place_of_rule(const rulebook *book, uint32_t index);

/* False too if a blob does not say. */
bool is_engines_rule(const rulebook *book, uint32_t index);

#endif
