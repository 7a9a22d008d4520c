/* Google Play Console's device export, whose columns are not facts and must be translated into them. */
#ifndef CVARC_QUERY_PLAY_EXPORT_H
#define CVARC_QUERY_PLAY_EXPORT_H

#include "base/csv.h"
#include "model/facts.h"

typedef enum play_column {
    PLAY_MEMORY,
    PLAY_API_LEVELS,
    PLAY_GPU,
    PLAY_GL_VERSIONS,
    PLAY_MAKER,
    PLAY_INSTALLS,
    PLAY_COLUMN_COUNT
} play_column;

typedef struct play_export {
    diagnostics *diags;
    source *file;
    size_t columns[PLAY_COLUMN_COUNT]; /* Each index plus one, or 0 if this export lacks it. */

    /* How many rows needed each assumption. */
    size_t with_memory_range, with_several_levels, without_gpu, with_series_only, with_unknown_gpu;
} play_export;

/* Whether it is one of the columns that only this export has. */
bool marks_play_export(const char *column);

/* NULL if the header is not of this export. */
play_export *open_play_export(diagnostics *diags, source *file, const csv_row *header);

/* Adds the row's facts. What the export can only estimate yields to a fact that is there already. */
void add_play_facts(play_export *from, const csv_row *row, fact_list *facts);

/* 0 if the export has no such column, as it is for an app that has not been published. */
double play_installs(const play_export *from, const csv_row *row);

/* After the last row. */
void report_play_assumptions(const play_export *from, place header, bool rules_read_maker);

/* The name that the driver gives a GPU, from Play's. NULL for a maker whose names are not known. */
const char *driver_name_of_gpu(arena *memory, const char *play_name);

#endif
