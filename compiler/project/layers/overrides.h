/* The launch switch -ini:Type:[Section]:Key=Value. */
#ifndef CVARC_PROJECT_OVERRIDES_H
#define CVARC_PROJECT_OVERRIDES_H

#include "merge/config.h"
#include "project/project.h"

/* Adds the switches for the config's type to it, after any saved copy. */
void add_launch_overrides(project *opened, config *merged);

#endif
