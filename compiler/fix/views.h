/* Checks of a draft. Cures are found in the project as the user asked for it, and proved in every view that the team
 * has of it: all platforms, builds and targets, with no personal file and no option that adds lines. */
#ifndef CVARC_FIX_VIEWS_H
#define CVARC_FIX_VIEWS_H

#include "check/named.h"
#include "diff/diff.h"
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

enum { ASKED_VIEW = 0 };

typedef struct project_view {
    fix_request request;
    name_list hidden;  /* As in draft_disk. */
    const char *label; /* NULL for a project's main view, which is the team's with the build and target asked for. */
    size_t main_view;  /* Of the same project. */
    bool only_ships;   /* It is the shipping build of its main view, with the same layers. */
} project_view;

typedef VECTOR(project_view) project_views;

/* A finding, with names that stay the same while other lines are edited. */
typedef struct tracked_finding {
    const finding *found;
    uint32_t line;        /* On the disk. */
    const char *line_key; /* Its file and that line. */
    const char *key;      /* The same, with its code. */
} tracked_finding;

typedef VECTOR(tracked_finding) tracked_findings;

typedef struct viewed_platform {
    const model *model;
    const char *key;      /* Its project and its name. */
    const cvc_blob *blob; /* NULL until it is baked. */
} viewed_platform;

/* One draft in one view. Everything in it lives as long as its session. */
typedef struct viewed_draft {
    draft_disk disk;
    file_system file_system;
    session run;
    named_result checked;
    VECTOR(viewed_platform) platforms; /* Those that compile. */
    map targets;                       /* By a source's path. */
    map booted_files;                  /* The targets of the project's files that some platform's boot reads. */
    map findings_by_key;
    tracked_findings offers;   /* Those whose edits may be made. */
    tracked_findings warnings; /* And errors, without the waived ones. */
    name_list read_only;       /* Files that would have offers. */
    bool is_checked;           /* Otherwise its platforms were only built. */
    bool has_fatal;
} viewed_draft;

/* A draft, and those views of it that have been needed. */
typedef struct checked_draft {
    arena *memory;
    const project_views *views;
    draft files;
    VECTOR(viewed_draft *) viewed; /* By view. */
} checked_draft;

/* Checks the disk as it is, and fills `views`, which must not move afterwards. */
checked_draft *check_the_original(arena *memory, const fix_request *request, project_views *views);

/* Another draft of the same projects. */
checked_draft *start_checked_draft(const checked_draft *original, draft files);
void end_checked_draft(checked_draft *done);

/* The second is for comparing values, and may lack findings. */
viewed_draft *checked_in(checked_draft *of, size_t view);
viewed_draft *built_in(checked_draft *of, size_t view);

/* False where the main view shows that this one would say the same of the project's lines. */
bool may_differ_in(checked_draft *of, size_t view);

/* A file's path with links resolved. */
const char *target_of(viewed_draft *seen, const source *file);

/* The key of any line of the draft, as in tracked_finding. */
const char *key_of_line(viewed_draft *seen, place at);

/* False if the offer edits a file of the team's, and only a personal file or an option calls for that edit. */
bool is_offered_to_team(checked_draft *of, const tracked_finding *offer);

/* The warnings that `after` has and `before` lacks, in one view. One that only moved to another line
 * does not count, and on the lines whose keys are in `revived` only errors do. */
tracked_findings added_warnings(checked_draft *before, checked_draft *after, const map *revived, size_t view);

#endif
