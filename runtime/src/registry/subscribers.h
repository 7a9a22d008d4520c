/* Telling the host of a change: callbacks at once, and sinks at the next flush. */
#ifndef CVC_SUBSCRIBERS_H
#define CVC_SUBSCRIBERS_H

#include "registry/registry.h"

void cvc_wake_sinks(cvc_registry *registry, cvc_variable *variable);
void cvc_run_callbacks(cvc_registry *registry, cvc_variable *variable);

#endif
