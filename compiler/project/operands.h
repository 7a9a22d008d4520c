/* What the paths on a command line stand for: whole projects, some of their files, or a game's saved copies. */
#ifndef CVARC_PROJECT_OPERANDS_H
#define CVARC_PROJECT_OPERANDS_H

#include "project/project.h"

/* One project to open. */
typedef struct named_project {
    setup setup;
    const char *platform_name; /* That wrote the saved copies. NULL if there are none. */
    bool is_whole;
    name_list files; /* Absolute. Unless it is whole, only these are of interest. */
} named_project;

typedef VECTOR(named_project) named_projects;

/* No path stands for the project around the current folder. Files that are no part of a project's config are left out,
 * so there may be no project. A path that cannot be used is reported. */
named_projects projects_named_by(session *run, const setup *shared, const name_list *paths);

#endif
