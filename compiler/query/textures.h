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
    int32_t quality_level;      /* -1 for none. */
    const char *unread_section; /* Has entries that this build is assumed to skip. May be NULL. */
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

/* ---- Why a group has its fields ---- */

typedef enum field_source { FROM_ENTRY, FROM_DEFAULT, FROM_BUCKET, FROM_QUALITY } field_source;

typedef struct explained_field {
    const char *name, *value;
    field_source source;
    const char *unadjusted; /* What the bucket or the quality level replaced. */
    const char *lost;       /* For a default: the other value that the nearest loser gave it. May be NULL. */
    place lost_at;
} explained_field;

typedef struct texture_explanation {
    device_texture texture;
    contender_list losers;               /* Nearest first. Empty for a blob, which keeps only winners. */
    const texture_values *nearest_loser; /* Of those that are entries at all. May be NULL. */
    place nearest_loser_at;
    VECTOR(explained_field) fields;
} texture_explanation;

/* Whether `explain` should take the name for a texture group, or for GROUP.Field, and not for a cvar. */
bool names_texture_group(const device_view *view, const char *name);

/* Of a started device. With GROUP.Field, only that field is listed. False after reporting why. */
bool explain_texture(const device_view *view, const char *name, texture_explanation *found);

#endif
