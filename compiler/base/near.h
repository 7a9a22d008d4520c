/* Guesses which name a misspelt one was meant to be. How near counts as near is decided here and nowhere else. */
#ifndef CVARC_NEAR_H
#define CVARC_NEAR_H

#include "base/str.h"

/* What is known of the candidates, which decides how many edits are allowed. A swap is one edit, and case is none. */
typedef enum tolerance {
    AMONG_ALL,      /* No other name is valid: up to three edits, by its length. */
    AMONG_KEYWORDS, /* The engine's words, which a studio may add to: two edits from six letters on. */
    AMONG_USUAL,    /* Other names are common: two edits from five letters on, but only one is sure. */
    AMONG_MANY,     /* Thousands exist: two edits from twelve letters on, and only one is sure. */
    AMONG_SOME      /* Most names are not known: one edit. */
} tolerance;

typedef struct guess {
    const char *name; /* The nearest, which may be the name itself. NULL if none is near. */
    bool is_sibling;  /* Real names come in families: Mip1 and Mip2, MinLOD and MaxLOD, SSR and SSS. */
    bool is_slip;     /* No sibling, no variant (Offset and OffsetX), and not too short to tell (r.Fog and r.Fov). */
    bool is_sure;     /* Nothing else can have been meant, so a file may be edited. */
} guess;

guess guess_name(const char *name, const char *const *candidates, size_t count, tolerance allowed);

static inline guess guess_word(const char *name, const char *word, tolerance allowed)
{
    return guess_name(name, &word, 1, allowed);
}

/* For an error about a name that must be one of the candidates. May be NULL. */
static inline const char *nearest_name(const char *name, const char *const *candidates, size_t count)
{
    return guess_name(name, candidates, count, AMONG_ALL).name;
}

/* The shortest candidate that has the name's letters and digits in a row, as Meta_Quest_3 has those of Quest3. NULL if
 * there is none, or two are as short. */
const char *name_that_holds(const char *name, const char *const *candidates, size_t count);

/* "; did you mean 'x'?", or nothing for NULL. */
const char *did_you_mean(arena *memory, const char *suggestion);

typedef struct indexed_name {
    const char *key; /* What it is sorted by: its letters in lower case, from the first or from the last. */
    const char *text;
    uint32_t length;
    uint32_t letters; /* A bit for each letter that it has. Other characters share those bits. */
} indexed_name;

typedef VECTOR(indexed_name) indexed_names;

/* For guessing many times among many names. A slip leaves the start or the end of a name alone, so only its neighbours
 * in two orders are tried. */
typedef enum name_order { FROM_FIRST_LETTER, FROM_LAST_LETTER, NAME_ORDER_COUNT } name_order;
typedef struct near_index {
    indexed_names sorted[NAME_ORDER_COUNT];
} near_index;

near_index index_names(arena *memory, const name_list *names);
guess guess_in_index(const char *name, const near_index *index, tolerance allowed);

/* For a long name: one that it would be, but for two small letters in a word that it lacks or has twice, as "Occluon"
 * does. May be NULL. */
const char *guess_by_syllable(const char *name, const near_index *index);

/* How many letters two names have in common there, in any letter case. */
size_t shared_start(const char *left, const char *right);
size_t shared_end(const char *left, const char *right);

bool is_capital(char letter);

#endif
