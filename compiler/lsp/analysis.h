/* One check of one project, with the open buffers laid over the disk. Once it is made, nothing adds to its memory:
 * a request works in an arena of its own, so that a thousand hovers cost no more than one. */
#ifndef CVARC_LSP_ANALYSIS_H
#define CVARC_LSP_ANALYSIS_H

#include "check/check.h"
#include "editor/tree_view.h"
#include "lsp/documents.h"

typedef struct analysis {
    arena home;
    session run;
    check_result checked;
    tree_view view;
    bool is_whole;              /* The project opened, and every platform has its model. */
    const char *engine_release; /* Such as "5.4.1". May be NULL. */
    bool lacks_engine;          /* It is, or looks like, an Unreal project, and has none. */
    map sources_by_key;         /* By document.key. */
    map keys_by_path;           /* By source.path. */
} analysis;

typedef struct analysis_options {
    setup setup;
    name_list platforms;
    const char *baseline; /* May be NULL. */
} analysis_options;

analysis *analyse(const analysis_options *options, const document *open);
void free_analysis(analysis *done);

typedef struct manifest_choices {
    bool settles_engine; /* It names one that is there, or the project needs none. */
    bool settles_dialect;
} manifest_choices;

/* Both are false for a project without a manifest. */
manifest_choices choices_of_manifest(const char *root, const document *open);

/* NULL if the file was not read. `key` may be NULL. */
source *source_of_file(const analysis *done, const char *key);

/* NULL for a source that is no file. */
const char *key_of_source(const analysis *done, const source *file);

/* Whether a file that it read from the disk, or a folder that it listed, is no longer the same. */
bool is_outdated(const analysis *done, document *open);

/* Starts a session that sees the buffers. Neither may move afterwards. */
void start_over_buffers(session *run, const document *open);

#endif
