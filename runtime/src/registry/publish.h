/* The last step of a write, which makes it visible. */
#ifndef CVC_PUBLISH_H
#define CVC_PUBLISH_H

#include "registry/registry.h"

/* Makes the winner the variable's value. Returns whether its callbacks are due. */
bool cvc_publish(cvc_registry *registry, cvc_variable *variable, uint32_t options);

void cvc_log_refusal(cvc_registry *registry, const cvc_variable *variable, const cvc_slot *slot);

#endif
