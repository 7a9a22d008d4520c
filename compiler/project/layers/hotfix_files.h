/* Which files of a hotfix's folder a build takes. */
#ifndef CVARC_PROJECT_HOTFIX_FILES_H
#define CVARC_PROJECT_HOTFIX_FILES_H

#include "project/platforms.h"

/* In the order in which the game applies them. Empty without --hotfix. */
layer_list list_hotfix_files(project *opened, const platform *target);

#endif
