/* The way in to a verification: a real engine's log or cvar dump, against a config tree. */
#ifndef CVARC_VERIFY_EVIDENCE_H
#define CVARC_VERIFY_EVIDENCE_H

#include "query/query.h"
#include "verify/verify.h"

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
