/* The calls of cvarc/compiler.h. Each runs under a guard, in a session of its own that opens the project afresh, so
 * nothing builds up between calls, and a call that runs out of memory leaves the project as it was. */
#include "cvarc/compiler.h"
#include "base/caps.h"
#include "base/file_system.h"
#include "check/check.h"
#include "emit/bake.h"
#include "query/bearing.h"
#include "query/query.h"

#include <assert.h>
#include <stdlib.h>

/* ---- The caller's files ---- */

/* Running out of memory must never jump across the caller's code, which may be C++ or hold a lock. So a reply gathers
 * its bytes outside the arenas, and a failure is acted on only once the callback has returned. */
struct cvc_file_reply {
    char *bytes;
    size_t size, capacity, limit;
    bool is_listing; /* Each piece is a name, and gets a NUL. */
    bool is_too_large, lacks_memory;
};

static bool make_room(cvc_file_reply *reply, size_t size)
{
    size_t needed = reply->size + size;
    if (needed <= reply->capacity)
        return true;
    size_t capacity = reply->capacity + needed;
    char *grown = realloc(reply->bytes, capacity);
    if (!grown)
        return false;
    reply->bytes = grown;
    reply->capacity = capacity;
    return true;
}

bool cvc_file_reply_add(cvc_file_reply *reply, const void *bytes, size_t size)
{
    reply->is_too_large |= size > reply->limit || reply->size + size > reply->limit;
    if (reply->is_too_large || reply->lacks_memory)
        return false;
    reply->lacks_memory = !make_room(reply, size + 1);
    if (reply->lacks_memory)
        return false;
    if (size > 0)
        memcpy(reply->bytes + reply->size, bytes, size);
    reply->size += size;
    if (reply->is_listing)
        reply->bytes[reply->size++] = '\0';
    return true;
}

static void free_reply(void *reply)
{
    free(((cvc_file_reply *)reply)->bytes);
}

/* The caller's files have no links, so paths are spelled as those of files in memory are. */
static const char *absolute_for_caller(const void *user, arena *memory, const char *path)
{
    (void)user;
    static const memory_files none = {0};
    return file_system_of(&none).absolute(&none, memory, path);
}

static os_kind kind_from_caller(const void *user, arena *memory, const char *path)
{
    const cvc_files *files = user;
    cvc_file_kind kind = files->stat(files->user, absolute_for_caller(user, memory, path));
    if (kind == CVC_FILE_REGULAR)
        return OS_FILE;
    return kind == CVC_FILE_FOLDER ? OS_FOLDER : OS_MISSING;
}

/* Moves what a callback gave into the arena, and returns its reason for failing, if any. */
static const char *take_reply(arena *memory, cvc_file_reply *reply, const char *failure, cvc_slice *bytes)
{
    hold(reply, free_reply);
    if (reply->lacks_memory)
        out_of_memory();
    *bytes = cvc_slice_at(arena_copy(memory, cvc_slice_at(reply->bytes, reply->size)), reply->size);
    release_held(reply);
    return failure && !reply->is_too_large ? copy_text(memory, failure) : NULL;
}

static const char *list_from_caller(const void *user, arena *memory, const char *folder, name_list *names)
{
    const cvc_files *files = user;
    cvc_file_reply reply = {.limit = MAX_FILE_SIZE, .is_listing = true};
    const char *failure = files->list(files->user, absolute_for_caller(user, memory, folder), &reply);
    cvc_slice all;
    failure = take_reply(memory, &reply, failure, &all);
    for (const char *name = all.start; name < all.start + all.length; name += strlen(name) + 1)
        if (*name && strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            PUSH(memory, *names, name);
    return reply.is_too_large ? "it holds too many names" : failure;
}

static const char *read_from_caller(const void *user, arena *memory, const char *path, size_t limit, cvc_slice *bytes,
                                    bool *too_large)
{
    const cvc_files *files = user;
    cvc_file_reply reply = {.limit = limit};
    const char *failure = files->read(files->user, absolute_for_caller(user, memory, path), &reply);
    *too_large = reply.is_too_large;
    return take_reply(memory, &reply, failure, bytes);
}

/* Borrows `files`. */
static file_system file_system_of_caller(const cvc_files *files)
{
    return (file_system){kind_from_caller, list_from_caller, read_from_caller, absolute_for_caller, files};
}

/* ---- Results. Each owns one arena, which holds it and all that it points to, so that the session can end ---- */

typedef struct owned_result {
    cvc_result result; /* First, so that a pointer to it is one to the whole. */
    arena memory;
} owned_result;

static arena *memory_of(cvc_result *result)
{
    return &((owned_result *)result)->memory;
}

static cvc_result *new_result(void)
{
    arena memory = {0};
    owned_result *owned = NEW(&memory, owned_result);
    owned->memory = memory;
    return &owned->result;
}

void cvc_result_free(cvc_result *result)
{
    if (!result)
        return;
    arena memory = *memory_of(result);
    arena_free(&memory);
}

static cvc_place copy_place(arena *memory, place at)
{
    return (cvc_place){at.file ? copy_text(memory, at.file->path) : NULL, at.line};
}

static void give_findings(cvc_result *result, const finding_list *findings)
{
    static const cvc_severity severities[] = {[SEVERITY_ERROR] = CVC_SEVERITY_ERROR,
                                              [SEVERITY_WARNING] = CVC_SEVERITY_WARNING,
                                              [SEVERITY_NOTE] = CVC_SEVERITY_NOTE};
    arena *memory = memory_of(result);
    VECTOR(const cvc_finding *) copies = {0};
    EACH(finding *const, item, *findings) {
        const finding *found = *item;
        assert(found->severity != SEVERITY_OFF);
        cvc_finding *copy = NEW(memory, cvc_finding);
        *copy = (cvc_finding){
            .code = copy_text(memory, CODES[found->code].name),
            .severity = severities[found->severity],
            .at = copy_place(memory, found->at),
            .message = copy_text(memory, found->message),
            .cure = copy_text(memory, found->cure),
            .other = copy_place(memory, found->other),
            .other_role = copy_text(memory, found->other_role),
        };
        PUSH(memory, copies, copy);
    }
    result->findings = copies.items;
    result->finding_count = copies.count;
}

static void give_bytes(cvc_result *result, cvc_slice bytes)
{
    result->bytes = arena_copy(memory_of(result), bytes);
    result->size = bytes.length;
}

static void give_values(cvc_result *result, const boot_label *label, const value_list *values)
{
    arena *memory = memory_of(result);
    VECTOR(const cvc_profile_value *) copies = {0};
    EACH(const held_value, item, *values) {
        cvc_profile_value *copy = NEW(memory, cvc_profile_value);
        *copy = (cvc_profile_value){copy_text(memory, item->name), copy_text(memory, item->value), item->set_by,
                                    copy_place(memory, item->at)};
        PUSH(memory, copies, copy);
    }
    result->values = copies.items;
    result->value_count = copies.count;
    result->platform = copy_text(memory, label->platform);
    result->profile = copy_text(memory, label->profile);
    result->bucket = copy_text(memory, label->bucket);
}

/* ---- Projects ---- */

/* A new field comes out of `reserved`, since programs that were built against a release pass the whole struct. */
static_assert(sizeof(cvc_project_desc) == 41 * sizeof(void *), "a released struct keeps its size");
static_assert(sizeof(cvc_files) == 8 * sizeof(void *), "a released struct keeps its size");
static_assert(sizeof(cvc_bake_desc) == 11 * sizeof(void *), "a released struct keeps its size");
static_assert(sizeof(cvc_check_desc) == 11 * sizeof(void *), "a released struct keeps its size");
static_assert(sizeof(cvc_values_desc) == 13 * sizeof(void *), "a released struct keeps its size");

struct cvc_project {
    arena memory; /* Holds this struct too. */
    setup options;
    cvc_files caller;
    file_system below, overlaid;
    memory_files buffers;
    const file_system *files;
};

/* One call, from its arguments to what it gives back. */
typedef struct library_call {
    void (*job)(struct library_call *call);
    const cvc_project *project;
    const void *desc;
    session run;
    cvc_project *opened;
    cvc_result *result;
    cvc_status status;
} library_call;

/* ---- Arguments ---- */

static bool is_zero(void *const *reserved, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (reserved[i])
            return false;
    return true;
}

#define RESERVES_NOTHING(desc) is_zero((desc)->reserved, COUNT_OF((desc)->reserved))

static bool is_list(cvc_text_list list)
{
    for (size_t i = 0; i < list.count; i++)
        if (!list.items || !list.items[i])
            return false;
    return true;
}

static bool is_list_of_pairs(cvc_text_list list)
{
    if (!is_list(list))
        return false;
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i][0] == '=' || !strchr(list.items[i], '='))
            return false;
    return true;
}

static bool is_project_desc(const cvc_project_desc *desc)
{
    for (size_t i = 0; i < desc->buffer_count; i++) {
        if (!desc->buffers || !desc->buffers[i].path)
            return false;
        if (!desc->buffers[i].bytes && desc->buffers[i].size > 0)
            return false;
    }
    const cvc_files *files = &desc->files;
    bool has_all_calls = files->stat && files->list && files->read;
    bool has_any_call = files->stat || files->list || files->read;
    return has_all_calls == has_any_call && RESERVES_NOTHING(files) && RESERVES_NOTHING(desc) &&
           is_list(desc->schemas) && is_list_of_pairs(desc->layers) && is_list_of_pairs(desc->saved) &&
           is_list_of_pairs(desc->sets) && is_list(desc->features) && is_list(desc->states) && is_list(desc->overlays);
}

/* An empty text, such as a form's blank field, selects the default as NULL does. */
static const char *copy_option(arena *memory, const char *text)
{
    return text && *text ? copy_text(memory, text) : NULL;
}

static name_list copy_list(arena *memory, cvc_text_list list)
{
    name_list copies = {0};
    for (size_t i = 0; i < list.count; i++)
        PUSH(memory, copies, copy_text(memory, list.items[i]));
    return copies;
}

static name_list list_of_option(arena *memory, const char *text)
{
    return copy_list(memory, (cvc_text_list){&text, text && *text});
}

static void copy_files(cvc_project *own, const cvc_project_desc *desc)
{
    own->files = &DISK;
    if (desc->files.stat) {
        own->caller = desc->files;
        own->below = file_system_of_caller(&own->caller);
        own->files = &own->below;
    }
    if (desc->buffer_count == 0)
        return;
    memory_file *copies = NEW_ARRAY(&own->memory, memory_file, desc->buffer_count);
    for (size_t i = 0; i < desc->buffer_count; i++) {
        const cvc_buffer *given = &desc->buffers[i];
        copies[i].path = copy_text(&own->memory, given->path);
        copies[i].bytes = cvc_slice_at(arena_copy(&own->memory, cvc_slice_at(given->bytes, given->size)), given->size);
    }
    own->buffers = (memory_files){copies, desc->buffer_count, own->files};
    own->overlaid = file_system_of(&own->buffers);
    own->files = &own->overlaid;
}

#define COPY_ONCE copy_option
#define COPY_REPEATS copy_list
#define COPIED_FIELD(id, field, name, value, how_often, help) .field = COPY_##how_often(memory, desc->field),

static cvc_project *copy_project(const cvc_project_desc *desc)
{
    arena first = {0};
    cvc_project *own = NEW(&first, cvc_project);
    own->memory = first;
    arena *memory = &own->memory;
    own->options =
        (setup){.source = copy_option(memory, desc->source), .finds_engine = true, SETUP_OPTIONS(COPIED_FIELD)};
    copy_files(own, desc);
    return own;
}

/* ---- The jobs ---- */

/* Gives the remarks that the command would print beside its answer. False if there is to be no answer. */
static bool conclude(library_call *call, bool has_answer)
{
    bool has_failed = !has_answer || call->run.diags.cannot_run || has_errors(&call->run);
    finding_list remarks = take_remarks(&call->run);
    give_findings(call->result, &remarks);
    call->status = has_failed ? CVC_ERR_CONFIG : CVC_OK;
    return !has_failed;
}

static void open_job(library_call *call)
{
    cvc_project *own = copy_project(call->desc);
    call->run.files = own->files;
    if (conclude(call, open_project(&call->run, &own->options) != NULL))
        call->opened = own;
    else
        cvc_project_close(own);
}

static void bake_job(library_call *call)
{
    const cvc_bake_desc *desc = call->desc;
    arena *memory = &call->run.arena;
    setup options = without_options(&call->project->options, ARRIVES_LIVE | ACTS_ON_DEVICE);
    options.finds_engine = false;
    project *opened = open_project(&call->run, &options);
    name_list names = list_of_option(memory, desc->platform);
    platform_list platforms = opened ? platforms_named_or_all(opened, &names) : (platform_list){0};
    if (platforms.count > 1)
        refuse_several_platforms(&call->run.diags, &platforms, "name one in cvc_bake_desc.platform");
    baked_list blobs = {0};
    if (opened && call->run.diags.fatal_count == 0)
        blobs = bake_platforms(opened, &platforms, copy_list(memory, desc->profiles));
    bool is_baked = blobs.count == 1 && call->run.diags.fatal_count == 0;
    if (conclude(call, is_baked) && is_baked)
        give_bytes(call->result, blobs.items[0].bytes);
}

static void check_job(library_call *call)
{
    const cvc_check_desc *desc = call->desc;
    check_options options = {.platforms = copy_list(&call->run.arena, desc->platforms),
                             .shows_engine = desc->engine_findings,
                             .mentions_sources = true,
                             .finds_idle_entries = true,
                             .finds_stale_entries = true};
    setup checked_setup = without_options(&call->project->options, ACTS_ON_DEVICE);
    checked_setup.user_settings = call->project->options.user_settings;
    check_result checked = check_project(&call->run, &checked_setup, &options);
    give_findings(call->result, &checked.findings.shown);
    bool has_error = checked.findings.counts[SEVERITY_ERROR] > 0;
    call->status = has_error || call->run.diags.cannot_run ? CVC_ERR_CONFIG : CVC_OK;
}

static void values_job(library_call *call)
{
    const cvc_values_desc *desc = call->desc;
    arena *memory = &call->run.arena;
    question asked = {
        .platforms = list_of_option(memory, desc->platform),
        .profile = copy_option(memory, desc->profile),
        .bucket = copy_option(memory, desc->bucket),
        .facts = copy_list(memory, desc->facts),
    };
    const query_source *from = open_source(&call->run, &call->project->options, &asked.platforms);
    const device_view *device = from ? boot_device(from, &asked) : NULL;
    value_list values = {0};
    if (device) {
        drop_unrelated_warnings(device, NULL);
        values = device_values(device);
    }
    if (conclude(call, device != NULL) && device)
        give_values(call->result, &device->label, &values);
}

static void run_job(void *user)
{
    library_call *call = user;
    call->result = new_result();
    session_start(&call->run);
    if (call->project)
        call->run.files = call->project->files;
    call->job(call);
    session_end(&call->run);
}

static cvc_status make_call(library_call *call, bool is_valid, cvc_result **result)
{
    if (result)
        *result = NULL;
    if (!is_valid || !result)
        return CVC_ERR_INVALID;
    if (!run_guarded(run_job, call))
        return CVC_ERR_NO_MEMORY;
    *result = call->result;
    return call->status;
}

/* ---- The entries ---- */

cvc_status cvc_project_open(const cvc_project_desc *desc, cvc_project **opened, cvc_result **result)
{
    static const cvc_project_desc defaults = {0};
    library_call call = {.job = open_job, .desc = desc ? desc : &defaults};
    cvc_result *unwanted = NULL;
    cvc_status status = make_call(&call, opened && is_project_desc(call.desc), result ? result : &unwanted);
    cvc_result_free(unwanted);
    if (opened)
        *opened = status == CVC_OK ? call.opened : NULL;
    return status;
}

void cvc_project_close(cvc_project *opened)
{
    if (!opened)
        return;
    arena memory = opened->memory;
    arena_free(&memory);
}

cvc_status cvc_project_bake(const cvc_project *opened, const cvc_bake_desc *desc, cvc_result **result)
{
    cvc_bake_desc given = desc ? *desc : (cvc_bake_desc){0};
    library_call call = {.job = bake_job, .project = opened, .desc = &given};
    return make_call(&call, opened && RESERVES_NOTHING(&given) && is_list(given.profiles), result);
}

cvc_status cvc_project_check(const cvc_project *opened, const cvc_check_desc *desc, cvc_result **result)
{
    cvc_check_desc given = desc ? *desc : (cvc_check_desc){0};
    library_call call = {.job = check_job, .project = opened, .desc = &given};
    return make_call(&call, opened && RESERVES_NOTHING(&given) && is_list(given.platforms), result);
}

cvc_status cvc_project_values(const cvc_project *opened, const cvc_values_desc *desc, cvc_result **result)
{
    cvc_values_desc given = desc ? *desc : (cvc_values_desc){0};
    library_call call = {.job = values_job, .project = opened, .desc = &given};
    return make_call(&call, opened && RESERVES_NOTHING(&given) && is_list_of_pairs(given.facts), result);
}
