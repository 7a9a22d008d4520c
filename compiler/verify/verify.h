/* A trace against what a real engine logged or dumped. */
#ifndef CVARC_VERIFY_VERIFY_H
#define CVARC_VERIFY_VERIFY_H

#include "boot/trace.h"
#include "query/query.h"
#include "syntax/dump.h"
#include "syntax/engine_log.h"

typedef enum verdict_kind { VERDICT_AGREES, VERDICT_DIFFERS, VERDICT_UNPROVEN, VERDICT_KINDS } verdict_kind;

/* About one cvar, or about a level, a parent or a threshold. Any field but the name may be empty. */
typedef struct verdict {
    const char *name;
    const char *reason;
    const char *theirs; /* The file's value. */
    place their_at;
    const char *ours, *set_by, *route;
    place our_at;
} verdict;

typedef VECTOR(verdict) verdict_list;

typedef struct verification {
    verdict_list verdicts[VERDICT_KINDS];
    size_t compared; /* Lines of the file that set a cvar and were compared. */
} verification;

/* Adds the value, place, tag and route of `ours`, which may be NULL. */
void add_verdict(verification *into, verdict_kind kind, const trace *boot, const event *ours, verdict made);

/* Whether a cvar that was set to `ours` can print as `printed`, where floats have six digits and bools are words. */
bool prints_as(const cvar_value *ours, const char *printed);

/* Makes the levels that the log applies after the profile the trace's saved levels, in the groups for which the config
 * has none or `replaces` is set. Call it before trace_profile. Returns how many it took. */
size_t adopt_logged_levels(trace *replay, const engine_log *log, bool replaces);

/* What neither the log nor the user said about the boot, because that part of the log is lost. */
typedef struct guesses {
    bool profile; /* Or the memory bucket, where that changes the profile. */
    bool build;
} guesses;

verification verify_log(const trace *boot, const engine_log *log, guesses guessed);

/* First applies the levels that the dump shows were chosen after boot. */
verification verify_dump(trace *boot, source *file, const dump_rows *rows);

typedef struct verify_request {
    const char *evidence; /* The path of the log or the dump. */

    /* A log supplies what these two leave out. */
    setup setup;
    question device;
} verify_request;

typedef struct verify_outcome {
    bool was_compared; /* If not, the findings say why. */
    boot_label label;
    verification found;

    /* How many of the session's findings to show ahead of all else, because they can explain every difference. */
    size_t leading_findings;
} verify_outcome;

verify_outcome verify_evidence(session *run, const verify_request *request);

#endif
