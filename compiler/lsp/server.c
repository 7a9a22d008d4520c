/* Takes one message at a time, and hands it to its method. Findings are brought up to date once the editor pauses, or
 * asks something that needs them, so a burst of keystrokes costs one check.
 *
 * Each step runs under a guard, which frees all that the step allocated if memory runs out. So a step stores what it
 * has made only when it has nothing left to allocate. */
#include "lsp/server.h"

#include "lsp/requests.h"

typedef enum phase { AWAITS_INITIALIZE, RUNNING, SHUT_DOWN } phase;

typedef enum error_code {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    INTERNAL_ERROR = -32603,
    NOT_INITIALIZED = -32002
} error_code;

enum { LONGEST_KEPT_ID = 128 };

typedef struct server {
    channel *link;
    workspace space;
    publications shown;
    phase phase;
    bool has_ended;
    bool has_news;           /* Findings may have changed since they were published. */
    bool has_stale_hints;    /* Even in buffers that have not changed, for which the editor would not ask again. */
    bool has_told_of_device; /* That no project has the chosen one. */
    bool shows_markdown, nests_symbols, refreshes_hints, watches_files;
    size_t requests_sent;

    /* Of the message in hand. */
    arena memory;
    const cJSON *params;
    char id[LONGEST_KEPT_ID]; /* As JSON, to answer with if memory runs out. Empty for a notification. */
} server;

/* ---- Sending ---- */

static cJSON *new_call(const char *method)
{
    cJSON *message = new_message();
    json_text(message, "method", method);
    return message;
}

/* Nothing depends on the editor's answers, so they are not looked at. */
static cJSON *new_request(server *self, const char *method)
{
    cJSON *message = new_call(method);
    json_count(message, "id", ++self->requests_sent);
    return message;
}

static void warn_user(server *self, arena *memory, const char *text)
{
    enum { AS_WARNING = 2 };
    cJSON *message = new_call("window/showMessage");
    cJSON *params = json_object(message, "params");
    json_number(params, "type", AS_WARNING);
    json_text(params, "message", arena_format(memory, "cvarc: %s", text));
    send_message(memory, self->link, message);
}

static cJSON *new_reply(const cJSON *id)
{
    cJSON *reply = new_message();
    if (id && cJSON_IsNumber(id))
        json_number(reply, "id", id->valuedouble);
    else
        json_text(reply, "id", cJSON_GetStringValue(id));
    return reply;
}

static void send_error(server *self, const cJSON *id, error_code which, const char *text)
{
    cJSON *reply = new_reply(id);
    cJSON *error = json_object(reply, "error");
    json_number(error, "code", which);
    json_text(error, "message", text);
    send_message(&self->memory, self->link, reply);
}

/* This allocates nothing. */
static void report_lack_of_memory(server *self)
{
    char body[2 * LONGEST_KEPT_ID];
    if (*self->id)
        snprintf(body, sizeof body,
                 "{\"jsonrpc\":\"2.0\",\"id\":%s,\"error\":{\"code\":%d,\"message\":\"out of memory\"}}", self->id,
                 INTERNAL_ERROR);
    else
        snprintf(body, sizeof body,
                 "{\"jsonrpc\":\"2.0\",\"method\":\"window/showMessage\",\"params\":{\"type\":1,"
                 "\"message\":\"cvarc: out of memory; reopen a file whose findings look wrong\"}}");
    send_text(self->link, body);
}

/* ---- Keeping the findings up to date ---- */

/* Once for each time that it goes missing, by a new choice or by an edit. */
static void warn_of_unknown_device(server *self, arena *scratch)
{
    device_choice choice = chosen_device(&self->space);
    const char *device = device_text(scratch, &choice);
    bool is_known = !device;
    bool can_tell = false;
    for (const watched_project *owner = self->space.projects; owner; owner = owner->next) {
        can_tell |= owner->last_whole != NULL;
        is_known = is_known || (owner->last_whole && has_device(&owner->last_whole->view, &choice));
    }
    if (!can_tell)
        return;
    if (!is_known && !self->has_told_of_device)
        warn_user(
            self, scratch,
            arena_format(scratch, "no open project has the chosen device (%s), so hints follow every device", device));
    self->has_told_of_device = !is_known;
}

static void check_and_publish(void *user)
{
    server *self = user;
    arena scratch = {0};
    refresh_workspace(&scratch, &self->space);
    if (self->space.ran_out_of_memory)
        warn_user(self, &scratch, "out of memory, so a project is unchecked until its next change");
    self->space.ran_out_of_memory = false;
    warn_of_unknown_device(self, &scratch);
    if (self->has_stale_hints && self->refreshes_hints)
        send_message(&scratch, self->link, new_request(self, "workspace/inlayHint/refresh"));
    self->has_stale_hints = false;
    publish_findings(&scratch, self->link, &self->space, &self->shown);
    arena_free(&scratch);
}

static bool catch_up(server *self)
{
    bool had_news = self->has_news;
    self->has_news = false;
    return !had_news || run_guarded(check_and_publish, self);
}

static void publish_first(void *user)
{
    server *self = user;
    arena scratch = {0};
    for (document *open = self->space.documents; open; open = open->next) {
        if (open->is_edited)
            publish_first_findings(&scratch, self->link, &self->space, open, &self->shown);
        open->is_edited = false;
    }
    arena_free(&scratch);
}

static bool is_editor_waiting(const server *self)
{
    return self->phase == RUNNING && !has_waiting_input(self->link);
}

/* ---- Notifications ---- */

static document *document_at(server *self, const char *uri)
{
    return uri ? find_document(&self->memory, self->space.documents, uri) : NULL;
}

static document *named_document(server *self)
{
    return document_at(self, text_at(self->params, "textDocument/uri"));
}

static int named_version(const server *self)
{
    const cJSON *version = field_at(self->params, "textDocument/version");
    return cJSON_IsNumber(version) ? version->valueint : 0;
}

static void store_document(server *self, document *old, document *fresh)
{
    size_t others = 0;
    for (const document *open = self->space.documents; open; open = open->next)
        others += open != old;
    self->has_stale_hints |= others > 0;
    self->has_news = true;
    update_document(&self->space, old, fresh);
}

static void on_open(server *self)
{
    const char *uri = text_at(self->params, "textDocument/uri");
    const char *text = text_at(self->params, "textDocument/text");
    document *old = named_document(self);
    if (uri && text)
        store_document(self, old, new_document(&self->memory, uri, text, named_version(self)));
}

static void on_change(server *self)
{
    document *old = named_document(self);
    if (!old)
        return;
    document *fresh =
        changed_document(&self->memory, old, field_at(self->params, "contentChanges"), named_version(self));
    if (fresh)
        store_document(self, old, fresh);
    else
        warn_user(self, &self->memory, "a malformed change was ignored; reopen the file if its findings look wrong");
}

static void on_close(server *self)
{
    document *old = named_document(self);
    if (old)
        store_document(self, old, NULL);
}

static void outdate(server *self)
{
    outdate_everything(&self->space);
    self->has_news = self->has_stale_hints = true;
}

static void look_at_disk(server *self)
{
    if (notice_disk_changes(&self->space))
        self->has_news = self->has_stale_hints = true;
}

static void on_configuration(server *self)
{
    const cJSON *given = field_at(self->params, "settings");
    if (!cJSON_IsObject(given))
        return;
    editor_settings fresh = read_settings(given);
    arena_free(&self->space.configured.memory);
    self->space.configured = fresh;
    self->has_told_of_device = false;
    outdate(self);
}

static void add_folder(folder_list *folders, const char *uri)
{
    const char *path = uri ? local_path(&folders->memory, uri) : NULL;
    if (path)
        add_name_once(&folders->memory, &folders->paths, path);
}

static void add_folders(folder_list *folders, const cJSON *given)
{
    for (const cJSON *folder = cJSON_IsArray(given) ? given->child : NULL; folder; folder = folder->next)
        add_folder(folders, text_at(folder, "uri"));
}

static void on_folders(server *self)
{
    folder_list removed = {0};
    add_folders(&removed, field_at(self->params, "event/removed"));
    folder_list fresh = {0};
    EACH(const char *const, path, self->space.folders.paths)
        if (!has_name(&removed.paths, *path))
            PUSH(&fresh.memory, fresh.paths, copy_text(&fresh.memory, *path));
    add_folders(&fresh, field_at(self->params, "event/added"));
    arena_free(&removed.memory);
    arena_free(&self->space.folders.memory);
    self->space.folders = fresh;
    outdate(self);
}

static void on_initialized(server *self)
{
    if (!self->watches_files)
        return;
    cJSON *message = new_request(self, "client/registerCapability");
    cJSON *registration = json_object(json_array(json_object(message, "params"), "registrations"), NULL);
    json_text(registration, "id", "cvarc-files");
    json_text(registration, "method", "workspace/didChangeWatchedFiles");
    cJSON *watcher = json_object(json_array(json_object(registration, "registerOptions"), "watchers"), NULL);
    json_text(watcher, "globPattern", "**/*.{ini,yaml,yml,uproject,uplugin}");
    send_message(&self->memory, self->link, message);
}

/* A running editor or cooker writes ini files under Saved/ all the time, so the disk is compared and not trusted. */
static void on_files_changed(server *self)
{
    bool has_stray_document = false;
    for (const document *open = self->space.documents; open; open = open->next)
        has_stray_document |= open->key && !(open->project && open->project->latest && open->project->latest->is_whole);
    if (has_stray_document)
        outdate(self);
    else
        look_at_disk(self);
}

static const struct {
    const char *name;
    void (*handle)(server *self);
} NOTIFICATIONS[] = {
    {"initialized", on_initialized},
    {"textDocument/didOpen", on_open},
    {"textDocument/didChange", on_change},
    {"textDocument/didClose", on_close},
    {"textDocument/didSave", on_files_changed},
    {"workspace/didChangeWatchedFiles", on_files_changed},
    {"workspace/didChangeConfiguration", on_configuration},
    {"workspace/didChangeWorkspaceFolders", on_folders},
};

/* ---- Requests ---- */

#define CAPABILITIES                                                                                                   \
    "{\"positionEncoding\":\"utf-16\",\"textDocumentSync\":{\"openClose\":true,\"change\":2,\"save\":{}},"             \
    "\"hoverProvider\":true,\"inlayHintProvider\":true,\"definitionProvider\":true,\"referencesProvider\":true,"       \
    "\"documentSymbolProvider\":true,\"codeActionProvider\":{\"codeActionKinds\":[\"quickfix\"]},"                     \
    "\"completionProvider\":{\"triggerCharacters\":[\"=\",\".\",\"[\",\"(\",\",\",\"\\\"\",\"@\",\"+\"]},"             \
    "\"executeCommandProvider\":{\"commands\":[\"" LIST_PROFILES_COMMAND "\",\"" DESCRIBE_PROJECT_COMMAND "\"]},"      \
    "\"workspace\":{\"workspaceFolders\":{\"supported\":true,\"changeNotifications\":true}}}"

static void initialize(server *self, const cJSON *id)
{
    const cJSON *able = field_at(self->params, "capabilities");
    const cJSON *formats = field_at(able, "textDocument/hover/contentFormat");
    for (const cJSON *format = cJSON_IsArray(formats) ? formats->child : NULL; format; format = format->next)
        self->shows_markdown |= cJSON_IsString(format) && strcmp(format->valuestring, "markdown") == 0;
    self->nests_symbols = is_true_at(able, "textDocument/documentSymbol/hierarchicalDocumentSymbolSupport");
    self->refreshes_hints = is_true_at(able, "workspace/inlayHint/refreshSupport");
    self->watches_files = is_true_at(able, "workspace/didChangeWatchedFiles/dynamicRegistration");

    folder_list folders = {0};
    add_folders(&folders, field_at(self->params, "workspaceFolders"));
    add_folder(&folders, text_at(self->params, "rootUri"));
    editor_settings initial = read_settings(field_at(self->params, "initializationOptions"));

    cJSON *reply = new_reply(id);
    cJSON *result = json_object(reply, "result");
    if (!cJSON_AddRawToObject(result, "capabilities", CAPABILITIES))
        out_of_memory();
    cJSON *info = json_object(result, "serverInfo");
    json_text(info, "name", "cvarc");
    json_text(info, "version", CVC_VERSION);
    send_message(&self->memory, self->link, reply);
    self->space.folders = folders;
    self->space.initial = initial;
    self->phase = RUNNING;
}

static bool is_command(const cJSON *params, const char *name)
{
    const char *given = text_at(params, "command");
    return given && strcmp(given, name) == 0;
}

static void answer_command(const request *asked)
{
    if (is_command(asked->params, LIST_PROFILES_COMMAND))
        answer_profiles(asked);
    else
        answer_project(asked);
}

typedef struct request_row {
    const char *name;
    void (*answer)(const request *asked);
    bool has_position, is_for_any_file, needs_no_check;
} request_row;

static const request_row REQUESTS[] = {
    {"textDocument/hover", answer_hover, .has_position = true},
    {"textDocument/definition", answer_definition, .has_position = true},
    {"textDocument/references", answer_references, .has_position = true},
    {"textDocument/completion", answer_completion, .has_position = true, .needs_no_check = true},
    {"textDocument/documentSymbol", answer_outline, .needs_no_check = true},
    {"textDocument/inlayHint", answer_inlay_hints, .has_position = false},
    {"textDocument/codeAction", answer_code_actions, .is_for_any_file = true},
    {"workspace/executeCommand", answer_command, .is_for_any_file = true},
};

static bool is_ini_document(const document *open)
{
    return !open->key || has_suffix(open->text->path, ".ini");
}

/* Returns what is wrong with the parameters, or NULL. */
static const char *read_request(server *self, const request_row *row, request *asked)
{
    if (row->answer == answer_command) {
        asked->open =
            document_at(self, cJSON_GetStringValue(cJSON_GetArrayItem(field_at(self->params, "arguments"), 0)));
        bool is_known =
            is_command(self->params, LIST_PROFILES_COMMAND) || is_command(self->params, DESCRIBE_PROJECT_COMMAND);
        return is_known ? NULL : "the commands are " LIST_PROFILES_COMMAND " and " DESCRIBE_PROJECT_COMMAND;
    }
    if (!text_at(self->params, "textDocument/uri"))
        return "textDocument.uri is missing";
    asked->open = named_document(self);
    const cJSON *position = field_at(self->params, "position");
    if (asked->open && row->has_position && !read_position(&self->memory, asked->open->text, position, &asked->offset))
        return "position needs a line and a character, counted from 0";
    return NULL;
}

static void answer_request(server *self, const cJSON *id, const request_row *row)
{
    static const tree_view no_view;
    request asked = {.memory = &self->memory,
                     .space = &self->space,
                     .params = self->params,
                     .shows_markdown = self->shows_markdown,
                     .nests_symbols = self->nests_symbols};
    const char *problem = read_request(self, row, &asked);
    if (problem) {
        send_error(self, id, INVALID_PARAMS, problem);
        return;
    }
    if (!row->needs_no_check)
        look_at_disk(self);
    bool needs_check = !row->needs_no_check || (asked.open && !asked.open->is_placed);
    if (needs_check && !catch_up(self))
        out_of_memory();

    const watched_project *owner = asked.open ? asked.open->project : NULL;
    if (owner && row->needs_no_check)
        asked.done = best_analysis(owner);
    else if (owner && !owner->is_stale)
        asked.done = owner->latest;
    asked.view = asked.done ? &asked.done->view : &no_view;
    asked.checked_source = owner && asked.done ? source_of_file(asked.done, asked.open->key) : NULL;
    asked.reply = new_reply(id);
    if (row->answer == answer_command || (asked.open && (row->is_for_any_file || is_ini_document(asked.open))))
        row->answer(&asked);
    if (!field_at(asked.reply, "result"))
        json_text(asked.reply, "result", NULL);
    send_message(&self->memory, self->link, asked.reply);
}

static void shut_down(server *self, const cJSON *id)
{
    catch_up(self);
    cJSON *reply = new_reply(id);
    json_text(reply, "result", NULL);
    send_message(&self->memory, self->link, reply);
    self->phase = SHUT_DOWN;
}

static void handle_request(server *self, const cJSON *id, const char *method)
{
    const request_row *row = NULL;
    for (size_t i = 0; i < COUNT_OF(REQUESTS); i++)
        row = strcmp(REQUESTS[i].name, method) == 0 ? &REQUESTS[i] : row;
    bool is_initialize = strcmp(method, "initialize") == 0;
    if (self->phase == AWAITS_INITIALIZE && is_initialize)
        initialize(self, id);
    else if (self->phase == AWAITS_INITIALIZE)
        send_error(self, id, NOT_INITIALIZED, "initialize must come first");
    else if (self->phase == SHUT_DOWN || is_initialize)
        send_error(self, id, INVALID_REQUEST, is_initialize ? "initialize came before" : "the server is shut down");
    else if (strcmp(method, "shutdown") == 0)
        shut_down(self, id);
    else if (row)
        answer_request(self, id, row);
    else
        send_error(self, id, METHOD_NOT_FOUND, "cvarc has no such method");
}

/* ---- The loop ---- */

static void handle_message(server *self, cJSON *message)
{
    cJSON *id = cJSON_IsObject(message) ? cJSON_GetObjectItemCaseSensitive(message, "id") : NULL;
    const char *method = text_at(message, "method");
    bool has_id = cJSON_IsNumber(id) || cJSON_IsString(id);
    bool is_response = !method && (field_at(message, "result") || field_at(message, "error"));
    self->params = field_at(message, "params");
    if (method && has_id) {
        if (!cJSON_PrintPreallocated(id, self->id, sizeof self->id, false))
            *self->id = '\0';
        handle_request(self, id, method);
    } else if (method && !id) {
        self->has_ended = strcmp(method, "exit") == 0;
        for (size_t i = 0; self->phase == RUNNING && i < COUNT_OF(NOTIFICATIONS); i++)
            if (strcmp(NOTIFICATIONS[i].name, method) == 0)
                NOTIFICATIONS[i].handle(self);
    } else if (!is_response) {
        send_error(self, id, INVALID_REQUEST,
                   "a request is an object with a method, and a number or a string as its id");
    }
}

static void take_message(void *user)
{
    server *self = user;
    cJSON *message = NULL;
    arrival what = receive_message(&self->memory, self->link, &message);
    self->has_ended = what == ARRIVED_END;
    if (what == ARRIVED_MESSAGE)
        handle_message(self, message);
    else if (what == ARRIVED_NO_JSON)
        send_error(self, NULL, PARSE_ERROR, "the message is not JSON");
    else if (what == ARRIVED_TOO_LARGE)
        send_error(
            self, NULL, INVALID_REQUEST,
            arena_format(&self->memory, "the message is larger than the limit of %d MiB", MAX_MESSAGE_SIZE / MEBIBYTE));
    release_held(message);
    arena_free(&self->memory);
}

bool serve(channel *link, const analysis_options *options, const device_choice *device)
{
    server self = {.link = link, .space = {.command_line = *options, .command_line_device = *device}};
    while (!self.has_ended) {
        if (!run_guarded(take_message, &self))
            report_lack_of_memory(&self);
        self.memory = (arena){0};
        *self.id = '\0';
        if (is_editor_waiting(&self))
            run_guarded(publish_first, &self); /* If it fails, so will the whole check, which says so. */
        if (is_editor_waiting(&self) && !catch_up(&self))
            report_lack_of_memory(&self);
    }
    close_workspace(&self.space);
    arena_free(&self.shown.memory);
    return self.phase == SHUT_DOWN;
}
