/* Parses the regular expressions of device rules: ICU's syntax, less whatever cannot run in linear time. */
#ifndef CVARC_PATTERN_PARSE_H
#define CVARC_PATTERN_PARSE_H

#include "base/arena.h"

enum { UNBOUNDED = -1 };

typedef struct char_range {
    uint32_t low, high;
} char_range;

/* Sorted and disjoint. */
typedef VECTOR(char_range) char_set;

typedef enum term_kind { TERM_SET, TERM_ASSERT, TERM_SEQUENCE, TERM_CHOICE, TERM_CAPTURE, TERM_REPEAT } term_kind;

typedef struct term {
    term_kind kind;
    struct term *first_child, *next;
    char_set set;
    uint32_t number; /* Of an assertion or of a capture group. */
    int32_t min, max;
    bool is_lazy;
} term;

/* NULL on failure, with the cause in *problem. One fault, which stock engines ship, gives a problem and also a term:
 * a backward range, as in [8-11]. ICU refuses that, and the engine then never matches, so neither does the term. */
const term *parse_pattern(arena *memory, const char *text, const char **problem);

#endif
