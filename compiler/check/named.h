/* Checks what a command line names, which may be a few files of several projects. */
#ifndef CVARC_CHECK_NAMED_H
#define CVARC_CHECK_NAMED_H

#include "base/revision.h"
#include "check/check.h"

/* All zero asks for every finding in the named files, as they are on the disk. */
typedef struct check_scope {
    const char *base; /* A revision or a folder: leave out the findings that it has. */
    bool is_staged;   /* Read the files from git's index. The base is then HEAD, unless one is given. */
    bool keeps_all;   /* Keep the findings outside the named files too. */
} check_scope;

typedef struct named_result {
    check_result checked;       /* The first project, with the findings of all. */
    VECTOR(project *) projects; /* All that could be opened. */
    VECTOR(session *) sessions; /* Of the other projects. Their findings lie in them. */
    revision *index;            /* NULL unless the staged files are read. */
} named_result;

/* As check_project, for the projects of `paths`. Where files are named, it keeps the findings that involve a line of
 * those, and the errors elsewhere that stop a platform from being checked. Release it with end_named. */
named_result check_named(session *run, const setup *shared, const check_options *options, const name_list *paths,
                         check_scope scope);
void end_named(named_result *result);

#endif
