/* What could be typed at a place in an ini file. The line there is half written, so it is read as text. */
#ifndef CVARC_EDITOR_SUGGESTIONS_H
#define CVARC_EDITOR_SUGGESTIONS_H

#include "editor/tree_view.h"

enum { MOST_SUGGESTIONS = 200 };

typedef enum suggestion_kind { SUGGEST_CVAR, SUGGEST_SECTION, SUGGEST_KEY, SUGGEST_VALUE } suggestion_kind;

typedef struct suggestion {
    const char *text;
    suggestion_kind kind;
    const char *closing;       /* The "]" or "=" that follows it, unless the line has that already. May be empty. */
    const char *detail, *help; /* Either may be NULL. */
} suggestion;

typedef struct suggestions {
    VECTOR(suggestion) items; /* Those that hold what has been typed of the word. */
    text_span typed;
    bool is_at_value;  /* So there are none once the word is whole, and the next letter may bring some back. */
    bool is_cut_short; /* There were more than MOST_SUGGESTIONS. */
} suggestions;

/* `file` may be newer than the tree. */
suggestions suggest_at(arena *memory, const tree_view *view, const ini_file *file, uint32_t offset);

/* "int, default 3, from 0 to 5". */
const char *schema_summary(arena *memory, const schema_entry *entry);

#endif
