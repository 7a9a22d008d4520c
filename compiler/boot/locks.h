/* Why choosing another level of a group would change nothing in a boot. */
#ifndef CVARC_BOOT_LOCKS_H
#define CVARC_BOOT_LOCKS_H

#include "boot/trace.h"

/* Each cause is NULL unless it holds, and any one of them locks the option. */
typedef struct option_lock {
    const event *level;   /* A set of the group's own cvar that the menu cannot beat. */
    const event *pin;     /* Every member is pinned. This is one of those sets: the project's, if there is one. */
    const setting *limit; /* It leaves the group one level, or completes the hold on its members. */
} option_lock;

option_lock lock_of(const trace *boot, const group *option);

/* The levels that the player can choose. */
typedef struct level_range {
    int32_t lowest, highest, count;
} level_range;

/* Not for the resolution, which has no levels. */
level_range allowed_levels(const trace *boot, const group *option);

/* The set that keeps a member out of its levels' reach. May be NULL. */
static inline const event *pin_of(const trace *boot, const cvar *member)
{
    const event *winner = unclamped_winner(boot, member);
    return winner && cvc_pins_member(winner->set_by) ? winner : NULL;
}

#endif
