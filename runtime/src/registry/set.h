/* What the console and the unsets share with the public sets. */
#ifndef CVC_SET_H
#define CVC_SET_H

#include "registry/registry.h"

/* Why a write with these arguments would fail, or CVC_OK. `variable` may be NULL. */
cvc_status cvc_check_write(const cvc_registry *registry, const cvc_variable *variable, cvc_set_by set_by,
                           uint32_t options);

/* cvc_set_text, for a caller that has checked the arguments and cvc_may_write. */
cvc_status cvc_set_checked(cvc_registry *registry, cvc_variable *variable, cvc_slice text, cvc_set_by set_by,
                           uint32_t options);

#endif
