/* The result of a comparison, on standard output. */
#ifndef CVARC_CHANGES_H
#define CVARC_CHANGES_H

#include "base/json.h"
#include "diff/diff.h"

#include <stdio.h>

/* Both list at most `most_per_kind` changes of each kind, and count the rest. */
void print_changes(const comparison *result, size_t most_per_kind);
void print_changes_as_markdown(const comparison *result, size_t most_per_kind);

/* A line for each change and no summary, as part of another command's answer. */
void print_change_tables(FILE *out, const comparison *result, size_t most_per_kind);

void print_changes_as_json(const comparison *result);

/* Fills the object that stands for one change. */
void add_json_change(const comparison *result, cJSON *entry, const change *changed);

#endif
