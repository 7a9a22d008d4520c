/* Splits ini text into logical lines, as a dialect does. */
#ifndef CVARC_SYNTAX_LINES_H
#define CVARC_SYNTAX_LINES_H

#include "syntax/dialect.h"

typedef struct logical_line {
    char *text; /* Ended by a NUL, without trailing white space. The next line overwrites it. */
    size_t length;
    uint32_t number;
    cvc_slice raw; /* Every physical line that went into it, as written. */

    /* What the dialect did on the way. */
    bool joined_by_backslash, joined_by_brace, brace_left_open, lost_braces, cut_by_slashes, cut_by_bar, follows_bar;
} logical_line;

typedef struct line_scanner {
    const dialect *dialect;
    const char *next;     /* In text that ends with a NUL. */
    char *out;            /* Room for the longest line as it is written: lines only ever shrink. */
    const char **origins; /* NULL, or as much room again, for where each character of the line was written. */
    uint32_t number;
    bool after_bar;
} line_scanner;

/* False at the end. Skips empty lines. */
bool next_logical_line(line_scanner *scanner, logical_line *line);

bool is_header(const logical_line *line);
bool is_disabled_header(const logical_line *line); /* By a ';' in front of it. */

/* Whether the dialect joined or cut it, other than at a plain comment. */
bool was_reshaped(const logical_line *line);

const char *skip_blanks(const char *text);

/* Whether its author would take it for a comment, whatever the dialect does. */
bool is_comment_like(const char *text);

/* Decodes the text after an opening quote in place, up to the closing one, and returns what follows that. */
char *unescape_quoted(char *text);

#endif
