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

rulebook open_rulebook(arena *memory, const cvc_blob *blob, const model *baked_from);

/* `at` is blamed if the facts name a profile that the blob lacks. */
bool match_facts(diagnostics *diags, const rulebook *book, const fact_list *facts, place at, cvc_match *match);

/* A rule fits if all its conditions hold. */
rule_trial try_rule(const rulebook *book, uint32_t index, const fact_list *facts);

/* The rule that gets furthest, and among equals the one whose failing condition most resembles the fact.
 * False if there are no rules. */
bool nearest_rule(const rulebook *book, const fact_list *facts, rule_trial *nearest);

/* "GpuFamily 'Zeta 650' Regex 'Zeta 6\d\d'" */
const char *condition_text(const rulebook *book, uint32_t rule_index, uint32_t index, const fact_list *facts);

place place_of_rule(const rulebook *book, uint32_t index);

#endif
