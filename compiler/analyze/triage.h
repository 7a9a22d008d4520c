/* Decides which findings are shown: severities from the manifest, waivers, the engine's own files and baselines. */
#ifndef CVARC_TRIAGE_H
#define CVARC_TRIAGE_H

#include "base/files.h"

typedef VECTOR(finding *) finding_list;

typedef struct triage {
    finding_list shown; /* Worst first, then by file and line. */
    size_t waived, in_engine;
} triage;

/* Takes all findings out of the session, which is then left with none to print. */
triage take_findings(session *run);

/* Reports waivers in the project's files that name no code. */
void check_waivers(session *run);

/* The same for a finding whose line has moved. */
const char *fingerprint_hash(arena *memory, const finding *found);

/* The warnings and errors, as the text of a baseline file. */
const char *baseline_text(arena *memory, const finding_list *findings);

/* Removes the findings that a baseline holds, each once, and returns how many. Failures go to the session. */
size_t apply_baseline(session *run, const char *path, finding_list *findings);

#endif
