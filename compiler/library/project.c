/* The calls of cvarc/compiler.h. Each runs under a guard, in a session of its own that opens the project afresh, so
 * nothing builds up between calls, and a call that runs out of memory leaves the project as it was. */
#include "base/file_system.h"
#include "check/check.h"
#include "emit/bake.h"
#include "library/caller_files.h"
#include "library/result.h"
#include "query/bearing.h"

#include <assert.h>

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
                             .finds_idle_entries = true};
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
