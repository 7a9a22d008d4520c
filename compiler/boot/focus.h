/* Which cvars a trace follows set by set.
 *
 * Most cvars are plain: at each tag they end up with the last entry of the last list that names them, and nothing
 * else depends on them. For those, the order of a trace's applications says it all. A command that replays hundreds of
 * boots can therefore leave them out, and follow only the delicate ones and any that it asks about. */
#ifndef CVARC_BOOT_FOCUS_H
#define CVARC_BOOT_FOCUS_H

#include "boot/trace.h"

/* Follows the delicate cvars, and those that `wanted` marks, which may be NULL. Before anything is replayed. */
void focus_on(trace *replay, const bool *wanted);

/* Steps through the settings of a list that the trace follows. */
typedef struct cursor {
    const setting *items;
    const setting_refs *followed; /* NULL if it takes all of `items`. */
    size_t next, count;
} cursor;

/* `items` is a whole list, or a single setting. */
static inline cursor cursor_over(const trace *replay, const setting *items, size_t count)
{
    if (!replay->follows || count == 0)
        return (cursor){.items = items, .count = count};
    if (count == 1)
        return (cursor){.items = items, .count = replay->follows[items->cvar->id]};
    const setting_refs *followed = followed_in(replay, items, count);
    return (cursor){.followed = followed, .count = followed->count};
}

static inline const setting *next_setting(cursor *at)
{
    if (at->next == at->count)
        return NULL;
    return at->followed ? at->followed->items[at->next++] : &at->items[at->next++];
}

#endif
