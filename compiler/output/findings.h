/* Findings as text, JSON and SARIF. */
#ifndef CVARC_FINDINGS_H
#define CVARC_FINDINGS_H

#include "base/findings/diagnostics.h"
#include "base/findings/triage.h"
#include "base/json.h"

#include <stdio.h>

/* At most `most_per_code` causes of each code, and then how many more findings there are. SIZE_MAX prints every
 * finding in full, as is always done for what says how a command read its own input, or which devices failed. */
void print_findings(diagnostics *diags, FILE *out, const finding_list *findings, size_t most_per_code);

/* Prints the findings so far that bear on a result; a lint's notes belong to `check`. Done when any command ends. */
void print_remarks(session *run);

/* The same for the first `count` findings alone. The others stay in the session. */
void print_earliest_remarks(session *run, size_t count);

/* Adds the array "findings" to an object. */
void add_json_findings(arena *memory, cJSON *object, const finding_list *findings);

/* A finding that is in no file is placed in `project_file`. */
cJSON *sarif_of(arena *memory, const finding_list *findings, const char *project_file);

/* Whether a place is in a real file. An option or a folder can be blamed too. */
bool is_in_file(place at);

/* The message and the cure, after what is blamed if that is no file. */
const char *whole_message(arena *memory, const finding *found);

/* ---- For CI services, on standard output. A finding in none of the project's files is placed in `project_file` ----
 */

typedef void findings_printer(arena *memory, const finding_list *findings, const char *project_file);
findings_printer print_github_annotations, print_code_quality, print_junit_report, print_build_log;

/* ---- A finding's edits. Columns count characters from 1, and an end lies just past its text ---- */

/* Adds the finding's columns and the array "edits". */
void add_json_edits(arena *memory, cJSON *entry, const finding *found);

/* Adds the columns to the `region` of its location, and "fixes" to the result if it has any. */
void add_sarif_edits(arena *memory, cJSON *result, cJSON *region, const finding *found);

#endif
