/* Which files make up a config, and in what order. Nothing here opens one. */
#ifndef CVARC_PROJECT_LAYER_LIST_H
#define CVARC_PROJECT_LAYER_LIST_H

#include "merge/config.h"
#include "project/project.h"

typedef struct layer_file {
    const char *path;
    const tree *owner;    /* NULL for a file that an option names. */
    const char *type;     /* NULL for a file that is not of one type, such as Base.ini. Its traps are not reported. */
    const char *platform; /* Empty if every platform reads it. */
    merge_mode mode;
    bool is_raw; /* It has no operators, and includes no file. */
} layer_file;

typedef VECTOR(layer_file) layer_list;

/* The files of a type that exist, weakest first: the engine's, the project's and the plugins', then the manifest's,
 * --layer and the saved copy. `chain` is a platform's ancestors and then itself. */
layer_list list_layers(project *opened, const name_list *chain, const char *type);

/* ConsoleVariables.ini: the engine's, in native the project's, and the one that -cvarsini= names. */
layer_list list_startup_files(project *opened);

#endif
