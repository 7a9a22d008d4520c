/* A baseline lists the findings that a project accepts for now, so that only new ones fail. */
#ifndef CVARC_BASE_BASELINE_H
#define CVARC_BASE_BASELINE_H

#include "base/findings/triage.h"

/* The same for a finding whose line has moved. */
const char *fingerprint_hash(arena *memory, const finding *found);

/* The warnings and errors, as the text of a baseline file. */
const char *baseline_text(arena *memory, const finding_list *findings);

/* Removes the findings that a baseline holds, each once. Failures go to the session. */
void apply_baseline(session *run, const char *path, triage *findings);

/* Reports each entry that would excuse none of the findings, which must be those of a whole project. */
void report_stale_entries(session *run, const char *path, const finding_list *findings);

/* Removes the findings that an earlier state of the project had too. Those that stop a check stay, and so do the notes
 * on how it was made. */
void excuse_earlier_findings(session *run, const finding_list *earlier, triage *findings);

#endif
