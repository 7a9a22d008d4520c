/* The files that start a project. */
#ifndef CVARC_PROJECT_STARTER_H
#define CVARC_PROJECT_STARTER_H

#include "base/files.h"

typedef struct new_file {
    const char *path, *text;
} new_file;

typedef VECTOR(new_file) new_files;

#define STARTER_SCHEMA "cvars.yaml"

bool has_own_config(session *run, const char *folder);

/* A small whole project, or only a manifest where `folder` has config of its own. `engine` and `dialect_name` go into
 * that manifest, and `schema_text` beside it; each may be NULL. Writes nothing. Empty after reporting why, as when one
 * of the files exists. */
new_files starting_files(session *run, const char *folder, const char *engine, const char *dialect_name,
                         const char *schema_text);

#endif
