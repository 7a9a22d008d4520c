#ifndef CVARC_TREE_GENERATOR_H
#define CVARC_TREE_GENERATOR_H

#include "base/files.h"
#include "syntax/dialect.h"

/* Writes a small, tangled project for Android into `folder`. Its few names collide in every way that they can. */
void generate_tree(session *run, const char *folder, const dialect *rules, uint64_t *seed);

#endif
