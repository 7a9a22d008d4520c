/* The ini files of an overlay's folder. */
#ifndef CVARC_PROJECT_OVERLAY_FILES_H
#define CVARC_PROJECT_OVERLAY_FILES_H

#include "project/platforms.h"

/* False after reporting that it is no folder. */
bool is_overlay_folder(project *opened, const char *folder);

/* Every ini file below the folder as one config, whatever its name, since a section says what it is. A platform's
 * own files come last, and other platforms' are left out. */
config *load_overlay_files(project *opened, const platform *target, const char *folder);

#endif
