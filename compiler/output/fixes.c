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
    EACH(const view_changes, view, found->views) {
        if (view->label) {
            fputc('\n', out);
            print_line(memory, out, BOLD, "With %s:", view->label);
        }
        print_change_tables(out, view->changes, most);
    }
    if (found->views.count > 0)
        fputc('\n', out);
    else if (found->gaps.count == 0)
        print_line(memory, out, PLAIN, "No effective value changes.");
    EACH(const char *const, gap, found->gaps)
        print_line(memory, out, PLAIN, "%s", *gap);
}

/* Many deletions from one file are said once. Returns the other records. */
static fix_records sum_up_deletions(arena *memory, FILE *out, const fix_result *result, bool is_dry_run)
{
    enum { MOST_LISTED_DELETIONS = 20 };
    fix_records listed = {0};
    map summed_up = {.exact = true};
    EACH(const draft_file, file, result->files) {
        size_t lines = 0;
        EACH(const fix_record, record, result->fixed)
            lines += strcmp(record->target, file->target) == 0 ? record->deleted_lines : 0;
        if (lines > MOST_LISTED_DELETIONS && map_add(memory, &summed_up, file->target))
            print_line(memory, out, PLAIN, "%s: %s %zu lines that change no value or tag, which --all lists [%s]",
                       file->path, is_dry_run ? "would delete" : "deleted", lines, CODES[CODE_IDLE_ENTRY].name);
    }
    EACH(const fix_record, record, result->fixed)
        if (record->deleted_lines == 0 || !map_find(&summed_up, cvc_slice_of(record->target)))
            PUSH(memory, listed, *record);
    return listed;
}

void print_fixes(arena *memory, FILE *out, const fix_result *result, bool is_dry_run, size_t most)
{
    fix_records listed = most == SIZE_MAX ? result->fixed : sum_up_deletions(memory, out, result, is_dry_run);
    print_records(memory, out, &listed, is_dry_run ? "would fix" : "fixed", most);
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

static void add_json_effects(cJSON *fix, const effects *found)
{
    cJSON *changes = json_array(fix, "changes");
    EACH(const view_changes, view, found->views)
        EACH(change *const, item, view->changes->changes) {
            cJSON *entry = json_object(changes, NULL);
            add_json_change(view->changes, entry, *item);
            if (view->label)
                json_text(entry, "with", view->label);
        }
    json_bool(fix, "all_compared", found->gaps.count == 0);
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
    add_json_effects(fix, &result->effects);
    patch made = patch_of(memory, &result->files, result->project_folder);
    json_text(fix, "patch", made.text.start);
    json_text(fix, "patch_folder", made.folder);
}
