/* Reads each ini file of a project once, with its renames applied, and gathers layers into configs. */
#ifndef CVARC_PROJECT_LOAD_H
#define CVARC_PROJECT_LOAD_H

#include "project/layers/layer_list.h"

/* Traps are reported in the sections that boot reads from `type`; for a NULL type, in none. `owner` is NULL for a file
 * that an option names. NULL if the file cannot be read. */
const ini_file *load_ini(project *opened, const tree *owner, const char *path, const char *type, bool is_raw);

/* Empty, never NULL, if there are no files. */
config *load_layers(project *opened, const char *type, const layer_file *layers, size_t count);

/* One file without operators or warnings. `path` may be NULL. */
config *load_raw_file(project *opened, const tree *owner, const char *path);

/* A config for each of list_startup_files, since they are applied one by one and not merged. */
typedef VECTOR(config *) config_list;
config_list load_startup_files(project *opened);

typedef VECTOR(const ini_file *) ini_files;

/* All that load_ini has given so far: the project's first, and each part sorted by path. A file that was read both raw
 * and as a layer comes twice. */
ini_files parsed_files(const project *opened);

/* Adds the -ini: switches for the config's type to it, after any saved copy. */
void add_launch_overrides(project *opened, config *merged);

/* A cvar's present name, for one that saved settings may still use. */
typedef struct successor {
    const char *former, *present;
    place at;
    bool is_redirect; /* It is from ConfigRedirects.ini, and not from `was`. */
} successor;

typedef VECTOR(successor) successor_list;

typedef struct successors {
    successor_list list;
    map indexes; /* By the former name. */
} successors;

const successors *successors_of(project *opened);
const successor *find_successor(project *opened, const char *former); /* May be NULL. */

/* Whether this is the player's file, in a dialect whose games give that to the runtime. */
bool is_read_by_runtime(const project *opened, const char *path);

#endif
