/* `cvarc schema import`. */
#include "base/outputs.h"
#include "cli/commands.h"
#include "import/import.h"
#include "output/answers.h"
#include "output/terminal.h"

static exit_code run_schema_import(invocation *call)
{
    imported_cvars entries = import_schema(call->run, &call->operands);
    if (entries.count == 0)
        return EXIT_FOUND_FAULT;
    cvc_slice text = (call->format == FORMAT_JSON ? schema_as_json : schema_as_yaml)(call->memory, &entries);
    const char *path = option_value(call, OPT_OUTPUT);
    if (!path) {
        fwrite(text.start, 1, text.length, stdout);
        return EXIT_FINE;
    }
    stage_output(call->run, path, text);
    if (commit_outputs(call->run))
        print_line(call->memory, stdout, PLAIN, "%s: %zu cvar%s", path, entries.count, plural(entries.count));
    return EXIT_FINE;
}

const command SCHEMA_IMPORT_COMMAND = {
    .name = "schema import",
    .operands = "FILE... [-o FILE]",
    .summary = "make a schema from cvar dumps, logs, ConsoleHelp.html or C++ sources",
    .details = "Folders are searched. Where several sources name a cvar, the best one gives each field, and what none "
               "says stays unknown. Writes YAML, to standard output unless -o is given.",
    .example = "cvarc schema import MyGame/Source ConsoleVars.csv -o cvars.yaml",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .options = {TAKES(OUTPUT)},
    .formats = {PRINTS(JSON)},
    .run = run_schema_import,
};
