/* The platforms that a command works on. */
#ifndef CVARC_PROJECT_PLATFORM_CHOICE_H
#define CVARC_PROJECT_PLATFORM_CHOICE_H

#include "project/platforms.h"

typedef VECTOR(platform *) platform_list;

/* Those named, each once, or with no names all that the project has. Empty after reporting an unknown name. */
platform_list platforms_named_or_all(project *opened, const name_list *names);

#endif
