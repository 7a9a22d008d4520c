/* A marker never starts as a key does, so only a file's unusual lines are looked at. */
#include "syntax/conflicts.h"

typedef enum marker_role { MARKER_NONE, MARKER_OPENS, MARKER_DIVIDES, MARKER_CLOSES } marker_role;

static const struct {
    const char *text;
    marker_role role;
    bool may_have_label;
    bool may_be_decoration; /* People draw such lines too, so it counts only inside a conflict. */
} MARKERS[] = {
    {"<<<<<<<", MARKER_OPENS, true, false},       {"|||||||", MARKER_DIVIDES, true, true},
    {"=======", MARKER_DIVIDES, false, true},     {">>>>>>>", MARKER_CLOSES, true, false},
    {">>>> ORIGINAL", MARKER_OPENS, true, false}, {"==== THEIRS", MARKER_DIVIDES, true, false},
    {"==== YOURS", MARKER_DIVIDES, true, false},  {"==== BOTH", MARKER_DIVIDES, true, false},
    {"<<<<", MARKER_CLOSES, false, true},
};

/* The line as it was written. Some dialects take the bars in front of it for line ends. */
static cvc_slice written_line(const ini_file *file, const logical_line *line)
{
    const char *start = line->raw.start;
    while (start > file->source->text.start && start[-1] == '|' && line->raw.start - start < (int)strlen("|||||||"))
        start--;
    return cvc_text_trim(cvc_slice_at(start, (size_t)(line->raw.start - start) + line->raw.length));
}

static marker_role role_of(cvc_slice line, bool is_in_conflict)
{
    if (line.length == 0 || !strchr("<=>|", line.start[0]))
        return MARKER_NONE;
    for (size_t i = 0; i < COUNT_OF(MARKERS); i++) {
        if (!cvc_text_starts_with(line, MARKERS[i].text) || (MARKERS[i].may_be_decoration && !is_in_conflict))
            continue;
        cvc_slice label = cvc_slice_from(line, strlen(MARKERS[i].text));
        bool is_banner = strchr("<=>", line.start[line.length - 1]) != NULL; /* ">>>>>>> Shadows <<<<<<<" */
        if (label.length == 0 || (MARKERS[i].may_have_label && label.start[0] == ' ' && !is_banner))
            return MARKERS[i].role;
    }
    return MARKER_NONE;
}

void warn_of_conflicts(diagnostics *diags, const ini_file *file, map *marked)
{
    bool is_in_conflict = false;
    EACH(const logical_line, line, file->unusual_lines) {
        marker_role role = role_of(written_line(file, line), is_in_conflict);
        if (role == MARKER_NONE)
            continue;
        map_insert_copy(diags->memory, marked, BYTES_OF(line->number));
        place at = {file->source, line->number};
        if (role == MARKER_OPENS)
            with_cure(diags,
                      report(diags, CODE_MERGE_CONFLICT, at,
                             "a merge conflict starts here, and the lines of all its sides are read"),
                      "keep the lines that you want, and delete the others and the markers");
        else if (!is_in_conflict)
            with_cure(diags, report(diags, CODE_MERGE_CONFLICT, at, "this marker is left over from a merge conflict"),
                      "make sure that only one side of the conflict remains, and delete the marker");
        is_in_conflict = role != MARKER_CLOSES;
    }
}
