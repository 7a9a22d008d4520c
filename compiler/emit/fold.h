/* Folds a trace into a stack of spans, which profiles share where they can. */
#ifndef CVARC_EMIT_FOLD_H
#define CVARC_EMIT_FOLD_H

#include "emit/spans.h"

typedef struct folder folder;

/* The trace must come from trace_start_following. The folder lives in the writer's memory. */
folder *new_folder(span_writer *spans, const trace *replay);

/* The row of the stack that leaves every cvar with the values that it has in the trace now. */
uint32_t fold_trace(folder *fold);

#endif
