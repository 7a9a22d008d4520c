/* The built-in commands for states and overlays. */
#ifndef CVC_CONSOLE_STATES_H
#define CVC_CONSOLE_STATES_H

#include "cvarc/console.h"

cvc_status cvc_run_state(const cvc_call *call);
cvc_status cvc_run_overlays(const cvc_call *call);

#endif
