/* Running out of memory, as a status. No caller checks an allocation: a failure releases everything that the work has
 * taken, and jumps back to where the work began. Each thread has its own guard. */
#ifndef CVARC_GUARD_H
#define CVARC_GUARD_H

#include <stdbool.h>
#include <stddef.h>

/* False if memory ran out. Every block that `work` allocated is then freed, so it must not grow an arena that is older
 * than this call and is used afterwards. What successful work leaves allocated is the caller's. */
bool run_guarded(void (*work)(void *user), void *user);

/* Ends the innermost run_guarded. */
_Noreturn void out_of_memory(void);

/* For arenas. Aligned to 8 bytes. */
void *allocate_block(size_t size);
void free_block(void *bytes);

/* Names what another library or the system handed out, so that it is released if memory runs out. `resource` may lie
 * on the stack or in an arena. Every hold ends with release_held, which calls `release` and does nothing for NULL. */
void hold(void *resource, void (*release)(void *resource));
void release_held(void *resource);

#endif
