/* Files that have been read, and places in them. */
#ifndef CVARC_SOURCE_H
#define CVARC_SOURCE_H

#include "base/encoding.h"

typedef struct source {
    const char *path;   /* As the user would type it. */
    const char *origin; /* "Engine/..." or "Project/...": the same on every machine. */
    bool is_engine;
    cvc_slice text;  /* UTF-8, ended by a NUL. */
    cvc_slice bytes; /* What the text was decoded from, where it was. */
    text_encoding encoding;
    VECTOR(uint32_t) line_starts; /* Filled when first needed. */
} source;

/* No file: the engine's own doing. Line 0: the file as a whole, or an option. */
typedef struct place {
    source *file;
    uint32_t line;
} place;

/* Byte offsets into a source's text, from `start` up to `end`. An empty one lies between two characters. */
typedef struct text_span {
    uint32_t start, end;
} text_span;

/* Both count from 1. A column counts bytes of the UTF-8 text. */
typedef struct text_position {
    uint32_t line, column;
} text_position;

/* Puts UTF-8 text in the place of a span. */
typedef struct text_edit {
    source *file;
    text_span replaced;
    const char *text;
} text_edit;

typedef VECTOR(text_edit) text_edits;

#define NOWHERE ((place){NULL, 0})

static inline bool is_in_project(place at)
{
    return at.file && !at.file->is_engine;
}

static inline bool same_place(place one, place other)
{
    return one.file == other.file && one.line == other.line;
}

/* A source with no text, such as an option. */
source *source_named(arena *memory, const char *name);

source *decoded_source(arena *memory, const char *name, cvc_slice bytes, const decoded *result);

/* Where an option is blamed, or a file that has not been read. */
place option_place(arena *memory, const char *option);

/* Without its line end. Empty if there is no such line. */
cvc_slice source_line(arena *memory, place at);

/* The line at a place, clipped. */
const char *source_excerpt(arena *memory, place at, size_t longest);

/* The same line as a span, and with its line end, which is what deleting it takes. */
text_span line_span(arena *memory, place at);
text_span line_span_with_end(arena *memory, place at);

/* The line end for a new line: the one that the file's first line has. */
const char *line_end_of(const source *file);

cvc_slice span_text(const source *file, text_span part);
text_position position_of(arena *memory, source *file, uint32_t offset);

/* "path:line", "path" or "built in". */
const char *place_text(arena *memory, place at);

#endif
