/* The blob's optional table of doubts, written and read. */
#include "emit/doubts.h"

enum { ANY_PROFILE = 0 };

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
    uint32_t row[CVB_DOUBT_COLUMNS] = {profile_field};
    row[CVB_DOUBT_CODE] = add_text(out->into, CODES[raised.code].name);
    row[CVB_DOUBT_MESSAGE] = add_text(out->into, raised.message);
    if (out->with_origins && raised.at.line > 0) {
        row[CVB_DOUBT_FILE] = add_text(out->into, raised.at.file->origin);
        row[CVB_DOUBT_LINE] = raised.at.line;
    }
    add_row(out->into, CVB_DOUBTS, row);
}

void write_doubts(writer *into, const model *from, const uint32_t *profile_rows, bool with_origins)
{
    const doubt_writer out = {into, from->diags, with_origins};
    /* These were raised about the project as a whole, so they hold for every platform. */
    EACH(finding *const, found, from->diags->findings)
        if ((*found)->code == CODE_NO_ENGINE || (*found)->code == CODE_VERSION_OUTSIDE_TABLE ||
            (*found)->code == CODE_BAD_PLUGIN)
            write_doubt(&out, (answer_doubt){(*found)->code, NOWHERE, (*found)->message}, ANY_PROFILE);
    EACH(const answer_doubt, raised, from->group_doubts)
        write_doubt(&out, *raised, ANY_PROFILE);
    write_doubt(&out, doubt_of_selection(from), ANY_PROFILE);
    write_doubt(&out, from->config_rules_values, ANY_PROFILE);
    EACH(profile *const, item, from->platform_profiles)
        if (profile_rows[(*item)->index] > 0)
            write_doubt(&out, doubt_of_profile(from, *item), profile_rows[(*item)->index]);
}

typedef enum doubt_topic { ABOUT_ALL, ABOUT_SELECTION, ABOUT_VALUES } doubt_topic;

static doubt_topic topic_of(code which)
{
    if (which == CODE_CONFIG_RULES)
        return ABOUT_VALUES;
    return which == CODE_GAME_MAY_CHOOSE || which == CODE_SELECTOR_OFF ? ABOUT_SELECTION : ABOUT_ALL;
}

static void report_rows(diagnostics *diags, const cvc_blob *blob, uint32_t profile_field, doubt_topic topic,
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
        if (topic_of(raised.code) != topic || !doubt_concerns_cvar(diags->memory, raised, cvar_name))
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
    report_rows(diags, blob, ANY_PROFILE, ABOUT_ALL, NULL);
}

void report_profile_doubts(diagnostics *diags, const cvc_blob *blob, uint32_t profile_row)
{
    report_rows(diags, blob, profile_row + 1, ABOUT_ALL, NULL);
}

void report_selection_doubts(diagnostics *diags, const cvc_blob *blob)
{
    report_rows(diags, blob, ANY_PROFILE, ABOUT_SELECTION, NULL);
}

void report_value_doubts(diagnostics *diags, const cvc_blob *blob, const char *cvar_name)
{
    report_rows(diags, blob, ANY_PROFILE, ABOUT_VALUES, cvar_name);
}
