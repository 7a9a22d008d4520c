/* Decides which files an import reads, and which reader gets each. */
#include "import/import.h"

#include "base/caps.h"
#include "import/catalog.h"

/* Unreal's ConsoleHelp.html, whose script has a line for each variable and command:
 * {name: "NAME", help:"HELP", type:"Var"}, */

static bool take(cvc_slice *rest, const char *token)
{
    *rest = cvc_text_trim(*rest);
    bool found = cvc_text_starts_with(*rest, token);
    *rest = cvc_slice_from(*rest, found ? strlen(token) : 0);
    return found;
}

static char unescaped(char c)
{
    static const char letters[] = "nrt";
    const char *found = strchr(letters, c);
    return (char)(found ? "\n\r\t"[found - letters] : c);
}

/* NULL unless `key: "text"` comes next. */
static const char *take_field(arena *memory, cvc_slice *rest, const char *key)
{
    buffer text = {.memory = memory};
    if (!take(rest, key) || !take(rest, ":") || !take(rest, "\""))
        return NULL;
    size_t at = 0;
    for (; at < rest->length && rest->start[at] != '"'; at++) {
        bool is_escape = rest->start[at] == '\\' && at + 1 < rest->length;
        buffer_add_char(&text, (char)(is_escape ? unescaped(rest->start[++at]) : rest->start[at]));
    }
    *rest = cvc_slice_from(*rest, at);
    if (!take(rest, "\""))
        return NULL;
    take(rest, ",");
    return buffer_text(&text);
}

static bool opens_record(cvc_slice line)
{
    return take(&line, "{") && take(&line, "name") && take(&line, ":") && take(&line, "\"");
}

static void read_record(catalog *into, cvc_slice rest, place at)
{
    arena *memory = into->diags->memory;
    take(&rest, "{");
    const char *name = take_field(memory, &rest, "name");
    const char *help = name ? take_field(memory, &rest, "help") : NULL;
    const char *type = help ? take_field(memory, &rest, "type") : NULL;
    if (!type)
        report(into->diags, CODE_BAD_INPUT, at, "this record is not a name, a help text and a type");
    else if (same_name(type, "Var"))
        declare(into, WITNESS_HELP_PAGE, (schema_entry){.name = name, .help = help, .at = at});
}

static bool is_help_page(const source *file)
{
    return strstr(file->text.start, "{name: \"") != NULL;
}

void import_help_page(catalog *into, source *file)
{
    size_t known = into->declarations.count;
    size_t failures = into->diags->fatal_count;
    bool is_in_comment = false;
    uint32_t number = 0;
    for (const char *at = file->text.start; *at;) {
        cvc_slice line = take_line(&at);
        number++;
        is_in_comment |= cvc_text_starts_with(cvc_text_trim(line), "/*");
        if (is_in_comment)
            is_in_comment = !cvc_text_contains(line, cvc_slice_of("*/"));
        else if (opens_record(line))
            read_record(into, line, (place){file, number});
    }
    if (into->declarations.count == known && into->diags->fatal_count == failures)
        with_cure(
            into->diags,
            report(into->diags, CODE_ASSUMED, (place){file, 0},
                   "this page lists no variables: recent engines write only commands to it"),
            "run `DumpCVars -csv -showhelp` in the game's console, and import the ConsoleVars.csv that it writes");
}

enum { PATHS_NAMED = 3 };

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

static bool shows_cvars(const char *path, const source *file)
{
    if (is_code(path))
        return strstr(file->text.start, "ConsoleVariable") || strstr(file->text.start, "CVC_VAR") ||
               strstr(file->text.start, "cvc_var_desc");
    return is_dump(file) || is_help_page(file);
}

/* An engine has far more source than cvars, so each file is looked at in memory of its own before it is kept. */
static bool is_worth_reading(const file_system *files, const char *path)
{
    arena scratch = {0};
    cvc_slice bytes;
    bool too_large = false;
    bool is_wanted = files->read(files->user, &scratch, path, MAX_FILE_SIZE, &bytes, &too_large) || too_large;
    if (!is_wanted) {
        decoded result = decode_text(&scratch, bytes, DECODE_AS_MEANT);
        source file = {.text = result.text};
        is_wanted = result.failure || is_lfs_pointer(bytes) || shows_cvars(path, &file);
    }
    arena_free(&scratch);
    return is_wanted;
}

static void import_if_relevant(void *user, const char *path)
{
    importer *job = user;
    bool may_declare = is_code(path) || has_suffix(path, ".csv") || has_suffix(path, "ConsoleHelp.html");
    if (may_declare && is_worth_reading(job->run->files, path))
        import_file(job, path);
}

static void import_path(importer *job, const char *path, bool is_alone)
{
    diagnostics *diags = &job->run->diags;
    size_t known = job->catalog.declarations.count;
    size_t remarks = diags->findings.count;
    if (kind_of_path(job->run, path) == OS_FOLDER)
        walk_files(job->run, path, import_if_relevant, job);
    else
        import_file(job, path);
    bool gave_nothing = job->catalog.declarations.count == known && diags->findings.count == remarks;
    if (gave_nothing && !is_alone)
        report(diags, CODE_ASSUMED, option_place(diags->memory, path), "there are no cvars here");
}

imported_cvars import_schema(session *run, const name_list *paths)
{
    importer job = {.run = run, .catalog.diags = &run->diags};
    EACH(const char *const, path, *paths)
        import_path(&job, *path, paths->count == 1);
    if (run->diags.fatal_count > 0)
        return (imported_cvars){0};
    imported_cvars entries = merge_catalog(&job.catalog);
    if (entries.count == 0)
        report(&run->diags, CODE_EMPTY_INPUT, NOWHERE, "there are no cvars in %s",
               join_names(&run->arena, paths, PATHS_NAMED));
    return entries;
}
