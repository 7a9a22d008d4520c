/* Bakes each platform, and then checks what only all of them together can show. */
#include "emit/bake_project.h"

#include "emit/bake.h"
#include "model/fragment_doubt.h"

typedef struct project_bake {
    project *project;
    bake_options options;
    name_list known_profiles;
    bool has_content;
    baked_list blobs;
} project_bake;

static void bake_platform(project_bake *job, platform *target)
{
    const model *built = build_model(job->project, target);
    if (!built)
        return;
    const name_list *wanted = &job->options.profiles;
    EACH(profile *const, item, built->platform_profiles) {
        PUSH(built->memory, job->known_profiles, (*item)->name);
        if (wanted->count == 0 || has_name(wanted, (*item)->name))
            warn_of_matching_rules(built, *item);
    }
    warn_of_config_rules(built, NULL);
    job->has_content |= model_has_content(built);
    baked result = {0};
    cvc_blob blob;
    if (!bake_blob(built, &job->options, &result.bytes) || !open_baked(built, result.bytes, &blob))
        return;
    cvc_blob_describe(&blob, &result.info);
    PUSH(built->memory, job->blobs, result);
}

baked_list bake_platforms(project *opened, const platform_list *platforms, name_list profiles)
{
    diagnostics *diags = opened->diags;
    project_bake job = {.project = opened, .options = options_for_build(opened->build)};
    job.options.profiles = profiles;
    EACH(platform *const, target, *platforms)
        bake_platform(&job, *target);
    const name_list *known = &job.known_profiles;
    EACH(const char *, name, profiles)
        if (known->count > 0 && !has_name(known, *name))
            report_unknown(diags, NOWHERE, "profile", *name, known->items, known->count);
    if (diags->fatal_count == 0 && (!job.has_content || opened->is_bare))
        with_cure(diags,
                  report(diags, CODE_EMPTY_INPUT, option_place(opened->memory, opened->game.config),
                         "there is nothing to bake: no file here sets a cvar or has a level or a profile"),
                  "`cvarc check` lists files and sections that are never read");
    return diags->fatal_count == 0 ? job.blobs : (baked_list){0};
}
