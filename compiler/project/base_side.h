/* The project as it was before a change: a git revision of it, or a copy in another folder. */
#ifndef CVARC_PROJECT_BASE_SIDE_H
#define CVARC_PROJECT_BASE_SIDE_H

#include "base/revision.h"
#include "project/project.h"

typedef struct base_side {
    setup setup;              /* Opens it with the present project's engine, dialect and platforms. */
    const file_system *files; /* To open it in. They reach the present project too. */
    bool exists;              /* False if the revision is older than the project. */
    revision *revision;       /* NULL for a folder. */
} base_side;

/* `given` is what --base names. For NULL it is HEAD, which need not exist yet. False after reporting why; otherwise end
 * it with close_base_side. */
bool find_base_side(project *present, const char *given, base_side *found);
void close_base_side(base_side *side);

/* Where the revision has the project's root. NULL after reporting, at `option`, that git does not keep its config. */
const char *root_in_revision(project *present, revision *opened, const char *option);

#endif
