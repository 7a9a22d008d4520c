/* Users' text in Markdown, where it must stay text, even inside a table. */
#ifndef CVARC_MARKDOWN_H
#define CVARC_MARKDOWN_H

#include "base/str.h"

const char *markdown_text(arena *memory, const char *text);

/* The same, in the typeface of code. */
const char *markdown_code(arena *memory, const char *text);

#endif
