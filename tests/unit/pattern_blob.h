#ifndef CVARC_PATTERN_BLOB_H
#define CVARC_PATTERN_BLOB_H

#include "emit/writer.h"

/* Starts the smallest valid blob, whose pattern 0 is `pattern`. False if that does not compile, with the cause in
 * *problem. */
bool start_pattern_blob(writer *w, arena *memory, const char *pattern, const char **problem);

#endif
