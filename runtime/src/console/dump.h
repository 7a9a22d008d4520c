/* The handlers of DumpCVars, DumpCCmds and DumpConsoleCommands. */
#ifndef CVC_DUMP_H
#define CVC_DUMP_H

#include "cvarc/console.h"

cvc_status cvc_dump_variables(const cvc_call *call);
cvc_status cvc_dump_commands(const cvc_call *call);
cvc_status cvc_dump_names(const cvc_call *call);

#endif
