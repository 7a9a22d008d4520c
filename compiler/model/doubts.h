/* What cvarc does not emulate and could change an answer. A blob carries these, so that it says them as its tree does.
 */
#ifndef CVARC_MODEL_DOUBTS_H
#define CVARC_MODEL_DOUBTS_H

#include "base/findings/diagnostics.h"

typedef struct answer_doubt {
    code code;
    place at;
    const char *message; /* NULL if there is no doubt. It names no path, since a blob is the same on every machine. */
    const char *subject; /* The only cvars that it concerns, with spaces between them. NULL if it concerns any. */
} answer_doubt;

/* Only for a doubt that has a message. Returns the finding. */
static inline finding *report_doubt(diagnostics *diags, answer_doubt raised)
{
    return report(diags, raised.code, raised.at, "%s", raised.message);
}

#endif
