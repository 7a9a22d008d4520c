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

#endif
