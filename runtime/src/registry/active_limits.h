/* Which of a variable's limits holds, and whether it decides the value. Nothing here writes. */
#ifndef CVC_ACTIVE_LIMITS_H
#define CVC_ACTIVE_LIMITS_H

#include "registry/loaded_blob.h"

/* The limit as a variable of that type holds it. */
double cvc_amount_of_limit(const cvc_registry *registry, const cvc_held_limit *limit, cvc_limit_kind kind,
                           unsigned type);

/* The tighter of the profile's and the states', or NULL. */
const cvc_held_limit *cvc_tightest_limit(const cvc_registry *registry, const cvc_variable *variable,
                                         cvc_limit_kind kind);

/* The limit that takes the place of *amount, a value with that tag, which then receives it. NULL if none does. */
const cvc_held_limit *cvc_apply_limits(const cvc_registry *registry, const cvc_variable *variable, cvc_set_by set_by,
                                       double *amount);

#endif
