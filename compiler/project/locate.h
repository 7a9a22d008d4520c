/* Finds the project that a SOURCE means. */
#ifndef CVARC_LOCATE_H
#define CVARC_LOCATE_H

#include "base/files.h"

#define MANIFEST_NAME "cvarc.yaml"

typedef struct project_location {
    const char *root;
    const char *config;              /* Config/, or else `root` itself. */
    const char *manifest, *uproject; /* Either may be NULL. */
    bool is_bare;                    /* Nothing in the folder says that it is a project. */
} project_location;

/* With no `given` path, this is the nearest project at or above the current folder. A path inside a project's config
 * folders means that project, and any other is taken as it is. False after reporting why. */
bool locate_project(session *run, const char *given, project_location *found);

/* The first file with this extension in a folder, or NULL. Hidden files do not count. */
const char *find_by_extension(session *run, const char *folder, const char *extension);

/* As find_path, but NULL unless it is a folder. */
const char *find_folder(session *run, const char *folder, const char *relative);

typedef bool root_test(session *run, const char *folder);

/* The nearest folder above this one that passes the test, or NULL. */
const char *root_above(session *run, const char *folder, root_test *is_root);

bool is_project_root(session *run, const char *folder);

/* The root of the project that a file lies in, or NULL. */
const char *project_holding(session *run, const char *file);

const char *without_final_separators(session *run, const char *path);

/* The project's and the engine's Source/, where they exist. `engine` is the Engine folder or its parent. Either may be
 * NULL. */
name_list find_source_folders(session *run, const char *game, const char *engine);

#endif
