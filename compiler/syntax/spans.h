/* Where the parts of a header or an entry were written. Few callers ask, so the line is scanned again when one does. */
#ifndef CVARC_SYNTAX_SPANS_H
#define CVARC_SYNTAX_SPANS_H

#include "syntax/ini_file.h"

/* `whole` runs from the indentation to the last line's end, which it leaves out, and includes any comment. */
typedef struct header_spans {
    text_span whole, name;
} header_spans;

/* A part that was not written is empty, and lies where it would stand. */
typedef struct entry_spans {
    text_span whole;
    text_span op; /* With any tilde. */
    text_span key;
    text_span value; /* With its quotes, and whatever else the dialect takes for part of it. */
} entry_spans;

/* The file must have been read from text, as the entries of an option are not. */
header_spans spans_of_header(arena *memory, const ini_file *file, const ini_block *block);
entry_spans spans_of_entry(arena *memory, const ini_file *file, const ini_line *entry);

/* The file's bytes, put together from the parts of its headers and entries and the text between them. */
cvc_slice print_ini(arena *memory, const ini_file *file);

#endif
