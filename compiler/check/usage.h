/* What a tree's own lines say about its cvars: which names exist, and which take numbers. */
#ifndef CVARC_CHECK_USAGE_H
#define CVARC_CHECK_USAGE_H

#include "project/project.h"

typedef enum value_shape {
    SHAPE_NUMBER, /* Or a word for one, such as True. */
    SHAPE_LIST,   /* Numbers with commas between them, and no decimal comma. */
    SHAPE_TEXT,
    SHAPE_TRAPPED, /* A trap made it, and has a finding of its own. */
    SHAPE_COUNT
} value_shape;

value_shape shape_of_value(cvc_slice written);

typedef struct cvar_usage {
    const char *name;
    uint32_t project_lines[SHAPE_COUNT], engine_lines[SHAPE_COUNT];
    place number_at; /* A line that gives it a number: the engine's, if it has one. */
} cvar_usage;

typedef VECTOR(cvar_usage *) usage_list;

/* Counts the lines of every file that has been read, for whatever platform, and whether or not they win. */
usage_list survey_usage(project *opened);

uint32_t count_lines(const uint32_t lines[SHAPE_COUNT]);

#endif
