/* The fixes, the files and findings that were left alone, and the values that changed, as text and as JSON. */
#include "output/fixes.h"

#include "output/changes.h"
#include "output/patch.h"
#include "output/terminal.h"

static void print_records(arena *memory, FILE *out, const fix_records *records, const char *verb, size_t most)
{
    for (size_t i = 0; i < records->count && i < most; i++) {
        const fix_record *record = &records->items[i];
        print_line(memory, out, PLAIN, "%s:%u: %s [%s]: %s", record->path, (unsigned)record->line, verb,
                   CODES[record->code].name, record->text);
    }
    if (records->count > most)
        print_line(memory, out, PLAIN, "... and %zu more, which --all lists", records->count - most);
}

static void print_effects(arena *memory, FILE *out, const effects *found, size_t most)
{
    if (found->changes->changes.count > 0) {
        print_change_tables(out, found->changes, most);
        fputc('\n', out);
    } else if (found->is_complete) {
        print_line(memory, out, PLAIN, "No effective value changes.");
    }
    if (!found->is_complete)
        print_line(memory, out, PLAIN,
                   "Values are not compared on platforms that did not compile before, or do not now.");
}

void print_fixes(arena *memory, FILE *out, const fix_result *result, bool is_dry_run, size_t most)
{
    print_records(memory, out, &result->fixed, is_dry_run ? "would fix" : "fixed", most);
    if (result->fixed.count > 0)
        print_effects(memory, out, &result->effects, most);
    print_records(memory, stderr, &result->withheld, "not fixed", most);
    EACH(const skipped_file, file, result->skipped)
        print_line(memory, stderr, YELLOW, "%s: %s: %s", file->path, is_dry_run ? "would be left alone" : "left alone",
                   file->reason);
    if (result->fixed.count > 0)
        print_line(memory, out, BOLD, "%s %zu finding%s in %zu file%s.", is_dry_run ? "Would fix" : "Fixed",
                   result->fixed.count, plural(result->fixed.count), result->files.count, plural(result->files.count));
    else if (result->withheld.count + result->skipped.count == 0)
        print_line(memory, out, PLAIN, "Nothing to fix.");
    fflush(out);
}

void print_patch(arena *memory, const fix_result *result)
{
    patch made = patch_of(memory, &result->files, result->project_folder);
    print_data(stdout, made.text);
    fflush(stdout);
    if (strcmp(made.folder, ".") != 0)
        print_line(memory, stderr, PLAIN, "Apply this patch in %s.", made.folder);
    EACH(const draft_file, file, result->files)
        if (is_only_shown(memory, file))
            print_line(memory, stderr, YELLOW, "%s is UTF-16, which a patch can only show. Run --fix to change it.",
                       file->path);
}

static void add_json_records(cJSON *array, const fix_records *records, const char *text_key)
{
    EACH(const fix_record, record, *records) {
        cJSON *entry = json_object(array, NULL);
        json_text(entry, "code", CODES[record->code].name);
        json_text(entry, "file", record->path);
        json_count(entry, "line", record->line);
        json_text(entry, text_key, record->text);
    }
}

void add_json_fixes(arena *memory, cJSON *root, const fix_result *result, bool is_dry_run)
{
    cJSON *fix = json_object(root, "fix");
    json_bool(fix, "dry_run", is_dry_run);
    add_json_records(json_array(fix, "fixed"), &result->fixed, "message");
    add_json_records(json_array(fix, "not_fixed"), &result->withheld, "reason");
    cJSON *left_alone = json_array(fix, "left_alone");
    EACH(const skipped_file, file, result->skipped) {
        cJSON *entry = json_object(left_alone, NULL);
        json_text(entry, "file", file->path);
        json_text(entry, "reason", file->reason);
    }
    add_json_changes(fix, result->effects.changes);
    json_bool(fix, "all_compared", result->effects.is_complete);
    patch made = patch_of(memory, &result->files, result->project_folder);
    json_text(fix, "patch", made.text.start);
    json_text(fix, "patch_folder", made.folder);
}
