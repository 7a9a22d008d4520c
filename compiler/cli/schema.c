/* `cvarc schema import` and `cvarc schema header`. */
#include "base/findings/triage.h"
#include "base/outputs.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "emit/c_source.h"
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

static exit_code run_schema_header(invocation *call)
{
    const char *output = option_value(call, OPT_OUTPUT);
    const char *prefix = option_value(call, OPT_PREFIX);
    if (!output && (option_value(call, OPT_DEPFILE) || option_value(call, OPT_STAMP))) {
        report(call->diags, CODE_USAGE, NOWHERE, "--depfile and --stamp need -o FILE");
        return EXIT_CANNOT_RUN;
    }
    if (prefix && strcmp(prefix, "cvc") == 0) {
        report(call->diags, CODE_USAGE, NOWHERE, "the prefix 'cvc' is the runtime's own");
        return EXIT_CANNOT_RUN;
    }
    if (!option_is_c_name(call, OPT_PREFIX))
        return EXIT_CANNOT_RUN;
    setup options = setup_of(call, operand(call, 0));
    entry_list entries = cvars_with_handles(call->run, &options);
    if (entries.count == 0 || has_errors(call->run))
        return EXIT_FOUND_FAULT;

    cvc_slice text = schema_as_c_header(call->memory, &entries, prefix ? prefix : "game");
    if (!output) {
        fwrite(text.start, 1, text.length, stdout);
        return EXIT_FINE;
    }
    stage_output(call->run, output, text);
    return commit_build_step(call, &(name_list){&output, 1, 1}) ? EXIT_FINE : EXIT_CANNOT_RUN;
}

const command SCHEMA_HEADER_COMMAND = {
    .name = "schema header",
    .operands = "[SOURCE]",
    .summary = "write typed C handles for a schema's cvars",
    .details =
        "SOURCE may be the schema itself. With these handles, a misspelt cvar or a wrong type is a compile error. "
        "Names start with game_ unless --prefix is given. Without -o, the header goes to standard output.",
    .example = "cvarc schema header MyGame -o game_cvars.h",
    .most_operands = 1,
    .options = {TAKES_BUILD_STEP_OPTIONS, TAKES(PREFIX), TAKES(SCHEMA), TAKES(ENGINE), TAKES(DIALECT)},
    .run = run_schema_header,
};
