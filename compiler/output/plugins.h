/* Prints the list of plugins to standard output. */
#ifndef CVARC_OUTPUT_PLUGINS_H
#define CVARC_OUTPUT_PLUGINS_H

#include "query/plugins.h"

void print_plugins(arena *memory, const listed_plugins *plugins, size_t platform_count, bool shows_routine);
void print_plugins_as_tsv(const listed_plugins *plugins);
void print_plugins_as_json(arena *memory, const listed_plugins *plugins);

#endif
