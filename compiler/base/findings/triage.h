/* Decides which findings are shown, going by the manifest's severities, by waivers, and by whose file is at fault. */
#ifndef CVARC_BASE_TRIAGE_H
#define CVARC_BASE_TRIAGE_H

#include "base/files.h"

typedef VECTOR(finding *) finding_list;

typedef struct triage {
    finding_list unexcused;      /* Worst first, then by file and line. */
    finding_list shown;          /* The same, without the parts that a shown finding speaks for. */
    size_t counts[SEVERITY_OFF]; /* Of those shown, by severity. */
    size_t waived, in_engine, in_baseline;
    size_t in_base;        /* The project had them before the change that is under review. */
    size_t unlisted_parts; /* Excused by an early baseline, which lists only their whole. */
} triage;

/* Whether the findings so far fail the command, given the manifest's severities and the waivers. */
bool has_errors(session *run);

/* Sorts out the findings so far. They stay in the session, and can be judged again. */
triage judge_findings(session *run);

/* Leaves the session with no findings to print, for a command that shows them in its own way. */
void forget_findings(session *run);

/* Both of those. */
triage take_findings(session *run);

/* Takes the findings, and gives those that belong beside an answer: all but the notes that do not qualify it. */
finding_list take_remarks(session *run);

/* Works out `shown` and `counts` from `unexcused`, as is needed after excusing more. */
void choose_shown(session *run, triage *findings);

/* Each list is of one cause, in the order given. Its first finding speaks for the others. */
typedef VECTOR(finding_list) cause_list;

/* Arranges findings for a reader: what is plainly broken comes before matters of design. */
cause_list group_by_cause(arena *memory, const finding_list *findings);

#endif
