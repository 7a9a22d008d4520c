/* Keeps the verdicts on lines, and makes the notes, with the edits that delete them. */
#include "check/rules/idle_notes.h"

#include "base/findings/waivers.h"
#include "project/plugins/files.h"
#include "syntax/texture_names.h"

/* Options that add lines can make one idle that the project itself needs, and so can lines that were not read. */
bool seeks_idle_entries(const check_run *run)
{
    const project *opened = run->project;
    bool has_added_lines = has_options(&opened->setup, ADDS_LINES);
    bool lacks_engine = opened->uproject && !opened->engine.config;
    return run->finds_idle_entries && !run->has_named_platforms && !has_added_lines && !lacks_engine;
}

line_use *use_of_line(check_run *run, place at)
{
    line_uses *uses = run->state;
    arena *memory = run->project->memory;
    uses->by_line.exact = true;
    const uintptr_t key[] = {(uintptr_t)at.file, at.line};
    line_use *use = MAP_OBJECT(memory, &uses->by_line, BYTES_OF(key), line_use);
    if (!use->at.file) {
        use->at = at;
        PUSH(memory, uses->all, use);
    }
    return use;
}

void note_needed(check_run *run, place at)
{
    if (is_in_project(at))
        use_of_line(run, at)->is_needed = true;
}

void note_idle(check_run *run, place at, place because, bool is_repeat)
{
    line_use *use = is_in_project(at) ? use_of_line(run, at) : NULL;
    if (use && !use->is_idle) {
        use->is_idle = true;
        use->because = because;
        use->is_repeat = is_repeat;
    }
}

void note_table_row(check_run *run, place at)
{
    if (is_in_project(at))
        use_of_line(run, at)->is_table_row = true;
}

/* ---- The notes ---- */

/* A comment beside the entry stays. One that the dialect may have joined or cut is left to its author, and so is one
 * below a waiver, which would pass to the next line. In the editor's line, a comment is a copy too. */
static bool find_deletion(arena *memory, const line_use *use, text_span *deleted)
{
    place at = use->at;
    const char *line = arena_copy(memory, source_line(memory, at));
    cvc_slice codes;
    if (strpbrk(line, "{|\\") || waiver_codes(source_line(memory, (place){at.file, at.line - 1}), &codes))
        return false;
    *deleted = line_span_with_end(memory, at);
    if (use->is_editors)
        return true;
    size_t comment = strcspn(line, ";");
    bool is_within_quotes = memchr(line, '"', comment) && strchr(line + comment, '"');
    if (line[comment] && !is_within_quotes)
        deleted->end = deleted->start + (uint32_t)comment;
    return line[comment] || (!strchr(line, '#') && !strstr(line, "//"));
}

static bool is_comment_line(arena *memory, place at)
{
    return cvc_text_starts_with(cvc_text_trim(source_line(memory, at)), ";");
}

/* Whether a comment stands above the line, with only other entries between. */
static bool is_under_comment(arena *memory, place at)
{
    enum { LONGEST_PARAGRAPH = 50 };
    for (uint32_t start = at.line--; at.line > 0 && start - at.line <= LONGEST_PARAGRAPH; at.line--) {
        cvc_slice above = cvc_text_trim(source_line(memory, at));
        if (above.length == 0 || above.start[0] == '[')
            return false;
        if (is_comment_line(memory, at))
            return true;
    }
    return false;
}

static bool is_idle(const check_run *run, const line_use *use)
{
    bool has_warning = use->has_warning || (use->removal && use->removal->has_warning);
    /* A plugin's file is its maker's, and what it repeats may not be there in another game. */
    bool involves_plugin = plugin_of_layer(run->project, use->at.file) ||
                           (use->because.file && plugin_of_layer(run->project, use->because.file));
    if (!use->is_idle || use->is_needed || has_warning || involves_plugin || use->at.line == 0)
        return false;
    bool repeats_engine = use->is_repeat && !is_in_project(use->because);
    bool is_explained = repeats_engine && !use->is_editors && is_under_comment(run->project->memory, use->at);
    return !is_explained && !(use->is_table_row && use->is_repeat);
}

/* The number of the last line of a copy that can go whole, or 0. One with a comment in or above it cannot. */
static uint32_t last_line_of_idle_copy(check_run *run, const line_use *header)
{
    arena *memory = run->project->memory;
    const ini_part *part = header->part;
    const ini_line *lines = lines_of_block(part->file, &(ini_block){.first = part->first, .count = part->count});
    size_t unpaired_removals = 0;
    for (uint32_t i = 0; i < part->count; i++) {
        const line_use *use = use_of_line(run, (place){header->at.file, lines[i].number});
        bool is_entry = lines[i].op != '-' && (is_cvars_key(lines[i].key) || is_texture_key(lines[i].key));
        unpaired_removals += lines[i].op == '-';
        unpaired_removals -= use->removal != NULL;
        text_span deleted;
        bool goes_whole =
            find_deletion(memory, use, &deleted) && deleted.end == line_span_with_end(memory, use->at).end;
        if (lines[i].number != part->number + 1 + i || !goes_whole || use->has_warning ||
            (is_entry && !is_idle(run, use)))
            return 0;
    }
    if (unpaired_removals > 0 || is_comment_line(memory, (place){header->at.file, part->number - 1}))
        return 0;
    return part->number + part->count;
}

/* Text lists the editor's copies in one file together, so their cure speaks for all. */
static finding *note_idle_line(diagnostics *diags, const line_use *use, const char *what, const char *deleted)
{
    const char *reason = "it repeats the defaults";
    if (use->because.file)
        reason = arena_format(diags->memory, "it %s %s", use->is_repeat ? "repeats" : "always loses to",
                              place_text(diags->memory, use->because));
    finding *found = report(diags, CODE_IDLE_ENTRY, use->at, "this %s changes no value or tag: %s", what, reason);
    if (use->is_editors)
        with_cure(diags, with_cause(found, use->at.file->path),
                  "delete %s; `cvarc check --fix --notes` removes all that the editor has copied into this file",
                  deleted);
    else
        with_cure(diags, found, "delete %s", deleted);
    return with_cited(found, use->because, use->is_repeat ? "repeated" : "wins");
}

static void report_idle_copy(check_run *run, const line_use *header)
{
    diagnostics *diags = run->project->diags;
    source *file = header->at.file;
    uint32_t last = last_line_of_idle_copy(run, header);
    if (last == 0)
        return;
    finding *found = note_idle_line(diags, header, "copy of a profile, which the editor saved,", "the section");
    bool is_blank_below = source_line(diags->memory, (place){file, last + 1}).length == 0;
    for (place at = header->at; at.line <= last + is_blank_below; at.line++) {
        text_span line = line_span_with_end(diags->memory, at);
        if (line.end > line.start)
            with_edit(diags, found, (text_edit){file, line, ""});
        use_of_line(run, at)->goes_with_another = true;
    }
}

static void report_idle_entry(diagnostics *diags, const line_use *use)
{
    const char *deleted = "the line";
    if (use->removal)
        deleted = arena_format(diags->memory, "the line, and its removal on line %u", (unsigned)use->removal->at.line);
    finding *found = note_idle_line(diags, use, "entry", deleted);
    text_span entry;
    text_span removal;
    if (!find_deletion(diags->memory, use, &entry) ||
        (use->removal && !find_deletion(diags->memory, use->removal, &removal)))
        return;
    with_edit(diags, found, (text_edit){use->at.file, entry, ""});
    if (use->removal)
        with_edit(diags, found, (text_edit){use->at.file, removal, ""});
}

/* A line with a warning was meant to do something, and needs that cure instead. */
static void keep_warned_lines(check_run *run)
{
    EACH(finding *const, item, run->project->diags->findings) {
        const place places[] = {(*item)->at, (*item)->other};
        bool is_shown_warning = (*item)->severity <= SEVERITY_WARNING && !(*item)->is_engines;
        for (size_t i = 0; is_shown_warning && i < COUNT_OF(places); i++)
            if (is_in_project(places[i]))
                use_of_line(run, places[i])->has_warning = true;
    }
}

void report_idle_entries(check_run *run)
{
    diagnostics *diags = run->project->diags;
    const line_uses *uses = run->state;
    if (!seeks_idle_entries(run) || diags->fatal_count > 0)
        return;
    keep_warned_lines(run);
    for (size_t i = 0; i < uses->all.count; i++)
        if (uses->all.items[i]->part && is_idle(run, uses->all.items[i]))
            report_idle_copy(run, uses->all.items[i]);
    EACH(line_use *const, use, uses->all)
        if (!(*use)->part && !(*use)->goes_with_another && is_idle(run, *use))
            report_idle_entry(diags, *use);
}
