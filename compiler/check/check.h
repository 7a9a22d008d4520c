/* Finds the lines of a project that fail to do what they say. */
#ifndef CVARC_CHECK_CHECK_H
#define CVARC_CHECK_CHECK_H

#include "base/findings/triage.h"
#include "model/model.h"

typedef struct platform_guess {
    name_list shipped;  /* Those that the game seems to ship on. Empty unless they were guessed. */
    name_list declared; /* In the .uproject. */
} platform_guess;

/* All zero checks every platform. */
typedef struct check_options {
    name_list platforms;
    bool shows_engine;       /* Also give the findings that lie wholly in the engine's files. */
    bool allows_empty;       /* A project that sets nothing is no failure. */
    bool mentions_sources;   /* Say so if there is no schema, but a Source/ to import one from. */
    bool finds_idle_entries; /* The one note that costs time of its own to look for. */
    bool stops_at_failure;   /* Leave out the checks of files if some platform does not compile. */

    platform_guess guess;     /* Another check's, to use in place of one's own. */
    const char *baseline;     /* In place of the manifest's. May be NULL. */
    bool ignores_baseline;    /* The manifest's. */
    bool finds_stale_entries; /* Of the baseline, if the whole project is checked as it is. */

    /* May be NULL. Sees each platform's model before it is checked, and returns false to leave it unchecked. */
    bool (*visit_model)(void *user, const model *built);
    void *user;
} check_options;

/* Lives as long as the session. */
typedef struct check_result {
    project *project; /* NULL if it could not be opened, and the findings then say why. */
    triage findings;
    platform_guess guess;
} check_result;

/* Opens the project in `run` and checks it. The findings also stay in `run`.
 *
 * Each check needs a session of its own, in which no project was opened: many faults are found while a file is read,
 * and a session reads a file only once. To check a project that is open elsewhere, pass its `setup`. */
check_result check_project(session *run, const setup *project_setup, const check_options *options);

/* The last step of check_project, for a caller that ignored the baseline there. One that cannot be read stops the run.
 */
void use_baseline_of(project *opened, const check_options *options, triage *findings);

/* For the model of an overlay, which has no boot of its own. This reports the names and values that the game's schema
 * and groups contradict, and lines of the wrong form. */
void check_overlay(const model *built);

#endif
