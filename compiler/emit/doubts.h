/* Stores a model's doubts in a blob, and says them again when the blob is asked. */
#ifndef CVARC_EMIT_DOUBTS_H
#define CVARC_EMIT_DOUBTS_H

#include "emit/writer.h"
#include "model/model.h"

/* `profile_rows` has, by profile, its row plus one, or 0 if the blob leaves it out. */
void write_doubts(writer *into, const model *from, const uint32_t *profile_rows, bool with_origins);

/* Those about any answer from the blob; about one profile's values; and about which profile a device gets. */
void report_blob_doubts(diagnostics *diags, const cvc_blob *blob);
void report_profile_doubts(diagnostics *diags, const cvc_blob *blob, uint32_t profile_row);
void report_selection_doubts(diagnostics *diags, const cvc_blob *blob);

/* Those about one cvar's value, or for NULL about any cvar's. */
void report_value_doubts(diagnostics *diags, const cvc_blob *blob, const char *cvar_name);

#endif
