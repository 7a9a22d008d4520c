/* `cvarc bake`: where the blobs go, and in which form. */
#include "base/outputs.h"
#include "cli/build_step.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "emit/c_array.h"
#include "emit/c_text.h"
#include "output/baked.h"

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

/* Returns the path of each. */
static name_list stage_blobs(invocation *call, const char *output, const baked_list *results)
{
    arena *memory = call->memory;
    name_list paths = {0};
    EACH(const baked, result, *results) {
        const char *name = arena_format(memory, "%s.cvb", result->info.platform);
        const char *path = is_one_file(output) || is_null_device(output) ? output : path_join(memory, output, name);
        PUSH(memory, paths, path);
        cvc_slice bytes = result->bytes;
        if (is_c_file(output))
            bytes = blob_as_c_array(memory, bytes, &result->info, symbol_for(call, output), has_suffix(output, ".h"));
        stage_output(call->run, path, bytes);
    }
    return paths;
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
    project *opened = open_tree(call, operand(call, 0));
    platform_list platforms = opened ? platforms_named_or_all(opened, &call->values[OPT_PLATFORM]) : (platform_list){0};
    if (is_one_file(output) && platforms.count > 1)
        refuse_several_platforms(call->diags, &platforms,
                                 "one file holds one platform: pass --platform NAME, or give -o a folder");
    if (!opened || call->diags->fatal_count > 0)
        return EXIT_FOUND_FAULT;

    baked_list results = bake_platforms(opened, &platforms, call->values[OPT_PROFILE]);
    if (results.count == 0)
        return EXIT_FOUND_FAULT;
    name_list paths = stage_blobs(call, output, &results);
    if (commit_build_step(call, &paths))
        print_baked(call->memory, &results, &paths, call->format == FORMAT_JSON);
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
