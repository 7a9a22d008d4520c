/* Which cvars a trace follows set by set.
 *
 * Most cvars are plain: at each tag they end up with the last entry of the last list that names them, and nothing
 * else depends on them. For those, the order of a trace's applications says it all. A command that replays hundreds of
 * boots can therefore leave them out, and follow only the delicate ones and any that it asks about. */
#ifndef CVARC_BOOT_FOCUS_H
#define CVARC_BOOT_FOCUS_H

#include "model/model.h"

typedef VECTOR(const setting *) setting_refs;

typedef struct focus {
    arena *memory;
    bool *follows; /* By cvar. More may be set, until the focus is first used. */
    struct focused_list *lists;
} focus;

/* Follows the delicate cvars. The model must not gain profiles or settings afterwards. */
focus *new_focus(const model *m);

/* The followed settings of a whole list. */
const setting_refs *followed_in(focus *f, const setting *items, size_t count);

#endif
