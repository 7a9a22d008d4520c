/* Headers, keys and names that are not in the form that boot looks for. */
#ifndef CVARC_CHECK_FORMS_H
#define CVARC_CHECK_FORMS_H

#include "check/checks.h"
#include "project/sections.h"
#include "syntax/parse.h"

/* Checks the lines of states, defaults and limits in any block. Returns whether the block is a state or is meant as
 * one, and so needs no more. */
bool check_state_forms(const file_check *check, const ini_block *block);

/* `is_read`: boot reads a section of this name. */
void check_header_form(const file_check *check, const ini_block *block, bool is_read);
void check_entry_forms(const file_check *check, const ini_block *block, section_kind kind);

/* The forms of a file that is no layer of boot: an overlay's, a hotfix's or a game feature's. */
void check_added_file(check_run *run, const ini_file *file, const char *type);

/* Any name can be a platform's, so only a near miss of a known one is reported. Returns whether it is one. */
bool check_platform_name(const file_check *check, place at, const char *name, const char *effect);

#endif
