/* An imported schema as the text of a file. */
#ifndef CVARC_OUTPUT_SCHEMA_TEXT_H
#define CVARC_OUTPUT_SCHEMA_TEXT_H

#include "import/import.h"

cvc_slice schema_as_yaml(arena *memory, const imported_cvars *entries);
cvc_slice schema_as_json(arena *memory, const imported_cvars *entries);

#endif
