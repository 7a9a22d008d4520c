/* Opening the two sources of a comparison. */
#ifndef CVARC_DIFF_SOURCES_H
#define CVARC_DIFF_SOURCES_H

#include "diff/compare.h"
#include "project/base_side.h"
#include "query/query.h"

/* A tree, a blob, or a folder of blobs. */
typedef struct diff_source {
    const char *given; /* NULL for the project around the current folder. */
    const char *path;
    bool is_one_blob;
    project *project;
    name_list platforms;
    map blobs; /* By platform. */
    VECTOR(diff_side *) sides;
} diff_source;

/* One comparison while it is made. */
typedef struct diff_job {
    session *run;
    arena *memory;
    diagnostics *diags;
    diff_request asked;
    question device; /* If the request names one. */
    diff_source sources[2];
    base_side base;           /* All zero without --base. */
    running_options *running; /* May be NULL. */
    comparison *result;
} diff_job;

/* Takes --overlay and --state out of the request's setup, which then describes what is baked. False after reporting
 * why. */
bool take_running_options(diff_job *job);

/* Whether an option makes the second side another tree than the first. */
bool changes_second_tree(const diff_request *asked);

/* " with layer Engine=a.ini and r.X=1". Empty if nothing is previewed. */
const char *preview_text(arena *memory, const diff_request *asked);

/* False after reporting why. */
bool open_sources(diff_job *job);

/* Ends the reading of a --base, and drops the warnings about its lines, which nobody can mend any more. */
void close_sources(diff_job *job);

/* "Before (shipping, ue5.4)" */
const char *source_label(arena *memory, const diff_source *from);

/* In devices.c, for once every side is baked. NULL after reporting why. */
compared_fleet *match_both_sides(const diff_job *job);

#endif
