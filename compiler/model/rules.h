/* The rules that choose a profile by the facts of a device. */
#ifndef CVARC_MODEL_RULES_H
#define CVARC_MODEL_RULES_H

#include "base/source.h"
#include "pattern/program.h"

/* Conditions with the same pattern share one. */
typedef struct compiled_pattern {
    bool compiles;
    pattern_program program;
    const char *problem; /* Why it does not compile, or can never match. May be NULL. */
    const struct condition *first_use;
} compiled_pattern;

typedef struct condition {
    const char *fact; /* NULL for the latest capture. */
    cvb_compare compare;
    const char *operand;
    const compiled_pattern *pattern; /* NULL for other comparisons, and past the limit of a blob's size. */
} condition;

typedef struct rule {
    const char *profile_name; /* NULL if the rule is malformed. */
    const char *problem;
    place at;
    VECTOR(condition) conditions;
} rule;

#endif
