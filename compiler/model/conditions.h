/* The conditions of device rules: their compiled patterns, their faults, and when two are the same. */
#ifndef CVARC_MODEL_CONDITIONS_H
#define CVARC_MODEL_CONDITIONS_H

#include "model/model.h"

/* Reports every malformed rule and pattern. */
void report_rule_faults(const model *self);

/* Also for a blob that outgrows the limit for another reason than its patterns. */
void report_oversized_blob(const model *self);

/* Appends a text that is equal for two conditions that no device can tell apart. `fact` is NULL for the capture. */
void add_condition_meaning(buffer *out, const char *fact, cvb_compare compare, const char *operand);

#endif
