/* Sorts remarks by their cause, and reports the first of each with the others as its parts. */
#include "check/rules/texture_remarks.h"

bool has_checked_textures(const checker *check, const ini_section *section)
{
    for (size_t i = 0; section && i < section->records.count; i++)
        if (is_texture_key(section->records.items[i].key) && is_checked(check->diags, section->records.items[i].at))
            return true;
    return false;
}

void add_texture_remark(const checker *check, texture_remark remark)
{
    texture_remarks *all = check->run->state;
    arena *memory = check->run->project->memory;
    remark.at = remark.record->at;
    if (!is_checked(check->diags, remark.at))
        return;
    const char *line_key = arena_format(memory, "%d %s %s", (int)remark.code, place_text(memory, remark.at),
                                        remark.cause ? remark.cause : "");
    texture_remark *kept = map_get(&all->by_line, line_key);
    if (!kept) {
        kept = NEW(memory, texture_remark);
        *kept = remark;
        map_put(memory, &all->by_line, line_key, kept);
        const char *cause_key = remark.cause ? arena_format(memory, "%d %s", (int)remark.code, remark.cause) : line_key;
        map_slot *slot = map_insert(memory, &all->by_cause, cvc_slice_of(cause_key));
        if (!slot->pointer) {
            slot->pointer = NEW(memory, texture_cause);
            PUSH(memory, all->causes, slot->pointer);
        }
        texture_cause *cause = slot->pointer;
        PUSH(memory, *cause, kept);
    }
    add_name_once(memory, &kept->platforms, check->model->platform->name);
}

/* False unless the entry stands on its line just as it is read, without quotes or joined lines. */
static bool find_part(arena *memory, const texture_remark *remark, text_span *span)
{
    text_span line = line_span(memory, remark->at);
    const char *written = arena_copy(memory, span_text(remark->at.file, line));
    const char *found = strstr(written, remark->lacks_plus ? "=" : remark->record->value);
    if (!found || (!remark->lacks_plus && !remark->part.start))
        return false;
    size_t offset = strspn(written, " \t");
    if (!remark->lacks_plus)
        offset = (size_t)(found - written) + (size_t)(remark->part.start - remark->text);
    span->start = line.start + (uint32_t)offset;
    span->end = span->start + (uint32_t)remark->part.length;
    return !remark->lacks_plus || has_prefix(written + offset, TEXTURE_KEY);
}

static finding *report_remark(diagnostics *diags, const texture_remark *remark, size_t others)
{
    const char *rest =
        others > 0 ? arena_format(diags->memory, " (and likewise on %zu more line%s)", others, plural(others)) : "";
    finding *found = report_about(diags, remark->code, remark->at, remark->cause ? remark->cause : "", "%s%s",
                                  remark->message, rest);
    EACH(const char *const, name, remark->platforms)
        add_name_once(diags->memory, &found->platforms, *name);
    if (remark->cure)
        with_cure(diags, found, "%s", remark->cure);
    return with_other(found, remark->other, remark->other_role);
}

static void report_cause(diagnostics *diags, const texture_cause *cause)
{
    finding *whole = NULL;
    EACH(texture_remark *const, item, *cause) {
        const texture_remark *remark = *item;
        finding *found = report_remark(diags, remark, whole ? 0 : cause->count - 1);
        whole = whole ? whole : found;
        whole->is_only_offered |= remark->is_only_offered;
        text_span span;
        bool is_located = find_part(diags->memory, remark, &span);
        if (is_located && span.end > span.start)
            with_span(found, span);
        if (is_located && remark->replacement)
            with_edit(diags, whole, (text_edit){remark->at.file, span, remark->replacement});
        begin_parts(diags);
    }
    end_parts(diags);
}

void report_texture_remarks(check_run *run)
{
    const texture_remarks *all = run->state;
    EACH(texture_cause *const, cause, all->causes)
        report_cause(run->project->diags, *cause);
}
