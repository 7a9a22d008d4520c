/* The cures of findings about levels that cannot work. A cure names every line that has to change, since one that is
 * left would only bring the finding back. Where the author may have meant either of two things, it gives both. */
#ifndef CVARC_CHECK_CURES_H
#define CVARC_CHECK_CURES_H

#include "check/checks.h"

/* In Unreal's dialects: "@1" or "@Cine"; and "[G@1] and [G@Cine]", for a bit for each level. */
const char *level_name(const checker *check, const group *option, int32_t level);
const char *level_headers(const checker *check, const group *option, uint64_t levels);

/* For a line that sets a group's own cvar where that locks the option, or comes too early. */
void cure_group_set(const checker *check, finding *found, const setting *item);

/* For the line that completes the hold on a group's members. */
void cure_locked_option(checker *check, finding *found, const group *option, const setting *pin);

/* For a member that `pin` holds on every profile. The finding may stand at either line. */
void cure_outranked_level(checker *check, finding *found, const setting *pin, const setting *level);

/* How to take an entry out of a section of this ini type: "delete a.ini:3", or the '-' line for one of the engine's. */
const char *removal_of(const checker *check, const char *type, const ini_section *section, const ini_record *entry);

#endif
