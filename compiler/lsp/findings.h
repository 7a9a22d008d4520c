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

/* A message for one file, whose list of diagnostics is *array. `open` may be NULL. */
cJSON *new_publication(const char *uri, const document *open, cJSON **array);

/* After a file's findings were sent some other way: the next publish_findings sends them, changed or not. */
void forget_publication(publications *shown, const char *uri);

/* Adds it to an array, and gives the new item. */
cJSON *add_diagnostic(arena *memory, cJSON *array, const workspace *space, const analysis *done, const finding *found);

#endif
