/* What is in a blob, on standard output. */
#ifndef CVARC_OUTPUT_BLOB_CONTENTS_H
#define CVARC_OUTPUT_BLOB_CONTENTS_H

#include "base/arena.h"
#include "cvarc/blob.h"

void print_blob_contents(arena *memory, const cvc_blob *blob, bool as_json);

#endif
