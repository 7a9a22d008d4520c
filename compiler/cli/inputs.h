/* Hands the shared options to query/. Each call reports why it fails. `path` may be NULL, for the current folder. */
#ifndef CVARC_INPUTS_H
#define CVARC_INPUTS_H

#include "base/json.h"
#include "cli/options.h"
#include "model/fragment_doubt.h"
#include "query/answers.h"
#include "query/query.h"

setup setup_of(const invocation *call, const char *path);
question question_of(const invocation *call);

/* A tree or a blob; the same with --platform or else all its platforms; and the same with its device started. */
query_source *open_given_source(invocation *call, const char *path);
query_source *open_given_platforms(invocation *call, const char *path, platform_list *platforms);
device_view *boot_given_device(invocation *call, const char *path);

project *open_tree(invocation *call, const char *path);

#endif
