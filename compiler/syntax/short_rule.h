/* Device rules in the form: Fast if GpuFamily ~ 'Zeta (\d+)' and $1 >= 700 */
#ifndef CVARC_SYNTAX_SHORT_RULE_H
#define CVARC_SYNTAX_SHORT_RULE_H

#include "base/arena.h"
#include "rules/format.h"

typedef struct short_condition {
    const char *fact; /* NULL for $1. */
    cvb_compare compare;
    const char *operand;
} short_condition;

typedef struct short_rule {
    const char *profile; /* Also of a malformed rule, where it may be empty. */
    VECTOR(short_condition) conditions;
    const char *problem; /* NULL if it is well formed. */
} short_rule;

/* Whether the value of a MatchProfile entry is meant as one, and not as a struct. */
bool is_short_rule(const char *text);

short_rule parse_short_rule(arena *memory, const char *text);

#endif
