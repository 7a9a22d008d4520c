/* The renames of sections and keys in ConfigRedirects.ini. */
#ifndef CVARC_PROJECT_REDIRECTS_H
#define CVARC_PROJECT_REDIRECTS_H

#include "syntax/parse.h"

/* All zero has none. Both maps lead to the line that renames. */
typedef struct redirects {
    map sections; /* By the old name. */
    map keys;     /* By the section, a map by the old key. The line's value is "new key" or "section:new key". */
} redirects;

void add_redirects(arena *memory, redirects *known, const ini_file *file);

void apply_redirects(arena *memory, const redirects *known, ini_file *file);

#endif
