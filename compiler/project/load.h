/* Reads each ini file of a project once, with its renames applied. */
#ifndef CVARC_PROJECT_LOAD_H
#define CVARC_PROJECT_LOAD_H

#include "project/project.h"
#include "syntax/parse.h"

/* Traps are reported in the sections that boot reads from `type`; for a NULL type, in none. `owner` is NULL for a file
 * that an option names. NULL if the file cannot be read. */
const ini_file *load_ini(project *p, const tree *owner, const char *path, const char *type, bool is_raw);

#endif
