/* Prints groups' members against their levels, to standard output. */
#ifndef CVARC_OUTPUT_LEVELS_H
#define CVARC_OUTPUT_LEVELS_H

#include "query/levels.h"

/* A group that is the same on several platforms is printed once. */
void print_levels(arena *memory, const level_grids *grids, size_t platform_count);

void print_levels_as_tsv(arena *memory, const level_grids *grids);
void print_levels_as_json(arena *memory, const level_grids *grids);

#endif
