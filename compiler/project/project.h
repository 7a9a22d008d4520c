/* A config tree, with the options that it is read under. */
#ifndef CVARC_PROJECT_H
#define CVARC_PROJECT_H

#include "project/locate.h"
#include "project/manifest.h"
#include "project/schema.h"
#include "project/setup.h"
#include "syntax/dialect.h"

/* The engine's folder or the project's. */
typedef struct tree {
    const char *root;   /* Holds Platforms/ and Restricted/. NULL if only a config folder was given. */
    const char *config; /* NULL if there is none. */
    bool is_engine;
} tree;

typedef struct extra_file {
    const char *type, *path;
} extra_file;

typedef struct project {
    session *run;
    arena *memory;
    diagnostics *diags;
    setup setup;
    const dialect *dialect;
    tree engine, game;
    bool is_bare;         /* Nothing in the folder says that it is a project. */
    const char *uproject; /* Its path. May be NULL. */
    manifest manifest;
    schema schema;
    build_kind build;
    target_kind target;
    cvc_slice launch;
    VECTOR(extra_file) layers, saved;
    const char *shown_type; /* Every section of this type is of interest, not only those that set cvars. */

    /* Caches, for project/load.c and project/platforms.c. */
    map parsed_files, platforms_by_name;
    map parsed_textures; /* For model/textures.c, whose entries most platforms share. */
    struct redirects *redirects;
    struct successors *successors;
    struct plugin_catalog *plugins; /* Read it with find_plugins. */
} project;

/* NULL after reporting why. */
project *open_project(session *run, const setup *options);

/* The value of a launch switch such as "CustomConfig=", or NULL. */
const char *launch_value(const project *opened, const char *name);

/* Whether this boot is the editor itself, and not its executable running as a game, a server or a commandlet. */
bool is_editor_session(const project *opened);

/* Whether a path lies under a tree's root once links are resolved. False for a tree without one. */
bool is_inside_tree(project *opened, const tree *owner, const char *path);

/* Whether the dialect has an engine's files, and none were found. */
static inline bool lacks_engine(const project *opened)
{
    return opened->dialect->needs_engine && !opened->engine.config;
}

/* The path of the engine's Build.version, or NULL. */
const char *find_build_version(project *opened);

/* The ini type that boot reads a section from, or NULL if it reads no such section. */
const char *type_that_boot_reads(const project *opened, const char *section);

/* Whether it is one of Unreal's types or the manifest's, and so has layers. */
bool is_layered_type(const project *opened, const char *type);

/* The engine's release by its Build.version, such as "5.4.1". NULL, with no report, if that does not say. */
const char *engine_release(project *opened);

/* Reports `name` as unknown, with the nearest of `choices` or else all of them. */
void report_unknown(diagnostics *diags, place at, const char *kind, const char *name, const char *const *choices,
                    size_t count);

void report_unknown_dialect(diagnostics *diags, place at, const char *name);

/* Visits every file under the project's Config/ and under each Platforms/<P>/Config/. */
void walk_project_files(project *opened, void (*visit)(void *user, const char *path), void *user);

#endif
