/* A device's texture groups as the game has them, from a tree or from a blob. */
#ifndef CVARC_QUERY_TEXTURES_H
#define CVARC_QUERY_TEXTURES_H

#include "model/textures.h"
#include "query/answers.h"

typedef struct device_texture {
    const char *name;
    bool has_entry;
    place at;                /* Of the entry. A shipping blob does not say. */
    const char *section;     /* That holds the entry. NULL for a blob. */
    const char *written_for; /* The group that the entry counts as, if a duplicate pushed it on to this one. */
    texture_values entry;    /* As written, with the defaults for the rest. */
    texture_values used;     /* After the bucket and the quality level. */
} device_texture;

typedef struct device_textures {
    device_texture *items; /* In the engine's order. In native, as first named. */
    size_t count;
    size_t field_count; /* The dialect has the fields below this number. */
    texture_values defaults;
    bool follows_bucket;
    int32_t quality_level; /* -1 for none. */
} device_textures;

/* Of a started device. Reports what could make the answer wrong. */
device_textures textures_of_device(const device_view *view);

/* From what TEXTURE_QUALITY_CVAR holds. -1 if it is not set. */
int32_t texture_quality_in(const held_value *level);

/* For a caller that goes through many profiles of one model. `quality_level` is TEXTURE_QUALITY_CVAR's, or -1. */
device_textures textures_of_list(arena *memory, const texture_table *table, const texture_list *list, cvc_bucket bucket,
                                 int32_t quality_level);

/* The same from a blob. `profile_row` must exist. */
device_textures textures_of_blob(arena *memory, const cvc_blob *blob, uint32_t profile_row, cvc_bucket bucket,
                                 int32_t quality_level);

/* "MaxLODSize=1024, MipFilter=Linear": the fields that differ from their defaults. */
const char *texture_summary(arena *memory, const device_textures *all, const device_texture *item);

cvc_texture_filter filter_of_texture(const device_texture *item);

#endif
