/* The options that commands share. A row here is all that one needs: it gives the field of `setup`, the command line's
 * option, and its refusal for a blob, and the library does not compile until its descriptor has the field too. */
#ifndef CVARC_PROJECT_SETUP_H
#define CVARC_PROJECT_SETUP_H

#include "base/findings/diagnostics.h"

/* X(id, field, name, what its value is, ONCE or REPEATS, help). The list that a row is in says when it acts. */
// clang-format off
#define PROJECT_OPTIONS(X) \
    X(ENGINE, engine, "engine", "DIR", ONCE, "the folder that holds the engine's Config/, or its parent") \
    X(DIALECT, dialect, "dialect", "NAME", ONCE, "native, ue4.26, ue4.27, or ue5.0 to ue5.8") \
    X(SCHEMA, schemas, "schema", "FILE", REPEATS, "a cvars.yaml, in place of the manifest's") \
    X(BUILD, build, "build", "KIND", ONCE, "development, test, shipping or editor") \
    X(TARGET, target, "target", "KIND", ONCE, "game, client or server")
#define LINE_OPTIONS(X) \
    X(LAYER, layers, "layer", "TYPE=FILE", REPEATS, "one more file to merge, above the project's and the plugins'") \
    X(SAVED, saved, "saved", "TYPE=FILE", REPEATS, "a saved copy, whose keys replace the layers'") \
    X(LAUNCH, launch, "launch", "ARGS", ONCE, "the game's own switches, such as -dp= and -dpcvars=")
#define LIVE_OPTIONS(X) \
    X(HOTFIX, hotfix, "hotfix", "DIR", ONCE, "a hotfix's ini files, applied after boot as this engine would") \
    X(FEATURE, features, "feature", "NAME", REPEATS, "a game feature plugin that the game activates after boot")
#define DEVICE_OPTIONS(X) \
    X(SET, sets, "set", "NAME=VALUE", REPEATS, "a console set after boot") \
    X(USER_SETTINGS, user_settings, "user-settings", "FILE", ONCE, "the player's saved settings") \
    X(STATE, states, "state", "NAME", REPEATS, "a state that is active, such as Hot") \
    X(OVERLAY, overlays, "overlay", "PATH", REPEATS, "a baked overlay to lay over the game; for bake, the folder to make one from")
// clang-format on
#define SETUP_OPTIONS(X) DEVICE_OPTIONS(X) LIVE_OPTIONS(X) PROJECT_OPTIONS(X) LINE_OPTIONS(X)

/* One for each list. */
typedef enum option_role {
    CHOOSES_PROJECT = 1, /* Which project and build are meant. */
    ADDS_LINES = 2,      /* Lines that boot reads, though the project does not have them. */
    ARRIVES_LIVE = 4,    /* Files that are merged after boot. Only a tree can take them. */
    ACTS_ON_DEVICE = 8,  /* What the runtime does to a blob. */
    IS_WHAT_IF = ADDS_LINES | ARRIVES_LIVE | ACTS_ON_DEVICE
} option_role;

#define SETUP_TYPE_ONCE const char *
#define SETUP_TYPE_REPEATS name_list
#define SETUP_FIELD(id, field, name, value, how_often, help) SETUP_TYPE_##how_often field;

/* As typed. Any may be NULL or empty. */
typedef struct setup {
    const char *source;
    const char *last_dialect; /* Used if nothing else names one. */
    bool finds_engine;        /* If none is named. A build step does not, so that it is the same on every machine. */
    struct project
        *present; /* If this is an earlier state of a project: whose engine, dialect and platforms it gets. */
    SETUP_OPTIONS(SETUP_FIELD)
} setup;

/* Each takes any sum of roles. */
bool has_options(const setup *given, unsigned roles);
name_list names_of_options(arena *memory, const setup *given, unsigned roles);
setup without_options(const setup *given, unsigned roles);

/* Warns of each launch switch that can change a value and that cvarc does not apply. `launch` may be NULL. */
void warn_of_left_out_switches(diagnostics *diags, const char *launch);

/* Reports each launch switch that changes how a project is read, which is too late for a blob. */
void report_switches_for_trees(diagnostics *diags, const char *launch);

#endif
