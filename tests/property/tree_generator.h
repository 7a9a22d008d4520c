#ifndef CVARC_TREE_GENERATOR_H
#define CVARC_TREE_GENERATOR_H

#include "base/files.h"
#include "syntax/dialect.h"

/* Writes a small, tangled project for Android into `folder`. Its few names collide in every way that they can. */
void generate_tree(session *run, const char *folder, const dialect *rules, uint64_t *seed);

/* The same in native, with defaults, limits and the states S0 to S2. Its folder Overlay adds levels and the state S3 in
 * Levels.ini and States.ini, which can be the game's own layers too, and entries in Entries.ini. */
void generate_shipped_tree(session *run, const char *folder, uint64_t *seed);

#endif
