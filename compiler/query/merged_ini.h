/* One ini type of a project, merged as the engine does it. */
#ifndef CVARC_QUERY_MERGED_INI_H
#define CVARC_QUERY_MERGED_INI_H

#include "merge/config.h"
#include "project/project.h"

typedef struct ini_question {
    const char *type;
    const char *section, *key; /* NULL for all. A key needs a section. */
    name_list platforms;       /* May be empty where all of them read the same files. */
} ini_question;

/* With the fate of every line. Where a key was asked for, they hold only its lines. */
typedef VECTOR(const ini_section *) section_list;

/* False after reporting why. */
bool merged_sections(project *opened, const ini_question *asked, section_list *sections);

#endif
