/* One config, opened as a tree and as the blob baked from it, so that a test can put the same question to both. */
#ifndef CVARC_TEST_BOTH_SOURCES_H
#define CVARC_TEST_BOTH_SOURCES_H

#include "memory_tree.h"
#include "query/query.h"

typedef struct asked_config {
    const test_file *files;
    const char *dialect, *platform; /* Default: native and Android. */
    const char *blob_build;         /* May be NULL. */

    /* These are given to both sources, and not to the bake. */
    const char *launch, *user_settings, *set;
} asked_config;

/* Gives its answer as text. `asked` names the config's platform. */
typedef const char *asking(const query_source *from, question asked, const void *row);

/* Fails the test, naming the rule and the back end, unless both give `wanted`. */
void expect_from_both(const char *rule_text, asked_config given, asking *ask, const void *row, const char *wanted);

/* The same, where a blob is meant to answer otherwise. */
void expect_from_each(const char *rule_text, asked_config given, asking *ask, const void *row, const char *from_tree,
                      const char *from_blob);

/* "NAME=TEXT|NAME=TEXT" as a list. `joined` may be NULL. */
name_list split_facts(arena *memory, const char *joined);

#endif
