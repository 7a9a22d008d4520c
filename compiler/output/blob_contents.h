/* What `inspect` prints. */
#ifndef CVARC_OUTPUT_BLOB_CONTENTS_H
#define CVARC_OUTPUT_BLOB_CONTENTS_H

#include "query/answers.h"

/* The counts include the source's overlays; the sections are those of the game's file. */
void print_blob_contents(arena *memory, const query_source *from, bool as_json);
void print_overlay_contents(arena *memory, const cvc_blob *overlay, bool as_json);

#endif
