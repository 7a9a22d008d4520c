/* The keys that the engine reads from boot's sections. One table tells a misspelt key, a key in the wrong section and
 * a line that has run into the next. */
#include "check/rules/forms.h"
#include "model/textures.h"
#include "project/layers/layer_names.h"
#include "syntax/traps.h"

#define THRESHOLDS_KEY "PerfIndexThresholds_"

typedef enum key_home { IN_PROFILE, IN_RULES, IN_SCALABILITY_SETTINGS, IN_MEMORY_BUCKETS, IN_NO_HOME } key_home;

static const struct {
    const char *section; /* NULL where there are many. */
    const char *type;
} HOMES[IN_NO_HOME] = {
    [IN_PROFILE] = {NULL, "DeviceProfiles"},
    [IN_RULES] = {ANDROID_RULES, "DeviceProfiles"},
    [IN_SCALABILITY_SETTINGS] = {"ScalabilitySettings", "Scalability"},
    [IN_MEMORY_BUCKETS] = {"PlatformMemoryBuckets", "Engine"},
};

typedef struct engine_key {
    const char *name;
    bool (*fits)(const char *key, const char *name);
    key_home home;
    bool is_telltale;       /* No other system has such a key, so it is out of place in any other section. */
    const char *other_name; /* What people write for it. May be NULL. */
} engine_key;

static const engine_key KEYS[] = {
    {"CVars", same_name, IN_PROFILE, false, "ConsoleVariables"},
    {"CVars_", has_prefix, IN_PROFILE, false, NULL},
    {"BaseProfileName", same_name, IN_PROFILE, false, "BaseProfile"},
    {"BaseProfileName", same_name, IN_PROFILE, false, "ProfileName"},
    {"BaseProfileName", same_name, IN_PROFILE, false, "Parent"},
    {"DeviceType", same_name, IN_PROFILE, false, NULL},
    {"FragmentIncludes", same_name, IN_PROFILE, false, NULL},
    {"OverrideFragmentIncludes", same_name, IN_PROFILE, false, NULL},
    {"MatchingRules", same_name, IN_PROFILE, false, NULL},
    {TEXTURE_KEY, same_name, IN_PROFILE, true, NULL},
    {"TextureLODSettings", same_name, IN_PROFILE, false, NULL},
    {"MeshLODSettings", same_name, IN_PROFILE, false, NULL},
    {"TextureGroupOptionalQualityLevel", same_name, IN_PROFILE, false, NULL},
    {"bIsVisibleForAssets", same_name, IN_PROFILE, false, NULL},
    {"PreviewAllowlistCVars", same_name, IN_PROFILE, false, NULL},
    {"PreviewDenylistCVars", same_name, IN_PROFILE, false, NULL},
    {"MatchProfile", same_name, IN_RULES, true, NULL},
    {THRESHOLDS_KEY, has_prefix, IN_SCALABILITY_SETTINGS, true, NULL},
    {"PerfIndexValues_ResolutionQuality", same_name, IN_SCALABILITY_SETTINGS, true, NULL},
    {"MemoryBucket_MinGB", has_suffix, IN_MEMORY_BUCKETS, true, NULL},
};

static const engine_key *find_key(const char *key)
{
    for (const engine_key *known = KEYS; known < KEYS + COUNT_OF(KEYS); known++)
        if (known->fits(key, known->name))
            return known;
    return NULL;
}

static key_home home_of_section(const char *section, section_kind kind)
{
    if (kind == SECTION_PROFILE)
        return IN_PROFILE;
    if (kind == SECTION_RULES)
        return IN_RULES;
    for (key_home home = IN_SCALABILITY_SETTINGS; home < IN_NO_HOME; home++)
        if (same_name(section, HOMES[home].section))
            return home;
    return IN_NO_HOME;
}

bool is_key_of_section(const project *opened, const char *section, const char *key)
{
    const char *type;
    section_kind kind = classify_section(section, &type);
    key_home home = home_of_section(section, kind);
    if (kind == SECTION_CVARS)
        return strchr(key, '.') || !opened->dialect->needs_engine;
    if (home == IN_NO_HOME) /* The mappings of Apple's models. */
        return strstr(key, "iP") || strstr(key, "AppleTV");
    return find_key(key) && find_key(key)->home == home;
}

/* ---- A key that is read elsewhere ---- */

static const char *section_of_home(const file_check *check, key_home home)
{
    if (home == IN_RULES && check->project->dialect->has_plain_rule_sections)
        return "[PLATFORM" RULES_SUFFIX "]";
    if (home == IN_PROFILE)
        return "a [NAME" PROFILE_SUFFIX "]";
    return arena_format(check->project->memory, "[%s]", HOMES[home].section);
}

static finding *report_misplaced(const file_check *check, const ini_block *block, const ini_line *line,
                                 const char *what, key_home home)
{
    diagnostics *diags = check->project->diags;
    bool is_in_its_file = same_name(check->type, HOMES[home].type);
    finding *found =
        report(diags, is_in_its_file ? CODE_WRONG_ENTRY_FORM : CODE_WRONG_FILE,
               (place){check->file->source, line->number}, "nothing reads %s from [%s]%s, so this line has no effect",
               what, block->section, is_in_its_file ? "" : " in this file");
    const char *path = usual_layer_path(diags->memory, check->platform, HOMES[home].type);
    bool is_entry =
        home == IN_RULES || is_list_key(line->key) || is_texture_key(line->key) || is_includes_key(line->key);
    bool lacks_plus = is_entry && line->op == '=' && !check->project->dialect->reads_as_meant;
    return with_cure(diags, with_cause(found, block->section), "move it to %s%s%s%s", section_of_home(check, home),
                     is_in_its_file ? "" : " in ", is_in_its_file ? "" : path,
                     lacks_plus ? ", with a '+' in front" : "");
}

/* TEXTUREGROUP_World=(...) is how early engines had it. Sample games still carry a whole table of them, which nobody
 * means anything by. */
static void report_old_texture_entry(const file_check *check, const ini_block *block, const ini_line *line)
{
    enum { WHOLE_TABLE = 8 };
    const ini_line *lines = lines_of_block(check->file, block);
    size_t own = (size_t)(line - lines);
    size_t nearby = 0;
    for (size_t i = own > WHOLE_TABLE ? own - WHOLE_TABLE : 0; i < block->count && i <= own + WHOLE_TABLE; i++)
        nearby += has_prefix(lines[i].key, TEXTURE_GROUP_PREFIX);
    diagnostics *diags = check->project->diags;
    finding *found = report_misplaced(check, block, line, "texture groups", IN_PROFILE);
    with_cure(diags, found, "write +" TEXTURE_KEY "=(Group=%s,...) under a [NAME" PROFILE_SUFFIX "] in %s", line->key,
              usual_layer_path(diags->memory, "", HOMES[IN_PROFILE].type));
    if (nearby >= WHOLE_TABLE)
        found->severity = SEVERITY_NOTE;
}

/* Whether the line belongs under a header that failed, which has a finding of its own. */
static bool follows_failed_header(const file_check *check, const ini_block *block, const ini_line *line)
{
    const ini_file *file = check->file;
    size_t first = 0;
    for (size_t beyond = file->unusual_lines.count; first < beyond;) {
        size_t middle = first + (beyond - first) / 2;
        if (file->unusual_lines.items[middle].number <= block->number)
            first = middle + 1;
        else
            beyond = middle;
    }
    enum { MOST_SEARCHED = 100 };
    for (size_t i = first; i < file->unusual_lines.count && i < first + MOST_SEARCHED; i++) {
        const logical_line *odd = &file->unusual_lines.items[i];
        if (odd->number > line->number)
            break;
        if (is_like_header(odd->raw))
            return true;
    }
    return false;
}

/* ---- A key that is read nowhere ---- */

list_kind meant_list(const char *stem)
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
    for (list_kind kind = NOT_A_LIST; kind-- > LIST_CVARS;)
        if (guess_word(stem, LIST_KEYS[kind], kind == LIST_DEFAULTS ? AMONG_ALL : AMONG_SOME).name)
            return kind;
    return NOT_A_LIST;
}

/* Whether the key is one of a profile's lists, or a slip for one of those that only native has. */
static bool is_like_list_key(const project *opened, const char *key)
{
    const char *stem = arena_copy(opened->memory, cvc_slice_at(key, strcspn(key, "_")));
    list_kind meant = opened->dialect->has_limits_and_states ? meant_list(stem) : NOT_A_LIST;
    return is_list_key(key) || (meant != NOT_A_LIST && meant != LIST_CVARS);
}

static guess meant_key(arena *memory, key_home home, const char *key)
{
    cvc_bucket bucket;
    const char *rest = home == IN_PROFILE && has_prefix(key, "CVars") ? key + strlen("CVars") : "";
    if (*rest && cvc_bucket_from_name(rest + !cvc_text_is_word(*rest), &bucket) == CVC_OK)
        return (guess){.name = arena_format(memory, "CVars_%s", cvc_bucket_name(bucket)), .is_sure = true};
    name_list names = {0};
    for (const engine_key *known = KEYS; known < KEYS + COUNT_OF(KEYS); known++) {
        if (known->home == home && known->other_name && same_name(key, known->other_name))
            return (guess){.name = known->name, .is_sure = true};
        if (known->home == home && known->fits == same_name)
            PUSH(memory, names, known->name);
    }
    for (cvc_bucket each = 0; home == IN_MEMORY_BUCKETS && each < CVC_BUCKET_TINIEST; each++)
        PUSH(memory, names, arena_format(memory, "%sMemoryBucket_MinGB", cvc_bucket_name(each)));
    const char *group_name = strchr(key, '_');
    if (home == IN_SCALABILITY_SETTINGS && group_name)
        PUSH(memory, names, arena_format(memory, THRESHOLDS_KEY "%s", group_name + 1));
    return guess_name(key, names.items, names.count, AMONG_KEYWORDS);
}

static void report_unread_key(const file_check *check, const ini_block *block, const ini_line *line, key_home home)
{
    diagnostics *diags = check->project->diags;
    guess meant = meant_key(diags->memory, home, line->key);
    /* Versions differ in what else they keep beside the buckets. */
    if (!meant.name && home == IN_MEMORY_BUCKETS)
        return;
    finding *found =
        report(diags, CODE_WRONG_ENTRY_FORM, (place){check->file->source, line->number},
               "%s has no key '%s', so this line does nothing%s", home == IN_PROFILE ? "a profile" : "this section",
               line->key, did_you_mean(diags->memory, meant.name));
    with_replacement(diags, found, line->key, meant.name);
    found->is_only_offered = !meant.is_sure;
    if (!meant.name)
        with_cure(diags, with_cause(found, home == IN_PROFILE ? line->key : block->section),
                  "%s; if your own code reads this key, put `; cvarc: allow wrong-entry-form` above the line",
                  home == IN_PROFILE ? "to set a cvar, write +CVars=name=value" : "move the line, or delete it");
}

static void check_thresholds_group(const file_check *check, const ini_line *line)
{
    const char *name = line->key + strlen(THRESHOLDS_KEY);
    const model_list *models = &check->run->models;
    /* The sections of a group that is not known have a finding of their own. */
    const char *first_level = arena_format(check->project->memory, "%s@0", name);
    EACH(const model *const, built, *models)
        if (find_group(*built, cvc_slice_of(name)) || config_section((*built)->scalability, first_level))
            return;
    if (models->count == 0 || check->run->has_named_platforms)
        return;
    diagnostics *diags = check->project->diags;
    name_list groups = {0};
    EACH(group *const, known, models->items[0]->groups)
        PUSH(diags->memory, groups, (*known)->name);
    guess meant = guess_name(name, groups.items, groups.count, AMONG_USUAL);
    finding *found = report(diags, CODE_WRONG_ENTRY_FORM, (place){check->file->source, line->number},
                            "there is no group '%s', so auto-detect never reads these thresholds%s", name,
                            did_you_mean(diags->memory, meant.name));
    with_cure(diags, found, "each group has thresholds of its own; the groups are %s",
              join_names(diags->memory, &groups, 16));
    if (meant.is_sure)
        with_replacement(diags, found, line->key, arena_format(diags->memory, THRESHOLDS_KEY "%s", meant.name));
}

/* ---- A line that has run into the next ---- */

static bool is_in_name(char character)
{
    return cvc_text_is_word(character) || character == '.';
}

/* Where an entry of the engine's starts, that ends at this equals sign. May be NULL. */
static const char *engine_entry_before(const char *value, const char *equals)
{
    const char *word = equals;
    while (word > value && cvc_text_is_word(word[-1]))
        word--;
    char key[64];
    for (const char *start = word; start < equals; start++) {
        if ((size_t)(equals - start) >= sizeof key || !is_capital(*start))
            continue;
        memcpy(key, start, (size_t)(equals - start));
        key[equals - start] = '\0';
        const engine_key *known = find_key(key);
        bool ends_cvar_name = word > value && word[-1] == '.' && start == word;
        if (known && known->fits != has_suffix && !ends_cvar_name)
            return start - (start > value && strchr("+-!", start[-1]));
    }
    return NULL;
}

/* As in "1r.VSync=0": a number or a word for one, and straight after it the name of a cvar. */
static const char *cvar_entry_after(const char *value)
{
    static const char *const words[] = {"True", "False"};
    size_t length = strspn(value + (*value == '-'), "0123456789.");
    length += length > 0 && *value == '-';
    for (size_t i = 0; i < COUNT_OF(words); i++)
        length = has_prefix(value, words[i]) ? strlen(words[i]) : length;
    const char *end = value + length;
    while (is_in_name(*end))
        end++;
    bool names_cvar = memchr(value + length, '.', (size_t)(end - value) - length) != NULL;
    return length > 0 && names_cvar && *end == '=' ? value + length : NULL;
}

static const char *header_after(arena *memory, const char *value)
{
    const char *open = strrchr(value, '[');
    const char *type;
    if (!open || open == value || !has_suffix(open, "]"))
        return NULL;
    const char *name = arena_copy(memory, cvc_slice_at(open + 1, strlen(open) - 2));
    return classify_section(name, &type) == SECTION_OTHER ? NULL : open;
}

/* The end of the line's value, if that was meant as a line of its own. */
static const char *next_line_in(arena *memory, const ini_line *line, section_kind kind)
{
    const char *value = line->value;
    const char *equals = is_list_key(line->key) ? strchr(value, '=') : NULL;
    value = equals ? equals + 1 : value;
    const char *mark = value + strcspn(value, "=[;\"");
    /* A texture entry has a check of its own, and what is quoted or a comment may hold anything. */
    if (line->was_quoted || *line->value == '(' || (*mark != '=' && *mark != '['))
        return NULL;
    if (*mark == '[')
        return header_after(memory, value);
    const char *entry = engine_entry_before(value, mark);
    if (!entry && (equals || has_cvar_keys(kind)))
        entry = cvar_entry_after(value);
    return entry == value ? NULL : entry;
}

/* A text may hold an equals sign, so what starts like no entry of the engine's must be a cvar that is known. */
static bool is_surely_a_line(const file_check *check, const char *text)
{
    const char *name = arena_copy(check->project->memory, cvc_slice_at(text, strcspn(text, "=")));
    bool is_known = *name == '[' || !strchr(name, '.') || has_prefix(name, "r.");
    EACH(const model *const, built, check->run->models)
        is_known |= find_cvar(*built, name) != NULL;
    return is_known;
}

static bool check_joined_lines(const file_check *check, const ini_line *line, section_kind kind)
{
    diagnostics *diags = check->project->diags;
    const char *next = next_line_in(diags->memory, line, kind);
    place at = {check->file->source, line->number};
    next = next && is_surely_a_line(check, next) ? next : NULL;
    const char *written = next ? arena_copy(diags->memory, source_line(diags->memory, at)) : NULL;
    const char *joint = next ? strstr(written + 1, next) : NULL;
    /* Otherwise a backslash or a brace joined them, which has a finding of its own. */
    if (!joint)
        return false;
    finding *found = report(diags, CODE_JOINED_LINE, at, "a line break is missing, so '%s' is part of this value",
                            clipped(diags->memory, next, 100));
    uint32_t start = line_span(diags->memory, at).start;
    text_span gap = {start + (uint32_t)(joint - written), start + (uint32_t)(joint - written)};
    while (cvc_text_is_space(written[gap.start - start - 1]))
        gap.start--;
    with_cure(diags, with_edit(diags, found, (text_edit){at.file, gap, line_end_of(at.file)}),
              "put that on a line of its own");
    return true;
}

/* ---- One line, and one section that boot does not read ---- */

bool check_key(const file_check *check, const ini_block *block, section_kind kind, const ini_line *line)
{
    if (check_joined_lines(check, line, kind))
        return true;
    key_home here = home_of_section(block->section, kind);
    bool may_be_cvar = here == IN_NO_HOME && strchr(line->key, '.');
    if (may_be_cvar || !cvc_text_is_word(*line->key) || has_stray_character(line->key))
        return false;
    const engine_key *known = find_key(line->key);
    if (known && known->home == here) {
        if (known->fits == has_prefix && here == IN_SCALABILITY_SETTINGS)
            check_thresholds_group(check, line);
        bool may_misspell_bucket =
            here == IN_MEMORY_BUCKETS && meant_key(check->project->memory, here, line->key).is_slip;
        if (may_misspell_bucket)
            report_unread_key(check, block, line, here);
        return may_misspell_bucket;
    }
    /* A cvar in a profile, and a list among cvars, have messages of their own. So have native's further lists. */
    bool is_judged_by_form = here == IN_PROFILE ? strchr(line->key, '.') || is_like_list_key(check->project, line->key)
                                                : has_cvar_keys(kind) && is_list_key(line->key);
    bool is_old_texture_entry = has_prefix(line->key, TEXTURE_GROUP_PREFIX) && *line->value == '(';
    bool is_unknown = !known && !is_old_texture_entry;
    if (is_judged_by_form || (is_unknown && here == IN_NO_HOME) || follows_failed_header(check, block, line))
        return false;
    if (known)
        report_misplaced(check, block, line, line->key, known->home);
    else if (is_old_texture_entry && here != IN_PROFILE)
        report_old_texture_entry(check, block, line);
    else
        report_unread_key(check, block, line, here);
    return true;
}

void check_keys_of_unread_section(const file_check *check, const ini_block *block)
{
    const char *section = block->section;
    bool is_texture_root = same_name(section, TEXTURE_SETTINGS_SECTION) || same_name(section, TEXTURE_PROFILE_SECTION);
    /* The class of a game or a plugin may read whatever it likes. */
    bool is_foreign_class = *section == '/' && !has_prefix(section, "/Script/Engine.") &&
                            !has_suffix(section, "RuntimeSettings") && !has_suffix(section, "TargetSettings");
    if (is_foreign_class || (is_texture_root && same_name(check->type, HOMES[IN_PROFILE].type)))
        return;
    const ini_line *lines = lines_of_block(check->file, block);
    for (const ini_line *line = lines; line < lines + block->count; line++) {
        const engine_key *known = strchr("-!@*", line->op) ? NULL : find_key(line->key);
        bool is_out_of_place = known && (known->is_telltale || (*section == '/' && is_cvars_key(line->key)));
        if (is_out_of_place && !follows_failed_header(check, block, line))
            report_misplaced(check, block, line, line->key, known->home);
    }
}
