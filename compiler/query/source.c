/* Opens a tree or a blob, and gives it the back end that answers for it. */
#include "base/caps.h"
#include "emit/doubts.h"
#include "query/back_end.h"
#include "query/overlays.h"
#include "query/query.h"

bool names_blob(session *run, const char *path)
{
    if (!path)
        return false;
    os_kind kind = kind_of_path(run, path);
    if (has_suffix(path, ".cvb"))
        return kind != OS_FOLDER;
    cvc_slice bytes = {0};
    bool too_large = false;
    return kind == OS_FILE &&
           !run->files->read(run->files->user, &run->arena, path, MAX_BLOB_SIZE, &bytes, &too_large) &&
           cvc_text_starts_with(bytes, CVB_MAGIC);
}

static void refuse_contradiction(diagnostics *diags, place at, const char *option_name, const char *given,
                                 const char *baked)
{
    if (given && !same_name(given, baked))
        report(diags, CODE_USAGE, at, "--%s %s contradicts this blob, which was baked for %s", option_name, given,
               baked);
}

static void refuse_other_platform(diagnostics *diags, place at, const name_list *names, const char *baked)
{
    name_list wanted = last_value_only(diags, "platform", names);
    EACH(const char *, name, wanted) {
        const char *meant = platform_of_device_type(*name);
        if (!meant || !same_name(meant, baked))
            refuse_contradiction(diags, at, "platform", *name, baked);
    }
}

void refuse_tree_option(diagnostics *diags, place at, const char *option_name)
{
    report(diags, CODE_USAGE, at, "--%s cannot change a blob; give it to `cvarc bake`", option_name);
}

void refuse_tree_options(diagnostics *diags, place at, const setup *options)
{
    setup others = *options;
    others.build = others.dialect = others.launch = NULL; /* A blob knows these, and is held to them. */
    name_list too_late = names_of_options(diags->memory, &others, CHOOSES_PROJECT | ADDS_LINES);
    EACH(const char *, name, too_late)
        refuse_tree_option(diags, at, *name);
    name_list live = names_of_options(diags->memory, options, ARRIVES_LIVE);
    if (live.count > 0)
        report(diags, CODE_USAGE, at, "--%s needs the project's folder, not a blob", live.items[0]);
}

static bool options_fit_blob(diagnostics *diags, place at, const cvc_blob *blob, const setup *options,
                             const name_list *platforms)
{
    size_t failures = diags->fatal_count;
    cvc_blob_info info;
    cvc_blob_describe(blob, &info);
    refuse_other_platform(diags, at, platforms, info.platform);
    refuse_contradiction(diags, at, "build", options->build, info.build);
    refuse_contradiction(diags, at, "dialect", options->dialect, info.dialect);
    refuse_tree_options(diags, at, options);
    return diags->fatal_count == failures;
}

query_source *source_of_blob(session *run, const setup *options, const cvc_blob *blob)
{
    query_source *from = NEW(&run->arena, query_source);
    *from = (query_source){.run = run, .back_end = &BLOB_BACK_END, .setup = *options, .blob = blob};
    return from;
}

query_source *open_blob_source(session *run, const setup *options, const name_list *platforms)
{
    diagnostics *diags = &run->diags;
    cvc_slice bytes;
    if (!read_bytes(run, options->source, &bytes))
        return NULL;
    place at = option_place(&run->arena, options->source);
    cvc_blob *blob = NEW(&run->arena, cvc_blob);
    cvc_status status = cvc_blob_open(blob, bytes.start, bytes.length);
    if (status == CVC_ERR_WRONG_KIND) {
        with_cure(diags, report(diags, CODE_USAGE, at, "this is an overlay, which needs a game to lie over"),
                  "give the game's blob as the SOURCE, and this with --overlay");
        return NULL;
    }
    if (status != CVC_OK) {
        with_cure(diags, report(diags, CODE_BAD_BLOB, at, "%s", cvc_status_text(status)),
                  status == CVC_ERR_NEWER ? "use a later cvarc, or bake it again with this one" : "bake it again");
        return NULL;
    }
    if (!options_fit_blob(diags, at, blob, options, platforms))
        return NULL;
    report_blob_doubts(diags, blob);
    warn_of_left_out_switches(diags, options->launch);
    query_source *from = source_of_blob(run, options, blob);
    return read_overlay_files(run, &options->overlays, &from->overlays) ? from : NULL;
}

query_source *source_of_project(project *opened)
{
    query_source *from = NEW(opened->memory, query_source);
    *from = (query_source){.run = opened->run, .back_end = &TREE_BACK_END, .setup = opened->setup, .project = opened};
    return from;
}

/* Only the runtime applies a baked overlay, so such a tree is baked first. What comes after boot is left to the runtime
 * too. */
static query_source *open_tree_under_overlays(session *run, const setup *options)
{
    setup for_baking = without_options(options, ACTS_ON_DEVICE);
    project *opened = open_project(run, &for_baking);
    if (!opened)
        return NULL;
    query_source *from = source_of_project(opened);
    from->setup = *options;
    return read_overlay_files(run, &options->overlays, &from->overlays) ? from : NULL;
}

query_source *open_source(session *run, const setup *options, const name_list *platforms)
{
    if (names_blob(run, options->source))
        return open_blob_source(run, options, platforms);
    if (options->overlays.count > 0)
        return open_tree_under_overlays(run, options);
    project *opened = open_project(run, options);
    return opened ? source_of_project(opened) : NULL;
}
