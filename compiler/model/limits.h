/* Limits and states. A profile or a state bounds a number with its Min and Max lists. */
#ifndef CVARC_MODEL_LIMITS_H
#define CVARC_MODEL_LIMITS_H

#include "model/settings.h"

/* A condition of the running game, such as overheating, which the host enters and leaves. */
typedef struct game_state {
    const char *name;
    size_t index; /* In the order of declaration, in which the later one's values win. */
    const ini_section *section;
    place at;
    const setting_list *lists[LIST_KIND_COUNT]; /* It has no defaults, so that one is empty. */
} game_state;

/* The lines that bound one cvar. Either may be NULL. */
typedef struct limit_pair {
    const setting *min, *max;
} limit_pair;

bool is_below(const cvar_value *one, const cvar_value *other);

/* Puts `limit` in its place in the pair: in any case, or only if it is tighter than what is there. */
void replace_limit(limit_pair *pair, const setting *limit);
void tighten_limit(limit_pair *pair, const setting *limit);

/* The limit whose value takes the place of one that is set with this tag. NULL if the value stands. */
const setting *deciding_limit(limit_pair pair, const cvar_value *content, cvc_set_by set_by);

/* The limit at whose value a level's value ends up, clamped or not. NULL if it lies strictly between them. */
const setting *limit_reached(limit_pair pair, const cvar_value *content);

#endif
