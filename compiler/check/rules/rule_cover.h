/* Proves that earlier rules, alone or together, take every device that a rule fits. */
#ifndef CVARC_CHECK_RULE_COVER_H
#define CVARC_CHECK_RULE_COVER_H

#include "model/model.h"

typedef VECTOR(const rule *) rule_refs;

typedef struct rule_prover rule_prover;

/* It lives in the model's arena, and has one allowance of work for all the model's rules. */
rule_prover *start_rule_prover(const model *built);

/* The earlier rules that hide the rule at `index`, in their order. Empty if some device may reach it, if no device
 * fits it, or if the proof takes too long. Ask about the rules in their order. */
rule_refs find_hiders(rule_prover *prover, size_t index);

/* An earlier rule that has to end up below a hidden one. */
typedef struct obstacle {
    const rule *rule;
    bool is_rival; /* It can take the hidden rule's devices. Any other would take those of a rival that passed it. */
    bool is_hider;
    bool is_hidden;   /* It never wins where it is. */
    bool is_narrower; /* The hidden rule fits all its devices, so below that it would never win. */
} obstacle;

typedef VECTOR(obstacle) obstacles;

/* In their order. Empty if the search takes too long. */
obstacles find_obstacles(rule_prover *prover, size_t index, const rule_refs *hiders);

#endif
