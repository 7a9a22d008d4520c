/* From a source's text back to the bytes of its file, with or without changes. */
#ifndef CVARC_EDITS_H
#define CVARC_EDITS_H

#include "base/findings/diagnostics.h"
#include "base/source.h"

/* The file's bytes with the edits made, in its own encoding, and every other byte as it was. The edits are all for
 * this file, in any order. One that is repeated is made once, and insertions at one place keep their order.
 * Bytes that could not be decoded are never rewritten. Returns why it cannot be done, or NULL. */
const char *apply_edits(arena *memory, const source *file, const text_edits *edits, cvc_slice *bytes);

/* Encodes `text`, which is the source's own put together again. Only what decoding loses is taken from the old bytes:
 * those that it replaced, and all from a NUL on. */
cvc_slice encode_source(arena *memory, const source *file, cvc_slice text);

/* ---- Edits that findings of many kinds carry, made from the text of the finding's own line ---- */

/* Points the finding at `wrong` in its line, and adds the edit that makes it `right`. Where the line has that text more
 * than once, or not at all, or `right` is NULL, it adds nothing. */
void with_replacement(diagnostics *diags, finding *found, const char *wrong, const char *right);

/* Adds the edit that puts a plus before the key with which the line starts. */
void with_plus(diagnostics *diags, finding *found, const char *key);

/* Adds the edits that make the line `kept`, below a comment line. `words` points at the comment's words in the file. */
void with_comment_above(diagnostics *diags, finding *found, const char *words, cvc_slice kept);

#endif
