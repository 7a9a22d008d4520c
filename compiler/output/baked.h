/* What a bake wrote, on standard output. */
#ifndef CVARC_OUTPUT_BAKED_H
#define CVARC_OUTPUT_BAKED_H

#include "emit/bake_project.h"

/* `paths` has one for each blob. */
void print_baked(arena *memory, const baked_list *results, const name_list *paths, bool as_json);

#endif
