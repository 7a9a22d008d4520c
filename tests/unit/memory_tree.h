/* A project made of texts in memory, for testing a stage of the compiler without the command or the disk. */
#ifndef CVARC_TEST_MEMORY_TREE_H
#define CVARC_TEST_MEMORY_TREE_H

#include "base/file_system.h"
#include "project/project.h"
#include "support.h"

#define ENGINE_INI "Config/DefaultEngine.ini"
#define LEVELS_INI "Config/DefaultScalability.ini"
#define PROFILES_INI "Config/DefaultDeviceProfiles.ini"

enum { MOST_TEST_FILES = 12 };

/* Paths count from the project's folder. Those under Engine/ are the engine's. */
typedef struct test_file {
    const char *path, *text;
} test_file;

/* Must not move between its start and its end. */
typedef struct memory_tree {
    session run;
    memory_file items[MOST_TEST_FILES + 1];
    memory_files files;
    file_system file_system;
} memory_tree;

/* `files` ends at a NULL path or at MOST_TEST_FILES. */
void memory_tree_start(memory_tree *held, const test_file *files);
void memory_tree_end(memory_tree *held);

/* The same, and opens the project. An Unreal dialect gets Engine/ as its engine. NULL if it does not open. */
project *memory_tree_open(memory_tree *held, const test_file *files, setup options);

/* Each finding so far as "code File.ini:line", sorted and joined by ", ". */
const char *findings_text(memory_tree *held);

/* Fails the test, naming the row's rule, unless the texts are equal. */
void expect_text(const char *rule, const char *got, const char *wanted);

#endif
