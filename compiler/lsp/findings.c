/* Findings as the protocol's diagnostics, and their quick fixes. They are gathered by file, since two projects can
 * share an engine, and only what is new is sent. */
#include "base/findings/waivers.h"
#include "lsp/requests.h"

/* `check` lists a note only on request, so an editor gets it as a hint, which it shows faintly. */
static int severity_number(const finding *found)
{
    enum { AS_ERROR = 1, AS_WARNING, AS_INFORMATION, AS_HINT };
    if (found->severity == SEVERITY_NOTE)
        return qualifies_answer(found->code) ? AS_INFORMATION : AS_HINT;
    return found->severity == SEVERITY_ERROR ? AS_ERROR : AS_WARNING;
}

/* An editor has no command line, so it gets its own setting in place of the first line, which names the option. */
static const char *cure_of(arena *memory, const finding *found)
{
    const char *advice = NULL;
    if (found->code == CODE_NO_ENGINE)
        advice = "set `cvarc.engine` to the engine's folder, or put `engine:` in cvarc.yaml";
    else if (found->code == CODE_DIALECT_NEEDED)
        advice = "set `cvarc.engine` to the engine's folder, or `cvarc.dialect` to a version such as ue5.4, or put "
                 "either in cvarc.yaml";
    if (!advice || !found->cure)
        return found->cure;
    return arena_format(memory, "%s%s", advice, found->cure + strcspn(found->cure, "\n"));
}

static const char *name_of_origin(const workspace *space, const source *file)
{
    if (strcmp(file->path, "--engine") == 0 && !space->command_line.setup.engine)
        return "cvarc.engine";
    if (strcmp(file->path, "--dialect") == 0 && !space->command_line.setup.dialect)
        return "cvarc.dialect";
    return file->path;
}

static const char *message_of(arena *memory, const workspace *space, const finding *found, bool is_in_file)
{
    buffer text = {.memory = memory};
    if (found->at.file && !is_in_file)
        buffer_add_format(&text, "%s: ", name_of_origin(space, found->at.file));
    buffer_add_text(&text, found->message);
    if (found->cure)
        buffer_add_format(&text, "\nCure: %s", cure_of(memory, found));
    return buffer_text(&text);
}

static cJSON *add_diagnostic(arena *memory, cJSON *array, const workspace *space, const analysis *done,
                             const finding *found)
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
    json_text(item, "message", message_of(memory, space, found, is_in_file));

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

/* A file such as a hotfix lies in a project that does not read it, and no findings must not pass for no faults. */
static void note_if_unchecked(arena *memory, file_findings *file)
{
    const document *open = file->open;
    const analysis *done = open->project ? open->project->latest : NULL;
    if (!done || !done->is_whole || !has_suffix(open->key, ".ini") || source_of_file(done, open->key))
        return;
    const ini_file *parsed = parse_buffer(memory, &done->view, open->text);
    bool has_settings = false;
    EACH(const ini_block, block, parsed->blocks)
        has_settings |= kind_of_section(&done->view, block->section) != SECTION_OTHER;
    if (!has_settings)
        return;
    finding *notice = NEW(memory, finding);
    *notice = (finding){
        .code = CODE_ASSUMED,
        .severity = SEVERITY_NOTE,
        .message = arena_format(memory, "this file is not checked here, because the project in '%s' does not read it",
                                open->project->root),
        .cure = "if it is a hotfix, run `cvarc check --hotfix DIR`; if it is an overlay, `cvarc bake --overlay DIR` "
                "checks it"};
    PUSH(memory, file->findings, (owned_finding){done, notice});
}

static gathering gather(arena *memory, const workspace *space)
{
    gathering all = {.memory = memory, .by_uri.exact = true};
    for (const document *open = space->documents; open; open = open->next) {
        file_findings *file = file_of(&all, open->uri);
        file->open = open;
        note_if_unchecked(memory, file);
    }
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

/* A message for one file, whose list of diagnostics is *array. `open` may be NULL. */
static cJSON *new_publication(const char *uri, const document *open, cJSON **array)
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

/* ---- The edited lines first ----
 * A check's time goes into its platforms' models and boots, and an edit to a shared file can change every one of them.
 * One platform is enough to tell what is wrong with a line as it is typed. */

/* Summed over the platforms. With fewer, a whole check ends between two keystrokes. */
enum { FEWEST_SETTINGS = 12000 };

static bool is_large(const tree_view *view)
{
    size_t settings = 0;
    EACH(const model *const, built, view->models)
        settings += (*built)->setting_count;
    return view->models.count > 2 && settings >= FEWEST_SETTINGS;
}

/* The lines between the start and the end that two texts share. */
typedef struct edited_lines {
    uint32_t first, last_before, last_after;
} edited_lines;

static edited_lines compare_texts(arena *memory, source *before, source *after)
{
    cvc_slice old = before->text;
    cvc_slice fresh = after->text;
    size_t shorter = old.length < fresh.length ? old.length : fresh.length;
    size_t start = 0;
    size_t end = 0;
    while (start < shorter && old.start[start] == fresh.start[start])
        start++;
    while (start + end < shorter && old.start[old.length - 1 - end] == fresh.start[fresh.length - 1 - end])
        end++;
    return (edited_lines){position_of(memory, after, (uint32_t)start).line,
                          position_of(memory, before, (uint32_t)(old.length - end)).line,
                          position_of(memory, after, (uint32_t)(fresh.length - end)).line};
}

static void move_range(cJSON *holder, const edited_lines *edited)
{
    cJSON *range = cJSON_GetObjectItem(holder, "range");
    for (cJSON *end = range->child; end; end = end->next) {
        cJSON *line = cJSON_GetObjectItem(end, "line");
        if (line->valuedouble >= edited->last_before) /* It counts from 0. */
            cJSON_SetNumberHelper(line, line->valuedouble + edited->last_after - edited->last_before);
    }
}

static bool lies_in(const analysis *done, place at, const document *open)
{
    const char *key = key_of_source(done, at.file);
    return key && open->key && strcmp(key, open->key) == 0;
}

static void add_earlier(arena *memory, cJSON *array, const workspace *space, const document *open,
                        const edited_lines *edited)
{
    const analysis *done = open->project->latest;
    EACH(finding *const, item, done->checked.findings.shown) {
        place at = (*item)->at;
        bool is_untouched = at.line < edited->first || at.line > edited->last_before;
        if (!key_of_source(done, at.file)) {
            add_diagnostic(memory, array, space, done, *item);
        } else if (lies_in(done, at, open) && is_untouched) {
            cJSON *added = add_diagnostic(memory, array, space, done, *item);
            move_range(added, edited);
            if (lies_in(done, (*item)->other, open))
                move_range(cJSON_GetObjectItem(cJSON_GetObjectItem(added, "relatedInformation")->child, "location"),
                           edited);
        }
    }
}

static void publish_for_platform(arena *memory, channel *link, const workspace *space, const document *open,
                                 const edited_lines *edited, const char *platform_name)
{
    analysis_options options = options_of_project(memory, space, open->project);
    options.platforms = (name_list){&platform_name, 1, 1};
    analysis *quick = analyse(&options, space->documents);
    cJSON *array;
    cJSON *message = new_publication(open->uri, open, &array);
    add_earlier(memory, array, space, open, edited);
    EACH(finding *const, item, quick->checked.findings.shown) {
        place at = (*item)->at;
        if (lies_in(quick, at, open) && at.line >= edited->first && at.line <= edited->last_after)
            add_diagnostic(memory, array, space, quick, *item);
    }
    send_message(memory, link, message);
    free_analysis(quick);
}

void publish_first_findings(arena *scratch, channel *link, const workspace *space, const document *open,
                            publications *shown)
{
    const analysis *earlier = open->project ? open->project->latest : NULL;
    source *before = earlier ? source_of_file(earlier, open->key) : NULL;
    if (!before || !is_large(&earlier->view) || !has_suffix(open->key, ".ini"))
        return;
    edited_lines edited = compare_texts(scratch, before, open->text);
    const ini_block *block = block_around(parse_buffer(scratch, &earlier->view, open->text), edited.first);
    const char *platform_name = first_platform_using(scratch, &earlier->view, before, block ? block->section : "");
    if (!platform_name)
        return;
    publish_for_platform(scratch, link, space, open, &edited, platform_name);
    EACH(publication, old, shown->items)
        if (strcmp(old->uri, open->uri) == 0)
            old->message = ""; /* So the whole check's findings follow, changed or not. */
}

/* ---- Quick fixes: a finding's own edits, and the comment that waives it ---- */

enum { LONGEST_TITLE = 100 };

static bool is_in_range(const request *asked, place at, text_span lines)
{
    return lies_in(asked->done, at, asked->open) && at.line >= lines.start && at.line <= lines.end;
}

/* Nobody can mend the engine's files. */
static bool can_be_made(const request *asked, const text_edits *edits)
{
    EACH(const text_edit, edit, *edits)
        if (edit->file->is_engine || !key_of_source(asked->done, edit->file))
            return false;
    return edits->count > 0;
}

static bool is_repeat(const text_edits *edits, const text_edit *edit)
{
    for (const text_edit *earlier = edits->items; earlier < edit; earlier++)
        if (earlier->file == edit->file && earlier->replaced.start == edit->replaced.start &&
            earlier->replaced.end == edit->replaced.end && strcmp(earlier->text, edit->text) == 0)
            return true;
    return false;
}

static cJSON *add_action(const request *asked, cJSON *actions, const finding *found, const char *title,
                         const text_edits *edits)
{
    cJSON *action = json_object(actions, NULL);
    json_text(action, "title", title);
    json_text(action, "kind", "quickfix");
    add_diagnostic(asked->memory, json_array(action, "diagnostics"), asked->space, asked->done, found);
    cJSON *changes = json_object(json_object(action, "edit"), "changes");
    EACH(const text_edit, edit, *edits) {
        if (is_repeat(edits, edit))
            continue;
        const char *uri = uri_of_source(asked->memory, asked->space, asked->done, edit->file);
        cJSON *of_file = cJSON_GetObjectItemCaseSensitive(changes, uri);
        cJSON *change = json_object(of_file ? of_file : json_array(changes, uri), NULL);
        add_range(asked->memory, change, "range", edit->file, edit->replaced);
        json_text(change, "newText", edit->text);
    }
    return action;
}

/* The words that all the edits put in the place of others, or NULL. */
static const char *replacement_in(const text_edits *edits)
{
    const char *text = edits->items[0].text;
    EACH(const text_edit, edit, *edits)
        if (edit->replaced.start == edit->replaced.end || strcmp(edit->text, text) != 0)
            return NULL;
    return cvc_text_is_word(*text) && !strpbrk(text, "\r\n") ? text : NULL;
}

static const char *title_of_fix(arena *memory, const finding *found)
{
    const char *replacement = replacement_in(&found->edits);
    if (replacement)
        return arena_format(memory, "Change to %s", clipped(memory, replacement, LONGEST_TITLE));
    const char *words = found->cure ? found->cure : found->message;
    const char *first_line = arena_copy(memory, take_line(&words));
    return arena_format(memory, "Fix: %s", clipped(memory, first_line, LONGEST_TITLE));
}

static bool wants_quick_fixes(const request *asked)
{
    const cJSON *only = field_at(asked->params, "context/only");
    bool wants = !cJSON_IsArray(only);
    for (const cJSON *kind = wants ? NULL : only->child; kind; kind = kind->next)
        wants |= cJSON_IsString(kind) && (!*kind->valuestring || strcmp(kind->valuestring, "quickfix") == 0);
    return wants;
}

void answer_code_actions(const request *asked)
{
    arena *memory = asked->memory;
    source *text = asked->open->text;
    cJSON *actions = json_array(asked->reply, "result");
    text_span part;
    if (!asked->done || !wants_quick_fixes(asked) || !read_range(memory, text, field_at(asked->params, "range"), &part))
        return;
    text_span lines = {position_of(memory, text, part.start).line, position_of(memory, text, part.end).line};
    EACH(finding *const, item, asked->done->checked.findings.shown) {
        const finding *found = *item;
        if (!is_in_range(asked, found->at, lines) &&
            (is_in_project(found->at) || !is_in_range(asked, found->other, lines)))
            continue;
        if (can_be_made(asked, &found->edits))
            json_bool(add_action(asked, actions, found, title_of_fix(memory, found), &found->edits), "isPreferred",
                      !found->is_only_offered);
        text_edit waiver;
        text_edits alone = {&waiver, 1, 1};
        if (waiver_edit(memory, found, &waiver) && can_be_made(asked, &alone))
            add_action(asked, actions, found, arena_format(memory, "Allow %s here", CODES[found->code].name), &alone);
    }
}
