/* The words for a comparison's changes, which its formats share. */
#ifndef CVARC_OUTPUT_CHANGE_WORDS_H
#define CVARC_OUTPUT_CHANGE_WORDS_H

#include "diff/diff.h"

typedef struct kind_words {
    const char *name, *heading, *column;
    const char *absent; /* For a side that lacks it. NULL if the change then reads "added" or "removed". */
} kind_words;

extern const kind_words KINDS[CHANGE_KIND_COUNT];

/* How one format writes users' text. */
typedef struct notation {
    const char *(*code)(arena *memory, const char *text);
    const char *(*prose)(arena *memory, const char *text);
    const char *arrow;
} notation;

typedef struct change_words {
    const char *subject, *what, *where, *line;
} change_words;

const char *action_of(const change *changed);
change_words words_of(const comparison *result, const notation *form, const change *changed);

/* "3 differences; compared 38 profiles on 5 platforms" */
const char *summary_text(const comparison *result);

/* "2 of 90 devices get another profile". NULL if no devices were given. */
const char *devices_text(const comparison *result);

typedef VECTOR(const change *) change_list;

/* All of a comparison's changes; or those that touch the project's own lines; or the others. */
typedef enum change_part { EVERY_CHANGE, OWN_CHANGES, OTHER_CHANGES } change_part;

change_list changes_of_kind(const comparison *result, change_kind kind, change_part part);

#endif
