/* Values in the form (Name=1,List=((A="x"),(A="y"))). */
#ifndef CVARC_SYNTAX_STRUCT_VALUE_H
#define CVARC_SYNTAX_STRUCT_VALUE_H

#include "base/arena.h"

typedef struct struct_value {
    const char *name; /* Empty for an element of a list. */
    const char *text; /* NULL if it is in parentheses, and has children. */
    struct struct_value *first_child, *next;
} struct_value;

/* NULL on failure, with the cause in *problem. */
const struct_value *parse_struct_value(arena *memory, const char *text, const char **problem);

#endif
