/* The options that the commands which generate files share. */
#include "cli/build_step.h"

#include "base/findings/triage.h"
#include "base/outputs.h"
#include "emit/c_source.h"
#include "output/answers.h"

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
