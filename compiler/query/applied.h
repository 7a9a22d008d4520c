/* Which ini sections a boot applies. */
#ifndef CVARC_QUERY_APPLIED_H
#define CVARC_QUERY_APPLIED_H

#include "boot/trace.h"

/* A section may be visited more than once. */
void visit_applied_sections(const trace *boot, void (*visit)(void *user, const ini_section *section), void *user);

#endif
