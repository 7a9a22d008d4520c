/* Checks what a command line names, which may be a few files of several projects. */
#ifndef CVARC_CHECK_NAMED_H
#define CVARC_CHECK_NAMED_H

#include "check/check.h"

typedef struct named_result {
    check_result checked;       /* The first project, with the findings of all. */
    VECTOR(project *) projects; /* All that could be opened. */
    VECTOR(session *) sessions; /* Of the other projects. Their findings lie in them. */
} named_result;

/* As check_project, for the projects of `paths`. Where files are named, it keeps the findings in those, and the errors
 * elsewhere that stop a platform from being checked; `keeps_all` keeps the rest too. Release it with end_named. */
named_result check_named(session *run, const setup *shared, const check_options *options, const name_list *paths,
                         bool keeps_all);
void end_named(named_result *result);

#endif
