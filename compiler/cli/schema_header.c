#include "base/outputs.h"
#include "check/triage.h"
#include "cli/build_step.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "emit/c_header.h"
#include "project/yaml_tree.h"

/* A schema and a manifest are both YAML, but only the first has the key `cvars`. */
static bool is_schema_file(invocation *call, const char *path)
{
    if (os_kind_of(path) != OS_FILE || !(has_suffix(path, ".yaml") || has_suffix(path, ".yml")))
        return false;
    yaml_file file = read_yaml(call->run, path);
    for (const node *item = map_items(&file, file.root); item; item = item->next)
        if (same_name(item->key, "cvars"))
            return true;
    return false;
}

/* A schema that is named needs no project around it. NULL after reporting why. */
static const schema *chosen_schema(invocation *call)
{
    const char *path = operand(call, 0);
    bool names_schema = path && is_schema_file(call, path);
    if (!names_schema && (path || !option_value(call, OPT_SCHEMA))) {
        const project *p = open_tree(call, path);
        return p ? &p->schema : NULL;
    }
    schema *declared = NEW(call->memory, schema);
    if (names_schema)
        read_schema(call->run, path, declared);
    EACH(const char *, other, call->values[OPT_SCHEMA])
        read_schema(call->run, *other, declared);
    return call->diags->fatal_count == 0 ? declared : NULL;
}

static entry_list typed_entries(invocation *call, const schema *declared)
{
    entry_list typed = {0};
    EACH(schema_entry *const, entry, declared->entries) {
        if ((*entry)->type != CVC_TYPE_UNKNOWN)
            PUSH(call->memory, typed, *entry);
        else
            report_about(call->diags, CODE_ASSUMED, (*entry)->at, (*entry)->name,
                         "'%s' has no type, so it gets no handle", (*entry)->name);
    }
    if (typed.count == 0)
        with_cure(call->diags, report(call->diags, CODE_EMPTY_INPUT, NOWHERE, "no schema declares a cvar with a type"),
                  "pass --schema FILE, or put `schema:` in cvarc.yaml");
    return typed;
}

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
    const schema *declared = option_is_c_name(call, OPT_PREFIX) ? chosen_schema(call) : NULL;
    entry_list entries = declared ? typed_entries(call, declared) : (entry_list){0};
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
