/* A merged config as one line of text, for comparing. */
#ifndef CVARC_TEST_CONFIG_TEXT_H
#define CVARC_TEST_CONFIG_TEXT_H

#include "memory_tree.h"

/* The live entries of a platform's Engine config in order, such as "[S] K=a K=b [T] L=1". */
const char *engine_config_text(project *opened, const char *platform_name);

/* Fails the test, naming the row's rule, unless some finding's message or cure holds `words`. */
void expect_said(const char *rule, const memory_tree *held, const char *words);

#endif
