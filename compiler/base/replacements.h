/* Edits that findings of many kinds carry, made from the text of the finding's own line. */
#ifndef CVARC_REPLACEMENTS_H
#define CVARC_REPLACEMENTS_H

#include "base/findings/diagnostics.h"

/* Points the finding at `wrong` in its line, and adds the edit that makes it `right`. Where the line has that text more
 * than once, or not at all, or `right` is NULL, it adds nothing. */
void with_replacement(diagnostics *diags, finding *found, const char *wrong, const char *right);

/* Adds the edit that puts a plus before the key with which the line starts. */
void with_plus(diagnostics *diags, finding *found, const char *key);

/* Adds the edits that make the line `kept`, below a comment line. `words` points at the comment's words in the file. */
void with_comment_above(diagnostics *diags, finding *found, const char *words, cvc_slice kept);

#endif
