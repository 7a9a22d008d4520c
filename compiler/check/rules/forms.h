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

/* The list that the part of a key before any underscore is a slip for. NOT_A_LIST if there is none. */
list_kind meant_list(const char *stem);

/* Holds a line of one of boot's sections against the keys that the engine reads. Returns whether it is at fault. */
bool check_key(const file_check *check, const ini_block *block, section_kind kind, const ini_line *line);
void check_keys_of_unread_section(const file_check *check, const ini_block *block);

/* Whether such a key is what the engine expects in that section of boot's. */
bool is_key_of_section(const project *opened, const char *section, const char *key);

/* The forms of a file that is no layer of boot: an overlay's, a hotfix's or a game feature's. */
void check_added_file(check_run *run, const ini_file *file, const char *type);

/* Any name can be a platform's, so only a near miss of a known one is reported. Returns whether it is one. */
bool check_platform_name(const file_check *check, place at, const char *name, const char *effect);

#endif
