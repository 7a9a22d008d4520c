/* Compares patterns, by looking for a text that some of them match and others do not. Texts hold no line ends. */
#ifndef CVARC_PATTERN_WITNESS_H
#define CVARC_PATTERN_WITNESS_H

#include "pattern/program.h"

/* That a search for the pattern succeeds, or that it fails. */
typedef struct pattern_demand {
    const pattern_program *program;
    bool must_match;
} pattern_demand;

typedef VECTOR(pattern_demand) pattern_demands;

/* The code points of a text. */
typedef VECTOR(uint32_t) witness_text;

typedef enum search_result { SEARCH_FOUND, SEARCH_NONE_EXISTS, SEARCH_GAVE_UP } search_result;

/* Finds a shortest text that meets all the demands. Each step is taken from *steps_left, and at 0 it gives up. */
search_result find_witness(arena *memory, const pattern_demands *demands, size_t *steps_left, witness_text *found);

/* Whether a search for the pattern succeeds. The answer means nothing once *steps_left is 0. */
bool matches_witness(arena *memory, const pattern_program *program, const witness_text *text, size_t *steps_left);

/* A program that matches just this text, in any letter case. NULL unless the text is ASCII. */
const pattern_program *program_for_text(arena *memory, const char *text);

/* Whether the first capture group can hold nothing but the digits 0 to 9. */
bool captures_only_digits(const pattern_program *program);

/* Takes steps from what is left, down to 0. */
static inline void spend_steps(size_t *steps_left, size_t steps)
{
    *steps_left -= steps < *steps_left ? steps : *steps_left;
}

#endif
