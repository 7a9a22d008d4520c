/* Merged ini data, on standard output. */
#ifndef CVARC_OUTPUT_INI_SECTIONS_H
#define CVARC_OUTPUT_INI_SECTIONS_H

#include "query/merged_ini.h"

/* Both print the live entries, or with `shows_fates` every line and what became of it. */
void print_sections(arena *memory, const section_list *sections, bool shows_fates);
void print_sections_as_json(arena *memory, const section_list *sections, bool shows_fates);

#endif
