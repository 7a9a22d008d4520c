/* A setting as its author wrote it, and edits to that text. */
#ifndef CVARC_CHECK_WRITTEN_H
#define CVARC_CHECK_WRITTEN_H

#include "base/replacements.h"
#include "model/settings.h"

/* Its value without any comment, and before a level was clamped. The setting must have a record. */
cvc_slice written_text(const setting *item);

/* False for a name that a trap made, and for a key of a settings class, which need not be a cvar. */
bool names_a_cvar(const setting *item);

/* Digits, a comma and digits, as in 0,75. */
bool has_decimal_comma(cvc_slice text);

/* The cure for a value with a decimal comma. */
void with_decimal_point(diagnostics *diags, finding *found, cvc_slice text);

#endif
