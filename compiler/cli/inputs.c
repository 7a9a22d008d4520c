/* Hands the shared options to query/. */
#include "cli/inputs.h"

setup setup_of(const invocation *call, const char *path)
{
    return (setup){
        .source = path,
        .engine = option_value(call, OPT_ENGINE),
        .dialect = option_value(call, OPT_DIALECT),
        .build = option_value(call, OPT_BUILD),
        .target = option_value(call, OPT_TARGET),
        .launch = option_value(call, OPT_LAUNCH),
        .user_settings = option_value(call, OPT_USER_SETTINGS),
        .finds_engine = !command_takes(call->command, OPT_DEPFILE),
        .schemas = call->values[OPT_SCHEMA],
        .layers = call->values[OPT_LAYER],
        .saved = call->values[OPT_SAVED],
        .states = call->values[OPT_STATE],
        .overlays = call->values[OPT_OVERLAY],
        .sets = call->values[OPT_SET],
        .hotfix = option_value(call, OPT_HOTFIX),
        .features = call->values[OPT_FEATURE],
    };
}

question question_of(const invocation *call)
{
    return (question){
        .platforms = call->values[OPT_PLATFORM],
        .profile = option_value(call, OPT_PROFILE),
        .bucket = option_value(call, OPT_BUCKET),
        .facts = call->values[OPT_FACT],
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

device_view *boot_given_device(invocation *call, const char *path)
{
    const query_source *from = open_given_source(call, path);
    question asked = question_of(call);
    return from ? boot_device(from, &asked) : NULL;
}

project *open_tree(invocation *call, const char *path)
{
    setup options = setup_of(call, path);
    return open_project(call->run, &options);
}
