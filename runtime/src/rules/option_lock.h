/* When an option of the menu does nothing. The runtime and the compiler both ask here, so that they cannot disagree. */
#ifndef CVARC_OPTION_LOCK_H
#define CVARC_OPTION_LOCK_H

#include "cvarc/cvar.h"

typedef enum cvc_lock {
    CVC_LOCK_NONE,
    CVC_LOCK_LEVEL,  /* The group's own cvar is held by a tag that the menu cannot beat. */
    CVC_LOCK_MEMBERS /* The level can be changed, but every member is pinned. */
} cvc_lock;

/* Whether a member whose value has this tag is out of its levels' reach. */
static inline bool cvc_pins_member(cvc_set_by set_by)
{
    return set_by > CVC_BY_SCALABILITY;
}

/* `level_set_by` is the tag of the group's own cvar, which is Constructor if nothing sets it. */
static inline cvc_lock cvc_option_lock(cvc_set_by level_set_by, size_t member_count, size_t pinned_count)
{
    if (level_set_by > CVC_BY_GAME_SETTING)
        return CVC_LOCK_LEVEL;
    return member_count > 0 && pinned_count == member_count ? CVC_LOCK_MEMBERS : CVC_LOCK_NONE;
}

#endif
