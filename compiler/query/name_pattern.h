/* Picks cvars by a pattern, in which `*` stands for any text and `?` for any one character. Letter case is ignored. */
#ifndef CVARC_QUERY_NAME_PATTERN_H
#define CVARC_QUERY_NAME_PATTERN_H

#include "query/answers.h"

/* For a pattern that fits none of the names: "; did you mean ...?", or nothing. */
const char *suggest_pattern(arena *memory, const char *pattern, const name_list *names);

/* Leaves out the values whose names do not fit. A note says if that is all of them. */
value_list values_that_fit(diagnostics *diags, const value_list *values, const char *pattern);

#endif
