/* Comments that follow a value on its line, and that the dialect takes for a part of it. */
#ifndef CVARC_SYNTAX_TRAILING_COMMENTS_H
#define CVARC_SYNTAX_TRAILING_COMMENTS_H

#include "base/findings/diagnostics.h"
#include "syntax/ini_file.h"

/* The value that its author meant: trimmed, and without such a comment. */
cvc_slice without_trailing_comment(const char *value);

/* Only where the comment changes what the value reads as. */
void warn_of_trailing_comment(diagnostics *diags, const ini_file *file, const ini_line *entry);

#endif
