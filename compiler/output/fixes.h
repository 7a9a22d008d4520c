/* What `check --fix` did, or would do. */
#ifndef CVARC_OUTPUT_FIXES_H
#define CVARC_OUTPUT_FIXES_H

#include "base/json.h"
#include "fix/fix.h"

#include <stdio.h>

/* Lists at most `most` lines of each kind. */
void print_fixes(arena *memory, FILE *out, const fix_result *result, bool is_dry_run, size_t most);

/* To standard output. */
void print_patch(arena *memory, const fix_result *result);

/* Adds the object "fix". */
void add_json_fixes(arena *memory, cJSON *root, const fix_result *result, bool is_dry_run);

#endif
