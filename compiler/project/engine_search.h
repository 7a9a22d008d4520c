/* Finds the engine that a .uproject's EngineAssociation names, where Unreal's own tools look for it. */
#ifndef CVARC_PROJECT_ENGINE_SEARCH_H
#define CVARC_PROJECT_ENGINE_SEARCH_H

#include "base/files.h"

typedef struct found_engine {
    const char *folder;     /* It holds Engine/Config/. NULL if none was found. */
    const char *account;    /* Where it was found, or why none was. NULL if the .uproject cannot be read. */
    bool is_beside_project; /* So it is at the same relative path on every machine. */
} found_engine;

/* Reports nothing, and nothing that it reads counts as an input of `run`. `uproject` may be NULL. */
found_engine find_engine(session *run, const char *uproject);

#endif
