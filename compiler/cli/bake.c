#include "emit/bake.h"

#include "base/outputs.h"
#include "cli/build_step.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "emit/c_array.h"
#include "emit/c_text.h"
#include "output/terminal.h"

typedef struct baked {
    const char *path;
    cvc_slice bytes;
    cvc_blob_info info;
    bool has_content;
} baked;

typedef VECTOR(baked) baked_list;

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
    out->has_content = model_has_content(m);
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

static bool is_c_file(const char *output)
{
    return has_suffix(output, ".c") || has_suffix(output, ".h");
}

static bool is_one_file(const char *output)
{
    return has_suffix(output, ".cvb") || is_c_file(output);
}

/* --symbol, or else the file's own name. */
static const char *symbol_for(invocation *call, const char *output)
{
    if (option_value(call, OPT_SYMBOL))
        return option_value(call, OPT_SYMBOL);
    const char *name = path_name(output);
    return c_name(call->memory, arena_copy(call->memory, cvc_slice_at(name, strlen(name) - strlen(".c"))), "blob_");
}

static bool write_results(invocation *call, const char *output, baked_list *results)
{
    arena *memory = call->memory;
    name_list paths = {0};
    EACH(baked, result, *results) {
        const char *name = arena_format(memory, "%s.cvb", result->info.platform);
        result->path = is_one_file(output) ? output : path_join(memory, output, name);
        PUSH(memory, paths, result->path);
        cvc_slice bytes = result->bytes;
        if (is_c_file(output))
            bytes = blob_as_c_array(memory, bytes, &result->info, symbol_for(call, output), has_suffix(output, ".h"));
        stage_output(call->run, result->path, bytes);
    }
    return commit_build_step(call, &paths);
}

static bool options_make_sense(invocation *call, const char *output)
{
    if (!output)
        report(call->diags, CODE_USAGE, NOWHERE, "say where to write, with -o FOLDER, -o FILE.cvb or -o FILE.c");
    else if (option_value(call, OPT_SYMBOL) && !is_c_file(output))
        report(call->diags, CODE_USAGE, NOWHERE, "--symbol names a C array, so it needs -o FILE.c or -o FILE.h");
    else
        return option_is_c_name(call, OPT_SYMBOL);
    return false;
}

static exit_code run_bake(invocation *call)
{
    const char *output = option_value(call, OPT_OUTPUT);
    if (!options_make_sense(call, output))
        return EXIT_CANNOT_RUN;
    if (is_one_file(output))
        keep_last_value(call, OPT_PLATFORM);
    project *p = open_tree(call, operand(call, 0));
    platform_list platforms = p ? chosen_platforms(call, p) : (platform_list){0};
    if (is_one_file(output) && platforms.count > 1)
        refuse_several_platforms(call->diags, &platforms,
                                 "one file holds one platform: pass --platform NAME, or give -o a folder");
    if (!p || call->diags->fatal_count > 0)
        return EXIT_FOUND_FAULT;

    baked_list results = bake_platforms(call, p, &platforms);
    if (call->diags->fatal_count > 0)
        return EXIT_FOUND_FAULT;
    if (write_results(call, output, &results))
        print_results(call, &results);
    return EXIT_FINE;
}

const command BAKE_COMMAND = {
    .name = "bake",
    .operands = "[SOURCE] -o PATH",
    .summary = "compile a config tree into a blob for each platform",
    .details = "Writes PATH/<Platform>.cvb for each platform, or the one file when PATH ends in .cvb, or a C array "
               "when it ends in .c or .h. Nothing is written unless every platform compiles. Each --profile keeps one "
               "profile, besides the default, and drops the rest.",
    .example = "cvarc bake MyGame --platform Android --build shipping -o Android.cvb",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS, TAKES_BUILD_STEP_OPTIONS, TAKES(PROFILE), TAKES(SYMBOL)},
    .formats = {PRINTS(JSON)},
    .run = run_bake,
    .repeating = {TAKES(PLATFORM), TAKES(PROFILE)},
};
