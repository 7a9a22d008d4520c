/* The set that the console shares with the public calls. */
#ifndef CVC_SET_H
#define CVC_SET_H

#include "registry.h"

/* cvc_set_text, for a caller that has checked the arguments and cvc_may_write. */
cvc_status cvc_set_checked(cvc_registry *registry, cvc_variable *variable, cvc_slice text, cvc_set_by set_by,
                           uint32_t options);

#endif
