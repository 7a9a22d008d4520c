/* From the names that a user gave, or none, to the platforms that are worked on. */
#ifndef CVARC_PLATFORM_CHOICE_H
#define CVARC_PLATFORM_CHOICE_H

#include "project/platforms.h"

typedef VECTOR(platform *) platform_list;

/* Each named platform once, or all of them if none is named. A tree that has none has one, called Default.
 * Empty after reporting an unknown name. */
platform_list platforms_named_or_all(project *opened, const name_list *names);

void refuse_several_platforms(diagnostics *diags, const platform_list *platforms, const char *cure);

#endif
