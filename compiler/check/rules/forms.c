/* Compares headers, keys and names with those that boot looks for, to catch near misses. */
#include "check/rules/forms.h"

#include "base/near.h"
#include "base/replacements.h"
#include "check/rules/state_forms.h"
#include "project/platforms.h"
#include "syntax/stray_characters.h"
#include "syntax/texture_names.h"

/* The key of such a section that `key` is a slip for, or NULL. */
static const char *meant_key(arena *memory, section_kind kind, const char *key)
{
    static const struct {
        const char *name;
        section_kind kind;
        size_t most_edits;
    } keys[] = {
        {"CVars", SECTION_PROFILE, 1},      {"BaseProfileName", SECTION_PROFILE, 4},
        {"DeviceType", SECTION_PROFILE, 2}, {"FragmentIncludes", SECTION_PROFILE, 2},
        {"MatchProfile", SECTION_RULES, 2}, {TEXTURE_KEY, SECTION_PROFILE, 2},
    };
    cvc_bucket bucket;
    const char *rest = kind == SECTION_PROFILE && has_prefix(key, "CVars") ? key + strlen("CVars") : "";
    if (*rest && cvc_bucket_from_name(rest + !cvc_text_is_word(*rest), &bucket) == CVC_OK)
        return arena_format(memory, "CVars_%s", cvc_bucket_name(bucket));
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (same_name(key, keys[i].name))
            return NULL;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].kind == kind && edit_distance(key, keys[i].name, keys[i].most_edits) <= keys[i].most_edits)
            return keys[i].name;
    return NULL;
}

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
    } else if (!is_list && cvc_text_is_word(*line->key) && meant_key(diags->memory, kind, line->key)) {
        const char *meant = meant_key(diags->memory, kind, line->key);
        finding *found = report(diags, CODE_WRONG_ENTRY_FORM, at, "%s has no key '%s', so this line does nothing%s",
                                kind == SECTION_PROFILE ? "a profile" : "this section", line->key,
                                did_you_mean(diags->memory, meant));
        with_replacement(diags, found, line->key, meant);
    }
}

void check_entry_form(const file_check *check, const ini_block *block, section_kind kind, const ini_line *line)
{
    if (line->op == '!' || line->op == '-')
        return;
    bool continues_list = is_cvars_key(line->key) && line > check->file->lines.items + block->first &&
                          same_name(line[-1].key, line->key) && line[-1].op == line->op;
    if (continues_list)
        begin_parts(check->project->diags);
    report_wrong_form(check, block, kind, line);
    end_parts(check->project->diags);
}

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

void check_profile_header(const file_check *check, const ini_block *block)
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
    bool is_near = (name.length == strlen(header) && !strstr(header, "Device")) || edit_distance(header, meant, 2) <= 2;
    bool ends_in_name =
        name.length > 0 && cvc_text_is_word(name.start[name.length - 1]) && name.start[name.length - 1] != '_';
    with_replacement(diags, found, header, is_near && ends_in_name ? meant : NULL);
    /* A bare name may be a section that the game's own code reads. */
    bool is_bare = name.length == strlen(header);
    platform *reader = platform_named(check->project, check->platform);
    found->is_only_offered =
        is_bare && !has_engine_part(config_section(load_config(check->project, reader, "DeviceProfiles"), meant));
}

static bool is_key_of_section(const project *opened, const char *section, const char *key)
{
    const char *home;
    section_kind kind = classify_section(section, &home);
    if (kind == SECTION_CVARS)
        return strchr(key, '.') || !opened->dialect->needs_engine;
    if (kind == SECTION_RULES)
        return same_name(key, "MatchProfile");
    return has_suffix(key, "_MinGB") || has_prefix(key, "PerfIndex") || strstr(key, "iP") || strstr(key, "AppleTV");
}

void check_section_name(const file_check *check, const ini_block *block)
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
    bool is_slip = is_likely_slip(header, meant);
    if (fitting == 0 && !is_slip)
        return;
    finding *found =
        report(diags, CODE_UNKNOWN_SECTION, (place){check->file->source, block->number},
               "boot reads no section of this name, so it does nothing%s", did_you_mean(diags->memory, meant));
    with_replacement(diags, found, header, meant);
    found->is_only_offered = !is_slip || 2 * fitting <= block->count;
}

void check_level_header(const file_check *check, const ini_block *block)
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
