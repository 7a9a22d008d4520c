/* `cvarc init`. */
#include "base/outputs.h"
#include "cli/commands.h"
#include "output/answers.h"
#include "output/terminal.h"
#include "project/engine_search.h"
#include "project/locate.h"
#include "project/starter.h"

/* NULL if the sources declare no cvars. The import has a session of its own, since a project can start without it. */
static const char *schema_from_sources(invocation *call, const char *folder)
{
    if (!has_own_config(call->run, folder) || probe_path(call->run, folder, STARTER_SCHEMA) ||
        probe_path(call->run, folder, MANIFEST_NAME))
        return NULL;
    const char *engine = option_value(call, OPT_ENGINE);
    if (!engine)
        engine = find_engine(call->run, find_by_extension(call->run, folder, ".uproject")).folder;
    name_list folders = find_source_folders(call->run, folder, engine);
    if (folders.count == 0)
        return NULL;
    session importing;
    session_start(&importing);
    imported_cvars entries = import_schema(&importing, &folders);
    const char *text = entries.count > 0 ? arena_copy(call->memory, schema_as_yaml(call->memory, &entries)) : NULL;
    const char *names = join_names(call->memory, &folders, folders.count);
    if (text)
        print_line(call->memory, stdout, PLAIN, "found %zu cvar%s in %s", entries.count, plural(entries.count), names);
    else
        report(call->diags, CODE_ASSUMED, NOWHERE, "no schema could be made from %s; `cvarc schema import` says why",
               names);
    session_end(&importing);
    return text;
}

static exit_code run_init(invocation *call)
{
    const char *folder = operand(call, 0) ? operand(call, 0) : ".";
    new_files files = starting_files(call->run, folder, option_value(call, OPT_ENGINE), option_value(call, OPT_DIALECT),
                                     schema_from_sources(call, folder));
    EACH(const new_file, file, files)
        stage_output(call->run, file->path, cvc_slice_of(file->text));
    if (files.count == 0 || !commit_outputs(call->run))
        return EXIT_CANNOT_RUN;
    EACH(const new_file, file, files)
        print_line(call->memory, stdout, PLAIN, "wrote %s", file->path);
    print_line(call->memory, stdout, DIM,
               "Next, in that folder: `cvarc list profiles`, `cvarc check`, `cvarc report -o report.html`.");
    return EXIT_FINE;
}

const command INIT_COMMAND = {
    .name = "init",
    .operands = "[DIR]",
    .summary = "start a project",
    .details = "Writes a small project that bakes and checks clean. In an Unreal project, or where Config/ has ini "
               "files, it writes only cvarc.yaml, and a schema if the project's or the engine's Source/ declares "
               "cvars. It never overwrites a file.",
    .example = "cvarc init MyGame",
    .most_operands = 1,
    .options = {TAKES(ENGINE), TAKES(DIALECT)},
    .run = run_init,
};
