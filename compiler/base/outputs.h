/* Writing a command's files to the disk: all of them, or none. */
#ifndef CVARC_OUTPUTS_H
#define CVARC_OUTPUTS_H

#include "base/files.h"

/* NUL or /dev/null, on every system, so that one script serves them all. What is written there is dropped. */
bool is_null_device(const char *path);

/* Outputs are staged, and then all written together or not at all. `bytes` is borrowed until then. */
void stage_output(session *run, const char *path, cvc_slice bytes);

/* Stages an empty file. One that exists keeps what it holds. */
void stage_stamp(session *run, const char *path);

/* Creates missing folders, and leaves a file alone if it has those bytes already. Refuses to replace an input, another
 * output, or a project's config whether it was read or not. */
bool commit_outputs(session *run);

#endif
