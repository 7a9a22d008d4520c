/* The result of a comparison, on standard output. */
#ifndef CVARC_CHANGES_H
#define CVARC_CHANGES_H

#include "diff/diff.h"

/* Both list at most `most_per_kind` changes of each kind, and count the rest. */
void print_changes(const comparison *result, size_t most_per_kind);
void print_changes_as_markdown(const comparison *result, size_t most_per_kind);

void print_changes_as_json(const comparison *result);

#endif
