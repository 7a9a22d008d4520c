/* The result of a verification, on standard output. */
#ifndef CVARC_OUTPUT_VERDICTS_H
#define CVARC_OUTPUT_VERDICTS_H

#include "verify/evidence.h"

/* Without `shows_all`, only the first differences, and a few names for each reason that leaves some unproven. */
void print_verdicts(arena *memory, const boot_label *label, const verification *result, bool shows_all);
void print_verdicts_as_json(arena *memory, const boot_label *label, const verification *result);

#endif
