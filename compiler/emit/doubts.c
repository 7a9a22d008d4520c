/* The blob's optional table of doubts, written and read. */
#include "emit/doubts.h"

enum { ANY_PROFILE = 0 };

/* Past the columns that the runtime knows and validates. A blob has it only if some doubt has a subject. */
enum { SUBJECT_COLUMN = CVB_DOUBT_COLUMNS };

typedef struct doubt_writer {
    writer *into;
    const diagnostics *diags;
    bool with_origins;
} doubt_writer;

static void write_doubt(const doubt_writer *out, answer_doubt raised, uint32_t profile_field)
{
    bool is_turned_off = out->diags->has_severity[raised.code] && out->diags->severities[raised.code] == SEVERITY_OFF;
    if (!raised.message || is_turned_off)
        return;
    uint32_t row[SUBJECT_COLUMN + 1] = {profile_field};
    row[CVB_DOUBT_CODE] = add_text(out->into, CODES[raised.code].name);
    row[CVB_DOUBT_MESSAGE] = add_text(out->into, raised.message);
    row[SUBJECT_COLUMN] = add_text(out->into, raised.subject);
    if (out->with_origins && raised.at.line > 0) {
        row[CVB_DOUBT_FILE] = add_text(out->into, raised.at.file->origin);
        row[CVB_DOUBT_LINE] = raised.at.line;
    }
    add_row(out->into, CVB_DOUBTS, row);
}

void write_doubts(writer *into, const model *from, const uint32_t *profile_rows, bool with_origins)
{
    const doubt_writer out = {into, from->diags, with_origins};
    into->added_columns[CVB_DOUBTS] = from->config_rules_values.subject != NULL;
    EACH(finding *const, found, from->diags->findings)
        if (has_trait((*found)->code, DOUBTS_PROJECT))
            write_doubt(&out, (answer_doubt){.code = (*found)->code, .message = (*found)->message}, ANY_PROFILE);
    EACH(const answer_doubt, raised, from->group_doubts)
        write_doubt(&out, *raised, ANY_PROFILE);
    write_doubt(&out, doubt_of_selection(from), ANY_PROFILE);
    write_doubt(&out, from->config_rules_values, ANY_PROFILE);
    EACH(profile *const, item, from->platform_profiles)
        if (profile_rows[(*item)->index] > 0)
            write_doubt(&out, doubt_of_profile(from->memory, from, *item), profile_rows[(*item)->index]);
}

/* A blob from before the column has the names in quotes in its message. */
static const char *quoted_names(arena *memory, const char *message)
{
    buffer names = {.memory = memory};
    cvc_slice rest = cvc_slice_of(message);
    for (cvc_slice skipped, name; cvc_text_cut(&rest, '\'', &skipped) && cvc_text_cut(&rest, '\'', &name);)
        buffer_add_format(&names, "%.*s ", (int)name.length, name.start);
    return names.count > 0 ? buffer_text(&names) : NULL;
}

static const char *subject_of_row(arena *memory, const cvc_blob *blob, uint32_t row)
{
    size_t field_size = blob->tables[CVB_DOUBTS].narrow ? 2 : 4;
    if (blob->tables[CVB_DOUBTS].stride / field_size <= SUBJECT_COLUMN)
        return quoted_names(memory, cvb_text(blob, CVB_DOUBTS, row, CVB_DOUBT_MESSAGE));
    uint32_t offset = cvb_field(blob, CVB_DOUBTS, row, SUBJECT_COLUMN);
    bool has_subject = offset > 0 && offset < cvb_count(blob, CVB_TEXT);
    return has_subject ? cvb_text(blob, CVB_DOUBTS, row, SUBJECT_COLUMN) : NULL;
}

/* `topic` is one of the two traits that narrow a doubt, or 0 for the doubts that have neither. */
static void report_rows(diagnostics *diags, const cvc_blob *blob, uint32_t profile_field, unsigned topic,
                        const char *cvar_name)
{
    for (uint32_t row = 0; row < cvb_count(blob, CVB_DOUBTS); row++) {
        if (cvb_field(blob, CVB_DOUBTS, row, CVB_DOUBT_PROFILE) != profile_field)
            continue;
        answer_doubt raised = {.message = cvb_text(blob, CVB_DOUBTS, row, CVB_DOUBT_MESSAGE)};
        /* A later release may store a code that this one lacks. */
        bool is_known = code_from_name(cvb_text(blob, CVB_DOUBTS, row, CVB_DOUBT_CODE), &raised.code);
        if (!is_known || !qualifies_answer(raised.code))
            raised.code = CODE_ASSUMED;
        if ((CODES[raised.code].traits & (DOUBTS_SELECTION | DOUBTS_VALUES)) != topic)
            continue;
        raised.subject = subject_of_row(diags->memory, blob, row);
        if (!doubt_concerns_cvar(diags->memory, raised, cvar_name))
            continue;
        raised.at.line = cvb_field(blob, CVB_DOUBTS, row, CVB_DOUBT_LINE);
        if (raised.at.line > 0)
            raised.at.file = source_named(diags->memory, cvb_text(blob, CVB_DOUBTS, row, CVB_DOUBT_FILE));
        finding *found = report_doubt(diags, raised);
        if (raised.code == CODE_MATCHING_RULES)
            with_cure(diags, found, "name the fragments when you bake, with --launch -DPFragments=A,B");
    }
}

void report_blob_doubts(diagnostics *diags, const cvc_blob *blob)
{
    report_rows(diags, blob, ANY_PROFILE, 0, NULL);
}

void report_profile_doubts(diagnostics *diags, const cvc_blob *blob, uint32_t profile_row)
{
    report_rows(diags, blob, profile_row + 1, 0, NULL);
}

void report_selection_doubts(diagnostics *diags, const cvc_blob *blob)
{
    report_rows(diags, blob, ANY_PROFILE, DOUBTS_SELECTION, NULL);
}

void report_value_doubts(diagnostics *diags, const cvc_blob *blob, const char *cvar_name)
{
    report_rows(diags, blob, ANY_PROFILE, DOUBTS_VALUES, cvar_name);
}
