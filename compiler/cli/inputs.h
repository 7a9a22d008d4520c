/* What commands do with the options that they share. Each call reports why it fails. A NULL `path` is the current
 * folder. */
#ifndef CVARC_INPUTS_H
#define CVARC_INPUTS_H

#include "base/json.h"
#include "cli/options.h"
#include "model/model.h"
#include "query/answers.h"
#include "query/query.h"

setup setup_of(const invocation *call, const char *path);
question question_of(const invocation *call);

/* A tree or a blob; the same with --platform or else all its platforms; and the same with its device started. */
query_source *open_given_source(invocation *call, const char *path);
query_source *open_given_platforms(invocation *call, const char *path, platform_list *platforms);
device_view *boot_given_device(invocation *call, const char *path);

/* Whether --device or --log is given. */
bool names_a_device(const invocation *call);

/* A tree or a blob, and the question about one device. What --log says completes both. */
query_source *open_for_device(invocation *call, const char *path, question *asked);

project *open_tree(invocation *call, const char *path);

/* Commits the staged `outputs`, with the depfile and the stamp if they are asked for. False after reporting why. */
bool commit_build_step(invocation *call, const name_list *outputs);

/* For --symbol and --prefix. True if the option is absent; false after reporting why. */
bool option_is_c_name(invocation *call, option_id id);

#endif
