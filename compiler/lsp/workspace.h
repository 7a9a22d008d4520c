/* All that the server remembers: the open buffers, the projects that they belong to, and the settings. */
#ifndef CVARC_LSP_WORKSPACE_H
#define CVARC_LSP_WORKSPACE_H

#include "editor/line_outcomes.h"
#include "lsp/analysis.h"

/* What the editor may set. A configuration lies over the initialization options, and those over the command line. */
typedef enum editor_setting {
    SETTING_ENGINE, /* These two change how a tree is read. */
    SETTING_DIALECT,
    SETTING_PLATFORM, /* These choose the device that hints follow. */
    SETTING_PROFILE,
    SETTING_BUCKET,
    SETTING_COUNT
} editor_setting;

/* All zero sets nothing. */
typedef struct editor_settings {
    arena memory;
    const char *values[SETTING_COUNT]; /* NULL: not given. Empty: as on the command line. */
} editor_settings;

/* From an object of settings, or from one that holds them under "cvarc". */
editor_settings read_settings(const cJSON *given);

/* A project that some open buffer belongs to. */
typedef struct watched_project {
    struct watched_project *next;
    arena memory;
    const char *root, *key;
    analysis *latest;     /* NULL before the first, and if memory ran out. */
    analysis *last_whole; /* May be `latest`, or NULL. It has the names to complete while a line is half typed. */
    bool is_stale;
} watched_project;

/* The one that knows the most names. May be NULL. */
static inline const analysis *best_analysis(const watched_project *owner)
{
    return owner->last_whole ? owner->last_whole : owner->latest;
}

typedef struct folder_list {
    arena memory;
    name_list paths;
} folder_list;

typedef struct workspace {
    analysis_options command_line;
    device_choice command_line_device;
    editor_settings initial, configured;
    folder_list folders;
    document *documents;
    watched_project *projects;
    bool ran_out_of_memory; /* In a check. Whoever tells the user clears it. */
} workspace;

void close_workspace(workspace *space);

/* Puts `fresh` in the place of `old`, as replace_document does, and notes which projects that outdates. */
void update_document(workspace *space, document *old, document *fresh);

/* After files came or went, or the settings changed: any buffer may now belong to another project. */
void outdate_everything(workspace *space);

/* Looks at the disk, for the changes that an editor does not report. Returns whether there are any. */
bool notice_disk_changes(workspace *space);

/* Finds each buffer's project, checks those that are stale, and closes those that no buffer needs. */
void refresh_workspace(arena *scratch, workspace *space);

analysis_options options_of_project(arena *scratch, const workspace *space, const watched_project *owner);

device_choice chosen_device(const workspace *space);

/* "Android_Low, bucket Smallest", or NULL for every device. */
const char *device_text(arena *memory, const device_choice *choice);

/* As the editor spells it, if the file is open. NULL for a source that is no file. */
const char *uri_of_source(arena *memory, const workspace *space, const analysis *done, const source *file);

#endif
