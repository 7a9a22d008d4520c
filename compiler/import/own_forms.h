/* The declarations of cvarc's own runtime in C and C++ sources. */
#ifndef CVARC_OWN_FORMS_H
#define CVARC_OWN_FORMS_H

#include "import/scanner.h"

/* Declares each CVC_VAR and each initialised cvc_var_desc of the file. */
void read_own_forms(scanner *scan);

#endif
