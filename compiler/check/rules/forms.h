/* Headers, keys and names that are not in the form that boot looks for. */
#ifndef CVARC_CHECK_FORMS_H
#define CVARC_CHECK_FORMS_H

#include "check/checks.h"
#include "project/sections.h"
#include "syntax/parse.h"

void check_profile_header(const file_check *check, const ini_block *block);
void check_section_name(const file_check *check, const ini_block *block);
void check_level_header(const file_check *check, const ini_block *block);
void check_entry_form(const file_check *check, const ini_block *block, section_kind kind, const ini_line *line);

/* Any name can be a platform's, so only a near miss of a known one is reported. Returns whether it is one. */
bool check_platform_name(const file_check *check, place at, const char *name, const char *effect);

#endif
