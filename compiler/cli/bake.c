/* `cvarc bake`: where the blobs go, and in which form. */
#include "emit/bake.h"
#include "base/outputs.h"
#include "check/check.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "emit/c_source.h"
#include "output/answers.h"
#include "query/logged_device.h"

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
    else if (option_value(call, OPT_SET_BY) && !option_value(call, OPT_OVERLAY))
        report(call->diags, CODE_USAGE, NOWHERE,
               "--set-by is the tag of an overlay's entries, so it needs --overlay DIR");
    else if (call->values[OPT_OVERLAY].count > 1)
        report(call->diags, CODE_USAGE, NOWHERE, "one overlay is made from one folder; bake each by itself");
    else if (option_value(call, OPT_OVERLAY) && (option_value(call, OPT_PROFILE) || names_a_device(call)))
        report(call->diags, CODE_USAGE, NOWHERE, "an overlay holds no profiles, so --profile cannot go with --overlay");
    else
        return option_is_c_name(call, OPT_SYMBOL);
    return false;
}

/* False after reporting an unknown tag. Constructor belongs to code's defaults, and is not one. */
static bool read_overlay_tag(invocation *call, cvc_set_by *set_by)
{
    const char *given = option_value(call, OPT_SET_BY);
    name_list names = {0};
    *set_by = CVC_BY_PLUGIN_HIGH_PRIORITY;
    for (unsigned tag = CVC_BY_DEVICE_DEFAULT; given && tag <= CVC_BY_CONSOLE; tag++) {
        if (!cvc_value_is_set_by(tag))
            continue;
        *set_by = (cvc_set_by)tag;
        if (same_name(given, cvc_set_by_name(*set_by)))
            return true;
        PUSH(call->memory, names, cvc_set_by_name(*set_by));
    }
    if (given)
        report_unknown(call->diags, NOWHERE, "set-by tag", given, names.items, names.count);
    return !given;
}

static baked_list bake_overlay_folder(invocation *call, project *opened, const platform_list *platforms, bool as_one)
{
    cvc_set_by set_by;
    if (!read_overlay_tag(call, &set_by))
        return (baked_list){0};
    if (!opened->dialect->has_limits_and_states)
        with_cure(
            call->diags,
            report(call->diags, CODE_ASSUMED, NOWHERE,
                   "Unreal cannot load an overlay, so this one is taken to be for a game that links cvarc's runtime"),
            "an Unreal game takes the ini files themselves as a hotfix; try that with `cvarc diff --against-hotfix %s`",
            option_value(call, OPT_OVERLAY));
    overlay_list overlays = read_overlays(opened, platforms, option_value(call, OPT_OVERLAY));
    EACH(const overlay, item, overlays)
        check_overlay(item->model);
    return overlays.count > 0 ? bake_overlays(&overlays, set_by, as_one) : (baked_list){0};
}

/* A package for one device holds its platform and its profile. What else a log says is not baked in. */
static bool take_devices_profile(invocation *call, project *opened)
{
    question asked = question_of(call);
    const char *log_path = option_value(call, OPT_LOG);
    if (log_path && !take_logged_device(call->run, log_path, &asked))
        return false;
    const device_view *view = choose_device(source_of_project(opened), &asked);
    if (!view)
        return false;
    call->values[OPT_PLATFORM] = (name_list){0};
    PUSH(call->memory, call->values[OPT_PLATFORM], view->label.platform);
    add_name_once(call->memory, &call->values[OPT_PROFILE], view->label.profile);
    return true;
}

static exit_code run_bake(invocation *call)
{
    const char *output = option_value(call, OPT_OUTPUT);
    if (!options_make_sense(call, output))
        return EXIT_CANNOT_RUN;
    if (is_one_file(output))
        keep_last_value(call, OPT_PLATFORM);
    project *opened = open_tree(call, operand(call, 0));
    if (opened && (names_a_device(call) || option_value(call, OPT_DEVICES)) && !take_devices_profile(call, opened))
        return EXIT_FOUND_FAULT;
    platform_list platforms = opened ? platforms_named_or_all(opened, &call->values[OPT_PLATFORM]) : (platform_list){0};
    bool is_overlay = option_value(call, OPT_OVERLAY) != NULL;
    if (is_one_file(output) && platforms.count > 1 && !is_overlay)
        refuse_several_platforms(call->diags, &platforms,
                                 "one file holds one platform: pass --platform NAME, or give -o a folder");
    if (!opened || call->diags->fatal_count > 0)
        return EXIT_FOUND_FAULT;

    baked_list results = is_overlay ? bake_overlay_folder(call, opened, &platforms, is_one_file(output))
                                    : bake_platforms(opened, &platforms, call->values[OPT_PROFILE]);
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
               "profile, besides the default, and drops the rest. With --overlay it bakes the ini files of that folder "
               "into a small blob that lies over the game's, and SOURCE is only what they are checked against.",
    .example = "cvarc bake MyGame --platform Android --build shipping -o Android.cvb",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS, TAKES_BUILD_STEP_OPTIONS, TAKES(PROFILE), TAKES_DEVICE_NAMES, TAKES(SYMBOL),
                TAKES(OVERLAY), TAKES(SET_BY)},
    .formats = {PRINTS(JSON)},
    .run = run_bake,
    .repeating = {TAKES(PLATFORM), TAKES(PROFILE)},
};
