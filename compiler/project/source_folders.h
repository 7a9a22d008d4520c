/* The C++ sources beside a project's or an engine's config, which declare its cvars. */
#ifndef CVARC_PROJECT_SOURCE_FOLDERS_H
#define CVARC_PROJECT_SOURCE_FOLDERS_H

#include "base/files.h"

/* Each Source/ that exists. `engine` is the Engine folder or its parent. Either may be NULL. */
name_list find_source_folders(session *run, const char *game, const char *engine);

#endif
