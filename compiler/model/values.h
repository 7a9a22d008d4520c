/* The values that cvars are set to: a text, and the number that the engine reads from it. */
#ifndef CVARC_MODEL_VALUES_H
#define CVARC_MODEL_VALUES_H

#include "base/map.h"
#include "rules/format.h"
#include "rules/value.h"

typedef struct cvar_value {
    const char *text;
    cvc_number number;
    uint32_t id; /* Within its table. */
} cvar_value;

/* Holds each value once. A model has one for its lines, and a trace has one for the numbers that boot works out. */
typedef struct value_table {
    arena *memory;
    map by_text, by_number;
    void *levels[CVB_MAX_LEVELS];
} value_table;

value_table empty_value_table(arena *memory);
const cvar_value *intern_text(value_table *table, cvc_slice text);
const cvar_value *intern_int(value_table *table, int32_t number);
const cvar_value *intern_float(value_table *table, float number);

/* A value that is in no table. */
const cvar_value *new_value(arena *memory, cvc_slice text);

bool is_numeric(const cvar_value *content);

/* The same number, or the same text. */
bool same_value(const cvar_value *one, const cvar_value *other);

#endif
