/* Prints texture groups to standard output: for people, or in a machine format. */
#ifndef CVARC_OUTPUT_TEXTURES_H
#define CVARC_OUTPUT_TEXTURES_H

#include "query/texture_explanation.h"

void print_textures(arena *memory, const boot_label *label, const device_textures *all);
void print_textures_as_tsv(arena *memory, const device_textures *all);
void print_textures_as_json(arena *memory, const boot_label *label, const device_textures *all);

void print_texture_explanation(arena *memory, const boot_label *label, const texture_explanation *answer);
void print_texture_explanation_as_json(arena *memory, const boot_label *label, const texture_explanation *answer);

#endif
