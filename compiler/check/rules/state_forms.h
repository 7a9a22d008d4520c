/* States, and the lists of defaults and limits, where they are misspelt, misplaced or in a dialect that lacks them. */
#ifndef CVARC_CHECK_STATE_FORMS_H
#define CVARC_CHECK_STATE_FORMS_H

#include "check/checks.h"

/* For the key of a list whose bucket does not exist. */
void report_unknown_bucket(diagnostics *diags, place at, const char *key);

/* Checks such lines in any block. Returns whether the block is a state or is meant as one, and so needs no more. */
bool check_state_forms(const file_check *check, const ini_block *block);

#endif
