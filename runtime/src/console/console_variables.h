/* What the user may do with a variable, by its name or through a built-in command. */
#ifndef CVC_CONSOLE_VARIABLES_H
#define CVC_CONSOLE_VARIABLES_H

#include "console/commands.h"

/* A set as the user may make it. These two reply only to refuse. */
cvc_status cvc_set_as_user(const cvc_call *call, cvc_variable *variable, cvc_slice text, cvc_set_by set_by);
cvc_status cvc_check_writable(const cvc_call *call, const cvc_variable *variable);

/* A line that starts with the variable's name. An empty `value` only shows it. */
cvc_status cvc_run_variable(const cvc_call *call, cvc_variable *variable, cvc_slice value, bool wants_help);

void cvc_say_help(const cvc_call *call, const cvc_variable *variable); /* Of a command too. */

#endif
