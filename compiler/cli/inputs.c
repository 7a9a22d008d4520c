/* Hands the shared options to query/. */
#include "cli/inputs.h"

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
