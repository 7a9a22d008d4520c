/* Makes a schema from what an engine says about its cvars: dumps, logs, ConsoleHelp.html and C++ sources. */
#ifndef CVARC_IMPORT_IMPORT_H
#define CVARC_IMPORT_IMPORT_H

#include "project/schema.h"

typedef VECTOR(schema_entry) imported_cvars;

/* Each path is a file, or a folder to search. One entry a name, sorted. Empty after reporting why. */
imported_cvars import_schema(session *run, const name_list *paths);

#endif
