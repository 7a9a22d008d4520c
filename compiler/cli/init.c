/* `cvarc init`. */
#include "base/outputs.h"
#include "cli/commands.h"
#include "output/terminal.h"
#include "project/starter.h"

static exit_code run_init(invocation *call)
{
    const char *folder = operand(call, 0) ? operand(call, 0) : ".";
    new_files files =
        starting_files(call->run, folder, option_value(call, OPT_ENGINE), option_value(call, OPT_DIALECT));
    EACH(const new_file, file, files)
        stage_output(call->run, file->path, cvc_slice_of(file->text));
    if (files.count == 0 || !commit_outputs(call->run))
        return EXIT_CANNOT_RUN;
    EACH(const new_file, file, files)
        print_line(call->memory, stdout, PLAIN, "wrote %s", file->path);
    print_line(call->memory, stdout, DIM,
               "Next, in that folder: `cvarc list profiles`, `cvarc check`, `cvarc bake -o baked`.");
    return EXIT_FINE;
}

const command INIT_COMMAND = {
    .name = "init",
    .operands = "[DIR]",
    .summary = "start a project",
    .details = "Writes a small project that bakes and checks clean. In an Unreal project, or where Config/ has ini "
               "files, it writes only cvarc.yaml. It never overwrites a file.",
    .example = "cvarc init MyGame",
    .most_operands = 1,
    .options = {TAKES(ENGINE), TAKES(DIALECT)},
    .run = run_init,
};
