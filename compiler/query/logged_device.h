/* The device and the boot that an engine's log describes, as a question. */
#ifndef CVARC_QUERY_LOGGED_DEVICE_H
#define CVARC_QUERY_LOGGED_DEVICE_H

#include "query/answers.h"
#include "syntax/engine_log.h"

/* A log or a dump. NULL after reporting why. */
source *read_evidence(session *run, const char *path);

/* Each fills in what the user has left out: how to read a tree, and the platform, profile and bucket. */
void complete_setup(arena *memory, const engine_log *log, setup *options);
void complete_question(arena *memory, const engine_log *log, question *asked);

/* For --log: reads it, and completes the question, with its facts too. Facts that the user gives choose the profile
 * anew. NULL after reporting why. */
const engine_log *take_logged_device(session *run, const char *path, question *asked);

/* Whether the engine's folder is of another release than the log, which it then reports. */
bool warn_of_other_release(project *opened, const engine_log *log);
void note_other_dialect(const project *opened, const engine_log *log);

#endif
