/* What the server tells the editor. Each answer reads its request, makes one call, and adds "result" to the reply. */
#ifndef CVARC_LSP_REQUESTS_H
#define CVARC_LSP_REQUESTS_H

#include "lsp/protocol.h"
#include "lsp/workspace.h"

#define LIST_PROFILES_COMMAND "cvarc.listProfiles"
#define DESCRIBE_PROJECT_COMMAND "cvarc.describeProject"

typedef struct request {
    arena *memory; /* Freed with the message. */
    const workspace *space;
    const cJSON *params;
    cJSON *reply;           /* Without a result, it gets null. */
    bool shows_markdown;    /* In a hover. */
    bool nests_symbols;     /* In an outline. */
    const document *open;   /* Only a command can be without one. */
    const analysis *done;   /* Of its project. May be NULL. */
    const tree_view *view;  /* Empty without one. */
    source *checked_source; /* The document as that analysis read it. May be NULL. */
    uint32_t offset;        /* Of the position, if the request has one. */
} request;

void answer_hover(const request *asked);
void answer_inlay_hints(const request *asked);
void answer_definition(const request *asked);
void answer_references(const request *asked);
void answer_outline(const request *asked);
void answer_completion(const request *asked);
void answer_code_actions(const request *asked);
void answer_profiles(const request *asked);
void answer_project(const request *asked);

/* The editor's choice if the project has such a device, and else every device. */
static inline device_choice device_of(const request *asked)
{
    device_choice choice = chosen_device(asked->space);
    return has_device(asked->view, &choice) ? choice : (device_choice){0};
}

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

/* Checks one platform that uses the edited lines, and sends its findings for those lines, with the earlier findings
 * for the buffer's other lines. It does nothing where the whole check is quick enough. */
void publish_first_findings(arena *scratch, channel *link, const workspace *space, const document *open,
                            publications *shown);

#endif
