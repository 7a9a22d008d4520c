/* The commands that come and go with a console. */
#ifndef CVC_BUILTINS_H
#define CVC_BUILTINS_H

#include "console/commands.h"

void cvc_declare_builtins(cvc_transaction *transaction, cvc_console *console);
void cvc_remove_builtins(cvc_console *console);

#endif
