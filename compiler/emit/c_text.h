/* Users' text as C and C++ source, where it must stay text whatever it holds. */
#ifndef CVARC_C_TEXT_H
#define CVARC_C_TEXT_H

#include "base/str.h"

/* A string literal in plain ASCII, or `NULL` for NULL. */
const char *c_string(arena *memory, const char *text);

/* A comment on one line. Long text is clipped. */
const char *c_comment(arena *memory, const char *text);

/* Whether `name` is an identifier, and no keyword or common macro of either language. */
bool is_c_name(const char *name);

/* Each run of other characters becomes one underscore. What could be a keyword or a macro gets `guard` in front. */
const char *c_name(arena *memory, const char *text, const char *guard);

#endif
