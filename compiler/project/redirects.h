/* The renames of sections and keys in ConfigRedirects.ini. */
#ifndef CVARC_PROJECT_REDIRECTS_H
#define CVARC_PROJECT_REDIRECTS_H

#include "syntax/parse.h"

/* All zero has none. Both maps give the line that renames. */
typedef struct redirects {
    map sections; /* By the old name. */
    map keys;     /* By "section\nold key". The line's value is "new key" or "section:new key". */
} redirects;

void add_redirects(arena *memory, redirects *known, const ini_file *file);

/* Renames go into a copy, so that a parsed file always says what was written. `parsed` itself if there are none. */
ini_file *with_redirects(arena *memory, const redirects *known, ini_file *parsed);

#endif
