/* When a cvar's flags refuse a value that comes from config. The runtime and the compiler both ask here. */
#ifndef CVC_REFUSAL_H
#define CVC_REFUSAL_H

#include "cvarc/cvar.h"

typedef enum cvc_refusal {
    CVC_NOT_REFUSED,
    CVC_REFUSED_AS_CHEAT,
    CVC_REFUSED_AS_LEVEL,
    CVC_REFUSED_AS_NOT_PLAYERS,
    CVC_REFUSED_AS_NO_NUMBER
} cvc_refusal;

/* `takes_levels`: the cvar has a scalability flag. `admits_cheats`: the value's source may set cheats. */
static inline cvc_refusal cvc_refusal_of(bool is_cheat, bool takes_levels, cvc_set_by set_by, bool admits_cheats)
{
    if (is_cheat && !admits_cheats)
        return CVC_REFUSED_AS_CHEAT;
    if (set_by == CVC_BY_SCALABILITY && !takes_levels)
        return CVC_REFUSED_AS_LEVEL;
    return CVC_NOT_REFUSED;
}

#endif
