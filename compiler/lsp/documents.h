/* The buffers that the editor has open. Each lives in an arena of its own, which every change replaces. */
#ifndef CVARC_LSP_DOCUMENTS_H
#define CVARC_LSP_DOCUMENTS_H

#include "base/json.h"

typedef struct document {
    struct document *next;
    arena memory;
    const char *uri;
    const char *key; /* The one spelling of its file's path. NULL if it is no file, as an untitled buffer is not. */
    source *text;    /* Its path is the URI's, and its lines are indexed. */
    int version;
    bool is_edited;                  /* Since its findings were last looked for. */
    bool is_placed;                  /* Its project has been looked for. */
    struct watched_project *project; /* NULL if it has none. */
} document;

/* Under any spelling of the URI. NULL if it is not open. */
document *find_document(arena *scratch, document *first, const char *uri);
document *document_of_file(document *first, const char *key);

/* Each makes a document that is in no list yet. The second gives NULL if a change is malformed. */
document *new_document(arena *scratch, const char *uri, const char *text, int version);
document *changed_document(arena *scratch, const document *old, const cJSON *changes, int version);

/* Frees `old`, and puts `fresh` into the list. Either may be NULL. */
void replace_document(document **first, document *old, document *fresh);

#endif
