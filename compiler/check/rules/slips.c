/* Misspelt cvars, and values that are no numbers, judged by the tree's other lines where no schema declares the cvar.
 */
#include "base/near.h"
#include "check/checks.h"
#include "check/rules/vocabulary.h"
#include "project/load.h"
#include "project/sections.h"
#include "syntax/traps.h"

/* ---- What the lines say. This goes by the parsed files, since a model lacks the lines that lost ---- */

typedef enum value_shape {
    SHAPE_NUMBER, /* Or a word for one, such as True. */
    SHAPE_LIST,   /* Numbers with commas between them, and no decimal comma. */
    SHAPE_TEXT,
    SHAPE_TRAPPED, /* A trap made it, and has a finding of its own. */
    SHAPE_COUNT
} value_shape;

typedef struct cvar_usage {
    const char *name;
    uint32_t project_lines[SHAPE_COUNT], engine_lines[SHAPE_COUNT];
    place number_at; /* A line that gives it a number: the engine's, if it has one. */
} cvar_usage;

typedef VECTOR(cvar_usage *) usage_list;

typedef struct usage_census {
    project *project;
    map by_name;
    usage_list found;
} usage_census;

static value_shape shape_of_value(cvc_slice written)
{
    bool is_one_digit = written.length == 1 && cvc_text_is_digit(written.start[0]);
    if (is_one_digit || cvc_value_fits(cvc_text_unquote(written), CVC_TYPE_FLOAT))
        return SHAPE_NUMBER;
    if (memchr(written.start, '=', written.length) || has_stray_character(written.start))
        return SHAPE_TRAPPED;
    cvc_slice rest = written;
    cvc_slice first;
    bool is_list = cvc_text_cut(&rest, ',', &first) && rest.length > 0 && cvc_value_fits(first, CVC_TYPE_FLOAT);
    return is_list && !has_decimal_comma(written) ? SHAPE_LIST : SHAPE_TEXT;
}

static uint32_t count_lines(const uint32_t lines[SHAPE_COUNT])
{
    uint32_t count = 0;
    for (size_t shape = 0; shape < SHAPE_COUNT; shape++)
        count += lines[shape];
    return count;
}

static void count_line(usage_census *all, cvc_slice name, const char *value, place at)
{
    arena *memory = all->project->memory;
    map_slot *slot = map_insert_copy(memory, &all->by_name, name);
    cvar_usage *usage = slot->pointer;
    if (!usage) {
        usage = slot->pointer = NEW(memory, cvar_usage);
        *usage = (cvar_usage){.name = slot->key};
        PUSH(memory, all->found, usage);
    }
    value_shape shape = shape_of_value(without_trailing_comment(value));
    uint32_t *lines = at.file->is_engine ? usage->engine_lines : usage->project_lines;
    if (lines[shape]++ == 0 && shape == SHAPE_NUMBER && !usage->number_at.file)
        usage->number_at = at;
}

static void survey_block(usage_census *all, const ini_file *file, const ini_block *block)
{
    section_role role = role_of_section(all->project, "", block->section);
    bool keys_are_cvars = has_cvar_keys(role.kind) || same_name(block->section, "CVars");
    if (!keys_are_cvars && !has_cvar_lists(role.kind))
        return;
    const ini_line *lines = lines_of_block(file, block);
    for (uint32_t i = 0; i < block->count; i++) {
        const ini_line *line = &lines[i];
        place at = {file->source, line->number};
        if (line->op == '-' || line->op == '!' || line->is_leftover)
            continue;
        if (keys_are_cvars) {
            count_line(all, cvc_slice_of(line->key), line->value, at);
        } else if (is_list_key(line->key)) {
            const char *equals = strchr(line->value, '=');
            if (equals)
                count_line(all, cvc_slice_at(line->value, (size_t)(equals - line->value)), equals + 1, at);
        }
    }
}

static void survey_files(usage_census *all, const ini_files *files, bool of_engine)
{
    for (size_t i = 0; i < files->count; i++) {
        const ini_file *file = files->items[i];
        bool is_repeat = i > 0 && strcmp(files->items[i - 1]->source->path, file->source->path) == 0;
        if (is_repeat || file->source->is_engine != of_engine)
            continue;
        EACH(const ini_block, block, file->blocks)
            survey_block(all, file, block);
    }
}

/* Counts the lines of every file that has been read, for whatever platform, and whether or not they win. */
static usage_census survey_usage(project *opened)
{
    ini_files files = parsed_files(opened);
    usage_census all = {.project = opened};
    survey_files(&all, &files, true);
    survey_files(&all, &files, false);
    return all;
}

/* ---- Names and values that stand out ---- */

/* A cvar whose name or whose values may be slips. */
typedef struct suspect {
    const cvar_usage *usage;
    const char *meant; /* NULL if the name is in order. */
    bool is_sure;      /* That name is known, and no other is as near. */
    const retired_cvar *retired;
    bool has_successor; /* The project sets that too. */
} suspect;

typedef VECTOR(suspect) suspect_list;

typedef struct known_names {
    map by_name;
    near_index index, engines;
    vocabulary words;
} known_names;

static bool is_engines(const cvar_usage *usage)
{
    return count_lines(usage->engine_lines) > 0;
}

static bool is_known(const cvar_usage *usage)
{
    return is_engines(usage) || count_lines(usage->project_lines) > 1;
}

static known_names index_known(arena *memory, const usage_census *usages)
{
    known_names known = {.by_name = usages->by_name};
    name_list names = {0};
    name_list engines = {0};
    name_list all_names = {0};
    EACH(cvar_usage *const, usage, usages->found) {
        PUSH(memory, all_names, (*usage)->name);
        if (!is_known(*usage) || is_mangled((*usage)->name))
            continue;
        PUSH(memory, names, (*usage)->name);
        if (is_engines(*usage))
            PUSH(memory, engines, (*usage)->name);
    }
    known.engines = index_names(memory, &engines);
    known.index = index_names(memory, &names);
    known.words = vocabulary_of(memory, &all_names);
    return known;
}

/* A name on several lines may have been pasted, but only the engine's own names can outvote it. */
static suspect judge_name(arena *memory, const known_names *known, const cvar_usage *usage)
{
    const char *name = usage->name;
    bool is_pasted = is_known(usage);
    guess nearest = guess_in_index(name, is_pasted ? &known->engines : &known->index, AMONG_SOME);
    /* Other prefixes come in families, but no cvar is a group's under another prefix. */
    bool is_for_group = nearest.name && has_prefix(nearest.name, "sg.") && !has_prefix(name, "sg.");
    if (is_for_group || nearest.is_slip)
        return (suspect){.usage = usage, .meant = nearest.name, .is_sure = nearest.is_sure || is_for_group};
    const char *farther = nearest.name ? NULL : guess_by_syllable(name, &known->engines);
    if (farther)
        return (suspect){.usage = usage, .meant = farther};
    bool has_own_prefix = strcspn(name, ".") <= strlen("fx");
    const cvar_usage *prefixed = has_own_prefix ? NULL : map_get(&known->by_name, arena_format(memory, "r.%s", name));
    if (prefixed && (is_pasted ? is_engines(prefixed) : is_known(prefixed)))
        return (suspect){.usage = usage, .meant = prefixed->name, .is_sure = !is_pasted};
    return (suspect){.usage = usage, .meant = is_pasted ? NULL : with_word_corrected(&known->words, name)};
}

static bool is_set_by_project(const known_names *known, const char *name)
{
    const cvar_usage *usage = name ? map_get(&known->by_name, name) : NULL;
    return usage && count_lines(usage->project_lines) > 0;
}

static suspect judge_usage(const project *opened, const known_names *known, const cvar_usage *usage)
{
    if (is_engines(usage))
        return (suspect){.usage = usage};
    const retired_cvar *retired = retired_in(opened->dialect, usage->name);
    if (!retired)
        return judge_name(opened->memory, known, usage);
    bool has_successor =
        is_set_by_project(known, retired->successor) || is_set_by_project(known, retired->second_successor);
    return (suspect){.usage = usage, .retired = retired, .has_successor = has_successor};
}

static suspect_list find_suspects(project *opened)
{
    usage_census usages = survey_usage(opened);
    known_names known = index_known(opened->memory, &usages);
    suspect_list suspects = {0};
    EACH(cvar_usage *const, usage, usages.found) {
        suspect found = judge_usage(opened, &known, *usage);
        if (found.meant || found.retired || (*usage)->project_lines[SHAPE_TEXT] > 0)
            PUSH(opened->memory, suspects, found);
    }
    return suspects;
}

static void report_name(diagnostics *diags, const setting *item, const suspect *doubt)
{
    const char *name = item->cvar->name;
    const char *witnesses = is_known(doubt->usage) ? "line of the engine's" : "other line";
    finding *found = report(diags, CODE_UNKNOWN_CVAR, item->at, "no %s names '%s'%s", witnesses, name,
                            did_you_mean(diags->memory, doubt->meant));
    with_cause(found, name);
    with_cure(diags, found,
              "correct the name; if this cvar does exist, put `; cvarc: allow unknown-cvar` above the line");
    if (doubt->is_sure)
        with_replacement(diags, found, name, doubt->meant);
}

/* Beside its successor, or with none, the line is only left over. */
static void report_retired(const project *opened, const setting *item, const suspect *doubt)
{
    diagnostics *diags = opened->diags;
    const retired_cvar *retired = doubt->retired;
    finding *found = report(diags, CODE_UNKNOWN_CVAR, item->at, "%s no longer reads %s, so this line does nothing",
                            opened->dialect->name, retired->name);
    with_cause(found, retired->name);
    if (doubt->has_successor || !retired->successor) {
        with_cure(diags, found, "delete the line")->severity = SEVERITY_NOTE;
        return;
    }
    with_cure(diags, found, "set %s%s%s instead, whose values may differ, or delete the line", retired->successor,
              retired->second_successor ? " or " : "", retired->second_successor ? retired->second_successor : "");
}

static bool takes_numbers(const cvar_usage *usage)
{
    const uint32_t *engine = usage->engine_lines;
    const uint32_t *own = usage->project_lines;
    if (engine[SHAPE_TEXT] + engine[SHAPE_LIST] + own[SHAPE_LIST] > 0)
        return false;
    return engine[SHAPE_NUMBER] > 0 || own[SHAPE_NUMBER] >= own[SHAPE_TEXT];
}

static bool has_any_suffix(const char *name, const char *const *suffixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (has_suffix(name, suffixes[i]))
            return true;
    return false;
}

/* For when no other line tells: "1,2" may be a list of two. */
static bool is_surely_fraction(const cvar_usage *usage, cvc_slice text)
{
    static const char *const of_fractions[] = {"Scale",      "Factor",  "Bias",     "Multiplier", "Threshold",
                                               "Percentage", "Density", "Radius",   "Intensity",  "Gamma",
                                               "Sharpen",    "Amount",  "Strength", "Fraction"};
    static const char *const of_lists[] = {"s", "List", "Range", "Order", "Offset", "Position"};
    if (usage->engine_lines[SHAPE_TEXT] + usage->engine_lines[SHAPE_LIST] + usage->project_lines[SHAPE_LIST] > 0)
        return false;
    const char *fraction = (const char *)memchr(text.start, ',', text.length) + 1;
    bool has_leading_zero = fraction[0] == '0' && cvc_text_is_digit(fraction[1]);
    if (has_leading_zero || has_any_suffix(usage->name, of_fractions, COUNT_OF(of_fractions)))
        return true;
    bool is_below_one = cvc_value_parse_int(text) == 0 && cvc_value_parse_int(cvc_slice_of(fraction)) != 0;
    return is_below_one && usage->project_lines[SHAPE_TEXT] == 1 &&
           !has_any_suffix(usage->name, of_lists, COUNT_OF(of_lists));
}

/* "Ture" or "Tru". A slip for False reads as 0 all the same. */
static bool is_misspelt_true(const char *text)
{
    return guess_word(text, "True", AMONG_SOME).name && !same_name(text, "True") && !text[strspn(text, "TtRrUuEe")] &&
           strpbrk(text, "Uu");
}

/* "60fps" and "2 (high)" read as the number that was meant; "1O24", "0..5" and "2k" do not. */
static bool starts_with_meant_number(const char *text)
{
    const char *digits = text + (*text == '-');
    const char *rest = digits + strspn(digits, "0123456789.");
    const char *first_point = memchr(digits, '.', (size_t)(rest - digits));
    bool has_second_point = first_point && memchr(first_point + 1, '.', (size_t)(rest - first_point - 1));
    bool is_followed_by_remark = cvc_text_is_space(*rest) && !cvc_text_is_digit(*skip_blanks(rest));
    bool is_scaled = same_name(rest, "k") || same_name(rest, "G") || same_name(rest, "GB");
    return rest > digits && !has_second_point && !is_scaled && (is_followed_by_remark || !strpbrk(rest, "0123456789"));
}

/* "1O24". */
static bool has_letter_for_zero(const char *text)
{
    return cvc_text_is_digit(*text) && !text[strspn(text, "0123456789.Oo")] && strpbrk(text, "Oo");
}

/* Unreal's renderer and its project settings take numbers for what a menu calls Low or High. */
static bool is_menu_word(const dialect *rules, const setting *item, const char *text)
{
    static const char *const words[] = {"Low", "Medium", "High", "Epic", "Ultra", "Cinematic"};
    bool is_unreals = rules->needs_engine && (has_prefix(item->cvar->name, "r.") || *item->list->name == '/');
    for (size_t i = 0; is_unreals && i < COUNT_OF(words); i++)
        if (same_name(text, words[i]))
            return true;
    return false;
}

static void check_value(const project *opened, const setting *item, const cvar_usage *usage)
{
    diagnostics *diags = opened->diags;
    cvc_slice text = written_text(item);
    const char *word = arena_copy(diags->memory, text);
    bool is_comment_alone = text.length == 0 && *item->value->text; /* That has a finding of its own. */
    if (shape_of_value(text) != SHAPE_TEXT || is_comment_alone)
        return;
    bool is_only_text = usage->engine_lines[SHAPE_TEXT] + usage->project_lines[SHAPE_TEXT] == 1;
    char number[CVC_NUMBER_TEXT_SIZE];
    const char *reading = cvc_value_format(item->value->number, CVC_TYPE_FLOAT, number);
    if (has_decimal_comma(text) && (takes_numbers(usage) || is_surely_fraction(usage, text))) {
        with_decimal_point(
            diags,
            report(diags, CODE_WRONG_TYPE, item->at, "a number ends at a comma, so '%s' reads as %s", word, reading),
            text);
    } else if (is_misspelt_true(word)) {
        with_replacement(diags, report(diags, CODE_WRONG_TYPE, item->at, "'%s' reads as 0; did you mean 'True'?", word),
                         word, "True");
    } else if (takes_numbers(usage) && !starts_with_meant_number(word)) {
        finding *found = report(diags, CODE_WRONG_TYPE, item->at, "other lines give %s a number, and '%s' reads as %s",
                                item->cvar->name, clipped(diags->memory, word, 100), reading);
        with_cure(diags, with_other(found, usage->number_at, "a number here"), "write a number");
    } else if (has_letter_for_zero(word) || (is_only_text && is_menu_word(opened->dialect, item, word))) {
        with_cure(diags, report(diags, CODE_WRONG_TYPE, item->at, "'%s' is no number, and reads as %s", word, reading),
                  "write a number");
    }
}

static void check_setting(project *opened, const setting *item, const suspect *doubt)
{
    const cvar *target = item->cvar;
    if (!item->record || item->at.line == 0 || !is_in_project(item->at) || target->group || !names_a_cvar(item))
        return;
    bool is_declared = target->schema || target->is_built_in;
    if (doubt->retired && !is_declared)
        report_retired(opened, item, doubt);
    if (doubt->meant && !is_declared && !opened->schema.is_complete)
        report_name(opened->diags, item, doubt);
    if (!target->schema || target->schema->type == CVC_TYPE_UNKNOWN)
        check_value(opened, item, doubt->usage);
}

/* Only lines that some boot reads are reported. The others have findings of their own, or belong to no platform. */
static void check_model(project *opened, const model *built, const suspect_list *suspects)
{
    const suspect **by_cvar = NEW_ARRAY(opened->memory, const suspect *, built->cvars.count);
    EACH(const suspect, doubt, *suspects) {
        const cvar *named = find_cvar(built, doubt->usage->name);
        if (named)
            by_cvar[named->id] = doubt;
    }
    EACH(setting_list *const, list, built->lists)
        EACH(const setting, item, **list)
            if (by_cvar[item->cvar->id])
                check_setting(opened, item, by_cvar[item->cvar->id]);
}

static void check_slips(check_run *run)
{
    const model_list *models = &run->models;
    suspect_list suspects = find_suspects(run->project);
    for (size_t i = 0; suspects.count > 0 && i < models->count; i++) {
        run->project->diags->platform = models->items[i]->platform->name;
        check_model(run->project, models->items[i], &suspects);
    }
    run->project->diags->platform = NULL;
}

const check_row SLIPS_CHECK = {.once = check_slips};
