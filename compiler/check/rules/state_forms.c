/* Compares headers and keys with those of states, defaults and limits. */
#include "check/rules/state_forms.h"

#include "base/near.h"
#include "check/rules/written.h"
#include "project/sections.h"

static bool is_assignment(const ini_line *line)
{
    return line->op != '!' && line->op != '-' && strchr(line->value, '=');
}

/* The list that the part of a key before any underscore is a slip for. NOT_A_LIST if there is none. */
static list_kind meant_list(const char *stem)
{
    static const struct {
        const char *word;
        list_kind kind;
    } synonyms[] = {{"Default", LIST_DEFAULTS}, {"Defaults", LIST_DEFAULTS}, {"Minimum", LIST_MIN},
                    {"MinCVars", LIST_MIN},     {"MinCVar", LIST_MIN},       {"Maximum", LIST_MAX},
                    {"MaxCVars", LIST_MAX},     {"MaxCVar", LIST_MAX},       {"Limit", LIST_MAX},
                    {"Limits", LIST_MAX}};
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (same_name(stem, synonyms[i].word))
            return synonyms[i].kind;
    for (list_kind kind = NOT_A_LIST; kind-- > LIST_CVARS;) {
        size_t most_edits = kind == LIST_DEFAULTS ? 3 : 1;
        if (edit_distance(stem, LIST_KEYS[kind], most_edits) <= most_edits)
            return kind;
    }
    return NOT_A_LIST;
}

void report_unknown_bucket(diagnostics *diags, place at, const char *key)
{
    const char *written = bucket_of_list_key(key);
    const char *keys[CVC_BUCKET_COUNT];
    for (int i = 0; i < CVC_BUCKET_COUNT; i++)
        keys[i] = arena_format(diags->memory, "%.*s%s", (int)(written - key), key, cvc_bucket_name((cvc_bucket)i));
    finding *found = report(diags, CODE_UNKNOWN_BUCKET, at, "there is no memory bucket '%s', so %s is never read%s",
                            written, key, did_you_mean(diags->memory, nearest_name(key, keys, CVC_BUCKET_COUNT)));
    with_cure(diags, found, "the buckets are Largest, Larger, Default, Smaller, Smallest and Tiniest");
    with_replacement(diags, found, key, only_near_miss(key, keys, CVC_BUCKET_COUNT));
}

/* In a profile, CVars and its slips are left to the checks of a profile's form. */
static void check_list_key(const file_check *check, const ini_line *line, bool is_in_state)
{
    diagnostics *diags = check->project->diags;
    place at = {check->file->source, line->number};
    const char *stem = arena_copy(diags->memory, cvc_slice_at(line->key, strcspn(line->key, "_")));
    list_kind kind = meant_list(stem);
    if (kind == NOT_A_LIST || (kind == LIST_CVARS && !is_in_state))
        return;
    int bucket = list_index(line->key);
    if (!same_name(stem, LIST_KEYS[kind])) {
        finding *found =
            report(diags, CODE_WRONG_ENTRY_FORM, at, "%s has no key '%s', so this line does nothing%s",
                   is_in_state ? "a state" : "a profile", stem, did_you_mean(diags->memory, LIST_KEYS[kind]));
        with_replacement(diags, found, line->key,
                         arena_format(diags->memory, "%s%s", LIST_KEYS[kind], line->key + strlen(stem)));
    } else if (is_in_state && !state_has_list(kind, bucket)) {
        with_cure(diags,
                  report(diags, CODE_IGNORED_LINE, at, "a state has no %s, so this line is ignored",
                         kind == LIST_DEFAULTS ? "defaults" : "buckets"),
                  "write +CVars=, +Min= or +Max=");
    } else if (bucket < 0) {
        report_unknown_bucket(diags, at, line->key);
    }
}

static void check_state_line(const file_check *check, const ini_line *line)
{
    diagnostics *diags = check->project->diags;
    place at = {check->file->source, line->number};
    if (line->op == '!' || line->op == '-' || !cvc_text_is_word(*line->key))
        return;
    if (strchr(line->key, '.')) {
        with_cure(diags,
                  report(diags, CODE_WRONG_ENTRY_FORM, at,
                         "a state sets only the cvars in its CVars list, so this line does nothing"),
                  "write +CVars=%s=%s", line->key, line->value);
        return;
    }
    check_list_key(check, line, true);
    bool is_reported =
        meant_list(arena_copy(diags->memory, cvc_slice_at(line->key, strcspn(line->key, "_")))) != NOT_A_LIST;
    if (!is_reported)
        with_cure(
            diags,
            report(diags, CODE_WRONG_ENTRY_FORM, at, "a state has no key '%s', so this line does nothing", line->key),
            "a state has only +CVars=, +Min= and +Max=");
}

static void check_other_line(const file_check *check, const ini_block *block, section_kind kind, const ini_line *line)
{
    diagnostics *diags = check->project->diags;
    const dialect *rules = check->project->dialect;
    place at = {check->file->source, line->number};
    bool is_new_list = is_list_key(line->key) && !is_cvars_key(line->key);
    if (kind == SECTION_PROFILE && rules->has_limits_and_states && !is_cvars_key(line->key))
        check_list_key(check, line, false);
    else if (kind == SECTION_PROFILE && is_new_list)
        with_cure(diags,
                  report(diags, CODE_IGNORED_LINE, at, "%s has no %s, so this line is ignored", rules->name, line->key),
                  "only the native dialect has defaults and limits; here, +CVars=%s fixes the value", line->value);
    else if (is_new_list)
        with_cure(diags,
                  report(diags, CODE_WRONG_ENTRY_FORM, at, "[%s] has no %s list, so this line sets a cvar named '%s'",
                         block->section, line->key, line->key),
                  "move it to a device profile");
}

static bool has_list_line(const ini_line *lines, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (is_list_key(lines[i].key) && is_assignment(&lines[i]))
            return true;
    return false;
}

/* The name in a header such as [Hot Sate], [HotState] or [State Hot]. NULL if it is no slip for a state's. */
static const char *meant_state(arena *memory, const char *header)
{
    static const char word[] = "State";
    const char *last_space = strrchr(header, ' ');
    cvc_slice name = {0};
    if (last_space && edit_distance(last_space + 1, word, 2) <= 2)
        name = cvc_slice_at(header, (size_t)(last_space - header));
    else if (has_suffix(header, word))
        name = cvc_slice_at(header, strlen(header) - strlen(word));
    else if (has_prefix(header, word) && strchr(" :_.", header[strlen(word)]) && header[strlen(word)])
        name = cvc_slice_of(header + strlen(word) + 1);
    while (name.length > 0 && strchr(" _.:", name.start[name.length - 1]))
        name.length--;
    return name.length > 0 ? arena_copy(memory, cvc_text_trim(name)) : NULL;
}

static void report_state_header(const file_check *check, const ini_block *block, const char *message)
{
    diagnostics *diags = check->project->diags;
    const char *meant = arena_format(diags->memory, "%s" STATE_SUFFIX, meant_state(diags->memory, block->section));
    finding *found = report(diags, CODE_UNKNOWN_SECTION, (place){check->file->source, block->number}, "%s", message);
    with_replacement(diags, with_cure(diags, found, "write [%s]", meant), block->section, meant);
    /* Any other header, such as [GameState] or [Hot Gate], may be one that the game's own code reads. */
    const char *last_word = strrchr(block->section, ' ');
    found->is_only_offered = !last_word || edit_distance(last_word, STATE_SUFFIX, 1) > 1;
}

static void check_state(const file_check *check, const ini_block *block, const ini_line *lines, bool is_at_home)
{
    diagnostics *diags = check->project->diags;
    const dialect *rules = check->project->dialect;
    place at = {check->file->source, block->number};
    if (!rules->has_limits_and_states)
        with_cure(
            diags,
            report(diags, CODE_IGNORED_LINE, at, "%s has no states, so [%s] does nothing", rules->name, block->section),
            "only the native dialect reads it");
    else if (!is_at_home)
        with_cure(diags,
                  report(diags, CODE_WRONG_FILE, at,
                         "[%s] does nothing here: it is read only from the DeviceProfiles ini", block->section),
                  "move it there");
    else if (has_suffix(block->section, " " STATE_SUFFIX) && meant_state(diags->memory, block->section))
        report_state_header(check, block, "the extra space is part of this state's name");
    for (uint32_t i = 0; rules->has_limits_and_states && is_at_home && i < block->count; i++)
        check_state_line(check, &lines[i]);
}

bool check_state_forms(const file_check *check, const ini_block *block)
{
    diagnostics *diags = check->project->diags;
    const char *header = block->section;
    const char *home;
    section_kind kind = classify_section(header, &home);
    bool is_at_home = same_name(check->type, "DeviceProfiles") || same_name(check->type, OVERLAY_TYPE);
    bool is_native = check->project->dialect->has_limits_and_states;
    bool may_be_state = kind == SECTION_OTHER && (is_state_header(header) || (is_at_home && is_native));
    bool has_cvars = kind == SECTION_PROFILE || kind == SECTION_LEVEL || kind == SECTION_CVARS;
    if (!may_be_state && !has_cvars)
        return false;
    const ini_line *lines = lines_of_block(check->file, block);
    if (has_cvars) {
        for (uint32_t i = 0; i < block->count; i++)
            if (!is_cvars_key(lines[i].key) && is_assignment(&lines[i]))
                check_other_line(check, block, kind, &lines[i]);
        return false;
    }
    bool has_lists = has_list_line(lines, block->count);
    if (is_state_header(header) && (has_lists || (is_at_home && is_native))) {
        check_state(check, block, lines, is_at_home);
        return true;
    }
    const char *meant = has_lists && !strchr(header, ']') ? meant_state(diags->memory, header) : NULL;
    if (meant)
        report_state_header(check, block,
                            "this header does not end in '" STATE_SUFFIX
                            "', so the section is no state and does nothing");
    return meant != NULL;
}
