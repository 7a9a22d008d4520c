/* The few C++ expressions whose value is plain from their tokens. */
#ifndef CVARC_CONSTANTS_H
#define CVARC_CONSTANTS_H

#include "import/tokens.h"

/* The outermost tokens of an expression. A bracket stands for all that it encloses. */
typedef VECTOR(const token *) expression;

typedef struct constant {
    cvc_type type;    /* CVC_TYPE_UNKNOWN if it is no literal. */
    const char *text; /* NULL if the value is unknown. */
} constant;

/* The tokens between a bracket and its partner. */
expression enclosed_by(arena *memory, const token *bracket);

/* What follows a declared name: "= value", "{value}" or "(value)". Empty if it is too long for a constant. */
expression initializer_at(arena *memory, const token *at);

/* The last word of an expression that is only "A::B::C", or NULL. A member of some object could be any class's. */
const token *plain_name_of(const token *const *tokens, size_t count);

/* A number, true or false, or adjacent strings in any of their wrappers. */
constant constant_of(arena *memory, const expression *tokens);

/* Its text as a value of `type`, or NULL. */
const char *converted(arena *memory, constant value, cvc_type type);

/* ECVF_ or CVC_FLAG_ names joined by `|`. False for anything else. */
bool flags_of(arena *memory, const expression *tokens, uint32_t *flags);

/* For int32, float, bool, FString and their like. */
cvc_type type_named(const token *name);

#endif
