/* Finds near misses among many names without comparing with all of them. A slip leaves the start or the end of a name
 * alone, so only its neighbours in two orders are tried: sorted, and sorted from the last letter. */
#ifndef CVARC_NEAR_H
#define CVARC_NEAR_H

#include "base/str.h"

typedef struct near_index {
    name_list forwards, backwards;
} near_index;

near_index index_names(arena *memory, const name_list *names);

/* The names that are worth comparing with `name`: all of a small index. */
name_list names_around(arena *memory, const near_index *index, const char *name);

typedef struct near_match {
    const char *name; /* NULL if none is near. */
    bool has_rival;   /* Another is as near. */
} near_match;

/* The nearest name within `most_edits`. */
near_match find_near(const near_index *index, const char *name, size_t most_edits);

/* The one candidate that a name which must be among them can have meant. NULL if none is within two edits, if another
 * is as near, or if the two are siblings. */
const char *only_near_miss(const char *name, const char *const *candidates, size_t count);

/* How many letters two names have in common there, in any letter case. */
size_t shared_start(const char *left, const char *right);
size_t shared_end(const char *left, const char *right);

bool is_capital(char letter);

/* Real names come in families: Mip1 and Mip2, MinLOD and MaxLOD, SSR and SSS. */
bool are_siblings(const char *left, const char *right);

/* Whether a name that is one edit from a known one was mistyped, where nothing says that no other names exist. Besides
 * siblings, it leaves out variants (Offset and OffsetX, iPhone5 and iPhone5S) and words too short to tell (r.Fog and
 * r.Fov). */
bool is_likely_slip(const char *name, const char *known);

#endif
