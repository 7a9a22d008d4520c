/* What a run has read, as rules for Make, Ninja and CMake. */
#ifndef CVARC_OUTPUT_DEPFILE_H
#define CVARC_OUTPUT_DEPFILE_H

#include "base/files.h"

/* Makes `targets` depend on every file and folder that the run has looked at. Reports paths that a tool would misread.
 */
cvc_slice depfile_text(session *run, const name_list *targets);

#endif
