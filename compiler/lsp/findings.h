/* Findings as the protocol's diagnostics. */
#ifndef CVARC_LSP_FINDINGS_H
#define CVARC_LSP_FINDINGS_H

#include "lsp/channel.h"
#include "lsp/workspace.h"

typedef struct publication {
    const char *uri, *message;
} publication;

/* What the editor is showing. All zero is nothing. */
typedef struct publications {
    arena memory;
    VECTOR(publication) items;
} publications;

/* Sends the findings of every file whose findings or version have changed, and clears those that have none left. */
void publish_findings(arena *scratch, channel *link, const workspace *space, publications *shown);

/* The URIs of the files in which a finding is shown. */
name_list uris_of_finding(arena *memory, const workspace *space, const watched_project *owner, const finding *found);

/* Adds it to an array. */
void add_diagnostic(arena *memory, cJSON *array, const workspace *space, const analysis *done, const finding *found);

#endif
