/* What a command does for the build system that runs it: --depfile and --stamp. */
#ifndef CVARC_BUILD_STEP_H
#define CVARC_BUILD_STEP_H

#include "cli/options.h"

/* Commits the staged `outputs`, with the depfile and the stamp if they are asked for. False after reporting why. */
bool commit_build_step(invocation *call, const name_list *outputs);

/* For --symbol and --prefix. True if the option is absent; false after reporting why. */
bool option_is_c_name(invocation *call, option_id id);

#endif
