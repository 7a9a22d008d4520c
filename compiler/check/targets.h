/* Which platforms a project is made for. */
#ifndef CVARC_CHECK_TARGETS_H
#define CVARC_CHECK_TARGETS_H

#include "project/platforms.h"

/* Whether the project shows any sign of being made for a platform. If it shows none for any, all count. Where only the
 * engine's files are to blame on a platform that does not count, the finding is a note. */
bool is_targeted(project *opened, const platform *target);

/* Whether Unreal's editor wrote the project's part of a profile's section. It saves every profile that the engine has,
 * so such a section shows no intent. */
bool is_written_by_editor(arena *memory, const ini_section *section);

#endif
