/* The verdicts on a project's lines, from which the notes on idle entries are made. */
#ifndef CVARC_CHECK_IDLE_NOTES_H
#define CVARC_CHECK_IDLE_NOTES_H

#include "check/checks.h"

typedef struct line_use {
    place at;
    place because; /* The line that makes it idle, on the first platform. A texture group's defaults have none. */
    bool is_idle, is_repeat, is_needed, has_warning;
    bool is_table_row;        /* It is written out to be read beside others, even if it repeats a value. */
    bool is_editors;          /* It stands in a profile that the editor saved. */
    bool goes_with_another;   /* It is deleted along with an entry or a header. */
    struct line_use *removal; /* The editor's removal that makes room for this entry. The two go together. */
    const ini_part *part;     /* Of a header. */
} line_use;

/* The state of the check. */
typedef struct line_uses {
    map by_line;
    VECTOR(line_use *) all;
} line_uses;

bool seeks_idle_entries(const check_run *run);

/* For a line of the project. */
line_use *use_of_line(check_run *run, place at);

/* These ignore the engine's lines. */
void note_needed(check_run *run, place at);
void note_idle(check_run *run, place at, place because, bool is_repeat);
void note_table_row(check_run *run, place at);

void report_idle_entries(check_run *run);

#endif
