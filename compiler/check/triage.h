/* Decides which findings are shown: severities from the manifest, waivers, the engine's own files and baselines. */
#ifndef CVARC_CHECK_TRIAGE_H
#define CVARC_CHECK_TRIAGE_H

#include "base/files.h"

typedef VECTOR(finding *) finding_list;

typedef struct triage {
    finding_list unexcused; /* Worst first, then by file and line. */
    finding_list shown;     /* The same, without the parts that a shown finding speaks for. */
    size_t waived, in_engine, in_baseline;
    size_t unlisted_parts; /* Excused by an early baseline, which lists only their whole. */
} triage;

/* Whether the findings so far fail the command, given the manifest's severities and the waivers. */
bool has_errors(session *run);

/* Takes all findings out of the session, which is then left with none to print. */
triage take_findings(session *run);

/* Reports waivers in the project's files that name no code. */
void check_waivers(session *run);

/* The same for a finding whose line has moved. */
const char *fingerprint_hash(arena *memory, const finding *found);

/* The warnings and errors, as the text of a baseline file. */
const char *baseline_text(arena *memory, const finding_list *findings);

/* Removes the findings that a baseline holds, each once. Failures go to the session. */
void apply_baseline(session *run, const char *path, triage *findings);

#endif
