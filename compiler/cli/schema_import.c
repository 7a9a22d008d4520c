#include "base/caps.h"
#include "base/outputs.h"
#include "cli/commands.h"
#include "import/catalog.h"
#include "output/terminal.h"

typedef struct importer {
    session *run;
    catalog catalog;
} importer;

static bool is_code(const char *path)
{
    static const char *const extensions[] = {".cpp", ".cc", ".cxx", ".c", ".mm", ".h", ".hpp", ".hh", ".inl"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (has_suffix(path, extensions[i]))
            return true;
    return false;
}

static void import_file(importer *job, const char *path)
{
    source *file = read_source(job->run, path, DECODE_AS_MEANT, NULL);
    if (!file)
        return;
    if (is_code(path))
        import_code(&job->catalog, file);
    else if (is_dump(file))
        import_dump(&job->catalog, file);
    else if (is_help_page(file))
        import_help_page(&job->catalog, file);
    else if (!import_log(&job->catalog, file))
        with_cure(&job->run->diags,
                  report(&job->run->diags, CODE_BAD_INPUT, (place){file, 0},
                         "this is not a cvar dump, a boot log, a ConsoleHelp.html or a C++ source"),
                  "a dump has the header NAME,VALUE,SETBY; a source has an extension such as .cpp or .h");
}

/* An engine has far more source than cvars, so each file is looked at in memory of its own before it is kept. */
static bool is_worth_reading(const char *path)
{
    arena scratch = {0};
    cvc_slice bytes;
    bool too_large = false;
    bool is_wanted = os_read(&scratch, path, MAX_FILE_SIZE, &bytes, &too_large) || too_large;
    if (!is_wanted) {
        decoded result = decode_text(&scratch, bytes, DECODE_AS_MEANT);
        source file = {.text = result.text};
        is_wanted =
            is_code(path) ? strstr(file.text.start, "ConsoleVariable") != NULL : is_dump(&file) || is_help_page(&file);
        is_wanted |= result.failure != NULL;
    }
    arena_free(&scratch);
    return is_wanted;
}

static void visit(void *job, const char *path)
{
    if ((is_code(path) || has_suffix(path, ".csv") || has_suffix(path, "ConsoleHelp.html")) && is_worth_reading(path))
        import_file(job, path);
}

static void import_operand(importer *job, const char *path, bool is_alone)
{
    diagnostics *diags = &job->run->diags;
    size_t known = job->catalog.declarations.count;
    size_t remarks = diags->findings.count;
    if (os_kind_of(path) == OS_FOLDER)
        walk_files(job->run, path, visit, job);
    else
        import_file(job, path);
    if (job->catalog.declarations.count == known && diags->findings.count == remarks && !is_alone)
        report(diags, CODE_ASSUMED, option_place(diags->memory, path), "there are no cvars here");
}

static exit_code run_schema_import(invocation *call)
{
    importer job = {.run = call->run, .catalog.diags = call->diags};
    EACH(const char *, path, call->operands)
        import_operand(&job, *path, call->operands.count == 1);
    if (call->diags->fatal_count > 0)
        return EXIT_FOUND_FAULT;
    entry_list entries = merge_catalog(&job.catalog);
    if (entries.count == 0) {
        report(call->diags, CODE_EMPTY_INPUT, NOWHERE, "there are no cvars in %s",
               join_names(call->memory, &call->operands, 3));
        return EXIT_CANNOT_RUN;
    }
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
