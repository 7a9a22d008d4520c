/* The words that a tree's names are made of. They show a slip in a name that no other line has: "r.Fog.Enalbe" is
 * misspelt if other names have "Enable" and none has "Enalbe". */
#ifndef CVARC_CHECK_VOCABULARY_H
#define CVARC_CHECK_VOCABULARY_H

#include "base/map.h"
#include "base/str.h"

typedef struct vocabulary {
    arena *memory;
    map counts; /* Of the names that have a word. */
} vocabulary;

/* No name may be in the list twice. */
vocabulary vocabulary_of(arena *memory, const name_list *names);

/* One of those names with its misspelt word corrected, or NULL if it has none. */
const char *with_word_corrected(const vocabulary *words, const char *name);

#endif
