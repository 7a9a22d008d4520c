/* The warning that goes with any answer about a profile whose fragments are picked at run time. */
#ifndef CVARC_MODEL_FRAGMENT_DOUBT_H
#define CVARC_MODEL_FRAGMENT_DOUBT_H

#include "model/model.h"

/* Says so if the profile picks fragments by rules that are not evaluated. */
static inline void warn_of_matching_rules(const model *built, const profile *chosen)
{
    answer_doubt raised = doubt_of_profile(built->memory, built, chosen);
    if (raised.message)
        with_cure(built->diags, report_doubt(built->diags, raised),
                  "name the fragments with --launch -DPFragments=A,B");
}

#endif
