/* The body of the console's `explain`. */
#ifndef CVC_CONSOLE_EXPLAIN_H
#define CVC_CONSOLE_EXPLAIN_H

#include "console/commands.h"

void cvc_say_layers_and_limits(const cvc_call *call, const cvc_variable *variable);

#endif
