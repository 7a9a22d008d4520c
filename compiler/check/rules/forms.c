/* Compares headers, keys and names with those that boot looks for, to catch near misses. */
#include "check/rules/forms.h"

#include "base/findings/edits.h"
#include "base/near.h"
#include "check/checks.h"
#include "project/platforms.h"
#include "project/sections.h"
#include "syntax/texture_names.h"
#include "syntax/traps.h"

/* ---- States, and the lists of defaults and limits ---- */

static bool is_assignment(const ini_line *line)
{
    return line->op != '!' && line->op != '-' && strchr(line->value, '=');
}

/* For the key of a list whose bucket does not exist. */
static void report_unknown_bucket(diagnostics *diags, place at, const char *key)
{
    const char *written = bucket_of_list_key(key);
    const char *keys[CVC_BUCKET_COUNT];
    for (int i = 0; i < CVC_BUCKET_COUNT; i++)
        keys[i] = arena_format(diags->memory, "%.*s%s", (int)(written - key), key, cvc_bucket_name((cvc_bucket)i));
    guess meant = guess_name(key, keys, CVC_BUCKET_COUNT, AMONG_ALL);
    finding *found = report(diags, CODE_UNKNOWN_BUCKET, at, "there is no memory bucket '%s', so %s is never read%s",
                            written, key, did_you_mean(diags->memory, meant.name));
    with_cure(diags, found, "the buckets are Largest, Larger, Default, Smaller, Smallest and Tiniest");
    with_replacement(diags, found, key, meant.is_sure ? meant.name : NULL);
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
    const char *level = strchr(line->key, '@');
    bool is_list_of_level =
        level && is_list_key(arena_copy(diags->memory, cvc_slice_at(line->key, (size_t)(level - line->key))));
    if (kind == SECTION_PROFILE && is_list_of_level)
        with_cure(
            diags,
            report(diags, CODE_WRONG_ENTRY_FORM, at, "a profile has no list for one level, so this line does nothing"),
            "%sput the value in that level's section of the platform's Scalability ini",
            rules->has_limits_and_states ? "bound the cvar at every level with +Max= or +Min=, or " : "");
    else if (kind == SECTION_PROFILE && rules->has_limits_and_states && !is_cvars_key(line->key))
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
    if (last_space && guess_word(last_space, STATE_SUFFIX, AMONG_USUAL).name)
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
    found->is_only_offered = !last_word || !guess_word(last_word, STATE_SUFFIX, AMONG_SOME).name;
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

/* ---- The keys of other sections ---- */

bool check_platform_name(const file_check *check, place at, const char *name, const char *effect)
{
    const char *meant = misspelt_platform(check->project, name);
    if (meant)
        with_cure(check->project->diags,
                  report(check->project->diags, CODE_UNKNOWN_PLATFORM, at,
                         "'%s' would be a platform of its own, so %s %s%s", name, meant, effect,
                         did_you_mean(check->project->memory, meant)),
                  "correct the name, or list it under `platforms:` in cvarc.yaml");
    return meant != NULL;
}

static void report_wrong_form(const file_check *check, const ini_block *block, section_kind kind, const ini_line *line)
{
    diagnostics *diags = check->project->diags;
    place at = {check->file->source, line->number};
    cvc_bucket bucket;
    bool is_list = is_cvars_key(line->key);
    bool looks_like_cvar = cvc_text_is_word(*line->key) && strchr(line->key, '.') && !strchr(line->key, ' ');
    if (is_list && (kind == SECTION_LEVEL || kind == SECTION_CVARS)) {
        finding *found =
            report(diags, CODE_WRONG_ENTRY_FORM, at, "[%s] has no CVars list, so this line sets a cvar named '%s'",
                   block->section, line->key);
        with_cure(diags, with_cause(found, "no CVars list"), "write just %s", line->value);
    } else if (looks_like_cvar && kind == SECTION_PROFILE) {
        with_cure(diags,
                  report(diags, CODE_WRONG_ENTRY_FORM, at,
                         "a profile sets only the cvars in its CVars list, so this line does nothing"),
                  "write +CVars=%s=%s", line->key, line->value);
    } else if (kind == SECTION_PROFILE && is_list && has_prefix(line->value, "(" TEXTURE_GROUP_FIELD "=")) {
        finding *found = report(diags, CODE_WRONG_ENTRY_FORM, at,
                                "this is a texture group's entry, which does nothing in the list %s", line->key);
        with_cure(diags, found, "write +" TEXTURE_KEY "=");
    } else if (kind == SECTION_PROFILE && is_list && line->key[strlen("CVars")] &&
               cvc_bucket_from_name(line->key + strlen("CVars_"), &bucket) != CVC_OK) {
        report_unknown_bucket(diags, at, line->key);
    } else if (kind == SECTION_PROFILE && same_name(line->key, "DeviceType")) {
        check_platform_name(check, at, line->value, "does not get this profile");
    }
}

void check_entry_forms(const file_check *check, const ini_block *block, section_kind kind)
{
    const ini_line *lines = lines_of_block(check->file, block);
    for (const ini_line *line = lines; line < lines + block->count; line++) {
        if (strchr("!-@*", line->op) || line->is_leftover)
            continue;
        bool continues_list =
            is_cvars_key(line->key) && line > lines && same_name(line[-1].key, line->key) && line[-1].op == line->op;
        if (continues_list)
            begin_parts(check->project->diags);
        if (!check_key(check, block, kind, line))
            report_wrong_form(check, block, kind, line);
        end_parts(check->project->diags);
    }
}

/* ---- Headers ---- */

static bool has_profile_keys(const file_check *check, const ini_block *block)
{
    const ini_line *lines = lines_of_block(check->file, block);
    for (uint32_t i = 0; i < block->count; i++) {
        const char *key = lines[i].key;
        if (is_cvars_key(key) || (is_list_key(key) && strchr(lines[i].value, '=')) || same_name(key, "BaseProfileName"))
            return true;
    }
    return false;
}

static void check_profile_header(const file_check *check, const ini_block *block)
{
    diagnostics *diags = check->project->diags;
    const char *header = block->section;
    const char *home;
    /* Space or a stray character inside the brackets, or a comment after them, has a finding of its own. */
    if (cvc_text_trim(cvc_slice_of(header)).length < strlen(header) || strchr(header, ']') ||
        has_stray_character(header) || !has_profile_keys(check, block))
        return;
    size_t length = strlen(header) - (has_suffix(header, "DeviceProfile") ? strlen("DeviceProfile") : 0);
    cvc_slice name = cvc_text_trim(cvc_slice_at(header, header[length] ? length : strcspn(header, " ")));
    place at = {check->file->source, block->number};
    finding *found = NULL;
    if (classify_section(header, &home) == SECTION_OTHER)
        found =
            report(diags, CODE_PROFILE_HEADER, at,
                   "this header does not end in '" PROFILE_SUFFIX "', so the section is no profile and does nothing");
    else if (has_suffix(header, PROFILE_SUFFIX) && name.length + 1 < length)
        found =
            report(diags, CODE_PROFILE_HEADER, at, "the extra space is part of this profile's name, so it is not %.*s",
                   (int)name.length, name.start);
    if (!found)
        return;
    const char *meant = arena_format(diags->memory, "%.*s" PROFILE_SUFFIX, (int)name.length, name.start);
    with_cure(diags, found, "write [%s]", meant);
    /* Other words after the name, such as a misspelt "DeviceProfileFragment", leave more than one answer. */
    bool is_near =
        (name.length == strlen(header) && !strstr(header, "Device")) || guess_word(header, meant, AMONG_KEYWORDS).name;
    bool ends_in_name =
        name.length > 0 && cvc_text_is_word(name.start[name.length - 1]) && name.start[name.length - 1] != '_';
    with_replacement(diags, found, header, is_near && ends_in_name ? meant : NULL);
    /* A bare name may be a section that the game's own code reads. */
    bool is_bare = name.length == strlen(header);
    platform *reader = platform_named(check->project, check->platform);
    found->is_only_offered =
        is_bare && !has_engine_part(config_section(load_config(check->project, reader, "DeviceProfiles"), meant));
}

static void check_section_name(const file_check *check, const ini_block *block)
{
    diagnostics *diags = check->project->diags;
    const char *header = block->section;
    const char *meant = block->count > 0 ? misspelt_section(header, check->type) : NULL;
    if (!meant || cvc_text_trim(cvc_slice_of(header)).length < strlen(header))
        return;
    const ini_line *lines = lines_of_block(check->file, block);
    size_t fitting = 0;
    for (uint32_t i = 0; i < block->count; i++)
        fitting += is_key_of_section(check->project, meant, lines[i].key);
    /* A studio names its own classes after the engine's, with a prefix. */
    bool is_slip = guess_word(header, meant, AMONG_KEYWORDS).is_slip;
    if (fitting == 0 && !is_slip)
        return;
    finding *found =
        report(diags, CODE_UNKNOWN_SECTION, (place){check->file->source, block->number},
               "boot reads no section of this name, so it does nothing%s", did_you_mean(diags->memory, meant));
    with_replacement(diags, found, header, meant);
    found->is_only_offered = !is_slip || 2 * fitting <= block->count;
}

static void check_level_header(const file_check *check, const ini_block *block)
{
    diagnostics *diags = check->project->diags;
    const char *header = block->section;
    size_t length = strlen(header);
    while (length > 0 && strchr("0123456789 _", header[length - 1]))
        length--;
    const char *name = arena_copy(diags->memory, cvc_slice_at(header, length));
    if (block->count > 0 && has_suffix(name, "Quality") && !strpbrk(name, "@/ ") &&
        strchr(lines_of_block(check->file, block)->key, '.'))
        with_cure(diags,
                  report(diags, CODE_UNREAD_LEVEL, (place){check->file->source, block->number},
                         "[%s] is never read: it has no '@' and level", header),
                  "write [%s@N], with the level's number for N", name);
}

void check_header_form(const file_check *check, const ini_block *block, bool is_read)
{
    size_t known_faults = check->project->diags->findings.count;
    if (same_name(check->type, "DeviceProfiles") && *block->section != '/')
        check_profile_header(check, block);
    if (!is_read)
        check_section_name(check, block);
    if (!is_read && same_name(check->type, "Scalability"))
        check_level_header(check, block);
    const char *header = block->section;
    bool has_own_finding = check->project->diags->findings.count > known_faults || strchr(header, ']') ||
                           cvc_text_trim(cvc_slice_of(header)).length < strlen(header) || has_stray_character(header);
    if (!is_read && !has_own_finding)
        check_keys_of_unread_section(check, block);
}

void check_added_file(check_run *run, const ini_file *file, const char *type)
{
    file_check check = {.run = run, .project = run->project, .file = file, .platform = "", .type = type};
    bool is_overlay = same_name(type, OVERLAY_TYPE);
    EACH(const ini_block, block, file->blocks) {
        const char *home;
        section_kind kind = classify_section(block->section, &home);
        /* An overlay's model reports the headers that it cannot use. */
        if (!is_overlay)
            check_header_form(&check, block, kind != SECTION_OTHER);
        bool is_read = is_overlay || same_name(home, type);
        if (is_read && !check_state_forms(&check, block))
            check_entry_forms(&check, block, kind);
    }
}
