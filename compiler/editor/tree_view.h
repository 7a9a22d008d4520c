/* A tree as an editor asks about it: what a line says, and which other lines speak of the same thing.
 * These calls read the files as they were parsed, so they work where no model could be built. They allocate only from
 * the arena that they are given. */
#ifndef CVARC_EDITOR_TREE_VIEW_H
#define CVARC_EDITOR_TREE_VIEW_H

#include "model/model.h"
#include "project/sections.h"

/* All zero is the view from a file that is in no project. */
typedef struct tree_view {
    const project *project;
    VECTOR(const model *) models;   /* Of the platforms that have one. */
    VECTOR(const ini_file *) files; /* The project's first, each part sorted by path. */
} tree_view;

/* Fills in all but the models. `opened` may be NULL. */
void view_project(tree_view *view, const project *opened);

/* Parses a buffer on its own, in the tree's dialect. */
const ini_file *parse_buffer(arena *memory, const tree_view *view, source *text);

/* The block that a line lies in, or NULL above the first header. */
const ini_block *block_around(const ini_file *file, uint32_t line);

/* As classify_section, with SECTION_CVARS for one that the manifest lists, and SECTION_PROFILE for a state. */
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
