/* Reads waivers, and finds the one that covers a finding. */
#include "base/findings/waivers.h"

enum { FARTHEST_WAIVER = 1000 }; /* In comment lines. Without a bound, a file of comments would take quadratic time. */

static bool is_comment(cvc_slice trimmed)
{
    return trimmed.length > 0 && strchr(";#", trimmed.start[0]);
}

bool waiver_codes(cvc_slice line, cvc_slice *codes)
{
    line = cvc_text_trim(line);
    if (!is_comment(line))
        return false;
    line = cvc_text_trim(cvc_slice_from(line, 1));
    if (!cvc_text_starts_with(line, "cvarc:"))
        return false;
    line = cvc_text_trim(cvc_slice_from(line, strlen("cvarc:")));
    *codes = cvc_text_starts_with(line, "allow ") ? cvc_slice_from(line, strlen("allow ")) : cvc_slice_of("");
    return true;
}

const char *next_waived_code(arena *memory, cvc_slice *codes)
{
    cvc_slice item;
    cvc_slice word;
    cvc_text_cut(codes, ',', &item);
    if (!cvc_text_next_word(&item, &word))
        return NULL;
    if (cvc_text_trim(item).length > 0)
        codes->length = 0;
    return arena_copy(memory, word);
}

static bool is_waived_at(arena *memory, code which, place at)
{
    for (uint32_t start = at.line; at.line > 1 && start - at.line < FARTHEST_WAIVER; at.line--) {
        cvc_slice above = cvc_text_trim(source_line(memory, (place){at.file, at.line - 1}));
        if (!is_comment(above))
            return false;
        cvc_slice codes;
        if (!waiver_codes(above, &codes))
            continue;
        for (const char *name; (name = next_waived_code(memory, &codes)) != NULL;)
            if (same_name(name, CODES[which].name))
                return true;
    }
    return false;
}

bool is_waived(arena *memory, const finding *found)
{
    return !found->is_fatal &&
           (is_waived_at(memory, found->code, found->at) || is_waived_at(memory, found->code, found->other));
}

bool waiver_edit(arena *memory, const finding *found, text_edit *edit)
{
    place at = is_in_project(found->at) ? found->at : found->other;
    if (found->is_fatal || !is_in_project(at) || at.line == 0)
        return false;
    bool is_yaml = has_suffix(at.file->path, ".yaml") || has_suffix(at.file->path, ".yml");
    bool must_stay_first = at.line == 1 && cvc_text_starts_with(at.file->text, "#!");
    if (must_stay_first || (!is_yaml && !has_suffix(at.file->path, ".ini")))
        return false;

    const char *text = at.file->text.start;
    uint32_t start = line_span(memory, at).start;
    int indentation = is_yaml ? (int)strspn(text + start, " ") : 0;
    *edit = (text_edit){at.file,
                        {start, start},
                        arena_format(memory, "%*s%c cvarc: allow %s%s", indentation, "", is_yaml ? '#' : ';',
                                     CODES[found->code].name, line_end_of(at.file))};
    return true;
}
