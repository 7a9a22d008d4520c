/* One check of a draft: the cures that it offers, and the warnings that it has. */
#ifndef CVARC_FIX_SURVEY_H
#define CVARC_FIX_SURVEY_H

#include "check/named.h"
#include "fix/draft.h"

/* What is checked, as the user typed it. */
typedef struct fix_request {
    setup setup;
    check_options options;
    name_list paths;
    const char *baseline; /* May be NULL. */
    bool fixes_notes;
    bool is_dry_run; /* Nothing is written, and read-only files are included: a patch shows what to check out. */
} fix_request;

/* A finding, with names that stay the same while other lines are edited. */
typedef struct tracked_finding {
    const finding *found;
    uint32_t line;        /* On the disk. */
    const char *line_key; /* Its file and that line. */
    const char *key;      /* The same, with its code. */
} tracked_finding;

typedef VECTOR(tracked_finding) tracked_findings;

/* Must not move. Everything in it lives as long as its session. */
typedef struct survey {
    draft files;
    file_system file_system;
    session run;
    named_result checked;
    map targets;               /* By a source's path. */
    tracked_findings offers;   /* Those whose edits may be made. */
    tracked_findings warnings; /* And errors, without the waived ones. */
    map offered, warned;       /* The keys of both. */
    name_list read_only;       /* Files that would have offers. */
    bool edits_read_only, has_fatal;
} survey;

/* Only the struct itself is allocated from `memory`. */
survey *start_survey(arena *memory, const fix_request *request, draft files);
void end_survey(survey *done);

/* A file's path with links resolved. */
const char *target_of(survey *done, const source *file);

/* The key of any line of the draft, as in tracked_finding. */
const char *key_of_line(survey *done, place at);

/* The warnings of `after` that `before` lacks. One that only moved to another line does not count. */
tracked_findings added_warnings(const survey *before, survey *after);

#endif
