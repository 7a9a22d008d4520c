#include "emit/bake.h"

#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/terminal.h"

typedef struct baked {
    const char *path;
    cvc_slice bytes;
    cvc_blob_info info;
    bool has_content;
} baked;

typedef VECTOR(baked) baked_list;

static bool has_content(const model *m)
{
    bool found = m->groups.count > 1 && m->dialect->groups_come_from_sections;
    EACH(setting_list *const, list, m->lists)
        found |= (*list)->count > 0;
    EACH(profile *const, item, m->profiles)
        found |= (*item)->section != NULL;
    return found;
}

/* `known` gathers the platforms' profiles, for checking --profile once all are in. */
static bool bake_platform(invocation *call, project *p, platform *target, name_list *known, baked *out)
{
    model *m = build_model(p, target);
    if (!m)
        return false;
    bake_options options = options_for_build(p->build);
    options.profiles = call->values[OPT_PROFILE];
    EACH(profile *, item, m->platform_profiles) {
        PUSH(call->memory, *known, (*item)->name);
        if (options.profiles.count == 0 || has_name(&options.profiles, (*item)->name))
            warn_of_matching_rules(m, *item);
    }
    out->has_content = has_content(m);
    cvc_blob blob;
    if (!bake_blob(m, &options, &out->bytes) || !open_baked(m, out->bytes, &blob))
        return false;
    cvc_blob_describe(&blob, &out->info);
    return true;
}

static void print_results(invocation *call, const baked_list *results)
{
    cJSON *root = json_object(NULL, NULL);
    cJSON *blobs = json_array(root, "blobs");
    table rows = {0};
    EACH(const baked, result, *results) {
        cJSON *entry = json_object(blobs, NULL);
        json_text(entry, "path", result->path);
        json_text(entry, "platform", result->info.platform);
        json_text(entry, "build", result->info.build);
        json_count(entry, "profiles", result->info.profile_count);
        json_count(entry, "bytes", result->bytes.length);
        const char *profiles = arena_format(call->memory, "%u profile%s", (unsigned)result->info.profile_count,
                                            plural(result->info.profile_count));
        PUSH(call->memory, rows,
             (table_row){.cells = {result->info.platform, result->info.build, profiles,
                                   arena_format(call->memory, "%zu bytes", result->bytes.length), result->path},
                         .looks = {BOLD}});
    }
    const char *json = json_finish(call->memory, root, true);
    if (call->format == FORMAT_JSON)
        fputs(json, stdout);
    else
        print_table(stdout, &rows, 0);
}

static baked_list bake_platforms(invocation *call, project *p, const platform_list *platforms)
{
    baked_list results = {0};
    name_list known = {0};
    bool any_content = false;
    EACH(platform *const, target, *platforms) {
        baked result = {0};
        if (bake_platform(call, p, *target, &known, &result))
            PUSH(call->memory, results, result);
        any_content |= result.has_content;
    }
    EACH(const char *, name, call->values[OPT_PROFILE])
        if (known.count > 0 && !has_name(&known, *name))
            report_unknown(call->diags, NOWHERE, "profile", *name, known.items, known.count);
    if (call->diags->fatal_count == 0 && (!any_content || p->is_bare))
        with_cure(call->diags,
                  report(call->diags, CODE_EMPTY_INPUT, option_place(call->memory, p->game.config),
                         "there is nothing to bake: no file here sets a cvar or has a level or a profile"),
                  "`cvarc check` lists files and sections that are never read");
    return results;
}

exit_code run_bake(invocation *call)
{
    const char *output = option_value(call, OPT_OUTPUT);
    if (!output) {
        report(call->diags, CODE_USAGE, NOWHERE, "say where to write, with -o FOLDER or -o FILE.cvb");
        return EXIT_CANNOT_RUN;
    }
    project *p = open_tree(call, operand(call, 0));
    platform_list platforms = p ? chosen_platforms(call, p) : (platform_list){0};
    bool is_one_file = has_suffix(output, ".cvb");
    if (is_one_file && platforms.count > 1)
        refuse_several_platforms(call, &platforms,
                                 "one file holds one platform: pass --platform NAME, or give -o a folder");
    if (!p || call->diags->fatal_count > 0)
        return EXIT_FOUND_FAULT;

    baked_list results = bake_platforms(call, p, &platforms);
    if (call->diags->fatal_count > 0)
        return EXIT_FOUND_FAULT;
    EACH(baked, result, results) {
        result->path =
            is_one_file ? output
                        : path_join(call->memory, output, arena_format(call->memory, "%s.cvb", result->info.platform));
        stage_output(call->run, result->path, result->bytes);
    }
    if (commit_outputs(call->run))
        print_results(call, &results);
    return EXIT_FINE;
}
