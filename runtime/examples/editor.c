/* What an engine's editor does: it bakes the project itself, and again whenever a watched file changes, and swaps each
 * new blob into the live registry. A mistake in the file is reported, and the last good blob stays. */
#define _POSIX_C_SOURCE 200809L

#include "platform.h"

#include <cvarc/compiler.h>
#include <cvarc/cvar.h>

#include <string.h>
#include <time.h>

static cvc_var *max_fps;

static const cvc_var_desc CVARS[] = {{.name = "t.MaxFPS", .type = CVC_TYPE_FLOAT, .handle = &max_fps}};

static void print_findings(const cvc_result *result)
{
    for (size_t i = 0; result && i < result->finding_count; i++) {
        const cvc_finding *found = result->findings[i];
        if (found->at.file)
            printf("%s:%u: ", found->at.file, (unsigned)found->at.line);
        printf("%s [%s]\n", found->message, found->code);
    }
}

/* The registry borrows the bytes of *in_use, so that result is freed only once the registry has let go of it. */
static void rebake(const cvc_project *project, const char *platform, cvc_registry *registry, cvc_result **in_use)
{
    cvc_result *fresh;
    cvc_blob blob;
    cvc_status status = cvc_project_bake(project, &(cvc_bake_desc){.platform = platform}, &fresh);
    print_findings(fresh);
    if (status == CVC_OK)
        status = cvc_blob_open(&blob, fresh->bytes, fresh->size);
    if (status == CVC_OK)
        status = *in_use ? cvc_swap_blob(registry, &blob) : cvc_load_blob(registry, &blob, NULL, CVC_BUCKET_DEFAULT);
    if (status < 0) {
        printf("not applied: %s\n", cvc_status_text(status));
        cvc_result_free(fresh);
        return;
    }
    cvc_result_free(*in_use);
    *in_use = fresh;
    printf("applied: at most %g fps\n", (double)cvc_get_float(max_fps));
}

/* Stands in for an editor's file watcher. False once the file is gone. */
static bool wait_for_change(const char *path, file *seen)
{
    for (;;) {
        file now = read_file(path);
        bool is_same =
            now.bytes && seen->bytes && now.size == seen->size && memcmp(now.bytes, seen->bytes, now.size) == 0;
        free(seen->bytes);
        *seen = now;
        if (!is_same)
            return now.bytes != NULL;
        nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    }
}

int main(int argc, char **argv)
{
    require(argc == 4 ? CVC_OK : CVC_ERR_INVALID, "usage: example_editor SOURCE PLATFORM WATCHED_FILE");
    cvc_project *project;
    cvc_result *opened;
    cvc_status status = cvc_project_open(&(cvc_project_desc){.source = argv[1]}, &project, &opened);
    print_findings(opened);
    cvc_result_free(opened);
    require(status, argv[1]);

    cvc_registry *registry;
    require(cvc_create(NULL, &registry), "creating the registry");
    require(cvc_register_table(registry, CVARS, COUNT(CVARS)), "registering");
    cvc_result *in_use = NULL;
    for (file seen = {NULL, 0}; wait_for_change(argv[3], &seen); fflush(stdout))
        rebake(project, argv[2], registry, &in_use);

    printf("cannot read %s, so the watch ends\n", argv[3]);
    cvc_destroy(registry);
    cvc_result_free(in_use);
    cvc_project_close(project);
    return 0;
}
