/* What a call of the library hands back, copied out of its session so that the session can end. */
#ifndef CVARC_LIBRARY_RESULT_H
#define CVARC_LIBRARY_RESULT_H

#include "base/findings/triage.h"
#include "cvarc/compiler.h"
#include "query/query.h"

cvc_result *new_result(void);

void give_findings(cvc_result *result, const finding_list *findings);
void give_bytes(cvc_result *result, cvc_slice bytes);
void give_values(cvc_result *result, const boot_label *label, const value_list *values);

#endif
