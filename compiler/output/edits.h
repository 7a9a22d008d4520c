/* A finding's edits in the machine formats. Columns count characters from 1, and an end lies just past its text. */
#ifndef CVARC_OUTPUT_EDITS_H
#define CVARC_OUTPUT_EDITS_H

#include "base/findings/diagnostics.h"
#include "base/json.h"

/* Adds the finding's columns and the array "edits". */
void add_json_edits(arena *memory, cJSON *entry, const finding *found);

/* Adds the columns to the `region` of its location, and "fixes" to the result if it has any. */
void add_sarif_edits(arena *memory, cJSON *result, cJSON *region, const finding *found);

#endif
