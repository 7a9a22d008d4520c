/* The values that the game runs with, of the variables that it reads only as it starts. */
#ifndef CVC_RESTART_H
#define CVC_RESTART_H

#include "registry/variable.h"

/* Takes the published value of a NeedsRestart variable as that. */
void cvc_start_with_value(cvc_variable *variable);

#endif
