/* Rows that a game's blob and an overlay both have. */
#ifndef CVARC_EMIT_ROWS_H
#define CVARC_EMIT_ROWS_H

#include "emit/writer.h"
#include "model/model.h"

/* Fills three neighbouring columns: the kind of score, and the slice of its thresholds. */
void write_thresholds(writer *out, const thresholds *from, uint32_t *columns);

/* A row for each of the rule's conditions, with the facts and patterns that they need. */
void write_conditions(writer *out, const rule *from);

#endif
