/* The way in to a comparison: two sources, each a tree, a blob or a folder of blobs. */
#ifndef CVARC_DIFF_COMPARE_H
#define CVARC_DIFF_COMPARE_H

#include "diff/diff.h"

/* As the user typed it. Any field may be empty. */
typedef struct diff_request {
    setup setup;                 /* For both sides. Its source is the first. */
    const char *second_source;   /* If NULL, the first again. */
    const char *base;            /* A revision or a folder. It is then the first side, and the source the second. */
    const char *against_engine;  /* The second side's engine. */
    const char *against_profile; /* The second side's profile, for the one of `profiles`. */
    name_list against_layers, against_sets; /* What the second side has besides. */
    const char *against_hotfix;
    name_list against_overlays;
    const char *devices; /* A CSV. */
    name_list facts;     /* Which its devices share. */
    const char *device;  /* Only this one of them, or of the manifest's list. */
    const char *log;     /* Only the device of this log. */
    name_list platforms, profiles;
    const char *bucket;
    const char *only; /* A pattern. */
} diff_request;

/* With its changes sorted. NULL after reporting why. */
const comparison *compare_sources(session *run, const diff_request *request);

#endif
