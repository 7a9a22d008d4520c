/* Compiles a pattern into ops for the runtime's matcher. */
#ifndef CVARC_PATTERN_PROGRAM_H
#define CVARC_PATTERN_PROGRAM_H

#include "pattern/parse.h"
#include "rules/format.h"

typedef struct pattern_op {
    cvb_op code;
    uint32_t argument;
    const char_set *set; /* In place of a class's number. */
} pattern_op;

typedef struct pattern_program {
    VECTOR(pattern_op) ops;
    const char *literal; /* Text that every match holds. May be empty. */
} pattern_program;

/* False on failure, with the cause in *problem. On success, *problem is NULL unless the program can never match. */
bool compile_pattern(arena *memory, const char *text, pattern_program *out, const char **problem);

#endif
