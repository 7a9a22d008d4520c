/* Headers, keys and names that are not in the form that boot looks for. */
#ifndef CVARC_CHECK_FORMS_H
#define CVARC_CHECK_FORMS_H

#include "project/project.h"
#include "project/sections.h"
#include "syntax/parse.h"

typedef struct file_check {
    project *project;
    const ini_file *file;
    const char *platform; /* Whose folder it is in, or empty. */
    const char *type;     /* That its name gives it; NULL if it is not a layer's name. */
} file_check;

void check_profile_header(const file_check *f, const ini_block *block);
void check_section_name(const file_check *f, const ini_block *block);
void check_level_header(const file_check *f, const ini_block *block);
void check_entry_form(const file_check *f, const ini_block *block, section_kind kind, const ini_line *line);

/* Any name can be a platform's, so only a near miss of a known one is reported. Returns whether it is one. */
bool check_platform_name(const file_check *f, place at, const char *name, const char *effect);

#endif
