/* Gathers the findings of all projects by file, since two projects can share an engine, and sends what is new. */
#include "lsp/findings.h"

#include "lsp/protocol.h"

/* `check` lists a note only on request, so an editor gets it as a hint, which it shows faintly. */
static int severity_number(const finding *found)
{
    enum { AS_ERROR = 1, AS_WARNING, AS_INFORMATION, AS_HINT };
    if (found->severity == SEVERITY_NOTE)
        return qualifies_answer(found->code) ? AS_INFORMATION : AS_HINT;
    return found->severity == SEVERITY_ERROR ? AS_ERROR : AS_WARNING;
}

static const char *message_of(arena *memory, const finding *found, bool is_in_file)
{
    buffer text = {.memory = memory};
    if (found->at.file && !is_in_file)
        buffer_add_format(&text, "%s: ", found->at.file->path);
    buffer_add_text(&text, found->message);
    if (found->cure)
        buffer_add_format(&text, "\nCure: %s", found->cure);
    return buffer_text(&text);
}

cJSON *add_diagnostic(arena *memory, cJSON *array, const workspace *space, const analysis *done, const finding *found)
{
    cJSON *item = json_object(array, NULL);
    bool is_in_file = key_of_source(done, found->at.file) != NULL;
    if (is_in_file)
        add_range(memory, item, "range", found->at.file, finding_span(memory, found));
    else
        add_range(memory, item, "range", source_named(memory, ""), (text_span){0, 0});
    json_number(item, "severity", severity_number(found));
    json_text(item, "code", CODES[found->code].name);
    json_text(item, "source", "cvarc");
    json_text(item, "message", message_of(memory, found, is_in_file));

    const char *other_uri = uri_of_source(memory, space, done, found->other.file);
    if (!other_uri)
        return item;
    cJSON *related = json_object(json_array(item, "relatedInformation"), NULL);
    cJSON *location = json_object(related, "location");
    json_text(location, "uri", other_uri);
    add_range(memory, location, "range", found->other.file, line_span(memory, found->other));
    json_text(related, "message", found->other_role ? found->other_role : "");
    return item;
}

/* One that is about no file, such as a missing engine, stands at the top of each of the project's buffers. */
static name_list uris_of_finding(arena *memory, const workspace *space, const watched_project *owner,
                                 const finding *found)
{
    name_list uris = {0};
    const char *own = uri_of_source(memory, space, owner->latest, found->at.file);
    if (own)
        PUSH(memory, uris, own);
    for (const document *open = space->documents; open && !own; open = open->next)
        if (open->project == owner)
            PUSH(memory, uris, open->uri);
    return uris;
}

typedef struct owned_finding {
    const analysis *done;
    const finding *found;
} owned_finding;

typedef struct file_findings {
    const char *uri;
    const document *open; /* May be NULL. */
    VECTOR(owned_finding) findings;
} file_findings;

typedef struct gathering {
    arena *memory;
    VECTOR(file_findings *) files;
    map by_uri;
} gathering;

static file_findings *file_of(gathering *all, const char *uri)
{
    file_findings *file = map_get(&all->by_uri, uri);
    if (file)
        return file;
    file = NEW(all->memory, file_findings);
    file->uri = uri;
    PUSH(all->memory, all->files, file);
    map_put(all->memory, &all->by_uri, uri, file);
    return file;
}

static gathering gather(arena *memory, const workspace *space)
{
    gathering all = {.memory = memory, .by_uri.exact = true};
    for (const document *open = space->documents; open; open = open->next)
        file_of(&all, open->uri)->open = open;
    for (const watched_project *owner = space->projects; owner; owner = owner->next) {
        for (size_t i = 0; owner->latest && i < owner->latest->checked.findings.shown.count; i++) {
            const finding *found = owner->latest->checked.findings.shown.items[i];
            name_list uris = uris_of_finding(memory, space, owner, found);
            EACH(const char *const, uri, uris) {
                file_findings *file = file_of(&all, *uri);
                PUSH(memory, file->findings, (owned_finding){owner->latest, found});
            }
        }
    }
    return all;
}

cJSON *new_publication(const char *uri, const document *open, cJSON **array)
{
    cJSON *message = new_message();
    json_text(message, "method", "textDocument/publishDiagnostics");
    cJSON *params = json_object(message, "params");
    json_text(params, "uri", uri);
    if (open)
        json_number(params, "version", open->version);
    *array = json_array(params, "diagnostics");
    return message;
}

void forget_publication(publications *shown, const char *uri)
{
    EACH(publication, old, shown->items)
        if (strcmp(old->uri, uri) == 0)
            old->message = "";
}

static const char *message_for(arena *memory, const workspace *space, const file_findings *file)
{
    cJSON *array;
    cJSON *message = new_publication(file->uri, file->open, &array);
    EACH(const owned_finding, item, file->findings)
        add_diagnostic(memory, array, space, item->done, item->found);
    return finish_message(memory, message);
}

void publish_findings(arena *scratch, channel *link, const workspace *space, publications *shown)
{
    gathering all = gather(scratch, space);
    map earlier = {.exact = true};
    /* Clearing comes first, because the editor may take a URI that is cleared for one that is not. */
    EACH(publication, old, shown->items) {
        map_put(scratch, &earlier, old->uri, old);
        if (!map_get(&all.by_uri, old->uri))
            send_text(link, message_for(scratch, space, &(file_findings){.uri = old->uri}));
    }
    publications now = {0};
    EACH(file_findings *const, file, all.files) {
        const char *message = message_for(scratch, space, *file);
        const publication *old = map_get(&earlier, (*file)->uri);
        if (!old || strcmp(old->message, message) != 0)
            send_text(link, message);
        PUSH(&now.memory, now.items,
             (publication){copy_text(&now.memory, (*file)->uri), copy_text(&now.memory, message)});
    }
    arena_free(&shown->memory);
    *shown = now;
}
