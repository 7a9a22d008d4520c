/* Files that have been read, and places in them. */
#ifndef CVARC_SOURCE_H
#define CVARC_SOURCE_H

#include "base/arena.h"

typedef struct source {
    const char *path;   /* As the user would type it. */
    const char *origin; /* "Engine/..." or "Project/...": the same on every machine. */
    bool is_engine;
    cvc_slice text;               /* UTF-8, ended by a NUL. */
    VECTOR(uint32_t) line_starts; /* Filled when first needed. */
} source;

/* No file: the engine's own doing. Line 0: the file as a whole, or an option. */
typedef struct place {
    source *file;
    uint32_t line;
} place;

#define NOWHERE ((place){NULL, 0})

static inline bool is_in_project(place at)
{
    return at.file && !at.file->is_engine;
}

static inline bool same_place(place a, place b)
{
    return a.file == b.file && a.line == b.line;
}

/* A source with no text, such as an option. */
source *source_named(arena *memory, const char *name);

/* Where an option is blamed, or a file that has not been read. */
place option_place(arena *memory, const char *option);

/* Without its line end. Empty if there is no such line. */
cvc_slice source_line(arena *memory, place at);

/* "path:line", "path" or "built in". */
const char *place_text(arena *memory, place at);

#endif
