/* What commands do with the options that they share. */
#include "cli/inputs.h"

#include "base/findings/triage.h"
#include "base/outputs.h"
#include "emit/c_source.h"
#include "output/answers.h"
#include "query/logged_device.h"

#define GIVEN_ONCE(id) option_value(call, id)
#define GIVEN_REPEATS(id) call->values[id]
#define GIVEN_FIELD(id, field, name, value, how_often, help) .field = GIVEN_##how_often(OPT_##id),

setup setup_of(const invocation *call, const char *path)
{
    bool is_build_step = command_takes(call->command, OPT_DEPFILE);
    return (setup){.source = path, .finds_engine = !is_build_step, SETUP_OPTIONS(GIVEN_FIELD)};
}

question question_of(const invocation *call)
{
    return (question){
        .platforms = call->values[OPT_PLATFORM],
        .profile = option_value(call, OPT_PROFILE),
        .bucket = option_value(call, OPT_BUCKET),
        .facts = call->values[OPT_FACT],
        .device = option_value(call, OPT_DEVICE),
        .device_list = option_value(call, OPT_DEVICES),
    };
}

query_source *open_given_source(invocation *call, const char *path)
{
    setup options = setup_of(call, path);
    return open_source(call->run, &options, &call->values[OPT_PLATFORM]);
}

query_source *open_given_platforms(invocation *call, const char *path, platform_list *platforms)
{
    query_source *from = open_given_source(call, path);
    if (from)
        *platforms = source_platforms(from, &call->values[OPT_PLATFORM]);
    return from;
}

bool names_a_device(const invocation *call)
{
    return option_value(call, OPT_DEVICE) || option_value(call, OPT_LOG);
}

query_source *open_for_device(invocation *call, const char *path, question *asked)
{
    setup options = setup_of(call, path);
    *asked = question_of(call);
    const char *log_path = option_value(call, OPT_LOG);
    const engine_log *log = log_path ? take_logged_device(call->run, log_path, asked) : NULL;
    if (log_path && !log)
        return NULL;
    if (log && !names_blob(call->run, path))
        complete_setup(call->memory, log, &options);
    else if (log && !options.launch)
        options.launch = log->command_line;
    query_source *from = open_source(call->run, &options, &asked->platforms);
    if (log && from && from->project) {
        warn_of_other_release(from->project, log);
        note_other_dialect(from->project, log);
    }
    return from;
}

device_view *boot_given_device(invocation *call, const char *path)
{
    question asked;
    const query_source *from = open_for_device(call, path, &asked);
    return from ? boot_device(from, &asked) : NULL;
}

project *open_tree(invocation *call, const char *path)
{
    setup options = setup_of(call, path);
    return open_project(call->run, &options);
}

/* ---- For the build system that runs the command ---- */

bool commit_build_step(invocation *call, const name_list *outputs)
{
    const char *stamp = option_value(call, OPT_STAMP);
    const name_list only_stamp = {&stamp, 1, 1};
    const char *depfile = option_value(call, OPT_DEPFILE);
    if (depfile)
        stage_output(call->run, depfile, depfile_text(call->run, stamp ? &only_stamp : outputs));
    if (stamp)
        stage_stamp(call->run, stamp);
    if (has_errors(call->run) || !commit_outputs(call->run))
        return false;
    const char *failure = stamp ? os_touch(stamp) : NULL;
    if (failure)
        report(call->diags, CODE_CANNOT_WRITE, option_place(call->memory, stamp), "cannot set this file's time: %s",
               failure);
    return !failure;
}

bool option_is_c_name(invocation *call, option_id id)
{
    const char *name = option_value(call, id);
    if (!name || is_c_name(name))
        return true;
    with_cure(call->diags,
              report(call->diags, CODE_USAGE, NOWHERE, "--%s takes a name that C and C++ allow, not '%s'",
                     OPTIONS[id].name, name),
              "try %s", c_name(call->memory, name, "game_"));
    return false;
}
