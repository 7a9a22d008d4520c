/* Writes the blob's optional tables of texture groups. */
#ifndef CVARC_EMIT_TEXTURES_H
#define CVARC_EMIT_TEXTURES_H

#include "emit/writer.h"
#include "model/model.h"

/* `profile_rows` has, by profile, its row plus one. Nothing is written for a config without an entry. */
void write_textures(writer *into, const model *from, const uint32_t *profile_rows, bool with_origins);

#endif
