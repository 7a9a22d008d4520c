/* Why a texture group has its fields. */
#ifndef CVARC_QUERY_TEXTURE_EXPLANATION_H
#define CVARC_QUERY_TEXTURE_EXPLANATION_H

#include "query/textures.h"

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
    contender_list losers; /* Nearest first. Empty for a blob, which keeps only winners. */
    VECTOR(explained_field) fields;
} texture_explanation;

/* Whether `explain` should take the name for a texture group, or for GROUP.Field, and not for a cvar. */
bool names_texture_group(const device_view *view, const char *name);

/* Of a started device. With GROUP.Field, only that field is listed. False after reporting why. */
bool explain_texture(const device_view *view, const char *name, texture_explanation *found);

#endif
