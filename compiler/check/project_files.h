/* Finds the ini files that are checked one by one, whether or not a layer reads them. */
#ifndef CVARC_CHECK_PROJECT_FILES_H
#define CVARC_CHECK_PROJECT_FILES_H

#include "check/checks.h"
#include "project/plugins/files.h"

/* Visits the files in the project's Config folders, and those that were put just outside one. */
void walk_checked_files(project *opened, void (*visit)(void *user, const char *path), void *user);

/* False if it is no ini file, or cannot be read. */
bool open_file_check(check_run *run, const char *path, file_check *out);

/* The same for a saved copy that an option names. */
bool open_saved_check(check_run *run, const extra_file *saved, file_check *out);

/* The same for a plugin's file. False if boot would not merge it. */
bool open_plugin_check(check_run *run, const plugin_file *merged, file_check *out);

#endif
