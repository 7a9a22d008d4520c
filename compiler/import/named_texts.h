/* The string constants of one C++ file, such as `const TCHAR* Name = TEXT("r.A");`. */
#ifndef CVARC_NAMED_TEXTS_H
#define CVARC_NAMED_TEXTS_H

#include "import/constants.h"

typedef struct named_texts {
    map by_identifier;
} named_texts;

/* Scopes are not followed, so an identifier counts only if all that the file says of it agrees. */
named_texts find_named_texts(arena *memory, const token *tokens);

/* As constant_of, but the expression may also name one of `texts`. */
constant value_of(arena *memory, const named_texts *texts, const expression *tokens);

#endif
