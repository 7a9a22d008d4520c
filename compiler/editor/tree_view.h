/* A tree as an editor asks about it: what a line says, and which other lines speak of the same thing.
 * These calls read the files as they were parsed, so they work where no model could be built. They allocate only from
 * the arena that they are given. */
#ifndef CVARC_EDITOR_TREE_VIEW_H
#define CVARC_EDITOR_TREE_VIEW_H

#include "model/model.h"
#include "project/load.h"
#include "project/sections.h"

/* All zero is the view from a file that is in no project. */
typedef struct tree_view {
    const project *project;
    VECTOR(const model *) models; /* Of the platforms that have one. */
    ini_files files;
} tree_view;

/* Parses a buffer on its own, in the tree's dialect. */
const ini_file *parse_buffer(arena *memory, const tree_view *view, source *text);

/* Whatever file it is in. */
section_kind kind_of_section(const tree_view *view, const char *name);

typedef enum symbol_kind { SYMBOL_NONE, SYMBOL_CVAR, SYMBOL_SECTION } symbol_kind;

/* A cvar, or a section: by its header, or as the parent, fragment, rule's profile or level that an entry names. */
typedef struct symbol {
    symbol_kind kind;
    const char *name;
    source *file;
    uint32_t line; /* Where its header or entry starts. */
    text_span written;
    bool is_header;
} symbol;

typedef VECTOR(symbol) symbol_list;

/* What the header or entry at an offset is about. Its kind may be SYMBOL_NONE, with the line set all the same. */
symbol symbol_at(arena *memory, const tree_view *view, const ini_file *file, uint32_t offset);

/* Every header and entry of the tree that names it. Removals count. */
symbol_list find_uses(arena *memory, const tree_view *view, symbol_kind kind, const char *name);

#endif
