/* Which files make up a config, and in what order. */
#ifndef CVARC_PROJECT_LAYERS_H
#define CVARC_PROJECT_LAYERS_H

#include "merge/config.h"
#include "project/platforms.h"

/* The layers, then --layer, the saved copy and -ini: switches. Empty, never NULL, if there are no files. */
config *load_config(project *p, platform *target, const char *type);

/* ConsoleVariables.ini: the engine's, in native the project's, and the one that -cvarsini= names. */
typedef VECTOR(config *) config_list;
config_list load_startup_files(project *p);

/* One file without operators or warnings. `path` may be NULL. */
config *load_raw_file(project *p, const tree *owner, const char *path);

#endif
