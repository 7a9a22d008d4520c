/* The winning entry of each name in one of a blob's stacks. Profiles share most of their spans, so going from one
 * stack to the next costs only as much as they differ. */
#ifndef CVARC_DIFF_WINNERS_H
#define CVARC_DIFF_WINNERS_H

#include "base/arena.h"
#include "rules/format.h"

typedef struct winners winners;
typedef VECTOR(uint32_t) row_list;

/* Starts with an empty stack. */
winners *new_winners(arena *memory, const cvc_blob *blob);

/* Gives the rows of the names that may have another winner now, valid until the next call. */
const row_list *move_to_stack(winners *held, uint32_t stack);

/* False if the stack does not set the name. */
bool winning_entry(const winners *held, uint32_t name_row, cvc_entry *found);

#endif
